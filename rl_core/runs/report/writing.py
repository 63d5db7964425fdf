"""The files of a report."""

import logging
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from rl_core.errors import InputError
from rl_core.files import to_json
from rl_core.publishing import publish
from rl_core.runs.report import earlier, figures, pages, spreadsheet
from rl_core.runs.report.summary import Summary, summarise
from rl_core.runs.report.texts import Texts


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
    files: dict[str, str | bytes] = {
        "runs.csv": spreadsheet.table_of(summary["runs"]),
        "curves.png": figures.overview(summary, text),
        **pages.in_both_languages(summary, language),
        "summary.json": to_json(summary),  # last, since it marks a demo as finished
    }
    for kept in publish(out, files, untouched=earlier.recogniser(out, summary)):
        logging.getLogger(__name__).warning("%s", kept)
    return summary
