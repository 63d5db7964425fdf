"""GSM8K's rows, and its fixed split."""

import logging
from collections.abc import Callable, Hashable, Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from rl_core.errors import InputError, suggest
from rl_core.files import sha256
from rl_core.tasks import rows
from rl_core.tasks.numbers import parse_number
from rl_core.tasks.splits import ranked

HUB_NAME, HUB_SUBSET = "openai/gsm8k", "main"
HUB_TRAIN = f"hf://datasets/{HUB_NAME}/{HUB_SUBSET}/train-*.parquet"
COLUMNS = ("question", "answer")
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
    file. A training row whose question is held out is left out, with a warning.

    source: a folder with train.jsonl and test.jsonl, one file of training rows, or a `Fetch`.
    """
    if split not in SPLITS:
        raise InputError(f"There is no split '{split}'. {suggest(split, SPLITS)}")
    ledger = rows.Ledger()
    if callable(source):
        numbered = enumerate(source("test" if split == "test" else "train"), start=1)
        fetched = (rows.Row(f"{HUB_NAME}, row {number}", dict(row)) for number, row in numbered)
        found = [(row.place, _problem(row)) for row in fetched]
        if split != "test":
            found = getattr(_divided(rows.Splits(found, [], []), ledger, HUB_NAME), split)
    elif split == "test":
        files = rows.named(Path(source), *rows.HELD_OUT_NAMES) if Path(source).is_dir() else []
        if not files:
            raise InputError(
                f"{source}: for the test split, give the folder that holds test.jsonl."
            )
        found = rows.read(files, COLUMNS, _problem, ledger)
    else:
        found = getattr(load(rows.fetch(str(source)), ledger), split)
    if ledger.counts:
        logging.getLogger(__name__).warning("\n".join(ledger.lines()))
    return tuple(problem for _, problem in found)


def load(source: rows.Source, ledger: rows.Ledger, test: bool = False) -> rows.Splits[Problem]:
    """Held-out files beside the source are used. The hub's test file is fetched only if `test`."""
    published = rows.read(source.files, COLUMNS, _problem, ledger)
    dev, held_out = rows.brought(source, COLUMNS, _problem, ledger, needs_test=test)
    if test and source.repository:
        held_out = rows.read(rows.published(source, "test"), COLUMNS, _problem, ledger)
    return _divided(rows.Splits(published, dev, held_out), ledger, source.setting)


def _divided(given: rows.Splits[Problem], ledger: rows.Ledger, name: str) -> rows.Splits[Problem]:
    published, dev, test = given
    for place, problem in published:
        if sha256(_wording(problem)) == _FIRST_TEST_QUESTION:
            raise InputError(
                f"{place}: this is from GSM8K's test split, which is never used for training or "
                "tuning. Use train.jsonl, or the folder that holds it."
            )
    published = rows.without(published, dev + test, _same, ledger, name)
    if dev:
        return rows.Splits(published, dev, test)
    # Hashing the question makes the split the same in any order of rows, from any source.
    distinct = ranked({_wording(problem) for _, problem in published}, str)
    if len(distinct) < 2:
        raise InputError(f"{name}: a validation split needs two different questions. Add rows.")
    chosen = set(distinct[: min(DEV_PROBLEMS, max(len(distinct) // 10, 1))])
    train = [placed for placed in published if _wording(placed[1]) not in chosen]
    dev = [placed for placed in published if _wording(placed[1]) in chosen]
    return rows.Splits(train, dev, test)


def _same(problem: Problem) -> Hashable:
    return rows.wording(problem.question)


def _wording(problem: Problem) -> str:
    return " ".join(problem.question.split())


def _problem(row: rows.Row) -> Problem:
    for key in COLUMNS:
        if isinstance(value := row.get(key), str) and value.strip():
            continue
        if value is None and row.has(key):
            raise rows.LeaveOut(f"'{key}' is empty")
        raise InputError(
            f"{row.place}: '{key}' is missing, empty or not text. "
            'A row looks like {"question": "What is 8 * 9?", "answer": "8 * 9 = 72 #### 72"}.'
        )
    _, mark, answer = row.text("answer").rpartition("####")
    if not mark or parse_number(answer) is None:
        raise InputError(f"{row.place}: the answer must end with its number, like: #### 72")
    return Problem(row.text("question").strip(), row.text("answer").strip(), answer.strip())
