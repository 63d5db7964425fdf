"""A step's episodes, for every trainer that learns from its own attempts."""

from collections.abc import Iterator, Sequence
from itertools import islice
from statistics import fmean
from typing import Any, Self

from pydantic import Field, model_validator

from rl_core import maths
from rl_core.algorithms.curriculum import Curriculum, CurriculumConfig, Syllabus
from rl_core.algorithms.language import LanguageTrainer
from rl_core.algorithms.starting import BaseConfig, Model, Start
from rl_core.algorithms.trainer import MOST_AT_ONCE, Costs, Count
from rl_core.errors import InputError
from rl_core.lm import LanguageModel, Rollout
from rl_core.seeding import random_stream
from rl_core.tasks.episodes.collecting import Episode, collect
from rl_core.tasks.evaluation import by_majority
from rl_core.tasks.task import Task


class SamplingConfig(BaseConfig):
    prompts: Count
    curriculum: CurriculumConfig | None = None
    eval_votes: int | None = Field(None, gt=0, le=512)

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


class Collector:
    """Draws a trainer's problems, and has a model try them. A checkpoint holds its `syllabus`."""

    def __init__(self, config: SamplingConfig, task: Task) -> None:
        self._config, self._task = config, task
        self.syllabus = Curriculum(task, config.curriculum) if config.curriculum else Syllabus(task)

    def rounds(
        self, model: LanguageModel, step: int, **options: Any
    ) -> Iterator[tuple[list[Episode], Rollout]]:
        """Episodes on `prompts` problems, then on as many others. `options` are `collect`'s."""
        config, generator = self._config, random_stream(self._config.seed, "sampling", step)
        problems, group = self.syllabus.problems(generator), config.responses // config.prompts
        while True:
            chosen = list(islice(problems, config.prompts))
            yield collect(model, self._task, chosen, group=group, generator=generator, **options)

    def observe(self, episodes: Sequence[Episode], rollout: Rollout) -> dict[str, float]:
        """Call this once a step, with all that was sampled. Returns metrics.

        Entropy is the expected -log p of a token that is drawn, so the sampler has measured it.
        """
        entropy = -maths.token_mean(rollout.logprobs, rollout.mask).item()
        return {"entropy": entropy, **self.syllabus.observe(episodes)}


class SamplingTrainer(LanguageTrainer[Model]):
    """A trainer that learns from its own attempts, which it gets from `_collector`."""

    config: SamplingConfig

    def __init__(self, start: Start[Model], *arguments: Any, **options: Any) -> None:
        super().__init__(start, *arguments, **options)
        self._collector = Collector(self.config, start.task)
        self._memories = {"curriculum": self._collector.syllabus}

    def evaluate(self) -> dict[str, float]:
        config, figures = self.config, super().evaluate()
        if config.eval_votes:
            held_out = self.task[config.eval_split][: self._exam.problems]
            options = {"seed": config.seed, **self._limits}
            right = by_majority(self.model, self.task, held_out, config.eval_votes, **options)
            figures["majority"] = round(right, 6)
        return figures


def cut_off(episodes: Sequence[Episode], max_tokens: int | None) -> dict[str, float]:
    """The metric `truncated`. A limit that is just the task's longest answer cuts nothing off."""
    return {"truncated": fmean(episode.truncated for episode in episodes)} if max_tokens else {}
