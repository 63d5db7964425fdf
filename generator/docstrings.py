"""The Korean for the docstrings that lessons show, kept in step with the library's English."""

import re
from collections.abc import Iterator, Sequence
from textwrap import indent

from generator import prose
from generator.checks import terms
from generator.excerpts import BLANK, Documented
from generator.findings import Finding
from generator.project import Project
from generator.source import Cell, prose_hash
from rl_core.lesson.catalogue import Catalogue, read_catalogue

FILE = "lessons_src/ko/docstrings.yaml"
_KOREAN_BLANK = "    raise NotImplementedError  # 이 줄을 지우고 코드를 작성하세요"


class Docstrings:
    """A function with no Korean keeps its English, so that a new exercise builds at once."""

    def __init__(self, project: Project) -> None:
        path = project.root / FILE
        self._file: Catalogue | None = read_catalogue(path, FILE) if path.exists() else None
        self._entries = self._file.entries if self._file else {}

    def in_korean(self, code: str, functions: Sequence[Documented]) -> str:
        for function in functions:
            if korean := self._korean(function):
                code = code.replace(function.literal, _literal(korean))
        return code.replace(BLANK, _KOREAN_BLANK)

    def faults(self, cell: Cell, function: Documented) -> Iterator[Finding]:
        korean, src = self._korean(function), prose_hash(function.english)
        if not (self._file and korean):
            fix = f"In {FILE}, add '{function.path}' with 'src: {src}' and its 'ko' text."
            yield cell.finding(f"{function.path} has no Korean docstring.", fix)
            return
        place = f"{self._file.place(function.path)} [{function.path}]"
        if self._entries[function.path].get("src") != src:
            fix = f"Update the Korean if it needs it, then write src: {src}"
            yield Finding(place, f"stale: the library's is now: {function.english}", fix)
        elif missing := _facts(function.english) - _facts(korean):
            yield Finding(place, f"the Korean lacks {', '.join(sorted(missing))}.", "Add it.")
        for _, problem, fix in terms.never_used(korean):
            yield Finding(place, problem, fix)

    def _korean(self, function: Documented) -> str:
        return self._entries.get(function.path, {}).get("ko", "").strip()


def _literal(text: str) -> str:
    escaped = re.sub(r'\\|"(?="|\Z)', r"\\\g<0>", text)
    return f'"""{indent(escaped, "    ").lstrip()}' + ('\n    """' if "\n" in text else '"""')


def _facts(text: str) -> set[str]:
    """Numbers, and what is plainly code: names with an underscore, and anything quoted."""
    return {*prose.numbers(text), *re.findall(r'`[^`]+`|"[^"]+"|\w+_\w+', text, re.ASCII)}
