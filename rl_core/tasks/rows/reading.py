"""From files to items, with an account of whatever does not become one."""

from collections.abc import Callable, Collection, Iterable, Iterator
from pathlib import Path
from typing import TypeVar

from rl_core.errors import InputError
from rl_core.files import read_text
from rl_core.tasks.rows.ledger import LeaveOut, Ledger
from rl_core.tasks.rows.records import json_rows, parquet_rows
from rl_core.tasks.rows.row import Row, listed
from rl_core.tasks.rows.tables import table_rows

Item = TypeVar("Item")
Placed = tuple[str, Item]  # an item, after the place of its row
LARGEST_FILE, MOST_ROWS = 1_000_000_000, 5_000_000
SUFFIXES = (".parquet", ".jsonl", ".json", ".ndjson", ".csv", ".tsv")
_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods", ".numbers")
_SAVE_AS = "In a spreadsheet, save as CSV UTF-8."


def read(
    files: Iterable[Path], columns: Collection[str], parse: Callable[[Row], Item], ledger: Ledger
) -> list[Placed[Item]]:
    """What `parse` makes of each row, in the files' order. Each file must give something."""
    items: list[Placed[Item]] = []
    for path in files:
        before, unused = len(items), dict[str, None]()
        for number, row in enumerate(_rows(path, columns, ledger), start=before + 1):
            if number > MOST_ROWS:
                raise InputError(f"{row.place}: over {MOST_ROWS:,} rows. Use a part of them.")
            try:
                items.append((row.place, parse(row)))
            except LeaveOut as reason:
                ledger.leave_out(row.place, str(reason))
                continue
            for key, value in row.values.items():
                if key not in row.asked and value is not None:
                    unused[key] = None
        if len(items) == before:
            raise InputError(
                " ".join([f"{path}:1: there are no rows to use.", *ledger.lines(), "Add some."])
            )
        if unused:
            ledger.note(str(path), f"these columns are not used: {listed(unused)}.")
    return items


def _rows(path: Path, columns: Collection[str], ledger: Ledger) -> Iterator[Row]:
    """A file of any other name is taken for JSON."""
    suffix = path.suffix.lower()
    if suffix == ".parquet":
        return parquet_rows(path, ledger)
    if suffix in _WORKBOOKS:
        raise InputError(f"{path}: a workbook is not read. {_SAVE_AS}")
    # A read reserves as much memory as its limit, so the limit is the file's own size.
    size = path.stat().st_size if path.is_file() else LARGEST_FILE
    if size > LARGEST_FILE:
        raise InputError(f"{path}: larger than {LARGEST_FILE:,} bytes. Use a part of its rows.")
    if suffix not in (".csv", ".tsv"):
        return json_rows(path, read_text(path, limit=size), ledger)
    try:
        return table_rows(path, read_text(path, limit=size), columns, ledger)
    except InputError as error:
        raise InputError(f"{error} {_SAVE_AS}" if path.is_file() else str(error)) from None
