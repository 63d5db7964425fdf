"""What the three trainers share: a step samples one batch, and makes one update from it."""

from collections.abc import Mapping
from statistics import fmean
from typing import Any

import torch
from pydantic import PositiveFloat
from torch import Tensor

from rl_core.algorithms.collecting import SamplingConfig, SamplingTrainer, cut_off
from rl_core.algorithms.starting import start_from
from rl_core.algorithms.trainer import Count
from rl_core.errors import CodeError
from rl_core.lm import Rollout, TinyLM
from rl_core.tasks.episodes.collecting import Episode
from rl_core.tasks.scoring import Reward

Metrics = dict[str, float]


class OneUpdateConfig(SamplingConfig):
    prompts: Count = 32
    group: Count = 4
    max_tokens: Count | None = None
    learning_rate: PositiveFloat = 1e-3

    @property
    def responses(self) -> int:
        return self.prompts * self.group


class OneUpdateTrainer(SamplingTrainer[TinyLM]):
    """With one update a batch, every probability ratio is 1, and there is nothing to clip."""

    config: OneUpdateConfig

    def __init__(
        self, config: OneUpdateConfig, parts: Mapping[str, Any], reward: Reward | None = None
    ) -> None:
        self.config = config
        start = start_from(config, config.max_tokens, tools=False)
        optimiser = torch.optim.Adam(start.model.parameters(), fused=True)
        super().__init__(start, [optimiser], parts=parts, reward=reward)
        self._max_tokens = start.max_tokens

    def _sample(self, writer: TinyLM) -> tuple[list[Episode], Rollout, Metrics]:
        config, options = self.config, {"max_tokens": self._max_tokens, "reward": self._reward}
        episodes, rollout = next(self._collector.rounds(writer, self.steps_done, **options))
        self._last_group = episodes[: config.group]
        metrics = {
            "correct": fmean(episode.correct(self.task) for episode in episodes),
            "length": fmean(episode.tokens for episode in episodes),
            **self._collector.observe(episodes, rollout),
            **cut_off(episodes, config.max_tokens or self.task.max_tokens),
        }
        return episodes, rollout, metrics

    def _finish(self, loss: Tensor | None) -> Metrics:
        """End the step with an update, or without one if there was nothing to learn from."""
        metrics = {"loss": 0.0, "gradient_norm": 0.0}
        if loss is not None:
            if not loss.requires_grad:
                raise CodeError("The loss has no gradient. Detach nothing of the model's own.")
            length = self._descend(loss, self.config.learning_rate * self._remaining())
            metrics = {"loss": loss.item(), "gradient_norm": length}
        self.steps_done += 1
        return metrics
