"""What a report says, gathered from run folders as plain JSON values."""

import json
import math
import os
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

from rl_core.errors import InputError
from rl_core.runs.card import read_card
from rl_core.runs.folder import read_metrics
from rl_core.runs.recipe import in_full
from rl_core.runs.report.answers import before_and_after
from rl_core.tasks.registry import TASKS

SCHEMA_VERSION = 1
Run = dict[str, Any]
Summary = dict[str, Any]
Curve = list[dict[str, Any]]
_MOST_POINTS = 200  # of a training curve, so that a long run does not make a large page
_SIZES = ("problems", "episodes", "pairs")  # of the held-out set: counts, not results


def summarise(
    out: Path, runs: Mapping[str, Sequence[str | Path]], comparison: Mapping[str, Any] | None
) -> Summary:
    described = [
        _describe(method, Path(folder), out, comparison)
        for method, folders in runs.items()
        for folder in folders
    ]
    summary = {"schema_version": SCHEMA_VERSION, "runs": described, "comparison": comparison}
    # A browser refuses JSON that holds NaN or Infinity, so they become null.
    return dict(json.loads(json.dumps(summary), parse_constant=lambda _: None))


def methods(summary: Summary) -> list[str]:
    return list(dict.fromkeys(run["method"] for run in summary["runs"]))


def by_task(summary: Summary) -> list[list[Run]]:
    """The runs that may share an axis: those of one task, scored by one metric."""
    groups = defaultdict(list)
    for run in summary["runs"]:
        groups[run["task"], run["metric"]].append(run)
    return list(groups.values())


def settings_of(run: Run) -> dict[str, Any]:
    """A comparison may wrap a recipe in a trainer that holds it to a budget. This looks inside."""
    return dict(run["config"].get("recipe", run["config"]))


def cost_unit(summary: Summary) -> str:
    """What curves are drawn against: the budget that was held equal, if there is one."""
    return str(summary["comparison"]["budget"]["unit"]) if summary["comparison"] else "step"


def _describe(method: str, folder: Path, out: Path, comparison: Mapping[str, Any] | None) -> Run:
    card = read_card(folder)
    seed = card["config"]["seed"]
    # A comparison may wrap a recipe in a trainer that holds it to a budget.
    settings = card["config"].get("recipe", card["config"]) | {"seed": seed}
    # A run that was killed has logged steps that its card, and its weights, do not include.
    rows = read_metrics(folder, card["step"])
    results = [name for name in card["before"] if name not in _SIZES]
    if not results:
        raise InputError(f"{folder}: its card has no held-out result. Leave it out of the report.")
    metric = next((name for name in ("pass@1", "return") if name in results), results[0])
    if comparison:
        metric = comparison["metric"]
        (recipe,) = (recipe for recipe in comparison["recipes"] if recipe["name"] == method)
        total = recipe["spent"][comparison["seeds"].index(seed)]
        _fill_in_budget(rows, comparison["budget"]["unit"], total / card["step"])
    return {
        "method": method,
        "task": _task(settings),
        "metric": metric,
        "seed": seed,
        "folder": _relative(folder, out),
        **{key: card[key] for key in ("status", "step", "wall_seconds", "peak_memory_mb")},
        "budget": card["budget"],
        "before": card["before"],
        "after": card.get("after") or {},
        "config": card["config"],
        "custom_parts": card["custom_parts"],
        "registered": [*card.get("code", ())],
        "reward_functions": card.get("rewards", {}).get("functions", []),
        "held_out": _held_out(card["evaluations"], rows, [*results, metric]),
        "training": _training(rows),
        "answers": before_and_after(folder, card, settings),
    }


def _task(settings: Mapping[str, Any]) -> str:
    """Runs of one task share a chart. Rows are told apart by their file."""
    settings = in_full(settings)
    if settings.get("trainer") == "pretrain":
        return "pretraining"
    file = Path(settings["data"]).name if settings.get("data") else ""
    task = settings.get("task") or ""
    own_data = task in TASKS and TASKS[task].needs_data and file
    return str(settings.get("env") or (f"{task}: {file}" if own_data else task) or file or "task")


def _fill_in_budget(rows: Curve, unit: str, per_step: float) -> None:
    """Cards do not count every unit. Then a wrapper has logged it, or each step cost the same."""
    for row in rows:
        spent = row.setdefault("spent", {})
        spent[unit] = spent.get(unit) or row.get("budget_spent", round(row["step"] * per_step))


def _relative(folder: Path, out: Path) -> str:
    """Reports get passed around, so one does not spell out its writer's home folder."""
    try:
        return Path(os.path.relpath(folder, out)).as_posix()
    except ValueError:  # on another drive
        return folder.name


def _position(row: Mapping[str, Any]) -> dict[str, float]:
    spent = row.get("spent") or {}
    return {"step": row["step"]} | {unit: n for unit, n in spent.items() if n is not None}


def _held_out(evaluations: Curve, rows: Curve, results: Sequence[str]) -> Curve:
    positions = {row["step"]: _position(row) for row in rows}
    positions[0] = dict.fromkeys(_position(rows[-1]) if rows else ["step"], 0)
    return [
        {
            "at": positions.get(figures["step"], {"step": figures["step"]}),
            "values": {name: figures.get(name) for name in results},
        }
        for figures in evaluations
    ]


def _training(rows: Curve) -> Curve:
    """Each point holds the means of one or more neighbouring steps."""
    size = max(math.ceil(len(rows) / _MOST_POINTS), 1)
    points = []
    for start in range(0, len(rows), size):
        stretch, values = rows[start : start + size], defaultdict(list)
        for row in stretch:
            for name, value in row.items():
                if isinstance(value, int | float) and name not in ("schema_version", "step"):
                    values[name].append(value)
        means = {name: float(f"{fmean(found):.6g}") for name, found in values.items()}
        points.append({"at": _position(stretch[-1]), "values": means})
    return points
