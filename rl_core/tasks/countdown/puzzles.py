"""Every solvable small Countdown problem, and its fixed split."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from rl_core.errors import InputError, suggest
from rl_core.tasks.splits import Split, by_hash

LARGEST_NUMBER, LARGEST_TARGET, HELD_OUT = 20, 30, 500


class Problem(NamedTuple):
    numbers: tuple[int, ...]
    target: int

    @property
    def prompt(self) -> str:
        """What the model reads: `3 7 12 → 22:`."""
        return f"{' '.join(map(str, self.numbers))} → {self.target}:"


class Calculation(NamedTuple):
    """A way to combine three numbers: `(7+3)*2` is 20, and its first step `7+3` is 10."""

    text: str
    value: int
    first_step: str
    first_value: int


def operations(left: int, right: int) -> Iterator[tuple[str, int]]:
    """Each sign that gives a whole, non-negative result, with that result."""
    yield "+", left + right
    yield "*", left * right
    if left >= right:
        yield "-", left - right
    if right and left % right == 0:
        yield "/", left // right


def calculations(numbers: tuple[int, ...]) -> list[Calculation]:
    """The ways to combine three sorted numbers, each in one spelling.

    With three numbers, a positive whole target never needs a negative or fractional first step.
    """
    low, middle, high = numbers
    found = []
    for left, right, last in dict.fromkeys(
        [(middle, low, high), (high, low, middle), (high, middle, low)]
    ):
        for first_sign, inner in operations(left, right):
            step = f"{left}{first_sign}{right}"
            for sign, value in operations(inner, last):
                found.append(Calculation(f"({step}){sign}{last}", value, step, inner))
            for sign, value in operations(last, inner):
                if sign in "-/":
                    found.append(Calculation(f"{last}{sign}({step})", value, step, inner))
    return found


@cache
def _splits() -> dict[str, tuple[Problem, ...]]:
    solvable = {
        Problem(numbers, calculation.value)
        for numbers in combinations_with_replacement(range(1, LARGEST_NUMBER + 1), 3)
        for calculation in calculations(numbers)
        if 1 <= calculation.value <= LARGEST_TARGET
    }
    return by_hash(solvable, lambda problem: problem.prompt, HELD_OUT)


def problems(split: Split) -> tuple[Problem, ...]:
    """`train` to learn from, `dev` to choose settings on, `test` to report. They are disjoint."""
    if split not in _splits():
        raise InputError(f"There is no split '{split}'. {suggest(split, _splits())}")
    return _splits()[split]
