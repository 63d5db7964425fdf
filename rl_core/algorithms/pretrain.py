"""Making a base model: next-token prediction on made-up text, in stages."""

import random
from itertools import accumulate
from typing import Any, Literal, Self

import torch
from pydantic import BaseModel, ConfigDict, Field, NonNegativeFloat, PositiveFloat, model_validator

from rl_core.algorithms.language import LanguageTrainer, demonstrated
from rl_core.algorithms.muon import Muon
from rl_core.algorithms.starting import start_afresh
from rl_core.algorithms.task_config import TaskConfig
from rl_core.algorithms.trainer import Costs, Count, Share
from rl_core.errors import InputError, blaming, suggest
from rl_core.lm import ModelConfig, TinyLM, token_logprobs
from rl_core.maths import sft_loss
from rl_core.seeding import derive_seed
from rl_core.tasks.registry import TASKS, task_that_writes
from rl_core.tasks.writing import writer_class, writer_of


class Stage(BaseModel):
    """A share of the run's steps. Its learning rate warms up, then falls linearly to zero."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    share: PositiveFloat
    learning_rate: PositiveFloat
    mixture: dict[str, Share]


class PretrainConfig(TaskConfig):
    trainer: Literal["pretrain"] = "pretrain"
    architecture: ModelConfig = ModelConfig()
    batch: Count = 128
    weight_decay: NonNegativeFloat = 0.35
    stages: tuple[Stage, ...] = Field(min_length=1)

    @model_validator(mode="before")
    @classmethod
    def _the_mixture_names_the_default_task(cls, settings: Any) -> Any:
        match settings:
            case {"stages": [{"mixture": {**mixture}}, *_]} if "task" not in settings:
                return {**settings, "task": task_that_writes(map(str, mixture))}
        return settings

    @model_validator(mode="after")
    def _stages_fill_the_run(self) -> Self:
        if abs(sum(stage.share for stage in self.stages) - 1) > 1e-6:
            raise InputError("the shares of the stages must add up to 1", "stages")
        return self

    @model_validator(mode="after")
    def _the_task_has_these_kinds_of_text(self) -> Self:
        writer = writer_class(TASKS[self.task])
        for number, stage in enumerate(self.stages):
            key = f"stages.{number}.mixture"
            for kind in sorted(stage.mixture.keys() - {*writer.kinds}):
                hint = suggest(kind, writer.kinds).removesuffix(".")
                raise InputError(f"{self.task} has no text '{kind}'. {hint}", f"{key}.{kind}")
            with blaming(key):
                writer.check(stage.mixture)
            for kind in writer.kinds:  # so that a card gives every share
                stage.mixture.setdefault(kind, 0.0)
        return self

    def step_cost(self) -> Costs:
        return {"examples": self.batch, "processed_tokens": None}


class PretrainTrainer(LanguageTrainer[TinyLM]):
    """Trains a new model to imitate responses. Muon moves the blocks' matrices, Adam the rest."""

    config: PretrainConfig

    def __init__(self, config: PretrainConfig) -> None:
        self.config = config
        start = start_afresh(config, config.load_task(), config.architecture)
        model, self._writer = start.model, writer_of(start.task)
        self._writer.require(*{k for s in config.stages for k, share in s.mixture.items() if share})
        matrices = [p for p in model.blocks.parameters() if p.ndim == 2]
        rest = [p for p in model.parameters() if all(p is not matrix for matrix in matrices)]
        muon = Muon(matrices, config.weight_decay)
        super().__init__(start, [muon, torch.optim.Adam(rest, betas=(0.9, 0.98))])

    def step(self) -> dict[str, float]:
        stage, progress = self._stage()
        rng = random.Random(derive_seed(self.config.seed, "corpus", self.steps_done))
        examples = self._writer.examples(self.config.batch, rng, stage.mixture)
        text = demonstrated(self.model, self.task, examples)
        loss = sft_loss(token_logprobs(self.model, text), text.mask)
        length = self._descend(loss, stage.learning_rate * min(progress / 0.02, 1 - progress))
        self.steps_done += 1
        return {"loss": loss.item(), "gradient_norm": length}

    def _stage(self) -> tuple[Stage, float]:
        """The stage that the next step belongs to, and how far through it that step is."""
        now = (self.steps_done + 0.5) / self.schedule_steps()
        ends = accumulate(stage.share for stage in self.config.stages)
        for stage, end in zip(self.config.stages, ends, strict=True):
            if now < end:
                return stage, 1 - (end - now) / stage.share
        return self.config.stages[-1], 1.0
