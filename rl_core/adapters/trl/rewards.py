"""A task's reward as TRL takes it: named functions, each with a weight."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from rl_core.algorithms.trainer import named
from rl_core.files import sha256
from rl_core.tasks.scoring import Reward, reward_of
from rl_core.tasks.task import Task

WHOLE = "task_reward"  # a manifest's name for a task's own `reward`


class Rewards:
    """The first that applies: a `given` function, a recipe's `weights` for the task's parts, a
    `reward` that the task overrides, and the task's parts with its own weights.
    """

    def __init__(
        self, task: Task, weights: Mapping[str, float] | None = None, given: Reward | None = None
    ) -> None:
        self._task, self._given = task, given
        self._whole = given or (task.reward if has_own_reward(type(task)) and not weights else None)
        self.parts: dict[str, str] = {}  # by the name of its function
        self.weights = {named({"reward": given}).get("reward", WHOLE): 1.0}
        if not self._whole:
            weights, names = weights or task.weights, function_names(task.weights)
            self.parts = {names[part]: part for part in weights}
            self.weights = {name: weights[part] for name, part in self.parts.items()}

    def scores(self, response: str, problem: Any) -> dict[str, float]:
        """By function. Each is checked, as TRL would take NaN for "no opinion"."""
        if self._whole:
            return dict.fromkeys(self.weights, reward_of(self._whole, response, problem))
        parts = cache(lambda: self._task.checked_parts(response, problem))

        def score(part: str) -> float:
            return reward_of(lambda *_: parts()[part], response, problem)

        return {name: score(part) for name, part in self.parts.items()}

    def total(self, scores: Mapping[str, float]) -> float:
        return sum(weight * scores[name] for name, weight in self.weights.items())

    def described(self) -> dict[str, Any]:
        """For a card and a manifest."""
        task = self._task
        methods: list[Callable[..., Any]] = [task.correct, task.reward, task.reward_parts]
        code = [self._given] if self._given else [*methods, *task.verifiers]
        text = "".join(map(_source, code))
        return {
            "functions": [*self.weights],
            "weights": [*self.weights.values()],
            "implementation_sha256": sha256(text) if text else None,
        }


def has_own_reward(task: type[Task]) -> bool:
    return task.reward is not Task.reward


def function_names(parts: Iterable[str]) -> dict[str, str]:
    """What a manifest calls the function of each part."""
    names = {part: f"{part}_rewards" for part in parts}
    if "correct" in names and "correctness" not in names:
        names["correct"] = "correctness_rewards"
    return names


def _source(code: Any) -> str:
    """A package's is that of all its modules. What was typed at a prompt has none."""
    with suppress(OSError, TypeError):
        if not hasattr(code, "__path__"):
            return inspect.getsource(code)
        files = sorted(Path(inspect.getfile(code)).parent.glob("*.py"))
        return "".join(path.read_text("utf-8") for path in files)
    return ""
