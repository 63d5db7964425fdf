"""What a run learns from and is scored on, as chats, and the order that it meets them in."""

import json
from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

import torch

from rl_core.adapters.trl import sources, tasks
from rl_core.adapters.trl.config import TRLConfig, TRLRowsConfig
from rl_core.errors import InputError
from rl_core.files import sha256
from rl_core.seeding import random_stream
from rl_core.tasks import rows

Chat = list[dict[str, str]]
# `prompt`, with `problem` for GRPO, `completion` for SFT, or `chosen` and `rejected` for DPO.
# All are chats, but for rows of plain text, where all are text.
Example = dict[str, Any]
Lengths = Callable[[list[Example]], list[int]]  # in tokens, of each with its longest response
_SHAPES = {
    "sft": (rows.SUPERVISED_COLUMNS, rows.supervised),
    "dpo": (rows.PREFERENCE_COLUMNS, rows.preference),
}


class Data(NamedTuple):
    train: list[Example]
    held_out: list[Example]
    source: rows.Source | None
    sizes: dict[str, int]  # of these two, and of the rows that are held out but not evaluated
    ledger: rows.Ledger


def load_data(config: TRLConfig, lengths: Lengths | None = None) -> Data:
    """With `lengths`, SFT and DPO leave out the rows over `max_length`."""
    source, ledger = sources.fetch(config), rows.Ledger()
    if task := getattr(config, "task", ""):
        splits = tasks.problems(task, source, config.eval_split, ledger)
    else:
        assert source
        splits = _examples(config, source, ledger)
    parts = {name: getattr(splits, name) for name in ("train", config.eval_split)}
    aside = sum(map(len, splits)) - sum(map(len, parts.values()))
    for name in parts if task else ():
        parts[name] = [(place, _posed(config, task, place, one)) for place, one in parts[name]]
    if lengths and isinstance(config, TRLRowsConfig):
        parts = {name: _fitting(config, name, parts[name], lengths, ledger) for name in parts}
    train, held_out = ([example for _, example in part] for part in parts.values())
    evaluated = held_out[: config.eval_problems]
    aside += len(held_out) - len(evaluated)
    sizes = {"train": len(train), "held_out": len(evaluated), "set_aside": aside}
    return Data(train, evaluated, source, sizes, ledger)


def turns(part: str | Chat) -> Chat:
    """A prompt or a response as messages. Plain text has no role."""
    return [{"role": "", "content": part}] if isinstance(part, str) else part


def examples_sha256(examples: list[Example]) -> str:
    return sha256(json.dumps(examples))


def rows_of_step(seed: int, step: int, batch: int, count: int) -> list[int]:
    """Each pass over the data has an order of its own, which needs no state to find again."""
    places = (divmod(place, count) for place in range(step * batch, (step + 1) * batch))
    return [_order(seed, number, count)[place] for number, place in places]


@lru_cache(maxsize=2)
def _order(seed: int, number: int, count: int) -> list[int]:
    return torch.randperm(count, generator=random_stream(seed, "order", number)).tolist()


def _posed(config: TRLConfig, task: str, place: str, problem: tasks.Problem) -> Example:
    system = config.system_prompt or tasks.system_prompt(task, problem)
    prompt = _under(system, [{"role": "user", "content": problem.question}])
    if config.method == "grpo":
        return {"prompt": prompt, "problem": problem}
    if not (solution := tasks.solution(problem)):
        raise InputError(f"{place}: the problem has no 'solution' for SFT. Add it.")
    return {"prompt": prompt, "completion": [{"role": "assistant", "content": solution}]}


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
        return made | {"prompt": _under(config.system_prompt, made["prompt"])}

    def prompt(one: Example) -> Any:
        return one["prompt"] or one["completion"]  # a text with no prompt is held out whole

    return rows.load(source, columns, example, prompt, ledger, needs_dev=config.eval_split == "dev")


def _under(system: str | None, prompt: Chat) -> Chat:
    if system is None:
        return prompt
    return [{"role": "system", "content": system}, *(t for t in prompt if t["role"] != "system")]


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
    # A few held-out rows are too small a sample to refuse the data by.
    if not kept or (split == "train" and len(long) > config.max_too_long * len(examples)):
        raise InputError(
            f"max_length: {len(long):,} of the {len(examples):,} {split} rows are longer than "
            f"{limit} tokens, such as {long[0][0]}. All fit with --set max_length={max(counts)}."
            + (" To train on the short ones alone, set max_too_long=1." if kept else "")
        )
    for place, _ in long:
        ledger.leave_out(place, f"longer than max_length, {limit} tokens")
    return kept
