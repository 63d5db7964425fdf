"""Reading hand-written YAML, remembering each key's line so that errors can name it."""

import re
from copy import deepcopy
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import yaml

from rl_core.errors import InputError
from rl_core.files import read_text

__all__: list[str] = []

Keys = tuple[str | int, ...]
DEEPEST = 32


@dataclass(frozen=True)
class YamlFile:
    name: str
    data: dict[str, Any]
    lines: dict[Keys, int]

    def place(self, *keys: str | int) -> str:
        """`file:line` of these nested keys, or of the nearest one around them that is written."""
        while keys and keys not in self.lines:
            keys = keys[:-1]
        return f"{self.name}:{self.lines.get(keys, 1)}"


class _Loader(yaml.SafeLoader):
    def __init__(self, text: str, name: str) -> None:
        super().__init__(text)
        self._file, self._depth = name, 0

    def get_event(self) -> Any:
        """Aliases can nest into a structure far larger than its file, and nothing needs them."""
        event = super().get_event()  # type: ignore[no-untyped-call]
        place = f"{self._file}:{event.start_mark.line + 1}"
        self._depth += isinstance(event, yaml.CollectionStartEvent)
        self._depth -= isinstance(event, yaml.CollectionEndEvent)
        if isinstance(event, yaml.AliasEvent):
            raise InputError("write the value out, in place of the alias.", place=place)
        if self._depth > DEEPEST:
            raise InputError(f"nested over {DEEPEST} deep. Remove some brackets.", place=place)
        return event

    def construct_yaml_int(self, node: yaml.ScalarNode) -> Any:
        """YAML 1.1 reads 010 as 8, and 1:30 as 90. Nobody who types them means that."""
        if ":" in node.value:
            return node.value
        decimal = re.fullmatch(r"[-+]?[0-9_]+", node.value)
        return int(node.value.replace("_", "")) if decimal else super().construct_yaml_int(node)


_Loader.add_constructor("tag:yaml.org,2002:int", _Loader.construct_yaml_int)


def read_yaml(path: Path, name: str | None = None) -> YamlFile:
    name = name or str(path)
    data, lines = _read(read_text(path, name), name)
    return YamlFile(name, deepcopy(data), dict(lines))


@lru_cache(maxsize=128)  # PyYAML is slow, and recipes and catalogues are read again and again
def _read(text: str, name: str) -> tuple[dict[str, Any], dict[Keys, int]]:
    lines: dict[Keys, int] = {}
    data = parse_yaml(text, name, lines)
    if not isinstance(data, dict) or not all(isinstance(key, str) for key in data):
        raise InputError(f"{name}:1: expected lines of the form 'key: value'.")
    return data, lines


def parse_yaml(text: str, name: str, lines: dict[Keys, int] | None = None) -> Any:
    """Each key's line goes into `lines`, if that is given."""
    try:
        loader = _Loader(text, name)
        tree = loader.get_single_node()
        if lines is not None:
            _collect_lines(tree, (), lines, name)
        return tree and loader.construct_document(tree)
    except InputError:
        raise
    except (yaml.YAMLError, ValueError, LookupError, AttributeError) as error:
        mark, problem = getattr(error, "problem_mark", None), getattr(error, "problem", error)
        raise InputError(
            f"{name}:{mark.line + 1 if mark else 1}: not valid YAML ({str(problem)[:200]}). "
            "Indent with spaces, and put quotes around text that holds ': ' or starts with a sign."
        ) from None


def _collect_lines(node: yaml.Node | None, keys: Keys, lines: dict[Keys, int], name: str) -> None:
    if isinstance(node, yaml.SequenceNode):
        children = [(index, item, item) for index, item in enumerate(node.value)]
    elif isinstance(node, yaml.MappingNode):
        children = [(str(key.value), key, value) for key, value in node.value]  # type: ignore[misc]
    else:
        return
    for key, start, child in children:
        here, line = (*keys, key), start.start_mark.line + 1
        if here in lines:
            raise InputError(f"{name}:{line}: '{key}' is also on line {lines[here]}. Keep one.")
        lines[here] = line
        _collect_lines(child, here, lines, name)
