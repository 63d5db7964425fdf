"""Products of three digits and two, and a calculator to work them out."""

import random
from itertools import product
from typing import NamedTuple

from rl_core.tasks.countdown import parse_expression
from rl_core.tasks.episodes.calls import Tool, ToolError

_LONGEST = 200  # characters, which also bounds the size of a result and the time that it takes
_LEFT, _RIGHT = range(100, 1000), range(10, 100)


def calculate(expression: str) -> str:
    """The exact value, such as `21692` or `-7/2`, by Countdown's parser."""
    parsed = parse_expression(expression) if len(expression) <= _LONGEST else None
    if parsed is None:
        raise ToolError("bad expression")
    if (value := parsed.value) is None:
        raise ToolError("division by zero")
    return str(value)


CALCULATOR = Tool(
    "calculator",
    "Work out an expression exactly.",
    {"expression": f"Integers, parentheses and + - * /, in {_LONGEST} characters or fewer."},
    calculate,
)


class Product(NamedTuple):
    left: int
    right: int

    @property
    def question(self) -> str:
        return f"{self.left}*{self.right}?"

    @property
    def tool(self) -> Tool:
        return CALCULATOR

    @property
    def useful_arguments(self) -> dict[str, str]:
        return {"expression": f"{self.left}*{self.right}"}

    @property
    def answer(self) -> dict[str, str]:
        return {"value": str(self.left * self.right)}

    def guess(self, rng: random.Random) -> dict[str, str]:
        """An answer that looks right, and says nothing about this problem."""
        return Product(rng.choice(_LEFT), rng.choice(_RIGHT)).answer


def every_problem() -> list[Product]:
    return [Product(left, right) for left, right in product(_LEFT, _RIGHT)]
