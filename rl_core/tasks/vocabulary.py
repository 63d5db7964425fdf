"""Fitting a tiny model to a task: the words that it must know, and the room that it needs."""

import random
from collections.abc import Iterator
from typing import Any

from rl_core.errors import InputError, brief
from rl_core.lm import Tokenizer, WordTokenizer
from rl_core.lm.tokenizer import CLOSE, OPEN
from rl_core.tasks.episodes.calls import ERROR, FAULTS
from rl_core.tasks.episodes.collecting import workbench
from rl_core.tasks.episodes.environment import MAX_TURNS
from rl_core.tasks.task import Task
from rl_core.tasks.writing import writer_of
from rl_core.user_code import reported

MOST_WORDS = 100_000
_WITHOUT_SOLUTIONS = 24  # tokens for a response, where nothing shows how long one is


def tokenizer_for(task: Task) -> Tokenizer:
    """It reads all the task's text. It writes the words of the solutions, or without any, all."""
    if own := writer_of(task).tokenizer:
        return own
    problems = _every_problem(task)
    read, written = [task.text(problem) for problem in problems], list(_solutions(task))
    if task.has_tools:
        if not written:
            raise InputError(
                f"a fresh model takes the words of its calls from solutions, and "
                f"{type(task).__name__} has none. Give it a method `solution`, with one "
                "tasks.call(...) a line.",
                "task",
            )
        errors = [ERROR + fault for fault in FAULTS]
        read += [OPEN + reply + CLOSE for reply in (*errors, *_replies(task))]
    if type(task).rejected is not Task.rejected:
        with reported(f"{type(task).__name__}.rejected"):
            worse = [task.rejected(p, random.Random(n)) for n, p in enumerate(problems)]
        written += [line for text in worse if text for line in _turns(task, text)]
    tokenizer = WordTokenizer.of(read, written or [*read, *_answers(task)])
    if len(tokenizer) > MOST_WORDS:
        raise InputError(
            f"the task has {len(tokenizer):,} different words, and a tiny model takes "
            f"{MOST_WORDS:,}. Use fewer problems, or a real model.",
            "data",
            "task",
        )
    return tokenizer


def response_tokens(task: Task, tokenizer: Tokenizer) -> int:
    """The room for one turn: the task's `max_tokens`, or else its longest solution.

    That leaves none for `<end>` after the longest. A model that starts by guessing then has one
    thing less to find.
    """
    if task.max_tokens:
        return task.max_tokens
    lengths = (len(tokenizer.encode(text)) for text in set(_solutions(task)))
    return max(lengths, default=_WITHOUT_SOLUTIONS) + task.has_tools


def prompt_tokens(task: Task, tokenizer: Tokenizer, split: str) -> int:
    """The longest prompt in `train` and `split`. A word that the model lacks is a ValueError."""

    def longest(name: str) -> int:
        prompts = (len(tokenizer.encode(task.text(problem))) for problem in task[name])
        reader = type(tokenizer).__name__, tokenizer.pieces, tokenizer.verbatim
        return task.remembered(("longest prompt", name, reader), lambda: max(prompts))

    return max(longest("train"), longest(split))


def episode_tokens(task: Task, tokenizer: Tokenizer, turn: int) -> int:
    """Room for the longest prompt, and for every turn of `turn` tokens with its tool's reply."""
    prompt = max(prompt_tokens(task, tokenizer, split) for split in task.split_names)
    if not task.has_tools:
        return prompt + turn + 1
    replies = (len(tokenizer.encode(OPEN + reply + CLOSE)) for reply in set(_replies(task)))
    return prompt + MAX_TURNS * (turn + max(replies, default=turn))


def check_writes(task: Task, tokenizer: Tokenizer) -> None:
    """A ValueError if no model with this vocabulary could write one of the task's solutions."""
    if own := writer_of(task).tokenizer:
        if own.verbatim and not (tokenizer.verbatim and {*own.pieces} <= {*tokenizer.pieces}):
            raise ValueError("It cannot write tool calls.")
        return
    for text in set(_solutions(task)):
        tokenizer.encode_response(text)


def _every_problem(task: Task) -> list[Any]:
    return [problem for split in task.split_names for problem in task[split]]


def _answers(task: Task) -> list[str]:
    answers = (getattr(problem, "answer", None) for problem in _every_problem(task))
    return [answer for answer in answers if isinstance(answer, str)]


def _solved(task: Task) -> list[tuple[Any, str]]:
    with reported(f"{type(task).__name__}.solution"):
        solved = [(problem, task.solution(problem)) for problem in _every_problem(task)]
    for _, text in solved:
        if not isinstance(text, str | None):
            raise InputError(f"`solution` gave {brief(text)}. Return text, or None.", "task")
    return [(problem, text) for problem, text in solved if text]


def _turns(task: Task, response: str) -> list[str]:
    return response.strip().split("\n") if task.has_tools else [response]


def _solutions(task: Task) -> Iterator[str]:
    return (turn for _, text in _solved(task) for turn in _turns(task, text))


def _replies(task: Task) -> Iterator[str]:
    """What the tools say to the calls in the solutions."""
    for problem, text in _solved(task):
        calls = _turns(task, text)
        world = workbench(task, problem, max_turns=len(calls))
        world.reset()
        for call in calls[:-1]:
            if (got := world.step(call)).terminated:
                raise InputError(
                    f"the solution for {brief(task.text(problem))} answers before its last line. "
                    "An answer ends the episode, so put it last.",
                    "task",
                )
            yield got.observation
