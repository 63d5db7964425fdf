"""Bringing a folder of lessons up to date. A file with any work in it is never written to."""

import json
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from rl_core.errors import InputError
from rl_core.files import sha256_of_files, write_atomically
from rl_core.publishing import read_record
from rl_core.workspace import notebooks
from rl_core.workspace.carrying import Draft
from rl_core.workspace.folder import RECORD, Record, files_of, next_file
from rl_core.workspace.notebooks import Notebook
from rl_core.workspace.outlines import (
    identified,
    is_untouched,
    lines,
    outline,
    outputs_hash,
    short_hash,
)
from rl_core.workspace.words import say

_FIRST_RECORD = ".originals.json"  # release 0.1's: a hash of each whole file
_LINK = re.compile(r"(\]\((?:\.\./(\w\w)/)?)(\w+)(?:\.new-\w+)?\.ipynb")


@dataclass(frozen=True)
class Copy:
    """The file to work in, and what it should hold if it is ours to write."""

    path: Path
    notebook: Notebook | None = None
    older: list[Path] = field(default_factory=list)  # the files that it takes over from
    moved: dict[str, list[str]] = field(default_factory=dict)

    def account(self, language: str) -> Iterator[str]:
        older = ", ".join(path.name for path in self.older)
        yield say(language, "upgraded", new=self.path, old=older)
        for what, names in self.moved.items():
            yield f"  {say(language, what, names=', '.join(names), count=len(names))}"


def copy_lessons(folder: Path, language: str = "en", source: Path | None = None) -> list[Copy]:
    """Returns the copies that have just taken over from older files."""
    shipped = notebooks.shipped(source)
    if folder.is_file() or folder.resolve() in [p.resolve().parents[1] for p in shipped.values()]:
        raise InputError(say(language, "not_a_folder", folder=folder))
    record = Record.read(folder / RECORD)
    try:
        copies = {name: _plan(folder, name, path, record) for name, path in shipped.items()}
        # The record goes first. What it says of a file holds only once that file exists.
        if record != Record.read(folder / RECORD):
            record.write(folder / RECORD)
        for name, copy in copies.items():
            if copy.notebook:
                _write(copy, _relinked(copy.notebook, name, copies))
    except OSError as error:
        raise InputError(say(language, "cannot_write", folder=folder, why=error.strerror)) from None
    return [copy for copy in copies.values() if copy.older]


def fresh_copy(path: Path) -> Notebook:
    """A shipped notebook with nothing run, stamped with its edition."""
    if (notebook := notebooks.read(path)) is None:
        raise InputError(f"{path}: not a notebook. Restore it with git, or install again.")
    notebook["cells"] = [notebooks.not_run(cell) for cell in notebook["cells"]]
    course = notebook["metadata"]["course"]
    course.pop("content_sha256", None)
    course["edition"] = short_hash(json.dumps(outline(notebook["cells"]).cells))
    return notebook


def _plan(folder: Path, name: str, shipped: Path, record: Record) -> Copy:
    fresh = fresh_copy(shipped)
    edition = outline(fresh["cells"])
    record.editions.setdefault(name, {})[fresh["metadata"]["course"]["edition"]] = edition
    if not (files := files_of(folder, name)):
        return Copy(next_file(folder, name), fresh)
    language, latest = shipped.parent.name, files[-1]
    draft = Draft([dict(cell) for cell in fresh["cells"]], edition, language)
    readable = {path: found for path in reversed(files) if (found := notebooks.read(path))}
    newest = next(iter(readable), latest)
    carried = record.carried.get(f"{language}/{newest.name}", {})
    outlines, older, current, untouched = {}, [], False, False
    for path, notebook in readable.items():
        origin, exact = record.origin(name, notebook)
        blank = is_untouched(notebook["cells"], origin) or (not exact and _as_copied(folder, path))
        if path == latest:
            current, untouched = exact and origin.cells == edition.cells, blank
        if path.name in carried:  # only what was done there since, by mistake, is still to come
            origin, exact = carried[path.name], True
        cells = identified(notebook["cells"], origin)
        outlines[path.name] = outline(cells, origin)
        earlier = [cell["source"] for cell in draft.cells]
        if not blank:
            draft.take(cells, origin, exact=exact)
        if path == latest and current:
            draft.moved.clear()  # that is no news
        elif path != latest and earlier != [cell["source"] for cell in draft.cells]:
            older.append(path)
    if not older and (untouched or current):
        return Copy(latest, fresh if untouched else None)
    if latest not in readable:
        draft.moved["unreadable"] = [latest.name]
    path = next_file(folder, name)
    record.carried[f"{language}/{path.name}"] = outlines
    return Copy(path, {**fresh, "cells": draft.cells}, [*reversed(older), latest], draft.moved)


def _as_copied(folder: Path, path: Path) -> bool:
    written = read_record(folder / _FIRST_RECORD)
    return sha256_of_files([path]) in written.get(path.relative_to(folder).as_posix(), [])


def _relinked(notebook: Notebook, name: str, copies: dict[str, Copy]) -> Notebook:
    """With each link to a lesson leading to the file to work in."""

    def target(link: re.Match[str]) -> str:
        copy = copies.get(f"{link[2] or name.partition('/')[0]}/{link[3]}")
        return f"{link[1]}{copy.path.name}" if copy else link[0]

    cells = [
        {**c, "source": _LINK.sub(target, c["source"])} if c["cell_type"] == "markdown" else c
        for c in notebook["cells"]
    ]
    return {**notebook, "cells": cells}


def _write(copy: Copy, notebook: Notebook) -> None:
    if present := notebooks.read(copy.path):
        texts = [list(map(lines, each["cells"])) for each in (present, notebook)]
        stamps = {each["metadata"]["course"].get("edition") for each in (present, notebook)} - {
            None
        }
        if texts[0] == texts[1] and len(stamps) == 1 and not outputs_hash(present["cells"]):
            return
    write_atomically(copy.path, notebooks.to_bytes(notebook))
    if copy.older:  # an upgrade does not change which lesson was worked on last
        saved = max(path.stat().st_mtime_ns for path in copy.older)
        os.utime(copy.path, ns=(saved, saved))
