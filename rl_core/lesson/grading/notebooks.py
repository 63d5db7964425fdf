"""Reading the code in a notebook, or in a script made from one. Outputs are never read."""

import io
import json
import re
import tokenize
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from rl_core.errors import InputError
from rl_core.lesson.content import CHECKS, lessons_with
from rl_core.lesson.grading.editions import allowed_by
from rl_core.lesson.grading.submissions import LARGEST

MOST_LINES = 20_000  # of code: five times what a notebook with the library inside has
NO_LESSON = 'not a lesson that this rl_core has. Restore its `Lesson("L..", ...)` line.'
_AGAIN = "Save it again as .ipynb from Jupyter or Colab."
_SCRIPT = re.compile(r"\.py(?![a-z])", re.IGNORECASE)
_NOTEBOOK = re.compile(r"ipynb", re.IGNORECASE)
_OTHER_ARCHIVE = re.compile(r"\.(7z|alz|egg|rar|tar|t?gz|bz2|xz)$", re.IGNORECASE)
_CELL_MARK = re.compile(r"^# (?:%%.*|In\[.*\]:)\s*$", re.MULTILINE)  # jupytext's and nbconvert's


class Notebook(NamedTuple):
    """`cells` holds the code of each code cell, by its number among all the cells.

    One that is `doubtful` may be other code, and is graded only if it has one of the exercises.
    """

    path: Path
    lesson: str
    cells: dict[int, str]
    doubtful: bool
    allowed: dict[str, str]  # see editions.py


def looks_like_work(name: str) -> bool:
    return bool(_NOTEBOOK.search(name))


def read_notebook(path: Path, name: str, expected: str | None = None) -> Notebook:
    """`name` is what it was handed in as. Its lesson is `expected` if nothing else tells."""
    script = bool(_SCRIPT.search(name))
    try:
        with path.open("rb") as file:
            head = file.read(100).lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n")
        if not (head.startswith(b"{") or (script and head)):
            raise InputError(_not_a_notebook(name, empty=not head))
        if (size := path.stat().st_size) > LARGEST:
            raise InputError(
                f"it has {size:,} bytes, and the limit is {LARGEST:,}. Clear its outputs and save."
            )
        content = path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot be read ({error.strerror}). Check the file.") from None
    script = not head.startswith(b"{")
    cells, metadata = _script_cells(content) if script else _notebook_cells(content)
    if (lines := sum(code.count("\n") + 1 for code in cells.values())) > MOST_LINES:
        raise InputError(
            f"it has {lines:,} lines of code, and the limit is {MOST_LINES:,}. Remove pasted data."
        )
    # Files get renamed and editors drop metadata, so the code is asked first.
    called = [lesson for code in cells.values() for lesson in _lessons_called(code)]
    recorded = re.findall(r'"lesson": "([^_"]+)', json.dumps(metadata))
    agreed = [lesson for lesson in recorded if lesson in called]
    known = {lesson.lower(): lesson for lesson in lessons_with(CHECKS)}
    for lesson in (*agreed, *called, *recorded, *re.findall(r"L\d\d", name.upper())):
        if lesson.lower() in known:
            return Notebook(path, known[lesson.lower()], cells, script, allowed_by(metadata))
    if expected:
        return Notebook(path, expected, cells, doubtful=True, allowed={})
    raise InputError("a script that names no lesson. See --lesson." if script else NO_LESSON)


def _not_a_notebook(name: str, *, empty: bool) -> str:
    if empty:
        return "the file is empty."
    if _OTHER_ARCHIVE.search(name):
        return "only zip archives are opened. Unpack it yourself, and grade the folder."
    return f"not a notebook. {_AGAIN}" if looks_like_work(name) else "not a notebook."


def _notebook_cells(content: bytes) -> tuple[dict[int, str], Any]:
    """Only the cells' types and sources need be sound: each editor saves the rest its own way."""
    try:
        notebook = json.loads(content)
        cells = {
            number: "".join(cell["source"])
            for number, cell in enumerate(notebook["cells"], 1)
            if cell["cell_type"] == "code"
        }
    except (ValueError, RecursionError) as error:
        raise InputError(f"not valid JSON ({error}). {_AGAIN}") from None
    except (KeyError, TypeError):
        raise InputError(f"not a notebook: it has no list of sound cells. {_AGAIN}") from None
    if not cells:
        raise InputError(f"it has no code cell. {_AGAIN}")
    return cells, notebook.get("metadata")


def _script_cells(content: bytes) -> tuple[dict[int, str], None]:
    try:
        code = content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError("a script that is not UTF-8. Save it as UTF-8.") from None
    return dict(enumerate(_CELL_MARK.split(code), 1)), None


def _lessons_called(code: str) -> Iterator[str]:
    """The name in each `Lesson("L12", ...)`. One in a comment or a string is no call."""
    words: list[str] = []
    if re.search(r"\bLesson\s*\(", code):
        with suppress(SyntaxError, tokenize.TokenError):  # what came before the fault still counts
            for token in tokenize.generate_tokens(io.StringIO(code).readline):
                if token.type in (tokenize.NAME, tokenize.OP, tokenize.STRING):
                    words.append(token.string)
    for index, word in enumerate(words):
        call = "".join(words[index : index + 5]) if word == "Lesson" else ""
        if found := re.match(r"""Lesson\((?:name=)?["'](\w+)["']""", call):
            yield found[1]
