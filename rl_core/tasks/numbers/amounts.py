"""How one number is written."""

import re
from fractions import Fraction

_COMMA = r"(?:,\\!|,|\{,\}|\\,)"  # 8,000, and LaTeX's spellings of it
_DIGITS = rf"(?:[0-9]{{1,3}}(?:{_COMMA}[0-9]{{3}})+(?![0-9])|[0-9]+)(?:\.[0-9]+)?"
NUMBER = re.compile(
    r"(?P<minus>(?<![\w)-])[-−])?(?:\\?\$)?"  # in 10-3 the dash is not a sign
    rf"(?:\\[dt]?frac\{{(?P<top>{_DIGITS})\}}\{{(?P<bottom>{_DIGITS})\}}"
    rf"|(?P<whole>{_DIGITS}|(?<![\w.])\.[0-9]+)(?:/(?P<divisor>{_DIGITS}))?)"
)
_LONGEST_NUMBER = 100  # int() is quadratic in the digits, and raises on many


def parse_number(text: str) -> Fraction | None:
    """The exact value of text that is one number and nothing else."""
    return value(NUMBER.fullmatch(text.strip()))


def value(found: re.Match[str] | None) -> Fraction | None:
    if found is None or len(found[0]) > _LONGEST_NUMBER:
        return None
    top = Fraction(re.sub(_COMMA, "", found["top"] or found["whole"]))
    bottom = Fraction(re.sub(_COMMA, "", found["bottom"] or found["divisor"] or "1"))
    if bottom == 0:
        return None
    return -top / bottom if found["minus"] else top / bottom
