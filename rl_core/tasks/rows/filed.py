"""What the tasks share whose problems are the rows of files."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from rl_core.tasks import rows
from rl_core.tasks.task import Source, Task


class FiledTask(Task):
    """A subclass adds `read`."""

    @classmethod
    def load(cls, source: Source) -> Task:
        return cls(source)

    def __init__(self, source: Source) -> None:
        self.source = source
        self._divided = rows.Splits[Any]([], [], []) if source.rewards_only else self.read(source)
        self._places = {id(problem): place for part in self._divided for place, problem in part}

    def read(self, source: Source) -> rows.Splits[Any]:
        """Set `files`, and divide their problems."""
        raise NotImplementedError

    def splits(self) -> Mapping[str, Iterable[Any]]:
        parts = self._divided._asdict().items()
        return {name: [problem for _, problem in part] for name, part in parts if part}

    def held_out_in_0_1(self, split: str) -> Sequence[Any] | None:
        """What release 0.1 would hold out today. None if it took that from `files` alone.

        Its cards have no hash of a file beside those, but these problems show if one has changed.
        """
        return None

    def place(self, problem: Any) -> str:
        return self._places.get(id(problem)) or super().place(problem)
