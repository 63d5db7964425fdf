"""A task that the library has never seen goes through every tiny trainer."""

import hashlib
import itertools
import json
import math
import random

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from rl_core import runs, tasks
from rl_core.cli.cards import detail_lines
from rl_core.errors import CodeError, InputError
from rl_core.files import read_json_lines
from rl_core.lm import (
    ModelConfig,
    Rollout,
    TinyLM,
    WordTokenizer,
    load_model,
    logprobs_and_entropies,
    save_model,
    token_logprobs,
)
from rl_core.runs.inspection import find_faults
from rl_core.runs.report.answers import before_and_after
from rl_core.tasks.splits import by_hash

ANIMALS = ["개", "고양이", "토끼", "여우", "곰", "사슴"]


@tasks.register("가운데")
class Middle(tasks.Task):
    def problems(self):
        for three in itertools.product(ANIMALS, repeat=3):
            yield tasks.Problem(" ".join(three) + " 가운데는?", three[1])


def registered(name="trial", base=Middle, **methods):
    tasks.register(name)(type("Trial", (base,), methods))
    return name


def trainer(recipe="tiny-grpo", task="가운데", **settings):
    return runs.make_trainer(runs.load_recipe(recipe, task=task, **settings))


def test_the_split_is_by_sha256_and_ignores_the_order_given():
    words = [f"w{number}" for number in range(50)]
    ranked = sorted(words, key=lambda word: hashlib.sha256(word.encode()).digest())
    expected = {"test": ranked[:5], "dev": ranked[5:10], "train": ranked[10:]}
    assert {k: list(v) for k, v in by_hash(reversed(words)).items()} == expected


@given(st.lists(st.tuples(st.integers(0, 30), st.integers()), min_size=3, max_size=80))
def test_no_item_is_lost_and_no_key_is_in_two_splits(items):
    if len({key for key, _ in items}) < 3:
        with pytest.raises(InputError, match="Add problems"):
            by_hash(items, lambda item: str(item[0]))
        return
    parts = by_hash(items, lambda item: str(item[0])).values()
    assert sorted(item for part in parts for item in part) == sorted(items)
    assert sum(len({key for key, _ in part}) for part in parts) == len({k for k, _ in items})


@given(st.text(max_size=40) | st.sampled_from(["<end>", "a <pad>b", "1,234.50원", "日本語 x"]))
def test_any_text_comes_back_from_its_words_unchanged(text):
    tokenizer = WordTokenizer.of([], [text])
    assert tokenizer.decode(tokenizer.encode_response(text)) == text


def test_a_fresh_model_reads_every_word_and_writes_only_answers(tmp_path):
    tokenizer = WordTokenizer.of(["사과는 과일?", "파는 채소?"], ["예", "아니요"])
    assert len(tokenizer.encode("사과는 과일?")) == 3
    save_model(TinyLM(tokenizer, ModelConfig(width=8)), tmp_path / "model.safetensors")
    model = load_model(tmp_path / "model.safetensors")
    assert model(torch.tensor([tokenizer.encode("파는 과일?")])).shape == (1, 3, 3)
    with pytest.raises(ValueError, match="cannot write"):
        Rollout.from_text(model.tokenizer, [("파는", "채소")])


def test_entropies_equal_those_of_torchs_distribution():
    model = load_model()
    text = Rollout.from_text(model.tokenizer, [("3 7 12 → 22:", "<answer>12+7"), ("1+1=", "2")])
    logprobs, entropies = logprobs_and_entropies(model, text)
    theirs = torch.distributions.Categorical(logits=model(text.tokens)).entropy()
    torch.testing.assert_close(entropies[:, 1:], theirs[:, :-1] * text.mask[:, 1:])
    assert logprobs.equal(token_logprobs(model, text))


@pytest.mark.parametrize("recipe", ["tiny-sft", "tiny-dpo", "tiny-rlhf", "tiny-grpo"])
def test_each_trainer_learns_a_task_in_korean_and_resumes_exactly(recipe, tmp_path, outcome):
    short = {"steps": 6, "eval_every": 3, "checkpoint_every": 2}
    runs.train(trainer(recipe, **short), tmp_path / "short")
    runs.train(trainer(recipe, **short), tmp_path / "parts", until=4)
    runs.resume(tmp_path / "parts")
    assert outcome(tmp_path / "parts") == outcome(tmp_path / "short")
    samples = [(tmp_path / name / "samples.jsonl").read_bytes() for name in ("short", "parts")]
    assert samples[0] == samples[1]

    card = runs.train(trainer(recipe, steps=60, eval_every=30), tmp_path / "whole")
    assert card["before"]["pass@1"] < 0.3 and card["after"]["pass@1"] > 0.7
    assert find_faults(tmp_path / "whole", card) == []
    answers = before_and_after(tmp_path / "whole", card, card["config"])
    assert all(
        a["after"]["correct"] == (a["after"]["text"] == a["prompt"].split()[1]) for a in answers
    )
    assert len(answers) == 21


def test_a_reward_model_and_pre_training_take_a_new_task(tmp_path):
    fresh = {"base": "fresh", "steps": 60, "learning_rate": 3e-3}
    card = runs.train(trainer("countdown-reward", **fresh), tmp_path / "reward")
    assert card["after"]["accuracy"] > card["before"]["accuracy"] == 0.5
    scored = {"reward_model": str(tmp_path / "reward/model.safetensors"), "steps": 1}
    assert math.isfinite(trainer("tiny-rlhf", **scored).step()["reward"])
    stages = [{"share": 1, "learning_rate": 6e-3, "mixture": {"right": 0.5, "wrong": 0.5}}]
    small = {
        "steps": 150,
        "batch": 64,
        "stages": stages,
        "architecture": {"width": 32, "layers": 1},
    }
    card = runs.train(trainer("countdown-pretrain", **small), tmp_path / "base")
    assert 0.25 < card["after"]["pass@1"] < 0.7


def test_held_out_figures_come_from_correct_and_never_from_the_reward(tmp_path):
    task = registered(reward=lambda self, response, problem: float(response == "곰"))
    card = runs.train(trainer(task=task, steps=30), tmp_path)
    held_out = tasks.load(task)["test"]
    assert read_json_lines(tmp_path / "metrics.jsonl")[-1]["reward"] > 0.9
    assert card["after"]["greedy"] == round(sum(p.answer == "곰" for p in held_out) / 21, 6)


def test_samples_follow_the_same_prompts_and_one_group_at_each_evaluation(tmp_path):
    runs.train(trainer(steps=6, eval_every=3), tmp_path)
    lines = read_json_lines(tmp_path / "samples.jsonl")
    at = {(n, s): [x for x in lines if (x["step"], x["split"]) == (n, s)] for n in (0, 3, 6)
          for s in ("held_out", "train")}  # fmt: skip
    assert sum(map(len, at.values())) == len(lines)
    first = [problem.prompt for problem in tasks.load("가운데")["test"][:5]]
    assert all([x["prompt"] for x in at[step, "held_out"]] == first for step in (0, 3, 6))
    assert len(at[6, "train"]) == 8 and len({x["prompt"] for x in at[6, "train"]}) == 1
    assert all(
        x["reward"] == x["correct"] == (x["response"] == x["prompt"].split()[1]) for x in lines
    )


@pytest.mark.parametrize("bad", [math.nan, math.inf, None, "1.0", [1.0], ZeroDivisionError])
def test_a_bad_reward_stops_the_run_shows_the_response_and_keeps_the_checkpoint(bad, tmp_path):
    calls = itertools.count()

    def reward(self, response, problem):
        if next(calls) < 600 or response != "여우":
            return 0.5 * (response == problem.answer)
        return 1 / 0 if bad is ZeroDivisionError else bad

    with pytest.raises(CodeError, match="response: '여우'") as failure:
        runs.train(trainer(task=registered(reward=reward), steps=5, checkpoint_every=2), tmp_path)
    assert (__file__ in str(failure.value)) == (bad is ZeroDivisionError)
    card = runs.read_card(tmp_path)
    assert (card["status"], card["step"]) == ("failed", 2)
    registered()
    assert runs.resume(tmp_path)["status"] == "completed"


def test_a_verdict_that_is_a_share_is_refused():
    with pytest.raises(CodeError, match="not True or False"):
        trainer(task=registered(correct=lambda *_: 0.5)).evaluate()


def test_named_parts_are_weighted_and_logged():
    def parts(self, response, problem):
        return {"right": response == problem.answer, "spoke": True}

    metrics = trainer(task=registered(reward_parts=parts, weights={"right": 2, "spoke": 1})).step()
    assert metrics["reward"] == pytest.approx(2 * metrics["reward_right"] + 1)
    assert metrics["reward_spoke"] == 1


def test_pass_at_1_is_given_for_each_difficulty():
    task = registered(difficulty=lambda self, problem: len(problem.answer))
    figures, held_out = trainer(task=task).evaluate(), tasks.load(task)["test"]
    each = [figures[f"pass@1/{len(problem.answer)}"] for problem in held_out]
    assert sum(each) / len(each) == pytest.approx(figures["pass@1"], abs=1e-5)
    assert len(set(each)) > 1


def test_chats_that_end_alike_are_different_problems():
    def problems(self):
        for animal in ANIMALS:
            turns = [{"role": "system", "content": animal}, {"role": "user", "content": "누구?"}]
            yield tasks.Problem(turns, animal)

    made = trainer(task=registered(problems=problems))
    assert [len(made.task[split]) for split in ("train", "dev", "test")] == [4, 1, 1]
    assert made.step()["length"] == 1  # with fewer problems than `prompts`, too


def test_a_tasks_own_splits_are_used_and_must_not_overlap():
    first, second, third = (tasks.Problem(animal, animal) for animal in ANIMALS[:3])
    task = registered(splits=lambda self: {"train": [first, second], "test": iter([third])})
    assert trainer(task=task).evaluate()["problems"] == 1
    with pytest.raises(InputError, match="no split 'dev'"):
        trainer(task=task, eval_split="dev")
    with pytest.raises(InputError, match="'개' in both train and test"):
        trainer(task=registered(splits=lambda self: {"train": [first], "test": [first]}))


@pytest.mark.parametrize(
    ("problems", "said"),
    [
        (lambda self: [], "no problems"),
        (lambda self: [("1", "1")], r"Problem\(prompt, answer\)"),
        (lambda self: [tasks.Problem("1", 1)], r"str\(\)"),
        (lambda self: [tasks.Problem(" ", "1")], "cannot be empty"),
        (lambda self: [tasks.Problem("1", "1")] * 9, "Add problems"),
        (lambda self: itertools.repeat(tasks.Problem("1", "1")), "over 1,000,000"),
        (lambda self: [][0], "IndexError at .*test_task_interface.py"),
    ],
)
def test_faulty_problems_are_refused_before_the_run(problems, said):
    with pytest.raises(InputError, match=said):
        trainer(task=registered(problems=problems))


@pytest.mark.parametrize(
    ("recipe", "methods", "said"),
    [
        ("tiny-sft", {"solution": lambda *_: None}, "needs worked solutions"),
        ("tiny-dpo", {"rejected": lambda *_: None}, "needs preference pairs"),
        ("calculator-grpo", {}, "no tokens|needs tools"),
        ("countdown-grpo", {}, "Set base to fresh"),
    ],
)
def test_a_trainer_says_what_the_task_lacks_before_it_starts(recipe, methods, said):
    with pytest.raises(InputError, match=said):
        trainer(recipe, registered(**methods))


def test_a_rejected_response_is_wrong_by_the_tasks_own_verdict():
    task, rng = tasks.load("가운데"), random.Random(0)
    assert all(task.rejected(problem, rng) != problem.answer for problem in task["train"])


def test_a_changed_answer_stops_a_resume(tmp_path):
    runs.train(trainer(task=registered(), steps=2), tmp_path, until=1)

    def problems(self):
        return (p._replace(answer=p.prompt.split()[0]) for p in Middle.problems(self))

    registered(problems=problems)
    with pytest.raises(InputError, match=r"its data .* has changed"):
        runs.resume(tmp_path)


@pytest.mark.parametrize(
    ("settings", "methods", "notice"),
    [
        ({}, {"reward": lambda *_: 0}, "100% of the groups were tied"),
        ({"max_tokens": 2}, {"correct": lambda *_: False}, "cut off"),
        ({"steps": 120}, {}, None),
    ],
)
def test_a_run_says_once_why_it_is_not_learning(settings, methods, notice, tmp_path, caplog):
    made = trainer(task=registered(**methods), **{"steps": 6, "eval_every": 3} | settings)
    runs.train(made, tmp_path)
    said = [record.getMessage() for record in caplog.records]
    assert sum(notice in line for line in said) == 1 if notice else not said


def test_tensorboard_reads_back_each_step_once_after_a_resume(tmp_path):
    from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

    runs.train(trainer(steps=4, eval_every=2), tmp_path, until=2)
    card = runs.resume(tmp_path, tensorboard=True)
    events = EventAccumulator(str(tmp_path / "tensorboard")).Reload()
    rewards = [(row["step"], row["reward"]) for row in read_json_lines(tmp_path / "metrics.jsonl")]
    assert [(event.step, event.value) for event in events.Scalars("train/reward")] == rewards
    scores = [event.value for event in events.Scalars("held_out/pass@1")]
    assert scores == pytest.approx([each["pass@1"] for each in card["evaluations"]])


def test_a_trainer_that_inherits_nothing_still_runs(tmp_path):
    class Bare:
        config, steps_done = runs.load_recipe("bandit-ucb", steps=2), 0

        def step(self):
            self.steps_done += 1
            return {}

        def evaluate(self):
            return {"return": float(self.steps_done)}

        def state(self):
            return {"model.weight": torch.zeros(1)}

        def export(self, folder):
            (folder / "made").touch()

    assert runs.train(Bare(), tmp_path)["after"] == {"return": 2}


@pytest.mark.parametrize(
    ("match", "answer", "right", "wrong"),
    [
        ("exact", "007", [" 007\n", "<think>7</think>007"], ["7", "007."]),
        ("number", "1,200", ["So 1200.", "정답은 1,200원입니다"], ["12", "1200 or 1300"]),
        (
            "json",
            '{"a": 1, "b": [true]}',
            ['```json\n{"b":[true],"a":1.0}\n```'],
            ['{"a":1,"b":[1]}'],
        ),
    ],
)
def test_rows_are_matched_as_the_setting_says(match, answer, right, wrong, tmp_path):
    lines = (json.dumps({"Question": f"q{n}", "Label": answer}) + "\n" for n in range(5))
    (tmp_path / "a.jsonl").write_text("".join(lines))
    columns = {"prompt_column": "question", "answer_column": "label", "match": match}
    task = runs.load_recipe("tiny-grpo", task="rows", data=str(tmp_path / "a.jsonl"), **columns)
    task = task.load_task()
    assert all(task.correct(text, task["test"][0]) for text in right)
    assert not any(task.correct(text, task["test"][0]) for text in wrong)


def test_a_spreadsheet_trains_the_tiny_model_and_its_card_counts_what_was_left_out(tmp_path):
    pairs = itertools.product(ANIMALS, ANIMALS, ["좋아요", "싫어요"], ["오늘", "어제", "늘"])
    lines = [
        f"{when} {a} {b} {feel};{'긍정' if feel == '좋아요' else '아주 부정'}"
        for a, b, feel, when in pairs
    ]
    (tmp_path / "a.csv").write_text(
        "\n".join(["문장;감정", *lines, "빈 칸;"]), encoding="utf-8-sig"
    )
    settings = {"data": str(tmp_path / "a.csv"), "prompt_column": "문장", "answer_column": "감정"}
    card = runs.train(trainer("tiny-sft", "rows", steps=40, **settings), tmp_path / "run")
    assert card["after"]["greedy"] == 1
    assert [entry["rows"] for entry in card["rows"]["left_out"]] == [1]
    shown = "\n".join(detail_lines(runs.read_card(tmp_path / "run")))
    assert f"Left out 1 row: '감정' is empty ({tmp_path / 'a.csv'}:{len(lines) + 2})" in shown
    with pytest.raises(InputError, match=r"has .문장., .감정.*--set prompt_column=NAME"):
        trainer("tiny-sft", "rows", data=settings["data"])


@pytest.mark.parametrize(
    "recipe",
    ["tiny-sft", "tiny-dpo", "tiny-rlhf", "tiny-grpo", "countdown-reward", "countdown-pretrain"],
)
def test_every_trainer_obeys_the_settings_of_a_task(recipe, tmp_path):
    lines = (f"word {number},{number % 2}.0,x" for number in range(30))
    (tmp_path / "a.csv").write_text("\n".join(["q,a,answer", *lines]))
    settings = {"data": str(tmp_path / "a.csv"), "prompt_column": "q", "answer_column": "a"}
    settings |= {"match": "number", "architecture.width": 12, "steps": 1}
    stages = [{"share": 1, "learning_rate": 1e-3, "mixture": {"right": 1}}]
    settings |= {"stages": stages} if "pretrain" in recipe else {"base": "fresh"}
    made = trainer(recipe, "rows", **settings)
    problem = made.task["train"][0]
    assert problem.prompt.startswith("word") and made.task.correct(problem.answer[0], problem)
    assert getattr(made.model, "body", made.model).config.width == 12
    assert math.isfinite(made.step()["loss"])
    shown = made.config.preview()
    assert shown["sizes"]["train"] == 28 and shown["train"][0]["prompt"].startswith("word")


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"match": "json"}, "Set task to rows"),
        ({"data": "a.csv"}, "makes its own problems"),
        ({"base": "countdown-base", "architecture.width": 8}, "Set base to fresh"),
    ],
)
def test_a_setting_that_the_task_or_the_base_would_ignore_is_refused(settings, said):
    with pytest.raises(InputError, match=said):
        trainer(**settings)
