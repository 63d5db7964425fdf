"""Supervised fine-tuning: make given responses, and stopping after them, more likely."""

import json
import random
from collections.abc import Callable
from dataclasses import replace
from typing import Any, Literal

import torch
from pydantic import PositiveFloat
from torch import Tensor

from rl_core import maths
from rl_core.algorithms.examples import fitting, read_examples
from rl_core.algorithms.language import LanguageTrainer, demonstrated, given_text
from rl_core.algorithms.starting import BaseConfig, start_from
from rl_core.algorithms.trainer import Costs, Count
from rl_core.errors import InputError, blaming
from rl_core.files import sha256
from rl_core.lm import Rollout, TinyLM, token_logprobs
from rl_core.seeding import derive_seed
from rl_core.tasks import rows
from rl_core.tasks.registry import TASKS
from rl_core.tasks.rows.preview import SHOWN
from rl_core.tasks.task import Source
from rl_core.tasks.writing import writer_of

Loss = Callable[[Tensor, Tensor], Tensor]


class SFTConfig(BaseConfig):
    """docs/alignment.md describes each setting."""

    trainer: Literal["sft"] = "sft"
    batch: Count = 64
    learning_rate: PositiveFloat = 3e-4

    @property
    def examples(self) -> str | None:
        """Where the task makes its own problems, `data` is a file of responses to imitate."""
        return None if TASKS[self.task].needs_data else self.data

    def source(self) -> Source:
        source = super().source()
        return replace(source, data=None) if self.examples else source

    def preview(self) -> rows.Preview:
        task = self.load_task()
        if self.examples:
            texts = [example for _, example in read_examples(self.examples, task)]
        else:
            written = writer_of(task).examples(SHOWN, random.Random(self.seed))
            texts = [(task.text(problem), text) for problem, text in written]
        train = ({"prompt": prompt, "completion": text} for prompt, text in texts)
        return self._preview(task, len(texts if self.examples else task["train"]), train)

    def step_cost(self) -> Costs:
        return {"examples": self.batch, "processed_tokens": None}


class SFTTrainer(LanguageTrainer[TinyLM]):
    """Trains `config.base` on a file of examples, or else on the task's solutions.

    loss(logprobs, mask) -> scalar, with the shapes of `sft_loss`, which it replaces.
    """

    config: SFTConfig

    def __init__(self, config: SFTConfig, *, loss: Loss | None = None) -> None:
        self.config = config
        start = start_from(config)
        super().__init__(start, [torch.optim.Adam(start.model.parameters())], parts={"loss": loss})
        self._loss, self._writer = loss or maths.sft_loss, writer_of(self.task)
        self._examples = None
        if config.examples:
            with blaming("data"):
                read = read_examples(config.examples, self.task)
                self._examples = fitting(read, self.model, self.task.ledger)
        else:
            self._writer.require("right")
        self._digest = torch.tensor(list(bytes.fromhex(sha256(json.dumps(self._examples)))))

    def step(self) -> dict[str, float]:
        text = self._batch()
        loss = self._loss(token_logprobs(self.model, text), text.mask)
        length = self._descend(loss, self.config.learning_rate * self._remaining())
        self.steps_done += 1
        return {"loss": loss.item(), "gradient_norm": length}

    def data_hashes(self) -> dict[str, str]:
        own = {"train_sha256": bytes(self._digest.tolist()).hex()} if self._examples else {}
        return super().data_hashes() | own

    def facts(self) -> dict[str, Any]:
        facts = super().facts()
        if self._examples:
            facts["rows"]["sizes"]["train"] = len(self._examples)
        return facts

    def state(self) -> dict[str, Tensor]:
        return super().state() | {"data_sha256": self._digest}

    def load_state(self, state: dict[str, Tensor]) -> None:
        if not state["data_sha256"].equal(self._digest):
            raise InputError(
                f"{self.config.data} has changed since the run began. "
                "Restore that file, or train again in a new folder."
            )
        super().load_state(state)

    def _batch(self) -> Rollout:
        size = self.config.batch
        rng = random.Random(derive_seed(self.config.seed, "examples", self.steps_done))
        if self._examples is not None:
            return given_text(self.model, rng.choices(self._examples, k=size))
        return demonstrated(self.model, self.task, self._writer.examples(size, rng))
