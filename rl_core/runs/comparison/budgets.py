"""What each recipe spends, and giving them all the same amount of it."""

import math
from collections.abc import Mapping
from typing import Literal, NamedTuple, get_args

from rl_core.algorithms import TrainerConfig
from rl_core.errors import InputError, suggest

# Without a stated budget, the first of these that suits every recipe is used.
Unit = Literal[
    "environment_steps", "episodes", "responses", "examples", "generated_tokens", "processed_tokens"
]
UNITS: tuple[Unit, ...] = get_args(Unit)


class Budget(NamedTuple):
    unit: str
    amount: int


def planned_budget(configs: Mapping[str, TrainerConfig]) -> Budget:
    """The budget that the recipes already agree on, as far as their settings fix it."""
    shared = _shared_units(configs)
    for unit in shared:
        plans = {n: rate * c.steps for n, c in configs.items() if (rate := c.step_cost()[unit])}
        if len(set(plans.values())) > 1:
            listed = ", ".join(f"{name} {amount:,}" for name, amount in plans.items())
            raise InputError(
                f"The budgets differ, in {unit}: {listed}. "
                f"State one for all, such as --budget {unit}={_whole(configs, unit, plans)}"
            )
        if plans:
            return Budget(unit, next(iter(plans.values())))
    first = next(iter(configs.values()))
    for unit in shared:  # every recipe resamples, so allow the most that the first could
        if most := first.most_spent(unit):
            return Budget(unit, first.steps * most)
    raise InputError(
        f"{' and '.join(configs)} learn from different things, and their settings fix no common "
        f"budget. State one, such as --budget {shared[0]}=1000000"
    )


def check_budget(configs: Mapping[str, TrainerConfig], budget: Budget) -> None:
    unit, amount = budget
    shared = _shared_units(configs)
    if unit not in shared:
        raise InputError(
            f"budget: these recipes do not all spend '{unit}'. {suggest(unit, shared)}"
        )
    if amount < 1:
        raise InputError(f"budget: {amount} {unit} would train nothing. Give 1 or more.")
    for name, config in configs.items():
        if (rate := config.step_cost()[unit]) and amount % rate:
            raise InputError(
                f"budget: a step of {name} takes {rate:,} {unit}, which does not divide "
                f"{amount:,}. Try --budget {unit}={_whole(configs, unit, {name: amount})}"
            )


def _shared_units(configs: Mapping[str, TrainerConfig]) -> list[Unit]:
    shared = [unit for unit in UNITS if all(unit in c.step_cost() for c in configs.values())]
    if not shared:
        raise InputError(f"{' and '.join(configs)} spend nothing in common. Compare on one task.")
    return shared


def _whole(configs: Mapping[str, TrainerConfig], unit: str, amounts: Mapping[str, int]) -> int:
    """Near the least of `amounts`, a budget that every recipe can spend in whole steps."""
    common = math.lcm(*(config.step_cost()[unit] or 1 for config in configs.values()))
    return max(round(min(amounts.values()) / common), 1) * common
