"""Recorded results go stale with the code, and `python -m benchmarks.confirm` renews some."""

import pytest

from benchmarks.confirm import confirm
from generator import recorded
from generator.check import check
from rl_core import runs
from rl_core.files import write_json

SMALL = {"steps": 2, "eval_every": 1, "pulls": 5, "eval_episodes": 5}
# A change to the library that only the runs with c=3 feel.
BUG = """
_load = load_recipe
def load_recipe(name, **given):
    return _load(name, **given | {"pulls": given["pulls"] + given["c"] // 3})
"""


def list_experiments(project, **settings):
    listed = {n: {"recipe": "bandit-ucb", "seeds": 1, "set": s} for n, s in settings.items()}
    write_json(project.content / "L00/experiments.yaml", listed)


def record(project, name, card, stamp="recorded"):
    code = recorded.code_hash(project, recorded.read_experiments(project), name)
    made_by = {"recorded": "by code that was never committed", stamp: code}
    write_json(recorded.result_path(project, name), {"cards": [card], "made_by": made_by})


def append(project, file, text):
    with (project.library / file).open("a", encoding="utf-8") as changed:
        changed.write(text)


def stale(project):
    return [finding.fix.split()[-1] for finding in recorded.check_results(project)]


@pytest.mark.parametrize(
    ("file", "text", "matters"),
    [
        ("seeding.py", "X = 1\n", True),
        ("algorithms/brand_new.py", "X = 1\n", True),
        ("recipes/bandit-ucb.yaml", "checkpoint_every: 7\n", True),
        ("seeding.py", "# Why.\n", False),
        ("recipes/bandit-ucb.yaml", "# Why.\n", False),
        ("recipes/cliff-q.yaml", "checkpoint_every: 7\n", False),
        ("cli/demo.py", "X = 1\n", False),
    ],
)
def test_what_makes_a_result_stale(project, file, text, matters):
    list_experiments(project, mine=SMALL)
    record(project, "mine", {"evaluations": [{"step": 0}]})
    append(project, file, text)
    assert check(project) == []
    assert any("results/mine.json" in f.place for f in check(project, strict=True)) == matters


@pytest.mark.parametrize(
    ("listed", "message"),
    [
        ("a: {recipe: x}", "results/a.json:1: it has not been recorded"),
        ("a:\n  recipe: x\n  seed: 3", "experiments.yaml:3: Extra inputs"),
        ("a: {recipe: x, after: b}", "experiments.yaml:1: 'after' names no experiment"),
    ],
)
def test_a_slip_in_the_experiments_is_named(project, listed, message):
    (project.content / "L00/experiments.yaml").write_text(listed)
    [finding] = recorded.check_results(project)
    assert message in str(finding)


def test_only_what_reproduces_is_confirmed(project, tmp_path):
    cases = {"same": 1, "other-cpu": 2, "confirmed": 2, "broken": 3, "longer": 1, "uncommitted": 1}
    settings = {name: SMALL | {"c": c} for name, c in cases.items()}
    settings["broken"]["eval_every"] = 2  # its last step, where the card also has the weights
    list_experiments(project, **settings)
    for name in cases:
        config = runs.load_recipe("bandit-ucb", **settings[name])
        card = runs.train(runs.make_trainer(config), tmp_path / name)
        card["evaluations"][1]["return"] += 1e-6 * (
            name in ("other-cpu", "confirmed", "uncommitted")
        )
        if name == "uncommitted":
            commit = project.commit()
        record(project, name, card, "confirmed" if name == "confirmed" else "recorded")
    assert stale(project) == []
    append(project, "runs/__init__.py", BUG)
    list_experiments(project, **settings | {"longer": settings["longer"] | {"steps": 3}})
    assert stale(project) == list(cases)

    why = {name: why for name, _, why in confirm(project, list(cases))}
    assert stale(project) == ["broken", "longer", "uncommitted"]
    assert why["same"] == "up to step 1, it agrees with the card"
    assert commit[:7] in why["other-cpu"]
    assert commit[:7] in why["confirmed"]
    assert "against commit" in why["broken"]
    assert "settings" in why["longer"]


def test_a_shipped_models_card_outlives_the_code_but_must_be_there(project):
    listed = {"base": {"recipe": "bandit-ucb", "seeds": 1, "ships": "a-model"}}
    write_json(project.content / "L00/experiments.yaml", listed)
    assert stale(project) == ["base"]
    record(project, "base", {"evaluations": [{"step": 0}]})
    append(project, "seeding.py", "X = 1\n")
    assert stale(project) == []
