"""Whether the function in the kernel is still the one that the learner sees in its cell.

A cell that fails leaves the previous function in place, and so does one that was edited to
define another name, or edited and not run.
"""

import json
import os
import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

_DEFINES = re.compile(r"^\s*(?:def|class)\s+(\w+)|^(\w+) *= *lambda\b", re.MULTILINE)
_MEANT_TO = re.compile(r"^(?:\w+ +)?(\w+) *\(.*: *$|^de\w* +(\w+)", re.MULTILINE | re.IGNORECASE)


@dataclass(frozen=True)
class _Origin:
    """The cell that made a function, with its code as it ran and as it was saved at the time."""

    cell: str
    ran: str
    saved: str | None


class Definitions:
    def __init__(self, namespace: dict[str, Any]) -> None:
        self._namespace = namespace
        self._before = self._functions()
        self._origins: dict[str, _Origin] = {}
        self._left_behind: dict[str, Any] = {}

    def note_run(self, code: str, cell: str | None, *, failed: bool, parsed: bool) -> None:
        """`cell` is the ID of the cell that has just run, where the editor sends one."""
        now = self._functions()
        written = _names(_DEFINES, code) | (set() if parsed else _names(_MEANT_TO, code))
        owned = {name for name, origin in self._origins.items() if origin.cell == cell}
        for name in (written | owned) & now.keys():
            if now[name] is not self._before.get(name):
                self._origins.pop(name, None)
                if cell and name in written:
                    self._origins[name] = _Origin(cell, code.strip(), _saved_code(cell))
            elif failed or name not in written:
                self._left_behind.setdefault(name, now[name])
        self._left_behind = {n: f for n, f in self._left_behind.items() if now.get(n) is f}
        self._before = now

    def outdated(self, function: Any, helpers: Collection[str]) -> tuple[str, str] | None:
        """A `check.` text that says why the function or a helper is not as shown, and its name."""
        names = [name for name, value in self._functions().items() if value is function]
        for name in [*names, *helpers]:
            if name in self._left_behind and self._left_behind[name] is self._namespace.get(name):
                return "stale", name
            origin = self._origins.get(name)
            if origin and _saved_code(origin.cell) not in (None, origin.ran, origin.saved):
                return "not_run", name
        return None

    def _functions(self) -> dict[str, Any]:
        """Those that were written in the notebook."""
        found = [(name, value) for name, value in self._namespace.items() if callable(value)]
        return {n: value for n, value in found if getattr(value, "__module__", "") == "__main__"}


def _names(pattern: re.Pattern[str], code: str) -> set[str]:
    return {name for groups in pattern.findall(code) for name in groups if name}


def saved_notebook() -> dict[str, Any]:
    """This kernel's notebook as it was last saved. Only Jupyter's server says where that is."""
    with suppress(KeyError, OSError, ValueError, TypeError):
        return dict(json.loads(Path(os.environ["JPY_SESSION_NAME"]).read_bytes()))
    return {}


def _saved_code(cell: str) -> str | None:
    found = [each for each in saved_notebook().get("cells", []) if each.get("id") == cell]
    return "".join(found[0]["source"]).strip() if found else None
