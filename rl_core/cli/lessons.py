"""`lessons` and `progress`."""

import json
import os
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.table import Table

from rl_core.cli.common import AsJson, Language
from rl_core.errors import InputError
from rl_core.workspace.copying import copy_lessons
from rl_core.workspace.folder import RECORD
from rl_core.workspace.progress import Progress, read_progress
from rl_core.workspace.server import serve
from rl_core.workspace.words import say, system_language

app = typer.Typer()
Lang = Annotated[
    Language | None, typer.Option(help="Default: the one you last worked in, else the system's.")
]
_FOLDER = Path("my_lessons")
_MARKS = {"done": "✓", "started": "…", "not_started": "○"}


@app.command()
def lessons(
    folder: Annotated[Path, typer.Argument(metavar="DIR")] = _FOLDER,
    lang: Lang = None,
    no_open: Annotated[bool, typer.Option("--no-open", help="Only copy.")] = False,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the URL.")] = False,
) -> None:
    """Copy the notebooks to DIR, and open them where you stopped. A new edition gets your work."""
    language = lang or _language(read_progress(folder))
    for copy in copy_lessons(folder, language):
        print(*copy.account(language), sep="\n")
    print(say(language, "folder", folder=folder.resolve()), flush=True)
    if not os.access(folder, os.W_OK):
        print(say(language, "read_only"), flush=True)
    if not no_open:
        notebook = read_progress(folder).to_open(language)
        raise typer.Exit(serve(folder, notebook, language, open_browser=not no_browser))


@app.command()
def progress(
    folder: Annotated[
        Path | None,
        typer.Argument(metavar="DIR", help="Default: the lessons you are in, else my_lessons."),
    ] = None,
    lang: Lang = None,
    as_json: AsJson = False,
) -> None:
    """Show which exercises and lessons your saved notebooks have passed, and what comes next."""
    # JupyterLab's terminal starts among the notebooks.
    folder = folder or next((p for p in (Path(), Path("..")) if (p / RECORD).exists()), _FOLDER)
    found = read_progress(folder)
    language = lang or _language(found)
    if not any(path.exists() for each in found.lessons for path in each.files.values()):
        raise InputError(say(language, "no_lessons", folder=folder))
    if as_json:
        print(json.dumps(found.to_json(language)))
    else:
        _show(found, language)


def _language(found: Progress) -> str:
    return last[1] if (last := found.last()) else system_language()


def _show(found: Progress, language: str) -> None:
    from rl_core.lesson import content, course
    from rl_core.lesson.catalogue import Texts, read_catalogue

    text = Texts(language, read_catalogue(content.FOLDER / "common" / content.TEXTS))
    titles = {name: f"{name} {text(f'title.{name}')}" for name in course.LESSONS}
    titles[course.QUICKSTART] = say(language, "quickstart")
    table = Table("", *say(language, "columns").split("|"), box=None, pad_edge=False)
    for each in found.lessons:
        paths = [{n for n, core in each.exercises.items() if core == c} for c in (True, False)]
        counts = [f"{len(names & each.passed)}/{len(names)}" if names else "" for names in paths]
        left = [name for name in each.exercises if each.saved and name not in each.passed]
        title = titles.get(each.lesson, each.lesson)
        table.add_row(_MARKS[each.status], title, *counts, ", ".join(left))
    Console(highlight=False).print(table)
    counted = [each for each in found.lessons if each.lesson != course.QUICKSTART]
    totals = {
        "lessons": len(counted),
        "done": sum(each.status == "done" for each in counted),
        "exercises": sum(len(each.exercises) for each in counted),
        "passed": sum(len(each.passed) for each in counted),
    }
    print(f"\n{say(language, 'total', **totals)}")
    for path in (path for each in found.lessons for path in each.unreadable):
        print(say(language, "unreadable", names=path))
    if upcoming := found.upcoming():
        title = titles.get(upcoming.lesson, upcoming.lesson)
        print(say(language, "next", lesson=title, path=upcoming.files[language]))
    else:
        print(say(language, "finished"))
