"""What `rl-core show-data` says of a trainer's data, as one plain value."""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any, TypedDict

from rl_core.tasks.rows.ledger import Ledger

SHOWN = 20


class Preview(TypedDict):
    source: str  # the file, the data set or the task
    sizes: dict[str, int]  # `train`, `held_out` (those evaluated), and any that are set aside
    left_out: list[dict[str, Any]]  # `reason`, `rows`, and the places of the `first`
    notes: list[str]
    train: list[dict[str, Any]]
    held_out: list[dict[str, Any]]


def preview(
    source: str,
    sizes: Mapping[str, int],
    train: Iterable[dict[str, Any]],
    held_out: Iterable[dict[str, Any]],
    ledger: Ledger | None = None,
) -> Preview:
    """A row has `prompt`, and whichever of `answer`, `completion`, `chosen`, `rejected` apply.

    Each is text or messages. Only the first rows are taken, so they may come from a generator.
    """
    summary = (ledger or Ledger()).summary()
    return Preview(
        source=source,
        sizes=dict(sizes),
        left_out=summary["left_out"],
        notes=summary["notes"],
        train=[*islice(train, SHOWN)],
        held_out=[*islice(held_out, SHOWN)],
    )
