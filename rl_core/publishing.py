"""Writing a command's files into a folder again, without replacing one that someone changed.

A hidden record in the folder holds the hash of each file as it was written.
"""

import json
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from rl_core.errors import InputError
from rl_core.files import read_verbatim, sha256, sha256_of_files, write_atomically, write_json

__all__: list[str] = []

RECORD = ".written.json"
SCHEMA_VERSION = 1
Hashes = dict[str, list[str]]


class Kept(NamedTuple):
    """A file left as its user had it, and where a version that they had not been given went."""

    path: Path
    newer: Path | None

    def __str__(self) -> str:
        if self.newer:
            return f"Kept your {self.path}. The newer version is beside it: {self.newer.name}"
        return f"Kept your {self.path}. For a fresh one, move it away and repeat the command."


def publish(
    folder: Path,
    files: Mapping[str, str | bytes],
    *,
    record: str | None = RECORD,
    untouched: Callable[[Path], bool] = lambda path: False,
    prune: bool = False,
) -> list[Kept]:
    """Write each file that is missing, or is as we left it. Returns the others, which stay.

    `untouched` is asked about a file that the record does not list. With `prune`, the record's
    untouched files that are not among `files` are removed. With no `record`, none is replaced.
    """
    contents = {name: c.encode() if isinstance(c, str) else c for name, c in files.items()}
    new = {name: sha256(content) for name, content in contents.items()}
    old = read_record(folder / record) if record else {}
    dropped = old.keys() - new.keys() if prune else set()
    present = {name: _hash(folder / name) for name in new.keys() | dropped}

    def is_ours(name: str) -> bool:
        if name in old:
            return present[name] in old[name]
        return (folder / name).is_file() and untouched(folder / name)

    differing = [name for name in new if present[name] != new[name]]
    due = [name for name in differing if not present[name] or is_ours(name)]
    meanwhile = old | {name: [*filter(None, [present[name]]), new[name]] for name in due}
    if record and due:  # if this is interrupted, the next call must know both versions as ours
        _write_record(folder / record, meanwhile)
    kept = []
    for name in differing:
        path = folder / name
        if name in due:
            write_atomically(path, contents[name])
        elif new[name] in old.get(name, []):
            kept.append(Kept(path, None))
        else:
            newer = path.with_stem(f"{path.stem}.new-{new[name][:6]}")
            if not newer.exists():
                write_atomically(newer, contents[name])
            kept.append(Kept(path, newer))
    for name in filter(is_ours, dropped):
        (folder / name).unlink()
    final = {name: old[name] for name in old if name not in dropped}
    final |= {name: [new[name]] for name in new}
    if record and final != meanwhile:
        _write_record(folder / record, final)
    return kept


def _hash(path: Path) -> str | None:
    return sha256_of_files([path]) if path.is_file() else "no file" if path.exists() else None


def read_record(path: Path) -> Hashes:
    """A record that is missing or damaged vouches for nothing, so nothing is replaced."""
    try:
        record = json.loads(read_verbatim(path, limit=20_000_000))
        newer = record["schema_version"] > SCHEMA_VERSION
        files = {} if newer else record["files"]
        written = {
            name: [hashes] if isinstance(hashes, str) else list(hashes)
            for name, hashes in files.items()
            if (path.parent / name).resolve().is_relative_to(path.parent.resolve())
        }
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return {}
    if newer:
        raise InputError(f"{path}: a newer rl_core wrote this folder. Upgrade, or choose another.")
    return written


def _write_record(path: Path, files: Hashes) -> None:
    write_json(path, {"schema_version": SCHEMA_VERSION, "files": files})
