"""Which rows are trained on, and which are held out. No prompt is in both."""

import json
from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterable
from pathlib import Path
from typing import Generic, NamedTuple

from rl_core.chats import Chat
from rl_core.errors import InputError
from rl_core.files import tidied
from rl_core.tasks.rows.ledger import Ledger
from rl_core.tasks.rows.reading import Item, Placed, read
from rl_core.tasks.rows.row import Row
from rl_core.tasks.rows.sources import Source, beside
from rl_core.tasks.splits import ranked

HELD_OUT_NAMES = ("test", "held_out", "held-out", "heldout")
_DEV_NAMES = ("dev", "validation", "valid", "val")


class Splits(NamedTuple, Generic[Item]):
    train: list[Placed[Item]]
    dev: list[Placed[Item]]
    test: list[Placed[Item]]


def load(
    source: Source,
    columns: Collection[str],
    parse: Callable[[Row], Item],
    prompt: Callable[[Item], str | Chat],
    ledger: Ledger,
    *,
    needs_dev: bool = True,
) -> Splits[Item]:
    """A source's items, divided. The held-out files beside it are used."""
    items = read(source.files, columns, parse, ledger)
    dev, test = brought(source, columns, parse, ledger)
    if not test and not needs_dev:  # the one held-out file serves, whatever it is called
        dev, test = [], dev
    return divide(items, prompt, ledger, source.setting, dev=dev, test=test, needs_dev=needs_dev)


def brought(
    source: Source,
    columns: Collection[str],
    parse: Callable[[Row], Item],
    ledger: Ledger,
    *,
    needs_test: bool = True,
) -> tuple[list[Placed[Item]], list[Placed[Item]]]:
    """The items of the dev file and of the test file beside a source. Either may be empty.

    held_out.* is the test file, unless there is a test.* too: then it is the dev file. A test file
    that is not needed is read only to keep its prompts out of training, so it stops nothing.
    """
    test = beside(source, *HELD_OUT_NAMES)
    dev = beside(source, *_DEV_NAMES) or beside(source, *HELD_OUT_NAMES[1:])

    def items(split: str, files: list[Path]) -> list[Placed[Item]]:
        for path in files:
            ledger.note(str(path), f"held out, as the {split} file.")
        try:
            return read(files, columns, parse, ledger)
        except InputError as error:
            if split == "test" and not needs_test:
                ledger.note(str(files[0]), f"its prompts may be among those trained on. {error}")
                return []
            raise InputError(
                f"{error} This file is held out, as it lies beside {source.files[0].name}. "
                "If it is something else, move it."
            ) from None

    return items("dev", [] if dev == test else dev), items("test", test)


def divide(
    items: list[Placed[Item]],
    prompt: Callable[[Item], str | Chat],
    ledger: Ledger,
    name: str,
    *,
    dev: Iterable[Placed[Item]] = (),
    test: Iterable[Placed[Item]] = (),
    needs_dev: bool = True,
) -> Splits[Item]:
    """A twentieth of the prompts for `dev` and another for `test`, whatever the rows' order.

    A split that is given is not taken from `items`. Nor is `dev`, if `test` is given and the
    caller does not need `dev`. Each split keeps the order of its rows.
    """

    def same(item: Item) -> Hashable:
        return wording(prompt(item))

    train, dev, test = items, [*dev], [*test]
    lacking = {"dev": not dev and (needs_dev or not test), "test": not test}
    if taken := [split for split, lacks in lacking.items() if lacks]:
        train = without(train, dev + test, same, ledger, name)
        keys = _keys([prompt(item) for _, item in train])
        distinct = ranked(set(keys), str)
        if len(distinct) <= len(taken):
            raise InputError(
                f"data: {name} needs {len(taken) + 1} different prompts, to hold out "
                f"{len(taken)}. Add rows."
            )
        size = max(len(distinct) // 20, 1)
        ends = {"dev": distinct[:size], "test": distinct[-size:]}
        split_of = {key: split for split in taken for key in ends[split]}
        parts = {"train": [], "dev": dev, "test": test}
        for key, placed in zip(keys, train, strict=True):
            parts[split_of.get(key, "train")].append(placed)
        train = parts["train"]
    return Splits(without(train, dev + test, same, ledger, name), dev, test)


def without(
    train: list[Placed[Item]],
    held_out: Iterable[Placed[Item]],
    key: Callable[[Item], Hashable],
    ledger: Ledger,
    name: str,
) -> list[Placed[Item]]:
    """The training rows whose key no held-out row has. The others are counted."""
    if not (held := {key(item) for _, item in held_out}):
        return train
    kept = []
    for placed in train:
        if key(placed[1]) in held:
            ledger.leave_out(placed[0], "the same prompt is held out")
        else:
            kept.append(placed)
    if not kept:
        raise InputError(
            f"data: every prompt of {name} is also held out, so nothing is left to train on. "
            "Give the held-out file other prompts, or remove it."
        )
    return kept


def wording(prompt: str | Chat) -> Hashable:
    """Equal for prompts that differ only in their spaces, or in how Unicode spells a letter."""
    turns = [{"role": "user", "content": prompt}] if isinstance(prompt, str) else prompt
    return tuple((turn["role"], " ".join(tidied(turn["content"]).split())) for turn in turns)


def _keys(prompts: list[str | Chat]) -> list[str]:
    """What each prompt is ranked by: its last turn, or all of it if another prompt ends alike.

    So a new system prompt for all the rows leaves the split as it was.
    """
    lasts = [one if isinstance(one, str) else one[-1]["content"] for one in prompts]
    wholes = [json.dumps(one, ensure_ascii=False) for one in prompts]
    endings = Counter(dict(zip(wholes, lasts, strict=True)).values())
    return [last if endings[last] == 1 else one for last, one in zip(lasts, wholes, strict=True)]
