"""Moving a lesson's texts, checks and experiments from where release 0.1 kept them."""

from collections.abc import Iterator
from pathlib import Path

from generator.findings import Faults, Finding
from generator.project import Project
from rl_core.lesson import content

_OLD_PLACES = {
    "rl_core/lesson/catalogues/[!.]*.yaml": content.TEXTS,
    "rl_core/lesson/checks/[!._]*.py": content.CHECKS,
    "benchmarks/experiments/[!.]*.yaml": content.EXPERIMENTS,
}


def misplaced(project: Project) -> Iterator[Finding]:
    for old, new in _moves(project):
        fix = (
            "Merge the two, and remove this one." if new.exists() else "Run: python start.py build"
        )
        yield Finding(f"{project.name(old)}:1", f"this belongs in {project.name(new)}.", fix)


def move_misplaced(project: Project) -> list[str]:
    """Returns what it did. It moves nothing if that would replace a file."""
    moves = list(_moves(project))
    if any(new.exists() for _, new in moves):
        raise Faults(misplaced(project))
    for old, new in moves:
        new.parent.mkdir(exist_ok=True)
        old.rename(new)
    return [f"Moved {project.name(old)} to {project.name(new)}" for old, new in moves]


def _moves(project: Project) -> Iterator[tuple[Path, Path]]:
    for pattern, file in _OLD_PLACES.items():
        for old in sorted(project.root.glob(pattern)):
            lesson = old.stem.upper() if old.stem[1:].isdigit() else old.stem  # l17.py is L17's
            yield old, project.content / lesson / file
