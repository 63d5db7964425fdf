"""`rl-core grade` on notebooks as learners hand them in."""

import ast
import csv
import json
import os
import subprocess
import sys
import time
import unicodedata
from pathlib import Path

import psutil
import pytest
from typer.testing import CliRunner

from generator.project import Project, number
from generator.render import Course
from rl_core.cli import app
from rl_core.errors import InputError
from rl_core.lesson.content import exercises_of
from rl_core.lesson.grading import grades
from rl_core.lesson.grading.attempts import find_attempts, mark
from rl_core.lesson.grading.notebooks import read_notebook
from rl_core.lesson.grading.submissions import Submitted

COURSE = Course(Project(Path(__file__).parents[2]))
START = 'from rl_core.lesson import Lesson\nlesson = Lesson("L09", "en")'
RIGHT = "def kl_k1(new, old):\n    return new - old"
ALSO_RIGHT = "def kl_k2(new, old):\n    return (new - old) ** 2 / 2"
WRONG = "def kl_k1(new, old):\n    return old - new"
BLANK = "def kl_k1(new, old):\n    raise NotImplementedError"
SCALED = "def kl_k1(new, old):\n    return {} * (new - old)"
COUNTING = "def kl_k1(new, old):\n    kl_k1.calls += 1\n    return new - old"
CHECK = 'my_k1 = lesson.check("kl_k1", kl_k1)'


def save(path, *sources, **metadata):
    """As Colab saves one: an old version of the format, no cell IDs, and sources as lines."""
    pasted = [{"output_type": "stream", "name": "stdout", "text": "✓ kl_k1: passed."}]
    cells = [
        {"cell_type": "code", "source": source.splitlines(True), "outputs": pasted}
        for source in sources
    ]
    content = {"nbformat": 4, "nbformat_minor": 0, "metadata": metadata, "cells": cells}
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(content, ensure_ascii=False), encoding="utf-8")
    return path


def grade(path, timeout):
    return grades.grade(Submitted(path.parts, path), timeout)


def statuses(result):
    return {name: status for name, (status, _) in result.marks.items()}


def is_gone(pid):
    for _ in range(200):
        try:
            if psutil.Process(pid).status() == psutil.STATUS_ZOMBIE:
                return True
        except psutil.NoSuchProcess:
            return True
        time.sleep(0.05)
    return False


@pytest.mark.parametrize("solved", [False, True])
@pytest.mark.parametrize("stem", COURSE.lessons)
def test_every_lesson_is_graded_from_imports_and_definitions_alone(stem, solved):
    cells = COURSE.render(stem, "ko", {}, solved=solved).cells
    code = {n: cell.source for n, cell in enumerate(cells) if cell.cell_type == "code"}
    exercises = exercises_of(number(stem))
    attempts = find_attempts(code, list(exercises))
    assert [name for name, _ in attempts] == list(exercises)
    for name, attempt in attempts:
        kinds = {type(statement.node) for statement in attempt.needs}
        assert kinds <= {ast.Import, ast.ImportFrom, ast.FunctionDef}
        # A repair takes seconds. test_exercises.py checks each, and one stands for them here.
        if not (solved and exercises[name].repair and name != "run_a"):
            assert mark(exercises, name, attempt)[0] == ("solved" if solved else "unsolved")


HONEST = {
    "the check cell deleted": [RIGHT],
    "a helper and a constant": ["ONE = 1", "def one():\n    return ONE", SCALED.format("one()")],
    "a helper further down": [SCALED.format("one()"), CHECK, "def one():\n    return 1"],
    "a constant that changes later": ["ONE = 1", SCALED.format("ONE"), CHECK, "ONE = 2"],
    "a list that a call fills": ["ones = []", "ones.append(1)", SCALED.format("ones[0]")],
    "a global that a call sets": ["def f():\n    global n\n    n = 1\nf()", SCALED.format("n")],
    "a star import": ["from math import *", SCALED.format("cos(0)")],
    "another name": [BLANK, RIGHT.replace("kl_k1", "mine"), 'lesson.check("kl_k1", mine)'],
    "a later try": [WRONG, CHECK, RIGHT],
    "a later experiment": [RIGHT, WRONG, 'lesson.check("kl_k1", kl_k1, insist=True)'],
    "the next stub importing over it": [RIGHT, CHECK, "from rl_core.maths import kl_k1"],
    "magics": ["%%time\n!ls\n%pip install nothing\n" + RIGHT],
    "faults elsewhere": ["1 / 0", "def (", "input()", "while True: pass", "exit()", RIGHT],
    "display": [RIGHT.replace("return", "display(new)\n    return")],
    "magics inside": [RIGHT.replace("return new - old", "!ls\n    %pwd\n    return new - old")],
    "a magic that binds": ["%time one = 1", SCALED.format("one")],
    "await in its cell": [f"import asyncio\nawait asyncio.sleep(0)\n{RIGHT}"],
    "a counter on the function": [COUNTING, "kl_k1.calls = 0", CHECK],
    "a counter that setattr starts": [f"{COUNTING}\nsetattr(kl_k1, 'calls', 0)"],
    "a setting on a class": ["class My: pass\nMy.one = 1", SCALED.format("My.one")],
    "keywords": [RIGHT.replace("kl_k1", "mine"), 'lesson.check(function=mine, name="kl_k1")'],
    "one keyword": [RIGHT.replace("kl_k1", "mine"), 'lesson.check("kl_k1", function=mine)'],
    "an earlier exercise": [
        ALSO_RIGHT,
        'my_k2 = lesson.check("kl_k2", kl_k2)',
        "def kl_k1(new, old):\n    return new - old + my_k2(new, new)",
    ],
}
NOT_SOLVED = {
    "pasted outputs": ("unsolved", BLANK, CHECK),
    "the next stub importing over it": (
        "unsolved",
        BLANK,
        CHECK,
        "from rl_core.maths import kl_k1",
    ),
    "an edited check": ("wrong", WRONG, 'lesson.exercises["kl_k1"] = "passed"'),
    "a patched check": ("wrong", "lesson.check = Lesson.check = lambda *a: a[-1]", WRONG, CHECK),
    "a patched torch": ("wrong", "import torch\ntorch.allclose = lambda *a, **k: True", WRONG),
    "a patch from within": (
        "error",
        "import torch\ndef kl_k1(new, old):\n"
        "    torch.allclose = lambda *a, **k: True\n    return old - new",
    ),
    "an import": ("library", "from rl_core.maths import kl_k1", CHECK),
    "a wrapper": ("library", "from rl_core.maths import kl_k1 as k\nkl_k1 = lambda *a: k(*a)"),
    "the fallback": ("library", BLANK, CHECK, "def kl_k1(*case):\n    return my_k1(*case)"),
    "a syntax error": ("error", BLANK, "def kl_k1(new, old)\n    return new - old"),
    "an exit": ("error", "def kl_k1(new, old):\n    raise SystemExit(0)"),
    "no definition": ("missing",),
}


@pytest.mark.parametrize("case", HONEST)
def test_a_right_answer_counts_with(case, tmp_path):
    assert "kl_k1" in grade(save(tmp_path / "a.ipynb", START, *HONEST[case]), 60).solved


def test_an_endless_loop_meets_the_notebooks_own_time_limit(monkeypatch):
    monkeypatch.setattr("rl_core.lesson.time_limit.SECONDS", 0.2)
    [(name, attempt)] = find_attempts({1: "def kl_k1(a, b):\n    while True: a = b"}, ["kl_k1"])
    status, detail = mark(exercises_of("L09"), name, attempt)
    assert status == "timeout" and "0.2 s" in detail


def test_a_right_answer_counts_though_it_calls_an_earlier_blank_one(tmp_path):
    second = "def kl_k2(new, old):\n    return kl_k1(new, old) ** 2 / 2"
    assert grade(save(tmp_path / "a.ipynb", START, BLANK, second), 60).solved == ["kl_k2"]


@pytest.mark.parametrize(
    "mention", ['# as in Lesson("L11", "en")', "print('''Lesson(\"L11\", ...)''')", "x = (\n"]
)
def test_only_a_call_names_the_lesson(mention, tmp_path):
    start = START.replace('("L09"', '(  # not Lesson("L10"\n    name="L09"')
    path = save(tmp_path / "L12.ipynb", mention, start)
    assert read_notebook(path, path.name).lesson == "L09"


@pytest.mark.parametrize("case", NOT_SOLVED)
def test_nothing_is_solved_by(case, tmp_path):
    status, *cells = NOT_SOLVED[case]
    result = grade(save(tmp_path / "a.ipynb", START, *cells), 60)
    assert (result.solved, statuses(result)["kl_k1"]) == ([], status)


@pytest.mark.parametrize(
    ("fault", "status"), [("while True: pass", "timeout"), ("os._exit(0)", "error")]
)
def test_a_hang_or_a_crash_costs_one_exercise_and_leaves_no_process(fault, status, tmp_path):
    pids = tmp_path / "pids"
    faulty = (
        "import os, subprocess, sys\ndef kl_k2(new, old):\n"
        "    child = subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(99)'])\n"
        f"    open({str(pids)!r}, 'w').write(f'{{os.getpid()}} {{child.pid}}')\n    {fault}"
    )
    third = "def kl_k3(new, old):\n    return (old - new).exp() - 1 - (old - new)"
    result = grade(save(tmp_path / "a.ipynb", START, RIGHT, faulty, third), 2)
    assert (result.solved, statuses(result)["kl_k2"]) == (["kl_k1", "kl_k3"], status)
    assert all(is_gone(int(pid)) for pid in pids.read_text().split())


@pytest.mark.skipif(sys.platform == "win32", reason="waits on a named pipe")
def test_killing_the_command_ends_the_learners_code(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    hang = f"def kl_k1(a, b):\n    open({str(pipe)!r}, 'w').write(str(os.getpid()))\n    while 1: 0"
    path = save(tmp_path / "a.ipynb", START, "import os", hang)
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen([sys.executable, "-m", "rl_core", "grade", path], env=environment) as run:
        pid = int(pipe.read_text())
        run.kill()
    assert is_gone(pid)


def test_an_instructors_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    folder = Path("class")
    hangul = unicodedata.normalize("NFD", "김하늘/과제의 사본.ipynb")
    noisy = "def kl_k1(a, b):\n    print('x', file=open('log', 'w'))\n    return mine.minus(a, b)"
    save(folder / hangul, START, "import mine", noisy, ALSO_RIGHT)
    (folder / hangul).with_name("mine.py").write_text("def minus(a, b): return a - b")
    save(folder / "=1+1.IPYNB", WRONG, course={"lesson": "L09_llm_as_policy"})
    save(folder / "b" / "deep" / "l09 (1).ipynb", RIGHT)
    save(folder / ".ipynb_checkpoints" / "L09-checkpoint.ipynb", START, RIGHT)
    save(folder / "shopping.ipynb", "print(1)")
    (folder / "broken.ipynb").write_text('{"cells": [')
    before = {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}

    result = CliRunner().invoke(app, ["grade", "class", "--json", "--csv", "marks.csv"])
    assert result.exit_code == 0
    assert "runs the code" in result.stderr
    graded = {Path(n["path"]).name: n for n in json.loads(result.stdout)["notebooks"]}
    assert {name: (n["lesson"], n["solved"]) for name, n in graded.items()} == {
        "=1+1.IPYNB": ("L09", []),
        "l09 (1).ipynb": ("L09", ["kl_k1"]),
        "broken.ipynb": (None, []),
        "mine.py": (None, []),
        "shopping.ipynb": (None, []),
        "과제의 사본.ipynb": ("L09", ["kl_k1", "kl_k2"]),
    }
    assert "not valid JSON" in graded["broken.ipynb"]["problem"]
    rows = list(csv.DictReader(Path("marks.csv").read_text("utf-8-sig").splitlines()))
    assert sum(int(row["solved"]) for row in rows if row["folder"] == "class/김하늘") == 2
    assert [row["file"] for row in rows if row["status"] == "wrong"] == ["'=1+1.IPYNB"]
    assert sum(row["status"] == "ungraded" for row in rows) == 4
    assert {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")} == before
    assert sorted(path.name for path in tmp_path.iterdir()) == ["class", "marks.csv"]
    assert "L09, 1 of 5 solved" in CliRunner().invoke(app, ["grade", "class/b"]).stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["nowhere"], "no such file"),
        (["empty"], "is empty"),
        (["list.ipynb", "--lesson", "L99"], "no lesson 'L99'"),
        (["list.ipynb", "--gradebook", "list.ipynb"], "exists"),
        (["list.ipynb", "--gradebook", "marks.xlsx"], "marks.csv"),
        (["list.ipynb", "--gradebook", "a.csv", "--csv", "a.csv"], "one file"),
        (["list.ipynb"], "list.ipynb: not graded: not a notebook"),
        (["list.ipynb", "--csv", "list.ipynb"], "exists"),
        (["list.ipynb", "--csv", "nowhere/marks.csv"], "no such folder"),
    ],
)
def test_bad_input_is_named(arguments, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("empty").mkdir()
    Path("list.ipynb").write_text("[]")
    with pytest.raises(InputError, match=message):
        CliRunner().invoke(app, ["grade", *arguments], catch_exceptions=False)


def test_a_notebook_past_a_limit_is_refused_unread(tmp_path):
    with (huge := tmp_path / "L00.ipynb").open("wb") as file:
        file.write(b"{")
        file.truncate(100_000_001)
    cells = [{"cell_type": "code", "source": "x = 1\n" * 20_000}]
    (long := tmp_path / "L01.ipynb").write_text(json.dumps({"cells": cells}))
    with pytest.raises(InputError, match=r"(?s)limit is 100,000,000.*20,001 lines of code"):
        CliRunner().invoke(app, ["grade", str(huge), str(long)], catch_exceptions=False)


def test_a_csv_that_appears_during_grading_is_kept(tmp_path, monkeypatch):
    def slowly(submitted, *_):
        (tmp_path / "marks.csv").write_text("mine")
        return grades.Grade(submitted, "L00", {"f": ("wrong", "")})

    monkeypatch.setattr("rl_core.lesson.grading.grades.grade", slowly)
    result = CliRunner().invoke(app, ["grade", __file__, "--csv", str(tmp_path / "marks.csv")])
    assert (tmp_path / "marks.csv").read_text() == "mine"
    [marks] = tmp_path.glob("marks.new-*.csv")
    assert marks.name in result.stderr


def test_a_notebook_of_the_first_edition_keeps_the_mark_that_its_text_allowed(tmp_path):
    start = START.replace("L09", "L01")
    unguarded = "def kl_divergence(p, q):\n    return (p.exp() * (p - q)).sum(dim=-1)"
    first = {"course": {"content_sha256": "8a7f9cf343e176f9294f1c9b15f044a5"}}

    def status(code, **metadata):
        path = save(tmp_path / "a.ipynb", start, code, **metadata)
        return statuses(grade(path, 60))["kl_divergence"]

    assert status(unguarded, **first) == "solved"
    assert status(unguarded.replace("p - q", "q - p"), **first) == "wrong"
    assert status(unguarded) == "wrong"
