"""A run's figures for TensorBoard, through torch's own writer."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from rl_core.errors import InputError
from rl_core.runs.card import Card
from rl_core.runs.folder import OnStep, read_metrics

FOLDER = "tensorboard"


def check_installed() -> None:
    if not find_spec("tensorboard"):
        raise InputError("TensorBoard is not installed. Add it with: pip install tensorboard")


@contextmanager
def writing(run: Path, card: Card) -> Iterator[OnStep]:
    """Starts from the whole of metrics.jsonl, so a resumed run's curves have no gap or repeat."""
    from torch.utils.tensorboard import SummaryWriter

    writer: Any = SummaryWriter(str(run / FOLDER), purge_step=0, flush_secs=5)

    def write(row: Mapping[str, Any]) -> None:
        own = {k: v for k, v in row.items() if k not in ("step", "schema_version")}
        for table, figures in {"train": own, "held_out": row.get("held_out", {})}.items():
            for name, value in figures.items():
                if isinstance(value, int | float):
                    writer.add_scalar(f"{table}/{name}", value, row["step"])

    with writer:
        for row in [{"step": 0, "held_out": card["before"]}, *read_metrics(run, card["step"])]:
            write(row)
        yield write
