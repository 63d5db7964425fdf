"""Timing two ways of doing the same work, in turns, so that a machine's drift hits both alike."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from statistics import median
from typing import NamedTuple

ROUNDS = 5
_TOLERANCE = 0.05  # the two sides draw different random numbers, so their work differs a little


class Lap(NamedTuple):
    seconds: float
    work: int  # what was done in that time: tokens written, notebooks run or a task solved


Runner = Callable[[int], Lap]  # does the work once, with this seed


@dataclass(frozen=True)
class Race:
    ours: list[Lap]
    theirs: list[Lap]
    paired: bool = True  # false where a seed's luck on one side says nothing of it on the other

    @property
    def ratios(self) -> list[float]:
        """How many times as fast we were, in each round."""
        return [b.seconds / a.seconds for a, b in zip(self.ours, self.theirs, strict=True)]

    @property
    def ratio(self) -> float:
        if self.paired:
            return median(self.ratios)
        ours, theirs = (median(lap.seconds for lap in laps) for laps in (self.ours, self.theirs))
        return theirs / ours


def race(
    ours: Runner, theirs: Runner, rounds: int = ROUNDS, *, warm_up: bool = True, paired: bool = True
) -> Race:
    """Each side goes first in every other round. Unequal work is an error, never a ratio."""
    result = Race([], [], paired)
    sides = [(ours, result.ours), (theirs, result.theirs)]
    if warm_up:
        for runner, _ in sides:
            runner(rounds)
    for seed in range(rounds):
        for runner, laps in sides:
            laps.append(runner(seed))
        sides.reverse()
    work = [sum(lap.work for lap in laps) for laps in (result.ours, result.theirs)]
    if abs(work[0] - work[1]) > _TOLERANCE * max(work):
        raise RuntimeError(f"The work was not the same: ours did {work[0]}, theirs {work[1]}.")
    return result


def timed(work: Callable[[], int]) -> Lap:
    start = time.perf_counter()
    amount = work()
    return Lap(time.perf_counter() - start, amount)
