"""What a run learns from and is scored on, as chats, and the order that it meets them in."""

import json
import random
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import torch

from rl_core.adapters.trl.config import TRLConfig, TRLGRPOConfig, TRLRowsConfig
from rl_core.chats import Chat, Opening, as_chat, under
from rl_core.errors import InputError, blaming
from rl_core.files import sha256
from rl_core.seeding import random_stream
from rl_core.tasks import rows
from rl_core.tasks.rows.filed import FiledTask
from rl_core.tasks.task import Task
from rl_core.tasks.writing import Writer

# `prompt`, with `completion` for SFT, or `chosen` and `rejected` for DPO. All are chats, but for
# rows of plain text, where all are text. With a task, there is its `problem` too.
Example = dict[str, Any]
Lengths = Callable[[list[Example]], list[int]]  # in tokens, of each with its longest response
_SHAPES = {
    "sft": (rows.SUPERVISED_COLUMNS, rows.supervised),
    "dpo": (rows.PREFERENCE_COLUMNS, rows.preference),
}
# The kind of response that a task writes under each key.
_RESPONSES = {
    "sft": {"completion": "right"},
    "dpo": {"chosen": "right", "rejected": "wrong"},
    "grpo": {},
}


class Data(NamedTuple):
    train: list[Example]
    held_out: list[Example]
    source: rows.Source | None
    sizes: dict[str, int]  # of these two, and of the rows that are held out but not evaluated
    ledger: rows.Ledger
    task: Task | None


def load_data(config: TRLConfig, lengths: Lengths | None = None) -> Data:
    """With `lengths`, SFT and DPO leave out the rows over `max_length`."""
    used, task = ("train", config.eval_split), _task(config)
    with blaming("data" if config.data else "task"):
        if task:
            source, ledger = task.files, task.ledger
            parts = {split: _posed(config, task, task[split]) for split in used}
            aside = sum(len(task[split]) for split in task.split_names if split not in used)
        else:
            source, ledger = rows.fetch(str(config.data), config.data_sha256), rows.Ledger()
            splits = _examples(config, source, ledger)
            parts = {split: getattr(splits, split) for split in used}
            aside = sum(map(len, splits)) - sum(map(len, parts.values()))
    if lengths and isinstance(config, TRLRowsConfig):
        parts = {name: _fitting(config, name, parts[name], lengths, ledger) for name in parts}
    train, held_out = ([example for _, example in part] for part in parts.values())
    evaluated = held_out[: config.eval_problems]
    aside += len(held_out) - len(evaluated)
    sizes = {"train": len(train), "held_out": len(evaluated), "set_aside": aside}
    return Data(train, evaluated, source, sizes, ledger, task)


def is_only_read_anew(config: TRLConfig, data: Data, card: Mapping[str, Any]) -> bool:
    """Whether release 0.1 wrote the card, which then has no `rows`, from these very files."""
    if "rows" in card or not data.source or card["config"].get("data_sha256") != data.source.sha256:
        return False
    task = data.task
    if not isinstance(task, FiledTask) or (then := task.held_out_in_0_1(config.eval_split)) is None:
        return True
    examples = [example for _, example in _posed(config, task, then[: config.eval_problems])]
    return bool(card["data"]["held_out_sha256"] == examples_sha256(examples))


def as_read(example: Example) -> Example:
    """What the trainer reads of it. Only GRPO reads the problem."""
    is_text = "completion" in example or "chosen" in example
    return {key: value for key, value in example.items() if key != "problem" or not is_text}


def turns(part: str | Chat) -> Chat:
    """A prompt or a response as messages. Plain text has no role."""
    return [{"role": "", "content": part}] if isinstance(part, str) else part


def examples_sha256(examples: list[Example]) -> str:
    """Of a problem that JSON cannot hold, only the answer counts: its repr may have an address."""

    def answer(problem: Any) -> str | None:
        found = getattr(problem, "answer", None)
        return str(found) if isinstance(found, str | int | float) else None

    return sha256(json.dumps([*map(as_read, examples)], default=answer, skipkeys=True))


def rows_of_step(seed: int, step: int, batch: int, count: int) -> list[int]:
    """Each pass over the data has an order of its own, which needs no state to find again."""
    places = (divmod(place, count) for place in range(step * batch, (step + 1) * batch))
    return [_order(seed, number, count)[place] for number, place in places]


@lru_cache(maxsize=2)
def _order(seed: int, number: int, count: int) -> list[int]:
    return torch.randperm(count, generator=random_stream(seed, "order", number)).tolist()


def _task(config: TRLConfig) -> Task | None:
    if not config.task:
        return None
    task = config.load_task()
    if task.has_tools:
        raise InputError(
            f"TRL's trainers learn from single responses here, and {config.task} has tools. "
            "Use the group trainer, as smollm2-group does, or the agent trainer.",
            "task",
        )
    if config.data_sha256 and not task.files:
        problem = f"data_sha256: {config.task} has no files to check. Set it to null."
        raise InputError(problem, "data_sha256")
    return task


def _posed(config: TRLConfig, task: Task, problems: Sequence[Any]) -> list[rows.Placed[Example]]:
    writer = Writer(task)
    opening = Opening(task.system_prompt, shots_of(config, task), config.system_prompt)

    def example(problem: Any) -> Example:
        made = {"prompt": opening.before(task.prompt(problem)), "problem": problem}
        for key, kind in _RESPONSES[config.method].items():
            # Not the run's seed, so that the seeds of a comparison all have the same pairs.
            text = writer.response(problem, kind, random.Random(task.key(problem)))
            made[key] = [{"role": "assistant", "content": text}]
        return made

    return [(task.place(problem), example(problem)) for problem in problems]


def shots_of(config: TRLConfig, task: Task | None) -> Chat:
    """SFT and DPO need none: they are given the answers, where GRPO has to come upon them."""
    shots = task.shots if task and isinstance(config, TRLGRPOConfig) and config.shots else ()
    return as_chat(shots)


def _examples(config: TRLConfig, source: rows.Source, ledger: rows.Ledger) -> rows.Splits[Example]:
    columns, shaped = _SHAPES[config.method]
    first: dict[bool, str] = {}  # the first place of plain text, and of a chat

    def example(row: rows.Row) -> Example:
        made = shaped(row)
        plain = isinstance(made["prompt"], str)
        first.setdefault(plain, row.place)
        if len(first) > 1:
            raise InputError(
                f"{first[True]} is plain text, and {first[False]} is a chat. Give every row a "
                "prompt, or none."
            )
        if plain and (config.system_prompt or row.get("system")):
            raise InputError(
                f"{row.place}: plain text has no place for a system prompt. Give the row a "
                "'prompt' of its own, or do without the system prompt."
            )
        if plain or not config.system_prompt:
            return made
        if any(turn["role"] == "system" for turn in made["prompt"]):
            row.note("system_prompt replaces the rows' own.")
        return made | {"prompt": under(config.system_prompt, made["prompt"])}

    def prompt(one: Example) -> Any:
        return one["prompt"] or one["completion"]  # a text with no prompt is held out whole

    return rows.load(source, columns, example, prompt, ledger, needs_dev=config.eval_split == "dev")


def _fitting(
    config: TRLRowsConfig,
    split: str,
    examples: list[rows.Placed[Example]],
    lengths: Lengths,
    ledger: rows.Ledger,
) -> list[rows.Placed[Example]]:
    """TRL would cut a long row, and with its end token gone it teaches the model not to stop."""
    limit, counts = config.max_length, lengths([example for _, example in examples])
    kept, long = list[rows.Placed[Example]](), list[rows.Placed[Example]]()
    for placed, count in zip(examples, counts, strict=True):
        (long if count > limit else kept).append(placed)
    if config.max_too_long is None and not kept:
        ledger.note(long[0][0], f"every {split} row is longer than max_length, and is cut.")
        return long
    most = len(examples) * (1 if config.max_too_long is None else config.max_too_long)
    # A few held-out rows are too small a sample to refuse the data by.
    if not kept or (split == "train" and len(long) > most):
        raise InputError(
            f"max_length: {len(long):,} of the {len(examples):,} {split} rows are longer than "
            f"{limit} tokens, such as {long[0][0]}. All fit with --set max_length={max(counts)}."
            + (" To train on the short ones alone, set max_too_long=1." if kept else ""),
            "max_length",
        )
    for place, _ in long:
        ledger.leave_out(place, f"longer than max_length, {limit} tokens")
    return kept
