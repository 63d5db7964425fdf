"""The agent trainer's settings, and the combinations of them that are refused."""

from typing import Literal, Self

from pydantic import Field, NonNegativeInt, PositiveFloat, model_validator

from rl_core.algorithms.objective import ObjectiveConfig
from rl_core.algorithms.task_config import TaskName
from rl_core.algorithms.trainer import Count, Share
from rl_core.tasks.episodes.environment import MAX_TURNS

_OF_GRPO = ("loss", "advantages", "minibatches", "epochs", "clip", "clip_high", "max_lag")


class AgentConfig(ObjectiveConfig):
    """docs/agents.md describes each setting."""

    trainer: Literal["agent"] = "agent"
    task: TaskName = "calculator"
    base: str = "agent-base"
    prompts: Count = 16
    max_turns: int = Field(MAX_TURNS, gt=0, le=1000)
    credit: Literal["outcome", "process"] = "outcome"
    process_reward: Literal["none", "every_call", "first_call"] = "none"
    process_weight: PositiveFloat = 0.5
    discount: Share = 0.9
    algorithm: Literal["grpo", "reinforce"] = "grpo"
    average: Literal["response", "token", "constant"] = "token"
    learning_rate: PositiveFloat = 5e-4
    max_lag: NonNegativeInt = 0

    @model_validator(mode="after")
    def _each_setting_is_used(self) -> Self:
        if self.credit == "outcome":
            why = "credit is outcome. Set credit to process"
            self._refuse_changes(("process_reward", "process_weight", "discount"), why)
        if self.algorithm == "reinforce":
            why = "algorithm is reinforce, which updates once on fresh episodes. Set it to grpo"
            self._refuse_changes((*_OF_GRPO, "average"), why)
        elif self.credit == "process":
            why = "credit is process, which compares turn by turn. Set credit to outcome"
            self._refuse_changes(["advantages"], why)
        return self
