"""One run of a lesson: execute it, judge it, and record it."""

import math
import re
import threading
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from nbformat import NotebookNode

from generator import manifest, notebook_file, unfinished
from generator.checks import leaks, outputs, reruns
from generator.execution import TIME_LIMIT, Execution, execute, in_parallel
from generator.findings import Finding
from generator.lesson import LessonSource
from generator.render import Course


@dataclass(frozen=True)
class Job:
    command: str  # "build" or "audit"
    stem: str
    language: str
    seed: int | None = None  # None: the lesson's own
    solved: bool = False
    core: bool = False
    redraw: bool = False  # after the last cell, run each figure's cell again
    record: bool = True
    time_limit: float = TIME_LIMIT
    switches: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Run:
    job: Job
    executed: NotebookNode  # its code cells only
    findings: list[Finding]
    facts: manifest.Record

    def __str__(self) -> str:
        job, facts = self.job, self.facts
        memory = f", {facts['peak_memory_mb']} MB" if facts["peak_memory_mb"] else ""
        line = f"{job.stem} {job.language}: {facts['status']} in {facts['seconds']:.0f} s{memory}"
        if changed := [name for name, mark in facts["library"].items() if mark == manifest.CHANGED]:
            line += f". rl_core/{changed[0]} was saved meanwhile, so run this again"
        return line


def run_all(course: Course, jobs: Sequence[Job]) -> Iterator[Run]:
    """Runs as they finish. The slowest lessons start first, so that no core waits at the end."""
    project, recording = course.project, threading.Lock()
    ordered = sorted(jobs, key=lambda job: -manifest.last_duration(project, job.stem))
    stamps = manifest.library_stamps(project)

    def work(job: Job, cancelled: threading.Event) -> Run:
        if not job.record:
            return _run(course, job, stamps, cancelled, None)
        killed = manifest.stamped(_facts(course, job, ["the command was killed."]))
        note = unfinished.announce(project.manifest(job.stem), job.language, killed)
        run = _run(course, job, stamps, cancelled, note)
        with recording:
            manifest.append(project, job.stem, run.facts)
        note.unlink(missing_ok=True)
        return run

    if all(job.record for job in jobs):
        unfinished.settle_abandoned(project.manifests)

    return in_parallel(work, ordered)


def disagreements(
    lesson: LessonSource, runs: Sequence[tuple[NotebookNode, manifest.Record]]
) -> list[Finding]:
    """Where the languages' runs, each a notebook and its record, did not measure the same."""
    values = {record["language"]: record["values"] for _, record in runs}
    printed = outputs.differing_outputs(lesson, [notebook for notebook, _ in runs])
    return list(outputs.differing_values(lesson, values)) or list(printed)


def _run(
    course: Course,
    job: Job,
    stamps: Mapping[Path, object],
    cancelled: threading.Event,
    note: Path | None,
) -> Run:
    project, lesson = course.project, course.lessons[job.stem]
    notebook = course.render(job.stem, job.language, {}, solved=job.solved, core=job.core)
    parameters = dict(job.switches) | ({} if job.seed is None else {"SEED": job.seed})
    figures = reruns.figure_cells(lesson) if job.redraw else []
    again = [cell.id for cell in figures if "volatile" not in cell.tags]
    execution = execute(project, notebook, parameters, job.time_limit, cancelled, note, again)
    findings = list(_judge(course, job, execution))
    report = execution.report
    library = {
        name: manifest.hash_unless_changed(project.library / name, stamps)
        for name in report.get("library", [])
    }
    own = Path(lesson.catalogue.file.name).relative_to("rl_core").as_posix()
    if library.get(own) != manifest.CHANGED:
        library.pop(own, None)  # the code hash covers it, one language at a time
    facts = _facts(course, job, [f"{f.place}: {f.problem}" for f in findings]) | {
        "seconds": execution.seconds,
        "peak_memory_mb": report.get("peak_memory_mb"),
        "values": {k: v for k, v in report.get("values", {}).items() if math.isfinite(v)},
        "outputs_sha256": notebook_file.outputs_hash(execution.notebook),
        "library": library,
    }
    return Run(job, execution.notebook, findings, facts)


def _facts(course: Course, job: Job, errors: list[str]) -> manifest.Record:
    """A record with all its keys, and nothing measured yet."""
    root, parameters = course.project.root, course.lessons[job.stem].cells("code")[0].text
    own_seed = re.findall(r"^SEED = (\d+)", parameters, re.MULTILINE)[0]
    return {
        "command": job.command,
        "language": job.language,
        "seed": int(own_seed) if job.seed is None else job.seed,
        "solved": job.solved,
        "core": job.core,
        "switches": {
            name: leaks.redacted(value, root) if isinstance(value, str) else value
            for name, value in job.switches.items()
        },
        "status": "failed" if errors else "passed",
        "errors": [leaks.redacted(error, root) for error in errors],
        "seconds": None,
        "peak_memory_mb": None,
        "values": {},
        "code_sha256": course.code_hash(job.stem, job.language),
        "outputs_sha256": None,
        "library": {},
    }


def _judge(course: Course, job: Job, execution: Execution) -> Iterator[Finding]:
    """papermill's own verdict is not enough: it passes a notebook that calls `sys.exit(0)`."""
    lesson, report = course.lessons[job.stem], execution.report
    cells = {cell.id: cell for cell in lesson.cells("code")}
    first = lesson.cells("code")[0]
    faults = list(outputs.output_faults(course.project, execution.notebook))
    if not report:
        errors = [fault for fault in faults if fault[1].startswith("an error")]
        ran = [
            c.id
            for c in execution.notebook.cells
            if c.metadata.get("papermill", {}).get("start_time")
        ]
        stopped = (
            ran[-1] if ran else "",
            f"the run stopped here: {execution.failure or 'it exited.'}",
        )
        faults = errors or [(*stopped, "Run the Korean source as a script to see why.")]
    for cell_id, problem, fix in faults:
        yield cells.get(cell_id, first).finding(f"({job.language}) {problem}", fix or "Rebuild.")
    if not report:
        return
    yield from outputs.differing_reruns(lesson, execution.notebook, execution.reruns, job.language)
    if not report["has_lesson"]:
        yield first.finding("there is no `lesson`.", "Add lesson = Lesson(name, LANG, SEED).")
    for key, holds in report["claims"]:
        if not holds:
            cell = next((c for c in cells.values() if f'"{key}"' in c.text), first)
            yield cell.finding(
                f"({job.language}) the claim '{key}' is false.",
                "Make the prose and the claim say what the experiment shows on every seed.",
                cell.line_of(f'"{key}"'),
            )
    included = {key for key in cells if not job.core or lesson.paths[key] == "core"}
    for name, cell in lesson.recorded.items():
        if cell.id in included and not math.isfinite(report["values"].get(name, math.nan)):
            yield cell.finding(f"'{name}' got no finite value.", "Record it on every run.")
    expected = "passed" if job.solved else "unsolved"
    for cell_id, name in course.exercises(job.stem).items():
        verdict = dict(report["exercises"]).get(name, "never checked")
        if cell_id in included and verdict != expected:
            fix = f'Call lesson.check("{name}", {name}), and make sure that the solution passes.'
            yield cells[cell_id].finding(f"the exercise is {verdict}, not {expected}.", fix)
