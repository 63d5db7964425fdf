"""Putting a trainer back where a run left it, and refusing if it would not be the same run."""

import shlex
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import torch

from rl_core.algorithms import Trainer
from rl_core.algorithms.starting import FRESH
from rl_core.errors import InputError, suggest
from rl_core.runs import card as cards
from rl_core.runs.card import Card
from rl_core.runs.checkpoints import Checkpoint, load_checkpoint, newest_first, read_checkpoint
from rl_core.runs.recipe import kind_of, make_trainer, parse_config
from rl_core.user_code import is_registered

MAY_CHANGE = ("steps", "device")
_AGAIN = "or train again in a new folder."


def restore(
    run: Path, card: Card, settings: Mapping[str, Any], parts: Mapping[str, Any]
) -> tuple[Trainer, Checkpoint]:
    """The trainer at the newest intact checkpoint, with `settings` in place of the card's."""
    checkpoint = newest_checkpoint(run, card)
    trainer = as_it_began(run, card, settings, parts)
    load(run, trainer, checkpoint)
    return trainer, checkpoint


def newest_checkpoint(run: Path, card: Card) -> Checkpoint:
    if not (kind := kind_of(cards.settings_of(card))).cheap_steps:
        damaged = (folder for folder in newest_first(run)[:1] if not read_checkpoint(folder))
        # A lost list of files is written again. The checkpoint has hashes of its own.
        changed = [path for path in kind.changed_files(run, "checkpoint") if path.parent != run]
        for path in changed or damaged:
            raise InputError(
                f"{path}: missing, or changed since the run wrote it. Restore it, or remove that "
                "checkpoint's folder to go on from the one before."
            )
    checkpoint = load_checkpoint(run)
    for fault in edited_settings(run, card, checkpoint):
        raise InputError(fault)
    return checkpoint


def as_it_began(
    run: Path, card: Card, settings: Mapping[str, Any], parts: Mapping[str, Any]
) -> Trainer:
    """The run's trainer before its first step."""

    def place(keys: tuple[str | int, ...]) -> str:
        return f"override of {run}" if keys and keys[0] in settings else str(run / cards.FILE)

    refuse_without_code(run, card)
    stored = card["config"]
    config = parse_config({**kind_of(stored).if_unstated, **stored, **settings}, place)
    try:
        trainer = make_trainer(config, **parts)
    except InputError as error:
        paths = {"base", "data", "model", "reward_model"} & {*error.keys[:1]}
        hint = " A relative path starts from the folder where `train` was run." if paths else ""
        raise InputError(f"{error}{hint}", place=str(run)) from None
    base = cards.settings_of(card).get("base")
    if base and cards.weights_sha256(trainer) != card["start_weights_sha256"]:
        what = "the words of its task have" if base == FRESH else f"its base model, {base}, has"
        raise InputError(f"{run}: {what} changed since the run began. Put that back, {_AGAIN}")
    _refuse_another(run, "model", card.get("model"), trainer.facts().get("model"))
    return trainer


def load(run: Path, trainer: Trainer, checkpoint: Checkpoint) -> None:
    trainer.steps_done = checkpoint.step
    try:
        trainer.load_state(checkpoint.state)
    except torch.cuda.OutOfMemoryError:
        raise
    except (KeyError, RuntimeError) as error:
        raise InputError(
            f"{run}: the checkpoint does not fit the model that its settings now make. "
            f"Restore the task or the model that has changed, {_AGAIN}"
        ) from error


def refuse_without_code(run: Path, card: Card) -> None:
    """A card only names the file. Nothing in a run folder is ever run."""
    for setting, origin in card.get("code", {}).items():
        if not is_registered(setting, name := cards.settings_of(card).get(setting)):
            fix = "Register it again, and go on from Python."
            if origin["file"]:
                fix = f"If you trust that file, add: --code {shlex.quote(origin['file'])}"
            source = origin["file"] or "a notebook or a prompt"
            raise InputError(f"{run}: its {setting}, {name}, is from {source}. {fix}")


def refuse_settings(run: Path, card: Card, settings: Mapping[str, Any]) -> None:
    """A run may be made longer, or be moved. Any other change would make it a different run."""
    for key, value in settings.items():
        if key.partition(".")[0] not in {*card["config"], *MAY_CHANGE}:
            raise InputError(f"{run}: there is no setting '{key}'. {suggest(key, MAY_CHANGE)}")
        if key not in MAY_CHANGE and value != card["config"].get(key):
            raise InputError(
                f"{run}: changing {key} would make this a different run. Only steps and device "
                f"can change. Leave {key} as it is, {_AGAIN}"
            )


def refuse_differences(run: Path, card: Card, trainer: Trainer) -> None:
    """Compare what the card says of the functions, the data and the device with `trainer`."""
    if trainer.custom_parts() != card["custom_parts"]:
        raise InputError(
            f"{run}: started with the functions {card['custom_parts']}. Resume it from Python, "
            "with those same keyword arguments to rl_core.runs.resume()."
        )
    then, now = card.get("rewards", {}), trainer.facts().get("rewards", {})
    for key in ("functions", "weights"):
        _refuse_another(run, f"rewards' {key}", then.get(key), now.get(key))
    if (changes := changed_data(card, trainer)) and not trainer.reads_anew(card):
        raise InputError(
            f"{run}: its data ({changes[0]['setting'].removeprefix('data.')}) has changed since "
            f"the run began. Restore the data, {_AGAIN}"
        )
    before, device = card["device"], cards.device_of(trainer)
    if trainer.config.device == card["config"]["device"] == "auto" and device != before:
        raise InputError(
            f"{run}: device: auto chose {before} before, and would now choose {device}. "
            f"Say which to use: --set device={before} or --set device={device}."
        )


def changed_settings(run: Path, checkpoint: Checkpoint, trainer: Trainer) -> list[Card]:
    """What differs between the checkpoint's settings and `trainer`'s, as a card records it."""
    old = checkpoint.card["config"]
    if trainer.config.steps < old["steps"]:
        raise InputError(
            f"{run}: steps can grow from {old['steps']}, but not shrink to {trainer.config.steps}. "
            "To stop early, use --until."
        )
    if old.get("trainer") == "budgeted" and trainer.config.steps > old["steps"]:
        raise InputError(
            f"{run}: this run is held to {old['amount']:,} {old['unit']}, so more steps would "
            "train it no longer. Compare again with a larger --budget."
        )
    return [
        {"step": checkpoint.step, "setting": key, "from": old[key], "to": new}
        for key in MAY_CHANGE
        if (new := getattr(trainer.config, key)) != old[key]
    ]


def changed_data(card: Card, trainer: Trainer) -> list[Card]:
    return [
        {"step": trainer.steps_done, "setting": f"data.{key}", "from": old, "to": new}
        for key, new in trainer.data_hashes().items()
        if (old := card["data"].get(key)) not in (None, new)
    ]


def changed_code(card: Card, now: Card, step: int) -> list[Card]:
    """Each hash of a verifier or of a user's file that differs. Code may be mended mid-run."""

    def hashes(of: Card) -> dict[str, str | None]:
        files = {f"code.{key}.sha256": its["sha256"] for key, its in of.get("code", {}).items()}
        verifier = of.get("rewards", {}).get("implementation_sha256")
        return files | {"rewards.implementation_sha256": verifier}

    old = hashes(card)
    return [
        {"step": step, "setting": key, "from": old.get(key), "to": new}
        for key, new in hashes(now).items()
        if new != old.get(key)
    ]


def _refuse_another(run: Path, what: str, then: object, now: object) -> None:
    if now is not None and now != then:
        raise InputError(
            f"{run}: its {what} changed since the run began, from {then} to {now}. "
            f"Put that back, {_AGAIN}"
        )


def edited_settings(run: Path, card: Card, checkpoint: Checkpoint) -> Iterator[str]:
    """Each setting on the card that is not what the checkpoint was made with."""
    saved, now = checkpoint.card["config"], card["config"]
    for key in sorted({*saved, *now} - {*MAY_CHANGE}):
        if saved.get(key) != now.get(key):
            yield (
                f"{run / cards.FILE}: {key} is {now.get(key)!r}, but the checkpoint was made with "
                f"{saved.get(key)!r}. Put that back, {_AGAIN}"
            )
