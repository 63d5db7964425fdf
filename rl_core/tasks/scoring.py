"""Calling a reward or a verdict that a user may have written, and refusing what is no answer."""

from collections.abc import Callable, Mapping, Sequence
from statistics import fmean
from typing import Any

from rl_core.errors import CodeError, brief
from rl_core.tasks.task import Task
from rl_core.user_code import described

Reward = Callable[[str, Any], float]
_LARGEST = 1e30  # float32 must hold a sum of many


def reward_of(reward: Reward, response: str, problem: Any) -> float:
    value = _called("The reward", reward, response, problem)
    number = _as_number(value)
    if number is None or not abs(number) < _LARGEST:  # NaN fails every comparison
        raise _failure(f"The reward gave {brief(value)}, not a finite number", response, problem)
    return number


def verdict_of(task: Task, response: str, problem: Any) -> bool:
    """True as `if` would read it, so a match object will do. But 0.5 and "no" are slips."""
    value = _called("`correct`", task.correct, response, problem)
    if isinstance(value, str) or _as_number(value) not in (None, 0, 1):
        raise _failure(f"`correct` gave {brief(value)}, not True or False", response, problem)
    return bool(value)


def part_of(task: Task, name: str) -> Reward:
    """One named part of a task's reward, as a reward of its own."""
    return lambda response, problem: task.reward_parts(response, problem)[name]


def part_means(task: Task, answered: Sequence[tuple[str, Any]]) -> Mapping[str, float]:
    """The metrics of a reward that has several parts."""
    names = task.weights if len(task.weights) > 1 and answered else ()
    parts = {f"reward_{name}": part_of(task, name) for name in names}
    return {name: fmean(reward_of(part, *row) for row in answered) for name, part in parts.items()}


def _called(name: str, function: Callable[[str, Any], Any], response: str, problem: Any) -> Any:
    try:
        return function(response, problem)
    except Exception as error:
        raise _failure(f"{name} raised {described(error)}", response, problem) from error


def _as_number(value: Any) -> float | None:
    """Python's, NumPy's or torch's. Not text, though float() would read it."""
    try:
        return None if isinstance(value, str | bytes) else float(value)
    except (TypeError, ValueError, OverflowError, RuntimeError):
        return None


def _failure(what: str, response: str, problem: Any) -> CodeError:
    shown = response if len(response) <= 2000 else f"{response[:1000]} ... {response[-1000:]}"
    return CodeError(f"{what}.\n  problem:  {brief(problem)}\n  response: {shown!r}")
