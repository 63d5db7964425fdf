"""`build`: write both notebooks of each lesson, running only those whose code has changed.

A lesson whose English is unfinished gets a Korean draft instead, and keeps the notebooks it has.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from nbformat import NotebookNode

from generator import manifest, notebook_file
from generator.check import source_findings
from generator.checks.notebooks import navigates, size_faults
from generator.execution import TIME_LIMIT
from generator.findings import Faults, Finding
from generator.project import Project, number
from generator.render import Course
from generator.runs import Job, disagreements, run_all
from rl_core.errors import InputError
from rl_core.files import sha256_of_files
from rl_core.lesson.catalogue import LANGUAGES

Outputs = tuple[NotebookNode, manifest.Record]
Targets = Mapping[str, Path]  # where each language's notebook goes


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
    if findings := list(source_findings(course, stems, english=False)):
        raise Faults(findings)
    targets = {stem: _targets(course, stem, say) for stem in stems}
    ready = {s: {} if force else _reusable(course, s, targets[s], strict) for s in stems}
    jobs = [
        Job("build", stem, language, time_limit=time_limit)
        for stem in stems
        if not ready[stem]
        for language in targets[stem]
    ]
    for stem in stems:
        findings += _write_if_ready(course, stem, targets[stem], ready[stem], say)
    if older := [number(s) for s in stems if ready[s] and not _reusable(course, s, targets[s])]:
        say(f"Outputs kept from an older library: {', '.join(older)}. --strict runs them again.")
    if jobs:
        say(f"Running {', '.join(f'{job.stem} {job.language}' for job in jobs)}")
    for run in run_all(course, jobs):
        say(str(run))
        findings += run.findings
        if not run.findings:
            stem = run.job.stem
            ready[stem][run.job.language] = run.executed, run.facts
            findings += _write_if_ready(course, stem, targets[stem], ready[stem], say)
    if not findings and any("en" in paths for paths in targets.values()):
        for stem in sorted(course.lessons.keys() - {*stems}):
            findings += _renew_navigation(course, stem, say)
    return findings


def _published(project: Project, stem: str) -> Targets:
    return {language: project.notebook(stem, language) for language in LANGUAGES}


def _targets(course: Course, stem: str, say: Callable[[str], object]) -> Targets:
    if waiting := list(dict.fromkeys(source_findings(course, [stem]))):
        say("\n".join(map(str, waiting)))
        say(f"{number(stem)} gets only a Korean draft until that is mended.")
        return {"ko": course.project.draft(stem)}
    return _published(course.project, stem)


def _renew_navigation(course: Course, stem: str, say: Callable[[str], object]) -> list[Finding]:
    """Its links and its map quote the other lessons, so a build of one of those can outdate it."""
    targets = _published(course.project, stem)
    if not (ready := _reusable(course, stem, targets, strict=False)):
        return []
    built, record = ready["ko"]
    then, now = (
        [cell.source for cell in notebook.cells if navigates(notebook, cell)]
        for notebook in (built, course.render(stem, "ko", record["values"]))
    )
    if then == now or any(source_findings(course, [stem])):
        return []
    return _write_if_ready(course, stem, targets, ready, say)


def _reusable(
    course: Course, stem: str, targets: Targets, strict: bool = True
) -> dict[str, Outputs]:
    """Each language's outputs, or none: a run made on another machine may round differently."""
    found = {}
    for language, target in targets.items():
        for path in dict.fromkeys([course.project.notebook(stem, language), target]):
            with suppress(InputError):
                notebook = notebook_file.read(path)
                record = manifest.record_behind(course, stem, language, notebook)
                if record and not manifest.changed_files(course.project, stem, record, strict):
                    found[language] = notebook, record
    return found if len(found) == len(targets) else {}


def _write_if_ready(
    course: Course,
    stem: str,
    targets: Targets,
    ready: dict[str, Outputs],
    say: Callable[[str], object],
) -> list[Finding]:
    if len(ready) < len(targets):
        return []
    if findings := disagreements(course.lessons[stem], list(ready.values())):
        return findings
    project, finished = course.project, {}
    for language, path in targets.items():
        executed, record = ready[language]
        notebook = course.render(stem, language, record["values"])
        pairs = zip(*map(notebook_file.code_cells, (notebook, executed)), strict=True)
        for cell, ran in pairs:
            cell.update(outputs=ran.outputs, execution_count=ran.execution_count)
        finished[path] = notebook
        for _, problem, fix in size_faults(notebook):
            return [Finding(f"{project.name(path)}:1", problem, fix)]
    for path, notebook in finished.items():
        _set_aside_if_edited(project, path, say)
        changed = notebook_file.write(path, notebook)
        say(f"{project.name(path)}: {'written' if changed else 'unchanged'}")
    if (draft := project.draft(stem)) not in finished:
        _set_aside_if_edited(project, draft, say)
        draft.unlink(missing_ok=True)
    return []


def _set_aside_if_edited(project: Project, path: Path, say: Callable[[str], object]) -> None:
    if notebook_file.edited_by_hand(path):
        name = f"{path.stem}.{path.parent.name}.{sha256_of_files([path])[:8]}.ipynb"
        kept = path.parent.with_name("edited") / name
        kept.parent.mkdir(exist_ok=True)
        path.replace(kept)
        say(f"{project.name(path)} was edited by hand. That copy is now {project.name(kept)}")
