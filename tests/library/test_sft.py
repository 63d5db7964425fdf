import json

import pytest
import torch
from torch.nn import functional

from rl_core import runs
from rl_core.algorithms import SFTConfig, SFTTrainer
from rl_core.errors import InputError
from rl_core.lm import ModelConfig, TinyLM, load_model, sample, save_model
from rl_core.runs.card import weights_sha256
from rl_core.tasks import countdown
from rl_core.tasks.countdown import corpus

SMALL = {"steps": 3, "batch": 4}
EXAMPLES = [("7+3=", "10"), ("1 1 1 → 99:", "hmm <answer>(1+1)*1</answer>"), ("ok", "")]


@pytest.fixture
def write(tmp_path):
    def write(examples=EXAMPLES, extra=""):
        lines = [json.dumps({"prompt": p, "response": r}) for p, r in examples]
        (path := tmp_path / "data.jsonl").write_text("\n".join([*lines, extra]), encoding="utf-8")
        return str(path)

    return write


def test_every_setting_has_an_effect(check_settings, write):
    shared = {"steps": 4, "seed": 1, "eval_every": 1, "checkpoint_every": 1, "eval_split": "dev"}
    own = {"base": "countdown-weak", "data": write(), "batch": 5, "learning_rate": 1e-5}
    check_settings("countdown-sft", SMALL, shared | own)


def test_a_run_on_a_file_resumes_exactly(check_resume, write):
    check_resume("countdown-sft", SMALL | {"data": write()})


def test_a_run_is_not_resumed_on_other_data(tmp_path, write, quick_evaluation):
    runs.train(SFTTrainer(SFTConfig(**SMALL, data=write())), tmp_path / "run", until=1)
    write(EXAMPLES[:2])
    with pytest.raises(InputError, match=r"data\.jsonl has changed"):
        runs.resume(tmp_path / "run")


def test_the_loss_is_torchs_cross_entropy_on_the_response_and_its_end(monkeypatch):
    monkeypatch.setattr(corpus, "examples", lambda *_: EXAMPLES)
    model = load_model()
    tokens, labels = torch.zeros(3, 20, dtype=torch.long), torch.full((3, 20), -100)
    for row, (prompt, response) in enumerate(EXAMPLES):
        start, text = len(model.tokenizer.encode(prompt)), f"{prompt} {response}<end>"
        ids = torch.tensor(model.tokenizer.encode(text))
        tokens[row, : len(ids)], labels[row, start : len(ids)] = ids, ids[start:]
    expected = functional.cross_entropy(model(tokens)[:, :-1].mT, labels[:, 1:], ignore_index=-100)
    expected.backward()
    length = torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0).item()

    trainer = SFTTrainer(SFTConfig(steps=1))
    metrics = trainer.step()
    assert metrics == pytest.approx({"loss": expected.item(), "gradient_norm": length}, rel=1e-4)
    for ours, theirs in zip(trainer.model.parameters(), model.parameters(), strict=True):
        torch.testing.assert_close(ours.grad, theirs.grad, atol=1e-5, rtol=1e-3)


def test_a_short_run_learns_on_held_out_problems():
    trainer = runs.make_trainer(runs.load_recipe("countdown-sft", steps=30, batch=32))
    for _ in range(30):
        trainer.step()
    before, after = (
        countdown.attempts(model, countdown.problems("dev")).float().mean()
        for model in (load_model(), trainer.model)
    )
    assert before < 0.3 < 0.55 < after


def test_a_files_response_is_learned_and_the_model_stops_after_it(write):
    data = write([("7+3=", "well well 11")])
    trainer = SFTTrainer(SFTConfig(steps=40, batch=1, learning_rate=2e-3, data=data))
    for _ in range(40):
        trainer.step()
    written = sample(trainer.model, ["7+3="], temperature=0)
    assert written.responses(trainer.model.tokenizer) == ["well well 11"]


def test_a_given_loss_replaces_the_librarys():
    trainer = SFTTrainer(SFTConfig(**SMALL), loss=lambda logprobs, mask: 0 * logprobs.sum())
    start = weights_sha256(trainer)
    trainer.step()
    assert weights_sha256(trainer) == start
    assert trainer.custom_parts() == {"loss": "<lambda>"}


def test_text_may_fill_the_context_but_is_never_cut(write):
    masks = []

    def loss(logprobs, mask):
        masks.append(mask)
        return -logprobs.sum()

    SFTTrainer(SFTConfig(**SMALL, data=write([("ok", "so " * 38)])), loss=loss).step()
    assert masks[0].sum(dim=1).tolist() == [39] * 4
    with pytest.raises(InputError, match=r"data\.jsonl:4: .*41 tokens.*context is 40"):
        SFTTrainer(SFTConfig(**SMALL, data=write([*EXAMPLES, *[("ok", "so " * 39)] * 4])))
    rows = SFTTrainer(SFTConfig(**SMALL, data=write([*EXAMPLES, ("ok", "so " * 39)]))).facts()[
        "rows"
    ]
    assert rows["sizes"]["train"] == 3 and "longer than" in rows["left_out"][0]["reason"]


def test_a_base_too_short_for_the_solutions_is_refused(tmp_path):
    save_model(TinyLM(corpus.TOKENIZER, ModelConfig(context=12)), path := tmp_path / "short")
    with pytest.raises(InputError, match="context of 12"):
        SFTTrainer(SFTConfig(**SMALL, base=str(path))).step()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"prompt": "ok"', "not valid JSON"),
        ('["ok", "so"]', "not a JSON object"),
        ('{"prompt": "7+3="}', "'response' is missing"),
        ('{"prompt": "ok", "response": "banana"}', "'banana'.*vocabulary"),
    ],
)
def test_a_bad_line_is_named(line, message, write):
    with pytest.raises(InputError, match=rf"data\.jsonl:4: {message}"):
        SFTTrainer(SFTConfig(**SMALL, data=write(extra=line)))


@pytest.mark.parametrize("split", ["dev", "test"])
def test_a_held_out_problem_is_left_out_however_it_is_spaced(split, write):
    prompt = countdown.problems(split)[0].prompt.replace(" → ", "→")
    with pytest.raises(InputError, match="held out"):
        SFTTrainer(SFTConfig(**SMALL, data=write([(prompt, "so")])))
    rows = SFTTrainer(SFTConfig(**SMALL, data=write([*EXAMPLES, (prompt, "so")]))).facts()["rows"]
    assert rows["sizes"]["train"] == 3 and "held out" in rows["left_out"][0]["reason"]


def test_an_empty_or_missing_file_is_refused(write, tmp_path):
    with pytest.raises(InputError, match="no rows"):
        SFTTrainer(SFTConfig(**SMALL, data=write([])))
    with pytest.raises(InputError, match="there is no file"):
        SFTTrainer(SFTConfig(**SMALL, data=str(tmp_path / "absent")))
