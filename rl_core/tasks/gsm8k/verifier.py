"""GSM8K's verifier: the response's final number must equal the reference."""

from dataclasses import dataclass

from rl_core.errors import InputError, brief
from rl_core.tasks.numbers import is_number, matches


@dataclass(frozen=True)
class Score:
    correct: bool

    @property
    def total(self) -> float:
        return float(self.correct)


def score(response: str, answer: str) -> Score:
    """Whether the response's final number equals `answer`, the reference number as text."""
    if not is_number(answer):
        raise InputError(f"The reference answer {brief(answer)} is not a number. Write it like 72.")
    return Score(correct=matches(response, answer))
