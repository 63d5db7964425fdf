"""A card, as text for a terminal."""

import shlex
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from rl_core import user_code
from rl_core.cli.common import short

Card = dict[str, Any]
_OF_SOME_RUNS = {
    "model": "Model",
    "downloads": "To download",
    "rewards": "Rewards",
    "code": "Your code",
    "memory_estimate_mb": "Estimated memory (MB)",
}


def outcome_lines(card: Card, run: Path) -> Iterator[str]:
    after = card.get("after") or {}
    width = max([10, *(len(name) + 1 for name in card["before"])])
    yield f"{'held-out':{width}}{'before':>8}{'after':>8}"
    for name, before in card["before"].items():
        yield f"{name:{width}}{short(before):>8}{short(after[name]) if name in after else '-':>8}"
    yield (
        f"{card['status'].capitalize()} at step {card['step']} of {card['config']['steps']}, in "
        f"{card['wall_seconds']:.0f} s and {card['peak_memory_mb']} MB. The run is in {run}"
    )
    verdicts = card.get("memory", {}).get("bounds", {})
    for key, bound in card["config"].get("memory_bound", {}).items():
        if bound is not None:
            yield f"Memory bound {key} = {bound:g}: {verdicts.get(key, 'not measured')}"
    if "error" in card:
        yield card["error"]
    if card["status"] != "completed":
        yield how_to_resume(run)


def detail_lines(card: Card) -> Iterator[str]:
    from rl_core.tasks.rows.ledger import summary_lines

    memory = {
        key: card.get("memory", {}).get(key) for key in ("cuda_allocated_mb", "cuda_reserved_mb")
    }
    machine = {key: card.get(key) for key in ("device", "threads", "platform")}
    weights = {key: card.get(key) for key in ("start_weights_sha256", "weights_sha256")}
    yield from section("Settings", card["config"] | card["custom_parts"], "none")
    yield from outline_lines(card)
    if rows := card.get("rows"):
        yield from section("Rows", rows["sizes"], "none")
        yield from (f"  {line}" for line in summary_lines(rows))
    yield from section("Hashes", weights | card["data"], "not recorded")
    yield from section("Budget", card["budget"], "not measured")
    yield from section("Memory", {"process_mb": card["peak_memory_mb"]} | memory, "not measured")
    yield from section("Machine", machine | card.get("versions", {}), "not recorded")
    for change in card["changes"]:
        yield "At step {step}, {setting} was changed from {from} to {to}.".format_map(change)


def outline_lines(outline: dict[str, Any]) -> Iterator[str]:
    """What a card or a preflight says of a real model, or of a user's code."""
    for key, title in _OF_SOME_RUNS.items():
        if outline.get(key):
            yield from section(title, outline[key], "none")
    if "phases" in outline:
        yield "Phases"
    for phase in outline.get("phases", []):
        start = phase["resume_from_checkpoint"] or "the model"
        line = "  {name}: steps {start_step} to {end_step} of {scheduler_end_step}"
        yield f"{line.format_map(phase)}, from {start}"


def section(title: str, values: dict[str, Any], absent: str) -> Iterator[str]:
    """One line a value, with nested keys dotted as `--set` takes them."""
    flat = dict(_flattened(values))
    width = max(map(len, flat), default=0)
    yield title
    for key, value in flat.items():
        yield f"  {key:{width}}  {absent if value is None else value}"


def how_to_resume(run: Path) -> str:
    code = [word for file in user_code.files_run for word in ("--code", file.as_posix())]
    return f"To continue: {shlex.join(['rl-core', 'resume', run.as_posix(), *code])}"


def _flattened(values: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in values.items():
        if isinstance(value, list) and value and isinstance(value[0], dict):
            value = dict(enumerate(value))
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value
