"""The tasks that have a verifier: their problems, and the verdicts on a response."""

import inspect
from itertools import combinations_with_replacement
from pathlib import Path
from typing import Any

from rl_core.errors import InputError
from rl_core.files import read_text, sha256
from rl_core.tasks import countdown, gsm8k, numbers, rows, thinking
from rl_core.tasks.countdown import full_size

Problem = gsm8k.Problem | countdown.WordedProblem
_ADDENDS, _HELD_OUT_PAIRS = range(10, 50), 200


def problems(
    task: str, source: rows.Source | None, split: str, ledger: rows.Ledger
) -> rows.Splits[Any]:
    """`split` is the one that will be evaluated, `dev` or `test`."""
    if source is None:
        parts = ([(task, problem) for problem in _addition(name)] for name in rows.Splits._fields)
        return rows.Splits(*parts)
    if task == "countdown":
        return full_size.load(source, ledger)
    splits = gsm8k.data.load(source, ledger, test=split == "test")
    if split == "test" and not splits.test:
        raise InputError(
            f"eval_split: no test file lies beside {source.setting}. Add test.jsonl, or evaluate "
            "on the validation split with --set eval_split=dev."
        )
    return splits


def verdicts(response: str, problem: Problem) -> dict[str, bool]:
    if isinstance(problem, gsm8k.Problem):
        return vars(gsm8k.score(response, problem.answer))
    return vars(countdown.score(response, problem.numbers, problem.target))


def system_prompt(task: str, problem: Problem) -> str | None:
    if isinstance(problem, countdown.WordedProblem):
        return problem.system_prompt or full_size.SYSTEM_PROMPTS["en"]
    return gsm8k.data.SYSTEM_PROMPT if task == "gsm8k" else None


def answer(problem: Problem) -> str:
    return problem.answer if isinstance(problem, gsm8k.Problem) else str(problem.target)


def solution(problem: Problem) -> str:
    """A response that earns the whole reward. It is empty if the data has none."""
    if isinstance(problem, gsm8k.Problem) or not problem.solution:
        return problem.solution
    return f"<answer>{problem.solution}</answer>"


def verifier_sha256(task: str) -> str:
    """Of the source files that decide this task's verdicts."""
    verifier: list[Any] = [countdown.score, countdown.extract_answer]
    deciders = [thinking, *(verifier if task == "countdown" else [gsm8k.score])]
    files = [Path(inspect.getfile(decider)) for decider in deciders]
    if task != "countdown":
        files += sorted(Path(inspect.getfile(numbers)).parent.glob("*.py"))
    return sha256("".join(map(read_text, files)))


def _addition(split: str) -> list[gsm8k.Problem]:
    """Sums of two numbers from 10 to 49. a + b and b + a count as one problem."""
    pairs = sorted(combinations_with_replacement(_ADDENDS, 2), key=lambda pair: sha256(str(pair)))
    size = _HELD_OUT_PAIRS
    chosen = {"test": pairs[:size], "dev": pairs[size : 2 * size], "train": pairs[2 * size :]}
    turned = [pair[::-1] if index % 2 else pair for index, pair in enumerate(chosen[split])]
    return [
        gsm8k.Problem(f"What is {a} + {b}?", f"{a} + {b} = {a + b}", str(a + b)) for a, b in turned
    ]
