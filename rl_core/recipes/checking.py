"""From settings to a checked config, with every fault at the place where it was given."""

import re
from collections.abc import Iterator, Mapping
from types import NoneType, UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin

from pydantic import BaseModel, ValidationError

from rl_core.errors import InputError, brief, suggest
from rl_core.recipes.reading import Given
from rl_core.yaml_files import Keys

Config = TypeVar("Config", bound=BaseModel)
_FAULTS_SHOWN = 10


def checked(config_class: type[Config], given: Given) -> Config:
    try:
        return config_class.model_validate(given.settings)
    except ValidationError as error:
        faults = list(_explain(error, config_class, given))
    blamed = [key for fault in faults for key in fault.keys]
    raise InputError("\n".join(map(str, faults)), *blamed)


def placed(error: InputError, given: Given) -> InputError:
    """The error, at the first of the settings that it blames which was given."""
    keys = [tuple(int(p) if p.isdecimal() else p for p in key.split(".")) for key in error.keys]
    blamed = next((key for key in keys if key[0] in given.settings), ())
    return InputError(str(error), *error.keys, place=given.place(blamed))


def text_settings(model: type[BaseModel]) -> dict[str, bool]:
    """The dotted keys that take any text, without lists' indices, and whether each may be null."""
    return {
        ".".join(keys): nullable
        for name, field in model.model_fields.items()
        for keys, nullable in _texts(field.annotation, (name,))
    }


def _texts(
    kind: Any, keys: tuple[str, ...], nullable: bool = False
) -> Iterator[tuple[tuple[str, ...], bool]]:
    origin, inside = get_origin(kind), get_args(kind)
    if kind is str:
        yield keys, nullable
    elif origin in (Union, UnionType, Annotated):
        for one in inside[:1] if origin is Annotated else inside:
            yield from _texts(one, keys, nullable or NoneType in inside)
    else:
        item = inside[0] if origin in (list, tuple) else kind
        if isinstance(item, type) and issubclass(item, BaseModel):
            yield from (((*keys, key), null) for key, null in text_settings(item).items())


def _explain(
    error: ValidationError, config_class: type[BaseModel], given: Given
) -> Iterator[InputError]:
    schema = config_class.model_json_schema()
    nested = [
        key for part in schema.get("$defs", {}).values() for key in part.get("properties", ())
    ]
    for fault in error.errors()[:_FAULTS_SHOWN]:
        keys: Keys = fault["loc"]
        dotted = ".".join(map(str, keys))[:200]
        if fault["type"] == "extra_forbidden":
            valid = nested if len(keys) > 1 else schema["properties"]
            problem = f"unknown key '{dotted}'. {suggest(str(keys[-1]), valid)}"
        elif fault["type"] == "missing":
            problem = f"'{dotted}' is missing. Add it."
        elif fault["type"] == "value_error":
            cause = fault["ctx"]["error"]
            problem = str(cause) if str(cause).endswith((".", "?")) else f"{cause}."
            if isinstance(cause, InputError) and cause.keys:
                yield placed(InputError(problem, *cause.keys), given)
                continue
            problem = f"{dotted}: {problem}" if dotted else problem
        else:
            problem = f"{dotted} is {brief(fault['input'])}. {fault['msg']}.{_nearest(fault)}"
        yield InputError(problem, dotted, place=given.place(keys))


def _nearest(fault: Mapping[str, Any]) -> str:
    names = re.findall(r"'(.+?)'", fault.get("ctx", {}).get("expected", ""))
    nearest = suggest(str(fault["input"]), names)
    return f" {nearest}" if nearest.startswith("Did") else ""
