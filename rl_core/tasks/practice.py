"""A task so small that a fresh model learns it from rewards alone, in seconds."""

from collections.abc import Iterator
from itertools import product

from rl_core.tasks.task import Problem, Task


class Practice(Task):
    """The smallest of three digits: `7 2 5 :` is answered by `2`."""

    def problems(self) -> Iterator[Problem]:
        for digits in product("0123456789", repeat=3):
            yield Problem(" ".join(digits) + " :", min(digits))
