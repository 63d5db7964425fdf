"""What a task is: some problems, and a way to tell whether a response is right."""

import json
import random
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from numbers import Integral
from types import ModuleType
from typing import Any, ClassVar, Literal, NamedTuple, TypeVar, cast

from rl_core.chats import as_text
from rl_core.errors import InputError, brief, suggest
from rl_core.files import sha256
from rl_core.tasks import rows
from rl_core.tasks.episodes.calls import Tool
from rl_core.tasks.rows import Chat, Ledger
from rl_core.tasks.splits import by_hash
from rl_core.user_code import reported

MOST_PROBLEMS = 1_000_000
Levels = tuple[int, int]  # the lowest difficulty and the highest
Fact = TypeVar("Fact")


class Problem(NamedTuple):
    prompt: str | Chat
    answer: str = ""


@dataclass(frozen=True)
class Source:
    """The settings that tell a task where its problems are, and who will read them."""

    data: str | None = None
    prompt_column: str | None = None
    answer_column: str | None = None
    match: Literal["exact", "number", "json"] = "exact"
    real_model: bool = False
    data_sha256: str | None = None  # that the files must have
    eval_split: str | None = None  # the one held-out split that will be read, if that is known
    rewards_only: bool = False  # the caller has the problems already, so no file need be read
    train_difficulty: Levels | None = None
    eval_difficulty: Levels | None = None


class Task:
    """Write `problems`. All else has a default. docs/tasks.md describes each part.

    A problem is usually a `Problem`. It may be any value for which the methods work.
    """

    held_out: ClassVar[int | None] = None  # problems in each of dev and test; by default a tenth
    max_tokens: ClassVar[int | None] = None  # of a tiny model's; by default the longest answer's
    weights: ClassVar[Mapping[str, float]] = {"correct": 1.0}  # of `reward_parts`
    system_prompt: str | None = None  # for a real model, where a prompt has none of its own
    shots: Sequence[Mapping[str, str]] = ()  # messages before each prompt, in a real model's GRPO
    needs_data: ClassVar[bool] = False
    default_data: ClassVar[str | None] = None  # what is read where a recipe names no `data`
    verifiers: ClassVar[tuple[ModuleType, ...]] = ()  # that `correct` calls. A card has their hash
    files: rows.Source | None = None  # that the problems came from. A run is pinned to them
    _levels: Mapping[str, Levels | None] = {}

    @classmethod
    def load(cls, source: Source) -> "Task":
        """The task, for a run with these settings. Only one that reads `data` overrides this."""
        if source.data:
            raise InputError(
                "this task makes its own problems. Set data to null, or task to rows.", "data"
            )
        return cls()

    def problems(self) -> Iterable[Any]:
        raise InputError(f"{type(self).__name__} has no problems. Give it a method `problems`.")

    def splits(self) -> Mapping[str, Iterable[Any]]:
        """`train`, with `dev`, `test` or both. Each is read only when it is needed."""
        return by_hash(self._checked(self.problems()), self.key, self.held_out)

    def prompt(self, problem: Any) -> str | Chat:
        prompt: str | Chat = problem.prompt
        return prompt

    def key(self, problem: Any) -> str:
        """Problems with the same key are the same problem, and stay in one split."""
        prompt = self.prompt(problem)
        if isinstance(prompt, str):
            return prompt
        return json.dumps([[m["role"], m["content"]] for m in prompt], ensure_ascii=False)

    def correct(self, response: str, problem: Any) -> bool:
        """Every held-out figure comes from this, and never from the reward."""
        return bool(response.strip() == problem.answer.strip())

    def reward(self, response: str, problem: Any) -> float:
        parts = self.checked_parts(response, problem)
        return sum(weight * parts[name] for name, weight in self.weights.items())

    def reward_parts(self, response: str, problem: Any) -> Mapping[str, float]:
        """A score for each name in `weights`. With several, a run logs each."""
        return {"correct": float(bool(self.correct(response, problem)))}

    def solution(self, problem: Any) -> str | None:
        """A response to imitate, or None. With tools, it has one call a line."""
        answer = getattr(problem, "answer", None)
        usable = isinstance(answer, str) and answer.strip() and not self.tools(problem)
        return str(answer).strip() if usable and self.correct(str(answer), problem) else None

    def rejected(self, problem: Any, rng: random.Random) -> str | None:
        """The worse half of a preference pair: by default, another training problem's solution."""
        others = (self.solution(rng.choice(self["train"])) for _ in range(1000))
        return next((text for text in others if text and not self.correct(text, problem)), None)

    def difficulty(self, problem: Any) -> int | None:
        """A level. Held-out figures then give pass@1 for each, and a curriculum can climb them."""
        return None

    def final_answer(self, response: str) -> str | None:
        """What a response votes for, if anything. Those that agree must be right or wrong alike."""
        return response.strip() or None

    def ends_step(self, written: str) -> bool:
        """Whether a response so far ends a step for a process reward to judge. A line is one."""
        return written.endswith("\n")

    def tools(self, problem: Any) -> Sequence[Tool]:
        """With tools, a model takes turns, and `response` is the `value` that it answers with."""
        return ()

    def answer_parts(self, problem: Any) -> Sequence[str]:
        """The arguments of the tool `answer`. With several, `response` is their JSON object."""
        return ("value",)

    # What follows is for trainers to call, and not for a task to override.

    def __getitem__(self, split: str) -> tuple[Any, ...]:
        """A split's problems, read once and checked."""
        if split not in self._read:
            if split not in self.split_names:
                problem = f"There is no split '{split}'. {suggest(split, self.split_names)}"
                raise InputError(problem, "eval_split")
            with reported(type(self).__name__):
                problems = self._at_levels(split, self._checked(self._splits[split]))
                self._read[split] = self._apart(split, problems)
        return self._read[split]

    def keep_levels(self, train: Levels | None, held_out: Levels | None) -> None:
        """From now on, a split has only the problems whose difficulty is within its limits."""
        levels = {"train_difficulty": train, "eval_difficulty": held_out}
        if levels != self._levels:
            self._levels = levels
            self._read.clear()
            self._remembered.clear()

    def remembered(self, key: Hashable, work_out: Callable[[], Fact]) -> Fact:
        """A fact about all the problems, which takes long to find if there are many."""
        if key not in self._remembered:
            self._remembered[key] = work_out()
        return cast(Fact, self._remembered[key])

    def by_level(self, problems: Iterable[Any], setting: str) -> dict[int, list[Any]]:
        """The problems of each difficulty, the lowest first, for a `setting` that needs them."""
        levels: dict[int, list[Any]] = {}
        for problem in problems:
            with reported(f"{type(self).__name__}.difficulty"):
                level = self.difficulty(problem)
            if not isinstance(level, Integral):
                raise InputError(
                    f"{setting} needs levels, and {type(self).__name__} gives {brief(level)} for "
                    f"{self.place(problem)}. Give it a method `difficulty` that returns a whole "
                    f"number, or remove {setting}.",
                    setting,
                    "task",
                )
            levels.setdefault(int(level), []).append(problem)
        return dict(sorted(levels.items()))

    @property
    def split_names(self) -> list[str]:
        return list(self._splits)

    @cached_property
    def has_tools(self) -> bool:
        with reported(f"{type(self).__name__}.tools"):
            return bool(self.tools(self["train"][0]))

    @cached_property
    def ledger(self) -> Ledger:
        """What was in the task's files, and is not used."""
        return Ledger()

    def checked_parts(self, response: str, problem: Any) -> Mapping[str, float]:
        """A task that sets no `weights` would lose all its parts but `correct`, unnoticed."""
        parts = self.reward_parts(response, problem)
        unweighed = parts.keys() - self.weights.keys() if self.weights is Task.weights else ()
        if unweighed or self.weights.keys() - parts.keys():
            raise ValueError(
                f"`reward_parts` gave {brief([*parts])}, but `weights` has "
                f"{brief([*self.weights])}. Give both the same names"
            )
        return parts

    def text(self, problem: Any) -> str:
        """The prompt as a tiny model reads it: a chat is its messages, one a line."""
        return as_text(self.prompt(problem))

    def place(self, problem: Any) -> str:
        """How a message points to a problem."""
        return brief(self.text(problem))

    def digest(self, split: str) -> str:
        """What a card keeps of a split. It changes with any problem or answer."""

        def line(problem: Any) -> str:
            answer = getattr(problem, "answer", None)
            return self.key(problem) + (f"\t{answer}" if isinstance(answer, str) else "")

        return self.remembered(("digest", split), lambda: sha256("\n".join(map(line, self[split]))))

    @cached_property
    def _remembered(self) -> dict[Hashable, Any]:
        return {}

    @cached_property
    def _read(self) -> dict[str, tuple[Any, ...]]:
        return {}

    @cached_property
    def _splits(self) -> dict[str, Iterable[Any]]:
        with reported(type(self).__name__):
            splits = dict(self.splits())
        if "train" not in splits or not splits.keys() <= {"train", "dev", "test"}:
            raise InputError(
                f"{type(self).__name__} has the splits {brief([*splits])}. "
                "Give train, with dev, test or both."
            )
        return splits

    def _checked(self, problems: Iterable[Any]) -> tuple[Any, ...]:
        found, name = tuple(islice(problems, MOST_PROBLEMS + 1)), type(self).__name__
        if not 0 < len(found) <= MOST_PROBLEMS:
            count = f"over {MOST_PROBLEMS:,}" if found else "no"
            raise InputError(f"{name} gives {count} problems. Give 1 to {MOST_PROBLEMS:,}.")
        for number, problem in enumerate(found, start=1):
            bare = type(problem) in (tuple, list, dict, str) and type(self).prompt is Task.prompt
            answer = problem.answer if isinstance(problem, Problem) else ""
            if bare or not _is_prompt(self.prompt(problem)) or not isinstance(answer, str):
                raise InputError(
                    f"{name}'s problem {number} is {brief(problem)}. Give Problem(prompt, answer) "
                    "with text in both, by str() if need be. A prompt cannot be empty, and may be "
                    'a list of {"role": ..., "content": ...}.'
                )
        if type(self).correct is Task.correct and not any(getattr(p, "answer", "") for p in found):
            raise InputError(
                f"{name}'s problems have no answers, so nothing says which response is right. "
                "Give Problem(prompt, answer), or a method `correct`."
            )
        return found

    def _at_levels(self, split: str, problems: tuple[Any, ...]) -> tuple[Any, ...]:
        setting = "train_difficulty" if split == "train" else "eval_difficulty"
        if not (limits := self._levels.get(setting)):
            return problems
        levels, (lowest, highest) = self.by_level(problems, setting), limits
        within = {id(p) for level in levels if lowest <= level <= highest for p in levels[level]}
        kept = tuple(p for p in problems if id(p) in within)  # the first few still stand for all
        if not kept:
            raise InputError(
                f"no problem in {split} has a difficulty from {lowest} to {highest}. "
                f"Choose within [{min(levels)}, {max(levels)}].",
                setting,
            )
        return kept

    def _apart(self, split: str, problems: tuple[Any, ...]) -> tuple[Any, ...]:
        trained_on = set() if split == "train" else set(map(self.key, self["train"]))
        for key in trained_on and filter(trained_on.__contains__, map(self.key, problems)):
            raise InputError(
                f"{type(self).__name__} has {brief(key)} in both train and {split}. Keep it in "
                "one, or remove `splits` to let the library divide the problems."
            )
        return problems


def _is_prompt(prompt: Any) -> bool:
    if isinstance(prompt, str):
        return bool(prompt.strip())
    is_list = isinstance(prompt, Sequence) and all(isinstance(m, Mapping) for m in prompt)
    texts = [m.get(key) for m in prompt for key in ("role", "content")] if is_list else []
    return bool(texts) and all(isinstance(text, str) for text in texts)
