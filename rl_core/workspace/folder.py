"""What a folder of lessons holds: each lesson's files, and the record of where they came from."""

import glob
import json
import re
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from rl_core.errors import InputError
from rl_core.files import write_atomically
from rl_core.workspace.notebooks import Notebook
from rl_core.workspace.outlines import Outline, closest

RECORD = ".editions.json"
SCHEMA_VERSION = 1
# Release 0.1 recorded no outlines, so those of its notebooks come with the library.
FIRST_EDITION = Path(__file__).with_name("first_edition.json")
_NUMBERED = re.compile(r".*\.new-([0-9]{1,5})")  # release 0.1 put a hash of six digits there
Outlines = dict[str, dict[str, Outline]]


def files_of(folder: Path, name: str) -> list[Path]:
    """The files of a lesson such as `en/L04_mdp`, oldest first. The last is the one to work in."""
    first = folder / f"{name}.ipynb"
    later = first.parent.glob(f"{glob.escape(first.stem)}.new-*.ipynb")
    ours = [path for path in later if re.fullmatch(r"\.new-[0-9a-f]+", path.suffixes[-2])]
    return [*filter(Path.exists, [first]), *sorted(ours, key=lambda path: (_number(path), path))]


def next_file(folder: Path, name: str) -> Path:
    files = files_of(folder, name)
    return folder / (f"{name}.new-{_number(files[-1]) + 1}.ipynb" if files else f"{name}.ipynb")


def newer_than(path: Path) -> Path | None:
    """The file that has taken over from this one, if any."""
    files = files_of(path.parent, path.name.partition(".")[0])
    return files[-1] if path in files[:-1] else None


def _number(path: Path) -> int:
    return int(found[1]) if (found := _NUMBERED.fullmatch(path.stem)) else 0


@dataclass
class Record:
    """`editions` has each lesson's outlines, by the stamp that a copy has in its metadata.

    `carried` has, for each file that an upgrade made, the older files as they then were.
    """

    editions: Outlines = field(default_factory=dict)
    carried: Outlines = field(default_factory=dict)

    @classmethod
    def read(cls, path: Path) -> "Record":
        """Without a sound record, fewer edits can be told from ours, and more are set aside."""
        try:
            stored = json.loads(path.read_bytes())
            if stored["schema_version"] <= SCHEMA_VERSION:
                return cls(_parsed(stored["editions"]), _parsed(stored["carried"]))
        except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
            return cls()
        raise InputError(f"{path}: a newer rl_core wrote this folder. Upgrade, or choose another.")

    def write(self, path: Path) -> None:
        parts = {"editions": _plain(self.editions), "carried": _plain(self.carried)}
        write_atomically(path, json.dumps({"schema_version": SCHEMA_VERSION, **parts}) + "\n")

    def origin(self, name: str, notebook: Notebook) -> tuple[Outline, bool]:
        """The edition that a copy was made from, and False if it is one that we have not seen."""
        known = _first_edition().editions.get(name, {}) | self.editions.get(name, {})
        course = notebook["metadata"]["course"]
        stamp = str(course.get("edition") or course.get("content_sha256") or "")
        if stamp in known:
            return known[stamp], True
        nearest = closest(notebook["cells"], list(known.values()) or [Outline({})])
        return nearest, not stamp or "for_colab" in course


@cache
def _first_edition() -> Record:
    return Record.read(FIRST_EDITION)


def _parsed(groups: dict[str, Any]) -> Outlines:
    return {name: {k: Outline.from_json(v) for k, v in g.items()} for name, g in groups.items()}


def _plain(groups: Outlines) -> dict[str, Any]:
    return {name: {k: v.to_json() for k, v in group.items()} for name, group in groups.items()}
