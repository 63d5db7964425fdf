"""The errors that commands report without a traceback."""

import reprlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches

__all__ = ["CodeError", "InputError"]

_SHORT = reprlib.Repr()
_SHORT.maxlevel, _SHORT.maxstring, _SHORT.maxother = 2, 80, 80


class InputError(ValueError):
    """Something the user supplied is wrong. The message names the place and the fix.

    `keys` are the settings that may be to blame, the likeliest first, and dotted where nested.
    Whoever knows where they were given fills in the `place`.
    """

    def __init__(self, problem: str, *keys: str, place: str = "") -> None:
        super().__init__(f"{place}: {problem}" if place else problem)
        self.problem, self.keys, self.place = problem, keys, place


class CodeError(RuntimeError):
    """A function of the user's failed during a run. The message shows what it was given."""


@contextmanager
def blaming(*keys: str) -> Iterator[None]:
    """Put bad input that is found inside the block down to these settings."""
    try:
        yield
    except InputError as error:
        error.keys = error.keys or keys
        raise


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
