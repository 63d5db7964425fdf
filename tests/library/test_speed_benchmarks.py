"""That the speed benchmarks compare equal work and report it rightly. Nothing here is timed."""

import json

import pytest
import torch
from torch.nn import functional

from benchmarks.speed import __main__ as bench
from benchmarks.speed import grpo, ppo, sampler
from benchmarks.speed.race import Lap, race
from rl_core.adapters.trl.twin import spaced, twin_model, twin_tokenizer
from rl_core.lm import load_model


@pytest.mark.parametrize(
    ("name", "texts"),
    [
        ("countdown-base", ["2 3 4 → 18:<answer>(4+2)*3</answer>", "2 3 4 → 9:"]),
        ("chain-teacher", ["<start> 17 q +7 k x3 m swap : q 24", "<start> 5 a +1 :"]),
    ],
)
def test_the_transformers_twin_reads_and_predicts_as_the_tiny_model_does(name, texts):
    model = load_model(name)
    twin, words = twin_model(model), twin_tokenizer(model.tokenizer)
    given = words([spaced(model.tokenizer, t) for t in texts], return_tensors="pt", padding=True)
    tokens, present = given["input_ids"], given["attention_mask"]
    assert tokens[0].tolist() == model.tokenizer.encode(texts[0])
    torch.testing.assert_close(twin(tokens[:1]).logits, model(tokens[:1]), atol=1e-4, rtol=0)
    trained = sum(weights.numel() for weights in twin.parameters() if weights.requires_grad)
    assert trained == sum(weights.numel() for weights in model.parameters())

    widths = []
    twin.transformer.wte.register_forward_pre_hook(lambda _, ids: widths.append(ids[0].shape[1]))
    written = twin.generate(
        tokens,
        attention_mask=present,
        max_new_tokens=4,
        output_logits=True,
        return_dict_in_generate=True,
    )
    assert widths == [tokens.shape[1], 1, 1, 1]  # it keeps its cache
    ours = model(written.sequences[:, :-1], functional.pad(present, (0, 3), value=1).bool())
    torch.testing.assert_close(torch.stack(written.logits, 1), ours[:, -4:], atol=1e-4, rtol=0)


def test_the_sides_take_turns_and_the_ratio_is_the_median_without_the_warm_up():
    calls = []

    def side(name, seconds):
        def run(seed):
            calls.append(f"{name}{seed}")
            return Lap(seconds[seed], 100)

        return run

    result = race(side("a", [1, 1, 2, 50]), side("b", [3, 9, 4, 1]), 3)
    assert calls == ["a3", "b3", "a0", "b0", "b1", "a1", "a2", "b2"]
    assert (result.ratios, result.ratio) == ([3, 9, 2], 3)


def test_unequal_work_gives_no_ratio():
    with pytest.raises(RuntimeError, match="ours did 90, theirs 100"):
        race(lambda _: Lap(1, 90), lambda _: Lap(2, 100), 1)


@pytest.mark.parametrize(
    ("module", "size"), [(grpo, "STEPS"), (ppo, "STEPS"), (sampler, "BATCHES")]
)
def test_each_peer_runs_and_does_the_work_that_we_do(module, size, monkeypatch):
    monkeypatch.setattr(module, size, 1)
    monkeypatch.setattr(torch.distributions.Distribution, "_validate_args", True)  # restores it
    monkeypatch.setattr(module, "race", lambda ours, theirs, _: (ours(0), theirs(0)))
    ours, theirs = module.measure(1)
    assert ours.work == pytest.approx(theirs.work, rel=0.1)
    assert ours.work > 2000


def test_the_last_line_is_json_and_a_missed_target_is_called_missed(monkeypatch, capsys):
    result = race(lambda _: Lap(2, 1), lambda _: Lap(3, 1))
    monkeypatch.setattr(ppo, "measure", lambda _: result)
    bench.main(["ppo_vs_sb3", "--json"])
    *report, last = capsys.readouterr().out.splitlines()
    assert json.loads(last) == {"ppo_vs_sb3": 1.5}
    assert "target of 2 is missed" in "".join(report)


@pytest.mark.parametrize("arguments", [["ppo"], ["--rounds", "0"]])
def test_bad_usage_exits_2(arguments):
    with pytest.raises(SystemExit, match="2"):
        bench.main(arguments)
