"""The two languages must say the same thing."""

import difflib
import re
from collections.abc import Iterator, Mapping

from generator import prose
from generator.findings import Finding
from generator.lesson import LessonSource
from generator.project import number
from generator.source import Cell, prose_hash
from generator.stubs import is_stub

HANGUL = re.compile("[\u1100-\u11ff\u3131-\u318e\uac00-\ud7a3]+")
_SENTENCE = re.compile(r"[A-Z][a-z]*( [a-z]+,?){3}")


def check_pairing(lesson: LessonSource) -> Iterator[Finding]:
    """English holds exactly the Korean prose cells, in their order, and nothing else."""
    korean, english = lesson.prose("ko"), lesson.prose("en")
    sync = f"run: python start.py sync {number(lesson.stem)}"
    for cell in lesson.english:
        if cell.kind == "code":
            yield cell.finding("code in the English file.", "Code stands in the Korean file only.")
        elif cell.id not in korean:
            yield cell.finding("no Korean prose cell has this ID.", f"Rename it, or {sync}")
        elif is_stub(cell):
            fix = "Write the English in place of the Korean, and delete the TODO line."
            yield cell.finding("this stub is not translated yet.", fix)
        if extra := sorted(cell.options.keys() - {"src"}):
            fix = "Remove it. Tags and timings stand in the Korean file only."
            yield cell.finding(f"{extra[0]}= on an English cell.", fix)
    for cell in korean.values():
        if cell.id not in english:
            yield cell.finding("this cell has no English version.", f"For a stub, {sync}")
    expected = [cell_id for cell_id in korean if cell_id in english]
    found = [cell_id for cell_id in english if cell_id in korean]
    for wanted, present in zip(expected, found, strict=True):
        if wanted != present:
            fix = f"Put '{wanted}' here, as in Korean, or {sync}"
            yield english[present].finding("out of order.", fix)
            break


def check_staleness(
    lesson: LessonSource, built: Mapping[str, tuple[str, str]]
) -> Iterator[Finding]:
    """`built` gives a cell's Korean as last built and as it would be now, to show the change."""
    for korean, english in _pairs(lesson):
        if english.options.get("src") == prose_hash(korean.text):
            continue
        problem = f"stale: the Korean ({korean.file}:{korean.line}) has changed."
        if "src" not in english.options:
            problem = "this English has not been accepted yet."
        elif korean.id in built:
            problem += _change(*built[korean.id])
        accept = f"python start.py accept {number(lesson.stem)} {korean.id}"
        yield english.finding(problem, f"Update the English if it needs it, then run: {accept}")


def check_content(lesson: LessonSource) -> Iterator[Finding]:
    for korean, english in _pairs(lesson):
        texts = [prose.without_quotations(cell.text) for cell in (korean, english)]
        in_korean, in_english = (prose.parse(text).facts() for text in texts)
        for kind in in_korean:
            sides = {
                "Korean": in_korean[kind] - in_english[kind],
                "English": in_english[kind] - in_korean[kind],
            }
            only = [f"only in {s}: {', '.join(c.elements())}" for s, c in sides.items() if c]
            if only:
                yield english.finding(
                    f"the {kind} differ ({'; '.join(only)}).",
                    f"Make this cell agree with {korean.file}:{korean.line}.",
                    english.line_of(next(iter(sides["English"]), "\0")),
                )
        for left in filter(None, map(HANGUL.search, texts[1].split("\n"))):
            fix = 'Translate it, or mark a quotation with <span lang="ko">…</span>.'
            yield english.finding(f"Hangul in English: {left[0]}", fix, english.line_of(left[0]))
        for line in sorted(set(texts[0].split("\n")) & set(texts[1].split("\n"))):
            # A link's words are a title, which stays in its own language.
            words = prose.parse(re.sub(r"\[[^\[\]]*\]\(", "[](", line)).words
            if not HANGUL.search(line) and _SENTENCE.search(words) and _is_prose(line, korean):
                fix = 'Translate it, or mark a quotation with <span lang="en">…</span>.'
                yield korean.finding("English in Korean.", fix, korean.line_of(line))


def _is_prose(line: str, cell: Cell) -> bool:
    return not any(line in code for code in prose.parse(cell.text).code_spans)


def _pairs(lesson: LessonSource) -> list[tuple[Cell, Cell]]:
    english = {cell.id: cell for cell in lesson.english if not is_stub(cell)}
    return [(cell, english[cell.id]) for cell in lesson.cells("markdown") if cell.id in english]


def _change(old: str, new: str) -> str:
    before, after = (re.split(r"(?<=[.?!]) +|\n+", text) for text in (old, new))
    lines = list(difflib.unified_diff(before, after, n=0, lineterm=""))[2:]
    return "".join(f"\n    {line[0]} {line[1:]}" for line in lines if line[0] in "+-")
