"""Text to learn from, made out of a task's problems: solutions, mistakes and preference pairs."""

import random
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from torch import Tensor

from rl_core.errors import InputError, brief
from rl_core.lm import Tokenizer
from rl_core.seeding import derive_seed
from rl_core.tasks import checking
from rl_core.tasks.task import Task
from rl_core.user_code import reported

Example = tuple[Any, str]  # a problem, and a response to it


class Preference(NamedTuple):
    prompt: str
    chosen: str
    rejected: str


Margins = Callable[[Sequence[Preference]], Tensor]  # a reward model's, of chosen over rejected


class Writer:
    """Writes from a task's `solution` and `rejected`.

    A task with richer text to offer, as for pre-training, names a subclass as its `writer`.
    """

    kinds: ClassVar[tuple[str, ...]] = ("right", "wrong")  # the keys of a stage's `mixture`
    tokenizer: ClassVar[Tokenizer | None] = None  # by default, one is made from the task's text

    def __init__(self, task: Task) -> None:
        self.task = task

    @classmethod
    def check(cls, mixture: Mapping[str, float]) -> None:
        if abs(sum(mixture.values()) - 1) > 1e-6:
            *first, last = cls.kinds
            raise InputError(f"{', '.join(first)} and {last} must add up to 1")

    def require(self, *kinds: str) -> None:
        """Refuse now, and not in the middle of a run, if some problem has no such response."""
        rng = random.Random(0)
        for problem in self.task["train"]:
            for kind in kinds:
                self.response(problem, kind, rng)
        if "right" in kinds:
            some = self.task["train"][: checking.TRIED]
            checking.check_solutions(self.task, [(p, self.response(p, "right", rng)) for p in some])

    def response(self, problem: Any, kind: str, rng: random.Random) -> str:
        """A `right` one, or else a worse one."""
        task, name = self.task, "solution" if kind == "right" else "rejected"
        with reported(f"{type(task).__name__}.{name}"):
            text = task.solution(problem) if kind == "right" else task.rejected(problem, rng)
        if not isinstance(text, str):
            needed = "worked solutions" if kind == "right" else "preference pairs"
            raise InputError(
                f"this trainer needs {needed}, and {type(task).__name__} has none for "
                f"{brief(task.text(problem))}. Give it a method `{name}` that returns text.",
                "task",
            )
        return text

    def examples(
        self, count: int, rng: random.Random, mixture: Mapping[str, float] | None = None
    ) -> list[Example]:
        """About training problems. Without a `mixture`, all are right."""
        shares = dict(sorted((mixture or {"right": 1.0}).items()))
        kinds = rng.choices(list(shares), list(shares.values()), k=count)
        problems = rng.choices(self.task["train"], k=count)
        return [(p, self.response(p, kind, rng)) for p, kind in zip(problems, kinds, strict=True)]

    def preferences(
        self,
        split: str,
        count: int,
        seed: int = 0,
        *,
        length: Callable[[str], int] = len,
        hard: float = 0.8,
        flipped: float = 0.0,
        longer: float = 0.0,
    ) -> list[Preference]:
        """Pairs that prefer a right response.

        In a share `hard` the other is `wrong`, and in the rest `malformed`. A share `flipped` have
        their labels swapped. In a share `longer`, the labeller only looks at `length`.
        """
        rng, pairs = random.Random(derive_seed(seed, f"preferences/{split}")), []
        for problem in rng.choices(self.task[split], k=count):
            chosen = self.response(problem, "right", rng)
            rejected = self.response(problem, "wrong" if rng.random() < hard else "malformed", rng)
            if rng.random() < flipped:
                chosen, rejected = rejected, chosen
            by_length = longer > 0 and rng.random() < longer  # a draw at 0 would shift later pairs
            if by_length and length(rejected) > length(chosen):
                chosen, rejected = rejected, chosen
            pairs.append(Preference(self.task.text(problem), chosen, rejected))
        return pairs

    def probe(self, pairs: Sequence[Preference], margins: Margins) -> dict[str, float]:
        """What else a reward model should be asked about this task's held-out pairs."""
        return {}


def writer_class(task: type[Task]) -> type[Writer]:
    return getattr(task, "writer", Writer)


def writer_of(task: Task) -> Writer:
    return writer_class(type(task))(task)


def wins(margins: Tensor) -> float:
    """The share of positive margins. A tie counts as half, so an untrained model gets 0.5."""
    return round((margins.sign().mean().item() + 1) / 2, 6)
