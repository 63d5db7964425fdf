"""What runs on the cluster: the task itself, on the problem that a row's ground truth stands for.

A ground truth is JSON. It holds the whole problem, or else a name under which the task makes it.
"""

import json
import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import fields, is_dataclass
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from rl_core.adapters.trl.rewards import Rewards
from rl_core.errors import InputError, brief
from rl_core.files import sha256
from rl_core.tasks.registry import load
from rl_core.tasks.scoring import verdict_of
from rl_core.tasks.task import Source, Task
from rl_core.user_code import run_files

FILE = "task.json"


class Scorer:
    """`reward` is `correct` for the verdict alone. `problem_of` reads a ground truth."""

    def __init__(
        self,
        task: Task,
        reward: str,
        weights: Mapping[str, float] | None,
        problem_of: Callable[[str], Any],
    ) -> None:
        self._task, self._problem_of = task, problem_of
        self._rewards = None if reward == "correct" else Rewards(task, weights)

    @classmethod
    def of_export(cls, folder: Path) -> "Scorer":
        given = json.loads((folder / FILE).read_bytes())
        run_files(folder / name for name in given["code"])
        data = {"data": str(folder / given["data"])} if given["data"] else {}
        task = load(given["task"], Source(**given["source"] | data))
        if given["problem_type"]:
            problem_of: Callable[[str], Any] = partial(_whole, resolve_name(given["problem_type"]))
        else:
            problems = by_name(task, given["splits"])
            if names_sha256(problems) != given["problems_sha256"]:
                raise InputError(
                    "The task makes other problems each time it is loaded. Seed what is random."
                )
            problem_of = problems.__getitem__
        return cls(task, given["reward"], given["weights"], problem_of)

    def __call__(self, response: str, truth: str) -> dict[str, float]:
        problem = self._problem_of(truth)
        correct = float(verdict_of(self._task, response, problem))
        if not self._rewards:
            return {"score": correct, "acc": correct}
        scores = self._rewards.scores(response, problem)
        result = {"score": self._rewards.total(scores), "acc": correct}
        parts = {part: scores[name] for name, part in self._rewards.parts.items()}
        return result | {f"reward_{k}" if k in result else k: v for k, v in parts.items()}

    def check(self, folder: Path) -> None:
        for truth, response, then in json.loads((folder / FILE).read_bytes())["checks"]:
            now = self(response, truth)
            if not all(math.isclose(now[key], then[key], abs_tol=1e-6) for key in then):
                raise InputError(f"The response {brief(response)} earns {now}, and not {then}.")


def by_name(task: Task, splits: Iterable[str]) -> dict[str, Any]:
    """The problems in order, each under a ground truth that its content decides."""
    seen, named = Counter[str](), {}
    for problem in (problem for split in splits for problem in task[split]):
        content = [task.key(problem), task.text(problem), problem]
        digest = sha256(json.dumps(content, default=_plain, skipkeys=True))[:32]
        named[json.dumps({"sha256": digest, "repeat": seen[digest]})] = problem
        seen[digest] += 1
    return named


def names_sha256(names: Iterable[str]) -> str:
    return sha256("".join(sorted(names)))


def _whole(kind: type, truth: str) -> Any:
    return kind(**json.loads(truth))


def _plain(value: Any) -> Any:
    """What is the same of a value in every process. Its repr may hold an address."""
    if is_dataclass(value):
        return [getattr(value, field.name, None) for field in fields(value)]
    attributes = getattr(value, "__dict__", {}).items()
    return {name: its for name, its in attributes if isinstance(its, str | int | float)}
