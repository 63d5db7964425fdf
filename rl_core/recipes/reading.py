"""From a recipe's name or file to its settings, with the place where each was given."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from rl_core.errors import InputError, brief, suggest
from rl_core.files import read_text
from rl_core.recipes import shipped
from rl_core.yaml_files import Keys, YamlFile, read_yaml

SCHEMA_VERSION = 1
Place = Callable[[Keys], str]


class Given(NamedTuple):
    settings: dict[str, Any]
    place: Place


def locate(recipe: str | Path) -> Path:
    named = shipped()
    path = named.get(str(recipe), Path(recipe))
    if not path.is_file():
        raise InputError(
            f"'{recipe}' is neither a recipe's name nor a file. {suggest(str(recipe), named)}"
        )
    return path


def read_settings(path: Path, name: str, overrides: Mapping[str, Any]) -> Given:
    file = read_yaml(path, name)
    settings = file.data
    settings.pop("description", None)
    if settings.pop("schema_version", SCHEMA_VERSION) not in (SCHEMA_VERSION, str(SCHEMA_VERSION)):
        raise InputError(
            f"this rl_core reads recipes of schema_version {SCHEMA_VERSION}. Correct the number, "
            "or upgrade.",
            place=file.place("schema_version"),
        )
    _refuse_cut_sentences(file, read_text(path, name))
    for key, value in overrides.items():
        override(settings, key, value)

    def place(keys: Keys) -> str:
        dotted = ".".join(map(str, keys)) + "."
        overridden = any(dotted.startswith(f"{k}.") or k.startswith(dotted) for k in overrides)
        return f"override of {name}" if overridden else file.place(*keys)

    return Given(settings, place)


def override(settings: dict[str, Any], dotted: str, value: Any) -> None:
    *parents, last = dotted.split(".")
    inside: Any = settings
    try:
        for key in parents:
            inside = inside[int(key)] if isinstance(inside, list) else inside.setdefault(key, {})
        inside[int(last) if isinstance(inside, list) else last] = value
    except (AttributeError, IndexError, TypeError, ValueError):
        problem = f"{brief(dotted)} is not a setting of this recipe. Check each part."
        raise InputError(problem) from None


def _refuse_cut_sentences(file: YamlFile, text: str) -> None:
    """To YAML, the end of `system_prompt: End with #### 7` is a comment. Its writer meant text."""
    lines = text.split("\n")
    for key, value in file.data.items():
        line = lines[file.lines.get((key,), 1) - 1]
        if isinstance(value, str) and " " in value and re.search(rf"{re.escape(value)} +##", line):
            problem = f"{key} would be cut at the #, which starts a comment. Put it in quotes."
            raise InputError(problem, place=file.place(key))
