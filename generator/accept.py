"""`accept`: record that English texts match their Korean again."""

import re
from collections.abc import Sequence

from generator.lesson import LessonSource, read_lesson
from generator.project import Project, number
from generator.source import prose_hash
from generator.stubs import is_stub
from rl_core.errors import InputError, suggest
from rl_core.files import read_text, write_atomically
from rl_core.lesson.catalogue import Catalogue


def accept(project: Project, name: str, only: Sequence[str] = ()) -> list[str]:
    """Accept the named cells and catalogue keys of a lesson, or of `common`; by default all.

    Returns those that were stale.
    """
    lesson = None if name == "common" else read_lesson(project, project.select([name])[0])
    name = number(lesson.stem) if lesson else name
    catalogue = project.catalogue(name)
    known = {*catalogue.entries, *(lesson.prose("en") if lesson else ())}
    for key in only:
        if key not in known:
            raise InputError(f"{name} has no English cell or text '{key}'. {suggest(key, known)}")
    chosen = set(only) or known
    texts = _accept_texts(project, name, catalogue, chosen)
    return [*(_accept_cells(project, lesson, chosen) if lesson else []), *texts]


def _accept_cells(project: Project, lesson: LessonSource, chosen: set[str]) -> list[str]:
    path, korean = project.source(lesson.stem, "en"), lesson.prose("ko")
    lines, accepted = read_text(path).split("\n"), []
    for cell in lesson.english:
        if cell.id in chosen and cell.id in korean and not is_stub(cell):
            current = prose_hash(korean[cell.id].text)
            if cell.options.get("src") != current:
                marker = re.sub(r' +src="[^"]*"', "", lines[cell.line - 1].rstrip())
                lines[cell.line - 1] = f'{marker} src="{current}"'
                accepted.append(cell.id)
    if accepted:
        write_atomically(path, "\n".join(lines))
    return accepted


def _accept_texts(project: Project, name: str, catalogue: Catalogue, chosen: set[str]) -> list[str]:
    """Edits the `src` lines in place, so that the author's comments and layout survive."""
    path, places = project.catalogue_path(name), catalogue.file.lines
    lines, accepted = read_text(path).split("\n"), []
    for key, entry in reversed(catalogue.entries.items()):  # so that earlier lines keep their place
        if key not in chosen or "ko" not in entry or entry.get("src") == prose_hash(entry["ko"]):
            continue
        at = places["texts", key, "src" if "src" in entry else "ko"] - 1
        if not (indent := re.match(r" +(?=(src|ko):)", lines[at])):
            raise InputError(f"{catalogue.place(key)}: put 'ko' and 'en' on lines of their own.")
        lines[at : at + ("src" in entry)] = [f"{indent[0]}src: {prose_hash(entry['ko'])}"]
        accepted.append(key)
    if accepted:
        write_atomically(path, "\n".join(lines))
    return accepted[::-1]
