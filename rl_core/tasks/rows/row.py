"""One row of a file, whatever its format."""

import json
import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date, time
from decimal import Decimal
from functools import lru_cache
from typing import Any

from rl_core.errors import InputError, brief
from rl_core.tasks.rows.ledger import LeaveOut, Ledger


class Cell(str):
    """A spreadsheet's text. It has no type: only the column's reader knows if 007 is a number."""

    __slots__ = ()


@dataclass
class Row:
    """A column is found in any letter case. An empty cell is None."""

    place: str  # `file:line`, or `file, row N`
    values: dict[str, Any]
    ledger: Ledger = field(default_factory=Ledger)
    asked: set[str] = field(default_factory=set)

    def has(self, column: str) -> bool:
        return self._key(column) is not None

    def get(self, column: str) -> Any:
        if (key := self._key(column)) is None:
            return None
        self.asked.add(key)
        return self.values[key]

    def parsed(self, column: str) -> Any:
        """For a column of numbers or lists, which a spreadsheet holds as their JSON."""
        if not isinstance(value := self.get(column), Cell):
            return value
        try:
            return json.loads(value, strict=False)
        except (ValueError, RecursionError):
            return str(value)

    def require(self, column: str) -> Any:
        if not self.has(column):
            raise InputError(
                f"{self.place}: '{column}' is missing. The columns are {listed(self.values)}. "
                f"Add it, or rename one to {column}."
            )
        if (value := self.get(column)) is None or (type(value) is float and math.isnan(value)):
            raise LeaveOut(f"'{column}' is empty")
        return value

    def text(self, column: str) -> str:
        """A value as text. A number is as the file has it, and an object or a list is JSON."""
        value = self.require(column)
        if isinstance(value, bool | list | dict):
            return json.dumps(value, ensure_ascii=False, default=str)
        if isinstance(value, str | int | float | Decimal | date | time):
            return str(value)
        raise InputError(f"{self.place}: '{column}' must be text, not {brief(value)}. Convert it.")

    def note(self, text: str) -> None:
        self.ledger.note(self.place, text)

    def _key(self, column: str) -> str | None:
        if column in self.values:
            return column
        keys = [key for key in self.values if folded(key) == folded(column)]
        if keys[1:]:
            raise InputError(f"{self.place}: {listed(keys)} both mean '{column}'. Rename one.")
        return keys[0] if keys else None


@lru_cache(maxsize=1024)
def folded(name: str) -> str:
    return "_".join(name.casefold().split())


def listed(names: Iterable[str]) -> str:
    every = [*names]
    return ", ".join(map(brief, every[:12])) + (", ..." if every[12:] else "") or "none"
