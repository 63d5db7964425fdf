"""`compare`."""

import json
import re
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING, Annotated, Any

import typer

from rl_core import workspace
from rl_core.cli.common import (
    AsJson,
    Code,
    Language,
    Settings,
    parse_settings,
    recipe_name,
    run_code,
)
from rl_core.cli.many_runs import progress_of_runs
from rl_core.errors import InputError

if TYPE_CHECKING:
    from rl_core.algorithms import TrainerConfig

app = typer.Typer()
_SETTING = r"[\w.]+="


@app.command()
def compare(
    recipes: Annotated[
        list[str],
        typer.Argument(
            metavar="RECIPE RECIPE ...",
            help="Names or files. The first is the baseline. RECIPE,KEY=VALUE changes just one.",
        ),
    ],
    seeds: Annotated[int, typer.Option(min=1, max=1000, help="Runs of each recipe.")] = 8,
    budget: Annotated[
        str | None,
        typer.Option(metavar="UNIT=N", help="What each run may spend, such as responses=7680."),
    ] = None,
    settings: Settings = None,
    metric: Annotated[str | None, typer.Option(help="Default: pass@1 or return.")] = None,
    jobs: Annotated[int | None, typer.Option(min=1, help="The most runs at once.")] = None,
    out: Annotated[Path | None, typer.Option(help="Default: under runs/.")] = None,
    lang: Annotated[Language | None, typer.Option(help="Of the pages.")] = None,
    code: Code = None,
    as_json: AsJson = False,
) -> None:
    """Train recipes on the same seeds and budget, and judge each. Repeat the command to resume."""
    run_code(code)
    # One --set may be followed by several settings, which arrive among the recipes.
    loose = [t for t in recipes if re.match(_SETTING, t) and not Path(_split(t)[0]).is_file()]
    shared, allowed = parse_settings(settings, loose), _parse_budget(budget)
    named = [text for text in recipes if text not in loose]
    if len(named) < 2:
        raise InputError("Name two recipes or more: rl-core compare cartpole-ppo cartpole-grpo")
    from rl_core import runs
    from rl_core.runs.report import write_report

    configs = _load(named, shared, steps_are_free=allowed is None)
    with progress_of_runs("Comparing") as on_progress:
        result = runs.compare(
            configs,
            out,
            seeds=seeds,
            budget=allowed,
            metric=metric,
            jobs=jobs,
            on_progress=on_progress,
        )
    home = Path(result.pop("folder"))
    folders = {each["name"]: [home / run for run in each["runs"]] for each in result["recipes"]}
    if any(config.device == "auto" for config in configs.values()):
        chosen = runs.read_card(home / result["recipes"][0]["runs"][0])["device"]
        print(f"device: auto chose {chosen}", file=sys.stderr)
    write_report(home, folders, comparison=result, language=lang or workspace.system_language())
    if as_json:
        print(json.dumps(result | {"folder": str(home)}))
    else:
        print(*_table(result), "", *_verdicts(result), sep="\n")
        print(f"The report is {home / 'report.html'}")


def _split(text: str) -> list[str]:
    """A recipe, then its own settings. A file's name may look like either, as c=0.1.yaml does."""
    return [text] if Path(text).is_file() else re.split(f",(?={_SETTING})", text)


def _parse_budget(text: str | None) -> tuple[str, int] | None:
    if text is None:
        return None
    if not (found := re.fullmatch(r"(\w+)=(\d[\d_,]{0,20})", text.strip())):
        raise InputError(f"Cannot read the budget '{text}'. Write it like: --budget responses=7680")
    return found[1], int(re.sub("[_,]", "", found[2]))


def _load(
    arguments: Iterable[str], shared: Mapping[str, Any], *, steps_are_free: bool
) -> "dict[str, TrainerConfig]":
    from rl_core import runs

    configs: dict[str, TrainerConfig] = {}
    for text in arguments:
        recipe, *own = _split(text)
        overrides = {**shared, **parse_settings(own)}
        if "steps" in overrides and not steps_are_free:
            raise InputError("--budget decides the steps. Give either that or steps, not both.")
        name = unique = ",".join([recipe_name(recipe), *own])
        if name in configs:
            unique = f"{name} ({len(configs) + 1})"
        configs[unique] = runs.load_recipe(recipe, **overrides)
    return configs


def _table(result: Mapping[str, Any]) -> Iterator[str]:
    """A column for each recipe: its seeds' scores, their summary, and what a run cost."""
    recipes, budget = result["recipes"], result["budget"]
    rows = [[result["metric"], *(recipe["name"] for recipe in recipes)]]
    for index, seed in enumerate(result["seeds"]):
        rows.append([f"seed {seed}", *(_number(recipe["scores"][index]) for recipe in recipes)])
    rows.append(["interquartile mean", *(_number(recipe["iqm"]) for recipe in recipes)])
    rows.append(["95% interval", *(_range(recipe["interval"]) for recipe in recipes)])
    rows.append([budget["unit"], *(_mean(recipe["spent"]) for recipe in recipes)])
    for unit in recipes[0]["costs"][0]:
        means = [_mean([cost[unit] for cost in recipe["costs"]]) for recipe in recipes]
        if unit != budget["unit"] and set(means) != {"-"}:
            rows.append([unit, *means])
    rows.append(["seconds", *(_mean(recipe["wall_seconds"]) for recipe in recipes)])
    rows.append(["peak memory, MB", *(str(max(recipe["peak_memory_mb"])) for recipe in recipes)])

    yield f"Budget: {budget['amount']:,} {budget['unit']} a run. Costs are means over the seeds."
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for label, *cells in rows:
        yield "  ".join([label.ljust(widths[0]), *map(str.rjust, cells, widths[1:])])


def _verdicts(result: Mapping[str, Any]) -> Iterator[str]:
    pairs = result["comparisons"]
    for pair in pairs:
        corrected = f", corrected to {pair['p_adjusted']:.3g}" if len(pairs) > 1 else ""
        yield f"{pair['recipe']} against {pair['baseline']}: {pair['verdict']}"
        yield (
            f"  difference {_number(pair['difference'])} (95% interval {_range(pair['interval'])}),"
            f" Wilcoxon p {pair['p']:.3g}{corrected}"
        )
        if pair["reason"] == "off_budget":
            yield "  No verdict: a recipe's steps are too costly to meet this budget. Raise it."
    if len(result["seeds"]) < result["seeds_needed"]:
        yield f"Too few seeds for any verdict. Use --seeds {result['seeds_needed']} or more."
    elif any(pair["verdict"] == "inconclusive" for pair in pairs):
        yield "Inconclusive does not mean equal: the interval shows what gap is still plausible."
    if earlier := result["earlier_seed_counts"]:
        counts = " and ".join(map(str, earlier))
        yield f"Seeds were added after a verdict on {counts}, which makes a false one more likely."


def _number(value: float) -> str:
    return f"{value:.1f}" if abs(value) >= 10 else f"{value:.3f}"


def _range(interval: Sequence[float] | None) -> str:
    return " to ".join(map(_number, interval)) if interval else "-"


def _mean(values: Sequence[Any]) -> str:
    return "-" if None in values else f"{fmean(values):,.0f}"
