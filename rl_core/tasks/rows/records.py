"""JSON, JSON Lines and Parquet: the formats whose values have types."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Self

from rl_core.errors import InputError, brief
from rl_core.tasks.rows.ledger import Ledger
from rl_core.tasks.rows.row import Row

DEEPEST = 32  # lists and objects inside one another, in one row
LARGEST_UNPACKED = 4_000_000_000  # bytes of one Parquet file
_FIX = "Write one JSON object, {...}, on each line, or one list of such objects."
_STRICT = "JSON has double quotes, no comments, and no comma before a closing bracket."
_TOO_DEEP = f"lists and objects are nested over {DEEPEST} deep. Flatten the row."
_NOT_SPACE, _HALF_A_CHARACTER = re.compile(r"\S"), re.compile("[\ud800-\udfff]")


class _Written(float):
    """A number that remembers its spelling, so that the label 1.10 does not become 1.1."""

    spelling: str

    def __new__(cls, spelling: str) -> Self:
        number = super().__new__(cls, spelling)
        number.spelling = spelling
        return number

    def __str__(self) -> str:
        return self.spelling


def json_rows(path: Path, text: str, ledger: Ledger) -> Iterator[Row]:
    """Objects one after another, or one list of them."""
    decoder = json.JSONDecoder(strict=False, parse_float=_Written, object_pairs_hook=_object)
    line, start, end = 1, 0, 0
    while found := _NOT_SPACE.search(text, end):
        line += text.count("\n", start, found.start())
        start, is_first = found.start(), end == 0
        place = f"{path}:{line}"
        try:
            value, end = decoder.raw_decode(text, start)
        except InputError as error:
            raise InputError(f"{place}: {error}") from None
        except RecursionError:
            raise InputError(f"{place}: {_TOO_DEEP}") from None
        except ValueError as error:
            if text[start] == "[":  # the list may be the whole file
                place = f"{path}:{getattr(error, 'lineno', line)}"
            problem = "a number is too long"
            if isinstance(error, json.JSONDecodeError):
                problem = (
                    f"{error.msg}, near {brief(text[max(error.pos - 20, start) : error.pos + 20])}"
                )
            raise InputError(f"{place}: not valid JSON ({problem}). {_FIX} {_STRICT}") from None
        if is_first and isinstance(value, list) and not _NOT_SPACE.search(text, end):
            for number, item in enumerate(value, start=1):
                yield _row(f"{path}, row {number}", item, ledger)
        else:
            yield _row(place, value, ledger)


def parquet_rows(path: Path, ledger: Ledger) -> Iterator[Row]:
    try:
        from pyarrow import ArrowException, parquet
    except ImportError:
        raise InputError(
            f"{path}: Parquet needs pyarrow, which comes with the laptop extra. "
            "Install it, or save the rows as CSV or JSON Lines."
        ) from None
    try:
        with parquet.ParquetFile(path) as file:
            groups = map(file.metadata.row_group, range(file.metadata.num_row_groups))
            if sum(group.total_byte_size for group in groups) > LARGEST_UNPACKED:
                raise InputError(
                    f"{path}: unpacks to over {LARGEST_UNPACKED:,} bytes. Use a part of its rows."
                )
            values = (row for batch in file.iter_batches(1024) for row in batch.to_pylist())
            for number, value in enumerate(values, start=1):
                yield _row(f"{path}, row {number}", value, ledger)
    except (ArrowException, OSError, UnicodeError):
        raise InputError(f"{path}: not a whole Parquet file. Fetch or write it again.") from None


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """`json` would keep the last of a repeated key's values, and lose the others."""
    if len(values := dict(pairs)) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise InputError(f"an object has the key {brief(key)} twice. Remove one.")
    return values


def _row(place: str, value: object, ledger: Ledger) -> Row:
    if not isinstance(value, dict):
        raise InputError(f"{place}: not a JSON object. {_FIX}")
    _check(place, value, 1)
    return Row(place, value, ledger)


def _check(place: str, container: dict[str, Any] | list[Any], depth: int) -> None:
    if depth > DEEPEST:
        raise InputError(f"{place}: {_TOO_DEEP}")
    for value in container.values() if isinstance(container, dict) else container:
        if isinstance(value, dict | list):
            _check(place, value, depth + 1)
        elif isinstance(value, str) and not value.isascii() and _HALF_A_CHARACTER.search(value):
            raise InputError(
                f"{place}: the text holds half of a character, such as \\ud83d from an emoji that "
                "was cut in two. Remove that escape."
            )
