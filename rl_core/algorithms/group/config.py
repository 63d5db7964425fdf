"""The group trainer's settings, and the combinations of them that are refused."""

from collections.abc import Mapping
from typing import Any, Literal, Self

from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveFloat, model_validator

from rl_core.algorithms.objective import ObjectiveConfig
from rl_core.algorithms.trainer import Costs, Count
from rl_core.errors import InputError
from rl_core.lm.real.models import is_real
from rl_core.lm.real.settings import RealModelSettings

REAL_TOKENS = 256  # a real model's `max_tokens`, where a recipe gives none


class GroupConfig(RealModelSettings, ObjectiveConfig):
    """docs/group-trainer.md describes each setting."""

    trainer: Literal["group"] = "group"
    prompts: Count = 32
    temperature: PositiveFloat = 1.0
    max_tokens: Count | None = 24
    dynamic_sampling: bool = False
    max_rounds: int = Field(3, gt=0, le=1000)
    sampler_bits: int | None = Field(None, ge=2, le=16)
    correction: Literal["none", "recomputed", "per_token", "weighted", "recentred"] = "recomputed"
    correction_cap: float = Field(2.0, ge=1)
    reward: Literal["weighted", "correct"] = "weighted"
    shuffle_rewards: bool = False
    overlong_buffer: NonNegativeInt = 0
    token_price: NonNegativeFloat = 0.0
    shots: bool = True
    eval_samples: int = Field(1, gt=0, le=4096)

    @model_validator(mode="before")
    @classmethod
    def _a_real_model_gets_more_room(cls, given: Any) -> Any:
        if given.get("max_tokens") is None and is_real(str(given.get("base"))):
            return given | {"max_tokens": REAL_TOKENS}
        return given

    @model_validator(mode="after")
    def _the_base_uses_its_settings(self) -> Self:
        if self.is_real:
            self._refuse_changes(["sampler_bits"], "base is a real model. Use a tiny one")
        else:
            own = [*RealModelSettings.model_fields, "shots", "eval_samples"]
            self._refuse_changes(own, f"base is {self.base}. Set base to a real model")
        return self

    @model_validator(mode="after")
    def _minibatches_hold_whole_groups(self) -> Self:
        if self.prompts % self.minibatches:
            raise InputError(
                f"prompts ({self.prompts}) must be a multiple of minibatches ({self.minibatches})",
                "prompts",
                "minibatches",
            )
        return self

    @model_validator(mode="after")
    def _the_sampler_uses_its_settings(self) -> Self:
        if not self.dynamic_sampling:
            self._refuse_changes(["max_rounds"], "there is one round. Set dynamic_sampling")
        if self.sampler_bits is None:
            self._refuse_changes(["correction"], "the policy is its own sampler. Set sampler_bits")
        if self.correction in ("none", "recomputed"):
            why = "there are no weights to cap. Set correction to per_token, weighted or recentred"
            self._refuse_changes(["correction_cap"], why)
        return self

    @property
    def is_real(self) -> bool:
        return is_real(self.base)

    def step_cost(self) -> Costs:
        return super().step_cost() | ({"responses": None} if self.dynamic_sampling else {})

    def spent(self, unit: str, metrics: Mapping[str, float]) -> int | None:
        if unit == "responses" and self.dynamic_sampling:  # dropped groups cost as much
            return int(metrics["groups_sampled"]) * self.group
        return super().spent(unit, metrics)

    def most_spent(self, unit: str) -> int | None:
        if unit == "responses" and self.dynamic_sampling:
            return self.responses * self.max_rounds
        return super().most_spent(unit)
