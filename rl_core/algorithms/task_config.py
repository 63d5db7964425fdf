"""The settings that choose a task, for the tiny model and for a real one."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from rl_core.algorithms.trainer import TrainerConfig
from rl_core.errors import InputError, blaming
from rl_core.hub import Repository
from rl_core.tasks import rows
from rl_core.tasks.registry import TASKS, load
from rl_core.tasks.task import Levels, Source, Task
from rl_core.user_code import Origin

Name = Annotated[str, Field(min_length=1)]
TaskName = Annotated[str, AfterValidator(TASKS.check)]


class TaskConfig(TrainerConfig):
    """docs/tasks.md describes each setting."""

    eval_split: Literal["dev", "test"] = "test"
    task: TaskName = "countdown"
    data: Name | None = None
    prompt_column: Name | None = None
    answer_column: Name | None = None
    match: Literal["exact", "number", "json"] = "exact"
    train_difficulty: Levels | None = None
    eval_difficulty: Levels | None = None

    @model_validator(mode="after")
    def _the_task_uses_its_settings(self) -> Self:
        if not (self.task and TASKS[self.task].needs_data):
            why = f"task is {self.task}. Set task to rows"
            self._refuse_changes(("prompt_column", "answer_column", "match"), why)
        if not self.task:
            self._refuse_changes(("train_difficulty", "eval_difficulty"), "task is null. Set one")
        return self

    def source(self) -> Source:
        columns = self.prompt_column, self.answer_column
        return Source(
            self.data,
            *columns,
            self.match,
            real_model=self.is_real,
            eval_split=self.eval_split,
            train_difficulty=self.train_difficulty,
            eval_difficulty=self.eval_difficulty,
        )

    def load_task(self) -> Task:
        with blaming("data" if self.data else "task"):
            return load(self.task, self.source())

    def data_on_hub(self) -> Repository | None:
        """What loading would download. Loading reports a name that stands for nothing itself."""
        name = self.data or (self.task and TASKS[self.task].default_data)
        with suppress(InputError):
            if name and isinstance(found := rows.locate(name), Repository):
                return found
        return None

    def data_hashes(self, task: Task) -> dict[str, str]:
        return {
            "train_sha256": task.digest("train"),
            "held_out_sha256": task.digest(self.eval_split),
        }

    def preview(self) -> rows.Preview:
        task = self.load_task()
        return self._preview(task, len(task["train"]), self._rows(task, "train"))

    def _preview(self, task: Task, count: int, train: Iterable[dict[str, Any]]) -> rows.Preview:
        sizes = {"train": count, "held_out": len(task[self.eval_split])}
        others = {*task.split_names} - {"train", self.eval_split}
        sizes["set_aside"] = sum(len(task[split]) for split in others)
        held_out = self._rows(task, self.eval_split)
        return rows.preview(self.data or self.task, sizes, train, held_out, task.ledger)

    def _rows(self, task: Task, split: str) -> Iterator[dict[str, Any]]:
        for problem in task[split]:
            answer = getattr(problem, "answer", None)
            answer = json.dumps(answer) if isinstance(answer, dict) else answer
            yield {"prompt": task.text(problem)} | ({"answer": str(answer)} if answer else {})

    def user_code(self) -> dict[str, Origin]:
        return TASKS.origin(self.task)
