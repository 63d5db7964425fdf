"""The group trainer's step: sample, score, compare within each group, update."""

import random
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, cast

import torch
from torch import Tensor

from rl_core import maths
from rl_core.algorithms.group.config import GroupConfig
from rl_core.algorithms.group.real import start_real, write_listing
from rl_core.algorithms.group.sampling import sample_batch
from rl_core.algorithms.objective import Advantages, Loss, Objective
from rl_core.algorithms.policy import NO_UPDATE, Metrics, PolicyTrainer
from rl_core.algorithms.starting import Start, start_from
from rl_core.algorithms.trainer import averaged
from rl_core.errors import InputError
from rl_core.lm import LanguageModel, Rollout, token_logprobs
from rl_core.tasks.scoring import Reward, verdict_of
from rl_core.tasks.writing import writer_of


class GroupTrainer(PolicyTrainer[LanguageModel]):
    """Trains `config.base` on `config.task`. A function given here replaces the config's choice.

    reward(response, problem) -> float
    advantages(rewards [prompts, group]) -> [prompts, group]
    loss(logprobs, old_logprobs, advantages, mask) -> scalar, with the shapes of `grpo_loss`
    """

    config: GroupConfig
    _skips_tied_rows = True

    def __init__(
        self,
        config: GroupConfig,
        *,
        reward: Reward | None = None,
        advantages: Advantages | None = None,
        loss: Loss | None = None,
    ) -> None:
        self._facts: dict[str, Any] = {}
        if config.is_real:
            config, start, self._facts = start_real(config)
        else:
            start = cast(Start[LanguageModel], start_from(config, config.max_tokens))
        self.config, self._start = config, start
        only_correct = partial(verdict_of, start.task) if config.reward == "correct" else None
        super().__init__(
            start,
            torch.optim.Adam(start.model.parameters(), fused=True),
            Objective(config, start.max_tokens, loss, advantages),
            {"reward": reward, "advantages": advantages, "loss": loss},
            reward or only_correct,
        )
        if config.overlong_buffer:
            self._check_that_the_penalty_spares_right_answers()

    def step(self) -> Metrics:
        config = self.config
        batch = sample_batch(config, self._start, self._collector, self._reward, self.steps_done)
        episodes, rollout, rewards, metrics = batch
        updates = [NO_UPDATE]
        if len(rollout):  # dynamic sampling may have dropped every group
            rollout, weights = self._corrected(rollout, metrics)
            rewards = self._penalised(rewards, rollout, metrics)
            reference, kl_cost = self._kl_cost(rollout, metrics)
            if kl_cost is not None:
                rewards = rewards - kl_cost.view_as(rewards)
            advantages, weights = self._weighted(self._objective.advantages(rewards), weights)
            updates = [
                self._update(rollout, advantages.flatten(), reference, rows, weights)
                for _ in range(config.epochs)
                for rows in self._minibatches(len(rewards))
            ]
        self._last_group = episodes[: config.group]
        self.steps_done += 1
        return metrics | averaged(updates)

    def facts(self) -> dict[str, Any]:
        return super().facts() | self._facts

    def record(self, run: Path, checkpoint: Path, card: dict[str, Any]) -> None:
        if self.config.is_real:
            write_listing(run, checkpoint)

    def _corrected(self, rollout: Rollout, metrics: Metrics) -> tuple[Rollout, Tensor | None]:
        """For a sampler unlike the policy: the log-probs to call old, and importance weights."""
        config = self.config
        if config.sampler_bits is None:
            return rollout, None
        with torch.no_grad():
            own = token_logprobs(self.model, rollout)
        gap = maths.token_mean((own - rollout.logprobs).abs(), rollout.mask)
        metrics["sampler_gap"] = gap.item()
        if config.correction == "none":
            return rollout, None
        if config.correction == "recomputed":
            return replace(rollout, logprobs=own), None
        mask, cap = rollout.mask, config.correction_cap
        if config.correction == "per_token":
            weights = maths.token_ratio(own, rollout.logprobs, mask).clamp(max=cap)
            capped = weights[mask] >= cap
        else:
            weights = maths.sampler_weights(own, rollout.logprobs, mask, cap).view(-1, config.group)
            capped = weights >= cap
        metrics["weights_capped"] = capped.float().mean().item()
        return replace(rollout, logprobs=own), weights

    def _weighted(self, advantages: Tensor, weights: Tensor | None) -> tuple[Tensor, Tensor | None]:
        """A positive factor on a response's advantage scales its term in every one of our losses.

        So responses' weights go there, and work with a given loss too. Tokens' are handed on.
        """
        if weights is None or self.config.correction == "per_token":
            return advantages, weights
        if self.config.correction == "recentred":
            advantages = maths.recentred_advantages(advantages, weights)
        return weights * advantages, None

    def _penalised(self, rewards: Tensor, rollout: Rollout, metrics: Metrics) -> Tensor:
        if price := self.config.token_price:
            rewards = maths.priced_rewards(rewards.flatten(), rollout.mask, price).view_as(rewards)
        if not (buffer := self.config.overlong_buffer):
            return rewards
        lengths = rollout.mask.sum(dim=1).view_as(rewards)
        penalty = maths.overlong_penalty(lengths, self._start.max_tokens, buffer)
        metrics["overlong"] = (penalty < 0).float().mean().item()
        return rewards + penalty

    def _minibatches(self, groups: int) -> list[Tensor]:
        """The rows of each. They hold whole groups, so a short batch may make fewer."""
        rows = torch.arange(groups * self.config.group).view(groups, -1)
        return [part.flatten() for part in rows.tensor_split(min(self.config.minibatches, groups))]

    def _check_that_the_penalty_spares_right_answers(self) -> None:
        task, model, max_tokens = self._start[:3]
        buffer, longest = self.config.overlong_buffer, 0
        if task.solution(task["train"][0]):
            solutions = writer_of(task).examples(2000, random.Random(0))
            longest = max(len(model.tokenizer.encode(text)) for _, text in solutions) + 1
        if max_tokens - buffer < longest:
            raise InputError(
                f"overlong_buffer ({buffer}) would penalise right answers, which take up to "
                f"{longest} tokens. Keep max_tokens ({max_tokens}) minus overlong_buffer at "
                f"{longest} or more, or set overlong_buffer to 0.",
                "overlong_buffer",
                "max_tokens",
            )
