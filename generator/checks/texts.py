"""The catalogues have no gaps, and the code shows text only through them."""

import ast
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from string import Formatter

from generator import prose
from generator.checks import leaks, terms
from generator.checks.parity import HANGUL
from generator.excerpts import exercise_names
from generator.findings import Finding
from generator.lesson import LessonSource
from generator.project import Project
from generator.source import prose_hash
from rl_core.errors import suggest
from rl_core.lesson.catalogue import LANGUAGES, Catalogue

_KEY_POSITION = {"text": 0, "table": 0, "claim": 0, "show": 1}


def check_catalogue(
    project: Project, catalogue: Catalogue, name: str, languages: Sequence[str] = LANGUAGES
) -> Iterator[Finding]:
    for key, entry in catalogue.entries.items():
        place = f"{catalogue.place(key)} [{key}]"
        for _, problem, fix in terms.never_used(entry.get("ko", "")):
            yield Finding(place, problem, fix)
        for leak in leaks.leaked_paths("\n".join(entry.values()), project.root):
            yield Finding(place, f"the path {leak} is private.", leaks.FIX)
        if gaps := [language for language in languages if not entry.get(language, "").strip()]:
            yield Finding(place, f"no '{gaps[0]}' text.", "Write it.")
            continue
        try:
            facts = {language: _facts(entry[language]) for language in languages}
        except ValueError as error:
            yield Finding(place, f"{error}.", "Write a field as {name}, and a brace as {{ or }}.")
            continue
        if "en" not in languages:
            continue
        if differing := (facts["ko"] - facts["en"]) + (facts["en"] - facts["ko"]):
            problem = f"the languages differ in {', '.join(differing)}."
            yield Finding(place, problem, "Give both the same fields, numbers and columns.")
        if left := HANGUL.search(entry["en"]):
            yield Finding(place, f"Hangul in English: {left[0]}", "Translate it.")
        if entry.get("src") != prose_hash(entry["ko"]):
            fix = (
                f"Update the English if it needs it, then run: python start.py accept {name} {key}"
            )
            yield Finding(place, f"stale: the Korean is now: {entry['ko']}", fix)


def check_code(lesson: LessonSource, common: Catalogue) -> Iterator[Finding]:
    keys = lesson.catalogue.entries.keys() | common.entries.keys()
    for method, position in _KEY_POSITION.items():
        for cell, call in lesson.calls(method):
            given = [*call.args[position:], *(k.value for k in call.keywords if k.arg == "key")]
            if not given and method == "show":
                fix = 'Write lesson.show(figure, "key"), with its description under that key.'
                yield cell.finding("this figure has no alt text.", fix, call.lineno)
            elif given and isinstance(given[0], ast.Constant) and given[0].value not in keys:
                key = str(given[0].value)
                fix = f"Add it to {lesson.catalogue.file.name}. {suggest(key, keys)}"
                yield cell.finding(f"no text '{key}'.", fix, call.lineno)
    yield from _replaced_exercises(lesson)
    for cell in lesson.cells("code"):
        if found := re.search(r"\b(plt|pyplot|fig|figure)\.show\(", cell.text):
            fix = 'Show it with lesson.show(figure, "key").'
            yield cell.finding("this figure has no alt text.", fix, cell.line_of(found[0]))
        if found := HANGUL.search(cell.text):
            fix = "Both notebooks share the code. Comment in English; print with lesson.text()."
            yield cell.finding(f"Hangul in code: {found[0]}", fix, cell.line_of(found[0]))


def _replaced_exercises(lesson: LessonSource) -> Iterator[Finding]:
    written: set[str] = set()
    for cell in lesson.cells("code"):
        for node in ast.walk(ast.parse(cell.text)):
            if isinstance(node, ast.alias) and (node.asname or node.name) in written:
                problem = f"this import replaces the learner's {node.asname or node.name}."
                yield cell.finding(problem, "Use what lesson.check returned.", node.lineno)
        written |= exercise_names([cell])


def _facts(text: str) -> Counter[str]:
    parts = list(Formatter().parse(text))
    fields = [f"{{{name}{':' + spec if spec else ''}}}" for _, name, spec, _ in parts if name]
    numbers = prose.numbers(" ".join(literal for literal, *_ in parts))
    return Counter([*fields, *numbers, *re.findall(r"\|", text)])
