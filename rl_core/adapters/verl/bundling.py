"""The source that goes with an export, byte for byte: the library's, and the user's."""

import os
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

import rl_core
from rl_core.errors import InputError

_LIBRARY = Path(rl_core.__file__).parent
_FOR_LEARNERS = ("cli", "lesson", "notebooks", "workspace")  # no task imports these


def library() -> dict[str, bytes]:
    paths = (path.relative_to(_LIBRARY) for path in sorted(_LIBRARY.rglob("*.py")))
    return {
        f"library/rl_core/{path.as_posix()}": (_LIBRARY / path).read_bytes()
        for path in paths
        if path.parts[0] not in _FOR_LEARNERS
    }


def users_files(code: Sequence[Path], others: Iterable[Path]) -> dict[Path, str]:
    """The name in the export of each of these, and of each neighbour that `code` has imported.

    They keep their places relative to one another.
    """
    paths = [*code, *_imported_from({path.parent for path in code}), *others]
    for path in paths:
        if not path.exists():
            raise InputError("there is no such file or folder to include.", place=str(path))
    root = os.path.commonpath([path.parent for path in paths]) if paths else ""
    return {path: f"code/{path.relative_to(root).as_posix()}" for path in paths}


def contents(names: Mapping[Path, str]) -> dict[str, bytes]:
    """A folder gives its files, but for caches and hidden ones, such as .env and .git."""
    files = {}
    for path, name in names.items():
        for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
            inner = file.relative_to(path).parts
            if file.is_file() and not any(p.startswith((".", "__pycache__")) for p in inner):
                files["/".join([name, *inner])] = file.read_bytes()
    return files


def _imported_from(folders: set[Path]) -> Iterator[Path]:
    for name, module in [*sys.modules.items()]:
        file, top = getattr(module, "__dict__", {}).get("__file__"), name.partition(".")[0]
        places = (folder / part for folder in folders for part in (top, f"{top}.py"))
        if (
            isinstance(file, str)
            and top != "rl_core"
            and any(map(Path(file).is_relative_to, places))
        ):
            yield Path(file)
