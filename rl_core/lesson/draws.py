"""Seeded inputs for an exercise, small and round enough to show to a learner."""

import math
import random
from collections.abc import Callable

import torch
from torch import Tensor


class Draw(random.Random):
    """The makings of one case. It leaves torch's own generator, and so the lesson, alone.

    Tensors are `[rows, columns]` unless given a shape. `leading` stands for a docstring's `...`.
    """

    def __init__(self, seed: int, largest: int = 3) -> None:
        super().__init__(seed)
        self.rows, self.columns = self.randint(1, largest), self.randint(2, largest + 1)
        self.leading = self.choice([(), (self.rows,), (self.rows,), (2, self.rows)])

    def number(self, low: float = -3.0, high: float = 3.0) -> float:
        """In tenths, with both ends included."""
        return self.randint(round(10 * low), round(10 * high)) / 10

    def tensor(self, entry: Callable[[], float], *shape: int) -> Tensor:
        shape = shape or (self.rows, self.columns)
        return torch.tensor([entry() for _ in range(math.prod(shape))]).view(shape)

    def numbers(self, *shape: int, low: float = -3.0, high: float = 3.0) -> Tensor:
        return self.tensor(lambda: self.number(low, high), *shape)

    def untied(self) -> Tensor:
        """No row holds a number twice, so that it has only one order."""
        rows = [self.sample(range(-30, 31), self.columns) for _ in range(self.rows)]
        return torch.tensor(rows) / 10

    def logprobs(self, *shape: int) -> Tensor:
        """Of sampled tokens. The ratio of two is never exactly at a clip given in tenths."""
        return self.numbers(*shape, low=-1.5, high=-0.1)

    def indices(self, count: int, *shape: int) -> Tensor:
        return self.tensor(lambda: self.randrange(count), *shape)

    def flags(self, *shape: int) -> Tensor:
        return self.tensor(lambda: self.random() < 0.4, *shape)

    def mask(self) -> Tensor:
        """True anywhere, and at least once in each row."""
        return self.flags() | (
            torch.arange(self.columns) == self.indices(self.columns, self.rows, 1)
        )

    def episodes(self) -> Tensor:
        """A mask that is true from the first column, and then false on the padding."""
        return torch.arange(self.columns) <= self.indices(self.columns, self.rows, 1)

    def responses(self) -> Tensor:
        """A mask that is true on one unbroken stretch, between a prompt and padding."""
        ends, columns = self.indices(self.columns, self.rows, 2), torch.arange(self.columns)
        return (ends.amin(dim=1)[:, None] <= columns) & (columns <= ends.amax(dim=1)[:, None])
