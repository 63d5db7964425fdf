"""The agent's vocabulary, and the made-up episodes that its base model is pre-trained on."""

import random
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from rl_core.lm.tokenizer import CLOSE, END, OPEN, PAD, Tokenizer
from rl_core.tasks.episodes.calls import ERROR, FAULTS, call
from rl_core.tasks.episodes.environment import ANSWER, MAX_TURNS
from rl_core.tasks.tools import lookup
from rl_core.tasks.tools.calculator import Product

_KEYS = ('"tool":', '"expression":', '"query":', '"value":', '"source":')
_NAMES = ('"calculator"', '"search"', '"answer"')
_MESSAGES = (ERROR, *FAULTS, "bad expression", "division by zero", "no match")
_DOCUMENTS = (
    *(" is ", " (", ").", "). ", *lookup.SOURCES, *lookup.SUBJECTS),
    *(f"'s {attribute}" for attribute in lookup.VALUES),
    *(value for values in lookup.VALUES.values() for value in values),
)
TOKENIZER = Tokenizer(
    [PAD, END, OPEN, CLOSE, *'{}",?+-*/()0123456789', *_KEYS, *_NAMES, *_MESSAGES, *_DOCUMENTS],
    verbatim=True,
)
Chance = Annotated[float, Field(ge=0, le=1)]


class Habits(BaseModel):
    """How often the text's author does each thing that a good agent would not."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    guess: Chance = 0.0  # answers at once, without a call
    broken: Chance = 0.0  # leaves the closing brace off a call, and has to try again
    repeat: Chance = 0.0  # has the result, and calls again
    ignore: Chance = 0.0  # has the result, and answers with a guess


def script(problem: Product | lookup.Fact, habits: Habits, rng: random.Random) -> str:
    """What the author does about a problem, one call a line, until it answers or runs out."""
    if rng.random() < habits.guess:
        return call(ANSWER, **problem.guess(rng))
    calls, has_result = list[str](), False
    while len(calls) < MAX_TURNS:
        if has_result and rng.random() >= habits.repeat:
            ignores = rng.random() < habits.ignore
            calls.append(call(ANSWER, **problem.guess(rng) if ignores else problem.answer))
            break
        has_result = rng.random() >= habits.broken
        useful = call(problem.tool.name, **problem.useful_arguments)
        calls.append(useful if has_result else useful.removesuffix("}"))
    return "\n".join(calls)
