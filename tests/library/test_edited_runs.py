"""Run folders that were edited by hand, moved or added to."""

import json
import re
import shutil
import sys
from fnmatch import fnmatchcase
from functools import reduce
from operator import getitem

import pytest
import torch
import typer
from small_runs import SMALL

from rl_core import runs
from rl_core.cli import app, cards, common, inspection, training
from rl_core.errors import InputError
from rl_core.lm import load_model, save_model
from rl_core.runs import folder
from rl_core.runs.comparison.budgeted import held_to
from rl_core.runs.comparison.budgets import Budget
from rl_core.runs.inspection import evaluate_run, find_faults
from rl_core.runs.report.summary import summarise

GONE = object()
EDITS = {"gone": GONE, "null": None, "text": "text", "list": [1], "table": {}, "number": 10**12}
ANY = " ".join(EDITS)
RESULTS = ("weights_sha256", "config", "changes", "data", "budget", "evaluations", "after")

REFUSED = "it is not resumed, and is left as it was"
MENDED = "inspect-run names a fault, and the resumed run has the right results"
FLAGGED = "inspect-run names a fault, after resuming too"
ACCEPTED = "nothing can contradict it, and it changes no result"
# The first pattern that fits a place gives the edits after which the card can still be read, and
# what then becomes of the run. After any other, reading the card is refused with the key's name.
OF_A_CARD = {
    "config.steps": ("number", REFUSED),  # too many
    "config.seed": ("number", REFUSED),
    "config.device": ("text", REFUSED),
    "config.trainer": ("gone null text", REFUSED),
    "config.memory_bound": ("gone table", REFUSED),
    "config.memory_bound.*": ("gone null number", REFUSED),
    "config.*": (ANY, REFUSED),
    "step": ("number", MENDED),
    "weights_sha256": ("text", MENDED),
    "after": ("null table", MENDED),
    "after.*": ("gone number", MENDED),
    "budget": ("table", MENDED),
    "budget.*": ("gone null number", MENDED),
    "data": ("table", MENDED),
    "data.*": ("gone null text", MENDED),
    "changes.0": ("gone", MENDED),
    "changes.0.step": ("number", MENDED),
    "changes.0.setting": ("text", MENDED),
    "changes.0.*": ("null text list table number", MENDED),
    "evaluations.?": ("gone", MENDED),
    "evaluations.?.step": ("number", MENDED),
    "evaluations.?.*": ("gone number", FLAGGED),  # the metrics may be what was edited
    "before": ("table", FLAGGED),
    "before.*": ("gone number", FLAGGED),
    "start_weights_sha256": ("text", ACCEPTED),  # this run has no base
    "model_sha256": ("gone null text", ACCEPTED),  # the model file is set aside, and kept
    "wall_seconds": ("number", ACCEPTED),
    "peak_memory_mb": ("number", ACCEPTED),
    "device": ("text", ACCEPTED),
    "platform": ("text", ACCEPTED),
    "versions": ("gone table", ACCEPTED),
    "versions.*": ("gone text", ACCEPTED),
    "memory": ("gone table", ACCEPTED),
    "memory.bounds": ("gone table", ACCEPTED),
    "memory.bounds.*": ("gone text", ACCEPTED),
    "memory.*": ("gone number", ACCEPTED),
    "*": ("", None),
}
# The same for a line of metrics. One that cannot be read is flagged as missing.
OF_METRICS = {
    "step": ("", None),
    "held_out*": (ANY, FLAGGED),
    "spent": ("gone table", MENDED),
    "spent.*": ("gone null number", MENDED),
    "*": (ANY, ACCEPTED),
}


def small(recipe="bandit-ucb", **changes):
    return runs.load_recipe(recipe, **SMALL[recipe] | {"steps": 3, "eval_every": 1} | changes)


@pytest.fixture
def run(tmp_path):
    config = small(memory_bound={"process_gb": 9})
    runs.train(runs.make_trainer(config), tmp_path / "run", until=1)
    runs.resume(tmp_path / "run", until=2, settings={"steps": 4})
    return tmp_path / "run"


def places(value, keys=()):
    inside = dict(enumerate(value)) if isinstance(value, list) else value
    for key, child in inside.items() if isinstance(inside, dict) else ():
        yield *keys, key
        yield from places(child, (*keys, key))


def edited(value, keys, new):
    value = json.loads(json.dumps(value))
    parent = reduce(getitem, keys[:-1], value)
    if new is GONE:
        del parent[keys[-1]]
    else:
        parent[keys[-1]] = new
    return json.dumps(value)


def resumed(run):
    """What a copy of the run holds one step later, and the faults that are still found in it."""
    shutil.rmtree(copy := run.with_name("copy"), ignore_errors=True)
    card = runs.resume(shutil.copytree(run, copy), until=3)
    return {key: card[key] for key in RESULTS}, find_faults(copy, card)


def fate(run, unedited):
    """What becomes of an edited run. It is also described and reported on, if it can be read."""
    try:
        card = runs.read_card(run)
    except InputError as error:
        named = re.search(r"card.json: '(\w+)", str(error).replace("a newer", "'schema_version"))
        return f"unreadable: {named[1]}"
    assert [*cards.detail_lines(card), *cards.outcome_lines(card, run)]
    if "return" in card["before"]:  # a report on no result is refused
        summarise(run, {"a": [run]}, None)
    try:
        results, faults = resumed(run)
    except InputError:
        assert runs.read_card(run.with_name("copy")) == card
        return REFUSED
    assert results["weights_sha256"] == unedited["weights_sha256"]
    if faults:
        assert find_faults(run, card)
        return FLAGGED
    assert results == unedited
    return MENDED if find_faults(run, card) else ACCEPTED


def edits(value, new):
    """Each place in `value`, dotted, with the text that has `new` there, if that differs."""
    for keys in places(value):
        if (text := edited(value, keys, EDITS[new])) != json.dumps(value):
            yield ".".join(map(str, keys)), text


def rule(table, place):
    return next(right for pattern, right in table.items() if fnmatchcase(place, pattern))


@pytest.mark.parametrize("new", EDITS)
def test_each_edit_of_a_card_is_refused_mended_flagged_or_accepted(run, new):
    (unedited, _), found, right = resumed(run), {}, {}
    for place, text in edits(runs.read_card(run), new):
        (run / "card.json").write_text(text)
        readable, then = rule(OF_A_CARD, place)
        right[place] = then if new in readable.split() else f"unreadable: {place.split('.')[0]}"
        found[place] = fate(run, unedited)
    assert found == right


@pytest.mark.parametrize("new", EDITS)
def test_each_edit_of_a_line_of_metrics_is_flagged_if_the_card_depends_on_it(run, new):
    (unedited, _), found, right = resumed(run), {}, {}
    first, last = (run / "metrics.jsonl").read_text().splitlines()
    for place, text in edits(json.loads(last), new):
        (run / "metrics.jsonl").write_text(f"{first}\n{text}\n")
        readable, then = rule(OF_METRICS, place)
        right[place] = then if new in readable.split() else FLAGGED
        found[place] = fate(run, unedited)
    assert found == right


def test_steps_raised_on_the_card_are_taken_and_recorded(run):
    (run / "card.json").write_text(edited(runs.read_card(run), ["config", "steps"], 5))
    assert runs.resume(run)["changes"][-1] == {"step": 2, "setting": "steps", "from": 4, "to": 5}


def test_changed_data_is_refused_even_if_its_hash_was_taken_off_the_card(run, monkeypatch):
    (run / "card.json").write_text(edited(runs.read_card(run), ["data"], {"order_sha256": None}))
    kind = type(runs.make_trainer(small()))
    monkeypatch.setattr(kind, "data_hashes", lambda _: {"train_sha256": "of other problems"})
    with pytest.raises(InputError, match=r"its data \(train_sha256\) has changed"):
        runs.resume(run)


@pytest.mark.parametrize(
    ("keys", "new", "fault"),
    [
        (["status"], "completed", "says completed, at step 2 of 4"),
        (["before", "return"], -5, "'evaluations' is not"),
        (["evaluations", 1, "return"], 99, "'evaluations' is not"),
        (["budget", "environment_steps"], 1, "'budget' is not"),
        (["data", "train_sha256"], "0", "'data' is not"),
    ],
)
def test_a_changed_figure_is_noticed(run, keys, new, fault):
    card = runs.read_card(run)
    assert find_faults(run, card) == []
    assert fault in find_faults(run, json.loads(edited(card, keys, new)))[0]


def test_a_users_copies_in_a_run_folder_are_left_alone(run):
    backup = shutil.copytree(run / "checkpoints/step-00000001", run / "checkpoints/step-00000001 2")
    others = [run / "checkpoints/step-00000001.zip", run / ".notes.tmp"]
    for path in others:
        path.touch()
    assert find_faults(run, runs.resume(run)) == []
    assert all(path.exists() for path in (backup, *others))


def test_locking_a_comparison_does_not_disturb_a_run_that_is_saving(run):
    (saving := run / ".card.json.77.tmp").touch()
    with folder.locked(run.parent):
        assert saving.exists()
    with folder.locked(run):
        assert not saving.exists()


def test_a_budgeted_run_takes_evaluation_settings_but_no_more_steps(tmp_path):
    (config,) = held_to(Budget("environment_steps", 90), {"a": small("cliff-q")}).values()
    runs.train(runs.make_trainer(config), tmp_path)
    assert (
        evaluate_run(tmp_path, {"eval_episodes": 7, "device": "cpu"})["held_out"]["episodes"] == 7
    )
    with pytest.raises(InputError, match="held to 90 environment_steps"):
        runs.resume(tmp_path, settings={"steps": 9})


def test_a_budgeted_run_notices_a_base_that_moved_or_changed(
    tmp_path, monkeypatch, quick_evaluation
):
    monkeypatch.chdir(tmp_path)
    save_model(load_model(), "base.safetensors")
    recipe = small("countdown-grpo", base="base.safetensors")
    (config,) = held_to(Budget("generated_tokens", 900), {"a": recipe}).values()
    runs.train(runs.make_trainer(config), run := tmp_path / "run", until=1)
    save_model(load_model("countdown-weak"), "base.safetensors")
    with pytest.raises(InputError, match="has changed since"):
        runs.resume(run)
    monkeypatch.chdir(run)
    with pytest.raises(InputError, match="folder where `train` was run"):
        runs.resume(run)


def test_one_set_takes_several_settings_on_a_run_too(run, capsys):
    inspection.evaluate(run, ["device=cpu"], ["eval_episodes=7"], as_json=True)
    assert json.loads(capsys.readouterr().out)["held_out"]["episodes"] == 7
    training.resume(run, ["device=auto"], ["steps=5"])
    assert "auto chose cpu" in capsys.readouterr().err
    assert runs.read_card(run)["step"] == 5


def test_a_dot_in_a_recipes_name_is_kept():
    assert common.recipe_name("qwen3-0.6b-gsm8k") == "qwen3-0.6b-gsm8k"
    assert common.recipe_name("mine/rate-0.01.YAML") == "rate-0.01"


def test_running_out_of_memory_is_said_in_a_line(monkeypatch):
    (grower := typer.Typer()).command("grow")(lambda: torch.empty(2**60, dtype=torch.uint8))
    monkeypatch.setattr(sys, "argv", ["grow"])
    with pytest.raises(SystemExit, match="Memory ran out"):
        common.run_app(grower, "grow")


@pytest.mark.parametrize(
    "setting", ["learning_rate=1e300", f"width={10**30}", "steps=!!bool x", "steps=!!timestamp x"]
)
def test_a_value_that_yaml_or_torch_cannot_hold_exits_2(setting, tmp_path, monkeypatch):
    changes = [f"{key}={value}" for key, value in SMALL["cartpole-grpo"].items()]
    command = ["train", "cartpole-grpo", "--out", str(tmp_path), "--set", *changes, setting]
    monkeypatch.setattr(sys, "argv", ["rl-core", *command])
    with pytest.raises(SystemExit, match=r"^2$"):
        common.run_app(app, "rl-core")


def test_a_recipes_version_may_be_in_quotes(tmp_path):
    (tmp_path / "r.yaml").write_text('schema_version: "1"\ntrainer: group\nsteps: 2\n')
    assert runs.load_recipe(tmp_path / "r.yaml").steps == 2
