"""A run's folder: one process at a time writes to it, and its metrics follow its checkpoints."""

import json
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from rl_core.algorithms.trainer import Sample
from rl_core.errors import InputError
from rl_core.files import append_json_line, read_json_lines, sha256_of_files, write_atomically
from rl_core.runs import checkpoints

METRICS, METRICS_VERSION = "metrics.jsonl", 1
SAMPLES = "samples.jsonl"
OnStep = Callable[[dict[str, Any]], None]  # gets each line of metrics
_LOCK, _TEMPORARY = ".lock", ".*.[0-9]*.tmp"


@contextmanager
def claimed(run: Path) -> Iterator[None]:
    """Hold a folder for a new run. It is refused if it has anything that could be lost."""
    used = f"{run} is not empty. Choose a new folder, or continue with `rl-core resume`."
    try:
        run.mkdir(parents=True, exist_ok=True)
        if not is_unused(run):
            raise InputError(used)
    except OSError as error:
        raise InputError(f"{run}: {error.strerror}. Choose another folder.") from None
    with locked(run):
        if not is_unused(run):  # another run began and ended since the first look
            raise InputError(used)
        (run / METRICS).touch()
        yield


def is_unused(run: Path) -> bool:
    """True of an empty folder, and of what a run leaves if it is killed before its first card."""
    names = {path.name for path in run.iterdir()} - {_LOCK}
    if not names:
        return True
    ours = {METRICS, checkpoints.FOLDER, *(path.name for path in run.glob(_TEMPORARY))}
    saved = {path.name for path in (run / checkpoints.FOLDER).glob("*")}
    no_steps = METRICS in names and (run / METRICS).stat().st_size == 0
    return no_steps and names <= ours and saved <= {"partial", "step-00000000"}


@contextmanager
def locked(run: Path) -> Iterator[None]:
    """The system releases the lock when its process ends, so a kill leaves nothing to clear."""
    lock = FileLock(run / _LOCK)
    try:
        lock.acquire(timeout=0)
    except Timeout:
        raise InputError(
            f"{run}: another process is training here. Wait for it, or choose another folder."
        ) from None
    try:
        # The runs inside a comparison's folder have their own locks, and may be saving now.
        search = run.rglob if (run / METRICS).exists() else run.glob
        for leftover in search(_TEMPORARY):
            leftover.unlink()
        yield
    finally:
        lock.release()


def read_metrics(run: Path, step: int) -> list[dict[str, Any]]:
    """The lines up to `step`. One that is torn, or was edited out of shape, is passed over."""
    rows = filter(_is_sound, read_json_lines(run / METRICS))
    return [row for row in rows if row["step"] <= step]


def _is_sound(row: dict[str, Any]) -> bool:
    tables = row.get("held_out", {}), row.get("spent", {})
    if not all(isinstance(table, dict) for table in tables):
        return False
    figures = [*tables[0].values(), *(n for n in tables[1].values() if n is not None)]
    numbers = all(isinstance(figure, int | float) for figure in figures)
    return numbers and isinstance(row.get("step"), int) and row["step"] > 0


def rewind_metrics(run: Path, step: int) -> list[dict[str, Any]]:
    """Drop the lines after `step`, whose steps will be taken again. Returns the others."""
    kept = read_metrics(run, step)
    _write_lines(run / METRICS, kept)
    return kept


def add_samples(run: Path, step: int, samples: Iterable[Sample]) -> None:
    for sample in samples:
        line = {"schema_version": METRICS_VERSION, "step": step, **sample._asdict()}
        append_json_line(run / SAMPLES, line)


def rewind_samples(run: Path, step: int) -> None:
    """As `rewind_metrics`. Those of step 0 come after its checkpoint, so they are taken again."""
    if (run / SAMPLES).exists():
        lines = (line for line in read_json_lines(run / SAMPLES) if type(line.get("step")) is int)
        _write_lines(run / SAMPLES, [line for line in lines if step and line["step"] <= step])


def set_aside(path: Path) -> Path:
    """Give a file that is about to be replaced a name of its own, which depends on its content."""
    kept = path.with_stem(f"{path.stem}.changed-{sha256_of_files([path])[:8]}")
    return path.replace(kept)


def _write_lines(path: Path, lines: Iterable[dict[str, Any]]) -> None:
    write_atomically(path, "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in lines))


def flush_metrics(run: Path) -> None:
    """So that a power cut cannot keep a checkpoint and lose the lines that led to it."""
    with (run / METRICS).open("ab") as file:
        os.fsync(file.fileno())
