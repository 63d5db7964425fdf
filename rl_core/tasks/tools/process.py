"""Two process rewards by rule: one that can be farmed, and one that cannot."""

from collections.abc import Sequence

from rl_core.tasks.episodes.calls import ERROR
from rl_core.tasks.episodes.interface import Move


def every_call(moves: Sequence[Move]) -> list[float]:
    """1 for each call that brings a result, however often the agent has made it before."""
    return [float(move.result != "" and not move.result.startswith(ERROR)) for move in moves]


def first_call(moves: Sequence[Move]) -> list[float]:
    """1 for a call that brings a result on the first turn, so an episode earns it at most once."""
    paid = zip(moves, every_call(moves), strict=True)
    return [0.0 if move.trajectory else score for move, score in paid]
