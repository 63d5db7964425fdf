"""Editing a source as a notebook, through the contents manager that JupyterLab's server uses."""

import copy
import shutil
from contextlib import contextmanager
from pathlib import Path

import nbformat
import pytest
from jupytext import TextFileContentsManager
from nbformat.v4 import new_code_cell, new_markdown_cell

from generator import runs
from generator.accept import accept
from generator.audit import audit
from generator.build import build
from generator.check import check
from generator.findings import Faults
from generator.lesson import read_lesson
from generator.project import Project
from generator.source import read_cells
from generator.stubs import TODO
from generator.sync import sync

CHECKOUT = Path(__file__).parents[2]
STEM = "L00_sample"


@contextmanager
def opened(project, language="ko", stem=STEM):
    """The source's cells, saved on leaving."""
    shutil.copy(CHECKOUT / "lessons_src/jupytext.toml", project.root / "lessons_src")
    server = TextFileContentsManager(root_dir=str(project.root))
    server.notary.db_file, server.notary.secret = ":memory:", b"test"
    name = project.name(project.source(stem, language))
    notebook = server.get(name, type="notebook")["content"]
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "3", "language": "python"}
    yield notebook.cells
    for index, cell in enumerate(notebook.cells):
        cell.id = str(index)
        cell.metadata.update(editable=True, slideshow={"slide_type": ""})  # the side panel's
    server.save({"type": "notebook", "content": notebook}, name)


def at(cells, cell_id):
    return next(index for index, cell in enumerate(cells) if cell.metadata.get("id") == cell_id)


def split(cells, cell_id, before):
    """As in JupyterLab, both parts get the metadata."""
    index = at(cells, cell_id)
    first, second = cells[index], copy.deepcopy(cells[index])
    position = first.source.index(before)
    first.source, second.source = first.source[:position].strip(), first.source[position:]
    cells.insert(index + 1, second)


def texts(project, language):
    return {cell.id: cell.text for cell in read_cells(project.file(language), language)}


def test_every_lesson_opens_and_saves_as_it_is_and_needs_no_sync(tmp_path):
    shutil.copytree(CHECKOUT / "lessons_src", tmp_path / "lessons_src")
    project = Project(tmp_path)
    for stem in project.stems():
        path = project.source(stem, "ko")
        before = path.read_bytes()
        assert sync(project, stem) == []
        with opened(project, stem=stem) as cells:
            assert [c.source for c in cells] == [c.text for c in read_cells(path, stem)]
        assert path.read_bytes() == before


def test_a_cell_is_added_drafted_translated_and_built(project, monkeypatch):
    monkeypatch.delattr(runs, "execute")
    published, english = project.notebooks(), texts(project, "en")
    with opened(project) as cells:
        cells.insert(
            at(cells, "extra"), new_markdown_cell("새 문단입니다.\n\n합은 {{total:.1f}}점.")
        )
        cells.append(new_code_cell())  # what Shift-Enter leaves
    with pytest.raises(Faults, match=r"no ID\.\n.*start.py sync L00"):
        build(project)
    sync(project, STEM)
    assert sync(project, STEM) == []
    [new] = texts(project, "en").keys() - english.keys()
    assert english.items() < texts(project, "en").items()

    accept(project, "L00")
    assert build(project) == []
    assert "합은 0.2점." in project.draft(STEM).read_text("utf-8")
    assert published.items() < project.notebooks().items()
    assert f"[{new}]: this stub is not translated" in str(check(project)[0])
    with pytest.raises(Faults, match="not translated"):
        audit(project)

    project.edit("en", f"# {TODO}\n#\n", "")
    assert build(project) == []
    assert "Hangul in English" in str(check(project)[0])
    assert published.items() < project.notebooks().items()

    with opened(project, "en") as cells:
        cells[at(cells, new)].source = "A new paragraph.\n\nThe total is {{total:.1f}}."
    assert build(project) == check(project) == []
    built = {cell.id: cell.source for cell in nbformat.read(project.file("en.ipynb"), 4).cells}
    assert built[new] == "A new paragraph.\n\nThe total is 0.2."
    assert not project.draft(STEM).exists()


def test_a_draft_runs_new_code_with_a_text_that_has_no_english(project, monkeypatch):
    published = project.notebooks()
    project.edit("catalogue", "texts:\n", "texts:\n  bye:\n    ko: 잘 가요\n")
    with opened(project) as cells:
        cells.append(new_code_cell('print(lesson.text("bye"))'))
    sync(project, STEM)
    assert build(project) == []
    assert nbformat.read(project.draft(STEM), 4).cells[-3].outputs[0].text == "잘 가요\n"
    assert published.items() < project.notebooks().items()
    assert "no 'en' text" in str(check(project)[0])
    monkeypatch.delattr(runs, "execute")
    assert build(project) == []


def test_a_stub_with_no_hangul_is_still_a_stub(project):
    with opened(project) as cells:
        cells.append(new_markdown_cell("$$\nx = y\n$$"))
    sync(project, STEM)
    accept(project, "L00")
    assert build(project) == []
    assert "TODO" not in project.file("en.ipynb").read_text("utf-8")
    assert "not translated" in str(check(project)[0])


@pytest.mark.parametrize("cell_id", ["reading", "write-reward", "measure"])
@pytest.mark.parametrize("edited", ["", "\nx = 1"])
def test_a_copy_pasted_above_does_not_take_the_id(project, cell_id, edited):
    order = list(texts(project, "ko"))
    with opened(project) as cells:
        cells.insert(3, copy.deepcopy(cells[at(cells, cell_id)]))
        cells[3].source += edited
    sync(project, STEM)
    now = list(texts(project, "ko"))
    assert now.pop(3) not in order
    assert now == order


def test_a_split_leaves_the_id_and_the_marks_with_the_part_that_they_describe(project):
    project.edit("ko", "from rl_core.tasks", "import os\nfrom rl_core.tasks")
    english = texts(project, "en")
    with opened(project) as cells:
        split(cells, "main", "$$")
        split(cells, "write-reward", "from rl_core")
    sync(project, STEM)
    cells = read_lesson(project, STEM).korean[3:7]
    assert [(cell.id.partition("-")[0], cell.options) for cell in cells] == [
        ("main", {"tags": ["core"], "minutes": 5}),
        ("text", {}),
        ("code", {}),
        ("write", {"tags": ["exercise"]}),
    ]
    assert english.items() < texts(project, "en").items()


def test_english_follows_a_move_and_outlives_a_cut(project):
    english = texts(project, "en")
    with opened(project) as cells:
        cut = cells.pop(at(cells, "reading"))
    sync(project, STEM)
    assert "reading" not in texts(project, "en")
    assert english["reading"] in project.removed(STEM).read_text("utf-8")
    with opened(project) as cells:
        cells.append(cut)
        cells.insert(1, cells.pop(at(cells, "extra")))
    sync(project, STEM)
    assert texts(project, "en") == english
    assert list(texts(project, "en")) == ["title", "extra", "main", "reward-hint", "reading"]
    assert "lessons_src" not in "".join(finding.place for finding in check(project))


def test_english_follows_a_renamed_cell(project):
    project.edit("ko", 'id="reading"', 'id="total"')
    sync(project, STEM)
    assert texts(project, "en")["total"] == "The total is {{total:.2f}}."
    assert "lessons_src" not in "".join(finding.place for finding in check(project))


def test_a_stub_follows_its_korean_until_someone_writes_in_it(project):
    project.file("en").unlink()
    sync(project, STEM)
    project.edit("en", "# 정렬해 보세요.", "# Half done")
    project.edit("ko", "정렬해", "세어")
    project.edit("ko", "합은", "합계는")
    sync(project, STEM)
    english = texts(project, "en")
    assert "Half done" in english["reward-hint"]
    assert "합계는" in english["reading"]


@pytest.mark.parametrize(
    ("language", "cell", "message"),
    [
        ("ko", new_code_cell("%time x = 1"), "plain Python"),
        ("ko", nbformat.v4.new_raw_cell("x"), "no raw cells"),
        ("en", new_markdown_cell("Mine."), "its Korean cell's ID"),
    ],
)
def test_sync_changes_nothing_if_a_source_has_a_fault(project, language, cell, message):
    project.edit("ko", ' id="reading"', "")
    with opened(project, language) as cells:
        cells.append(cell)
    before = [project.file(code).read_bytes() for code in ("ko", "en")]
    with pytest.raises(Faults, match=message):
        sync(project, STEM)
    assert [project.file(code).read_bytes() for code in ("ko", "en")] == before
