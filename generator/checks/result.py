"""Each lesson names its headline result, from values that every learner's run records."""

from collections.abc import Iterator
from contextlib import suppress

from generator.findings import Finding
from generator.lesson import LessonSource
from rl_core.errors import suggest
from rl_core.lesson.catalogue import fields_of
from rl_core.lesson.tally import RESULT


def check_result(lesson: LessonSource) -> Iterator[Finding]:
    catalogue = lesson.catalogue
    if RESULT not in catalogue.entries:
        fix = "Add one sentence with a field from lesson.record, as in: Accuracy is {after:.0%}."
        yield Finding(catalogue.file.place("texts"), f"no text '{RESULT}' for the last cell.", fix)
        return
    place = f"{catalogue.place(RESULT)} [{RESULT}]"
    core = [name for name, cell in lesson.recorded.items() if lesson.paths[cell.id] == "core"]
    with suppress(ValueError):  # a stray brace, which the catalogue's own check names
        fields = fields_of(catalogue.entries[RESULT].get("ko", ""))
        if not fields:
            yield Finding(place, "it quotes no measured value.", "Add a field from lesson.record.")
        for name in sorted(fields - {*core}):
            yield Finding(place, f"no core cell records '{name}'.", suggest(name, core))
