"""`audit`: run lessons in fresh kernels on this checkout's library, and keep no notebook."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from generator.checks.parity import check_pairing
from generator.findings import Faults, Finding
from generator.project import Project
from generator.render import Course
from generator.runs import Job, Run, disagreements, run_all
from rl_core.errors import InputError, suggest
from rl_core.lesson.catalogue import LANGUAGES


def audit(
    project: Project,
    names: Sequence[str] = (),
    languages: Sequence[str] = LANGUAGES,
    *,
    record: bool = False,
    switches: Mapping[str, Any] | None = None,
    say: Callable[[str], object] = print,
    **options: Any,
) -> tuple[list[Run], list[Finding]]:
    """`options` are those of a `Job`: seed, solved, core, redraw and time_limit.

    Each of `switches` goes to the lessons whose parameters cell has it.
    """
    stems, course = project.select(names), Course(project)
    findings = [finding for stem in stems for finding in course.unreadable.get(stem, [])]
    if "en" in languages:
        readable = [course.lessons[stem] for stem in stems if stem in course.lessons]
        findings += [finding for lesson in readable for finding in check_pairing(lesson)]
    if findings:
        raise Faults(findings)
    chosen = _switches_by_lesson(course, stems, switches or {})
    jobs = [
        Job("audit", stem, language, record=record, switches=chosen[stem], **options)
        for stem in stems
        for language in languages
    ]
    runs = []
    for run in run_all(course, jobs):
        say(str(run))
        runs.append(run)
        findings += run.findings
    for stem in stems:
        passed = [(r.executed, r.facts) for r in runs if r.job.stem == stem and not r.findings]
        findings += disagreements(course.lessons[stem], passed)
    return runs, findings


def _switches_by_lesson(
    course: Course, stems: Sequence[str], switches: Mapping[str, Any]
) -> dict[str, dict[str, Any]]:
    own = {stem: course.lessons[stem].switches for stem in stems}
    known = {name: value for defaults in own.values() for name, value in defaults.items()}
    for name, value in switches.items():
        if name not in known:
            fix = suggest(name, known) if known else "For SEED and LANG, use --seed and --lang."
            raise InputError(f"--set: these lessons have no switch '{name}'. {fix}")
        # Any text is true to an `if`, so a misspelt `Flase` would turn the switch on.
        kinds = (type(known[name]), type(value))
        fits = known[name] is None or kinds[0] == kinds[1] or kinds == (float, int)
        if not (fits and isinstance(value, bool | int | float | str)):
            raise InputError(f"--set: {name} cannot be {value!r}. Write it like {known[name]!r}.")
    return {stem: {k: v for k, v in switches.items() if k in own[stem]} for stem in stems}
