"""Finding a slip in a user's task before a run, where it would only fail to learn."""

from collections.abc import Mapping, Sequence
from typing import Any

from rl_core.errors import InputError, brief
from rl_core.tasks.episodes.calls import Tool
from rl_core.tasks.episodes.collecting import as_response, workbench
from rl_core.tasks.episodes.environment import ANSWER
from rl_core.tasks.scoring import verdict_of
from rl_core.tasks.task import Task
from rl_core.user_code import reported

TRIED = 200  # problems of a split


def check_attributes(task: Task) -> None:
    """These need no problem to be read."""
    name, weights = type(task).__name__, task.weights
    for attribute in ("held_out", "max_tokens"):
        value = getattr(task, attribute)
        if value is not None and (type(value) is not int or value < 1):
            raise InputError(f"{name}.{attribute} is {brief(value)}. Give a count, such as 20.")
    numbers = weights.values() if isinstance(weights, Mapping) else ()
    if not numbers or not all(isinstance(weight, int | float) for weight in numbers):
        raise InputError(f'{name}.weights is {brief(weights)}. Write it like {{"correct": 1.0}}.')


def check_methods(task: Task, split: str) -> None:
    """Calls `tools` and `difficulty` on the first problems of `train` and of `split`."""
    name = type(task).__name__
    for problem in (*task["train"][:TRIED], *task[split][:TRIED]):
        with reported(f"{name}.difficulty"):
            task.difficulty(problem)
        with reported(f"{name}.tools"):
            tools = task.tools(problem) or ()
        if not isinstance(tools, Sequence) or not all(isinstance(tool, Tool) for tool in tools):
            raise InputError(f"{name}.tools gave {brief(tools)}. Return a list of tasks.Tool.")
        names = [ANSWER, *(tool.name for tool in tools)]
        if len({*names}) < len(names):
            raise InputError(
                f"{name} has the tools {brief(names[1:])}. Give each a name of its own, other "
                f"than '{ANSWER}', which the library adds."
            )
        if bool(tools) != task.has_tools:
            raise InputError(
                f"{name} has tools for some problems only. Offer one for every problem: the "
                "model need not call it."
            )


def check_solutions(task: Task, solved: Sequence[tuple[Any, str]]) -> None:
    """Some may be sloppy on purpose. If none is right, imitating them can only score 0."""
    if all(_fault(task, *example) for example in solved):
        problem, text = solved[0]
        raise InputError(
            f"no solution of {type(task).__name__} is right. For {brief(task.text(problem))}, "
            f"{_fault(task, problem, text)}",
            "task",
        )


def _fault(task: Task, problem: Any, solution: str) -> str | None:
    response = solution
    if task.has_tools:
        calls = solution.strip().split("\n")
        world = workbench(task, problem, max_turns=len(calls))
        world.reset()
        for call in calls:
            if not (got := world.step(call)).call:
                return (
                    f"{brief(call)} gets '{got.observation}'. Write one tasks.call(...) a line, "
                    "with the tool's own arguments, each as text."
                )
            if got.call and got.terminated:
                response = as_response(got.call.arguments)
                break
        else:
            return f"it never answers. End it with tasks.call('{ANSWER}', value=...)."
    if verdict_of(task, response, problem):
        return None
    return f"`correct` refuses {brief(response)}. Mend `solution`, or write a `correct` for it."
