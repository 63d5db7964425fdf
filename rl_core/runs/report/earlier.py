"""Knowing the untouched files of a report from release 0.1, which kept no record of them.

They are made again from its summary, with that release's templates and words. Those are in
first_release/, and must never be edited.
"""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

from rl_core.files import read_verbatim, to_json
from rl_core.runs.report import figures, pages, spreadsheet
from rl_core.runs.report.summary import Summary
from rl_core.runs.report.texts import OTHER, Texts

_FOLDER = Path(__file__).with_name("first_release")
_ADDED_SINCE = ("custom_parts", "registered", "reward_functions")  # to a run's keys
_LARGEST = 200_000_000  # bytes: some thousands of runs
# Another version of matplotlib draws the same picture with other bytes.
_PICTURE = re.compile(rb'(?<=data:image/png;base64,)[^"]*')


class _Texts(Texts):
    FILES = (_FOLDER / "texts.yaml",)

    def task(self, key: str) -> str:
        return self.name(key)


def recogniser(out: Path, today: Summary) -> Callable[[Path], bool]:
    """Whether a file in `out` is as that release wrote it. Call it before any is replaced."""

    def matches(name: str, made: set[bytes]) -> bool:
        path = out / name
        small = path.is_file() and path.stat().st_size <= _LARGEST
        return small and _PICTURE.sub(b"", path.read_bytes()) in made

    @cache
    def untouched() -> set[str]:
        with suppress(OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
            files = _files(_summary(out / "summary.json", today))
            names = {name for name, made in files.items() if matches(name, made)}
            # Any summary gives itself again. The explorer holds its runs, and so can vouch for it.
            return names if "explore.html" in names else names - {"summary.json"}
        return set()

    return lambda path: path.name in untouched()


def _summary(path: Path, today: Summary) -> Summary:
    if path.exists():
        read = json.loads(read_verbatim(path, limit=_LARGEST))
        return {key: read[key] for key in today}
    runs = [{key: run[key] for key in run if key not in _ADDED_SINCE} for run in today["runs"]]
    return today | {"runs": runs}


def _files(summary: Summary) -> dict[str, set[bytes]]:
    """Each file's contents, in either language."""
    texts = [_Texts(language) for language in OTHER]
    made: dict[str, list[str | bytes]] = {
        "runs.csv": [spreadsheet.table_of(summary["runs"])],
        "summary.json": [to_json(summary)],
        "curves.png": [figures.overview(summary, text) for text in texts],
        "report.html": [pages.report_from(_FOLDER, summary, text, _blank) for text in texts],
        "explore.html": [pages.explorer_from(_FOLDER, summary, text) for text in texts],
    }
    return {
        name: {_PICTURE.sub(b"", c.encode() if isinstance(c, str) else c) for c in contents}
        for name, contents in made.items()
    }


def _blank(*_: object) -> bytes:
    return b""
