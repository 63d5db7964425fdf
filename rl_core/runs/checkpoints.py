"""Checkpoints: a folder of tensors and their hashes, which appears whole or not at all."""

import json
import logging
import os
import shutil
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

import safetensors.torch
from torch import Tensor

from rl_core.errors import InputError
from rl_core.files import sha256, write_atomically, write_json

SCHEMA_VERSION = 1
FOLDER = "checkpoints"
_KEPT = 2
_STATE, _INDEX = "state.safetensors", "checkpoint.json"


class Checkpoint(NamedTuple):
    """`card` holds the card's keys as they were at this step."""

    step: int
    state: dict[str, Tensor]
    card: dict[str, Any]


def save_checkpoint(run: Path, checkpoint: Checkpoint, keep: Iterable[int] = ()) -> None:
    """Older ones are removed, but for the one before it and those of the steps in `keep`."""
    final, kept = folder_of(run, checkpoint.step), {folder_of(run, step) for step in keep}
    content = safetensors.torch.save({k: v.cpu().contiguous() for k, v in checkpoint.state.items()})
    index: dict[str, Any] = {
        "schema_version": SCHEMA_VERSION,
        "step": checkpoint.step,
        "files": {_STATE: {"bytes": len(content), "sha256": sha256(content)}},
        "card": checkpoint.card,
    }
    index["sha256"] = _index_sha256(index)
    partial = final.with_name("partial")
    shutil.rmtree(partial, ignore_errors=True)  # what a kill left
    try:
        if (final / _STATE).is_file() and (final / _STATE).read_bytes() == content:
            write_json(final / _INDEX, index)  # a new folder would leave a moment without one
        else:
            write_atomically(partial / _STATE, content)
            write_json(partial / _INDEX, index)
            shutil.rmtree(final, ignore_errors=True)  # a damaged one that resuming passed over
            os.replace(partial, final)
        older = [folder for folder in newest_first(run) if folder.name <= final.name][_KEPT:]
        for old in (folder for folder in older if folder not in kept):
            os.replace(old, partial)  # half deleted under its own name, it would look damaged
            shutil.rmtree(partial)
    finally:
        shutil.rmtree(partial, ignore_errors=True)


def load_checkpoint(run: Path) -> Checkpoint:
    """The newest checkpoint that is intact."""
    for folder in newest_first(run):
        if checkpoint := read_checkpoint(folder):
            return checkpoint
        logging.getLogger(__name__).warning("%s is damaged; trying the one before it.", folder)
    raise InputError(f"{run / FOLDER}: no intact checkpoint. Train again in a new folder.")


def read_checkpoint(folder: Path) -> Checkpoint | None:
    """None if a file is missing, or is not what was saved."""
    try:
        index = json.loads((folder / _INDEX).read_bytes())
        newer = index["schema_version"] > SCHEMA_VERSION
        content = b"" if newer else (folder / _STATE).read_bytes()
        intact = (
            not newer
            and sha256(content) == index["files"][_STATE]["sha256"]
            and folder.name == f"step-{index['step']:08d}"
            and index["sha256"] == _index_sha256(index)
        )
    except (OSError, ValueError, KeyError, TypeError, RecursionError):
        return None
    if newer:
        raise InputError(f"{folder}: a newer rl_core wrote this checkpoint. Upgrade to open it.")
    if not intact:
        return None
    return Checkpoint(index["step"], safetensors.torch.load(content), index["card"])


def folder_of(run: Path, step: int) -> Path:
    return run / FOLDER / f"step-{step:08d}"


def newest_first(run: Path) -> list[Path]:
    """Not a user's `step-00000050.zip` or `step-00000050 copy`, which saving would then remove."""
    return sorted((run / FOLDER).glob("step-" + "[0-9]" * 8), reverse=True)


def _index_sha256(index: dict[str, Any]) -> str:
    return sha256(json.dumps({k: v for k, v in index.items() if k != "sha256"}, sort_keys=True))
