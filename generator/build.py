"""`build`: write both notebooks of each lesson, running only those whose code has changed."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from nbformat import NotebookNode

from generator import manifest, notebook_file
from generator.check import source_findings
from generator.checks.notebooks import size_faults
from generator.execution import TIME_LIMIT
from generator.findings import Faults, Finding
from generator.project import Project, number
from generator.render import Course
from generator.runs import Job, disagreements, run_all
from rl_core.errors import InputError
from rl_core.files import sha256_of_files
from rl_core.lesson.catalogue import LANGUAGES

Outputs = tuple[NotebookNode, manifest.Record]


def build(
    project: Project,
    names: Sequence[str] = (),
    *,
    force: bool = False,
    strict: bool = False,
    time_limit: float = TIME_LIMIT,
    say: Callable[[str], object] = print,
) -> list[Finding]:
    """Returns why runs failed. A lesson's notebooks are replaced only if both languages pass.

    A lesson runs if its own code or texts have changed or, if `strict`, a library file it loads.
    """
    stems, course = project.select(names), Course(project)
    if findings := list(source_findings(course, stems)):
        raise Faults(findings)
    ready = {stem: {} if force else _reusable(course, stem, strict) for stem in stems}
    jobs = [
        Job("build", stem, language, time_limit=time_limit)
        for stem in stems
        if not ready[stem]
        for language in LANGUAGES
    ]
    for stem in stems:
        findings += _write_if_ready(course, stem, ready[stem], say)
    if older := [number(s) for s in stems if ready[s] and not _reusable(course, s, strict=True)]:
        say(f"Outputs kept from an older library: {', '.join(older)}. --strict runs them again.")
    if jobs:
        say(f"Running {', '.join(f'{job.stem} {job.language}' for job in jobs)}")
    for run in run_all(course, jobs):
        say(str(run))
        findings += run.findings
        if not run.findings:
            ready[run.job.stem][run.job.language] = run.executed, run.facts
            findings += _write_if_ready(course, run.job.stem, ready[run.job.stem], say)
    return findings


def _reusable(course: Course, stem: str, strict: bool) -> dict[str, Outputs]:
    """Both languages' outputs, or neither: a run made on another machine may round differently."""
    found = {}
    for language in LANGUAGES:
        with suppress(InputError):
            notebook = notebook_file.read(course.project.notebook(stem, language))
            record = manifest.record_behind(course, stem, language, notebook)
            if record and not manifest.changed_files(course.project, stem, record, strict):
                found[language] = notebook, record
    return found if len(found) == len(LANGUAGES) else {}


def _write_if_ready(
    course: Course, stem: str, ready: dict[str, Outputs], say: Callable[[str], object]
) -> list[Finding]:
    if len(ready) < len(LANGUAGES):
        return []
    if findings := disagreements(course.lessons[stem], list(ready.values())):
        return findings
    project, finished = course.project, {}
    for language in LANGUAGES:
        executed, record = ready[language]
        notebook = course.render(stem, language, record["values"])
        pairs = zip(*map(notebook_file.code_cells, (notebook, executed)), strict=True)
        for cell, ran in pairs:
            cell.update(outputs=ran.outputs, execution_count=ran.execution_count)
        path = project.notebook(stem, language)
        finished[path] = notebook
        for _, problem, fix in size_faults(notebook):
            return [Finding(f"{project.name(path)}:1", problem, fix)]
    for path, notebook in finished.items():
        if notebook_file.edited_by_hand(path):
            name = f"{stem}.{path.parent.name}.{sha256_of_files([path])[:8]}.ipynb"
            kept = path.parent.with_name("edited") / name
            kept.parent.mkdir(exist_ok=True)
            path.replace(kept)
            say(f"{project.name(path)} was edited by hand. That copy is now {project.name(kept)}")
        changed = notebook_file.write(path, notebook)
        say(f"{project.name(path)}: {'written' if changed else 'unchanged'}")
    return []
