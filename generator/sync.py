"""`sync`: after the Korean cells changed, give each an ID, and make the English cells follow."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from generator import notebook_file
from generator.cell_ids import new_markers
from generator.findings import Faults
from generator.project import Project
from generator.source import LARGEST, Cell, id_faults, parse_cells, prose_hash
from generator.stubs import is_untouched, stub_for
from rl_core.errors import InputError
from rl_core.files import read_verbatim, write_atomically
from rl_core.lesson.catalogue import LANGUAGES


class _File:
    """A source as its editor left it. Only the lines that must change are changed."""

    def __init__(self, project: Project, path: Path) -> None:
        self.path, self.name = path, project.name(path)
        self.text = read_verbatim(path, self.name, LARGEST) if path.exists() else ""
        self._lines = self.text.split("\n")
        found = parse_cells(self.text, self.name, unsynced=True) if self.text.strip() else []
        ends = [*(cell.line - 1 for cell in found[1:]), len(self._lines)]
        self._ends = {cell.line: end for cell, end in zip(found, ends, strict=False)}
        self.cells = [cell for cell in found if cell.text.strip("#\n")]
        self.empty = len(found) - len(self.cells)

    def block(self, cell: Cell, marker: str = "") -> str:
        """The cell's lines, down to the next marker."""
        first, *body = self._lines[cell.line - 1 : self._ends[cell.line]]
        return "\n".join([marker or first, *body])


def sync(project: Project, stem: str) -> list[str]:
    """Returns what it changed. If a source cannot be read, it changes nothing."""
    korean, english = (_File(project, project.source(stem, code)) for code in LANGUAGES)
    removed = _File(project, project.removed(stem))
    if findings := list(id_faults(english.cells)):
        raise Faults(findings)
    translated = {cell.id: cell.options.get("src", "") for cell in english.cells}
    markers = new_markers(korean.cells, _last_built(project, stem), translated)
    blocks = [korean.block(cell, markers.get(cell.line, "")) for cell in korean.cells]
    named = "\n".join(blocks).rstrip() + "\n"
    cells = parse_cells(named, korean.name)
    prose = {cell.id: cell for cell in cells if cell.kind == "markdown"}

    said = [
        f"{korean.name}:{now.line} [{now.id}]: "
        + (f"new ID. It shared '{then.id}' with the cell that keeps it." if then.id else "new ID.")
        for then, now in zip(korean.cells, cells, strict=True)
        if then.id != now.id
    ]
    said += [f"{f.name}: dropped {f.empty} empty cell(s)." for f in (korean, english) if f.empty]
    orphans = {c.options.get("src"): c for c in english.cells if c.id not in prose}
    unpaired = {key: prose_hash(cell.text) for key, cell in prose.items() if key not in translated}
    renamed = {key: orphans[src] for key, src in unpaired.items() if src in orphans}
    following = list(_following(prose, english, removed, renamed))
    line = 1
    for cell_id, block, news in following:
        said += [f"{english.name}:{line} [{cell_id}]: {news}"] if news else []
        line += block.count("\n") + 2
    staying = [cell.id for cell in english.cells if cell.id in prose]
    if staying != [cell_id for cell_id in prose if cell_id in staying]:
        said.append(f"{english.name}: the cells are now in the Korean order.")
    leaving = [c for c in english.cells if c.id not in prose and c not in renamed.values()]
    for cell in leaving:
        fate = "stub is dropped" if is_untouched(cell) else f"English is now in {removed.name}"
        said.append(f"{english.name} [{cell.id}]: no Korean prose has this ID. Its {fate}.")

    # In this order a crash loses no English, and a second run finishes the work.
    if kept := [english.block(cell).rstrip() for cell in leaving if not is_untouched(cell)]:
        write_atomically(removed.path, "\n\n".join([removed.text.rstrip(), *kept]).lstrip() + "\n")
    if any(news.startswith(english.name) for news in said):
        write_atomically(english.path, "\n\n".join(block for _, block, _ in following) + "\n")
    if markers or korean.empty:
        write_atomically(korean.path, named)
    return said


def _following(
    prose: dict[str, Cell], english: _File, removed: _File, renamed: dict[str, Cell]
) -> Iterator[tuple[str, str, str]]:
    """For each Korean prose cell: its ID, its English lines, and what is new about them."""
    present, former = ({cell.id: cell for cell in file.cells} for file in (english, removed))
    for key, cell in prose.items():
        stub, src = stub_for(cell), prose_hash(cell.text)
        if key in present:
            block = english.block(present[key]).rstrip()
            if is_untouched(present[key]) and present[key].options["src"] != src:
                yield key, stub, "the stub has today's Korean. Translate it."
            else:
                yield key, block, ""
        elif key in renamed:
            marker = stub.partition("\n")[0]
            news = f"has the English of '{renamed[key].id}', whose Korean was the same."
            yield key, english.block(renamed[key], marker).rstrip(), news
        elif key in former:
            yield key, removed.block(former[key]).rstrip(), f"back from {removed.name}."
        else:
            yield key, stub, "new stub. Translate it."


def _last_built(project: Project, stem: str) -> dict[str, str]:
    for path in (project.draft(stem), project.notebook(stem, "ko")):
        with suppress(InputError):
            return {cell.id: cell.source for cell in notebook_file.read(path).cells}
    return {}
