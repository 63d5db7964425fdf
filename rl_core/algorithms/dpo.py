"""The DPO trainer: learn from a fixed set of preference pairs, and sample nothing."""

from collections.abc import Callable
from functools import partial
from typing import Literal, Self

import torch
from pydantic import Field, PositiveFloat, model_validator
from torch import Tensor

from rl_core import maths
from rl_core.algorithms.language import LanguageTrainer, given_text
from rl_core.algorithms.network import frozen
from rl_core.algorithms.reward import PairsConfig
from rl_core.algorithms.starting import start_from
from rl_core.algorithms.trainer import Costs, Count
from rl_core.errors import InputError
from rl_core.lm import Rollout, TinyLM, token_logprobs
from rl_core.tasks.writing import writer_of

Loss = Callable[[Tensor, Tensor], Tensor]


class DPOConfig(PairsConfig):
    """`pairs` are made once, with a share `flipped` mislabelled. Each step reads `batch` more."""

    trainer: Literal["dpo"] = "dpo"
    pairs: int = Field(1600, ge=1, le=1_000_000)
    batch: Count = 16
    beta: PositiveFloat = 0.5
    label_smoothing: float = Field(0.0, ge=0, lt=0.5)  # at 0.5 the labels would say nothing
    learning_rate: PositiveFloat = 2e-4

    @model_validator(mode="after")
    def _a_batch_fits_in_the_data(self) -> Self:
        if self.batch > self.pairs:
            raise InputError(
                f"batch ({self.batch}) must be at most pairs ({self.pairs})", "batch", "pairs"
            )
        return self

    def step_cost(self) -> Costs:
        return {"examples": 2 * self.batch, "processed_tokens": None}


class DPOTrainer(LanguageTrainer[TinyLM]):
    """Trains `config.base` on the task's pairs, against a frozen copy of itself: `reference`.

    loss(chosen_rewards [pairs], rejected_rewards [pairs]) -> scalar, on the implicit rewards.
    If given, it replaces the DPO loss and its label smoothing.
    """

    config: DPOConfig

    def __init__(self, config: DPOConfig, *, loss: Loss | None = None) -> None:
        self.config = config
        start = start_from(config, tools=False)
        super().__init__(start, [torch.optim.Adam(start.model.parameters())], parts={"loss": loss})
        self.reference = frozen(self.model)
        self._pairs = writer_of(self.task).preferences(
            "train", config.pairs, config.seed, flipped=config.flipped
        )
        self._loss = loss or partial(maths.smoothed_dpo_loss, smoothing=config.label_smoothing)

    def step(self) -> dict[str, float]:
        config, batch = self.config, self._next_batch()
        logprobs = token_logprobs(self.model, batch)
        reference_logprobs = token_logprobs(self.reference, batch)
        rewards = maths.implicit_reward(logprobs, reference_logprobs, batch.mask, config.beta)
        chosen, rejected = rewards.chunk(2)
        loss = self._loss(chosen, rejected)
        length = self._descend(loss, config.learning_rate * self._remaining())

        chosen_logprobs, rejected_logprobs = maths.masked_sum(logprobs, batch.mask).chunk(2)
        self.steps_done += 1
        return {
            "loss": loss.item(),
            "margin": (chosen - rejected).mean().item(),
            "preference_accuracy": (chosen > rejected).float().mean().item(),
            "chosen_logprob": chosen_logprobs.mean().item(),
            "rejected_logprob": rejected_logprobs.mean().item(),
            "gradient_norm": length,
        }

    def _next_batch(self) -> Rollout:
        """The chosen responses, then the rejected ones. After the last pair comes the first."""
        start, size = self.steps_done * self.config.batch, self.config.batch
        pairs = [self._pairs[index % len(self._pairs)] for index in range(start, start + size)]
        chosen = [(pair.prompt, pair.chosen) for pair in pairs]
        rejected = [(pair.prompt, pair.rejected) for pair in pairs]
        return given_text(self.model, chosen + rejected)
