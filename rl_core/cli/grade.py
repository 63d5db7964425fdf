"""`grade`."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.console import Console
from rich.progress import track

from rl_core.cli.common import AsJson
from rl_core.errors import InputError
from rl_core.publishing import publish

app = typer.Typer()
_WARNING = "Grading runs the code in these notebooks, with your permissions and no sandbox."


@app.command()
def grade(
    paths: Annotated[list[Path], typer.Argument(metavar="NOTEBOOK|FOLDER ...")],
    csv: Annotated[Path | None, typer.Option(help="A new file, for a row an exercise.")] = None,
    timeout: Annotated[
        int, typer.Option(min=1, max=86_400, help="Seconds for each attempt at an exercise.")
    ] = 30,
    as_json: AsJson = False,
) -> None:
    """List the exercises that notebooks solve. This runs their code, with no sandbox."""
    from rl_core.lesson.grading import grades, notebooks

    found = notebooks.find_notebooks(paths)
    if csv and csv.exists():
        raise InputError(f"{csv} exists, and may hold your notes. Give --csv a new file's name.")
    if csv and not csv.absolute().parent.is_dir():
        raise InputError(f"{csv.parent}: no such folder. Give --csv a file in one that exists.")
    print(_WARNING, file=sys.stderr, flush=True)
    console = Console(stderr=True)
    bar = track(found, "Grading", console=console, transient=True, disable=not console.is_terminal)
    results = [grades.grade(path, timeout) for path in bar]
    if all(result["problem"] for result in results):
        raise InputError("\n".join(f"{result['path']}: {result['problem']}" for result in results))
    if as_json:
        print(json.dumps({"schema_version": grades.SCHEMA_VERSION, "notebooks": results}))
    else:
        print("\n".join(_lines(results)))
    if csv:
        from rl_core.runs.report.spreadsheet import to_csv

        # Grading takes a while, and the file may have appeared since it began.
        for kept in publish(csv.parent, {csv.name: to_csv(list(_rows(results)))}, record=None):
            print(kept, file=sys.stderr)


def _lines(results: list[dict[str, Any]]) -> Iterator[str]:
    for result in results:
        path, exercises = result["path"], result["exercises"]
        if result["problem"]:
            yield f"{path}: not graded: {result['problem']}"
            continue
        yield f"{path}: {result['lesson']}, {len(result['solved'])} of {len(exercises)} solved"
        width = max(len(exercise["name"]) for exercise in exercises)
        for exercise in exercises:
            yield "  {status:9} {name:{width}}  {detail}".format(**exercise, width=width).rstrip()


def _rows(results: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    for result in results:
        ungraded = {"name": None, "status": "ungraded", "detail": result["problem"]}
        for exercise in result["exercises"] or [ungraded]:
            yield {
                "folder": Path(result["path"]).parent.as_posix(),
                "file": Path(result["path"]).name,
                "lesson": result["lesson"],
                "exercise": exercise["name"],
                "solved": int(exercise["status"] == "solved"),
                "status": exercise["status"],
                "detail": exercise["detail"],
            }
