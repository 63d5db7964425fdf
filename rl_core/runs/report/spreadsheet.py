"""CSV that a spreadsheet opens as it was meant."""

import csv
import io
from collections.abc import Mapping, Sequence
from typing import Any

_FORMULA_SIGNS = ("=", "+", "-", "@")


def to_csv(rows: Sequence[Mapping[str, object]]) -> bytes:
    """A column for every key that any row has. Numbers stay numbers, and text stays text."""
    columns = list(dict.fromkeys(key for row in rows for key in row))
    content = io.StringIO()
    writer = csv.writer(content, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(map(_cell, columns))
    writer.writerows([_cell(row.get(column)) for column in columns] for row in rows)
    # Without the byte-order mark, Excel reads Hangul in the system's own encoding.
    return content.getvalue().encode("utf-8-sig", errors="backslashreplace")


def table_of(runs: Sequence[Mapping[str, Any]]) -> bytes:
    """A row for each run of a summary."""
    return to_csv([_row(run) for run in runs])


def _row(run: Mapping[str, Any]) -> dict[str, Any]:
    facts = ("method", "task", "seed", "status", "step", "wall_seconds", "peak_memory_mb", "folder")
    row = {key: run[key] for key in facts}
    for name, before in run["before"].items():
        row |= {f"before {name}": before, f"after {name}": run["after"].get(name)}
    return row | dict(run["budget"])


def _cell(value: object) -> object:
    """Quotes do not stop a spreadsheet from running a formula. An apostrophe in front does."""
    if isinstance(value, str) and value.lstrip().startswith(_FORMULA_SIGNS):
        return f"'{value}"
    return value
