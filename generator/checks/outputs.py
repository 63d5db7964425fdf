"""What a notebook's outputs must never hold, and what the two languages' must share."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping

from nbformat import NotebookNode

from generator import notebook_file, prose
from generator.checks import leaks
from generator.findings import Finding
from generator.lesson import LessonSource
from generator.project import Project

_VOLATILE = 'Derive its randomness from SEED. If it measures time, tag the cell "volatile".'


def output_faults(project: Project, notebook: NotebookNode) -> Iterator[tuple[str, str, str]]:
    """(cell ID, problem, fix) for what no clean run from top to bottom leaves behind."""
    in_order = True
    for count, cell in enumerate(notebook_file.code_cells(notebook), 1):
        if in_order and cell.execution_count != count:
            in_order = False
            yield cell.id, "the cells did not all run, once each, from top to bottom.", ""
        for output in cell.outputs:
            for problem, fix in _faults(project, output):
                yield cell.id, problem, fix


def _faults(project: Project, output: NotebookNode) -> Iterator[tuple[str, str]]:
    data, words = output.get("data", {}), shown(output)
    if output.output_type == "error":
        yield f"an error: {output.ename}: {output.evalue}", "Mend the code."
    elif output.get("name") == "stderr":  # a missing glyph is reported there, too
        yield f"a warning: {output.text.strip()[:500]}", "Remove its cause."
    elif re.search(r"\r(?!\n)", words) or any("widget" in kind for kind in data):
        yield "a progress bar or widget is left in the output.", "Use lesson.progress()."
    for kind in [kind for kind in data if kind.startswith("image/")]:
        if not output.metadata.get(kind, {}).get("alt", "").strip():
            yield "a figure has no alt text.", "Show it with lesson.show()."
    for leak in leaks.leaked_paths(words, project.root):
        yield f"an output shows the path {leak}", leaks.FIX
    if re.search(r" at 0x[0-9a-fA-F]{6,}>", words):
        fix = "It changes on every run. Assign the cell's last value to a name."
        yield "an output shows an object's address.", fix


def shown(output: NotebookNode) -> str:
    """All of an output but its pictures."""
    data = [value for kind, value in output.get("data", {}).items() if "image/" not in kind]
    return "\n".join(
        v if isinstance(v, str) else json.dumps(v) for v in [output.get("text", ""), *data]
    )


def differing_values(
    lesson: LessonSource, values: dict[str, dict[str, float]]
) -> Iterator[Finding]:
    """The same code and seed must measure the same. `values` are each language's recorded ones."""
    for name, cell in lesson.recorded.items():
        measured = {language: recorded.get(name) for language, recorded in values.items()}
        if len(set(measured.values())) > 1 and "volatile" not in cell.tags:
            yield cell.finding(f"'{name}' differs by language: {measured}.", _VOLATILE)


def differing_outputs(lesson: LessonSource, notebooks: list[NotebookNode]) -> Iterator[Finding]:
    """A number that is printed but not recorded is a measured value too."""
    printed = [{c.id: _numbers(c) for c in notebook_file.code_cells(n)} for n in notebooks]
    for cell in lesson.cells("code") if len(printed) == 2 else []:
        first, second = (numbers.get(cell.id, Counter()) for numbers in printed)
        if first != second and "volatile" not in cell.tags:
            some = ", ".join([*first - second][:3] + [*second - first][:3])
            yield cell.finding(f"the languages print different numbers: {some}.", _VOLATILE)


def differing_reruns(
    lesson: LessonSource,
    notebook: NotebookNode,
    reruns: Mapping[str, list[NotebookNode]],
    language: str,
) -> Iterator[Finding]:
    """`reruns` holds what cells showed when they were run again, after the notebook's last."""
    firsts = {cell.id: cell.outputs for cell in notebook_file.code_cells(notebook)}
    for cell in (cell for cell in lesson.cells("code") if cell.id in reruns):
        first, second = firsts[cell.id], reruns[cell.id]
        if errors := [output for output in second if output.output_type == "error"]:
            change = f"fails with {errors[0].ename}: {errors[0].evalue}"
        elif _pictures(first) != _pictures(second):
            change = "draws another figure."
        elif [*map(shown, first)] != [*map(shown, second)]:
            change = "shows other text."
        else:
            continue
        yield cell.finding(
            f"({language}) run again after the last cell, it {change}",
            "Seed its random draws in the cell, and let no cell change or train what it reads.",
        )


def _pictures(outputs: list[NotebookNode]) -> list[str]:
    return [v for o in outputs for kind, v in o.get("data", {}).items() if "image/" in kind]


def _numbers(cell: NotebookNode) -> Counter[str]:
    texts = [o.get("text") or o.get("data", {}).get("text/plain", "") for o in cell.outputs]
    return Counter(prose.numbers("\n".join(texts)))
