"""`check`: every static check, in one pass."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from generator import manifest, notebook_file, recorded, upgrade
from generator.checks import hints, leaks, links, markdown, notebooks, parity, reruns, result, texts
from generator.findings import Finding, findings_of
from generator.project import Project, number
from generator.render import Course
from generator.source import Cell, read_cells
from generator.stubs import is_stub
from rl_core.errors import InputError
from rl_core.lesson.catalogue import LANGUAGES


def check(project: Project, strict: bool = False) -> list[Finding]:
    if findings := list(upgrade.misplaced(project)):
        return findings
    try:
        course = Course(project)
        findings = [*source_findings(course, project.stems()), *_orphans(project)]
    except InputError as error:  # in a file that every lesson needs
        return findings_of(error)
    for stem in project.stems():
        if stem in course.lessons:  # a lesson builds without these, so that a draft can be seen
            findings += result.check_result(course.lessons[stem])
            findings += course.docstring_faults(stem)
            findings += reruns.check_reruns(course.lessons[stem])
        findings += manifest.check_append_only(project, stem)
        findings += notebooks.check_notebooks(course, stem, strict)
    if strict:
        findings += recorded.check_results(project)
    return list(dict.fromkeys(findings))


def source_findings(course: Course, stems: list[str], *, english: bool = True) -> Iterator[Finding]:
    """What is wrong with these lessons before any notebook is looked at.

    Without `english`, only what also keeps a Korean draft from being built.
    """
    for findings in course.unreadable.values():
        yield from findings
    yield from texts.check_catalogue(course.project, course.common, "common")
    for stem in stems:
        if stem in course.parsed:
            yield from _lesson_findings(course, stem, english)
        else:
            yield from _lone_findings(course.project, stem)


def _lesson_findings(course: Course, stem: str, english: bool) -> Iterator[Finding]:
    project, lesson = course.project, course.parsed[stem]
    written = project.stems()
    if twins := [s for s in written if number(s) == number(stem) and s < stem]:
        yield lesson.korean[0].finding(f"{twins[0]} has the same number.", "Keep one of them.")
    if english:
        yield from parity.check_pairing(lesson)
        yield from parity.check_staleness(lesson, _korean_then_and_now(course, stem))
        yield from parity.check_content(lesson)
    # A stub's faults are its Korean's, and are named there.
    lesson = replace(lesson, english=[c for c in lesson.english if english and not is_stub(c)])
    languages = LANGUAGES if english else ["ko"]
    yield from links.check_links(lesson, course.parsed, written)
    yield from texts.check_catalogue(project, lesson.catalogue, number(stem), languages)
    yield from texts.check_code(lesson, course.common)
    yield from hints.check_hints(project, lesson)
    for cell in [*lesson.korean, *lesson.english]:
        yield from _cell_findings(project, cell)
        if cell.kind == "markdown":
            yield from markdown.check_placeholders(lesson, cell)


def _lone_findings(project: Project, stem: str) -> Iterator[Finding]:
    """One of the lesson's files cannot be read. The others can still be checked on their own."""
    for path in [project.source(stem, language) for language in LANGUAGES]:
        with suppress(InputError):
            for cell in read_cells(path, project.name(path)):
                yield from _cell_findings(project, cell)
    with suppress(InputError):
        yield from texts.check_catalogue(project, project.catalogue(number(stem)), number(stem))


def _cell_findings(project: Project, cell: Cell) -> Iterator[Finding]:
    if cell.kind == "markdown":
        yield from markdown.check_markdown(cell)
    for leak in leaks.leaked_paths(cell.text, project.root):
        yield cell.finding(f"the path {leak} is private.", leaks.FIX, cell.line_of(leak))


def _korean_then_and_now(course: Course, stem: str) -> dict[str, tuple[str, str]]:
    """Stale English gets only a draft, so the last notebook holds the Korean that it matched."""
    if stem not in course.lessons:
        return {}
    with suppress(InputError):
        built = notebook_file.read(course.project.notebook(stem, "ko"))
        outputs = notebook_file.outputs_hash(built)
        runs = manifest.matching(course.project, stem, {"outputs_sha256": outputs})
        now = course.render(stem, "ko", runs[-1]["values"] if runs else {})
        then = {cell.id: cell.source for cell in built.cells}
        return {cell.id: (then[cell.id], cell.source) for cell in now.cells if cell.id in then}
    return {}


def _orphans(project: Project) -> Iterator[Finding]:
    stems = project.stems()
    for pattern in ("lessons_src/en/[!.]*.py", "notebooks/ko/*.ipynb", "notebooks/en/*.ipynb"):
        for path in sorted(project.root.glob(pattern)):
            if path.stem not in stems:
                fix = f"Remove it, or add lessons_src/ko/{path.stem}.py."
                yield Finding(f"{project.name(path)}:1", "it has no Korean source.", fix)
