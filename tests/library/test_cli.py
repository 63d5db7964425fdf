import subprocess
import sys

import pytest

from rl_core import cli, tasks


def rl_core(*arguments, cwd=None, python=()):
    command = [sys.executable, *python, "-m", "rl_core", *arguments]
    return subprocess.run(command, capture_output=True, text=True, cwd=cwd)


@pytest.mark.parametrize("arguments", [["--help"], ["train", "--help"], ["recipes"]])
def test_help_and_the_recipe_list_do_not_import_torch(arguments):
    result = rl_core(*arguments, python=["-X", "importtime"])
    assert result.returncode == 0
    assert "| typer" in result.stderr
    assert "torch" not in result.stderr


def test_a_run_stopped_in_one_process_is_resumed_in_another(tmp_path, as_typed):
    assert "tiny-grpo" in as_typed("recipes")
    options = ["--seed", "3", "--set", "steps=2", "prompts=2", "--set", "learning_rate=1e-4"]
    stopped = rl_core("train", "tiny-grpo", *options, "--until", "1", cwd=tmp_path)
    assert "rl-core resume runs/tiny-grpo-seed3" in stopped.stdout
    card = as_typed("resume runs/tiny-grpo-seed3")
    assert (card["status"], card["step"]) == ("completed", 2)
    assert card["after"]["problems"] == len(tasks.load(card["config"]["task"])["test"])
    assert card["config"].items() >= {"seed": 3, "prompts": 2, "learning_rate": 1e-4}.items()
    assert as_typed("resume runs/tiny-grpo-seed3") == card


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["train", "countdown-gpro"], "Did you mean 'countdown-grpo'?"),
        (["train", "countdown-grpo", "--set", "steps"], "--set steps=100"),
        (["train", "countdown-grpo", "--set", "stpes=3"], "Did you mean 'steps'?"),
        (["resume", "nowhere"], "card.json"),
        (["lessons", "--lang", "fr"], "fr"),
    ],
)
def test_bad_input_exits_2_with_no_traceback_and_writes_nothing(
    arguments, message, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", ["rl-core", *arguments])
    with pytest.raises(SystemExit, match=r"^2$"):
        cli.main()
    assert message in capsys.readouterr().err
    assert not list(tmp_path.iterdir())
