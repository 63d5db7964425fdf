"""Training many runs side by side, each in a process of its own.

A process has one thread, so a run rounds as it would alone, and its peak memory is its own.
"""

import os
import re
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import yaml

from rl_core import machine, user_code
from rl_core.algorithms import TrainerConfig
from rl_core.errors import InputError
from rl_core.runs import card as cards
from rl_core.runs.card import Card
from rl_core.runs.folder import METRICS
from rl_core.runs.loop import resume, train
from rl_core.runs.recipe import in_full, kind_of, make_trainer

OnProgress = Callable[[float], None]
_BYTES_A_RUN = 600e6  # the shipped recipes stay under this
_GB_IF_REAL = 8  # for a real model whose recipe states no bound
_SECONDS_TO_SAVE = 30
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "MKL_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1")


def train_all(
    configs: Mapping[Path, TrainerConfig],
    *,
    jobs: int | None = None,
    on_progress: OnProgress | None = None,
) -> dict[Path, Card]:
    """Bring each folder's run to its end, in order, and return the cards.

    A finished run is kept, and a stopped one resumed. At most `jobs` run at once, and never more
    than the cores. `on_progress` receives the share that is done. On Ctrl-C, or when one run
    fails, the others save and end before the exception leaves this function.
    """
    waiting = [run for run, config in configs.items() if not _is_finished(run, config)]
    origins = [origin for config in configs.values() for origin in config.user_code().values()]
    if not all(origin.file and Path(origin.file) in user_code.files_run for origin in origins):
        _train_here({run: configs[run] for run in waiting}, on_progress)
        waiting = []
    room = min(jobs or _jobs_that_fit(configs), machine.cores())
    running: dict[Path, tuple[subprocess.Popen[bytes], Path]] = {}
    with tempfile.TemporaryDirectory() as scratch, _stop_requests() as stop_requested:
        try:
            while (waiting or running) and not stop_requested.is_set():
                while waiting and len(running) < room:
                    run, log = waiting.pop(0), Path(scratch, f"{len(waiting)}.log")
                    running[run] = _start(run, configs[run], log), log
                time.sleep(0.1)
                for run, (process, log) in list(running.items()):
                    if process.poll() is not None:
                        del running[run]
                        _raise_if_failed(run, process.returncode, log)
                if on_progress:
                    partial = sum(_share_done(run, configs[run]) for run in running)
                    on_progress(1 - (len(waiting) + len(running) - partial) / len(configs))
        finally:
            interrupted = stop_requested.is_set()
            stop_requested.clear()
            _stop([process for process, _ in running.values()], stop_requested)
    if interrupted:
        raise KeyboardInterrupt
    return {run: cards.read_card(run) for run in configs}


def _is_finished(run: Path, config: TrainerConfig) -> bool:
    if not (run / cards.FILE).exists():
        return False
    card = cards.read_card(run)
    stored = in_full(card["config"])
    pinned = kind_of(config.model_dump()).pinned(config)
    for key, value in in_full(pinned.model_dump(mode="json")).items():
        if stored.get(key, value) != value:
            raise InputError(
                f"{run} holds a run with {key} {stored[key]}, not {value}. Move that "
                "folder away, or choose a new --out."
            )
    return bool(card["status"] == "completed")


def _train_here(configs: Mapping[Path, TrainerConfig], on_progress: OnProgress | None) -> None:
    """One after another, for code that only this process has, such as a notebook's."""
    for done, (run, config) in enumerate(configs.items(), start=1):
        if (run / cards.FILE).exists():
            resume(run)
        else:
            train(make_trainer(config), run, thread_count=1)
        if on_progress:
            on_progress(done / len(configs))


def _jobs_that_fit(configs: Mapping[Path, TrainerConfig]) -> int:
    if any(config.device != "cpu" for config in configs.values()):
        return 1  # they would share one GPU's memory
    bounds = [
        (c.memory_bound.process_gb or _GB_IF_REAL * c.is_real) * 1e9 for c in configs.values()
    ]
    return max(int(psutil.virtual_memory().available // max([_BYTES_A_RUN, *bounds])), 1)


def _start(run: Path, config: TrainerConfig, log: Path) -> subprocess.Popen[bytes]:
    """The very command that a user would type, so that the run is no different from theirs."""
    recipe = log.with_suffix(".yaml")
    recipe.write_text(yaml.safe_dump(config.model_dump(mode="json")), encoding="utf-8")
    command = ["resume"] if (run / cards.FILE).exists() else ["train", str(recipe), "--out"]
    code = [f"--code={file}" for file in user_code.files_run]
    with log.open("wb") as errors:
        return subprocess.Popen(
            [sys.executable, "-m", "rl_core", *command, str(run.absolute()), *code],
            env=os.environ | _ONE_THREAD,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=errors,
            start_new_session=True,  # a Ctrl-C from both the terminal and us would skip the save
        )


def _raise_if_failed(run: Path, status: int, log: Path) -> None:
    if status:
        # The last line, with any indented ones that belong to it.
        said = re.split(r"\n(?! )", log.read_text(encoding="utf-8", errors="replace").strip())[-1]
        reason = said if status > 0 else f"Signal {-status} ended it. Did memory run out?"
        raise (InputError if status == 2 else ChildProcessError)(f"{run} failed. {reason}")


def _share_done(run: Path, config: TrainerConfig) -> float:
    with suppress(OSError):
        return (run / METRICS).read_bytes().count(b"\n") / config.steps
    return 0.0


def _stop(processes: list[subprocess.Popen[bytes]], impatient: threading.Event) -> None:
    """Ask each to save and end. One that is too slow, or a second Ctrl-C, gets it killed."""
    if sys.platform != "win32":  # there, the console has already told them
        for process in processes:
            process.send_signal(signal.SIGINT)
    deadline = time.monotonic() + _SECONDS_TO_SAVE
    for process in processes:
        while process.poll() is None and time.monotonic() < deadline and not impatient.is_set():
            time.sleep(0.05)
        process.kill()
        process.wait()


@contextmanager
def _stop_requests() -> Iterator[threading.Event]:
    """Ctrl-C, `kill` and a closed terminal set a flag. An exception could lose a new process."""
    requested, previous = threading.Event(), {}
    if threading.current_thread() is threading.main_thread():
        for name in ("SIGINT", "SIGTERM", "SIGHUP"):
            number = getattr(signal, name, None)
            if number and signal.getsignal(number) is not signal.SIG_IGN:  # as under nohup
                previous[number] = signal.signal(number, lambda *_: requested.set())
    try:
        yield requested
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)
