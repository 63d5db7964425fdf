"""How one number is written."""

import re
import unicodedata
from fractions import Fraction
from typing import NamedTuple

from rl_core.tasks.numbers.markup import plain

_LONGEST = 100  # int() is quadratic in the digits, and raises on many
_SCALES = {"hundred": 2, "thousand": 3, "million": 6, "billion": 9, "trillion": 12}
_KOREAN_SCALES = {"십": 1, "백": 2, "천": 3, "만": 4, "억": 8, "조": 12}
_KOREAN_DIGITS = "영일이삼사오육칠팔구"

_DIGITS = r"(?:[1-9][0-9]{0,2}(?:,[0-9]{3}){1,40}+(?![0-9])|[0-9]++)(?:\.[0-9]++)?+"
# 3만큼 is "as much as 3", and 3조각 is "3 pieces".
_UNIT = r"(?:[십백천억]|만(?!큼|[들든드약])|조(?![가-힣])|조(?=[원입이]))"
_WORD_ENDS = r"(?=[십백천만억원]|[^가-힣]|$)"
AMOUNT = re.compile(
    rf"""
    (?: (?<![0-9A-Za-z)}}%+-]) (?<!\b[nxyz][ ]) (?: \+ | (?P<minus>-) )  # no sign: 10-3, x -3
      | (?P<negative> \b[Nn]egative[ ] | 마이너스[ ]? | 영하[ ]? ) )?
    (?: (?: (?P<whole>[0-9]++) (?: [ ]?(?=\\frac|[¼-¾⅐-⅞])
                                 | (?:[ ]and|[과와])?[ ](?=[0-9]{{1,2}}(?:/[0-9]|분의)) ) )?
        (?: \\frac[ ]? (?P<top>\{{-?{_DIGITS}\}}|[0-9]) [ ]? (?P<bottom>\{{-?{_DIGITS}\}}|[0-9])
          | (?P<over>{_DIGITS}) / (?P<under>{_DIGITS})
          | (?P<parts>{_DIGITS}) 분의[ ]? (?P<taken>{_DIGITS})
          | (?P<glyph>[¼-¾⅐-⅞]) )
      | (?P<korean> {_DIGITS} (?: {_UNIT} | [ ]{_UNIT}{_WORD_ENDS} )
          (?: {_UNIT} | [ ]?{_DIGITS}(?:[ ]{_UNIT}{_WORD_ENDS})?
            | [ ]?[{_KOREAN_DIGITS}]?[십백천만]{_WORD_ENDS} ){{0,20}} )
      | (?P<decimal> {_DIGITS} | (?<![\w.])\.[0-9]++ )
        (?: (?: [eE] | [ ]?[×x*][ ]?10\^ ) (?P<power> [-+]?[0-9]++ | \{{[-+]?[0-9]++\}} ) )?
    )
    (?P<scales> (?: [ ](?ai:{"|".join(_SCALES)})(?![a-z]) ){{0,2}} )
    (?P<percent> [ ]?(?: % | per[ ]?cent(?![a-z]) | 퍼센트 ) )?
    """,
    re.VERBOSE,
)


class Amount(NamedTuple):
    value: Fraction
    percent: bool = False

    def agrees_with(self, other: "Amount") -> bool:
        """25% is 25, as GSM8K's references have it, and also the proportion 0.25."""
        if self.percent == other.percent or self.value == other.value:
            return self.value == other.value
        share, proportion = (self, other) if self.percent else (other, self)
        return share.value == 100 * proportion.value and abs(proportion.value) < 1


def parse_amount(text: str) -> Amount | None:
    """Text that is one number and nothing else, a currency aside."""
    bare = plain(text)[0].strip().removesuffix("원").strip()
    return amount_of(AMOUNT.fullmatch(bare))


def amount_of(found: re.Match[str] | None) -> Amount | None:
    """None for what only looks like a number, such as 3/0 or 3만 4만."""
    if found is None or len(found[0]) > _LONGEST:
        return None
    try:
        size = _size(found)
    except (ArithmeticError, ValueError):
        return None
    size *= 10 ** sum(_SCALES[word] for word in found["scales"].casefold().split())
    sign = -1 if found["minus"] or found["negative"] else 1
    return Amount(sign * size, percent=bool(found["percent"]))


def _size(found: re.Match[str]) -> Fraction:
    if found["korean"]:
        return _korean(found["korean"])
    if found["decimal"]:
        if abs(power := int(_exact(found["power"] or "0"))) > _LONGEST:
            raise OverflowError(power)
        return _exact(found["decimal"]) * Fraction(10) ** power
    if found["glyph"]:
        part = Fraction(unicodedata.numeric(found["glyph"])).limit_denominator(10)
    else:
        part = _exact(found["top"] or found["over"] or found["taken"])
        part /= _exact(found["bottom"] or found["under"] or found["parts"])
    if found["whole"] and not 0 < part < 1:
        raise ValueError("a product, and no mixed number")
    return int(found["whole"] or 0) + part


def _exact(digits: str) -> Fraction:
    return Fraction(digits.strip("{}").replace(",", ""))


def _korean(text: str) -> Fraction:
    """1억 2천만 is 1 * 10^8 + (2 * 10^3) * 10^4: 만, 억 and 조 each multiply a whole group."""
    terms: list[Fraction] = []
    for group, myriad in re.findall("([^만억조]*)([만억조]?)", text.replace(" ", "")):
        within = [
            _korean_digits(digits or "1") * 10 ** _KOREAN_SCALES.get(unit, 0)
            for digits, unit in re.findall("([^십백천]*)([십백천]?)", group)
            if digits or unit
        ]
        if within or myriad:
            terms.append(_sum_of_falling(within or [Fraction(1)]))
            terms[-1] *= 10 ** _KOREAN_SCALES.get(myriad, 0)
    return _sum_of_falling(terms)


def _korean_digits(digits: str) -> Fraction:
    return Fraction(_KOREAN_DIGITS.index(digits)) if digits.isalpha() else _exact(digits)


def _sum_of_falling(terms: list[Fraction]) -> Fraction:
    """Each term must fit into the zeros that end the one before it."""
    for index, term in enumerate(terms[1:]):
        if terms[index] % 10 ** len(str(int(term))):
            raise ValueError("two amounts, side by side")
    return sum(terms, Fraction(0))
