"""The hashes of a real model's checkpoint and adapter, so that no change to one goes unseen."""

import json
from pathlib import Path
from typing import Any

from rl_core.files import sha256_of_files

ADAPTER = "adapter"


def listed(run: Path, checkpoint: Path) -> dict[str, dict[str, Any]]:
    return {
        "checkpoint": {"path": checkpoint.relative_to(run).as_posix(), "files": _files(checkpoint)},
        ADAPTER: {"files": _files(run / ADAPTER)},
    }


def changed_files(listing: str, run: Path, section: str) -> list[Path]:
    """The files of `checkpoint` or `adapter` that are no longer what the run's `listing` has."""
    try:
        part = json.loads((run / listing).read_bytes())[section]
        folder, files = run / part.get("path", section), dict(part["files"])
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        return [run / listing]
    if not folder.is_dir():  # removing a whole checkpoint is the way back to the one before it
        return []
    found = _files(folder)
    return sorted(folder / name for name in files if found.get(name) != files[name])


def _files(folder: Path) -> dict[str, dict[str, Any]]:
    return {
        path.name: {"bytes": path.stat().st_size, "sha256": sha256_of_files([path])}
        for path in sorted(folder.glob("[!.]*"))
        if path.is_file()
    }
