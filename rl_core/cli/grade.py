"""`grade`."""

import json
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from rich.console import Console
from rich.progress import track

from rl_core import workspace
from rl_core.cli.common import AsJson
from rl_core.errors import InputError, suggest
from rl_core.publishing import publish

if TYPE_CHECKING:
    from rl_core.lesson.grading.grades import Grade

SCHEMA_VERSION = 1
app = typer.Typer()
_WARNING = "Grading runs the code in these notebooks, with your permissions and no sandbox."


@app.command()
def grade(
    paths: Annotated[list[Path], typer.Argument(metavar="NOTEBOOK|FOLDER|ZIP ...")],
    gradebook: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A new CSV file, for a row a student.")
    ] = None,
    lesson: Annotated[
        str | None, typer.Option(metavar="L12", help="Grade only this lesson's notebooks.")
    ] = None,
    csv: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A new CSV file, for a row an exercise.")
    ] = None,
    timeout: Annotated[
        int, typer.Option(min=1, max=86_400, help="Seconds for each attempt at an exercise.")
    ] = 60,
    as_json: AsJson = False,
) -> None:
    """List the exercises that notebooks solve. This runs their code, with no sandbox."""
    from rl_core.lesson.grading import grades
    from rl_core.lesson.grading.submissions import find_submissions

    lesson = _known(lesson) if lesson else None
    _check_room({"--gradebook": gradebook, "--csv": csv})
    with tempfile.TemporaryDirectory(prefix="grade-", ignore_cleanup_errors=True) as scratch:
        found = find_submissions(paths, Path(scratch))
        print(_WARNING, file=sys.stderr, flush=True)
        console = Console(stderr=True)
        quiet = not console.is_terminal
        bar = track(found, "Grading", console=console, transient=True, disable=quiet)
        results = [grades.grade(submitted, timeout, lesson) for submitted in bar]
    lines = "\n".join(map(grades.printable, _lines(results)))
    if not any(result.marks for result in results):
        raise InputError(lines)
    print(json.dumps(_as_json(results)) if as_json else lines)
    if csv:
        _save(csv, list(_rows(results)))
    if gradebook:
        from rl_core.lesson.grading.gradebook import gradebook_rows
        from rl_core.lesson.grading.students import find_students

        titles = [path.stem for path in workspace.shipped_notebooks().glob("en/*.ipynb")]
        students = find_students(results, titles)
        saved = _save(gradebook, gradebook_rows(students))
        print(f"Wrote {saved}. Students: {len(students)}. Read its notes.", file=sys.stderr)


def _known(lesson: str) -> str:
    from rl_core.lesson.content import CHECKS, lessons_with

    known = {name.lower(): name for name in lessons_with(CHECKS)}
    if (name := lesson.lower().partition("_")[0]) not in known:
        raise InputError(f"There is no lesson '{lesson}'. {suggest(lesson, known.values())}")
    return known[name]


def _check_room(outputs: dict[str, Path | None]) -> None:
    given = {option: path for option, path in outputs.items() if path}
    if len({path.resolve() for path in given.values()}) < len(given):
        raise InputError("--gradebook and --csv name one file. Give each its own.")
    for option, path in given.items():
        if path.exists():
            raise InputError(f"{path} exists, and may hold your notes. Give {option} a new name.")
        if not path.absolute().parent.is_dir():
            raise InputError(f"{path.parent}: no such folder. Give {option} a file in one that is.")
        if path.suffix.lower() in (".xlsx", ".xls", ".ods"):
            raise InputError(f"{option} writes CSV. Name the file {path.with_suffix('.csv')}")


def _save(path: Path, rows: list[dict[str, Any]]) -> Path:
    from rl_core.runs.report.spreadsheet import to_csv

    # Grading takes a while, and the file may have appeared since it began.
    for kept in publish(path.parent, {path.name: to_csv(rows)}, record=None):
        print(kept, file=sys.stderr)
        path = kept.newer or path
    return path


def _lines(results: "list[Grade]") -> Iterator[str]:
    for result in results:
        path = result.submitted.path
        if not result.marks:
            verb = "passed over" if result.submitted.passed_over else "not graded"
            yield f"{path}: {verb}: {result.problem}"
            continue
        yield f"{path}: {result.lesson}, {len(result.solved)} of {len(result.marks)} solved"
        width = max(map(len, result.marks))
        for name, (status, detail) in result.marks.items():
            yield f"  {status:9} {name:{width}}  {detail}".rstrip()
    if len(results) > 1:
        graded = sum(bool(result.marks) for result in results)
        passed_over = sum(result.submitted.passed_over for result in results)
        ungraded = len(results) - graded - passed_over
        yield f"{graded} graded, {ungraded} not graded, {passed_over} passed over."


def _as_json(results: "list[Grade]") -> dict[str, Any]:
    notebooks = [
        {
            "path": result.submitted.path,
            "lesson": result.lesson,
            "solved": result.solved,
            "pasted": result.pasted,
            "exercises": [
                {"name": name, "status": status, "detail": detail}
                for name, (status, detail) in result.marks.items()
            ],
            "problem": result.problem,
        }
        for result in results
        if not result.submitted.passed_over
    ]
    others = [
        {"path": result.submitted.path, "reason": result.problem}
        for result in results
        if result.submitted.passed_over
    ]
    return {"schema_version": SCHEMA_VERSION, "notebooks": notebooks, "passed_over": others}


def _rows(results: "list[Grade]") -> Iterator[dict[str, Any]]:
    for result in results:
        path = Path(result.submitted.path)
        ungraded = [(None, ("ungraded", result.problem))]
        for name, (status, detail) in result.marks.items() or ungraded:
            yield {
                "folder": path.parent.as_posix(),
                "file": path.name,
                "lesson": result.lesson,
                "exercise": name,
                "solved": int(status == "solved"),
                "status": status,
                "detail": detail,
            }
