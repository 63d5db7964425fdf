"""Running notebooks, each in a fresh kernel, and gathering what they leave behind."""

import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

import nbformat
import psutil
from nbformat import NotebookNode

from generator import probe, worker
from generator.project import Project
from rl_core.lesson.display import TRANSIENT
from rl_core.machine import cores, kill_children

TIME_LIMIT = 600  # seconds for a whole notebook: four times what a lesson may take
_PROBE_ID = "auto-probe"
_AGAIN = "auto-again-"
_MEMORY_PER_KERNEL = 1.5e9
Item = TypeVar("Item")
Result = TypeVar("Result")


@dataclass(frozen=True)
class Execution:
    """`report` is the probe's, and is empty unless the last cell was reached."""

    notebook: NotebookNode
    seconds: float
    report: dict[str, Any] = field(default_factory=dict)
    failure: str | None = None  # why the run was cut short, where no cell's output says
    reruns: dict[str, list[NotebookNode]] = field(default_factory=dict)  # outputs, by cell ID


def execute(
    project: Project,
    notebook: NotebookNode,
    parameters: dict[str, Any],
    time_limit: float,
    cancelled: threading.Event,
    note: Path | None = None,
    again: Collection[str] = (),
) -> Execution:
    """`note` is from `unfinished.announce`. The worker settles it if we are killed.

    The cells named in `again` run a second time at the end. They go from last to first, so that
    none puts back what the next one needs.
    """
    started = time.monotonic()
    with tempfile.TemporaryDirectory(prefix="course-", ignore_cleanup_errors=True) as temporary:
        folder = Path(temporary)
        _lay_out(folder, project, notebook, again)
        arguments = [json.dumps(parameters), *([str(note)] if note else [])]
        failure = _supervise(folder, project, arguments, time_limit, cancelled)
        try:
            executed = nbformat.read(folder / worker.OUTPUT, as_version=4)
        except (OSError, ValueError):  # killed before or while writing
            executed = notebook
        report = folder / worker.REPORT
        facts = json.loads(report.read_bytes()) if report.exists() and not failure else {}
    seconds = round(time.monotonic() - started, 1)
    tidied = _tidied(executed)
    copies = [cell for cell in tidied.cells if cell.id.startswith(_AGAIN)]
    tidied.cells = [cell for cell in tidied.cells if cell not in copies]
    reruns = {c.id.removeprefix(_AGAIN): c.outputs for c in copies if c.execution_count}
    return Execution(tidied, seconds, facts, failure, reruns)


def in_parallel(
    work: Callable[[Item, threading.Event], Result], items: Sequence[Item]
) -> Iterator[Result]:
    """Results as they finish. On Ctrl-C, running work is told to stop, and no more starts."""
    room = int(psutil.virtual_memory().available // _MEMORY_PER_KERNEL)
    cancelled = threading.Event()
    pool = ThreadPoolExecutor(max(min(cores(), room, 8), 1))
    try:
        for future in as_completed([pool.submit(work, item, cancelled) for item in items]):
            yield future.result()
    finally:
        cancelled.set()
        pool.shutdown(cancel_futures=True)


def _lay_out(
    folder: Path, project: Project, notebook: NotebookNode, again: Collection[str]
) -> None:
    last = nbformat.v4.new_code_cell(f"{probe.REPORT}()", id=_PROBE_ID)
    copies = [
        nbformat.v4.new_code_cell(cell.source, id=_AGAIN + cell.id)
        for cell in reversed(notebook.cells)
        if cell.id in again
    ]
    with_probe = nbformat.from_dict({**notebook, "cells": [*notebook.cells, last, *copies]})
    nbformat.write(with_probe, folder / worker.INPUT)
    (folder / "work").mkdir()
    startup = folder / "ipython" / "profile_default" / "startup"
    startup.mkdir(parents=True)
    # No name is imported, so a lesson that forgets an import fails as it would for a learner.
    paths = ", ".join(
        f"__import__('pathlib').Path({str(path)!a})"
        for path in (project.library, folder / worker.REPORT, folder / worker.KERNEL)
    )
    module = "__import__('importlib').import_module('generator.probe')"
    (startup / "probe.py").write_text(f"{module}.install(globals(), {paths})\n")


def _supervise(
    folder: Path,
    project: Project,
    arguments: list[str],
    time_limit: float,
    cancelled: threading.Event,
) -> str | None:
    deadline = time.monotonic() + time_limit
    environment = {k: v for k, v in os.environ.items() if k not in ("MPLBACKEND", "PYTHONWARNINGS")}
    environment |= {
        "PYTHONPATH": os.pathsep.join([str(project.root), str(Path(__file__).parent.parent)]),
        "IPYTHONDIR": str(folder / "ipython"),
        "MATPLOTLIBRC": os.devnull,
        "OMP_NUM_THREADS": "1",
        "PYTHONHASHSEED": "0",
        "PYTHONUTF8": "1",
    }
    command = [sys.executable, "-m", "generator.worker", str(folder), *arguments]
    with (
        (folder / "log.txt").open("wb") as log,
        subprocess.Popen(
            command,
            cwd=folder,
            env=environment,
            stdin=subprocess.PIPE,
            stdout=log,
            stderr=log,
            start_new_session=True,  # Ctrl-C goes to us alone, so that we can record it
        ) as process,
    ):
        try:
            while process.poll() is None:
                if cancelled.is_set():
                    return "it was interrupted."
                if time.monotonic() > deadline:
                    return f"it ran past the time limit of {time_limit:g} s."
                time.sleep(0.05)
        finally:
            if process.poll() is None:
                kill_children(process.pid)
                process.kill()
            worker.kill_kernel_group(folder)
    if process.returncode:
        tail = (folder / "log.txt").read_text("utf-8", "replace").strip().splitlines()[-1:]
        return f"papermill exited with status {process.returncode}. {' '.join(tail)}"
    failure = folder / worker.FAILURE
    text = failure.read_text("utf-8") if failure.exists() else ""
    return text if text and not text.startswith("PapermillExecutionError") else None


def _tidied(executed: NotebookNode) -> NotebookNode:
    """Without the probe's cell and live progress, and with each stream in one piece."""
    cells = []
    for cell in executed.cells:
        if cell.id == _PROBE_ID or cell.cell_type != "code":
            continue
        outputs: list[NotebookNode] = []
        for output in cell.outputs:
            if output.get("metadata", {}).get(TRANSIENT):
                continue
            if (
                output.output_type == "stream"
                and outputs
                and outputs[-1].get("name") == output.name
            ):
                outputs[-1].text += output.text
            else:
                outputs.append(output)
        cells.append({**cell, "outputs": outputs})
    tidied: NotebookNode = nbformat.from_dict({**executed, "cells": cells})
    return tidied
