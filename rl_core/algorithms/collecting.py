"""A step's episodes, for every trainer that learns from its own attempts."""

from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from statistics import fmean
from typing import Any, Self

import torch
from pydantic import model_validator

from rl_core.algorithms.starting import BaseConfig
from rl_core.algorithms.trainer import MOST_AT_ONCE, Costs, Count
from rl_core.errors import InputError
from rl_core.lm import Rollout, TinyLM
from rl_core.seeding import random_stream
from rl_core.tasks.episodes.collecting import Episode, collect
from rl_core.tasks.task import Task


class SamplingConfig(BaseConfig):
    prompts: Count

    @model_validator(mode="after")
    def _a_step_is_of_a_size_that_can_run(self) -> Self:
        if self.responses > MOST_AT_ONCE:
            raise InputError(
                f"prompts times group is {self.responses:,}, and a step takes at most "
                f"{MOST_AT_ONCE:,} responses. Lower one of them",
                "group",
                "prompts",
            )
        return self

    @property
    def responses(self) -> int:
        """In one round of sampling."""
        return self.prompts

    def step_cost(self) -> Costs:
        return {"responses": self.responses, "generated_tokens": None, "processed_tokens": None}


def rounds(
    config: SamplingConfig, model: TinyLM, task: Task, step: int, **options: Any
) -> Iterator[tuple[list[Episode], Rollout]]:
    """Episodes on `prompts` training problems, then on as many others, and so on.

    No problem comes twice before all have come once. `options` are `collect`'s.
    """
    problems, generator = task["train"], random_stream(config.seed, "sampling", step)
    order = cycle(torch.randperm(len(problems), generator=generator).tolist())
    group = config.responses // config.prompts
    while True:
        chosen = [problems[index] for index in islice(order, config.prompts)]
        yield collect(model, task, chosen, group=group, generator=generator, **options)


def cut_off(episodes: Sequence[Episode], max_tokens: int | None) -> dict[str, float]:
    """The metric `truncated`. A limit that is just the task's longest answer cuts nothing off."""
    return {"truncated": fmean(episode.truncated for episode in episodes)} if max_tokens else {}
