"""The one verdict on a learner's function, for the notebook and for `grade`.

`judge` compares results. Around it, this keeps the fault of an earlier exercise out of a later
one, stops an endless loop, and notices a function that only hands on the library's answer.
"""

import dis
import functools
import io
import sys
from collections.abc import Collection, Iterator, Mapping
from contextlib import redirect_stdout
from dataclasses import dataclass
from types import CodeType, FrameType, FunctionType
from typing import Any, TextIO

from rl_core.lesson import time_limit
from rl_core.lesson.exercise import Exercise, Function, Verdict, judge
from rl_core.lesson.fitting import fitted

Namespace = dict[str, Any]
_WORKS = ("passed", "library", "borrowed")
_MOST_PRINTED = 10_000  # characters. A loop that prints for the whole time limit freezes a browser
_UNDEFINED = object()


@dataclass(frozen=True)
class Examination:
    """`function` is what was judged: the learner's, tied to the other exercises that it calls.

    `stood_in` names those that do not pass, for which it calls the library's.
    """

    verdict: Verdict
    function: Function
    stood_in: tuple[str, ...] = ()


def examine(exercises: Mapping[str, Exercise], name: str, function: Function) -> Examination:
    """`exercises` are all the lesson's."""
    exercise = exercises[name]
    if function is exercise.solution:
        return Examination(Verdict("library"), function)
    others = {key: other for key, other in exercises.items() if key != name}
    ties, as_written, stood_in = [], [], set[str]()
    for namespace, key, called in _calls_to(others, function):
        theirs = namespace.get(key)
        found = examine(others, called, theirs) if theirs else None
        if found and found.verdict.kind in _WORKS:
            ties.append((namespace, key, found.function))
            stood_in.update(found.stood_in)
        else:
            ties.append((namespace, key, others[called].solution))
            stood_in.add(called)
        as_written += [(namespace, key, theirs)] if theirs else []
    tied = _tied(function, ties) if ties else function
    verdict = _verdict(exercise, tied)
    if stood_in and verdict.kind not in ("passed", "endless", "too_big"):
        # It may be a helper of their own, which only shares an exercise's name.
        own = _tied(function, as_written)
        if (second := _verdict(exercise, own)).kind == "passed":
            return Examination(second, fitted(exercise, own, second))
    return Examination(verdict, fitted(exercise, tied, verdict), tuple(sorted(stood_in)))


def globals_read(function: Any, stop_at: Collection[str] = ()) -> Iterator[tuple[Namespace, str]]:
    """Each global name that a function reads, itself or through the learner's own helpers."""
    waiting, seen, named = [function], set(), set()
    while waiting:
        if id(thing := waiting.pop()) in seen:
            continue
        seen.add(id(thing))
        if isinstance(thing, functools.partial):
            waiting.append(thing.func)
        elif callable(thing) and hasattr(thing, "__wrapped__"):
            waiting.append(thing.__wrapped__)
        if isinstance(thing, type) and thing.__module__ == "__main__":
            waiting += vars(thing).values()
        elif isinstance(thing, FunctionType) and thing.__globals__.get("__name__") == "__main__":
            namespace = thing.__globals__
            for key in _names_loaded(thing.__code__):
                if (id(namespace), key) not in named:
                    named.add((id(namespace), key))
                    yield namespace, key
                    waiting += [] if key in stop_at else [namespace.get(key)]
        elif callable(thing):
            waiting.append(type(thing))


def _names_loaded(code: CodeType) -> Iterator[str]:
    yield from (step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL")
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_loaded(constant)


def _calls_to(others: Collection[str], function: Function) -> Iterator[tuple[Namespace, str, str]]:
    """Where the function finds another exercise: by its name, or by another for the same."""
    for namespace, key in globals_read(function, stop_at=others):
        if key in others and (key not in namespace or callable(namespace[key])):
            yield namespace, key, key
        elif callable(value := namespace.get(key)):
            yield from ((namespace, key, name) for name in others if namespace.get(name) is value)


def _tied(function: Function, ties: list[tuple[Namespace, str, Function]]) -> Function:
    """For the length of each call, the names mean what they meant when it was judged."""

    @functools.wraps(function)
    def tied(*arguments: Any, **named: Any) -> Any:
        before = [(namespace, key, namespace.get(key, _UNDEFINED)) for namespace, key, _ in ties]
        try:
            for namespace, key, judged in ties:
                namespace[key] = judged
            return function(*arguments, **named)
        finally:
            for namespace, key, value in before:
                if value is _UNDEFINED:
                    namespace.pop(key, None)
                else:
                    namespace[key] = value

    return tied


def _verdict(exercise: Exercise, function: Function) -> Verdict:
    solution, output = exercise.solution.__code__, _Capped(sys.stdout)
    borrowed, stopped = False, list[time_limit.EndlessError]()

    def notice(frame: FrameType, *_: object) -> None:
        nonlocal borrowed
        code = frame.f_code
        borrowed |= code.co_name == solution.co_name and code.co_filename == solution.co_filename

    def watched(*case: Any) -> Any:
        profiler = sys.getprofile()
        sys.setprofile(notice)  # settrace would do, but a debugger needs that
        try:
            return function(*case)
        finally:
            sys.setprofile(profiler)

    def limited(*case: Any) -> Any:
        if stopped:  # once is enough, though `judge` tries more inputs to recognise a mistake
            raise stopped[0]
        try:
            with redirect_stdout(output):
                return time_limit.call_within_limits(watched, *case)
        except time_limit.EndlessError as error:
            stopped.append(error)
            raise

    verdict = judge(exercise, limited)
    if borrowed:
        return Verdict("borrowed")
    if stopped and verdict.details.get("error", "").startswith(type(stopped[0]).__name__):
        limits = {"seconds": f"{time_limit.SECONDS:g}", "gigabytes": f"{time_limit.MEMORY / 1e9:g}"}
        where = {"input": verdict.details["input"], "lines": stopped[0].lines}
        return Verdict(stopped[0].kind, limits | where)
    return verdict


class _Capped(io.TextIOBase):
    def __init__(self, stream: TextIO) -> None:
        self._stream, self._room = stream, _MOST_PRINTED

    def write(self, text: str) -> int:
        if self._room > 0:
            self._stream.write(text if len(text) < self._room else f"{text[: self._room]}…\n")
            self._room -= len(text)
        return len(text)
