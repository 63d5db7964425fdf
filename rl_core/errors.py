"""The error that commands report without a traceback."""

import reprlib
from collections.abc import Iterable
from difflib import get_close_matches

__all__ = ["InputError"]

_SHORT = reprlib.Repr()
_SHORT.maxlevel, _SHORT.maxstring, _SHORT.maxother = 2, 80, 80


class InputError(ValueError):
    """Something the user supplied is wrong. The message names the place and the fix."""


def brief(value: object) -> str:
    """A value as a message quotes it: its `repr`, with the middle of a long one left out."""
    return _SHORT.repr(value)


def suggest(name: str, choices: Iterable[str]) -> str:
    """A sentence that offers the nearest valid name, or lists them."""
    name, valid = name[:200], sorted(choices)  # matching is slow on long text
    nearest = get_close_matches(name, valid) or get_close_matches(name.lower(), valid)
    nearest.sort(key=lambda choice: sorted(choice) != sorted(name))  # swapped letters come first
    if nearest:
        return f"Did you mean '{nearest[0]}'?"
    return f"Choose from: {', '.join(valid[:25])}{', ...' if valid[25:] else '.'}"
