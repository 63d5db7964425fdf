"""A task in one file goes through every command, as a user types it."""

import pytest

from rl_core.files import read_json_lines

pytest.importorskip("trl")
FILE = """
from itertools import permutations
from rl_core import algorithms, tasks

@tasks.register("정렬")
class Sorting(tasks.Task):
    weights = {"correct": 1.0, "places": 1.0}

    def problems(self):
        for three in permutations("123456", 3):
            chat = [{"role": "user", "content": "작은 수부터: " + " ".join(three)}]
            yield tasks.Problem(chat, " ".join(sorted(three)))

    def reward_parts(self, response, problem):
        same = [a == b for a, b in zip(response.split(), problem.answer.split())]
        return {"correct": self.correct(response, problem), "places": sum(same) / 3}

@algorithms.register_loss("backwards")
def backwards(logprobs, old_logprobs, advantages, mask):
    return (logprobs.where(mask, 0.0).sum(dim=1) * advantages).mean()
"""


@pytest.fixture
def command(as_typed, tmp_path):
    (tmp_path / "sorting.py").write_text(FILE, "utf-8")
    return lambda line, *more: as_typed(f"{line} --code sorting.py", *more)


def test_the_tiny_trainers_resume_compare_and_the_report(command, tmp_path):
    command("train tiny-sft --out sft --set task=정렬 steps=40")
    settings = "--set task=정렬 base=sft/model.safetensors"
    for recipe in ("tiny-dpo", "tiny-rlhf", "tiny-grpo"):
        stopped = command(f"train {recipe} --out {recipe} --until 10 {settings} steps=40")
        card = command(f"resume {recipe}")
        assert (stopped["step"], card["step"]) == (10, 40)
        if recipe == "tiny-dpo":  # it learns to rank long before it learns to answer
            assert read_json_lines(tmp_path / "tiny-dpo/metrics.jsonl")[-1]["loss"] < 0.3
        else:
            assert card["after"]["pass@1"] > card["before"]["pass@1"] + 0.1

    both = f"compare tiny-grpo tiny-grpo,loss=backwards --seeds 1 --out both {settings} steps=15"
    ours, theirs = command(both)["recipes"]
    assert ours["iqm"] > card["before"]["pass@1"] > theirs["iqm"]
    assert "작은 수부터: " in (tmp_path / "both/report.html").read_text("utf-8")


def test_a_real_model_and_the_export_to_verl(command, tiny_qwen, tmp_path):
    small = f"model={tiny_qwen}", "steps=1", "eval_problems=2", "max_tokens=3", "device=cpu"
    card = command("train smollm2-grpo --out real --set task=정렬", *small)
    assert (card["status"], card["after"]["problems"]) == ("completed", 2)
    step = read_json_lines(tmp_path / "real/metrics.jsonl")[-1]
    assert step["reward"] == pytest.approx(step["correct"] + step["places"]) and step["places"] > 0

    command("export-verl tiny-grpo --out verl --set task=정렬")
    rows = read_json_lines(tmp_path / "verl/train.jsonl")
    assert len(rows) == 96 and rows[0]["prompt"][-1]["content"].startswith("작은 수부터: ")
