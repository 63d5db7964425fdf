"""RLHF with PPO: one action a token, a value model for the baseline, and a KL penalty.

Five models have a part in a step. The policy and the value model learn. The reference and the
reward model are frozen. Of the old policy, only the log-probs that it sampled with are kept.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from statistics import fmean
from typing import Any, Literal, Self

import torch
from pydantic import NonNegativeFloat, PositiveFloat, PositiveInt, model_validator
from torch import Tensor

from rl_core import devices, maths
from rl_core.algorithms.collecting import SamplingConfig, SamplingTrainer, cut_off
from rl_core.algorithms.network import fingerprint, frozen
from rl_core.algorithms.starting import start_from
from rl_core.algorithms.trainer import Count, Share, averaged
from rl_core.errors import InputError, blaming
from rl_core.lm import Rollout, Scorer, TinyLM, load_reward_model, token_logprobs
from rl_core.tasks.episodes.collecting import Episode, collect
from rl_core.tasks.scoring import Reward
from rl_core.tasks.vocabulary import prompt_tokens

TokenRewards = Callable[[Tensor, Tensor, Tensor, Tensor, float], Tensor]
Advantages = Callable[[Tensor, Tensor, Tensor, float], Tensor]
Loss = Callable[[Tensor, Tensor, Tensor, Tensor, Tensor, Tensor], Tensor]

_FINGERPRINT = "reward_model_sha256"
_SHOWN = 8  # of a step's responses, in samples.jsonl


class RLHFConfig(SamplingConfig):
    """docs/alignment.md describes each setting."""

    trainer: Literal["rlhf"] = "rlhf"
    reward_model: str | None = None
    prompts: Count = 128
    max_tokens: Count | None = 24
    kl_weight: NonNegativeFloat = 0.02
    lam: Share = 0.95
    clip: PositiveFloat = 0.2
    learning_rate: PositiveFloat = 3e-4
    warmup: PositiveInt = 1
    epochs: Count = 1
    minibatches: PositiveInt = 2

    @model_validator(mode="after")
    def _minibatches_are_equal(self) -> Self:
        if self.prompts % self.minibatches:
            raise InputError(
                f"prompts ({self.prompts}) must be a multiple of minibatches ({self.minibatches})",
                "prompts",
                "minibatches",
            )
        return self


class RLHFTrainer(SamplingTrainer[TinyLM]):
    """Trains `config.base` on its task, scored by `config.reward_model` or else by the task.

    reward(response, problem) -> float, in the task's place
    token_rewards, advantages, loss: called as `token_rewards`, `masked_gae` and `rlhf_loss` in
    `rl_core.maths` are, the last without `clip`
    """

    config: RLHFConfig

    def __init__(
        self,
        config: RLHFConfig,
        *,
        reward: Reward | None = None,
        token_rewards: TokenRewards | None = None,
        advantages: Advantages | None = None,
        loss: Loss | None = None,
    ) -> None:
        self.config = config
        device = devices.choose(config.device)
        start = start_from(config, config.max_tokens, tools=False)
        policy, self._max_tokens = start.model.to(device), start.max_tokens
        self.reference = frozen(policy)
        self.reward_model: Scorer | None = None
        if config.reward_model is None:
            self.value_model = Scorer(policy)
        elif reward is None:
            # A copy of the reward model already speaks in its units (Ouyang et al., 2022).
            with blaming("reward_model"):
                self.value_model = load_reward_model(config.reward_model).to(device)
            self.reward_model = frozen(self.value_model)
        else:
            raise InputError("Both reward= and reward_model would score responses. Give only one.")
        super().__init__(
            start,
            [torch.optim.Adam(network.parameters()) for network in (policy, self.value_model)],
            companions={"value": self.value_model},
            parts={
                "reward": reward,
                "token_rewards": token_rewards,
                "advantages": advantages,
                "loss": loss,
            },
            reward=reward,
        )
        self._check_that_a_batch_fits()
        self._verifier = None if self.reward_model else self._reward
        self._token_rewards = token_rewards or maths.token_rewards
        self._advantages = advantages or maths.masked_gae
        self._loss = loss or partial(maths.rlhf_loss, clip=config.clip)

    def step(self) -> dict[str, float]:
        config = self.config
        options = {"max_tokens": self._max_tokens, "reward": self._verifier}
        episodes, rollout = next(self._collector.rounds(self.model, self.steps_done, **options))
        episodes = self._scored(episodes, rollout)
        scores = torch.tensor([episode.reward for episode in episodes]).to(self.device)
        mask, old_logprobs = rollout.mask, rollout.logprobs

        with torch.no_grad():
            reference_logprobs = token_logprobs(self.reference, rollout)
            values = self.value_model.values(rollout)
        rewards = self._token_rewards(
            scores, old_logprobs, reference_logprobs, mask, config.kl_weight
        )
        advantages = self._advantages(rewards, values, mask, config.lam)
        targets = advantages + values  # before whitening, which would change their units
        advantages = maths.whiten(advantages, mask)

        updates = [
            self._update(rollout[rows], advantages[rows], targets[rows])
            for _ in range(config.epochs)
            for rows in torch.arange(len(rollout)).chunk(config.minibatches)
        ]
        self._last_group = episodes[:_SHOWN]
        self.steps_done += 1
        kl = maths.masked_sum(maths.kl_k1(old_logprobs, reference_logprobs), mask)
        return {
            "reward": scores.mean().item(),
            "correct": fmean(episode.correct(self.task) for episode in episodes),
            "kl": kl.mean().item(),
            "length": mask.sum(dim=1).float().mean().item(),
            **self._collector.observe(episodes, rollout),
            **cut_off(episodes, config.max_tokens or self.task.max_tokens),
            "value_error": (targets - values)[mask].square().mean().item(),
        } | averaged(updates)

    def state(self) -> dict[str, Tensor]:
        return super().state() | {_FINGERPRINT: fingerprint(self.reward_model)}

    def load_state(self, state: dict[str, Tensor]) -> None:
        if not torch.equal(state[_FINGERPRINT], fingerprint(self.reward_model)):
            raise InputError(
                f"The reward model, {self.config.reward_model}, has changed since the run began. "
                "Restore that model, or train again in a new folder."
            )
        super().load_state(state)

    def _attempts(self, problems: Sequence[Any], generator: torch.Generator) -> list[Episode]:
        options: dict[str, Any] = self._limits | {"generator": generator, "reward": self._verifier}
        return self._scored(*collect(self.model, self.task, problems, **options))

    @torch.no_grad()
    def _scored(self, episodes: list[Episode], rollout: Rollout) -> list[Episode]:
        if self.reward_model is None:
            return episodes
        scores = self.reward_model.scores(rollout).tolist()
        return [replace(e, reward=score) for e, score in zip(episodes, scores, strict=True)]

    def _update(self, batch: Rollout, advantages: Tensor, targets: Tensor) -> dict[str, float]:
        config, mask = self.config, batch.mask
        logprobs, values = token_logprobs(self.model, batch), self.value_model.values(batch)
        loss = self._loss(logprobs, batch.logprobs, advantages, values, targets, mask)
        warmed = min((self.steps_done + 1) / config.warmup, 1.0)
        length = self._descend(loss, config.learning_rate * warmed * self._remaining())

        # Each token has its own advantage, so each is a row of its own here.
        log_ratio = (logprobs.detach() - batch.logprobs).view(-1, 1)
        clipped = maths.clip_fraction(
            log_ratio, advantages.flatten(), mask.view(-1, 1), config.clip
        )
        return {"loss": loss.item(), "clip_fraction": clipped.item(), "gradient_norm": length}

    def _check_that_a_batch_fits(self) -> None:
        tokenizer, judge = self.model.tokenizer, self.value_model.body
        if judge.tokenizer.pieces != tokenizer.pieces:
            raise InputError(
                f"reward_model: {self.config.reward_model} has another vocabulary than "
                f"{self.config.base}. Train the reward model from that same base.",
                "reward_model",
            )
        room = judge.config.context - prompt_tokens(self.task, tokenizer, self.config.eval_split)
        if self._limits["max_tokens"] > room:
            problem = f"max_tokens: too large for this reward model. Use {room} or less."
            raise InputError(problem, "max_tokens", "reward_model")
