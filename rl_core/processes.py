"""One run in several processes, as `accelerate launch` starts them. Only the first one writes."""

import os
from typing import Any, TypeVar

from torch import distributed

from rl_core.errors import InputError

Item = TypeVar("Item")
# Where torchrun, Open MPI and Intel MPI put a process's number, and how many there are.
_VARIABLES = (
    ("RANK", "WORLD_SIZE"),
    ("OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"),
    ("PMI_RANK", "PMI_SIZE"),
)


def rank() -> int:
    return _place()[0]


def count() -> int:
    return _place()[1]


def is_first() -> bool:
    return rank() == 0


def share(items: list[Item]) -> list[Item]:
    """This process's part of items that divide evenly."""
    size = len(items) // count()
    return items[rank() * size : (rank() + 1) * size]


def gather(item: Item) -> list[Item]:
    """Each process's item, in their order. Every process must call this at the same point."""
    if count() == 1:
        return [item]
    items: list[Any] = [None] * count()
    distributed.all_gather_object(items, item)
    return items


def check_joined() -> None:
    """Processes that share no gradients would each train a run of their own, and one be kept."""
    if count() > 1 and not (distributed.is_available() and distributed.is_initialized()):
        raise InputError(
            f"This trainer runs in one process, but a launcher started {count()}. "
            "Start it without the launcher."
        )


def _place() -> tuple[int, int]:
    for names in _VARIABLES:
        number, total = (os.environ.get(name, "") for name in names)
        if number.isdecimal() and total.isdecimal() and int(total) > 1:
            return int(number), int(total)
    return 0, 1
