"""GRPO in an environment: play one start several times, and learn from how the episodes compare.

An episode takes a response's place, and an action a token's. There is no critic.
"""

from collections.abc import Callable, Sequence
from typing import Any, Literal, Self

import gymnasium
import torch
from gymnasium.wrappers import TimeLimit
from pydantic import Field, PositiveFloat, PositiveInt, model_validator
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from rl_core import envs, maths
from rl_core.algorithms.environment import EnvironmentTrainer, EpisodicConfig, episode_metrics
from rl_core.algorithms.network import NetworkTrainer
from rl_core.algorithms.trainer import Costs, Count, Share, averaged
from rl_core.envs.making import Env
from rl_core.errors import InputError
from rl_core.seeding import derive_seed, random_stream

Function = Callable[..., Tensor]


class EpisodeGroupConfig(EpisodicConfig):
    """docs/environments.md describes each setting."""

    trainer: Literal["episode_group"] = "episode_group"
    discount: Share = 1.0
    width: PositiveInt = Field(64, le=8192)
    group: int = Field(4, ge=2, le=65_536)
    batch: PositiveInt = Field(2048, le=10_000_000)
    epochs: Count = 12
    clip: PositiveFloat = 0.2
    learning_rate: PositiveFloat = 3e-3

    @model_validator(mode="after")
    def _a_group_fits_in_a_batch(self) -> Self:
        if self.batch < self.group:
            raise InputError(
                f"batch ({self.batch}) must be at least group ({self.group})", "batch", "group"
            )
        return self

    def step_cost(self) -> Costs:
        return {"environment_steps": self.batch}


class _FixedStart(gymnasium.Wrapper[Any, Any, Any, Any]):
    """Starts from its own seed, whichever it is given. This is a group's shared prompt."""

    def __init__(self, env: Env, start: int) -> None:
        super().__init__(env)
        self._start = start

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> Any:
        return self.env.reset(seed=self._start, options=options)


class EpisodeGroupTrainer(NetworkTrainer[envs.Network], EnvironmentTrainer):
    """Functions given as `advantages` and `loss` replace `group_advantages` and `grpo_loss`."""

    config: EpisodeGroupConfig

    def __init__(
        self,
        config: EpisodeGroupConfig,
        *,
        advantages: Function | None = None,
        loss: Function | None = None,
    ) -> None:
        self.config = config
        self._envs = config.make_envs(config.group)
        self._advantages, self._loss = advantages or maths.group_advantages, loss or maths.grpo_loss
        model = envs.Network(
            self._envs[0], random_stream(config.seed, "weights"), width=config.width
        )
        parts = {"advantages": advantages, "loss": loss}
        super().__init__(model, [torch.optim.Adam(model.parameters())], parts=parts)

    def step(self) -> dict[str, float]:
        config = self.config
        episodes = _joined(self._play_groups(), self.device)
        returns = maths.discounted_return(episodes.rewards, config.discount).view(-1, config.group)
        advantages = self._advantages(returns).flatten()
        updates = [self._update(episodes, advantages) for _ in range(config.epochs)]
        self.steps_done += 1
        tied = {"tied_groups": (~maths.useful_groups(returns)).float().mean().item()}
        return episode_metrics(episodes.rewards.sum(dim=1).tolist()) | tied | averaged(updates)

    def policy(self, observations: Tensor) -> Tensor:
        return self.model.forward(observations)

    def _play_groups(self) -> list[envs.Transitions]:
        """Groups until `batch` environment steps are spent, so that every step costs the same.

        Each episode of a group may use an equal share of what is left, as a response may use
        `max_tokens`. The cut falls on all of them alike, so their returns still compare fairly.
        """
        config = self.config
        seed = derive_seed(config.seed, "groups", self.steps_done)
        groups: list[envs.Transitions] = []
        left = config.batch
        while share := left // config.group:
            start = derive_seed(seed, "start", len(groups))
            worlds = [TimeLimit(_FixedStart(env, start), share) for env in self._envs]
            groups.append(envs.play_episodes(worlds, self.policy, seed, len(groups)))
            left -= int(groups[-1].mask.sum())
        return groups

    def _update(self, episodes: envs.Transitions, advantages: Tensor) -> dict[str, float]:
        config, mask = self.config, episodes.mask
        real = episodes[mask]  # padding can outnumber the real steps, so the model skips it
        every = self.model(real.observations).log_softmax(dim=-1)
        chosen = every.gather(1, real.actions[:, None]).squeeze(1)
        logprobs = torch.zeros_like(episodes.logprobs).masked_scatter(mask, chosen)
        loss = self._loss(logprobs, episodes.logprobs, advantages, mask, config.clip)
        length = self._descend(loss, config.learning_rate * self._remaining())
        log_ratio = logprobs.detach() - episodes.logprobs
        return {
            "loss": loss.item(),
            "entropy": maths.entropy(every).mean().item(),
            "gradient_norm": length,
            "clip_fraction": maths.clip_fraction(log_ratio, advantages, mask, config.clip).item(),
        }


def _joined(groups: Sequence[envs.Transitions], device: torch.device) -> envs.Transitions:
    """All the groups' episodes, a row each, padded to the longest."""
    rows = {name: [row for g in groups for row in getattr(g, name)] for name in vars(groups[0])}
    padded = {name: pad_sequence(its, batch_first=True).to(device) for name, its in rows.items()}
    return envs.Transitions(**padded)
