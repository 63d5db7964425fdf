"""An actor and a critic that learn from short stretches of play.

Actor-critic makes one update from each batch. PPO reuses the batch, under a clip.
"""

from collections.abc import Callable
from typing import Literal, Self

import torch
from pydantic import Field, NonNegativeFloat, PositiveFloat, PositiveInt, model_validator
from torch import Tensor
from torch.nn import functional

from rl_core import devices, envs, maths
from rl_core.algorithms.environment import EnvironmentTrainer, EpisodicConfig, episode_metrics
from rl_core.algorithms.network import NetworkTrainer
from rl_core.algorithms.trainer import Costs, Count, Share, averaged
from rl_core.errors import InputError
from rl_core.seeding import random_stream

Function = Callable[..., Tensor]


class _CriticConfig(EpisodicConfig):
    """docs/environments.md describes each setting."""

    width: PositiveInt = Field(64, le=8192)
    envs: Count = 16
    horizon: Count = 128
    lam: Share = 0.95
    reward_scale: PositiveFloat = 1.0
    entropy_weight: NonNegativeFloat = 0.0
    learning_rate: PositiveFloat = 1e-3

    def step_cost(self) -> Costs:
        return {"environment_steps": self.envs * self.horizon}


class ActorCriticConfig(_CriticConfig):
    trainer: Literal["actor_critic"] = "actor_critic"


class PPOConfig(_CriticConfig):
    trainer: Literal["ppo"] = "ppo"
    epochs: Count = 6
    minibatches: PositiveInt = 4
    clip_low: float = Field(0.2, gt=0, le=1)
    clip_high: PositiveFloat = 0.2

    @model_validator(mode="after")
    def _no_minibatch_is_tiny(self) -> Self:
        if 2 * self.minibatches > self.envs * self.horizon:
            raise InputError(
                "a minibatch needs 2 steps or more. Raise horizon, or lower minibatches",
                "horizon",
                "minibatches",
            )
        return self


class _CriticTrainer(NetworkTrainer[envs.Network], EnvironmentTrainer):
    """`model` is the actor. A subclass adds `_learn()`."""

    config: _CriticConfig

    def __init__(
        self, config: _CriticConfig, *, advantages: Function | None, loss: Function | None
    ) -> None:
        self.config = config
        worlds, generator = config.make_envs(config.envs), random_stream(config.seed, "weights")
        actor = envs.Network(worlds[0], generator, width=config.width)
        self.critic = envs.Network(worlds[0], generator, outputs=1, width=config.width)
        self._collector = envs.Collector(worlds, config.seed)
        self._advantages = advantages or maths.gae
        super().__init__(
            actor,
            [torch.optim.Adam([*actor.parameters(), *self.critic.parameters()], fused=True)],
            {"critic": self.critic},
            {"advantages": advantages, "loss": loss},
            {"collector": self._collector},
        )

    def step(self) -> dict[str, float]:
        config = self.config
        steps = devices.moved(self._collector.collect(self.policy, config.horizon), self.device)
        with torch.no_grad():
            values = self.critic(steps.observations).squeeze(-1)
            next_values = self.critic(steps.next_observations).squeeze(-1)
        rewards, endings = config.reward_scale * steps.rewards, (steps.terminated, steps.truncated)
        advantages = self._advantages(
            rewards, values, next_values, *endings, config.discount, config.lam
        )
        metrics = self._learn(
            steps[steps.mask], advantages.flatten(), (advantages + values).flatten()
        )
        self.steps_done += 1
        return episode_metrics(self._collector.finished) | metrics

    def policy(self, observations: Tensor) -> Tensor:
        return self.model.forward(observations)

    def _learn(
        self, steps: envs.Transitions, advantages: Tensor, targets: Tensor
    ) -> dict[str, float]:
        raise NotImplementedError

    def _assess(self, observations: Tensor, actions: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The actions' log-probs, the states' values and the mean entropy, with gradients."""
        every = self.model(observations).log_softmax(dim=-1)
        logprobs = every.gather(1, actions[:, None]).squeeze(1)
        entropy = maths.entropy(every if self.config.entropy_weight else every.detach()).mean()
        return logprobs, self.critic(observations).squeeze(1), entropy

    def _update(self, loss: Tensor, entropy: Tensor) -> dict[str, float]:
        loss = loss - self.config.entropy_weight * entropy
        length = self._descend(loss, self.config.learning_rate * self._remaining())
        return {"loss": loss.item(), "entropy": entropy.item(), "gradient_norm": length}


class ActorCriticTrainer(_CriticTrainer):
    """Functions given as `advantages` and `loss` replace `gae` and `actor_critic_loss`."""

    def __init__(
        self,
        config: ActorCriticConfig,
        *,
        advantages: Function | None = None,
        loss: Function | None = None,
    ) -> None:
        super().__init__(config, advantages=advantages, loss=loss)
        self._loss = loss or maths.actor_critic_loss

    def _learn(
        self, steps: envs.Transitions, advantages: Tensor, targets: Tensor
    ) -> dict[str, float]:
        logprobs, values, entropy = self._assess(steps.observations, steps.actions)
        return self._update(self._loss(logprobs, values, targets), entropy)


class PPOTrainer(_CriticTrainer):
    """Functions given as `advantages` and `loss` replace `gae` and `ppo_loss`."""

    config: PPOConfig

    def __init__(
        self, config: PPOConfig, *, advantages: Function | None = None, loss: Function | None = None
    ) -> None:
        super().__init__(config, advantages=advantages, loss=loss)
        self._loss = loss or maths.ppo_loss

    def _learn(
        self, steps: envs.Transitions, advantages: Tensor, targets: Tensor
    ) -> dict[str, float]:
        config = self.config
        generator = random_stream(config.seed, "minibatches", self.steps_done)
        advantages = (advantages - advantages.mean()) / (advantages.std() + 1e-8)
        bounds = config.clip_low, config.clip_high
        updates, visited, seen = [], [], []
        for _ in range(config.epochs):
            order = torch.randperm(len(targets), generator=generator).to(self.device)
            for rows in order.tensor_split(config.minibatches):
                logprobs, values, entropy = self._assess(
                    steps.observations.index_select(0, rows), steps.actions[rows]
                )
                policy_loss = self._loss(logprobs, steps.logprobs[rows], advantages[rows], *bounds)
                value_loss = functional.mse_loss(values, targets[rows])
                metrics = self._update(policy_loss + 0.5 * value_loss, entropy)
                updates.append(metrics | {"value_loss": value_loss.item()})
                visited.append(rows)
                seen.append(logprobs.detach())
        rows = torch.cat(visited)
        return averaged(updates) | self._movement(steps[rows], torch.cat(seen), advantages[rows])

    def _movement(
        self, steps: envs.Transitions, logprobs: Tensor, advantages: Tensor
    ) -> dict[str, float]:
        """How far the policy had moved from the one that played, over all the updates."""
        bounds = self.config.clip_low, self.config.clip_high
        log_ratio = (logprobs - steps.logprobs)[:, None]
        clipped = maths.clip_fraction(log_ratio, advantages, steps.mask[:, None], *bounds)
        kl = maths.kl_k3(steps.logprobs, logprobs).mean()  # KL(old || new)
        return {"kl": kl.item(), "clip_fraction": clipped.item()}
