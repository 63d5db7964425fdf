"""What the commands share: options, progress, and how errors are reported."""

import re
import sys
from collections.abc import Iterable, Iterator
from enum import StrEnum
from itertools import count
from pathlib import Path
from typing import Annotated, Any

import typer

from rl_core import user_code
from rl_core.errors import CodeError, InputError, brief
from rl_core.yaml_files import parse_yaml

AsJson = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
Settings = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="Replaces a setting. May be repeated."),
]
# So that one --set can be followed by several settings.
MoreSettings = Annotated[list[str] | None, typer.Argument(hidden=True, metavar="")]
RunFolder = Annotated[Path, typer.Argument(metavar="DIR", help="A folder that `train` made.")]
Yes = Annotated[bool, typer.Option("--yes", help="Agree to downloads of over 100 MB.")]
Code = Annotated[
    list[Path] | None,
    typer.Option("--code", metavar="FILE", help="Runs your Python file, for what it registers."),
]
_EXAMPLE = "Write it like: --set steps=100"
_NO_MEMORY = "out of memory|can't allocate memory|not enough memory"
_TOO_LARGE = "without overflow|Overflow when unpacking|size calculation overflowed"


class Language(StrEnum):
    ko = "ko"
    en = "en"


def new_app(summary: str) -> typer.Typer:
    return typer.Typer(
        help=summary, add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False
    )


def run_app(commands: typer.Typer, name: str) -> None:
    """Run a command line. What the user can mend is reported without a traceback."""
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")  # a console may lack Hangul or arrows
    try:
        commands(prog_name=name)
    except (InputError, CodeError, FloatingPointError, OSError) as error:
        print(error, file=sys.stderr)
        sys.exit(2 if isinstance(error, InputError) else 1)
    except (MemoryError, RuntimeError, TypeError) as error:
        # torch has no classes of its own for these on a CPU, so its words are read.
        said = str(error).partition("\n")[0]
        if isinstance(error, MemoryError) or re.search(_NO_MEMORY, said):
            sys.exit(f"Memory ran out ({said}). Make the batch or the model smaller with --set.")
        if not re.search(_TOO_LARGE, said):
            raise
        print("A number is too large for torch. Lower the rate or size you set.", file=sys.stderr)
        sys.exit(2)


def run_code(files: Iterable[Path] | None) -> None:
    """The only place where a command runs a user's Python."""
    user_code.run_files(files or ())


def parse_settings(*groups: Iterable[str] | None) -> dict[str, Any]:
    """A recipe's settings. One that takes text gets it as typed; the others are read as YAML."""
    typed = dict(map(_key_and_value, (text for group in groups for text in group or ())))
    if not typed:
        return {}
    from rl_core.runs.recipe import text_keys

    texts, settings = text_keys(), dict[str, Any]()
    for key, value in typed.items():
        nullable = texts.get(re.sub(r"\.\d+", "", key))
        as_typed = nullable is not None and not (nullable and value in ("null", "~", ""))
        settings[key] = value if as_typed else _read(key, value)
    return settings


def parse_values(texts: Iterable[str] | None) -> dict[str, Any]:
    """KEY=VALUE pairs, with every value read as YAML."""
    return {key: _read(key, value) for key, value in map(_key_and_value, texts or ())}


def _key_and_value(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not (key.strip() and equals):
        raise InputError(f"Cannot read the setting {brief(text)}. {_EXAMPLE}")
    return key.strip(), value


def _read(key: str, value: str) -> Any:
    try:
        return parse_yaml(value, "--set")
    except InputError:
        raise InputError(f"Cannot read the setting {brief(f'{key}={value}')}. {_EXAMPLE}") from None


def numbered(stem: str) -> Iterator[Path]:
    return (Path(stem if number == 1 else f"{stem}-{number}") for number in count(1))


def unused(stem: str) -> Path:
    return next(path for path in numbered(stem) if not path.exists())


def recipe_name(recipe: str) -> str:
    """Not `Path.stem`, which would make qwen3-0.6b-gsm8k into qwen3-0."""
    return re.sub(r"\.(ya?ml|json)$", "", Path(recipe).name, flags=re.IGNORECASE)


def short(value: float) -> str:
    return f"{value:.3f}" if isinstance(value, float) else str(value)
