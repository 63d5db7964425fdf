"""`--code FILE`, from the command line and in fresh processes, where nothing is registered yet."""

import json
import subprocess
import sys

import pytest
import torch

from rl_core import algorithms, maths, runs, tasks, user_code
from rl_core.errors import CodeError, InputError
from rl_core.files import sha256
from rl_core.user_code import run_files

FILE = """
from pathlib import Path
from rl_core import algorithms, tasks

Path("ran").touch()

@tasks.register("echo")
class Echo(tasks.Task):
    def problems(self):
        return (tasks.Problem(f"{a} {b} :", str(a)) for a in range(6) for b in range(6))

    def reward(self, response, problem):
        return {reward}

@algorithms.register_loss("bare")
def bare(logprobs, old_logprobs, advantages, mask):
    return -(logprobs.where(mask, 0.0).sum(dim=1) * advantages).mean()
"""
SMALL = {"steps": 2, "prompts": 4, "task": "practice"}


@pytest.fixture
def command(tmp_path):
    def run(*words):
        words = [sys.executable, "-m", "rl_core", *map(str, words)]
        done = subprocess.run(words, cwd=tmp_path, capture_output=True, encoding="utf-8")
        assert "Traceback" not in done.stderr
        return done

    return run


def write(folder, reward="float(response == problem.answer)"):
    (folder / "my code.py").write_text(FILE.replace("{reward}", reward))
    return "--code", "my code.py"


def test_a_failed_reward_is_mended_and_resumed_and_only_the_option_runs_the_file(command, tmp_path):
    code = write(tmp_path, "1 / int(response or 1)")
    failed = command("train", "tiny-grpo", *code, "--set", "task=echo", "steps=3", "--out", "run")
    assert failed.returncode == 1
    assert "my code.py:13" in failed.stderr and "response: '0'" in failed.stderr
    old = runs.read_card(tmp_path / "run")["code"]["task"]["sha256"]
    assert old == sha256((tmp_path / "my code.py").read_bytes())

    (tmp_path / "ran").unlink()
    refused = command("resume", "run")
    assert refused.returncode == 2 and "--code" in refused.stderr and "my code.py" in refused.stderr
    assert not (tmp_path / "ran").exists()

    resumed = command("resume", "run", *write(tmp_path), "--json")
    card = json.loads(resumed.stdout)
    assert card["status"] == "completed" and "has changed" in resumed.stderr
    new = sha256((tmp_path / "my code.py").read_bytes())
    assert card["changes"] == [{"step": 0, "setting": "code.task.sha256", "from": old, "to": new}]


def test_compare_sets_a_users_loss_against_ours_and_never_reuses_runs_of_other_code(
    as_typed, tmp_path
):
    line = "compare tiny-grpo tiny-grpo,loss=bare --seeds 1 --out both --set task=echo steps=3"
    as_typed(line, *write(tmp_path))  # each run is trained in a fresh process
    ours, theirs = (runs.read_card(run) for run in sorted(tmp_path.glob("both/*/seed-0")))
    assert [*ours["code"]] == ["task"] and [*theirs["code"]] == ["task", "loss"]
    assert ours["weights_sha256"] != theirs["weights_sha256"]
    assert ours["start_weights_sha256"] == theirs["start_weights_sha256"]
    user_code.files_run.clear()
    with pytest.raises(InputError, match="other code or data"):
        as_typed(line, *write(tmp_path, "1.0"))


def test_compare_trains_here_what_only_this_process_has_registered(tmp_path):
    algorithms.register_advantages("opposite")(lambda rewards: -maths.group_advantages(rewards))
    configs = {
        name: runs.load_recipe("tiny-grpo", task="practice", steps=25, advantages=name)
        for name in ("normalised", "opposite")
    }
    usual, opposite = runs.compare(configs, tmp_path, seeds=1)["recipes"]
    assert opposite["scores"][0] < 0.05 and usual["scores"][0] > 0.2


@pytest.mark.parametrize(
    ("recipe", "settings"),
    [
        ("tiny-grpo", SMALL | {"entropy_weight": 0, "clip": 0.001}),
        ("lookup-grpo", {"prompts": 4, "average": "response"}),
        ("lookup-grpo", {"prompts": 4, "average": "response", "credit": "process"}),
    ],
)
def test_a_registered_loss_that_is_grpo_trains_as_grpo_does(recipe, settings):
    clip = settings.get("clip", 0.2)
    algorithms.register_loss("by-hand")(lambda *tensors: maths.grpo_loss(*tensors, clip))
    ours, theirs = (
        runs.make_trainer(runs.load_recipe(recipe, **settings, loss=loss))
        for loss in ("grpo", "by-hand")
    )
    first, second = ours.step(), theirs.step()
    assert first["gradient_norm"] > 0
    assert second == pytest.approx(first, rel=1e-3, abs=1e-5)


@pytest.mark.parametrize(
    ("part", "function", "said"),
    [
        ("loss", lambda logprobs, *_: logprobs.sum(dim=1), r"shape \[16\]"),
        ("loss", lambda *_: 0.5, "Return a tensor"),
        ("loss", lambda *_: torch.tensor(0.5), "no gradient"),
        ("loss", lambda logprobs, old, advantages, mask: advantages * logprobs, "shapes given"),
        ("advantages", lambda rewards: rewards.mean(dim=1), r"shape \[4, 8\]"),
    ],
)
def test_a_faulty_loss_or_advantage_is_named(part, function, said):
    trainer = runs.make_trainer(runs.load_recipe("tiny-grpo", **SMALL), **{part: function})
    with pytest.raises(CodeError, match=said):
        trainer.step()


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("x = (\n", r"SyntaxError at .*mine.py:1"),
        ("x = 1\nimport nowhere\n", r"ModuleNotFoundError at .*mine.py:2"),
        (
            "from rl_core import tasks\n@tasks.register\nclass A(tasks.Task): ...",
            "Give the task a name",
        ),
        ("from rl_core import tasks\n@tasks.register('a')\nclass A: ...", "is not a task"),
    ],
)
def test_a_file_that_fails_is_refused_with_its_line(text, said, tmp_path):
    (tmp_path / "mine.py").write_text(text)
    with pytest.raises(InputError, match=said):
        run_files([tmp_path / "mine.py"])


def test_the_librarys_names_cannot_be_taken_and_an_unknown_one_points_to_the_option():
    for register, name in [(tasks.register, "countdown"), (algorithms.register_loss, "grpo")]:
        with pytest.raises(InputError, match="library's own"):
            register(name)
    for setting in ("task", "loss", "advantages"):
        with pytest.raises(
            InputError, match=f"override of tiny-grpo: there is no {setting}.*--code"
        ):
            runs.load_recipe("tiny-grpo", **{setting: "os.system"})
