"""GSM8K's verifier: the response's final number must equal the reference."""

from dataclasses import dataclass

from rl_core.errors import InputError, brief
from rl_core.tasks.numbers import final_number, parse_number


@dataclass(frozen=True)
class Score:
    correct: bool

    @property
    def total(self) -> float:
        return float(self.correct)


def score(response: str, answer: str) -> Score:
    """Whether the response's final number equals `answer`, the reference number as text."""
    reference = parse_number(answer)
    if reference is None:
        raise InputError(f"The reference answer {brief(answer)} is not a number. Write it like 72.")
    return Score(correct=final_number(response) == reference)
