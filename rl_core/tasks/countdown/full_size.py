"""Countdown for real models: larger problems, asked in words, and kept in JSON Lines files."""

import json
import logging
import random
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from rl_core.errors import InputError, brief
from rl_core.seeding import derive_seed
from rl_core.tasks import rows
from rl_core.tasks.countdown.puzzles import operations
from rl_core.tasks.countdown.verifier import score

SCHEMA_VERSION = 1
LARGEST_NUMBER, TARGETS = 100, range(10, 1000)
USUAL_FILE = "data/countdown/train.jsonl"  # where `rl-core countdown-data` writes
COLUMNS = ("numbers", "nums", "target", "question", "system_prompt", "solution")
SYSTEM_PROMPTS = {
    "ko": (
        "주어진 수로 목표 수가 되는 식을 찾으세요. 모든 수를 한 번씩만 쓰고, "
        "사칙연산(+, -, *, /)과 괄호만 씁니다. "
        "수 앞에 부호를 붙이거나 두 수를 붙여 쓸 수는 없습니다. 마지막에는 "
        "<answer>(1 + 2) * 3</answer>처럼 등호 없이 식 하나만 적으세요."
    ),
    "en": (
        "Find an expression that makes the target from the given numbers. Use every number exactly "
        "once, with only + - * / and parentheses. Do not put a sign before a number or join two "
        "numbers. Finish with one expression and no equals sign, like <answer>(1 + 2) * 3</answer>."
    ),
}
_QUESTIONS = {"ko": "주어진 수: {}\n목표 수: {}", "en": "Numbers: {}\nTarget: {}"}


class WordedProblem(NamedTuple):
    """A problem as a chat model meets it. A file may leave out all but its numbers and target."""

    numbers: tuple[int, ...]
    target: int
    question: str
    system_prompt: str = ""
    solution: str = ""  # one expression that works

    @property
    def answer(self) -> str:
        return str(self.target)


Placed = list[rows.Placed[WordedProblem]]


def make_problems(
    train: int, held_out: int, *, numbers: int = 4, language: str = "en", seed: int = 0
) -> tuple[list[WordedProblem], list[WordedProblem]]:
    """Solvable problems to train on, and others to hold out. No two share a set of numbers."""
    # Three numbers up to 100 can be chosen in 171,700 ways, so this many are always found.
    if not 3 <= numbers <= 8 or min(train, held_out) < 1 or train + held_out > 100_000:
        raise InputError("Ask for 3 to 8 numbers a problem, and for 100,000 problems at most.")
    stream = _distinct_problems(numbers, language, random.Random(derive_seed(seed, "countdown")))
    # The held-out problems come first, so that they stay the same when `train` changes.
    kept_back = [next(stream) for _ in range(held_out)]
    return [next(stream) for _ in range(train)], kept_back


def _distinct_problems(count: int, language: str, chance: random.Random) -> Iterator[WordedProblem]:
    seen = set()
    while True:
        numbers = [chance.randint(1, LARGEST_NUMBER) for _ in range(count)]
        solution, target = _combine(numbers, chance)
        if target in TARGETS and (key := tuple(sorted(numbers))) not in seen:
            seen.add(key)
            question = _question(key, target, language)  # sorted, so the order gives no hint
            yield WordedProblem(key, target, question, SYSTEM_PROMPTS[language], solution)


def _combine(numbers: Sequence[int], chance: random.Random) -> tuple[str, int]:
    """A random expression of all the numbers, and its value: a problem is made from its answer."""
    parts = [(str(number), number) for number in numbers]
    while len(parts) > 1:
        chance.shuffle(parts)
        (left_text, left), (right_text, right) = parts.pop(), parts.pop()
        sign, value = chance.choice(list(operations(left, right)))
        parts.append((f"({left_text} {sign} {right_text})", value))
    text, value = parts[0]
    return text[1:-1], value


def _question(numbers: Sequence[int], target: int, language: str) -> str:
    return _QUESTIONS[language].format(", ".join(map(str, numbers)), target)


def as_json_lines(problems: Iterable[WordedProblem]) -> str:
    lines = ({"schema_version": SCHEMA_VERSION, **problem._asdict()} for problem in problems)
    return "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in lines)


def read_problems(path: str | Path) -> list[WordedProblem]:
    """The problems in a file from `rl-core countdown-data`, or in any with the same keys."""
    found = rows.read([Path(path)], COLUMNS, _problem, ledger := rows.Ledger())
    if ledger.counts:
        logging.getLogger(__name__).warning("\n".join(ledger.lines()))
    return [problem for _, problem in found]


def load(source: rows.Source, ledger: rows.Ledger) -> rows.Splits[WordedProblem]:
    """`dev` and `test` share the held-out file beside the source, or else generated problems.

    Problems with the same numbers count as one, whatever their targets.
    """
    train = rows.read(source.files, COLUMNS, _problem, ledger)
    if files := rows.beside(source, "held_out", *rows.HELD_OUT_NAMES):
        others = rows.read(files, COLUMNS, _problem, ledger)
        ledger.note(str(files[0]), "dev and test each take half of these problems.")
        train = rows.without(train, others, _numbers, ledger, source.setting)
    else:
        others = _unseen(_generated(train[0][1]), train)
    if len(others) < 2:
        raise InputError(
            f"data: {source.setting} leaves fewer than 2 problems to hold out. "
            "Write both files with `rl-core countdown-data`."
        )
    return rows.Splits(train, others[::2], others[1::2])


def held_out_in_0_1(source: rows.Source) -> list[WordedProblem]:
    """Release 0.1 knew one name for the file, and dropped a shared problem from it instead."""
    own, ledger = source.files[0], rows.Ledger()
    train = rows.read(source.files, COLUMNS, _problem, ledger)
    path = own.with_name(own.name.replace("train", "held_out"))
    if path != own and path.is_file() and not source.repository:
        others = rows.read([path], COLUMNS, _problem, ledger)
    else:
        others = _generated(train[0][1])
    return [problem for _, problem in _unseen(others, train)]


def _generated(like: WordedProblem) -> Placed:
    _, made = make_problems(1, 256, numbers=min(max(len(like.numbers), 3), 8))
    return [
        (f"generated problem {number}", problem._replace(system_prompt=like.system_prompt))
        for number, problem in enumerate(made, start=1)
    ]


def _unseen(others: Placed, train: Placed) -> Placed:
    seen = {_numbers(problem) for _, problem in train}
    return [placed for placed in others if _numbers(placed[1]) not in seen]


def _numbers(problem: WordedProblem) -> tuple[int, ...]:
    return tuple(sorted(problem.numbers))


def _problem(row: rows.Row) -> WordedProblem:
    place = row.place
    if (version := row.parsed("schema_version")) not in (None, SCHEMA_VERSION):
        raise InputError(
            f"{place}: this rl_core reads schema_version {SCHEMA_VERSION}, not "
            f"{brief(version)}. Correct the number, or upgrade."
        )
    numbers, target = row.parsed("numbers" if row.has("numbers") else "nums"), row.parsed("target")
    example = 'A row looks like {"numbers": [3, 7, 12], "target": 22}.'
    if not isinstance(numbers, list) or not numbers or not all(map(_is_natural, numbers)):
        raise InputError(f"{place}: 'numbers' must list whole numbers, none negative. {example}")
    if type(target) is not int:
        raise InputError(f"{place}: 'target' must be a whole number. {example}")
    texts = {key: row.get(key) or "" for key in ("question", "system_prompt", "solution")}
    for key, text in texts.items():
        if not isinstance(text, str):
            raise InputError(f"{place}: '{key}' must be text. Put it in quotes, or leave it out.")
        texts[key] = str(text)
    solution = texts["solution"]
    if solution and not score(f"<answer>{solution}</answer>", numbers, target).correct:
        raise InputError(
            f"{place}: the solution does not make {target} from {numbers}. Mend or remove it."
        )
    texts["question"] = texts["question"] or _question(numbers, target, "en")
    return WordedProblem(tuple(numbers), target, **texts)


def _is_natural(value: object) -> bool:
    return type(value) is int and value >= 0  # not isinstance(), for which True is a number
