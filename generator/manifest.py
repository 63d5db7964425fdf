"""Execution manifests: one line for each run of a notebook, failures included, never rewritten."""

import math
import subprocess
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from nbformat import NotebookNode

from generator import fingerprints, notebook_file
from generator.findings import Finding
from generator.project import Project
from generator.render import Course
from rl_core import machine
from rl_core.errors import InputError
from rl_core.files import append_json_line, read_json_lines

SCHEMA_VERSION = 2
CHANGED = "changed"  # in place of the hash of a file that was saved while the command ran
LARGEST = 50_000_000  # bytes: ten thousand runs
Record = dict[str, Any]
_PACKAGES = ("torch", "numpy", "matplotlib", "ipykernel", "papermill")


def append(project: Project, stem: str, facts: Record) -> None:
    append_json_line(project.manifest(stem), stamped(facts))


def stamped(facts: Record) -> Record:
    stamp = {"schema_version": SCHEMA_VERSION, "time": datetime.now(UTC).isoformat("T", "seconds")}
    where = {"platform": machine.platform_name(), "versions": machine.versions(*_PACKAGES)}
    return stamp | facts | where


def records(project: Project, stem: str) -> list[Record]:
    path = project.manifest(stem)
    name = project.name(path)
    if _is_too_large(path):
        fix = "Move it away, commit that, and build the lesson again."
        raise InputError(f"{name}:1: larger than {LARGEST:,} bytes. {fix}")
    found = read_json_lines(path)
    if any(record.get("schema_version") not in range(SCHEMA_VERSION + 1) for record in found):
        raise InputError(f"{name}:1: a record has an unknown schema_version. Update the checkout.")
    return found


def _is_too_large(path: Path) -> bool:
    return path.is_file() and path.stat().st_size > LARGEST


def record_behind(
    course: Course, stem: str, language: str, notebook: NotebookNode
) -> Record | None:
    """The latest passed build of today's code that gave exactly this notebook's outputs."""
    wanted = {
        "command": "build",
        "status": "passed",
        "language": language,
        "outputs_sha256": notebook_file.outputs_hash(notebook),
    }
    for record in reversed(matching(course.project, stem, wanted)):
        verbatim = record["schema_version"] < 2  # those hashed the comments too
        if record.get("code_sha256") == course.code_hash(stem, language, verbatim=verbatim):
            return record
    return None


def matching(project: Project, stem: str, wanted: Record) -> list[Record]:
    return [r for r in records(project, stem) if wanted.items() <= r.items() and _is_whole(r)]


def last_duration(project: Project, stem: str) -> float:
    """Seconds of the latest passed build. A lesson that has had none counts as the slowest."""
    builds = matching(project, stem, {"command": "build", "status": "passed"})
    seconds = builds[-1].get("seconds") if builds else None
    return seconds if isinstance(seconds, int | float) else math.inf


def _is_whole(record: Record) -> bool:
    values, library = record.get("values"), record.get("library")
    numbers = isinstance(values, dict) and all(isinstance(v, int | float) for v in values.values())
    return numbers and isinstance(library, dict)


def library_stamps(project: Project) -> dict[Path, tuple[int, int] | None]:
    return {path: _stamp(path) for path in project.library_files()}


def hash_unless_changed(path: Path, stamps: Mapping[Path, object]) -> str:
    """Nobody knows which version a kernel loaded, if the file was saved since `stamps`."""
    content = fingerprints.of_file(path)
    return content if _stamp(path) == stamps.get(path) else CHANGED


def _stamp(path: Path) -> tuple[int, int] | None:
    return (path.stat().st_mtime_ns, path.stat().st_size) if path.is_file() else None


def changed_files(project: Project, stem: str, record: Record, strict: bool) -> list[str]:
    """Of the files that the run loaded: the lesson's own or, if `strict`, any of the library's."""
    loaded = {project.library / name: old for name, old in record["library"].items()}
    return [
        project.name(path)
        for path, old in loaded.items()
        if (strict or project.belongs_to(stem, path)) and fingerprints.of_file(path) != old
    ]


def check_append_only(project: Project, stem: str) -> Iterator[Finding]:
    """The last commit's lines are still there, in order. Outside git nothing can be compared."""
    path = project.manifest(stem)
    name = project.name(path)
    if _is_too_large(path):  # which `records` reports
        return
    try:
        shown = subprocess.run(
            ["git", "show", f"HEAD:./{name}"], cwd=project.root, capture_output=True
        )
    except FileNotFoundError:
        return
    remaining = iter(path.read_bytes().splitlines() if path.exists() else [])
    for line, committed in enumerate(shown.stdout.splitlines(), 1):
        if committed not in remaining:
            fix = f"A manifest only grows. Run: git restore {name}"
            yield Finding(f"{name}:{line}", "a committed record was changed or removed.", fix)
            return
