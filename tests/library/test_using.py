"""`ask` and `export` on the tiny model's runs."""

import json

import pytest
from typer.testing import CliRunner

from rl_core import runs
from rl_core.cli import app
from rl_core.errors import InputError


def command(*arguments, typed=None):
    return CliRunner().invoke(app, [*map(str, arguments)], input=typed, catch_exceptions=False)


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """A model that has learned whether the first of two digits is below 5."""
    folder = tmp_path_factory.mktemp("using")
    rows = [f"{a} {b} :,{'yes' if a < 5 else 'no'}\n" for a in range(10) for b in range(10)]
    (folder / "rows.csv").write_text("".join(["prompt,answer\n", *rows]))
    settings = {"task": "rows", "data": str(folder / "rows.csv"), "steps": 60}
    runs.train(runs.make_trainer(runs.load_recipe("tiny-sft", **settings)), folder / "run")
    return folder / "run"


def test_ask_sets_the_trained_answer_beside_the_untrained_one(run):
    untrained = runs.make_trainer(runs.load_recipe("tiny-sft", **_settings(run)))
    rows = [json.loads(command("ask", run, p, "--json").stdout) for p in ("1 7 :", "8 2 :")]
    assert [row["after"] for row in rows] == ["yes", "no"]
    assert [row["before"] for row in rows] == [untrained.ask(row["prompt"]) for row in rows]
    assert [row["before"] for row in rows] != ["yes", "no"]


def test_the_loop_goes_on_after_a_prompt_that_cannot_be_answered(run):
    result = command("ask", run, typed="1 7 :\n\nbanana\n8 2 :\n")
    assert result.exit_code == 0 and "no word" in result.stderr
    assert result.stdout.splitlines()[1::2] == ["after:  yes", "after:  no"]


@pytest.mark.parametrize(
    ("prompt", "message"), [(" ", "empty"), ("banana", "no word"), ("\udcb0", "not UTF-8")]
)
def test_a_single_prompt_that_cannot_be_answered_is_bad_input(run, prompt, message):
    with pytest.raises(InputError, match=message):
        command("ask", run, prompt)


def test_a_model_that_writes_no_text_says_so(tmp_path):
    runs.train(runs.make_trainer(runs.load_recipe("bandit-ucb", steps=1)), tmp_path)
    with pytest.raises(InputError, match="writes no text"):
        command("ask", tmp_path, "1")


def test_export_says_where_a_tiny_model_already_is(run, tmp_path):
    with pytest.raises(InputError) as caught:
        command("export", run, tmp_path / "out")
    assert f"is already one file: {run / 'model.safetensors'}" in str(caught.value)
    assert "train a real model" in str(caught.value)
    assert not (tmp_path / "out").exists()


def _settings(run):
    return {key: runs.read_card(run)["config"][key] for key in ("task", "data", "steps")}
