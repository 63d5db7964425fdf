"""A committed notebook is its source, with the outputs of a recorded run of that code."""

from collections.abc import Callable, Iterator

from nbformat import NotebookNode

from generator import manifest, notebook_file
from generator.checks import outputs, parity
from generator.findings import Finding, findings_of
from generator.project import number
from generator.render import Course
from rl_core.errors import InputError
from rl_core.lesson.catalogue import LANGUAGES

LARGEST = 600_000
_MOST_NAMED = 5
Fault = tuple[str, str, str]  # cell ID (empty for the whole file), problem and fix


def check_notebooks(course: Course, stem: str, strict: bool = False) -> Iterator[Finding]:
    """As much as can be known: a fault in a source does not hide one in a notebook."""
    lesson = course.lessons.get(stem)
    current: dict[str, tuple[NotebookNode, dict[str, float]]] = {}
    paired = lesson is not None and not any(parity.check_pairing(lesson))
    for language in LANGUAGES:
        finding = _locator(course, stem, language, strict)
        try:
            notebook = notebook_file.read(course.project.notebook(stem, language))
        except InputError as error:
            yield finding(("", str(error), ""))
            continue
        faults = [*outputs.output_faults(course.project, notebook), *size_faults(notebook)]
        if language == "en":
            faults += _korean_outputs(notebook)
        if lesson and (paired or language == "ko"):
            try:
                record = manifest.record_behind(course, stem, language, notebook)
            except InputError as error:
                yield from findings_of(error)
            else:
                faults += _differences(course, stem, language, notebook, record)
                faults += _record_faults(course, stem, record, strict)
                current |= {language: (notebook, record["values"])} if record else {}
        if not faults and notebook_file.seal_is_broken(notebook):
            faults.append(("", "the notebook was edited by hand.", ""))
        yield from map(finding, faults)
    if lesson:
        yield from outputs.differing_values(lesson, {k: v for k, (_, v) in current.items()})
        yield from outputs.differing_outputs(lesson, [built for built, _ in current.values()])


def size_faults(notebook: NotebookNode) -> Iterator[Fault]:
    if (size := len(notebook_file.sealed(notebook))) > LARGEST:
        fix = f"Draw fewer or smaller figures, to get under {LARGEST:,}."
        yield "", f"the notebook has {size:,} bytes.", fix


def navigates(notebook: NotebookNode, cell: NotebookNode) -> bool:
    """Whether the cell may hold links or times that come from other lessons."""
    generated = cell is notebook.cells[0] or cell.id.startswith("auto-")
    return bool(generated and cell.cell_type == "markdown")


def _locator(course: Course, stem: str, language: str, strict: bool) -> Callable[[Fault], Finding]:
    path = course.project.notebook(stem, language)
    name = course.project.name(path)
    rebuild = f"Run: python start.py build {number(stem)}{' --strict' if strict else ''}"

    def finding(fault: Fault) -> Finding:
        cell_id, problem, fix = fault
        place = f"{name}:1"
        if cell_id:
            text = path.read_text(encoding="utf-8", errors="replace")
            line = text.count("\n", 0, max(text.find(f'"id": "{cell_id}"'), 0)) + 1
            place = f"{name}:{line} [{cell_id}]"
        return Finding(place, problem, f"{fix} {rebuild}".strip())

    return finding


def _korean_outputs(notebook: NotebookNode) -> Iterator[Fault]:
    for cell in notebook_file.code_cells(notebook):
        if left := parity.HANGUL.search("".join(map(outputs.shown, cell.outputs))):
            yield cell.id, f"Hangul in an English output: {left[0]}", "Print with lesson.text()."


def _differences(
    course: Course, stem: str, language: str, notebook: NotebookNode, record: manifest.Record | None
) -> Iterator[Fault]:
    expected = course.render(stem, language, record["values"] if record else {})
    wanted, present = ({cell.id: cell for cell in n.cells} for n in (expected, notebook))
    if list(wanted) != list(present):
        pairs = zip([*wanted, ""], [*present, ""], strict=False)
        first = next(found or missing for missing, found in pairs if missing != found)
        yield first, "from here on, the cells are not the source's.", ""
    for want in [cell for cell in expected.cells if cell.id in present]:
        # Prose needs the record's measured values, and navigation needs all the other lessons.
        unknown = navigates(expected, want) and course.unreadable
        known = want.cell_type == "code" or (record and not unknown)
        keys = ["cell_type", "metadata", "attachments", *(["source"] if known else [])]
        if differing := [key for key in keys if want.get(key) != present[want.id].get(key)]:
            part = "text" if differing[0] == "source" else differing[0]
            yield want.id, f"this cell's {part} is not the source's.", ""
    if notebook_file.own_metadata(notebook) != expected.metadata:
        yield "", "the notebook's metadata is not the source's.", ""


def _record_faults(
    course: Course, stem: str, record: manifest.Record | None, strict: bool
) -> Iterator[Fault]:
    if record is None:
        yield "", "no recorded run of today's code and catalogue made these outputs.", ""
    elif changed := manifest.changed_files(course.project, stem, record, strict):
        more = f", and {len(changed) - _MOST_NAMED} more" if changed[_MOST_NAMED:] else ""
        named = ", ".join(changed[:_MOST_NAMED])
        yield "", f"the outputs were made with an older {named}{more}.", ""
