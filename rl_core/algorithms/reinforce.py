"""REINFORCE: play whole episodes, and weight each action's log-prob by what followed it."""

from collections.abc import Callable
from typing import Literal, Self

import torch
from pydantic import Field, PositiveFloat, PositiveInt, model_validator
from torch import Tensor

from rl_core import devices, envs, maths
from rl_core.algorithms.environment import EnvironmentTrainer, EpisodicConfig, episode_metrics
from rl_core.algorithms.network import NetworkTrainer
from rl_core.algorithms.trainer import Costs, Count
from rl_core.errors import InputError
from rl_core.seeding import random_stream


class ReinforceConfig(EpisodicConfig):
    """docs/environments.md describes each setting."""

    trainer: Literal["reinforce"] = "reinforce"
    width: PositiveInt = Field(64, le=8192)
    episodes: Count = 16
    baseline: bool = True
    learning_rate: PositiveFloat = 5e-3

    @model_validator(mode="after")
    def _a_baseline_has_other_episodes(self) -> Self:
        if self.baseline and self.episodes < 2:
            raise InputError(
                "the baseline needs 2 episodes or more. Add some, or turn it off",
                "episodes",
                "baseline",
            )
        return self

    def step_cost(self) -> Costs:
        return {"environment_steps": None, "episodes": self.episodes}


class ReinforceTrainer(NetworkTrainer[envs.Network], EnvironmentTrainer):
    """A function given as `loss`, with the arguments of `reinforce_loss`, replaces it."""

    config: ReinforceConfig

    def __init__(
        self, config: ReinforceConfig, *, loss: Callable[..., Tensor] | None = None
    ) -> None:
        self.config = config
        self._envs, self._loss = config.make_envs(config.episodes), loss or maths.reinforce_loss
        model = envs.Network(
            self._envs[0], random_stream(config.seed, "weights"), width=config.width
        )
        super().__init__(model, [torch.optim.Adam(model.parameters())], parts={"loss": loss})

    def step(self) -> dict[str, float]:
        config = self.config
        played = envs.play_episodes(self._envs, self.policy, config.seed, self.steps_done)
        steps = devices.moved(played, self.device)
        weights = maths.rewards_to_go(steps.rewards, config.discount)
        if config.baseline:
            weights = maths.subtract_baseline(weights, steps.mask)

        every = self.model(steps.observations).log_softmax(dim=-1)
        logprobs = every.gather(-1, steps.actions[..., None]).squeeze(-1)
        loss = self._loss(logprobs, weights, steps.mask)
        length = self._descend(loss, config.learning_rate * self._remaining())
        self.steps_done += 1
        return episode_metrics(steps.rewards.sum(dim=1).tolist()) | {
            "loss": loss.item(),
            "entropy": maths.entropy(every[steps.mask]).mean().item(),
            "gradient_norm": length,
        }

    def policy(self, observations: Tensor) -> Tensor:
        return self.model.forward(observations)
