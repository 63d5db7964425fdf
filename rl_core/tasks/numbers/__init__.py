"""Reading the number that a response gives as its answer, in time linear in its length."""

from rl_core.tasks.numbers.amounts import parse_number
from rl_core.tasks.numbers.answers import final_number

__all__ = ["final_number", "is_number", "matches", "parse_number"]


def is_number(text: str) -> bool:
    """Whether `text` can be a reference: one number, such as `1,200`, `-4`, `1/2` or `3만`."""
    return parse_number(text) is not None


def matches(response: str, reference: str) -> bool:
    """Whether the response's final answer equals `reference`. False if either cannot be read."""
    expected = parse_number(reference)
    return expected is not None and final_number(response) == expected
