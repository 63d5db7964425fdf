"""The first steps of a GRPO recipe on a tiny model: our group trainer against TRL's."""

from itertools import islice
from typing import Any, cast

from benchmarks.speed.race import Lap, Race, race, timed
from benchmarks.speed.trl_steps import trl_steps
from rl_core import metering, runs
from rl_core.adapters.trl.twin import spaced, twin_model, twin_tokenizer
from rl_core.algorithms import GroupConfig, GroupTrainer
from rl_core.algorithms.collecting import Collector
from rl_core.lm import load_model
from rl_core.seeding import random_stream
from rl_core.tasks.task import Task

STEPS = 5  # early steps are our worst case: the responses are longest, and few groups are tied


def measure(rounds: int) -> Race:
    return against_trl(rounds, "countdown-grpo", {})


def against_trl(rounds: int, recipe: str, changes: dict[str, Any]) -> Race:
    """`changes` are to the recipe, and so to both sides."""

    def settings(seed: int) -> GroupConfig:
        # One update a batch is TRL's best case. With more, it reads the batch again for the ratio.
        config = runs.load_recipe(recipe, seed=seed, steps=STEPS, minibatches=1, **changes)
        return cast(GroupConfig, config)

    return race(
        lambda seed: our_steps(settings(seed))[0],
        lambda seed: _theirs(settings(seed)),
        rounds,
    )


def our_steps(config: GroupConfig) -> tuple[Lap, list[str]]:
    """Also the prompts that were used, in order."""
    trainer = GroupTrainer(config)

    def train() -> int:
        for _ in range(config.steps):
            trainer.step()
        return totals["generated_tokens"]

    with metering.counting() as totals:
        return timed(train), totals.prompts


def drawn(config: GroupConfig, task: Task) -> list[Any]:
    """The problems of our steps. Running those to learn them would fill the verifier's cache."""
    syllabus = Collector(config, task).syllabus
    streams = (random_stream(config.seed, "sampling", step) for step in range(config.steps))
    return [one for stream in streams for one in islice(syllabus.problems(stream), config.prompts)]


def _theirs(config: GroupConfig) -> Lap:
    model, task = load_model(config.base), config.load_task()
    problems = drawn(config, task)
    return trl_steps(
        twin_model(model),
        twin_tokenizer(model.tokenizer),
        [spaced(model.tokenizer, task.text(problem)) for problem in problems],
        lambda place, tokens: task.reward(model.tokenizer.decode(tokens), problems[place]),
        config,
    )
