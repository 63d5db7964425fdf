"""Whether a number can be an answer: not a piece of a formula, nor one of several on offer."""

import re
from bisect import bisect_left

from rl_core.tasks.numbers.amounts import AMOUNT, Amount, amount_of

NEARBY = 40  # characters. Looking no further keeps the reading linear

_PIECE_BEFORE = re.compile(
    r"""(?: [\w)}%][ ]?[+*/×÷][ ]?\(? | (?:[0-9)}%]|\b[a-z])[ ]?(?:[-~]|[<>]=?)[ ]?  # an operand
      | [0-9][ ]x[ ] | [\^√±≤≥≠][ ]?[({]? | [A-Za-z_] | [0-9][.,: ] | [}\]_]\{ | \}[ ]?
      | \\(?!boxed|fbox)[a-z]++[ ]?[({\[]? | \b(?:sqrt|log|ln|sin|cos|tan|root[ ]of)[ (] | 루트[ ]?
      | (?:\bnot|n't|\b(?:more|less|fewer|greater)[ ]than)[ ]
    )\Z""",
    re.VERBOSE,
)
_PIECE_AFTER = re.compile(
    r"""[ ]?[-+*/×÷x~][ ]?(?:[({]?[0-9\\√π]|[b-gi-z]\b) | [ ]?[\^²³√π] | [ ]?\\[a-z] | \([0-9]
      | [.,: ][0-9] | \.\\ | (?![gmshlLCF])[A-Za-z](?![A-Za-z])  # 3x, unlike 3m, has no unit
      | (?:[ ][xyz]|[abxyz]{2,3})\b | [ ]or[ ](?:one|two|three|four|five|six|seven|eight|nine|ten)\b
      | [ ](?:squared|cubed|pi|and[ ]a[ ]half)\b | [가-힣]{0,3}[이가은는][ ]아[니닙닌]""",
    re.VERBOSE,
)
DOUBT = r"\b(?:or|maybe|perhaps|possibly|alternatively)\b|또는|혹은|아니면|이?거나|이?나(?=[ ])"
_OR = re.compile(
    rf"[ ]?(?P<unit>[^\W\d]*?)[\s,.;?(}}]*(?:{DOUBT}|but(?= it (?:could|might)))"
    r"(?:[\s,={]|\\boxed|\b(?:maybe|perhaps|possibly|else|even|it|is|could|might|be|[a-z])\b)*",
    re.IGNORECASE,
)
_TWO_UNITS = re.compile(  # 3 hours 20 minutes is neither 3 nor 20
    r" ?(?:hours?|minutes?|years?|feet|foot|pounds?|dollars?|시간?|분|년|달러)(?: and)? ?[0-9]{1,2}"
    r" ?(?:minute|second|month|inch|ounce|cent|분|초|개월|센트)"
)
_AND = re.compile(r" ?[,;] ?(?:and )?| (?:and|to) |[과와] |에서 ")
_WORD = re.compile(r" ?(?!or\b|and\b|또는|입니|이다|사이)[^\W\d]")
_ORDINAL = re.compile(r"(?:\b(?:step|part|case|method)|단계) ?\Z", re.IGNORECASE)
_ORDINAL_AFTER = re.compile(r" ?단계(?![입이예])")
_LIST_ITEM = re.compile(
    r"^(?P<heading>#{1,6}(?= ?.[.)]))? ?(?P<number>[0-9]{1,2})[.)] [^\W\d]", re.MULTILINE
)


class Numbers:
    """The numbers of a plain text, by index. Those that count steps or list items are left out."""

    def __init__(self, text: str) -> None:
        items = list(_LIST_ITEM.finditer(text))
        numbering = {item.start("number") for item in items if item["heading"] or len(items) > 1}
        self.text = text
        self.found = [
            found
            for found in AMOUNT.finditer(text)
            if found.start() not in numbering
            and not _ORDINAL.search(text, max(found.start() - 8, 0), found.start())
            and not _ORDINAL_AFTER.match(text, found.end())
        ]
        self._starts = [found.start() for found in self.found]

    def within(self, start: int, stop: int) -> range:
        return range(bisect_left(self._starts, start), bisect_left(self._starts, stop))

    def answer(self, index: int) -> Amount | None:
        """That number, if it is whole and has no rival."""
        found = self.found[index]
        if _PIECE_BEFORE.search(self._before(index)) or _PIECE_AFTER.match(self.text, found.end()):
            return None
        return None if self.has_rival(index) else amount_of(found)

    def has_rival(self, index: int) -> bool:
        return self._rivals(index - 1) or self._rivals(index)

    def _rivals(self, index: int) -> bool:
        """Whether this number and the next are offered side by side, as in `3 or 4` and `3, 4`."""
        if not 0 <= index < len(self.found) - 1:
            return False
        first, second = amount_of(self.found[index]), amount_of(self.found[index + 1])
        gap, end = self._gap(index), self.found[index + 1].end()
        if len(gap) > NEARBY or (first and second and first.agrees_with(second)):
            return False
        if _TWO_UNITS.match(self.text, self.found[index].end()):
            return True
        if choice := _OR.fullmatch(gap):  # `120 minutes, or 2 hours` is one answer, said twice
            same_unit = self.text[end : end + NEARBY].lstrip().startswith(choice["unit"])
            return same_unit or not _WORD.match(self.text, end)
        if not _AND.fullmatch(gap) or self._before(index).endswith("from "):
            return False
        # `On day 3, 12 are left` is a sentence, and `2, 3, 12 are left` a list.
        listed = gap == " to " or (index > 0 and _AND.fullmatch(self._gap(index - 1)))
        return bool(listed) or not _WORD.match(self.text, end)

    def _gap(self, index: int) -> str:
        start = self.found[index].end()
        return self.text[start : min(self._starts[index + 1], start + NEARBY + 1)]

    def _before(self, index: int) -> str:
        return self.text[max(self._starts[index] - NEARBY, 0) : self._starts[index]]
