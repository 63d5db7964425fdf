"""The first steps of a GRPO recipe on a tiny model: our group trainer against TRL's."""

from typing import Any, cast

from benchmarks.speed.race import Lap, Race, race, timed
from benchmarks.speed.trl_steps import trl_steps
from rl_core import metering, runs
from rl_core.adapters.trl.twin import spaced, twin_model, twin_tokenizer
from rl_core.algorithms import GroupConfig, GroupTrainer
from rl_core.lm import load_model

STEPS = 5  # early steps are our worst case: the responses are longest, and few groups are tied


def measure(rounds: int) -> Race:
    return against_trl(rounds, "countdown-grpo", {})


def against_trl(rounds: int, recipe: str, changes: dict[str, Any], **arguments: Any) -> Race:
    """`changes` are to the recipe, and so to both sides. `arguments` go to TRL's `GRPOConfig`."""

    def settings(seed: int) -> GroupConfig:
        # One update a batch is TRL's best case. With more, it reads the batch again for the ratio.
        config = runs.load_recipe(recipe, seed=seed, steps=STEPS, minibatches=1, **changes)
        return cast(GroupConfig, config)

    return race(
        lambda seed: our_steps(settings(seed))[0],
        lambda seed: _theirs(settings(seed), arguments),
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


def _theirs(config: GroupConfig, arguments: dict[str, Any]) -> Lap:
    model, task, prompts = load_model(config.base), config.load_task(), our_steps(config)[1]
    problems = {task.text(problem): problem for problem in task["train"]}
    return trl_steps(
        twin_model(model),
        twin_tokenizer(model.tokenizer),
        [spaced(model.tokenizer, prompt) for prompt in prompts],
        lambda place, tokens: task.reward(model.tokenizer.decode(tokens), problems[prompts[place]]),
        config,
        **arguments,
    )
