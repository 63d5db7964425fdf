"""The calculator and the lookup as `Task`s, apart and together."""

import random
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any

from rl_core.errors import InputError, suggest
from rl_core.lm import TinyLM
from rl_core.tasks import evaluation
from rl_core.tasks.episodes.calls import Tool, read_object
from rl_core.tasks.episodes.environment import MAX_TURNS
from rl_core.tasks.episodes.playing import MAX_TOKENS
from rl_core.tasks.splits import Split
from rl_core.tasks.task import Source, Task
from rl_core.tasks.tools import calculator, corpus, lookup
from rl_core.tasks.tools.questions import Question, marks
from rl_core.tasks.writing import Example, Writer


class EpisodeWriter(Writer):
    """A `mixture` gives the chance of each bad habit."""

    kinds = tuple(corpus.Habits.model_fields)
    tokenizer = corpus.TOKENIZER

    @classmethod
    def check(cls, mixture: Mapping[str, float]) -> None:
        """The habits are independent of one another, so any chances will do."""

    def require(self, *kinds: str) -> None:
        """Every problem has every kind."""

    def examples(
        self, count: int, rng: random.Random, mixture: Mapping[str, float] | None = None
    ) -> list[Example]:
        habits, tasks = corpus.Habits(**mixture or {}), getattr(self.task, "parts", [self.task])
        chosen = [rng.choice(rng.choice(tasks)["train"]) for _ in range(count)]
        return [(problem, corpus.script(problem, habits, rng)) for problem in chosen]


class QuestionTask(Task):
    held_out, max_tokens, writer = 200, MAX_TOKENS, EpisodeWriter

    @classmethod
    @cache
    def load(cls, source: Source) -> Task:
        """Once only: dividing 81,000 products takes longer than a step."""
        return super().load(source)

    def prompt(self, problem: Question) -> str:
        return problem.question

    def key(self, problem: Any) -> str:
        """Not the question, which lookup problems with different corpora share."""
        return " ".join(map(str, problem))

    def tools(self, problem: Question) -> Sequence[Tool]:
        return [problem.tool]

    def answer_parts(self, problem: Question) -> Sequence[str]:
        return list(problem.answer)

    def correct(self, response: str, problem: Question) -> bool:
        return self.reward(response, problem) == 1

    def reward(self, response: str, problem: Question) -> float:
        given = read_object(response) if len(problem.answer) > 1 else {"value": response}
        return marks(given or {}, problem.answer)

    def solution(self, problem: Any) -> str:
        return corpus.script(problem, corpus.Habits(), random.Random(0))


class Calculator(QuestionTask):
    def problems(self) -> Iterable[calculator.Product]:
        return calculator.every_problem()


class Lookup(QuestionTask):
    def problems(self) -> Iterable[lookup.Fact]:
        return lookup.every_problem()


_BY_NAME = {"calculator": Calculator.load(Source()), "lookup": Lookup.load(Source())}


class BothTools(QuestionTask):
    """What the agent's base model is pre-trained on. Its text draws on the two equally."""

    parts = tuple(_BY_NAME.values())

    def splits(self) -> Mapping[str, Iterable[Any]]:
        names = self.parts[0].split_names
        return {name: [p for task in self.parts for p in task[name]] for name in names}


def problems(task: str, split: Split) -> tuple[calculator.Product | lookup.Fact, ...]:
    """`train` to learn from, `dev` to choose settings on, `test` to report. They are disjoint."""
    if task not in _BY_NAME:
        raise InputError(f"There is no task '{task}'. {suggest(task, _BY_NAME)}")
    return _BY_NAME[task][split]


def evaluate(
    model: TinyLM, problems: Sequence[Question], *, seed: int = 0, max_turns: int = MAX_TURNS
) -> dict[str, float]:
    """The held-out figures that an agent's card has, for any model and questions."""
    return evaluation.evaluate(
        model, QuestionTask(), problems, seed=seed, max_tokens=MAX_TOKENS, max_turns=max_turns
    )
