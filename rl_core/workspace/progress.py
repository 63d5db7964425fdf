"""What a learner has done, read from their saved notebooks. Nothing is run."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rl_core.workspace import notebooks
from rl_core.workspace.folder import RECORD, Record, files_of
from rl_core.workspace.outlines import is_untouched

SCHEMA_VERSION = 1


@dataclass(frozen=True)
class Standing:
    """One lesson. A pass in either language counts.

    `exercises` says of each whether it is core. `files` has the one to work in for each language,
    and `saved` the time of each that has been edited or run.
    """

    lesson: str
    exercises: dict[str, bool]
    passed: set[str]
    files: dict[str, Path]
    saved: dict[str, int]
    unreadable: list[Path]

    @property
    def core_left(self) -> list[str]:
        return [name for name, core in self.exercises.items() if core and name not in self.passed]

    @property
    def status(self) -> str:
        if not self.saved:
            return "not_started"
        return "started" if self.core_left else "done"


@dataclass(frozen=True)
class Progress:
    lessons: list[Standing]

    def last(self, language: str | None = None) -> tuple[Standing, str] | None:
        """The lesson that was worked on last, and in which language."""
        worked = [(s, code) for s in self.lessons for code in s.saved if language in (None, code)]
        return max(worked, key=lambda pair: pair[0].saved[pair[1]], default=None)

    def to_open(self, language: str) -> Path:
        last = self.last(language) or self.last()
        return (last[0] if last else self.lessons[0]).files[language]

    def upcoming(self) -> Standing | None:
        """The first lesson that is not done, from the one worked on last and round to the start."""
        last = self.last()
        start = self.lessons.index(last[0]) if last else 0
        ahead = [*self.lessons[start:], *self.lessons[:start]]
        return next((s for s in ahead if s.status != "done" and s.lesson != "quickstart"), None)

    def to_json(self, language: str) -> dict[str, Any]:
        lessons = [
            {
                "lesson": s.lesson,
                "status": s.status,
                "path": str(s.files[language]),
                "solved": [name for name in s.exercises if name in s.passed],
                "exercises": [
                    {"name": name, "core": core, "passed": name in s.passed}
                    for name, core in s.exercises.items()
                ],
                "unreadable": list(map(str, s.unreadable)),
            }
            for s in self.lessons
        ]
        last, upcoming = self.last(), self.upcoming()
        return {
            "schema_version": SCHEMA_VERSION,
            "lessons": lessons,
            "last": last[0].lesson if last else None,
            "next": upcoming.lesson if upcoming else None,
        }


def read_progress(folder: Path, source: Path | None = None) -> Progress:
    record, lessons = Record.read(folder / RECORD), dict[str, Standing]()
    for name, shipped in notebooks.shipped(source).items():
        language, lesson = shipped.parent.name, shipped.stem.partition("_")[0]
        if lesson not in lessons:
            lessons[lesson] = Standing(lesson, _exercises(shipped), set(), {}, {}, [])
        standing, files = lessons[lesson], files_of(folder, name)
        path = standing.files[language] = files[-1] if files else folder / f"{name}.ipynb"
        if notebook := notebooks.read(path):
            if not is_untouched(notebook["cells"], record.origin(name, notebook)[0]):
                standing.saved[language] = path.stat().st_mtime_ns
                standing.passed.update(notebooks.passes(notebook["cells"]).keys())
                standing.passed.intersection_update(standing.exercises)
        elif files:
            standing.unreadable.append(path)
    return Progress(list(lessons.values()))


def _exercises(shipped: Path) -> dict[str, bool]:
    cells = (notebooks.read(shipped) or {}).get("cells", [])
    return {
        notebooks.name_of(signature): "core" in cell["metadata"]["tags"]
        for cell in cells
        if (signature := notebooks.exercise(cell))
    }
