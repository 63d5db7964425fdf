"""Reading a response: one pass, no recursion and no `eval`, so any text is safe to read."""

import operator
import re
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache

from rl_core.tasks.thinking import outside_thinking

_TOKEN = re.compile(r"[0-9]+|\S")
_NUMBER = re.compile(r"0|[1-9][0-9]{0,99}")  # int() is quadratic in the digits, and raises on many
_SPELLINGS = str.maketrans("×÷−", "*/-")
_PRECEDENCE = {"+": 1, "-": 1, "*": 2, "/": 2}
_OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}


def extract_answer(response: str) -> str | None:
    """The text of the only `<answer>` outside `<think>`, or None if there is not exactly one."""
    text = outside_thinking(response)
    if text.count("<answer>") != 1 or text.count("</answer>") != 1:
        return None
    answer, closed, _ = text.partition("<answer>")[2].partition("</answer>")
    return (answer.strip() or None) if closed else None


@dataclass(frozen=True)
class Expression:
    """Arithmetic that has been read but not yet computed."""

    postfix: tuple[int | str, ...]

    @property
    def numbers(self) -> list[int]:
        """The integers in it, in the order written."""
        return [item for item in self.postfix if isinstance(item, int)]

    @cached_property
    def value(self) -> Fraction | None:
        """Its exact value, or None if it divides by zero."""
        stack: list[Fraction] = []
        for item in self.postfix:
            if isinstance(item, int):
                stack.append(Fraction(item))
                continue
            right, left = stack.pop(), stack.pop()
            if item == "/" and right == 0:
                return None
            stack.append(_OPERATIONS[item](left, right))
        return stack[0]


@lru_cache(maxsize=1024)  # a group's responses give the same few answers
def parse_expression(text: str | None) -> Expression | None:
    """Read integers, parentheses and binary + - * /. Anything else, None too, gives None."""
    postfix: list[int | str] = []
    waiting: list[str] = []  # Dijkstra's shunting yard
    expect_operand = True
    for token in _TOKEN.findall((text or "").translate(_SPELLINGS)):
        if expect_operand and token == "(":
            waiting.append(token)
        elif expect_operand and _NUMBER.fullmatch(token):
            postfix.append(int(token))
            expect_operand = False
        elif not expect_operand and token in _PRECEDENCE:
            while waiting and _PRECEDENCE.get(waiting[-1], 0) >= _PRECEDENCE[token]:
                postfix.append(waiting.pop())
            waiting.append(token)
            expect_operand = True
        elif not expect_operand and token == ")":
            while waiting and waiting[-1] != "(":
                postfix.append(waiting.pop())
            if not waiting:
                return None
            waiting.pop()
        else:
            return None
    if expect_operand or "(" in waiting:
        return None
    return Expression((*postfix, *reversed(waiting)))
