"""The first step of `smollm2-group`: our group trainer against TRL's, on SmolLM2 with LoRA.

Its responses are the longest, and share the least.
"""

from typing import cast

import torch

from benchmarks.speed.grpo import drawn, our_steps
from benchmarks.speed.race import Lap, Race, race
from benchmarks.speed.trl_steps import trl_steps
from rl_core import runs
from rl_core.algorithms import GroupConfig
from rl_core.chats import as_chat
from rl_core.lm.real import loading, models
from rl_core.lm.real.tokenizing import load_tokenizer


def measure(rounds: int) -> Race:
    runs.download(_settings(0))
    return race(lambda seed: our_steps(_settings(seed))[0], _theirs, rounds)


def _settings(seed: int) -> GroupConfig:
    # One update a batch is TRL's best case. With more, it reads the batch again for the ratio.
    config = runs.load_recipe("smollm2-group", seed=seed, steps=1, minibatches=1)
    return cast(GroupConfig, config)


def _theirs(seed: int) -> Lap:
    config = _settings(seed)
    task, folder = config.load_task(), models.fetch(config.base).folder
    problems, tokenizer = drawn(config, task), load_tokenizer(folder)

    def reward(place: int, tokens: list[int]) -> float:
        return task.reward(tokenizer.decode(tokens, skip_special_tokens=True), problems[place])

    model = loading.adapted(loading.load_frozen(folder, torch.float32), config)
    chats = [as_chat(task.prompt(problem)) for problem in problems]
    return trl_steps(model, tokenizer, chats, reward, config)
