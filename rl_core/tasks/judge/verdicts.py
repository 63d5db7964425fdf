"""Finding the final verdicts in a judge's text, and never a draft of them."""

import re
from itertools import pairwise
from typing import NamedTuple

from rl_core.tasks.thinking import parts_outside_thinking

_DECORATION = r"(?:[^\w\n]|_|</?(?:b|strong|verdict)>)"  # Markdown, brackets, quotes and emoji
# Any place where the judge sets out to give a verdict, whether or not one can be read there.
_LABEL = re.compile(
    r"""checklist [ ]? (?:item[ ])? \#? (?P<number>[0-9]{1,4}) [ *_`"]{0,8}
    (?: \([^()\n]{0,200}\) [ *_`]{0,8} )? [-:|–—=→：]""",
    re.IGNORECASE | re.VERBOSE,
)
_BEGINS_A_LINE = re.compile(
    r"^(?:[^\w\n>]|_|<(?:b|strong)>|[0-9]{1,4}[.)]|final(?: verdicts?| answer)?|verdicts?)*+\Z",
    re.IGNORECASE | re.MULTILINE,
)
_VERDICT = r"(?P<verdict>(?a:yes|in[ _-]?progress|no))"
# The word must stand alone: "No doubt" and "Yes/No" are not verdicts.
_AT_ONCE = re.compile(
    rf"""(?P<lead> {_DECORATION}{{0,40}}? \n? {_DECORATION}{{0,40}}? ) (?<!~~) {_VERDICT}
    (?! [*_]{{0,3}} (?: [^\W_] | [ ]?[?/] | [ ](?!because|since|as[ ])[^\W_] ) )""",
    re.IGNORECASE | re.VERBOSE,
)
_AFTER_THE_GOAL = re.compile(
    rf"[^\n]{{1,300}}?(?: -|[:|–—→])(?P<lead>{_DECORATION}{{0,20}}?){_VERDICT}"
    r"[ *_`.|✅❌]{0,20}\r?$",
    re.IGNORECASE | re.MULTILINE,
)
_IN_PROSE = re.compile(r"\b(?:[Yy]es|YES|NO|(?:No|no)(?![ -][a-z])|In [Pp]rogress|IN PROGRESS)\b")
_SECOND_THOUGHTS = re.compile(
    r"\b(?:wait[,.!]|actually,|on (?:reflection|second thought)|correction\b|I was wrong)",
    re.IGNORECASE,
)


class Verdict(NamedTuple):
    """`lead` is where the decoration before the word begins, and `word` where the word does."""

    worth: float
    label: int
    lead: int
    word: int
    end: int


def final_verdicts(reply: str, goals: int) -> list[Verdict]:
    """The last verdict on each item, in the items' order. Empty if any of them is in doubt."""
    text = _without_thinking(reply)
    labels = {int(label["number"]): label for label in _LABEL.finditer(text)}
    numbers = sorted(labels, key=lambda number: labels[number].start())[-goals:]
    if sorted(numbers) != list(range(1, goals + 1)):
        return []
    verdicts: list[Verdict] = []
    for number in numbers:
        if not (verdict := _read(labels[number], verdicts[-1].end if verdicts else None)):
            return []
        verdicts.append(verdict)
    # Lines that stand together may come in any order. Apart, a line out of order is a draft.
    between = [text[first.end : second.label] for first, second in pairwise(verdicts)]
    if numbers != sorted(numbers) and any(re.search(r"\n.*[^\W\d_]", gap) for gap in between):
        return []
    if _taken_back(verdicts, between, text[verdicts[-1].end :]):
        return []
    return [verdict for _, verdict in sorted(zip(numbers, verdicts, strict=True))]


def _read(label: re.Match[str], previous_end: int | None) -> Verdict | None:
    text, start = label.string, label.start()
    follows_one = previous_end is not None and not re.search(r"\w", text[previous_end:start])
    if not follows_one and not _BEGINS_A_LINE.search(text, max(start - 60, 0), start):
        return None  # inside a sentence, it may be a quotation
    found = _AT_ONCE.match(text, label.end()) or _AFTER_THE_GOAL.match(text, label.end())
    if not found or _worths_in(text[label.end() : found.start("lead")]):
        return None
    return Verdict(_worth(found["verdict"]), start, found.start("lead"), *found.span("verdict"))


def _taken_back(verdicts: list[Verdict], between: list[str], after: str) -> bool:
    """Whether the text that follows a verdict gives another one, or has second thoughts."""
    for (first, second), gap in zip(pairwise(verdicts), between, strict=True):
        remark, _, reasoning = gap.partition("\n")  # the reasoning may be about either item
        if _worths_in(remark) - {first.worth} or _SECOND_THOUGHTS.search(gap):
            return True
        if _worths_in(reasoning) - {first.worth, second.worth}:
            return True
    remark, _, rest = after.partition("\n")
    return bool(
        _SECOND_THOUGHTS.search(after)
        or _worths_in(remark) - {verdicts[-1].worth}
        or any(_worths_in(rest) - {worth} for worth in {verdict.worth for verdict in verdicts})
    )


def _worths_in(prose: str) -> set[float]:
    return set(map(_worth, _IN_PROSE.findall(prose)))


def _worth(verdict: str) -> float:
    return {"yes": 1.0, "no": 0.0}.get(verdict.lower(), 0.5)


def _without_thinking(reply: str) -> str:
    """Thinking becomes empty lines, so that each verdict keeps its place among the tokens."""
    pieces, end = [], 0
    for part in parts_outside_thinking(reply):
        pieces += ["\n" * (part.start - end), reply[part]]
        end = part.stop
    return "".join(pieces)
