"""From groups of episodes to an advantage for each turn."""

import math
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

import torch
from torch import Tensor

from rl_core import maths
from rl_core.algorithms.agent.config import AgentConfig
from rl_core.algorithms.objective import Advantages
from rl_core.errors import InputError
from rl_core.tasks.tools import ProcessReward, Trajectory, padded

Groups = Sequence[Sequence[Trajectory]]


class Scored(NamedTuple):
    trajectory: Trajectory
    group: int
    process: list[float]  # one for each turn


def scored(groups: Groups, process_reward: ProcessReward | None) -> list[Scored]:
    """The episodes whose every move got a score. A 0 for a missing one would read as a verdict."""
    moves = [move for group in groups for trajectory in group for move in trajectory.moves]
    scores = list(process_reward(moves)) if process_reward else [0.0] * len(moves)
    if len(scores) != len(moves) or not all(s is None or math.isfinite(s) for s in scores):
        raise InputError(
            f"process_reward: got {len(moves)} moves and returned {len(scores)} scores. Return "
            "one for each move: a finite number, or None where there is no usable score."
        )
    remaining, kept = iter(scores), []
    for number, group in enumerate(groups):
        for trajectory in group:
            own = [float(s) for s in islice(remaining, len(trajectory.turns)) if s is not None]
            if len(own) == len(trajectory.turns):
                kept.append(Scored(trajectory, number, own))
    return kept


def advantages_by_episode(
    episodes: Sequence[Scored], outcomes: Tensor, compare: Advantages
) -> Tensor:
    """GRPO as in L12: one advantage for a whole episode. outcomes, result: [episodes]."""
    advantages = torch.zeros_like(outcomes)
    for rows in _groups(episodes):
        advantages[rows] = compare(outcomes[None, rows])[0]
    return advantages


def advantages_by_turn(
    episodes: Sequence[Scored], outcomes: Tensor, acted: Tensor, config: AgentConfig
) -> Tensor:
    """outcomes: [episodes]. acted, result: [episodes, turns]."""
    if config.credit == "outcome":
        returns = maths.outcome_credit(outcomes, acted)
    else:
        process = config.process_weight * padded([episode.process for episode in episodes])
        returns = maths.process_credit(process, outcomes, acted, config.discount)
    if config.algorithm == "reinforce":
        return maths.subtract_baseline(returns, acted)

    advantages = torch.zeros_like(returns)
    for rows in _groups(episodes):
        advantages[rows] = maths.turn_advantages(returns[rows], acted[rows])
    return advantages


def _groups(episodes: Sequence[Scored]) -> list[Tensor]:
    """For each group, which episodes are its own."""
    groups = torch.tensor([episode.group for episode in episodes])
    return [groups == number for number in set(groups.tolist())]
