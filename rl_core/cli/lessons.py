"""`lessons`."""

from pathlib import Path
from typing import Annotated

import typer

from rl_core import workspace
from rl_core.cli.common import Language

app = typer.Typer()


@app.command()
def lessons(
    folder: Annotated[Path, typer.Argument(metavar="DIR")] = Path("my_lessons"),
    lang: Annotated[Language | None, typer.Option(help="Default: the system's language.")] = None,
    no_open: Annotated[bool, typer.Option("--no-open", help="Only copy.")] = False,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the URL.")] = False,
) -> None:
    """Copy the notebooks to DIR and open them in JupyterLab. Files that you changed are kept."""
    for kept in workspace.copy_lessons(folder):
        print(kept)
    print(f"Your copies of the lessons are in {folder.resolve()}", flush=True)
    if not no_open:
        language = lang or workspace.system_language()
        raise typer.Exit(workspace.serve(folder, language, open_browser=not no_browser))
