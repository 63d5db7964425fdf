"""`show-data` and `countdown-data`."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from rl_core.cli.common import (
    AsJson,
    Code,
    Language,
    MoreSettings,
    Settings,
    parse_settings,
    run_code,
)
from rl_core.errors import InputError
from rl_core.files import sha256, write_atomically

if TYPE_CHECKING:
    from rl_core.tasks.rows import Preview

app = typer.Typer()
_ROWS_PRINTED, _LONGEST_TEXT = 3, 300
_SIZES = {"train": "to train on", "held_out": "to evaluate on", "set_aside": "more held out"}


@app.command("show-data")
def show_data(
    recipe: Annotated[
        str, typer.Argument(help="A name from `rl-core recipes`, a YAML file or a manifest.")
    ],
    settings: Settings = None,
    more_settings: MoreSettings = None,
    code: Code = None,
    as_json: AsJson = False,
) -> None:
    """Show a recipe's rows as its trainer reads them, and what is left out. Loads no model."""
    run_code(code)
    overrides = parse_settings(settings, more_settings)
    from rl_core import runs
    from rl_core.runs.recipe import kind_of

    config = runs.load_recipe(recipe, **overrides)
    try:
        shown = kind_of(config.model_dump()).preview(config)
    except InputError as error:
        raise InputError(str(error), place=recipe) from None
    print(json.dumps(shown) if as_json else "\n".join(_preview_lines(shown)))


def _preview_lines(shown: "Preview") -> Iterator[str]:
    from rl_core.tasks.rows.ledger import summary_lines

    sizes = (f"{size:,} {_SIZES.get(name, name)}" for name, size in shown["sizes"].items() if size)
    yield f"{shown['source']}: {', '.join(sizes)}."
    yield from summary_lines(shown)
    if not shown["left_out"]:
        yield "No row is left out."
    for title, examples in (("Training", shown["train"]), ("Held-out", shown["held_out"])):
        for number, example in enumerate(examples[:_ROWS_PRINTED], start=1):
            yield f"\n{title} row {number}"
            for key, value in example.items():
                for index, line in enumerate(_turn_lines(value)):
                    yield f"  {'' if index else key:12}{line}"


def _turn_lines(value: Any) -> Iterator[str]:
    """Text is quoted, so that its spaces show and its control characters do nothing."""
    for turn in value if isinstance(value, list) else [{"content": value}]:
        text, role = turn["content"], f"{turn['role']}: " if "role" in turn else ""
        rest = len(text) - _LONGEST_TEXT
        yield f"{role}{text[:_LONGEST_TEXT]!r}" + (f" and {rest:,} more characters" * (rest > 0))


@app.command("countdown-data")
def countdown_data(
    folder: Annotated[Path, typer.Argument(metavar="[DIR]")] = Path("data/countdown"),
    problems: Annotated[int, typer.Option(min=1, help="How many to train on.")] = 1024,
    held_out: Annotated[int, typer.Option(min=1, help="How many others to hold out.")] = 256,
    numbers: Annotated[int, typer.Option(min=3, max=8, help="How many in each problem.")] = 4,
    lang: Annotated[Language, typer.Option(help="The prompts' language.")] = Language.en,
    seed: Annotated[int, typer.Option(help="Another seed gives other problems.")] = 0,
    as_json: AsJson = False,
) -> None:
    """Write solvable Countdown problems for a real model, and their hashes."""
    from rl_core.tasks.countdown.full_size import as_json_lines, make_problems

    splits = make_problems(problems, held_out, numbers=numbers, language=lang.value, seed=seed)
    files, report = {}, {}
    for name, split in zip(("train", "held_out"), splits, strict=True):
        files[f"{name}.jsonl"] = text = as_json_lines(split)
        path = (folder / f"{name}.jsonl").as_posix()
        report[name] = {"path": path, "samples": len(split), "sha256": sha256(text)}
    sums = "".join(f"{sha256(text)}  {name}\n" for name, text in files.items())
    write_new_files(folder, files | {"SHA256SUMS": sums})
    lines = [
        "{path}: {samples:,} problems, sha256 {sha256}".format(**row) for row in report.values()
    ]
    print(json.dumps(report) if as_json else "\n".join(lines))


def write_new_files(folder: Path, files: Mapping[str, str | bytes]) -> None:
    """Write all the files, or none if one of them would replace something different."""
    if any(path.is_file() for path in (folder, *folder.parents)):
        raise InputError(f"{folder}: a file is in the way. Choose another folder.")
    contents = {
        folder / name: content.encode("utf-8") if isinstance(content, str) else content
        for name, content in files.items()
    }
    for path, content in contents.items():
        if path.exists() and (path.is_dir() or path.read_bytes() != content):
            raise InputError(f"{path} exists and differs. Choose another folder, or remove it.")
    for path, content in contents.items():
        write_atomically(path, content)
