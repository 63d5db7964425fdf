"""That the speed benchmarks compare equal work and report it rightly. Nothing here is timed."""

import json
import math
from types import SimpleNamespace

import pytest
import torch
from gymnasium.wrappers import TransformReward
from torch.nn import functional

from benchmarks.speed import __main__ as bench
from benchmarks.speed import chain, grpo, sampler, solve, tuning
from benchmarks.speed.race import ROUNDS, Lap, race
from rl_core import envs, runs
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


def test_unpaired_sides_are_compared_by_their_medians():
    ours, theirs = [1, 2, math.inf], [9, 3, 5]
    result = race(
        lambda s: Lap(ours[s], 1), lambda s: Lap(theirs[s], 1), 3, warm_up=False, paired=False
    )
    assert result.ratio == 2.5


@pytest.mark.parametrize("pair", [grpo, chain, sampler])
def test_each_peer_runs_and_does_the_work_that_we_do(pair, monkeypatch):
    monkeypatch.setattr(grpo, "STEPS", 1)
    monkeypatch.setattr(sampler, "BATCHES", 1)
    for module in grpo, sampler:
        monkeypatch.setattr(module, "race", lambda ours, theirs, _: (ours(0), theirs(0)))
    ours, theirs = pair.measure(1)
    assert ours.work == pytest.approx(theirs.work, rel=0.1)
    assert ours.work > 2000


@pytest.mark.parametrize(
    ("recipe", "changes"), [("countdown-grpo", {}), ("chain-grpo", chain.CHANGES)]
)
def test_trl_is_given_the_prompts_that_our_steps_draw(recipe, changes):
    config = runs.load_recipe(recipe, seed=3, steps=2, prompts=4, **changes)
    task = config.load_task()
    assert [*map(task.text, grpo.drawn(config, task))] == grpo.our_steps(config)[1]


@pytest.mark.parametrize(
    ("weights", "solved"), [([0.1, 0.5, 10.0, 2.0], True), ([0.0, 0.0, 1.0, 0.0], False)]
)
def test_cartpole_is_solved_by_a_policy_that_balances_and_not_by_one_that_sways(weights, solved):
    def policy(observations):
        return functional.pad(observations @ torch.tensor(weights)[:, None], (1, 0))

    assert solve.is_solved(policy, seed=0) is solved


@pytest.mark.parametrize("side", [solve.ours, solve.theirs])
def test_each_side_learns_between_checks_and_is_not_charged_for_them(side, monkeypatch):
    """The clock here moves only with the environments' steps, and with the checks."""
    now, seen, make = [0], [], envs.make

    def ticking(*arguments):
        def tick(reward):
            now[0] += 1
            return reward

        return TransformReward(make(*arguments), tick)

    def third_time(policy, _):
        now[0] += 10_000
        seen.append(policy(torch.ones(1, 4)).detach())
        return len(seen) == 3

    monkeypatch.setattr(torch.distributions.Distribution, "_validate_args", True)  # restores it
    monkeypatch.setattr(solve, "time", SimpleNamespace(perf_counter=lambda: now[0]))
    monkeypatch.setattr(envs, "make", ticking)
    monkeypatch.setattr(solve, "is_solved", third_time)
    settings = solve.Settings(epochs=1)
    assert side(settings, 0).seconds == 3 * solve.CHECK_EVERY
    assert not torch.equal(seen[0], seen[1])
    assert side(settings, 0, patience=1).seconds == math.inf


def test_a_side_that_never_solves_gives_no_ratio(monkeypatch):
    monkeypatch.setattr(solve, "ours", lambda *_: Lap(1, 1))
    monkeypatch.setattr(solve, "theirs", lambda *_: Lap(math.inf, 1))
    with pytest.raises(RuntimeError, match="did not solve"):
        solve.measure(3)


def test_tuning_finds_the_faster_settings_without_the_measured_seeds():
    seeds = set()

    def side(settings, seed, _):
        seeds.add(seed)
        return Lap(8 / settings.envs, 1)

    found = tuning.search(side, tuning.CHOICES)
    assert tuning.final(side, [solve.Settings(), *found])[0][1].envs == max(tuning.CHOICES["envs"])
    assert min(seeds) > ROUNDS


def test_the_last_line_is_json_and_a_missed_target_is_called_missed(monkeypatch, capsys):
    result = race(lambda _: Lap(2, 1), lambda _: Lap(3, 1))
    monkeypatch.setattr(solve, "measure", lambda _: result)
    bench.main(["solve_vs_sb3", "--json"])
    *report, last = capsys.readouterr().out.splitlines()
    assert json.loads(last) == {"solve_vs_sb3": 1.5}
    assert "target of 2 is missed" in "".join(report)


@pytest.mark.parametrize("arguments", [["ppo"], ["--rounds", "0"]])
def test_bad_usage_exits_2(arguments):
    with pytest.raises(SystemExit, match="2"):
        bench.main(arguments)
