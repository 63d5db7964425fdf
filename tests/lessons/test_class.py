"""`rl-core grade` on a whole class's files, as learning platforms export them."""

import csv
import inspect
import io
import json
import os
import re
import sys
import unicodedata
import zipfile
from pathlib import Path

import pytest
from typer.testing import CliRunner

from rl_core import maths
from rl_core.cli import app
from rl_core.lesson.grading import submissions
from rl_core.lesson.grading.grades import Grade, grade
from rl_core.lesson.grading.pasted import AS_IT_IS, RENAMED
from rl_core.lesson.grading.students import find_students
from rl_core.lesson.grading.submissions import Submitted, find_submissions

START = 'from rl_core.lesson import Lesson\nlesson = Lesson("L09", "en")'
K1 = "def kl_k1(new, old):\n    return new - old"
K2 = "def kl_k2(new, old):\n    return (new - old) ** 2 / 2"


def notebook(*sources, start=START):
    cells = [{"cell_type": "code", "source": source} for source in (start, *sources)]
    return json.dumps({"cells": cells}).encode()


class Unmarked(zipfile.ZipInfo):
    """A name in an encoding that the archive does not state."""

    def __init__(self, name, encoding):
        super().__init__(name.encode(encoding).decode("cp437"))

    def _encodeFilenameFlags(self):
        return self.filename.encode("cp437"), self.flag_bits


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


ZERO, ONE, TWO = notebook(), notebook(K1), notebook(K1, K2)
OTHER = notebook(start=START.replace("L09", "L11"))
# Each student's files, and the mark that they earn.
CLASS = {
    "plain": ({"L09_llm_as_policy.ipynb": TWO}, "2"),
    "blank": ({"L09_llm_as_policy.ipynb": ZERO}, "0"),
    "json": ({"L09.ipynb.json": ONE}, "1"),
    "text": ({"L09.ipynb.txt": ONE}, "1"),
    "drive": ({"L09.ipynb의 사본": ONE}, "1"),
    "bare": ({"과제": ONE}, "1"),
    "capitals": ({"HW.IPYNB": ONE}, "1"),
    "notepad": ({"a.ipynb": ONE.decode().encode("utf-16")}, "1"),
    "script": ({"l09.py": f"{START}\n{K1}"}, "1"),
    "cells": ({"a.py": f"# In[1]:\n{K1}\n# In[2]:\ndef (\n# %%\n{K2}"}, "2"),
    "nameless": ({"Untitled.ipynb": notebook(K1, start="")}, "1"),
    "zip": ({"a.zip": zipped({"a.ipynb": ONE})}, "1"),
    "nested": ({"a.zip": zipped({"b.zip": zipped({"c/d.ipynb": TWO})})}, "2"),
    "misnamed": ({"a.ipynb": zipped({"a.ipynb": ONE})}, "1"),
    "mac": ({"a.zip": zipped({"a.ipynb": ONE, "__MACOSX/._a.ipynb": b"\0\5"})}, "1"),
    "windows": ({"a.zip": zipped({Unmarked("과제\\똠방각하.ipynb", "cp949"): ONE})}, "1"),
    "module": (
        {
            "a.zip": zipped(
                {"a.ipynb": notebook("from mine import *", "kl_k1 = kl_k1"), "mine.py": K1}
            )
        },
        "1",
    ),
    "twice": ({"a.ipynb": ONE, "a (1).ipynb": ONE}, "1"),
    "better": ({"a.ipynb": ONE, "a_final.ipynb": TWO}, "2"),
    "worse": ({"a.ipynb": TWO, "b.ipynb": ZERO}, "2"),
    "autosave": ({"a.ipynb": ONE, ".ipynb_checkpoints/a-checkpoint.ipynb": TWO}, "1"),
    "both": ({"a.ipynb": ONE, "L11_dpo.ipynb": OTHER}, "1"),
    "report": ({"a.ipynb": ONE, "report.pdf": b"%PDF-1.7", ".DS_Store": b"\0"}, "1"),
    "endless": ({"a.ipynb": notebook(K1, "def kl_k2(a, b):\n    while True: pass")}, "1"),
    "syntax": ({"a.ipynb": notebook(K1, "def kl_k2(a, b)")}, "1"),
    "=1+1": ({"@SUM(1).ipynb": ONE}, "1"),
    "\x1b[2J": ({"two\nlines.ipynb": ONE}, "1"),
    "김하늘": ({unicodedata.normalize("NFD", "과제.ipynb"): ONE}, "1"),
    "lesson": ({"L09.ipynb": OTHER}, ""),
    "pdf": ({"L09.pdf": b"%PDF-1.7"}, ""),
    "word": ({"a.docx": zipped({"[Content_Types].xml": "", "word/document.xml": ""})}, ""),
    "page": ({"a.ipynb": "<!doctype html>"}, ""),
    "empty": ({"a.ipynb": ""}, ""),
    "cut": ({"a.ipynb": ONE[:50]}, ""),
    "damaged": ({"a.zip": zipped({"a.ipynb": ONE})[:60]}, ""),
    "hollow": ({"a.zip": zipped({})}, ""),
    "egg": ({"a.egg": b"EGGA"}, ""),
    "helper": ({"utils.py": "x = 1"}, ""),
    "junk": ({"Thumbs.db": b"\0"}, ""),
    "shopping": ({"list.ipynb": notebook("print(1)", start="")}, ""),
}


def moodle_export():
    return {
        f"{student}_{number}_assignsubmission_file/{name}": content
        for number, (student, (files, _)) in enumerate(CLASS.items(), 100)
        for name, content in files.items()
    }


def test_forty_untidy_submissions(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("export.zip").write_bytes(zipped(moodle_export()))
    options = ["--lesson", "l09", "--gradebook", "marks.csv", "--timeout", "4"]
    result = CliRunner().invoke(app, ["grade", "export.zip", *options], catch_exceptions=False)

    lines = [line.replace("\\", "/") for line in result.stdout.split("\n")]
    for name in moodle_export():
        shown = re.sub(r"[\x1b\n]", " ", unicodedata.normalize("NFC", name))
        assert sum(line.startswith(f"export.zip/{shown}: ") for line in lines) == 1, name
    assert any("/a.zip/과제/똠방각하.ipynb: L09, 1 of 5 solved" in line for line in lines)
    assert "\x1b" not in result.stdout
    with Path("marks.csv").open(encoding="utf-8-sig", newline="") as file:
        table = list(csv.DictReader(file))
    assert not [cell for row in table for cell in row.values() if cell.startswith(tuple("=+-@"))]
    rows = {row["student"].removeprefix("'"): row for row in table}
    assert len(table) == len(CLASS) == 40
    marks = {student: row["L09 solved"] for student, row in rows.items()}
    assert marks == {student: mark for student, (_, mark) in CLASS.items()}
    assert (rows["plain"]["id"], rows["plain"]["L09 kl_k2"], rows["plain"]["notes"]) == (
        "100",
        "1",
        "",
    )
    assert "it is L11, not L09" in rows["lesson"]["notes"]
    assert "(a copy)" in rows["twice"]["notes"]
    assert "a.ipynb (another version, with 1 solved)" in rows["better"]["notes"]
    assert "still running" in rows["endless"]["notes"]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["export.zip", "marks.csv"]


WHEN = "2026-03-02-09-00-00"
# A student's name, then their files. Two files hold the same code only where they are marked "=".
LAYOUTS = {
    "Moodle, without folders": [
        [
            "Kim Min",
            "Kim Min_7_assignsubmission_file_a.ipynb",
            "Kim Min_7_assignsubmission_onlinetext_a.html",
        ],
        ["Kim Min", "Kim Min_8_assignsubmission_file_a.ipynb"],
    ],
    "Canvas": [
        ["kimmin", "kimmin_31_901_L12_grpo.ipynb", "kimmin_31_905_L12_grpo-1.ipynb"],
        ["kimmin", "kimmin_LATE_32_902_L12_grpo.ipynb"],
        ["이서준", "이서준_33_text.html"],
    ],
    "Canvas, anonymous": [
        ["anon_a1B2c", "anon_a1B2c_901_a.ipynb", "anon_a1B2c_903_b.ipynb"],
        ["anon_Zz912", "LATE_anon_Zz912_902_a.ipynb"],
    ],
    "names that look like Canvas's": [
        ["2026_17_kim", "hw_2026_17_kim.ipynb"],
        ["2026_18_lee", "hw_2026_18_lee.ipynb"],
    ],
    "numbers first": [
        ["2026_17_kim", "2026_17_kim.ipynb"],
        ["2026_18_lee", "2026_18_lee.ipynb"],
        ["2025_3_park", "2025_3_park.ipynb"],
    ],
    "only one notebook": [["kim", "kim/L12_grpo.ipynb", "kim/a.pdf"], ["lee", "lee/a.pdf"]],
    "Blackboard": [
        [
            "m_kim",
            f"HW_1_m_kim_attempt_{WHEN}.txt",
            f"HW_1_m_kim_attempt_{WHEN}_a.ipynb",
            "HW_1_m_kim_attempt_2026-03-03-09-00-00_b.ipynb",
        ],
        ["s_kim", f"HW_1_s_kim_시도_{WHEN}.txt", f"HW_1_s_kim_시도_{WHEN}_a.ipynb"],
    ],
    "a Drive folder": [
        ["Kim Min", "GRPO/Kim Min - L12_grpo.ipynb", "GRPO/Kim Min - L12_grpo.pdf"],
        ["Lee Jun", "GRPO/L12_grpo - Lee Jun.ipynb"],
        ["Lee Jun", "GRPO/L12_grpo - Lee Jun(1).ipynb"],
        ["박지우", "GRPO/박지우.ipynb의 사본=", "GRPO/박지우 (1).ipynb="],
        ["GRPO/L12_grpo.ipynb", "GRPO/L12_grpo.ipynb"],
        ["GRPO/L12_grpo(1).ipynb", "GRPO/L12_grpo(1).ipynb"],
        ["Choi", "GRPO/Choi.hwp"],
    ],
    "addresses": [["min.kim", "min.kim.ipynb"], ["min.lee", "min.lee.pdf"], ["min.yu", "min.yu"]],
    "a folder each": [
        ["kim", "kim/L12_grpo.ipynb", "kim/kim_L12_final.ipynb", "kim/report.pdf"],
        ["lee", "lee/my_lessons/ko/L11_dpo.ipynb", "lee/my_lessons/ko/L12_grpo.ipynb"],
        ["park", "park.zip/mine.ipynb", "park.zip/mine (1).ipynb"],
        ["choi", "choi/scan.png"],
    ],
    "a folder and a file": [
        ["kim", "kim.pdf", "kim.zip/L12_grpo.ipynb"],
        ["lee", "lee/L12_grpo.ipynb"],
    ],
    "two sections": [
        ["kim", "A/kim.ipynb"],
        ["lee", "A/lee_L11.ipynb"],
        ["kim", "B/kim/L12_grpo.ipynb"],
        ["park", "B/park/L12_grpo.ipynb"],
    ],
    "two lessons": [["kim", "kim_L11.ipynb", "kim_L12.ipynb"], ["lee", "lee_L12.ipynb"]],
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_student_has_one_row_and_no_two_share_one(layout):
    grades = []
    for path in [path for _, *paths in LAYOUTS[layout] for path in paths]:
        submitted = Submitted(("class", *path.removesuffix("=").split("/")))
        lesson = "L11" if "L11" in path else "L12"
        graded = Grade(submitted, lesson, {"f": ("solved", "")}, None, "=" if "=" in path else path)
        grades.append(graded if "ipynb" in path else Grade(submitted, problem="not a notebook."))
    grades.append(Grade(Submitted(("class", "README.txt")), problem="not a notebook."))
    students = find_students(grades, ["L11_dpo", "L12_grpo"])
    found = [[s.name, *("/".join(g.submitted.parts[1:]) for g in s.grades)] for s in students]
    expected = [[path.removesuffix("=") for path in student] for student in LAYOUTS[layout]]
    assert sorted(found) == sorted(expected)


def test_nothing_is_written_outside_the_scratch_folder(tmp_path):
    names = [
        "../out.py",
        "a/../../../out.ipynb",
        str(tmp_path / "abs.ipynb"),
        "..\\out.py",
        "x" * 400,
    ]
    (scratch := tmp_path / "deep" / "scratch").mkdir(parents=True)
    (archive := tmp_path / "a.zip").write_bytes(zipped(dict.fromkeys(names, ONE)))
    found = [each.file for each in find_submissions([archive], scratch)[1:]]
    assert [path.read_bytes() for path in found] == [ONE] * len(names)
    assert {path for path in tmp_path.rglob("*") if path.is_file()} == {archive, *found}
    assert all(path.resolve().is_relative_to(scratch.resolve()) for path in found)


@pytest.mark.parametrize(
    "limit", ["DEEPEST", "MOST_FILES", "LARGEST", "LARGEST_ARCHIVE", "MOST_UNPACKED"]
)
def test_an_archive_past_a_limit_costs_only_its_own_files(limit, tmp_path, monkeypatch):
    inner = zipped({"a": b"0" * 9000, "b": "", "c": ""})
    (tmp_path / "a.zip").write_bytes(zipped({"inner.zip": inner, "kim.ipynb": ONE}))
    monkeypatch.setattr(submissions, limit, {"DEEPEST": 1, "MOST_FILES": 2}.get(limit, 5000))
    found = find_submissions([tmp_path / "a.zip"], tmp_path / "scratch")
    [refused] = [each for each in found if each.problem and not each.passed_over]
    assert "inner.zip" in refused.parts and "the limit is" in refused.problem
    assert found[-1].file.read_bytes() == ONE
    assert all(path.stat().st_size < 5000 for path in tmp_path.rglob("*.file"))


@pytest.mark.skipif(sys.platform != "linux", reason="needs pipes, links and any bytes in a name")
def test_what_is_not_a_plain_file_gets_a_line_too(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "loop").symlink_to(tmp_path)
    (tmp_path / "lee").mkdir()
    (tmp_path / os.fsdecode("김.ipynb".encode("cp949"))).write_bytes(ONE)
    found = {each.parts[-1]: bool(each.file) for each in find_submissions([tmp_path], tmp_path)}
    assert found == {"pipe": False, "loop": False, "lee": False, "김.ipynb": True}


OURS = "import torch\nfrom rl_core.maths import masked_mean\n" + inspect.getsource(maths.grpo_loss)
OWN = OURS.replace("-masked_mean", "-1 * masked_mean")
SHORT = "import torch\n" + inspect.getsource(maths.leave_one_out_advantages)


@pytest.mark.parametrize(
    ("cells", "note"),
    [
        ([re.sub(r'(?s)""".*"""', "# 직접 풀었습니다", OURS)], AS_IT_IS),
        ([OURS.replace("ratio", "r")], RENAMED),
        ([OWN], ""),
        ([OWN, OURS], ""),
        ([SHORT], ""),
    ],
)
def test_our_solution_pasted_is_noted_and_still_counts(cells, note, tmp_path):
    (path := tmp_path / "L12.ipynb").write_bytes(notebook(*cells, start=""))
    result = grade(Submitted(path.parts, path), 60)
    assert [result.marks[name] for name in result.solved] == [("solved", note)]
