"""Reading the number that a response gives as its answer, in time linear in its length."""

from rl_core.tasks.numbers.amounts import parse_number
from rl_core.tasks.numbers.answers import final_number

__all__ = ["final_number", "parse_number"]
