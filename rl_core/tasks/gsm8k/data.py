"""GSM8K's rows, and its fixed split."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from rl_core.errors import InputError, suggest
from rl_core.files import sha256
from rl_core.tasks.numbers import parse_number
from rl_core.tasks.rows import read_rows

HUB_NAME, HUB_SUBSET = "openai/gsm8k", "main"
SYSTEM_PROMPT = "Solve the problem step by step. End with a line of the form: #### number"
SPLITS, DEV_PROBLEMS = ("train", "dev", "test"), 500
# Gives the published rows of "train" or "test". The hub is reached through one of these.
Fetch = Callable[[str], Iterable[Mapping[str, Any]]]
_FIRST_TEST_QUESTION = "2b2e3f9639f6fa282a0b0c1d622e0c75cc03797b43268945f32b134da4fee344"


class Problem(NamedTuple):
    question: str
    solution: str  # the worked solution, ending `#### 72`
    answer: str  # `72`


def problems(split: str, source: str | Path | Fetch) -> tuple[Problem, ...]:
    """`train` to learn from, `dev` to choose settings on, `test` to report. They are disjoint.

    `dev` is the validation split: 500 of the published training problems, or a tenth of a small
    file. Only `test` opens the published test problems.

    source: a folder with train.jsonl and test.jsonl, one file of training rows, or a `Fetch`.
    """
    if split not in SPLITS:
        raise InputError(f"There is no split '{split}'. {suggest(split, SPLITS)}")
    rows = _rows(source, "test" if split == "test" else "train")
    found = [_problem(place, row) for place, row in rows]
    if split == "test":
        return tuple(found)
    # Hashing the question makes the split the same in any order of rows, from any source.
    keys = [sha256(" ".join(problem.question.split())) for problem in found]
    if _FIRST_TEST_QUESTION in keys:
        raise InputError(
            f"{rows[keys.index(_FIRST_TEST_QUESTION)][0]}: this is from GSM8K's test split, which "
            "is never used for training or tuning. Use train.jsonl, or the folder that holds it."
        )
    distinct = sorted(set(keys))
    if len(distinct) < 2:
        raise InputError(f"{source}: a validation split needs two different questions. Add rows.")
    dev = set(distinct[: min(DEV_PROBLEMS, max(len(distinct) // 10, 1))])
    return tuple(
        problem
        for problem, key in zip(found, keys, strict=True)
        if (key in dev) == (split == "dev")
    )


def _rows(source: str | Path | Fetch, published: str) -> list[tuple[str, Mapping[str, Any]]]:
    if callable(source):
        numbered = enumerate(source(published), start=1)
        return [(f"{HUB_NAME}, {published} row {number}", row) for number, row in numbered]
    if Path(source).is_dir():
        return [*read_rows(Path(source, f"{published}.jsonl"))]
    if published == "test":
        raise InputError(f"{source}: for the test split, give the folder that holds test.jsonl.")
    return [*read_rows(source)]


def _problem(place: str, row: Mapping[str, Any]) -> Problem:
    for key in ("question", "answer"):
        if not isinstance(row.get(key), str) or not row[key].strip():
            raise InputError(
                f"{place}: '{key}' is missing, empty or not text. "
                'A row looks like {"question": "What is 8 * 9?", "answer": "8 * 9 = 72 #### 72"}.'
            )
    _, mark, answer = row["answer"].rpartition("####")
    if not mark or parse_number(answer) is None:
        raise InputError(f"{place}: the answer must end with its number, like: #### 72")
    return Problem(row["question"].strip(), row["answer"].strip(), answer.strip())
