"""The one way in which problems are divided between training and evaluation."""

from collections.abc import Callable, Iterable
from typing import Literal, TypeVar

from rl_core.errors import InputError
from rl_core.files import sha256

Split = Literal["train", "dev", "test"]
Item = TypeVar("Item")
MOST_HELD_OUT = 500


def ranked(items: Iterable[Item], key: Callable[[Item], str] = str) -> list[Item]:
    """The items in the order of their keys' SHA-256: a shuffle that is the same everywhere."""
    return sorted(items, key=lambda item: sha256(key(item)))


def by_hash(
    items: Iterable[Item], key: Callable[[Item], str] = str, held_out: int | None = None
) -> dict[str, tuple[Item, ...]]:
    """`test` takes the first `held_out` keys by rank, `dev` the next, and `train` the rest.

    By default that is a tenth of the keys, and 500 at most. Items that share a key stay together.
    """
    alike: dict[str, list[Item]] = {}
    for item in items:
        alike.setdefault(key(item), []).append(item)
    size = held_out or min(max(len(alike) // 10, 1), MOST_HELD_OUT)
    if len(alike) <= 2 * size:
        raise InputError(
            f"There are {len(alike)} different problems, and {2 * size + 1} are needed to hold "
            "some out for dev and for test. Add problems."
        )
    keys = ranked(alike)
    parts = {"train": keys[2 * size :], "dev": keys[size : 2 * size], "test": keys[:size]}
    return {name: tuple(item for k in part for item in alike[k]) for name, part in parts.items()}
