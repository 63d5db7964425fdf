"""How many threads a run takes. Their number changes how sums are rounded, so a run keeps it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

__all__: list[str] = []

_VARIABLE = "OMP_NUM_THREADS"
_OUR_ONE = "01"  # spelled so that a process started from here can tell it from a user's own 1


def one_by_default() -> None:
    """Call this before torch loads. The tiny models gain nothing from more."""
    os.environ.setdefault(_VARIABLE, _OUR_ONE)


def for_a_new_run(real_model: bool) -> int:
    """A real model takes every core, unless OMP_NUM_THREADS says otherwise."""
    import psutil
    import torch

    from rl_core import machine, processes

    if not real_model or os.environ.get(_VARIABLE, _OUR_ONE) != _OUR_ONE:
        return torch.get_num_threads()
    # A core's second hardware thread adds nothing to a matrix product.
    cores = min(machine.cores(), psutil.cpu_count(logical=False) or 1)
    return max(cores // processes.count(), 1)


@contextmanager
def using(count: int) -> Iterator[None]:
    import torch

    before = torch.get_num_threads()
    torch.set_num_threads(count)
    try:
        yield
    finally:
        torch.set_num_threads(before)
