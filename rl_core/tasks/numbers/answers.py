"""Which of a response's numbers is its answer."""

import re
from fractions import Fraction

from rl_core.tasks.numbers.amounts import NUMBER, value
from rl_core.tasks.thinking import outside_thinking

_HEADING = r" ?\*{0,2}[1-9]\. \*{0,2}[^\W\d]"  # as in `#### 1. Find the total`
_MARK = re.compile(
    rf"(?:####(?!{_HEADING})|\\boxed\{{|<answer>)"
    r"(?:[\s*:$€£₩]|\\[$(]|\\text(?:bf)?\{){0,20}"
)
_MORE_ARITHMETIC = re.compile(r" ?(?:[-+*/×÷^]|\\(?:times|cdot|div|sqrt)) ?[{(]?[0-9]|e[0-9]")


def final_number(response: str) -> Fraction | None:
    """The number after the last `####`, `\\boxed{` or `<answer>`; failing that, the last number.

    Only one number counts, so listing many earns nothing. Text inside `<think>` is not read.
    """
    text = outside_thinking(response)
    for mark in reversed(list(_MARK.finditer(text))):
        found = NUMBER.match(text, mark.end())  # none after a heading such as `#### Step 1`
        if found and not _MORE_ARITHMETIC.match(text, found.end()):
            return value(found)
    numbers = list(NUMBER.finditer(text))
    return value(numbers[-1]) if numbers else None
