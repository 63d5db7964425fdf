"""The tasks that have a verifier: their problems, and the verdicts on a response."""

import inspect
from collections.abc import Sequence
from itertools import combinations_with_replacement
from pathlib import Path
from typing import Any

from rl_core.adapters.trl import sources
from rl_core.adapters.trl.sources import Source
from rl_core.errors import InputError
from rl_core.files import read_text, sha256
from rl_core.tasks import countdown, gsm8k, numbers, thinking
from rl_core.tasks.countdown import full_size

Problem = gsm8k.Problem | countdown.WordedProblem
_ADDENDS, _HELD_OUT_PAIRS = range(10, 50), 200


def problems(task: str, source: Source | None, split: str) -> tuple[list[Problem], list[Problem]]:
    """Those to train on, and those of `split`, which is `dev` or `test`. None is in both."""
    if source is None:
        return [*_addition("train")], [*_addition(split)]
    train, held_out = _gsm8k(source, split) if task == "gsm8k" else _countdown(source, split)
    return [*train], [*held_out]


def verdicts(response: str, problem: Problem) -> dict[str, bool]:
    if isinstance(problem, gsm8k.Problem):
        return vars(gsm8k.score(response, problem.answer))
    return vars(countdown.score(response, problem.numbers, problem.target))


def system_prompt(task: str, problem: Problem) -> str | None:
    if isinstance(problem, countdown.WordedProblem):
        return problem.system_prompt or full_size.SYSTEM_PROMPTS["en"]
    return gsm8k.data.SYSTEM_PROMPT if task == "gsm8k" else None


def solution(problem: Problem) -> str:
    """A response that earns the whole reward. It is empty if the data has none."""
    if isinstance(problem, gsm8k.Problem) or not problem.solution:
        return problem.solution
    return f"<answer>{problem.solution}</answer>"


def verifier_sha256(task: str) -> str:
    """Of the source files that decide this task's verdicts."""
    functions: list[Any] = [thinking.outside_thinking]
    if task == "countdown":
        functions += [countdown.score, countdown.extract_answer]
    else:
        functions += [gsm8k.score, numbers.final_number, numbers.parse_number]
    return sha256("".join(read_text(Path(inspect.getfile(function))) for function in functions))


def _addition(split: str) -> list[gsm8k.Problem]:
    """Sums of two numbers from 10 to 49. a + b and b + a count as one problem."""
    pairs = sorted(combinations_with_replacement(_ADDENDS, 2), key=lambda pair: sha256(str(pair)))
    size = _HELD_OUT_PAIRS
    chosen = {"test": pairs[:size], "dev": pairs[size : 2 * size], "train": pairs[2 * size :]}
    turned = [pair[::-1] if index % 2 else pair for index, pair in enumerate(chosen[split])]
    return [
        gsm8k.Problem(f"What is {a} + {b}?", f"{a} + {b} = {a + b}", str(a + b)) for a, b in turned
    ]


def _gsm8k(source: Source, split: str) -> tuple[Sequence[Problem], Sequence[Problem]]:
    test = sources.beside(source, "test") if split == "test" else []
    if split == "test" and not test:
        raise InputError(
            f"eval_split: no test file lies beside {source.setting}. Add test.jsonl, or evaluate "
            "on the validation split with --set eval_split=dev."
        )

    def read(name: str) -> Sequence[Problem]:
        files = test if name == "test" else source.files
        if files[0].suffix != ".parquet" and name != "test" and not files[1:]:
            return gsm8k.problems(name, files[0])
        rows = sources.rows_of(files)
        try:
            return gsm8k.problems(name, lambda _: (row for _, row in rows))
        except InputError as error:  # it knows only the row's number, and we know its file and line
            place, _, problem = str(error).partition(": ")
            number = place.rpartition(" ")[2]
            place = rows[int(number) - 1][0] if number.isdecimal() else source.setting
            raise InputError(f"{place}: {problem}") from None

    return read("train"), read(split)


def _countdown(source: Source, split: str) -> tuple[Sequence[Problem], Sequence[Problem]]:
    """Every row is trained on. Problems to hold out come from held_out.jsonl, or are made."""
    train = [full_size.problem_of(*row) for row in sources.rows_of(source.files)]
    if not source.repository and (files := sources.beside(source, "held_out")):
        others = [full_size.problem_of(*row) for row in sources.rows_of(files)]
    else:
        count = min(max(len(train[0].numbers), 3), 8)
        _, made = full_size.make_problems(1, 256, numbers=count)
        others = [problem._replace(system_prompt=train[0].system_prompt) for problem in made]
    seen = {tuple(sorted(problem.numbers)) for problem in train}
    unseen = [problem for problem in others if tuple(sorted(problem.numbers)) not in seen]
    if len(unseen) < 2:
        raise InputError(
            f"data: {source.setting} holds the problems that should be held out. "
            "Write both files with `rl-core countdown-data`."
        )
    return train, unseen[split == "test" :: 2]
