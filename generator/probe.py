"""Runs inside each kernel, from before its first cell, and reports what the notebook did."""

import gc
import json
import logging
import os
import sys
from pathlib import Path
from typing import Any

REPORT = "_course_report"


def install(namespace: dict[str, Any], library: Path, destination: Path, pid_file: Path) -> None:
    """Start watching, and give the notebook's `namespace` the function that writes the report."""
    pid_file.write_text(str(os.getpid()), encoding="utf-8")
    opened: set[str] = set()

    def watch(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and isinstance(arguments[0], str | os.PathLike):
            opened.add(os.fspath(arguments[0]))

    def report() -> None:
        ours = [module for name, module in sys.modules.items() if name.split(".")[0] == "rl_core"]
        loaded = {*opened, *(getattr(module, "__file__", None) or "" for module in ours)}
        paths = [Path(path) for path in loaded if "__pycache__" not in path]
        lesson = namespace.get("lesson")
        from rl_core import machine

        facts = {
            "library": sorted(
                p.relative_to(library).as_posix() for p in paths if library in p.parents
            ),
            "peak_memory_mb": machine.peak_memory_mb(),
            "has_lesson": hasattr(lesson, "claims"),
            **{name: getattr(lesson, name, {}) for name in ("values", "claims", "exercises")},
        }
        destination.write_text(json.dumps(facts), encoding="utf-8")
        gc.freeze()  # or the kernel spends a second on torch's objects as it ends

    sys.addaudithook(watch)
    # Any warning fails a run, and this one only says that the machine is new.
    fonts = logging.getLogger("matplotlib.font_manager")
    fonts.addFilter(lambda record: "building the font cache" not in record.getMessage())
    namespace[REPORT] = report
