"""Stopping a learner's endless loop, and finding the lines of theirs that were running.

Windows has no alarm signal, so a second thread keeps the time and raises an exception in the
first. That stops Python code, but has to wait for a single call into C to return.
"""

import ctypes
import linecache
import sys
import threading
import traceback
from collections.abc import Callable
from types import FrameType
from typing import Any

import psutil

SECONDS = 10.0  # for one call on one small input, where a right answer takes milliseconds
MEMORY = 1_000_000_000  # bytes. A loop that fills a list would exhaust a laptop before time is up
_TICK = 0.1
# Time is not counted during a first import, or while a debugger or `input` waits for the learner.
_WAITING = ("importlib._bootstrap", "bdb", "_pydevd_bundle.", "pydevd", "ipykernel.kernelbase")


class EndlessError(Exception):
    """`kind` is the limit that was passed, and names a `check.` text."""

    def __init__(self, kind: str, lines: str) -> None:
        super().__init__(kind)
        self.kind, self.lines = kind, lines


class _Stop(BaseException):
    """Not an `Exception`, which the learner's loop might catch."""


def call_within_limits(function: Callable[..., Any], *arguments: Any) -> Any:
    running, passed = threading.Lock(), list[str]()
    running.acquire()
    watched = threading.get_ident(), sys._getframe()
    watcher = threading.Thread(target=_watch, args=(*watched, running, passed), daemon=True)
    watcher.start()
    try:
        try:
            value = function(*arguments)
        finally:
            running.release()
            watcher.join()  # so that a stop that was already on its way arrives here
    except _Stop as stop:
        raise EndlessError(passed[0], running_lines(stop)) from None
    if passed:  # the function caught the stop, and returned
        raise EndlessError(passed[0], "")
    return value


def _watch(thread: int, base: FrameType, running: threading.Lock, passed: list[str]) -> None:
    """Ticks are counted, not read from a clock, which would run on while a laptop sleeps."""
    ticks, memory = 0, None
    while not running.acquire(timeout=_TICK):
        used = psutil.Process().memory_info().rss
        if memory is None or _is_waiting(sys._current_frames()[thread], base):
            memory = used
            continue
        ticks += 1
        if passed or used - memory > MEMORY or ticks * _TICK >= SECONDS:
            passed.append("too_big" if used - memory > MEMORY else "endless")
            stop = ctypes.c_ulong(thread), ctypes.py_object(_Stop)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(*stop)


def _is_waiting(frame: FrameType | None, base: FrameType) -> bool:
    while frame and frame is not base:
        if str(frame.f_globals.get("__name__")).startswith(_WAITING):
            return True
        frame = frame.f_back
    return False


def running_lines(error: BaseException) -> str:
    """The notebook's line that `error` cut short, under each `while` that it stands in."""
    shown: list[str] = []
    last = ""
    for frame, number in traceback.walk_tb(error.__traceback__):
        if frame.f_globals.get("__name__") == "__main__":
            code = frame.f_code
            # The jump back to the top of a loop has no line in some versions of Python.
            before = [n for start, _, n in code.co_lines() if n and start <= frame.f_lasti]
            lines = linecache.getlines(code.co_filename)[: number or before[-1]]
            shown += _enclosing_loops(lines)
            last = lines[-1].strip() if lines else last
    return "".join(f"\n    {line}" for line in dict.fromkeys([*shown, last]) if line)


def _enclosing_loops(lines: list[str]) -> list[str]:
    loops, depth = [], sys.maxsize
    for line in reversed(lines):
        text = line.strip()
        if text and text[0] != "#" and (indent := len(line) - len(line.lstrip())) < depth:
            depth = indent
            if text.startswith(("while ", "while(")):
                loops.append(text)
    return loops[::-1]
