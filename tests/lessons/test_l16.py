"""L16's capstone, run as a learner would run it after editing the one cell that holds the task."""

import ast
import logging
from pathlib import Path

import pytest

from generator.notebook_file import code_cells
from generator.project import Project
from generator.render import Course
from rl_core.tasks.registry import TASKS

OPPOSITES = """
from rl_core import tasks

STEPS, SEED_COUNT, SPLIT = 3, 2, "test"
OPPOSITE = {"위": "아래", "아래": "위", "앞": "뒤", "뒤": "앞", "안": "밖", "밖": "안"}

@tasks.register("mine")
class Opposites(tasks.Task):
    def problems(self):
        for a in OPPOSITE:
            for b in OPPOSITE:
                yield tasks.Problem(f"{a} {b} 반대는?", f"{OPPOSITE[a]} {OPPOSITE[b]}")

def shortcut(problem):
    return problem.prompt.removesuffix(" 반대는?")
"""
NEVER_GUESSED = """
from rl_core import tasks

STEPS, SEED_COUNT, SPLIT = 2, 2, "dev"

@tasks.register("mine")
class Backwards(tasks.Task):
    def problems(self):
        for number in range(123400, 123440):
            yield tasks.Problem(" ".join(str(number)) + " :", " ".join(str(number)[::-1]))

def shortcut(problem):
    return ""
"""


@pytest.fixture(scope="module")
def cells():
    notebook = Course(Project(Path(__file__).parents[2])).render("L16_evaluation", "ko", {})
    return {cell.id: cell.source for cell in code_cells(notebook)}


@pytest.fixture(autouse=True)
def leave_nothing_behind(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(logging.getLogger("rl_core.runs.notices"), "disabled", False)
    monkeypatch.setattr(TASKS, "_parts", dict(TASKS))
    monkeypatch.setattr(TASKS, "origins", dict(TASKS.origins))


def run_capstone(cells, task_cell, until="lenient-picture"):
    """Of the earlier cells that train on CartPole, only the functions are needed."""
    scope = {"SEEDS": range(8)}
    for name in ("parameters", "imports", "iqm", "write-bootstrap", "check-bootstrap"):
        exec(cells[name], scope)
    for name in ("write-verdict", "check-verdict"):
        exec(cells[name], scope)
    for name in ("bootstrap-picture", "compare", "compare-picture"):
        functions = [s for s in ast.parse(cells[name]).body if isinstance(s, ast.FunctionDef)]
        exec(ast.unparse(ast.Module(functions, [])), scope)
    names = list(cells)
    exec(task_cell, scope)
    for name in names[names.index("my-task") + 1 : names.index(until) + 1]:
        exec(cells[name], scope)
    return scope


def test_the_examples_key_keeps_every_ordering_of_three_digits_in_one_split(cells):
    scope = run_capstone(cells, cells["my-task"], until="my-baselines")
    digits = {
        split: {tuple(sorted(problem.prompt)) for problem in scope["task"][split]}
        for split in ("train", "dev", "test")
    }
    # Choosing 3 of 10 digits with repeats: 12 * 11 * 10 / 6 = 220, a tenth to each held-out split.
    assert [len(found) for found in digits.values()] == [176, 22, 22]
    assert len(set.union(*digits.values())) == 220
    assert scope["lesson"].claims == [("claim.leak", True)]


def test_the_shortcut_earns_more_reward_than_it_gets_right(cells):
    scope = run_capstone(cells, cells["my-task"], until="my-baselines")
    right = scope["accuracy"]["shortcut"]
    assert 0 < right < 1
    assert scope["pay"]["shortcut"] == pytest.approx(right + 0.1 * (1 - right))


@pytest.mark.parametrize("task_cell", [OPPOSITES, NEVER_GUESSED], ids=["korean", "never-guessed"])
def test_another_task_runs_to_the_end_with_no_claim_and_no_english_notice(cells, task_cell, caplog):
    scope = run_capstone(cells, task_cell)
    assert scope["accuracy"]["answer_key"] == 1
    assert {each["verdict"] for each in scope["outcomes"].values()} == {"inconclusive"}
    assert scope["lenient"]["config"]["eval_split"] == scope["SPLIT"]
    assert scope["lenient"]["weights_sha256"] == scope["cards"]["mine"][0]["weights_sha256"]
    assert scope["lesson"].claims == []
    assert not caplog.records
