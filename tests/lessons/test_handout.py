"""`rl-core handout`: notebooks without solutions, and slides."""

import ast
import html
import json
import re
from pathlib import Path

import nbformat
import pytest
from typer.testing import CliRunner

from generator import prose
from generator.project import Project
from generator.render import Course
from rl_core.cli import app
from rl_core.errors import InputError
from rl_core.lesson.content import exercises_of

ROOT = Path(__file__).parents[2]
COURSE = Course(Project(ROOT))
LANGUAGES = ("ko", "en")


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).stdout


@pytest.fixture(scope="module")
def handouts(tmp_path_factory):
    folder = tmp_path_factory.mktemp("handouts")
    for language in LANGUAGES:
        run("handout", folder, "--lang", language)
        run("handout", folder, "--lang", language, "--slides")
    return folder


def solutions(stem, language):
    """Each one's body, with no spaces, as the sources have it."""
    cells = {cell.id: cell.source for cell in COURSE.render(stem, language, {}, solved=True).cells}
    for cell_id in COURSE.exercises(stem):
        function = ast.parse(cells[cell_id]).body[-1]
        first = function.body[1 if ast.get_docstring(function) else 0]
        yield re.sub(r"\s", "", "".join(cells[cell_id].split("\n")[first.lineno - 1 :]))


@pytest.mark.parametrize("stem", COURSE.lessons)
def test_no_handout_has_a_solution_and_nothing_else_is_lost(handouts, stem):
    for language in LANGUAGES:
        bodies = list(solutions(stem, language))
        built = nbformat.read(ROOT / f"notebooks/{language}/{stem}.ipynb", 4)
        given = nbformat.read(handouts / language / f"{stem}.ipynb", 4)
        nbformat.validate(given)
        before, after = (
            "".join("".join(c.source for c in n.cells).split()) for n in (built, given)
        )
        slides = (handouts / language / f"{stem}.html").read_text("utf-8")
        on_slides = "".join(html.unescape(slides).split())
        assert all(body in before for body in bodies)
        assert not [body for body in bodies if body in after or body in on_slides]

        code = [cell for cell in built.cells if cell.cell_type == "code"]
        blank = [cell | {"outputs": [], "execution_count": None} for cell in code]
        assert [cell for cell in given.cells if cell.cell_type == "code"] == blank
        hints = [cell for cell in given.cells if "hint" in cell.metadata.tags]
        assert len(hints) == len(bodies) and not re.search(r"\]\([^:)]*\.ipynb", after)

        outputs = [output.get("data", {}) for cell in code for output in cell.outputs]
        repairs = sum("repair" in cell.metadata.tags for cell in code)
        assert slides.count("raise NotImplementedError") >= len(bodies) - repairs
        assert slides.count("<img ") == sum("image/png" in data for data in outputs)
        read = [c.source for c in given.cells if c.cell_type == "markdown" and c not in hints]
        assert slides.count('class="equation') >= len(prose.parse("\n\n".join(read)).equations)
        assert not re.search(r'src="(?!data:)|<link|url\("(?!data:)', slides)


def test_a_handout_is_graded_and_a_changed_one_is_kept(tmp_path):
    run("handout", tmp_path, "l09", "L12_grpo", "--lang", "en")
    path = tmp_path / "en" / "L09_llm_as_policy.ipynb"
    notebook = nbformat.read(path, 4)
    [cell] = [cell for cell in notebook.cells if "def kl_k1(" in cell.source]
    cell.source += "\n".join(["", "def kl_k1(new, old):", "    return new - old"])
    nbformat.write(notebook, path)
    edited = path.read_bytes()
    assert "Kept your" in run("handout", tmp_path, "L09", "--lang", "en")
    assert path.read_bytes() == edited
    [result] = json.loads(run("grade", path, "--json"))["notebooks"]
    statuses = {exercise["name"]: exercise["status"] for exercise in result["exercises"]}
    assert statuses == dict.fromkeys(exercises_of("L09"), "unsolved") | {"kl_k1": "solved"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["out", "L12", "L99"], "no lesson 'L99'"),
        (["L12"], "Name a folder first"),
        (["file"], "another folder"),
        ([ROOT / "notebooks"], "another folder"),
    ],
)
def test_bad_input_is_named_before_anything_is_written(arguments, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("file").touch()
    with pytest.raises(InputError, match=message):
        run("handout", *arguments)
    assert [path.name for path in tmp_path.iterdir()] == ["file"]


@pytest.mark.browser
def test_slides_fit_the_screen_and_turn_by_key_offline(handouts, browser):
    spilling = """() => [...document.querySelectorAll(".content")].filter((c) =>
        c.scrollHeight > c.clientHeight + 1 || c.scrollWidth > c.clientWidth + 1).length == 0"""
    page = browser.new_context(offline=True).new_page()
    for language in LANGUAGES:
        page.goto((handouts / language / "L12_grpo.html").as_uri())
        page.wait_for_function(spilling)
        assert page.evaluate("[...document.fonts].map((font) => font.status)") == ["loaded"]
        assert page.evaluate("[...document.images].every((image) => image.naturalWidth)")
        for key in ("ArrowRight", "Space", "PageDown", "ArrowLeft"):
            page.keyboard.press(key)
        page.wait_for_url("**#3")
        assert page.locator("section").nth(2).bounding_box()["y"] == 0
