"""Scoring a model on problems, always by the task's `correct` and never by a reward."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any, NamedTuple

import torch
from torch import Tensor

from rl_core.lm import LanguageModel
from rl_core.maths import majority_vote, pass_at_k
from rl_core.seeding import random_stream
from rl_core.tasks.episodes.collecting import Episode, collect, summarise
from rl_core.tasks.task import Task
from rl_core.user_code import reported


class Exam(NamedTuple):
    """The default is a tiny model's, which is cheap, and has the room that its task needs."""

    problems: int | None = None  # the first so many, or all
    samples: int = 8
    may_cut_off: bool = False


IN_FULL = Exam()


def evaluate(
    model: LanguageModel,
    task: Task,
    problems: Sequence[Any],
    *,
    seed: int = 0,
    exam: Exam = IN_FULL,
    **limits: Any,
) -> dict[str, float]:
    """`pass@1`, `pass@8` and `length` from samples at temperature 1, and `greedy`.

    With tools, `calls` counts those of a sampled episode, and `without_tool` is the success of one
    more episode a problem, with the tools disabled. `limits` are `collect`'s.
    """
    problems, limits["generator"] = problems[: exam.problems], random_stream(seed, "evaluation")

    def share_right(episodes: Sequence[Episode]) -> float:
        return fmean(episode.correct(task) for episode in episodes)

    sampled = attempt(model, task, problems, exam.samples, **limits)
    correct = verdicts(task, sampled, exam.samples)
    figures = {
        f"pass@{k}": pass_at_k(correct, k).mean().item() for k in (1, 8) if k <= exam.samples
    }
    figures["greedy"] = share_right(attempt(model, task, problems, 1, temperature=0, **limits))
    if played := [episode.trajectory for episode in sampled if episode.trajectory]:
        disabled = attempt(model, task, problems, 1, tool_enabled=False, **limits)
        figures |= {"without_tool": share_right(disabled), "calls": summarise(played)["calls"]}
    figures["length"] = fmean(episode.tokens for episode in sampled)
    if exam.may_cut_off:
        figures["truncated"] = fmean(episode.truncated for episode in sampled)
    figures |= by_difficulty(task, problems, correct)
    return {name: round(value, 6) for name, value in figures.items()} | {"problems": len(problems)}


def by_majority(
    model: LanguageModel,
    task: Task,
    problems: Sequence[Any],
    votes: int,
    *,
    seed: int = 0,
    **limits: Any,
) -> float:
    """The share of problems on which the commonest `final_answer` of so many samples is right."""

    def majority_is_right(voters: Sequence[Episode]) -> bool:
        with reported(f"{type(task).__name__}.final_answer"):
            answers = [None if e.answer is None else task.final_answer(e.answer) for e in voters]
            winner = majority_vote(answers)
        return winner is not None and voters[answers.index(winner)].correct(task)

    limits["generator"] = random_stream(seed, "votes")
    episodes = attempt(model, task, problems, votes, **limits)
    return fmean(majority_is_right(episodes[n : n + votes]) for n in range(0, len(episodes), votes))


def attempt(
    model: LanguageModel, task: Task, problems: Sequence[Any], samples: int, **options: Any
) -> list[Episode]:
    """`samples` episodes a problem, made a few hundred at a time."""
    at_once = max((256 if task.tools(problems[0]) else 512) // samples, 1)
    batches = (problems[start : start + at_once] for start in range(0, len(problems), at_once))
    return [e for some in batches for e in collect(model, task, some, group=samples, **options)[0]]


def verdicts(task: Task, episodes: Sequence[Episode], samples: int) -> Tensor:
    """Whether each is right: [problems, samples]."""
    return torch.tensor([episode.correct(task) for episode in episodes]).view(-1, samples)


def by_difficulty(task: Task, problems: Sequence[Any], correct: Tensor) -> dict[str, float]:
    """pass@1 at each level that the task names. correct: [problems, samples]."""
    levels = [task.difficulty(problem) for problem in problems]
    rows = {level: [of == level for of in levels] for level in set(levels) if level is not None}
    return {f"pass@1/{level}": correct[rows[level]].float().mean().item() for level in sorted(rows)}
