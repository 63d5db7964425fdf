"""Which of a response's numbers is its answer."""

import re
from collections.abc import Iterator
from heapq import merge
from itertools import islice, takewhile
from typing import NamedTuple

from rl_core.tasks.numbers.amounts import AMOUNT, Amount
from rl_core.tasks.numbers.context import DOUBT, NEARBY, Numbers
from rl_core.tasks.numbers.markup import plain
from rl_core.tasks.thinking import outside_thinking

_LONGEST = 200  # characters in a box or in an answer's sentence
_REPEATS = 20  # of one answer, after which no rival is looked for

_RETRACTION = re.compile(
    r"\b(?:wait[,.!]? no|no[,.!]? wait|that(?:'s| is| was) (?:wrong|incorrect)|correction:"
    r"|(?:I made a|my) mistake)(?![a-z])"
    r"|\bactually,? (?=it(?:'s| is) -?[0-9]|the answer)|\b아니[,.] |정정합니다|정정하면",
    re.IGNORECASE,
)
_BOX = re.compile(r"\\(?:boxed|fbox) ?\{|<answer>")
_UNIT = r"(?:[^\W\d_]|[ °'℃]|(?<=[^\W\d])[-/.](?![0-9\\])|/(?=[a-z]{2})|\([^\W\d]+\))"
_AROUND_A_BOXED_NUMBER = re.compile(
    rf"(?:(?:(?!{DOUBT})[^,;])*=|[^\W\d](?:[^\W\d]|[ ,:'])*)?\s*\{{?\0\}}?{_UNIT}*+\.?"
)
_HASHES = re.compile(r"(?<!#)#{4,}+[\s:]{0,20}")
_TITLE = re.compile(r"[1-9](?:\.[1-9])?[.):] [^\W\d]")  # as in `#### 1. Find the total`
_STATEMENT = re.compile(
    r"(?:(?P<final>\bfinal |최종 ?)|(?<!wrong )(?<!incorrect ))"
    r"(?:\banswer|(?:\b|정|(?<=최종))답변?)"
    r"(?:(?P<verb>(?: to [a-z ]{1,30}?)? (?:is|(?:would|will|should|must) be)\b|은)|\"? ?[:=\n])"
    r"[\s:\">]{0,20}(?:(?:about|approximately|indeed|therefore|still|약|바로),? |- )?",
    re.IGNORECASE,
)
_EQUATION = re.compile(
    r"(?:[-+*/×÷^(){}0-9% ]|[.,][0-9]|\b[a-z]\b|\\frac){1,100}+"
    r"(?:[^\W\d]{1,20} ?[-+*/×÷] ?[0-9][^=\n]{0,100})?= ?"  # with units: 5 bags * 3 kg = 15
)
_SENTENCE_END = re.compile(r"[.!?](?=\s)|\n")
_BARE = re.compile(r"(?: ?[a-z]+| ?[원개명](?:입니다)?)? ?(?:[.,(]|\n|$)")
_WORKING = re.compile(r"= ?-?[0-9\\]")
_CONCLUSION = re.compile(r"\b(?:so|therefore|thus|hence|total)\b|따라서|그러므로|그래서", re.I)
_BOLD_HEADING = re.compile(r"^(?:[A-Za-z]+ [0-9]+|[0-9]+[가-힣]?(?:차|째)[^\n]*)\n", re.MULTILINE)
_LABEL = re.compile(r"[^\n]{0,200}?:(?![0-9])")


class _Claim(NamedTuple):
    """A place where the response gives an answer. `amount` is None if that is no single number."""

    start: int
    end: int
    amount: Amount | None


def final_amount(response: str) -> Amount | None:
    """The last marked answer; or else the last stated, the emphasised, or the last number.

    An answer that is given but cannot be read is None: no other number stands in for it.
    """
    text, emphasised = plain(outside_thinking(response))
    numbers, draft_ends = Numbers(text), _last(_RETRACTION, text)
    if not numbers.within(draft_ends, len(text)):
        return None
    # Each kind of claim is found from the end backwards, so most of a long response is not read.
    marked = merge(_boxed(numbers), _after_hashes(numbers), key=lambda claim: -claim.start)
    for claims in (marked, _stated(numbers), _emphasised(numbers, emphasised)):
        standing = takewhile(lambda claim: claim.start >= draft_ends, claims)
        if last := next(standing, None):
            return None if _hedged(text, last, standing) else last.amount
    return numbers.answer(_concluding(numbers, draft_ends))


def _hedged(text: str, last: _Claim, earlier: Iterator[_Claim]) -> bool:
    """Whether the last claim comes in one breath with a different one."""
    for claim in islice(earlier, _REPEATS):
        if last.amount is None:
            break
        if claim.amount is None or not claim.amount.agrees_with(last.amount):
            gap = text[claim.end : last.start]
            doubted = len(gap) <= NEARBY and re.search(DOUBT, gap, re.IGNORECASE)
            apart = _SENTENCE_END.search(gap) and re.search(r"[^\W\d]", gap)
            return bool(doubted or not apart)
        last = claim
    return False


def _boxed(numbers: Numbers) -> Iterator[_Claim]:
    """`\\boxed{...}` and `<answer>...</answer>`, each of which must hold one number and a unit."""
    text = numbers.text
    for box in _backwards(_BOX, text):
        start, end = box.end(), _end_of_box(box)
        if end is None:  # cut off in mid-answer, unless it is a tag that is only mentioned
            if box[0] != "<answer>" or numbers.within(start, start + 2):
                yield _Claim(box.start(), start, None)
        elif text[start:end].strip(" .…") and not _BOX.search(text, start, end):
            closing = "</answer>" if box[0] == "<answer>" else "}"
            yield _Claim(box.start(), end + len(closing), _whole(numbers, start, end))


def _end_of_box(box: re.Match[str]) -> int | None:
    inside = box.string[box.end() : box.end() + _LONGEST]
    if box[0] == "<answer>":
        inside, closed, _ = inside.partition("</answer>")
        stopped_at_the_tag = AMOUNT.fullmatch(inside.strip())  # a server cuts its stop string off
        return box.end() + len(inside) if closed or stopped_at_the_tag else None
    depth = 1
    for brace in re.finditer("[{}]", inside):
        if (depth := depth + (1 if brace[0] == "{" else -1)) == 0:
            return box.end() + brace.start()
    return None


def _whole(numbers: Numbers, start: int, end: int) -> Amount | None:
    inside = Numbers(re.sub(r"(?<=[0-9]) / (?=[0-9])", "/", numbers.text[start:end].strip()))
    if not inside.found or any(map(numbers.has_rival, numbers.within(start, end))):
        return None
    last = inside.found[-1]
    around = f"{inside.text[: last.start()]}\0{inside.text[last.end() :]}"
    if not _AROUND_A_BOXED_NUMBER.fullmatch(around) or re.search(DOUBT, around):
        return None
    return inside.answer(len(inside.found) - 1)


def _after_hashes(numbers: Numbers) -> Iterator[_Claim]:
    """GSM8K's `#### 72`, which is also how Markdown begins a heading."""
    text = numbers.text
    for mark in _backwards(_HASHES, text):
        if not _TITLE.match(text, mark.end()) and (claim := _opening(numbers, mark)):
            line_ends = text.find("\n", claim.end, claim.end + _LONGEST)
            heads_numbers = line_ends >= 0 and numbers.within(line_ends, len(text))
            has_title = text.startswith(". ", claim.end) and line_ends > claim.end + 2
            if not heads_numbers or (_is_bare(text, mark, claim) and not has_title):
                yield claim


def _stated(numbers: Numbers) -> Iterator[_Claim]:
    """`The answer is 72` and `정답은 72입니다`. A mere `Answer:` may also head the working."""
    text = numbers.text
    work_ends = _last(_WORKING, text)
    for mark in _backwards(_STATEMENT, text):
        stop = _sentence_end(text, mark.end())
        sure = mark["final"] or work_ends <= stop
        if claim := _opening(numbers, mark):
            if sure or mark["verb"] or _is_bare(text, mark, claim):
                yield claim
        elif len(inside := numbers.within(mark.end(), stop)) == 1 and sure:
            concluded_later = _CONCLUSION.search(text, stop, stop + _LONGEST)
            if mark["final"] or not concluded_later:
                yield _Claim(mark.start(), stop, numbers.answer(inside[0]))


def _emphasised(numbers: Numbers, spans: list[range]) -> Iterator[_Claim]:
    """A number in bold, unless it is in a label such as `Day 2:`, or the working goes on."""
    text = numbers.text
    work_ends = max(_last(_WORKING, text), _last(_CONCLUSION, text[: numbers.found[-1].start()]))
    for span in reversed(spans):
        inside = numbers.within(span.start, span.stop)
        if not inside or span.stop < work_ends:
            continue
        found = numbers.found[inside[-1]]
        if inside[1:] and not text.endswith(("=", "= "), 0, found.start()):
            continue
        is_label = _LABEL.match(text, found.end(), span.stop + 1)
        if not is_label and not _BOLD_HEADING.match(text, span.start, span.stop + 1):
            yield _Claim(span.start, span.stop, numbers.answer(inside[-1]))


def _concluding(numbers: Numbers, draft_ends: int) -> int:
    """The last number, unless it repeats a given in a sentence that also repeats the last result.

    After `15 * 3 = 45.`, the sentence `She reads 45 pages in 3 days` answers 45.
    """
    text, written = numbers.text, [found[0] for found in numbers.found]
    last, work_ends = len(written) - 1, _last(_WORKING, text)
    if work_ends > draft_ends and (results := numbers.within(work_ends - 2, work_ends)):
        begins = _last(_SENTENCE_END, text[: numbers.found[last].start()])
        if begins >= work_ends and written[last] in written[: results[0]]:
            again = (
                i for i in numbers.within(begins, len(text)) if written[i] == written[results[0]]
            )
            return next(again, last)
    return last


def _opening(numbers: Numbers, mark: re.Match[str]) -> _Claim | None:
    """The number right after a mark, or the result of the equation there."""
    start = mark.end()
    while start < mark.end() + _LONGEST and (equation := _EQUATION.match(numbers.text, start)):
        start = equation.end()
    for index in numbers.within(start, start + 1):
        return _Claim(mark.start(), numbers.found[index].end(), numbers.answer(index))
    return None


def _is_bare(text: str, mark: re.Match[str], claim: _Claim) -> bool:
    return "=" not in text[mark.end() : claim.end] and bool(_BARE.match(text, claim.end))


def _sentence_end(text: str, start: int) -> int:
    end = _SENTENCE_END.search(text, start, start + _LONGEST)
    return end.start() if end else min(start + _LONGEST, len(text))


def _last(pattern: re.Pattern[str], text: str) -> int:
    """Where its last match ends, or 0."""
    return max((found.end() for found in pattern.finditer(text)), default=0)


def _backwards(pattern: re.Pattern[str], text: str) -> Iterator[re.Match[str]]:
    return reversed(list(pattern.finditer(text)))
