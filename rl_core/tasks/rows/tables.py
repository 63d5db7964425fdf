"""CSV and TSV, as spreadsheets save them."""

import csv
import io
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import islice, zip_longest
from pathlib import Path

from rl_core.errors import InputError, brief
from rl_core.tasks.rows.ledger import Ledger
from rl_core.tasks.rows.row import Cell, Row, folded, listed

HEADER_WITHIN = 20  # rows
_QUOTING = 'Put such a cell in double quotes, and write a quote inside it as "".'


class NoHeader(InputError):
    """A caller whose columns can be renamed by a setting adds which."""


def table_rows(path: Path, text: str, columns: Collection[str], ledger: Ledger) -> Iterator[Row]:
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    delimiter, header_line, header = _header(path, text, columns)
    names = [name.strip() or f"column {number}" for number, name in enumerate(header, 1)]
    wanted = set(map(folded, columns))
    for name, count in Counter(map(folded, names)).items():
        if count > 1 and name in wanted:
            raise InputError(f"{path}:{header_line}: two columns are {brief(name)}. Rename one.")
    # Whoever types a space after each comma of the header does not mean it as part of a cell.
    spaced = len(header) > 1 and all(name.startswith(" ") for name in header[1:])
    for line, cells in _records(path, text, delimiter, spaced):
        place, bare = f"{path}:{line}", [cell.strip() for cell in cells]
        if line == header_line or not any(bare):
            continue
        if line < header_line:
            ledger.note(place, f"what stands above the header of {path.name} is not read.")
        elif any(bare[len(names) :]):
            raise InputError(
                f"{place}: {len(cells)} cells under a header of {len(names)}. One of them may "
                f"hold {delimiter!r}. {_QUOTING}"
            )
        elif bare == [name.strip() for name in header]:
            ledger.leave_out(place, "it repeats the header")
        else:
            pairs = zip_longest(names, cells[: len(names)], fillvalue="")
            yield Row(place, {name: Cell(c) if c.strip() else None for name, c in pairs}, ledger)


def _header(path: Path, text: str, columns: Collection[str]) -> tuple[str, int, list[str]]:
    """The delimiter, line and cells of the first row that names the most of the columns."""
    wanted, candidates = set(map(folded, columns)), []
    for delimiter in "\t,;" if path.suffix.lower() == ".tsv" else ",;\t":
        # Under the wrong delimiter the quotes make no sense, so they are not checked yet.
        with suppress(InputError):
            records = _records(path, text[:1_000_000], delimiter, spaced=False, strict=False)
            candidates += [(delimiter, *record) for record in islice(records, HEADER_WITHIN)]

    def named(cells: list[str]) -> int:
        return len(wanted.intersection(folded(cell.strip(' "')) for cell in cells))

    if not (found := [candidate for candidate in candidates if named(candidate[2])]):
        widest = max((cells for _, line, cells in candidates if line == 1), key=len, default=[])
        raise NoHeader(
            f"{path}:1: no header names any of the columns {listed(columns)}. The first row has "
            f"{listed(widest)}. Name the columns in one of the first {HEADER_WITHIN} rows, with "
            "commas, semicolons or tabs between them."
        )
    delimiter, line, cells = min(found, key=lambda one: (-named(one[2]), one[1], -len(one[2])))
    return delimiter, line, [cell.replace('"', "") for cell in cells]


def _records(
    path: Path, text: str, delimiter: str, spaced: bool, strict: bool = True
) -> Iterator[tuple[int, list[str]]]:
    """Each row's cells, with the line that it starts on."""
    reader = csv.reader(
        io.StringIO(text), delimiter=delimiter, skipinitialspace=spaced, strict=strict
    )
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise InputError(
            f"{path}:{line}: a cell starts with a quote, and does not end with it. {_QUOTING}"
        ) from None
