"""The loop that every trainer runs under."""

import logging
import math
import signal
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from pathlib import Path
from types import MethodType
from typing import Any, cast

from rl_core import metering, processes, threads
from rl_core.algorithms import Trainer
from rl_core.algorithms.trainer import WEIGHTS, under
from rl_core.errors import InputError
from rl_core.files import append_json_line, sha256, write_json
from rl_core.runs import board, folder, resuming
from rl_core.runs import card as cards
from rl_core.runs.card import MODEL, Card
from rl_core.runs.checkpoints import Checkpoint, folder_of, save_checkpoint
from rl_core.runs.folder import OnStep
from rl_core.runs.memory import measure_memory
from rl_core.runs.notices import Notices
from rl_core.runs.restoring import refuse_settings
from rl_core.tasks.rows.ledger import summary_lines

_IN_CHECKPOINT = ("config", "changes", "budget", "data")


def train(
    trainer: Trainer,
    out: str | Path,
    *,
    until: int | None = None,
    on_step: OnStep | None = None,
    tensorboard: bool = False,
    thread_count: int | None = None,
) -> Card:
    """Train into a new or empty folder, and return the run's card.

    `until` stops after that step, without shortening the schedule. `on_step` receives each line
    of metrics. Ctrl-C finishes the step, saves, and then raises KeyboardInterrupt. Without
    `until`, a recipe that has phases stops at the end of one. `thread_count` is by default
    torch's, and for a real model all the cores.
    """
    run, started, trainer = Path(out), time.perf_counter(), cast(Trainer, _WithDefaults(trainer))
    if trainer.steps_done:
        raise InputError("This trainer has already taken steps. Give train() a new one.")
    _check_until(until, 0)
    if tensorboard:
        board.check_installed()
    processes.check_joined()
    claim = folder.claimed(run) if processes.is_first() else nullcontext()
    with claim, threads.using(thread_count or threads.for_a_new_run(trainer.config.is_real)):
        rows = trainer.facts().get("rows") if processes.is_first() else None
        for line in summary_lines(rows) if rows else ():
            logging.getLogger(__name__).warning("%s", line)
        card = _save(trainer, run, cards.new_card(trainer, trainer.evaluate()), started)
        return _run(trainer, run, card, started, until, on_step, tensorboard)


def resume(
    run: str | Path,
    *,
    until: int | None = None,
    on_step: OnStep | None = None,
    settings: Mapping[str, Any] | None = None,
    tensorboard: bool = False,
    **parts: Any,
) -> Card:
    """Continue a run as if it had never stopped. `parts` are the functions it was started with.

    `settings` may raise `steps`, or name another `device`. The card records either.
    """
    run, started, settings = Path(run), time.perf_counter(), settings or {}
    card = cards.read_card(run)
    refuse_settings(run, card, settings)
    steps = settings.get("steps", card["config"]["steps"])
    if card["status"] == "completed" and steps == card["step"]:
        return card
    if tensorboard:
        board.check_installed()
    lock = folder.locked(run) if processes.is_first() else nullcontext()
    with lock, threads.using(card["threads"]):
        trainer, card = resuming.reopened(run, settings, parts)
        _check_until(until, trainer.steps_done)
        processes.check_joined()
        card = resuming.rewound(run, card, trainer.steps_done)
        started -= card["wall_seconds"]
        card = _save(trainer, run, card, started)
        return _run(trainer, run, card, started, until, on_step, tensorboard)


class _WithDefaults:
    """A trainer of one's own need not inherit from `Trainer` to get its optional methods."""

    def __init__(self, trainer: object) -> None:
        self._trainer = trainer

    def __getattr__(self, name: str) -> Any:
        if hasattr(self._trainer, name):
            return getattr(self._trainer, name)
        return MethodType(getattr(Trainer, name), self._trainer)


def _run(
    trainer: Trainer,
    run: Path,
    card: Card,
    started: float,
    until: int | None,
    on_step: OnStep | None,
    tensorboard: bool,
) -> Card:
    config, saved = trainer.config, card
    pauses = [step for step in trainer.pauses() if step > trainer.steps_done]
    last = min(until or min(pauses, default=config.steps), config.steps)
    with _deferred_interrupt() as interrupted, ExitStack() as stack:
        watchers: list[OnStep] = [Notices(card["before"])] if processes.is_first() else []
        if tensorboard and processes.is_first():
            watchers.append(stack.enter_context(board.writing(run, card)))
        try:
            if not trainer.steps_done:
                _add_samples(trainer, run)
            while trainer.steps_done < last and not any(processes.gather(interrupted.is_set())):
                card, row = _step(trainer, card)
                if processes.is_first():
                    append_json_line(run / folder.METRICS, row)
                if "held_out" in row:
                    _add_samples(trainer, run)
                due = row["step"] % config.checkpoint_every == 0 or row["step"] in pauses
                if due and row["step"] < last:
                    saved = card = _save(trainer, run, card, started)
                for watch in filter(None, [on_step, *watchers]):
                    watch(row)
            card = _save(trainer, run, card, started, final=True)
        except Exception as error:
            # This card describes the last checkpoint, which is the last state known good.
            failure = {"status": "failed", "error": f"{type(error).__name__}: {error}"}
            with suppress(OSError):  # on a full disk, the card on it is still true
                if processes.is_first():
                    write_json(run / cards.FILE, saved | failure)
            raise
    if interrupted.is_set():
        raise KeyboardInterrupt
    return card


def _add_samples(trainer: Trainer, run: Path) -> None:
    samples = trainer.samples()  # every process takes part
    if processes.is_first():
        folder.add_samples(run, trainer.steps_done, samples)


def _step(trainer: Trainer, card: Card) -> tuple[Card, dict[str, Any]]:
    """Take one step, and evaluate if it is time to. Returns the new card and a line of metrics."""
    with metering.counting() as totals:
        metrics = trainer.step()
    step, config, card = trainer.steps_done, trainer.config, cards.with_step(card, totals)
    if not math.isfinite(metrics.get("loss", 0.0)):
        raise FloatingPointError(f"At step {step} the loss is {metrics['loss']}, not finite.")
    row: dict[str, Any] = {"schema_version": folder.METRICS_VERSION, "step": step, **metrics}
    row["spent"] = card["budget"]
    if step % config.eval_every == 0 or step == config.steps:
        row["held_out"] = trainer.evaluate()
        card = card | {"evaluations": [*card["evaluations"], {"step": step, **row["held_out"]}]}
    return card, row


def _save(trainer: Trainer, run: Path, card: Card, started: float, final: bool = False) -> Card:
    """Write a checkpoint, then the card that describes it. A run killed now reads as stopped."""
    step, state = trainer.steps_done, trainer.state()
    if any(weights.isnan().any() for weights in under(WEIGHTS, state).values()):
        raise FloatingPointError(
            f"After step {step} the weights are not finite. Lower the learning rate."
        )
    if processes.is_first():
        folder.flush_metrics(run)
        checkpoint = Checkpoint(step, state, {key: card[key] for key in _IN_CHECKPOINT})
        save_checkpoint(run, checkpoint, keep=trainer.pauses())
    latest = dict(card["evaluations"][-1])
    after = latest if latest.pop("step") == step else trainer.evaluate() if final else None
    if final and processes.is_first():
        trainer.export(run)
        exported = sha256((run / MODEL).read_bytes()) if (run / MODEL).is_file() else None
        card = card | {"model_sha256": exported}
    card = card | measure_memory(card, trainer.config.memory_bound)
    card |= {
        "status": "completed" if final and step == trainer.config.steps else "stopped",
        "step": step,
        "after": after,
        "weights_sha256": cards.state_sha256(state),
        "wall_seconds": round(time.perf_counter() - started, 2),
    }
    if processes.is_first():
        write_json(run / cards.FILE, card)
        trainer.record(run, folder_of(run, step), card)
    return card


def _check_until(until: int | None, step: int) -> None:
    if until is not None and until <= step:
        raise InputError(f"until is {until}, but the run is at step {step}. Give a later step.")


@contextmanager
def _deferred_interrupt() -> Iterator[threading.Event]:
    """Turn the first Ctrl-C into a flag: a step cut in half could not be saved."""
    interrupted = threading.Event()
    if threading.current_thread() is not threading.main_thread():
        yield interrupted
        return

    def note(*_: object) -> None:
        interrupted.set()
        signal.signal(signal.SIGINT, previous)

    previous = signal.signal(signal.SIGINT, note)
    try:
        yield interrupted
    finally:
        signal.signal(signal.SIGINT, previous)
