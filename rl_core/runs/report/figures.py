"""A report's two drawings of each task: the learning curves, and the results seed by seed."""

import textwrap
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from typing import Any, NamedTuple

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from rl_core import plots
from rl_core.plots.style import to_png
from rl_core.runs.report.summary import Run, Summary, by_task, cost_unit, methods
from rl_core.runs.report.texts import Texts

Drawing = Callable[[Axes, Sequence[Run], Summary, Texts], None]
WIDTH, HEIGHT = 4.8, 3.6  # inches: two fit across a page, and one can be read on a phone
_COLOURS = (plots.BLUE, plots.ORANGE, plots.GREEN, plots.PURPLE, plots.RED, plots.SKY, plots.GREY)
_MARKERS = ("o", "s", "^", "D", "v", "P")  # one fewer than the colours, so pairs seldom repeat


class Look(NamedTuple):
    """A method differs from the others in shape as well as in colour."""

    color: str
    marker: str


def looks(summary: Summary) -> dict[str, Look]:
    return {
        method: Look(_COLOURS[index % len(_COLOURS)], _MARKERS[index % len(_MARKERS)])
        for index, method in enumerate(methods(summary))
    }


def overview(summary: Summary, text: Texts) -> bytes:
    """All the drawings as one PNG, with a row for each task."""
    groups = by_task(summary)
    with _style():
        drawing = Figure(figsize=(2 * WIDTH, _height(summary) * len(groups)))
        grid = drawing.subplots(len(groups), 2, squeeze=False)
        for (left, right), runs in zip(grid, groups, strict=True):
            draw_curves(left, runs, summary, text)
            draw_results(right, runs, summary, text)
        if not summary["comparison"]:  # the picture will travel without the page's warning
            drawing.supxlabel(text(caveat(summary)), fontsize=10, color="#444444")
        return to_png(drawing)


def panel(draw: Drawing, runs: Sequence[Run], summary: Summary, text: Texts) -> bytes:
    with _style():
        drawing = Figure(figsize=(WIDTH, _height(summary)))
        draw(drawing.subplots(), runs, summary, text)
        return to_png(drawing)


def caveat(summary: Summary) -> str:
    """The key of the text that says why a report without a comparison ranks nothing."""
    return "one_seed" if len(summary["runs"]) == len(methods(summary)) else "untested"


def draw_curves(axes: Axes, runs: Sequence[Run], summary: Summary, text: Texts) -> None:
    metric, unit, look = runs[0]["metric"], cost_unit(summary), looks(summary)
    named = {}
    crowded = len(runs) > len({run["method"] for run in runs})
    weight = {"linewidth": 1, "markersize": 3, "alpha": 0.75} if crowded else {}
    for run in runs:
        spent = [point["at"].get(unit) for point in run["held_out"]]
        scores = [point["values"][metric] for point in run["held_out"]]
        style: dict[str, Any] = look[run["method"]]._asdict() | weight
        (named[run["method"]],) = axes.plot(spent, scores, clip_on=False, **style)
    axes.set_title(text("curves.title", task=text.task(runs[0]["task"])), pad=10)
    axes.set(xlabel=text.name(unit).capitalize(), xlim=(0, None))
    axes.set_ylabel(text("axis.held_out", metric=text.name(metric)))
    axes.xaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter("{x:,.0f}")
    if _is_share(metric):
        axes.set_ylim(0, 1)
    _legend(axes, named)


def draw_results(axes: Axes, runs: Sequence[Run], summary: Summary, text: Texts) -> None:
    metric, look = runs[0]["metric"], looks(summary)
    rows = list(dict.fromkeys(run["method"] for run in runs))
    for row, method in enumerate(rows):
        seeds = [run for run in runs if run["method"] == method]
        style: dict[str, Any] = look[method]._asdict() | {"clip_on": False, "linestyle": ""}
        for index, run in enumerate(seeds):
            height = row + 0.4 * ((index + 0.5) / len(seeds) - 0.5)  # so that ties stay apart
            before, after = run["before"][metric], run["after"].get(metric)
            axes.plot([before, after], [height] * 2, color="#CCCCCC", linewidth=1)
            axes.plot([before], [height], markerfacecolor="white", **style)
            axes.plot([after], [height], **style)
    key = {
        text("before"): Line2D([], [], color="k", marker="o", ls="", markerfacecolor="white"),
        text("after"): Line2D([], [], color="k", marker="o", ls=""),
    }
    for recipe in summary["comparison"]["recipes"] if summary["comparison"] else []:
        if recipe["name"] in rows:
            height = rows.index(recipe["name"]) + 0.33
            axes.plot(recipe["interval"] or [None] * 2, [height] * 2, color="k")
            (key[text("iqm.legend")],) = axes.plot([recipe["iqm"]], [height], "k|-", markersize=9)
    axes.set_title(text("results.title", task=text.task(runs[0]["task"])), pad=10)
    axes.set_xlabel(text("axis.held_out", metric=text.name(metric)))
    axes.set_yticks(range(len(rows)), [_wrapped(method, 16) for method in rows])
    axes.set_ylim(len(rows) - 0.45, -0.55)
    axes.grid(False, axis="y")
    if _is_share(metric):
        axes.set_xlim(0, 1)
    _legend(axes, key)


def _legend(axes: Axes, named: dict[str, Line2D]) -> None:
    """Under the axes, where it hides no data, in as many columns as fit."""
    labels = [_wrapped(name, 44) for name in named]
    columns = max(min(52 // (max(map(len, labels)) + 5), 4), 1)
    place: dict[str, Any] = {"loc": "upper center", "bbox_to_anchor": (0.5, -0.2), "ncols": columns}
    axes.legend([*named.values()], labels, fontsize=9, columnspacing=1, handletextpad=0.4, **place)


def _wrapped(name: str, width: int) -> str:
    return textwrap.fill(name, width, max_lines=4, placeholder="…")


def _height(summary: Summary) -> float:
    return HEIGHT + 0.4 * max(len(methods(summary)) - 5, 0)


def _is_share(metric: str) -> bool:
    """A share is drawn on its whole scale, so that a small gap looks small."""
    return metric.startswith("pass@") or metric in ("greedy", "accuracy", "without_tool")


def _style() -> AbstractContextManager[None]:
    plots.use_style()
    return matplotlib.rc_context({"text.parse_math": False})  # a `$` in a name is only a `$`
