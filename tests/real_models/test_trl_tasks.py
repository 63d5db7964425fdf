"""Any task on a real model: a user's own, and a spreadsheet's."""

import json
import math
from dataclasses import dataclass
from typing import ClassVar

import pytest
from typer.testing import CliRunner

from rl_core import runs, tasks
from rl_core.adapters.trl import kinds
from rl_core.adapters.trl.data import examples_sha256, load_data
from rl_core.adapters.trl.showing import preview
from rl_core.cli import app
from rl_core.errors import CodeError, InputError
from rl_core.files import read_json_lines, write_json
from rl_core.runs.checkpoints import load_checkpoint, save_checkpoint
from rl_core.runs.comparison.experiment import compare
from rl_core.runs.inspection import evaluate_run, find_faults
from rl_core.runs.recipe import trainer_for
from rl_core.tasks.countdown.full_size import as_json_lines, make_problems
from rl_core.tasks.registry import TASKS
from rl_core.user_code import Origin


@dataclass
class Number:
    value: int


class Parity(tasks.Task):
    """Its problems are no `Problem`, its prompts are chats, and its reward has parts."""

    system_prompt = "think"
    weights: ClassVar = {"correct": 1.0, "length": -0.01}

    def problems(self):
        return map(Number, range(30))

    def prompt(self, problem):
        turns = [("user", "0 ?"), ("assistant", "yes"), ("user", f"{problem.value} ?")]
        return [{"role": role, "content": text} for role, text in turns]

    def solution(self, problem):
        return "no" if problem.value % 2 else "yes"

    def correct(self, response, problem):
        return self.solution(problem) in response

    def reward_parts(self, response, problem):
        return {"correct": self.correct(response, problem), "length": len(response)}

    def difficulty(self, problem):
        return 1


class Wordy(Parity):
    def reward(self, response, problem):
        return len(response)


@pytest.fixture
def on(small, monkeypatch):
    """`on(task, method)` registers a task for this test alone, and gives a config for it."""
    monkeypatch.setattr(TASKS, "_parts", dict(TASKS))
    monkeypatch.setattr(TASKS, "origins", dict(TASKS.origins))

    def config(task, method, **settings):
        tasks.register("mine")(task)
        return small(method, task="mine", data=None, system_prompt=None, **settings)

    return config


def train(config, folder, **options):
    return runs.train(runs.make_trainer(config), folder, **options)


@pytest.mark.parametrize("method", ["sft", "dpo", "grpo"])
def test_a_users_task_trains_resumes_and_reads_back_from_its_manifest(on, method, tmp_path):
    config, run = on(Parity, method), tmp_path / "run"
    train(config, run, until=1)
    card = runs.resume(run)
    assert card["after"]["pass@1/1"] == card["after"]["pass@1"]
    again = runs.make_trainer(runs.load_recipe(run / "manifest.json"))
    again.step(), again.step()  # with no evaluation and no samples in between
    assert runs.card.weights_sha256(again) == card["weights_sha256"]
    assert card["weights_sha256"] != card["start_weights_sha256"]

    samples = read_json_lines(run / "samples.jsonl")
    last = [line for line in samples if (line["step"], line["split"]) == (2, "held_out")]
    assert sum(line["correct"] for line in last) / 2 == card["after"]["pass@1"]
    for line in samples:
        assert [turn["role"] for turn in line["prompt"]] == ["system", "user", "assistant", "user"]
        assert line["reward"] == pytest.approx(line["correct"] - 0.01 * len(line["response"]))
    if method == "grpo":
        group = [line["response"] for line in samples if line["split"] == "train"]
        metrics = read_json_lines(run / "metrics.jsonl")[-1]
        assert metrics["reward_length"] == pytest.approx(sum(map(len, group)) / 8)
        assert metrics["length"] <= config.max_tokens


def test_pairs_prefer_the_solution_whatever_the_seed(on):
    data, other = (load_data(on(Parity, "dpo", seed=seed)) for seed in (0, 1))
    assert examples_sha256(data.train) == examples_sha256(other.train)
    for pair in data.train:
        said = [pair[key][0]["content"] for key in ("chosen", "rejected")]
        assert said == (["no", "yes"] if pair["problem"].value % 2 else ["yes", "no"])


def test_a_reward_that_is_overridden_is_trained_on_and_not_reported(on, tmp_path):
    card = train(on(Wordy, "grpo", steps=1), run := tmp_path / "run")
    group = [s for s in read_json_lines(run / "samples.jsonl") if s["split"] == "train"]
    [metrics] = read_json_lines(run / "metrics.jsonl")
    assert metrics["reward"] == pytest.approx(sum(len(line["response"]) for line in group) / 8)
    assert card["after"]["pass@1"] <= 1 < metrics["reward"]
    again = runs.make_trainer(runs.load_recipe(run / "manifest.json"))
    assert again.facts()["rewards"] == card["rewards"]


@pytest.mark.parametrize("parts", [{"correct": 1, "length": math.nan}, {"correct": 1}])
def test_a_bad_part_of_a_reward_shows_its_response(on, parts):
    broken = type("Broken", (Parity,), {"reward_parts": lambda *_: parts})
    with pytest.raises(CodeError, match=r"(?s)The reward .*Number\(value=.*response: "):
        runs.make_trainer(on(broken, "grpo")).step()


def test_what_a_task_lacks_is_said_before_any_download(on, hub):
    with pytest.raises(InputError, match=r"^override of .*calculator has tools") as refusal:
        trainer_for("smollm2-grpo", {"task": "calculator"})
    assert refusal.value.keys == ("task",)
    unsolved = type("Unsolved", (Parity,), {"solution": lambda *_: None})
    with pytest.raises(InputError, match="needs worked solutions"):
        runs.make_trainer(on(unsolved, "sft", model="someone/large"))
    assert hub.requests == []


def test_a_manifest_of_ours_does_not_take_its_task_for_another(small, tmp_path):
    train(small("grpo", steps=1), run := tmp_path / "run")
    with pytest.raises(InputError, match=r"no task 'countdown2'.*--code"):
        runs.load_recipe(run / "manifest.json", task="countdown2")
    written = json.loads((run / "manifest.json").read_bytes())
    write_json(run / "manifest.json", written | {"task": "countdown2"})
    with pytest.raises(InputError, match=r"manifest\.json:\d+: .*no task 'countdown2'"):
        runs.load_recipe(run / "manifest.json")


@pytest.fixture
def sheet(tmp_path):
    lines = [f"{n} ?,{'no' if n % 2 else 'yes'}\n" for n in range(40)]
    (path := tmp_path / "sheet.csv").write_text("".join(["text,label\n", *lines]))
    return {"task": "rows", "data": str(path), "prompt_column": "text", "answer_column": "label"}


def test_a_spreadsheet_is_shown_checked_and_named_in_the_manifest(small, sheet, tmp_path):
    config = small("grpo", steps=1, **sheet)
    first = preview(config)["train"][0]
    assert (first["prompt"][-1]["content"], first["answer"]) == ("0 ?", "yes")
    assert kinds.preflight(config, {"memory_gb": 100})["obstacles"] == []
    card = train(config, tmp_path / "run")
    assert runs.make_trainer(runs.load_recipe(tmp_path / "run/manifest.json")).data_hashes() == {
        key: card["data"][key] for key in ("train_sha256", "held_out_sha256")
    }
    with pytest.raises(InputError, match=r"longer than 3 tokens, such as .*sheet\.csv:2\."):
        preview(small("sft", max_length=3, **sheet))


def test_grpo_is_shown_a_training_row_of_each_label_and_so_is_its_export(small, sheet, tmp_path):
    from transformers import AutoTokenizer

    config = small("grpo", steps=1, system_prompt=None, **sheet)
    data = load_data(config)
    system, *shots, asked = data.held_out[0]["prompt"]
    assert system["content"] == "Answer with one of: no, yes."
    labels = {one["problem"].prompt: one["problem"].answer for one in data.train}
    said = [turn["content"] for turn in shots]
    assert [labels[prompt] for prompt in said[::2]] == said[1::2] == ["no", "yes"]
    assert not any(data.task.correct(text, tasks.Problem("?", "yes")) for text in ("Yes", "yes."))
    for plain in (small("grpo", shots=False, **sheet), small("sft", **sheet)):
        assert len(load_data(plain).train[0]["prompt"]) == 2

    trainer = runs.make_trainer(config)
    runs.train(trainer, tmp_path / "run")
    command = ["export", str(tmp_path / "run"), str(tmp_path / "out")]
    assert CliRunner().invoke(app, command, catch_exceptions=False).exit_code == 0
    exported, whole = AutoTokenizer.from_pretrained(tmp_path / "out"), [system, *shots, asked]
    for chat in ([asked], [system, asked], whole):
        assert exported.apply_chat_template(chat) == trainer.tokenizer.apply_chat_template(whole)


def test_answers_that_are_not_a_few_labels_get_no_instruction(small, sheet, tmp_path):
    (tmp_path / "sheet.csv").write_text("text,label\n" + "".join(f"{n},{n}\n" for n in range(20)))
    assert len(load_data(small("grpo", system_prompt=None, **sheet)).train[0]["prompt"]) == 1


def test_a_comparison_on_a_file_finds_its_runs_again(small, sheet, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # a card has the full path
    monkeypatch.setitem(TASKS.origins, "rows", Origin(None, None))  # trains in-process
    settings = sheet | {"data": "sheet.csv", "steps": 1}
    configs = {"a": small("grpo", **settings), "b": small("grpo", **settings, group=4, prompts=2)}
    result = compare(configs, "out", seeds=1)
    assert (result["metric"], result["budget"]) == ("pass@1", {"unit": "responses", "amount": 8})
    assert compare(configs, "out", seeds=1) == result


def test_rows_that_were_trained_on_are_not_scored_as_dev(small, pairs, tmp_path):
    pairs.with_name("test.jsonl").write_text('{"prompt": "?", "completion": "no"}')
    train(small("sft", steps=1), tmp_path / "run")
    with pytest.raises(InputError, match="may have trained on what would be scored"):
        evaluate_run(tmp_path / "run", {"eval_split": "dev"})


def as_release_0_1_left_it(run, **hashes):
    """It had neither `rows` nor `max_too_long`, and may have made other `hashes` of the files."""
    card, checkpoint = runs.read_card(run), load_checkpoint(run)
    del card["rows"]
    for one in (card, checkpoint.card):
        one["data"] |= hashes
        one["config"].pop("max_too_long", None)
    write_json(run / "card.json", card)
    save_checkpoint(run, checkpoint, keep=[])
    (run / "manifest.json").unlink()


def test_an_old_run_whose_rows_were_cut_resumes_and_says_so(small, pairs, tmp_path, caplog):
    config, run = small("sft", steps=3, max_length=10, max_too_long=None), tmp_path / "run"
    now = train(config, run, until=1)["data"]["train_sha256"]
    as_release_0_1_left_it(run, train_sha256="0" * 64)
    card = runs.resume(run, until=2)
    change = {"step": 1, "setting": "data.train_sha256", "from": "0" * 64, "to": now}
    assert card["changes"] == [change] and find_faults(run, card) == []
    assert "reads it more exactly" in caplog.text
    pairs.with_name("test.jsonl").write_text('{"prompt": "?", "completion": "no"}')
    with pytest.raises(InputError, match="has changed since"):  # the card is no longer old
        runs.resume(run)


def test_an_old_run_whose_held_out_file_was_edited_is_refused(small, puzzles, tmp_path):
    train(small("grpo"), run := tmp_path / "run", until=1)
    as_release_0_1_left_it(run)
    puzzles.with_name("held_out.jsonl").write_text(as_json_lines(make_problems(1, 8, seed=1)[1]))
    with pytest.raises(InputError, match=r"held_out_sha256\) has changed"):
        runs.resume(run)
