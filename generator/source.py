"""Reading a percent script into cells.

jupytext does the reading, but it misreads many slips without a word. So each marker line is
first held to a strict form, and jupytext must then find exactly the cells that the markers name.
"""

import ast
import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

import jupytext

from generator.findings import Faults, Finding
from generator.project import number as number_of
from rl_core.errors import brief, suggest
from rl_core.files import read_verbatim, sha256, tidied

PATHS = ("core", "deep-dive")
LARGEST = 200_000  # bytes: four times the longest lesson
DEEPEST = 100  # levels of a code cell's syntax tree: five times the deepest lesson's
_TAGS = {
    "markdown": {*PATHS, "hint", "solution", "volatile"},
    "code": {"parameters", "map", "exercise", "repair", "plumbing", "volatile"},
}
_OPTIONS = {"id": str, "tags": list, "minutes": int, "needs": list, "src": str}
_LOOKS_LIKE_MARKER = re.compile(r"\s*#+\s*%\s*%")
_MARKER = re.compile(
    r"# %%(?P<markdown> \[markdown\])?(?P<options>( +\w+=(\"[^\"]*\"|\[[^]]*\]|\d+))*)"
)
_OPTION = re.compile(r"(\w+)=(\"[^\"]*\"|\[[^]]*\]|\d+)")
_CONFLICT = re.compile(r"(# )?(<{7}|>{7}|\|{7})( |$)|={7}$")
# Python's splitlines() ends a line at some of these, where an editor shows none.
_INVISIBLE = re.compile("[\x01-\x08\x0b-\x1f\x7f\x85\u2028\u2029\u200b\ufeff]")
_FENCE = re.compile(r"#\s+(`{3,}|~{3,})([^`]*)$")
_FORM = 'Write # %% id="name" or # %% [markdown] id="name" tags=["core"], with straight quotes.'
_FORMAT = {"extension": ".py", "format_name": "percent", "comment_magics": False}


@dataclass(frozen=True)
class Cell:
    file: str
    line: int  # of the marker
    kind: str  # "markdown" or "code"
    id: str
    text: str = ""
    options: dict[str, Any] = field(default_factory=dict)

    @property
    def tags(self) -> list[str]:
        return list(self.options.get("tags", []))

    def finding(self, problem: str, fix: str, offset: int = 0) -> Finding:
        """`offset` counts lines from the marker, so the text's first line is 1."""
        place = f"{self.file}:{self.line + offset}"
        return Finding(f"{place} [{self.id}]" if self.id else place, problem, fix)

    def line_of(self, fragment: str) -> int:
        """The offset of the first line that holds `fragment`, or 0."""
        return self.line_at(self.text.find(fragment))

    def line_at(self, position: int) -> int:
        return self.text.count("\n", 0, position) + 1 if position >= 0 else 0


def prose_hash(korean: str) -> str:
    """What an English text carries as `src`."""
    return "h" + sha256(korean)[:10]  # the letter keeps YAML from reading it as a number


def read_cells(path: Path, name: str) -> list[Cell]:
    return list(_parsed(read_verbatim(path, name, LARGEST), name))


@lru_cache(maxsize=128)  # jupytext is slow, and a command may read the course more than once
def _parsed(text: str, name: str) -> tuple[Cell, ...]:
    return tuple(parse_cells(text, name))


def parse_cells(text: str, name: str, *, unsynced: bool = False) -> list[Cell]:
    """With `unsynced`, a cell may be empty, repeat an ID, or have "" for its ID."""
    lines = [line.rstrip() for line in tidied(text).split("\n")]
    findings: list[Finding] = []
    markers: list[Cell] = []
    starts = [n for n, line in enumerate(lines, 1) if _LOOKS_LIKE_MARKER.match(line)]
    for start, end in zip(starts, [*starts[1:], len(lines) + 1], strict=False):
        try:
            cell = _read_marker(lines[start - 1], name, start)
        except Faults as faults:
            findings += faults.findings
            continue
        if any(line not in ("", "#") for line in lines[start : end - 1]):
            findings += _body_faults(cell, lines[start : end - 1])
        elif not unsynced:
            findings.append(cell.finding("this cell is empty.", f"Write it, or {_sync(name)}"))
        markers.append(cell)
    findings += [] if unsynced else id_faults(markers)
    for number, line in enumerate(lines, 1):
        if _CONFLICT.match(line):
            findings.append(Finding(f"{name}:{number}", "a merge conflict.", "Resolve it."))
        elif hidden := _INVISIBLE.search(line):
            problem = f"an invisible character, U+{ord(hidden[0]):04X}, column {hidden.end()}."
            findings.append(Finding(f"{name}:{number}", problem, "Delete it."))
    for number, line in enumerate(lines[: starts[0] - 1] if starts else lines, 1):
        if line and not _CONFLICT.match(line):
            findings.append(Finding(f"{name}:{number}", "text before the first cell.", _FORM))
            break
    if findings or not markers:
        raise Faults(findings or [Finding(f"{name}:1", "there are no cells.", _FORM)])

    read = jupytext.reads("\n".join(lines[starts[0] - 1 :]), dict(_FORMAT)).cells
    for index, cell in enumerate(markers):
        if index >= len(read) or read[index].metadata.get("id", "") != cell.id:
            problem = "jupytext does not end this cell where its text seems to end."
            fix = "Look for unbalanced quotes or fences, or a comment such as '# In[1]:'."
            raise Faults([markers[max(index - 1, 0)].finding(problem, fix)])
    return [
        Cell(c.file, c.line, c.kind, c.id, node.source.strip("\n"), c.options)
        for c, node in zip(markers, read, strict=False)
    ]


def id_faults(cells: Iterable[Cell]) -> Iterator[Finding]:
    first_line: dict[str, int] = {}
    for cell in cells:
        fix = f"Give it an ID of its own, or {_sync(cell.file)}"
        if Path(cell.file).parent.name == "en":
            fix = "Give it its Korean cell's ID, or merge it. Cells are added in the Korean source."
        if not cell.id:
            yield cell.finding("this cell has no ID.", fix)
        elif first_line.setdefault(cell.id, cell.line) != cell.line:
            yield cell.finding(f"this ID is also on line {first_line[cell.id]}.", fix)


def _sync(name: str) -> str:
    return f"run: python start.py sync {number_of(Path(name).stem)}"


def _read_marker(line: str, name: str, number: int) -> Cell:
    def fault(problem: str, fix: str = _FORM) -> Faults:
        return Faults([Finding(f"{name}:{number}", problem, fix)])

    if line.startswith("# %% [raw]"):
        raise fault("a lesson has no raw cells.", "Make it a Markdown or a code cell.")
    if not (marker := _MARKER.fullmatch(line)):
        raise fault(f"cannot read the cell marker {brief(line.strip())}.")
    kind = "markdown" if marker["markdown"] else "code"
    options: dict[str, Any] = {}
    for key, written in _OPTION.findall(marker["options"]):
        if key not in _OPTIONS:
            raise fault(f"unknown option {brief(key)}.", suggest(key, _OPTIONS))
        try:
            value = json.loads(written)
        except (ValueError, RecursionError):
            raise fault(f"cannot read {key}={written:.80}.") from None
        items = value if isinstance(value, list) else []
        if not isinstance(value, _OPTIONS[key]) or not all(isinstance(i, str) for i in items):
            raise fault(f"{key}={written:.80} is the wrong kind of value.")
        if key in options:
            raise fault(f"'{key}' is given twice.", "Keep one.")
        options[key] = value
    cell_id = options.pop("id", "")
    if not re.fullmatch(r"[A-Za-z0-9_-]{0,48}", cell_id) or cell_id.startswith("auto-"):
        fix = "Use up to 48 Latin letters, digits, - and _. The generator's cells start with auto-."
        raise fault(f"{brief(cell_id)} cannot be a cell ID.", fix)
    for tag in options.get("tags", []):
        if tag not in _TAGS[kind]:
            raise fault(
                f"a {kind} cell cannot have the tag {brief(tag)}.", suggest(tag, _TAGS[kind])
            )
    return Cell(name, number, kind, cell_id, options=options)


def _depth(tree: ast.AST) -> int:
    depth, level = 0, [tree]
    while level:
        depth, level = depth + 1, [child for node in level for child in ast.iter_child_nodes(node)]
    return depth


def _body_faults(cell: Cell, body: list[str]) -> Iterator[Finding]:
    if cell.kind == "code":
        try:
            tree = ast.parse("\n".join(body))
            if _depth(tree) > DEEPEST:
                raise RecursionError
            if not tree.body:
                yield cell.finding("this code cell has only comments.", "Is [markdown] missing?")
        except SyntaxError as error:
            fix = "A lesson also runs as a script, so write plain Python: no %magic or !command."
            yield cell.finding(f"{error.msg}.", fix, error.lineno or 0)
        except (RecursionError, MemoryError):
            yield cell.finding(
                f"this code is nested too deeply: over {DEEPEST} levels.", "Split it up."
            )
    else:
        fence, opened = "", 0
        for offset, line in enumerate(body, 1):
            if line and line != "#" and not line.startswith("# "):
                fix = "Start each line of prose with '# '. Code needs a cell of its own."
                yield cell.finding("this line in a markdown cell is not a comment.", fix, offset)
            elif (found := _FENCE.match(line)) and not fence:
                fence, opened = found[1], offset
            elif found and found[1].startswith(fence) and not found[2]:
                fence = ""
        if fence:
            yield cell.finding("this code fence is never closed.", f"Add {fence}.", opened)
