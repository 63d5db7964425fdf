"""The reward-model trainer: learn to score the preferred response of a pair above the other."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Literal

import torch
from pydantic import PositiveFloat
from torch import Tensor

from rl_core import maths
from rl_core.algorithms.language import given_text
from rl_core.algorithms.network import NetworkTrainer
from rl_core.algorithms.starting import BaseConfig, start_from
from rl_core.algorithms.trainer import Costs, Count, Share
from rl_core.errors import InputError
from rl_core.lm import Scorer, save_reward_model
from rl_core.seeding import derive_seed
from rl_core.tasks import rows
from rl_core.tasks.rows.preview import SHOWN
from rl_core.tasks.writing import Preference, wins, writer_of

Loss = Callable[[Tensor, Tensor], Tensor]

_HELD_OUT_PAIRS = 1000


class PairsConfig(BaseConfig):
    """Of a trainer that learns from preferences."""

    flipped: Share = 0.0

    def preview(self) -> rows.Preview:
        task = self.load_task()
        pairs = writer_of(task).preferences("train", SHOWN, self.seed, flipped=self.flipped)
        return self._preview(task, len(task["train"]), (pair._asdict() for pair in pairs))


class RewardConfig(PairsConfig):
    """docs/alignment.md describes each setting."""

    trainer: Literal["reward"] = "reward"
    pairs: Count = 32
    hard: Share = 0.8
    longer: Share = 0.0
    learning_rate: PositiveFloat = 5e-4

    def step_cost(self) -> Costs:
        return {"examples": 2 * self.pairs, "processed_tokens": None}


class RewardTrainer(NetworkTrainer[Scorer]):
    """Trains `config.base`, with a new head, on the task's pairs, which a program labelled.

    loss(chosen_scores [pairs], rejected_scores [pairs]) -> scalar
    """

    config: RewardConfig

    def __init__(self, config: RewardConfig, *, loss: Loss | None = None) -> None:
        self.config = config
        start = start_from(config, tools=False)
        self.task, self._writer, model = start.task, writer_of(start.task), Scorer(start.model)
        self._writer.require("right", "wrong")
        if config._changed("hard") and "malformed" not in self._writer.kinds:
            raise InputError(f"hard: {config.task} has no malformed responses. Remove it.", "hard")
        super().__init__(model, [torch.optim.Adam(model.parameters())], parts={"loss": loss})
        self._loss = loss or maths.bradley_terry_loss

    def step(self) -> dict[str, float]:
        config = self.config
        pairs = self._writer.preferences(
            "train",
            config.pairs,
            derive_seed(config.seed, "pairs", self.steps_done),
            length=self._length,
            hard=config.hard,
            flipped=config.flipped,
            longer=config.longer,
        )
        chosen, rejected = self._scores(pairs)
        loss = self._loss(chosen, rejected)
        length = self._descend(loss, config.learning_rate * self._remaining())
        self.steps_done += 1
        margins = (chosen - rejected).detach()
        return {
            "loss": loss.item(),
            "accuracy": wins(margins),
            "margin": margins.mean().item(),
            "gradient_norm": length,
        }

    @torch.no_grad()
    def evaluate(self) -> dict[str, float]:
        """How often the right response wins on held-out problems, whatever the training labels.

        `accuracy` is over all pairs, and the next two over those whose right response is `longer`
        or `shorter`, if there are any. The task may add probes of its own.
        """
        config = self.config
        pairs = self._writer.preferences(config.eval_split, _HELD_OUT_PAIRS, config.seed)
        margins = self._margins(pairs)
        extra = torch.tensor([self._length(p.chosen) - self._length(p.rejected) for p in pairs])
        kinds = {"longer": margins[extra > 0], "shorter": margins[extra < 0]}
        return {
            "accuracy": wins(margins),
            **{name: wins(its) for name, its in kinds.items() if len(its)},
            **self._writer.probe(pairs, self._margins),
            "pairs": len(pairs),
        }

    def data_hashes(self) -> dict[str, str]:
        return self.config.data_hashes(self.task)

    def export(self, folder: Path) -> None:
        save_reward_model(self.model, folder / "model.safetensors")

    def _scores(self, pairs: Sequence[Preference]) -> tuple[Tensor, Tensor]:
        """The chosen responses' scores, and the rejected ones'."""
        texts = [(pair.prompt, text) for pair in pairs for text in (pair.chosen, pair.rejected)]
        scores = self.model.scores(given_text(self.model.body, texts))
        return scores[0::2], scores[1::2]

    def _margins(self, pairs: Sequence[Preference]) -> Tensor:
        return torch.sub(*self._scores(pairs))

    def _length(self, response: str) -> int:
        return len(self.model.body.tokenizer.encode(response))
