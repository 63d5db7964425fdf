"""Trajectories as tensors: one row each, by token or by turn."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from rl_core import devices
from rl_core.lm import LanguageModel, Rollout
from rl_core.tasks.episodes.trajectory import Trajectory


def padded(rows: Sequence[Sequence[float]], padding: int = 0) -> Tensor:
    """Rows of unequal length as one matrix, filled out on the right."""
    tensors = [torch.tensor(row) for row in rows]
    return pad_sequence(tensors, batch_first=True, padding_value=padding)


def as_rollout(trajectories: Sequence[Trajectory], model: LanguageModel) -> Rollout:
    """The token record that `token_logprobs` reads, on the model's device."""
    if len({trajectory.temperature for trajectory in trajectories}) != 1:
        raise ValueError("A rollout needs at least one trajectory, and all at one temperature.")
    rollout = Rollout(
        padded([t.tokens for t in trajectories], model.tokenizer.pad_id),
        padded([t.authors for t in trajectories]),
        padded([t.logprobs for t in trajectories]),
        trajectories[0].temperature,
    )
    return devices.moved(rollout, model.device)


def turn_spans(trajectories: Sequence[Trajectory]) -> tuple[Tensor, Tensor]:
    """Each turn's `start` and `end`, both 0 for a turn not taken: two of [episodes, turns]."""
    starts = padded([[turn.start for turn in t.turns] for t in trajectories])
    return starts, padded([[turn.end for turn in t.turns] for t in trajectories])
