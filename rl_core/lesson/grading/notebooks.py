"""Finding learners' notebooks, and reading the code in them. Outputs are never read."""

import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from rl_core.errors import InputError
from rl_core.lesson.content import CHECKS, lessons_with

LARGEST = 100_000_000  # bytes. A notebook from Colab, with the library inside, has 5 million
MOST_LINES = 20_000  # of code: five times what that one has


class Notebook(NamedTuple):
    """`cells` holds the code of each code cell, by its number among all the cells."""

    path: Path
    lesson: str
    cells: dict[int, str]


def find_notebooks(paths: Sequence[Path]) -> list[Path]:
    """Each file given, and each notebook in or under a folder given, once."""
    found: dict[Path, Path] = {}
    for path in paths:
        if not path.exists():
            raise InputError(f"{path}: no such file or folder. Check the path.")
        inside = list(_notebooks_under(path)) if path.is_dir() else [path]
        if not inside:
            raise InputError(f"{path}: no .ipynb file here. Unpack any archives first.")
        for notebook in inside:
            found.setdefault(notebook.absolute(), notebook)
    return list(found.values())


def _notebooks_under(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.rglob("*")):
        # Jupyter's autosaves and macOS's side files are copies, and their names start with a dot.
        hidden = any(part.startswith(".") for part in path.relative_to(folder).parts)
        if path.suffix.lower() == ".ipynb" and not hidden and not path.is_dir():
            yield path


def read_notebook(path: Path) -> Notebook:
    """Only the cells' types and sources need be sound: each editor saves the rest its own way."""
    again = "Save it again as .ipynb from Jupyter or Colab."
    try:
        if (size := path.stat().st_size) > LARGEST:
            raise InputError(
                f"it has {size:,} bytes, and the limit is {LARGEST:,}. Clear its outputs and save."
            )
        content = json.loads(path.read_bytes())
        cells = {
            number: "".join(cell["source"])
            for number, cell in enumerate(content["cells"], 1)
            if cell["cell_type"] == "code"
        }
    except InputError:
        raise
    except OSError as error:
        raise InputError(f"cannot be read ({error.strerror}). Check the file.") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"not valid JSON ({error}). {again}") from None
    except (KeyError, TypeError):
        raise InputError(f"not a notebook: it has no list of sound cells. {again}") from None
    if not cells:
        raise InputError(f"it has no code cell. {again}")
    if (lines := sum(code.count("\n") + 1 for code in cells.values())) > MOST_LINES:
        raise InputError(
            f"it has {lines:,} lines of code, and the limit is {MOST_LINES:,}. Remove pasted data."
        )
    # Files get renamed and editors drop metadata, so the code is asked first.
    names = re.findall(r"""\bLesson\(\s*["'](\w+)["']""", "\n".join(cells.values()))
    names += re.findall(r'"lesson": "([^_"]+)', json.dumps(content.get("metadata")))
    names += re.findall(r"L\d\d", path.name.upper())
    known = {lesson.lower(): lesson for lesson in lessons_with(CHECKS)}
    for name in names:
        if name.lower() in known:
            return Notebook(path, known[name.lower()], cells)
    raise InputError('not a lesson that this rl_core has. Restore its `Lesson("L..", ...)` line.')
