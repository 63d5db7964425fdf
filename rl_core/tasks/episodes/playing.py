"""A model playing many text environments at once, a turn at a time."""

from collections.abc import Sequence
from itertools import zip_longest

import torch

from rl_core import metering
from rl_core.lm import LanguageModel, sample
from rl_core.tasks.episodes.interface import TextEnvironment
from rl_core.tasks.episodes.trajectory import Trajectory

MAX_TOKENS = 16  # the longest action in the agent's pre-training text has 15


def play(
    model: LanguageModel,
    environments: Sequence[TextEnvironment],
    *,
    temperature: float = 1.0,
    max_tokens: int = MAX_TOKENS,
    generator: torch.Generator | None = None,
    policy_version: int = 0,
    prompts: Sequence[Sequence[int] | None] = (),
) -> list[Trajectory]:
    """One episode in each environment. An action ends at `<end>` or after `max_tokens`.

    `prompts`, one for each, are tokens to start from in place of what `reset()` says.
    """
    if len(set(map(id, environments))) < len(environments):
        raise ValueError("An environment holds one episode. Make a new one for each.")
    tokenizer, room = model.tokenizer, model.context - max_tokens
    trajectories = [
        Trajectory.begin(environment, tokenizer, prompt)
        for environment, prompt in zip_longest(environments, prompts)
    ]
    for trajectory in trajectories:
        trajectory.policy_version, trajectory.temperature = policy_version, temperature
    metering.note_prompts(trajectory.instruction for trajectory in trajectories)

    running = list(zip(trajectories, environments, strict=True))
    while running:
        so_far = [trajectory.tokens for trajectory, _ in running]
        turn = sample(
            model, so_far, temperature=temperature, max_tokens=max_tokens, generator=generator
        )
        start, lengths = max(map(len, so_far)), turn.mask.sum(dim=1).tolist()
        tokens, logprobs = turn.tokens[:, start:].tolist(), turn.logprobs[:, start:].tolist()
        for row, (trajectory, environment) in enumerate(running):
            written = slice(lengths[row])
            trajectory.act(
                environment, tokenizer, tokens[row][written], logprobs[row][written], room
            )
        metering.count("environment_steps", len(running))
        running = [pair for pair in running if pair[0].ending is None]
    return trajectories
