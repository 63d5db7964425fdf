"""`handout`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from rl_core import workspace
from rl_core.cli.common import AsJson, Language
from rl_core.errors import InputError, suggest
from rl_core.files import to_json
from rl_core.publishing import publish

app = typer.Typer()


@app.command()
def handout(
    folder: Annotated[Path, typer.Argument(metavar="DIR")],
    lessons: Annotated[
        list[str] | None, typer.Argument(metavar="[L12 ...]", help="Default: all of them.")
    ] = None,
    lang: Annotated[Language | None, typer.Option(help="Default: the system's language.")] = None,
    slides: Annotated[bool, typer.Option("--slides", help="Slides, and no notebooks.")] = False,
    as_json: AsJson = False,
) -> None:
    """Write notebooks for a class, without solutions or outputs. Files you changed are kept."""
    from rl_core.lesson.handout.notebooks import for_students

    language, shipped = lang or workspace.system_language(), workspace.shipped_notebooks()
    built = {path.stem: path for path in sorted(shipped.glob(f"{language}/*.ipynb"))}
    if not built:
        raise InputError("This copy of rl_core has no notebooks. Install it from its git URL.")
    names = {name.lower(): stem for stem in built for name in (stem, stem.partition("_")[0])}
    if str(folder).lower() in names and not folder.is_dir():
        raise InputError(f"Name a folder first, as in: rl-core handout handouts {folder}")
    in_the_way = any(path.is_file() for path in (folder / language, folder, *folder.parents))
    if in_the_way or folder.resolve().is_relative_to(shipped.resolve()):
        raise InputError(f"{folder} cannot hold the handouts. Choose another folder.")
    files = {}
    for lesson in lessons or built:
        if not (stem := names.get(lesson.lower())):
            known = [stem.partition("_")[0] for stem in built]
            raise InputError(f"There is no lesson '{lesson}'. {suggest(lesson, known)}")
        notebook = json.loads(built[stem].read_bytes())
        if slides:
            from rl_core.lesson.handout.slides import as_slides

            files[f"{language}/{stem}.html"] = as_slides(notebook)
        else:
            files[f"{language}/{stem}.ipynb"] = to_json(for_students(notebook))
    kept = publish(folder, files)
    written = [str(folder / name) for name in files if all(k.path != folder / name for k in kept)]
    if as_json:
        theirs = [{"path": str(k.path), "newer": k.newer and str(k.newer)} for k in kept]
        print(json.dumps({"schema_version": 1, "written": written, "kept": theirs}))
    else:
        print(*(f"Wrote {path}" for path in written), *kept, sep="\n")
