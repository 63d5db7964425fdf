"""Each test plants one fault in a course that passes, and looks for the finding that names it."""

import json
import re
import shutil
import subprocess
import sys

import pytest

from generator import docstrings, notebook_file
from generator.accept import accept
from generator.check import check
from generator.checks.terms import never_used
from generator.render import Course

READING = '# %% [markdown] id="reading"'


def report(project, **options):
    return "\n".join(map(str, check(project, **options)))


def test_the_sample_passes_without_torch_or_a_kernel(project):
    command = [sys.executable, "-X", "importtime", "-m", "generator", "check", "--strict"]
    result = subprocess.run(command, cwd=project.root, capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (0, "All good.\n")
    assert not re.search(r"\| +(torch|papermill)$", result.stderr, re.MULTILINE)


def test_a_mistake_needs_a_hint_that_can_be_shown(project):
    project.edit("ko", "# copy weights", '\nlesson.check("size", abs)')
    checks = project.content / "L00/checks.py"
    checks.write_text(
        'def shared():\n    return {"sign": None}\n'
        'EXERCISES = {"size": Exercise(abs, [], mistakes={**shared(), "zero": None})}\n'
    )
    project.edit("catalogue", "texts:\n", "texts:\n  size.zero:\n    ko: 값 {x}\n    en: A {x}\n")
    found = report(project)
    assert re.search(r"L00/checks.py:2: this mistake has no hint.\s.*'size.sign'", found)
    assert "[size.zero]: nothing fills a hint's fields." in found
    assert found.count("has no hint") == 1
    checks.write_text('EXERCISES = {"size": Exercise(abs, [], dict.fromkeys("ab"))}\n')
    assert "L00/checks.py:1: cannot tell which hints this needs." in report(project)


SOURCE_FAULTS = {
    "display equation": ("en", "A = r -", "A = r +", r"\[main\]: the equations differ"),
    "inline equation": ("en", r"is $\bar r$", r"is $\bar s$", r"\[title\]: the equations differ"),
    "align block": ("en", "b + c", "b - c", "the equations differ"),
    "number before a counter word": ("ko", "8개", "9개", "only in Korean: 9; only in English: 8"),
    "sign": ("en", "sample 8", "sample -8", "the numbers differ"),
    "link": ("en", "org/paper", "org/other", "the links differ"),
    "inline code": ("en", "`reward`", "`rewards`", "the code spans differ"),
    "placeholder format": ("en", "total:.2f", "total:.1f", "the measured values differ"),
    "paragraph dropped": ("en", "responses.\n#\n#", "responses.", "the blocks differ"),
    "tags in English": ("en", 'id="main"', 'id="main" tags=["deep-dive"]', "Korean file only"),
    "code in English": (
        "en",
        READING,
        f'# %% id="measure"\nx = 1\n\n{READING}',
        "code in the English",
    ),
    "English cell renamed": (
        "en",
        'id="reading"',
        'id="read"',
        r"\[reading\]: this cell has no English",
    ),
    "Hangul in English": (
        "en",
        "Try sorting",
        "Try 정렬",
        r"en/L00_sample.py:\d+ \[reward-hint\]: Hangul",
    ),
    "Hangul in code": ("ko", "# copy weights", "# 복사", "Hangul in code"),
    "bold before a particle": (
        "ko",
        "**정책**(policy)은",
        "**정책(policy)**은",
        r":19 \[main\]: this \*\*",
    ),
    "two ranges": ("ko", "정렬해 보세요", "1~2개나 3~5개", "two tildes"),
    "operatorname": ("ko", "A = r", r"\operatorname{A} = r", "operatorname"),
    "lone dollar": ("ko", r"$\bar r$입", r"$\bar r입", "no partner"),
    "tight details": (
        "ko",
        "정렬해 보세요.",
        "<details><summary>a</summary>\n# b</details>",
        "blank line",
    ),
    "tag taken for HTML": ("ko", "정렬해", "<answer>를", "<answer> will be taken for HTML"),
    "image without alt": ("ko", "정렬해", "![](https://example.org/a.png)", "no alt text"),
    "relative image": ("ko", "정렬해", "![그림](a.png)", "will not show on Colab"),
    "mermaid": ("ko", "정렬해 보세요.", "```mermaid\n# a\n# ```", "Mermaid"),
    "link to an unwritten lesson": (
        "ko",
        "정렬해",
        "[다음](L01_probability.ipynb)",
        "leads nowhere",
    ),
    "link to a missing heading": ("ko", "정렬해", "[위](#그럼)", "no heading #그럼"),
    "heading of the other language": (
        "en",
        "Try",
        "[Up](../ko/L00_sample.ipynb#A-picture)",
        "no heading",
    ),
    "link named for another lesson": (
        "ko",
        "정렬해",
        "[L01](L00_sample.ipynb)",
        "says L01 and leads to L00",
    ),
    "link with a space": ("ko", "[논문](", "[논문] (", "link will show as text"),
    "image in one language": ("en", "Try", "![A](https://example.org/a.png)", "the images differ"),
    "equation in a question": (
        "en",
        "Try sorting.",
        "<details><summary>$a$?</summary>\n#\n# b\n#\n# </details>",
        "the equations differ",
    ),
    "Korean edited alone": ("ko", "정렬해 보세요", "정렬하세요", r"\[reward-hint\]: stale"),
    "English in Korean": (
        "ko",
        "둘째 문단에서는 `reward`를 씁니다.",
        "The second paragraph uses `reward`.",
        "English in Korean",
    ),
    "needs a later lesson": ("ko", 'id="title"', 'id="title" needs=["L05"]', "not an earlier"),
    "import over an exercise": (
        "ko",
        "# copy weights",
        "from rl_core.tasks.countdown import correctness_reward",
        "replaces the learner's",
    ),
    "path in a link": ("ko", "정렬해", "file:///home/me/a.txt", "/home/me/a.txt is private"),
    "path in a catalogue": ("catalogue", "en: Hello", "en: See /Users/me/a", "is private"),
    "banned term in a catalogue": ("catalogue", "빈 그림", "산적처럼", "밴딧"),
    "banned term": ("ko", "정렬해", "산적을", "밴딧"),
    "placeholder with no value": (
        "ko",
        "{{total",
        "{{totl",
        "has no value.*\n.*Did you mean 'total'",
    ),
    "placeholder with no format": ("ko", "total:.2f", "total", "how many digits"),
    "placeholder in an equation": ("ko", "{{total:.2f}}", "${{total:.2f}}$", "not filled in here"),
    "broken placeholder": ("ko", ".2f}}", ".2f}", "cannot read this placeholder"),
    "figure shown without alt": (
        "ko",
        'lesson.show(figure, "picture")',
        "figure.show()",
        "no alt text",
    ),
    "unknown text": ("ko", '"hello"', '"helo"', "no text 'helo'"),
    "unknown excerpt": (
        "ko",
        "import correctness_reward",
        "import corectness_reward",
        "Did you mean",
    ),
    "exercise without its tag": ("ko", ' tags=["exercise"]', "", "follows no exercise"),
    "section too long": ("ko", "minutes=5", "minutes=30", "from 5 to 12"),
    "no parameters": ("ko", ' tags=["parameters"]', "", "holds the parameters"),
    "path in a source": ("ko", "# copy weights", 'data = "C:\\\\Users\\\\me\\\\a"', "is private"),
    "code changed": ("ko", "0.25 + SEED", "0.5 + SEED", r"\[measure\]: this cell's text is not"),
    "tag changed": ("ko", 'id="measure"', 'id="measure" tags=["volatile"]', "metadata is not"),
    "catalogue gap": ("catalogue", "    en: Hello\n", "", r"L00/texts.yaml:3 \[hello\]: no 'en'"),
    "catalogue stale": ("catalogue", "안녕하세요", "안녕", r"\[hello\]: stale"),
    "catalogue number": ("catalogue", "under 5", "under 6", "differ in 5, 6"),
    "catalogue field": ("catalogue", "en: Hello", "en: Hello {name}", "differ in {name}"),
    "English text changed": (
        "catalogue",
        "en: Hello",
        "en: Hi",
        "en/L00_sample.ipynb:1: no recorded run",
    ),
}


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("rl_core/lesson/content/L00/texts.yaml", "{total", "{sum", "no core cell records 'sum'"),
        ("rl_core/tasks/countdown/verifier.py", "1.0 if the", "1.0 if an", "stale: the library"),
        (docstrings.FILE, "countdown.correctness_reward", "other", "has no Korean docstring"),
        (docstrings.FILE, "아니면 0.0입니다", "아니면 영입니다", "the Korean lacks 0.0"),
    ],
)
def test_a_fault_in_the_result_or_a_korean_docstring(project, file, old, new, message):
    path = project.root / file
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
    assert message in report(project)


@pytest.mark.parametrize(
    ("file", "old", "new", "message"), SOURCE_FAULTS.values(), ids=SOURCE_FAULTS
)
def test_a_fault_in_a_source(project, file, old, new, message):
    project.edit(file, old, new)
    assert re.search(message, report(project))


@pytest.mark.parametrize(
    ("korean", "english"),
    [
        ("계산적으로 봅시다.", "Think in computations."),
        ("1\\~2개와 3\\~5개, `a~b~c`", "From 1 to 2 and from 3 to 5, `a~b~c`"),
        ("1,000개 중 2 * 3", "2 * 3 of 1000"),
        ("$a_{\\text{이전}} * b$", "$a_{\\text{old}}*b$"),
        (
            '<span lang="ko">보상 3점</span>이라고 씁니다.',
            'It says <span lang="ko">보상 3점</span>.',
        ),
        ("[처음](L00_sample.ipynb)", "[The start](L00_sample.ipynb)"),
    ],
)
def test_prose_that_is_fine_is_left_alone(project, korean, english):
    project.edit("ko", "정렬해 보세요.", korean)
    project.edit("en", "Try sorting.", english)
    accept(project, "L00")
    assert "lessons_src" not in report(project)


def test_a_deleted_english_cell(project):
    project.file("en").write_text(
        project.file("en").read_text("utf-8").rpartition("# %%")[0], "utf-8"
    )
    assert "[extra]: this cell has no English" in report(project)


def test_reordered_english_cells(project):
    cells = project.file("en").read_text("utf-8").split("# %%")
    cells[2], cells[3] = cells[3], cells[2]
    project.file("en").write_text("# %%".join(cells), "utf-8")
    assert "out of order" in report(project)


def output(cells):
    return cells["measure"]["outputs"][0]


NOTEBOOK_FAULTS = {
    "code edited": (
        lambda n, c: c["measure"].update(source="x = 1"),
        r"\[measure\]: this cell's text",
    ),
    "number edited": (
        lambda n, c: c["reading"].update(source="0.99"),
        r"\[reading\]: this cell's text",
    ),
    "cells reordered": (lambda n, c: n["cells"].insert(0, n["cells"].pop()), "not the source's"),
    "cell deleted": (lambda n, c: n["cells"].remove(c["reading"]), "not the source's"),
    "id repeated": (lambda n, c: c["reading"].update(id="title"), "ID is repeated"),
    "kernel changed": (lambda n, c: n["metadata"]["kernelspec"].update(name="x"), "metadata"),
    "outputs cleared": (lambda n, c: c["measure"].update(outputs=[]), "no recorded run"),
    "output edited": (lambda n, c: output(c).update(text="Better"), "no recorded run"),
    "counts": (lambda n, c: c["measure"].update(execution_count=1), "top to bottom"),
    "error": (
        lambda n, c: c["measure"]["outputs"].append(
            {"output_type": "error", "ename": "E", "evalue": "", "traceback": []}
        ),
        "an error: E",
    ),
    "path in an output": (
        lambda n, c: output(c).update(text="/home/me/x"),
        "shows the path /home/me/x",
    ),
    "environment in an output": (
        lambda n, c: output(c).update(text="/opt/env/lib/site-packages/a.py"),
        "shows the path",
    ),
    "progress bar": (lambda n, c: output(c).update(text="1/3\r2/3"), "progress bar"),
    "object's address": (lambda n, c: output(c).update(text="<A at 0x7f00ab12cd>"), "address"),
    "attachment": (
        lambda n, c: c["reading"].update(attachments={"a.png": {"image/png": ""}}),
        "attachments",
    ),
    "alt removed": (lambda n, c: c["picture"]["outputs"][0].update(metadata={}), "no alt text"),
    "too large": (lambda n, c: output(c).update(text="x" * 600_000), "bytes"),
}


@pytest.mark.parametrize(("spoil", "message"), NOTEBOOK_FAULTS.values(), ids=NOTEBOOK_FAULTS)
def test_a_fault_made_in_both_notebooks(project, spoil, message):
    for which in ("ko.ipynb", "en.ipynb"):
        notebook = json.loads(project.file(which).read_bytes())
        spoil(notebook, {cell["id"]: cell for cell in notebook["cells"]})
        project.file(which).write_text(json.dumps(notebook, indent=1))
    assert len([f for f in check(project) if re.search(message, str(f))]) >= 2


def test_hangul_in_an_english_output(project):
    project.edit("en.ipynb", '"Hello', '"안녕')
    assert "Hangul in an English output: 안녕" in report(project)


def test_old_outputs_under_code_edited_in_source_and_notebooks_alike(project):
    for which in ("ko", "ko.ipynb", "en.ipynb"):
        project.edit(which, "0.25 + SEED", "0.5 + SEED")
    for path in project.notebooks():
        notebook_file.write(path, notebook_file.read(path))  # refreshes the hash inside it
    assert "no recorded run" in report(project)


@pytest.mark.parametrize(
    ("which", "message"),
    [
        ("en.ipynb", "missing"),
        ("manifest", "no recorded run"),
        ("en", "cannot be read"),
        ("ko", "no Korean source"),
    ],
)
def test_a_deleted_file(project, which, message):
    project.file(which).unlink()
    assert message in report(project)


@pytest.mark.parametrize(
    "file",
    ["plots/style.py", "plots/fonts/NotoSansKR-subset.otf", "lesson/content/common/texts.yaml"],
)
def test_only_strict_minds_a_changed_library_file_and_only_one_that_was_loaded(project, file):
    for name in (file, "cli.py"):
        with (project.library / name).open("ab") as changed:
            changed.write(b"changed: 1\n")  # both Python and YAML
    assert report(project) == ""
    assert f"older rl_core/{file}.\n" in report(project, strict=True)


@pytest.mark.parametrize(("which", "limit"), [("en.ipynb", 20_000_000), ("manifest", 50_000_000)])
def test_a_file_past_its_limit_is_refused_unread(project, which, limit):
    with project.file(which).open("ab") as file:
        file.truncate(limit + 1)
    assert f"larger than {limit:,} bytes" in report(project)


def test_a_lessons_checks_are_its_own_code(project):
    with (project.content / "L00/checks.py").open("a") as changed:
        changed.write("STRICTER = True\n")
    assert "older rl_core/lesson/content/L00/checks.py.\n" in report(project)


def test_a_committed_manifest_line_cannot_be_removed(project):
    project.file("manifest").write_bytes(
        b'{"schema_version": 1, "status": "failed"}\n'
        + (passed := project.file("manifest").read_bytes())
    )
    project.commit()
    assert report(project) == ""
    project.file("manifest").write_bytes(passed)
    assert "record was changed or removed" in report(project)


def test_committed_manifest_lines_cannot_change_places(project):
    project.commit()
    lines = project.file("manifest").read_bytes().splitlines(keepends=True)
    project.file("manifest").write_bytes(b"".join(reversed(lines)))
    assert "record was changed or removed" in report(project)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"total": 0.25', '"total": 0.75', "'total' differs by language"),
        ('"total": 0.25', '"total": "high"', "no recorded run"),
        ('"library"', '"other"', "no recorded run"),
        ('"passed"', '"failed"', "no recorded run"),
        ('"schema_version": 2', '"schema_version": 9', "unknown schema_version"),
    ],
)
def test_a_manifest_that_does_not_back_its_notebook(project, old, new, message):
    project.edit("manifest", old, new)
    assert message in report(project, strict=True)


@pytest.mark.parametrize("ending", ["", "은", "이란", "처럼", "들에게는", "입니다.", "(bandit)을"])
def test_a_never_term_is_found_with_any_particle(ending):
    for word in ("산적", "학점 할당", "학점할당"):
        assert len(list(never_used(f"이것은 **{word}**, 곧 {word}{ending} 문제"))) == 2


def test_a_never_term_inside_another_word_is_fine():
    assert list(never_used("계산적, 생산적인, 이산적이다, 산적한 문제, 산적되어")) == []


def test_links_to_headings_must_land_on_the_same_cell_in_both_languages(project):
    project.edit("ko", "정렬해 보세요.", "[여기](L00_sample.ipynb#그림)")
    project.edit("en", "Try sorting.", "[Here](L00_sample.ipynb#A-picture)")
    accept(project, "L00")
    assert "lessons_src" not in report(project)
    project.edit("en", "#A-picture", "#A-policy-is-a-probability")
    assert "lead to other sections" in report(project)


def test_faults_of_every_kind_come_in_one_pass(project):
    for language in ("ko", "en"):
        shutil.copy(project.file(language), project.source("L01_other", language))
    broken = project.source("L01_other", "en")
    broken.write_text(broken.read_text("utf-8").replace('id="main"', "id=main"), "utf-8")
    other = project.source("L01_other", "ko")
    text = other.read_text("utf-8").replace("정렬해", "산적을\n#\n# 산적도")
    other.write_text(text, "utf-8")
    project.edit("en", 'id="reading"', 'id="read"')
    project.edit("en", "b + c", "b - c")
    project.edit("ko.ipynb", "0.25 + SEED", "0.5 + SEED")
    project.edit("en.ipynb", '"execution_count": 2', '"execution_count": 9')
    found = report(project)
    for expected in (
        r"en/L01_other.py:8: cannot read the cell marker",
        r"ko/L01_other.py:33 .*산적",
        r"ko/L01_other.py:35 .*산적",
        r"ko/L01_other.ipynb:1: the notebook is missing",
        r"\[reading\]: this cell has no English",
        r"\[main\]: the equations differ",
        r"ko/L00_sample.ipynb:\d+ \[measure\]: this cell's text",
        r"en/L00_sample.ipynb:\d+ \[parameters\]: the cells did not all run",
    ):
        assert re.search(expected, found)
    assert "auto-footer" not in found  # unknown while L01 cannot be read, so not a finding


def test_faults_of_structure_hide_neither_each_other_nor_the_prose(project):
    project.edit("ko", "minutes=5", "minutes=30")
    project.edit("ko", "import correctness_reward", "import corectness_reward")
    project.edit("en", "sample 8", "sample 9")
    found = report(project)
    assert all(part in found for part in ("from 5 to 12", "has no function", "numbers differ"))


def test_a_change_that_no_comparison_sees_still_breaks_the_seal(project):
    project.edit("en.ipynb", '"content_sha256": "', '"content_sha256": "0')
    assert "edited by hand" in report(project)


def test_an_exercise_does_not_import_over_an_earlier_one(project):
    stub = (
        'from rl_core.maths import {}  # exercise\n\n# %% [markdown] id="{}" tags=["hint"]\n# 힌트'
    )
    names = ["bellman_backup", "value_iteration"]
    with project.file("ko").open("a", encoding="utf-8") as source:
        for name in names:
            source.write(f'\n# %% id="write-{name}" tags=["exercise"]\n{stub.format(name, name)}\n')
    for solved in (False, True):
        cells = Course(project).render("L00_sample", "ko", {}, solved=solved).cells
        [code] = [cell.source for cell in cells if cell.id == "write-value_iteration"]
        assert "from rl_core import maths" in code
        assert "import bellman_backup" not in code
        assert ("= maths.bellman_backup(values" in code) == solved
