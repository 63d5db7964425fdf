"""The five files of a report."""

import json
import logging
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from rl_core.errors import InputError
from rl_core.files import read_verbatim, sha256, sha256_of_files, to_json
from rl_core.publishing import publish
from rl_core.runs.report import figures, pages
from rl_core.runs.report.spreadsheet import to_csv
from rl_core.runs.report.summary import Run, Summary, summarise
from rl_core.runs.report.texts import Texts

SUMMARY, TABLE, FIGURE = "summary.json", "runs.csv", "curves.png"
REPORT, EXPLORER = "report.html", "explore.html"
_LARGEST_SUMMARY = 200_000_000  # bytes: some thousands of runs


def write_report(
    out: str | Path,
    runs: Mapping[str, Sequence[str | Path]],
    *,
    comparison: Mapping[str, Any] | None = None,
    language: str = "en",
) -> Summary:
    """Write a report into `out`, and return its summary.

    An earlier report is replaced, but for any file of it that was changed.

    `runs` gives each method's run folders, one a seed. `comparison` is the result of
    `rl-core compare`. Without it, the report ranks nothing. docs/reports.md describes the files.
    """
    out, text = Path(out), Texts(language)
    if not runs or any(isinstance(folders, str | Path) or not folders for folders in runs.values()):
        raise InputError("Give each method a list of run folders, such as {'GRPO': ['runs/a']}.")
    summary = summarise(out, runs, comparison)
    earlier = cache(lambda: _earlier_hashes(out, summary))
    files = _files(summary, text)
    for kept in publish(out, files, untouched=lambda path: sha256_of_files([path]) in earlier()):
        logging.getLogger(__name__).warning("%s", kept)
    return summary


def _files(summary: Summary, text: Texts) -> dict[str, str | bytes]:
    return {
        TABLE: to_csv([_row(run) for run in summary["runs"]]),
        FIGURE: figures.overview(summary, text),
        REPORT: pages.report(summary, text),
        EXPLORER: pages.explorer(summary, text),
        SUMMARY: to_json(summary),  # last, since it marks a demo as finished
    }


def _earlier_hashes(out: Path, today: Summary) -> set[str]:
    """Release 0.1 kept no record, so its files are known by making them again from its summary."""
    hashes: set[str] = set()
    with suppress(OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        summary = today
        if (out / SUMMARY).exists():
            read = json.loads(read_verbatim(out / SUMMARY, limit=_LARGEST_SUMMARY))
            summary = {key: read[key] for key in today}
        for language in ("en", "ko"):
            made = {name: sha256(data) for name, data in _files(summary, Texts(language)).items()}
            hashes |= {made[name] for name in made if name != SUMMARY}
            # Any summary gives itself again. The explorer holds its runs, and so can vouch for it.
            if made[EXPLORER] == sha256_of_files(filter(Path.is_file, [out / EXPLORER])):
                hashes.add(made[SUMMARY])
    return hashes


def _row(run: Run) -> dict[str, Any]:
    facts = ("method", "task", "seed", "status", "step", "wall_seconds", "peak_memory_mb", "folder")
    row = {key: run[key] for key in facts}
    for name, before in run["before"].items():
        row |= {f"before {name}": before, f"after {name}": run["after"].get(name)}
    return row | dict(run["budget"])
