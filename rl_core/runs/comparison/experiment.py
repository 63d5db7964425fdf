"""A comparison from start to end: plan it, check it, train every seed, and judge."""

import logging
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from statistics import fmean
from typing import Any

from rl_core import maths
from rl_core.algorithms import TrainerConfig
from rl_core.errors import InputError, suggest
from rl_core.files import to_json
from rl_core.publishing import publish
from rl_core.runs import folder
from rl_core.runs.card import Card, new_card
from rl_core.runs.comparison import budgets, verdicts
from rl_core.runs.comparison.budgeted import SPENT, held_to
from rl_core.runs.comparison.budgets import Budget
from rl_core.runs.comparison.fairness import refuse_differences
from rl_core.runs.comparison.plan import (
    RESULT,
    SCHEMA_VERSION,
    Recipes,
    claimed,
    read_json,
    usual_home,
)
from rl_core.runs.inspection import figure_faults
from rl_core.runs.parallel import OnProgress, train_all
from rl_core.runs.recipe import make_trainer

Result = dict[str, Any]
_MOST_OFF_BUDGET = 0.05


def compare(
    configs: Mapping[str, TrainerConfig],
    out: str | Path | None = None,
    *,
    seeds: int = 8,
    budget: tuple[str, int] | None = None,
    metric: str | None = None,
    jobs: int | None = None,
    on_progress: OnProgress | None = None,
) -> Result:
    """Judge each named config against the first, on `seeds` seeds from the configs' own upwards.

    `budget` is (unit, amount). The same call again resumes. docs/experiments.md has the rules.
    """
    if len(configs) < 2 or seeds < 1:
        raise InputError("A comparison needs two recipes or more, and at least one seed.")
    inputs = _check_before_training(configs, metric)
    allowed = Budget(*budget) if budget else budgets.planned_budget(configs)
    budgets.check_budget(configs, allowed)
    held = held_to(allowed, configs)
    plan = {name: config.model_dump(mode="json") for name, config in held.items()}
    home = Path(out) if out else usual_home(plan, inputs)
    first = next(iter(configs.values())).seed
    numbers = list(range(first, first + seeds))
    runs = {
        name: [home / f"{place}-{_slug(name)}" / f"seed-{seed}" for seed in numbers]
        for place, name in enumerate(configs, start=1)
    }
    every = {
        runs[name][index]: config.model_copy(update={"seed": seed})
        for index, seed in enumerate(numbers)
        for name, config in held.items()
    }
    with claimed(home, plan, inputs, seeds) as earlier:
        cards = train_all(every, jobs=jobs, on_progress=on_progress)
        _refuse_edits(cards)
        for index in range(seeds):  # a base model's file may have changed between two runs
            refuse_differences({name: cards[its[index]] for name, its in runs.items()})
        metric = metric or _usual_metric(next(iter(cards.values()))["before"])

        def judged(numbers: Sequence[int], metric: str, earlier: Sequence[int]) -> Result:
            finished = {n: {r: cards[r] for r in its[: len(numbers)]} for n, its in runs.items()}
            recipes = [_describe(n, held[n], its, metric, allowed) for n, its in finished.items()]
            return {
                "schema_version": SCHEMA_VERSION,
                "metric": metric,
                "seeds": numbers,
                "alpha": verdicts.ALPHA,
                "seeds_needed": maths.seeds_needed(len(configs) - 1, verdicts.ALPHA),
                "earlier_seed_counts": earlier,
                "budget": allowed._asdict(),
                "recipes": recipes,
                "comparisons": _judge(recipes, allowed),
            }

        def untouched(path: Path) -> bool:
            """Release 0.1 kept no record, so its result is known by judging its seeds again."""
            with suppress(ValueError, LookupError, TypeError, RecursionError):
                old = read_json(path)
                return bool(old == judged(old["seeds"], old["metric"], old["earlier_seed_counts"]))
            return False

        result = judged(numbers, metric, earlier)
        for kept in publish(home, {RESULT: to_json(result)}, untouched=untouched):
            logging.getLogger(__name__).warning("%s", kept)
    return result | {"folder": str(home)}


def _check_before_training(configs: Mapping[str, TrainerConfig], metric: str | None) -> Recipes:
    """Returns the hashes of each recipe's data and code."""
    if metric == "loss":
        raise InputError("metric: a verdict takes higher as better. Choose an accuracy, not loss.")
    cards = {}
    for name, config in configs.items():
        try:
            trainer = make_trainer(config)
        except InputError as error:
            raise InputError(f"{name}: {error}") from None
        cards[name] = new_card(trainer, {})
    refuse_differences(cards)
    if metric and metric not in (figures := trainer.evaluate()):
        raise InputError(f"metric: there is no '{metric}'. {suggest(metric, figures)}")
    return {
        name: card["data"] | {key: its["sha256"] for key, its in card.get("code", {}).items()}
        for name, card in cards.items()
    }


def _refuse_edits(cards: Mapping[Path, Card]) -> None:
    """A finished run is not trained again, so its card may have been lying there for long."""
    for run, card in cards.items():
        for fault in figure_faults(run, card):
            raise InputError(f"{fault} Restore it, or move {run} away to train that seed again.")


def _usual_metric(figures: Mapping[str, float]) -> str:
    return "pass@1" if "pass@1" in figures else next(name for name in figures if name != "loss")


def _slug(name: str) -> str:
    return re.sub(r"[^\w-]+", "-", name).strip("-")[:40]


def _describe(
    name: str, config: TrainerConfig, cards: Mapping[Path, Card], metric: str, budget: Budget
) -> Result:
    scores = [card["after"][metric] for card in cards.values()]
    middle, interval = verdicts.estimate(scores)
    return {
        "name": name,
        "scores": scores,
        "iqm": middle,
        "interval": interval,
        "spent": [_spent(run, card, config, budget.unit) for run, card in cards.items()],
        "costs": [card["budget"] for card in cards.values()],
        "peak_memory_mb": [card["peak_memory_mb"] for card in cards.values()],
        "wall_seconds": [card["wall_seconds"] for card in cards.values()],
        "runs": [f"{run.parent.name}/{run.name}" for run in cards],
    }


def _spent(run: Path, card: Card, config: TrainerConfig, unit: str) -> int:
    """As counted in training. Where nothing counts a unit, every step used the same amount."""
    if counted := card["budget"].get(unit):
        return int(counted)
    if "recipe" in card["config"]:
        return int(folder.read_metrics(run, card["step"])[-1][SPENT])
    return int(card["step"] * (config.step_cost()[unit] or 0))


def _judge(recipes: list[Result], budget: Budget) -> list[Result]:
    """A recipe that missed the budget, as one with few and costly steps can, gets no verdict."""
    off = {
        recipe["name"]
        for recipe in recipes
        if abs(fmean(recipe["spent"]) / budget.amount - 1) > _MOST_OFF_BUDGET
    }
    withheld = {"verdict": "inconclusive", "reason": "off_budget"}
    return [
        pair | withheld if off & {pair["recipe"], pair["baseline"]} else pair
        for pair in verdicts.judge({recipe["name"]: recipe["scores"] for recipe in recipes})
    ]
