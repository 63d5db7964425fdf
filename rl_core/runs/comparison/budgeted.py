"""Holding a trainer to a budget when the cost of its steps is not known in advance.

Stopping it when the budget runs out would not be fair: its learning rate would still be high,
while its rival's had fallen to 0. So its schedule follows the share of the budget spent.
"""

from collections.abc import Mapping
from pathlib import Path
from statistics import fmean
from typing import Any, Literal

import torch
from pydantic import PositiveInt
from torch import Tensor

from rl_core import metering
from rl_core.algorithms import TrainerConfig
from rl_core.algorithms.kind import Kind
from rl_core.algorithms.trainer import Sample, Trainer
from rl_core.errors import InputError
from rl_core.runs.comparison.budgets import Budget, Unit
from rl_core.runs.recipe import kind_of, make_trainer, parse_config
from rl_core.runs.trainers import KINDS
from rl_core.user_code import Origin

SPENT = "budget_spent"
_COUNTERS = "budgeted"


class BudgetedConfig(TrainerConfig):
    """`recipe` may spend `amount` of `unit`, released in `steps` equal instalments."""

    trainer: Literal["budgeted"] = "budgeted"
    recipe: dict[str, Any]
    unit: Unit
    amount: PositiveInt

    def inner(self) -> TrainerConfig:
        own = {"seed": self.seed, "device": self.device}
        return parse_config(self.recipe | own, lambda _: "recipe")

    @property
    def is_real(self) -> bool:
        return self.inner().is_real

    def user_code(self) -> dict[str, Origin]:
        return self.inner().user_code()


class BudgetedTrainer(Trainer):
    config: BudgetedConfig

    def __init__(self, config: BudgetedConfig) -> None:
        self.config, self._recipe = config, config.inner()
        self._inner = make_trainer(self._recipe)
        self._spent = self._last_cost = 0

    def step(self) -> dict[str, float]:
        """As many of the recipe's steps as come nearest to the instalments so far: perhaps none."""
        self.steps_done += 1
        released, rows = self.config.amount * self.steps_done / self.config.steps, []
        while self._spent + self._last_cost / 2 < released:
            rows.append(self._inner_step())
        names = dict.fromkeys(name for row in rows for name in row)
        means = {name: fmean(row[name] for row in rows if name in row) for name in names}
        return means | {"recipe_steps": self._inner.steps_done, SPENT: self._spent}

    def evaluate(self) -> dict[str, float]:
        return self._inner.evaluate()

    def state(self) -> dict[str, Tensor]:
        counters = torch.tensor([self._inner.steps_done, self._spent, self._last_cost])
        return self._inner.state() | {_COUNTERS: counters}

    def load_state(self, state: dict[str, Tensor]) -> None:
        self._inner.steps_done, self._spent, self._last_cost = state[_COUNTERS].tolist()
        self._inner.load_state({name: v for name, v in state.items() if name != _COUNTERS})

    def export(self, folder: Path) -> None:
        self._inner.export(folder)

    def data_hashes(self) -> dict[str, str]:
        return self._inner.data_hashes()

    def facts(self) -> dict[str, Any]:
        return self._inner.facts()

    def record(self, run: Path, checkpoint: Path, card: dict[str, Any]) -> None:
        self._inner.record(run, checkpoint, card)

    def samples(self) -> list[Sample]:
        return self._inner.samples()

    def ask(self, prompt: str) -> str:
        return self._inner.ask(prompt)

    def _inner_step(self) -> dict[str, float]:
        # With this many steps planned, the share of them that is done is the share spent.
        done, unit = self._inner.steps_done, self.config.unit
        planned = round(done * self.config.amount / self._spent) if done else self._recipe.steps
        self._inner.planned_steps = max(planned, done + 1)
        with metering.counting() as totals:
            metrics = self._inner.step()
        for counted in metering.UNITS:  # the card's own count must hear of it too
            if counted in totals:
                metering.count(counted, totals[counted])
        metering.note_prompts(totals.prompts)
        self._last_cost = self._recipe.spent(unit, metrics) or totals.get(unit, 0)
        if not self._last_cost:
            raise InputError(f"budget: this recipe counts no {unit}. Choose another unit.")
        self._spent += self._last_cost
        return metrics


def held_to(budget: Budget, configs: Mapping[str, TrainerConfig]) -> dict[str, TrainerConfig]:
    """Configs that spend the budget: by their number of steps, or else under a BudgetedTrainer."""
    fixed = {
        name: config.model_copy(update={"steps": budget.amount // rate})
        for name, config in configs.items()
        if (rate := config.step_cost()[budget.unit])
    }
    # Instalments in step with another recipe put the evaluations at the same costs.
    pace = next(iter((fixed or configs).values())).model_dump(include={"steps", "eval_every"})

    def wrapped(config: TrainerConfig) -> TrainerConfig:
        settings = config.model_dump(mode="json")
        if not kind_of(settings).follows_a_budget:
            raise InputError(
                f"budget: {settings['trainer']} fixes its schedule in steps, so it cannot follow "
                f"{budget.unit}. State the budget in responses or examples."
            )
        shared = {key: settings[key] for key in TrainerConfig.model_fields}
        del settings["seed"]
        return BudgetedConfig(**shared | pace | budget._asdict(), recipe=settings)

    return {name: fixed.get(name) or wrapped(config) for name, config in configs.items()}


KINDS["budgeted"] = Kind(BudgetedConfig, BudgetedTrainer)
