"""Sums of two numbers from 10 to 49, asked in words."""

from collections.abc import Iterable, Mapping
from itertools import combinations_with_replacement

from rl_core.tasks.gsm8k import Problem
from rl_core.tasks.gsm8k.task import WordProblems
from rl_core.tasks.splits import by_hash


class Addition(WordProblems):
    """a + b and b + a count as one problem. Every other one is asked the other way round."""

    held_out = 200

    def splits(self) -> Mapping[str, Iterable[Problem]]:
        pairs = by_hash(combinations_with_replacement(range(10, 50), 2), held_out=self.held_out)
        return {
            split: [sum_of(b, a) if n % 2 else sum_of(a, b) for n, (a, b) in enumerate(part)]
            for split, part in pairs.items()
        }


def sum_of(a: int, b: int) -> Problem:
    return Problem(f"What is {a} + {b}?", f"{a} + {b} = {a + b}", str(a + b))
