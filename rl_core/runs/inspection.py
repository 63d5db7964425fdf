"""Looking at a run without changing it: scoring it again, and verifying its files."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from rl_core import threads
from rl_core.errors import InputError, suggest
from rl_core.files import sha256
from rl_core.runs import card as cards
from rl_core.runs.card import MODEL, Card
from rl_core.runs.checkpoints import FOLDER, newest_first, read_checkpoint
from rl_core.runs.folder import METRICS, read_metrics
from rl_core.runs.recipe import kind_of
from rl_core.runs.restoring import edited_settings, restore


def evaluate_run(run: Path, settings: Mapping[str, Any]) -> dict[str, Any]:
    """Held-out figures of the newest intact checkpoint. `settings` may say how to evaluate."""
    card = cards.read_card(run)
    allowed = {"device", *(key for key in cards.settings_of(card) if key.startswith("eval_"))}
    allowed.discard("eval_every")
    for key in settings.keys() - allowed:
        raise InputError(f"{run}: '{key}' is not a setting of evaluation. {suggest(key, allowed)}")
    split = cards.settings_of(card).get("eval_split")
    other_split = settings.get("eval_split", split) != split
    if inner := card["config"].get("recipe"):  # the wrapper passes on its device, and no more
        outer = {key: settings[key] for key in settings.keys() & {"device"}}
        settings = outer | {"recipe": {**inner, **settings}}
    trainer, checkpoint = restore(run, card, settings, {})
    then, now = card["data"].get("train_sha256"), trainer.data_hashes().get("train_sha256")
    if other_split and then not in (None, now) and not trainer.reads_anew(card):
        raise InputError(
            f"{run}: with that eval_split, the training rows are not the run's, so it may have "
            "trained on what would be scored. Leave eval_split as it is.",
            "eval_split",
        )
    with threads.using(card["threads"]):
        figures = trainer.evaluate()
    return {"step": checkpoint.step, "device": cards.device_of(trainer), "held_out": figures}


def find_faults(run: Path, card: Card) -> list[str]:
    """Each way in which a run's files differ from what was written, or from one another."""
    return [*_checkpoint_faults(run, card), *figure_faults(run, card), *_model_faults(run, card)]


def _checkpoint_faults(run: Path, card: Card) -> Iterator[str]:
    steps = []
    for folder in newest_first(run):
        if (checkpoint := read_checkpoint(folder)) is None:
            yield f"{folder}: damaged. Resuming passes over it, to the one before."
            continue
        steps.append(checkpoint.step)
        if checkpoint.step != card["step"]:
            continue
        if cards.state_sha256(checkpoint.state) != card.get("weights_sha256"):
            yield f"{folder}: its weights are not those on the card. Restore one of the two."
        yield from edited_settings(run, card, checkpoint)
        for key in ("data", "changes"):
            if checkpoint.card[key] != card[key]:
                yield f"{run / cards.FILE}: '{key}' is not what {folder.name} has."
    if card["step"] not in steps:
        yield f"{run / FOLDER}: the card is of step {card['step']}, which has no intact checkpoint."


def figure_faults(run: Path, card: Card) -> Iterator[str]:
    """Where the card's results are not borne out by the metrics."""
    step, path = card["step"], run / cards.FILE
    if card["status"] == "completed" and step != card["config"]["steps"]:
        yield f"{path}: it says completed, at step {step} of {card['config']['steps']}."
    rows = {row["step"]: row for row in read_metrics(run, step)}
    if missing := step - len(rows):
        first = next(number for number in range(1, step + 1) if number not in rows)
        yield f"{run / METRICS}: no line for step {first} ({missing} missing in all)."
        return
    last = rows.get(step, {})
    scored = [{"step": n, **row["held_out"]} for n, row in rows.items() if "held_out" in row]
    if card["evaluations"] != [{"step": 0, **card["before"]}, *scored]:
        yield f"{path}: 'evaluations' is not what 'before' and {METRICS} have."
    evaluated = "held_out" in last or card["status"] == "completed"
    if evaluated and card["after"] != last.get("held_out", {}):
        yield f"{path}: 'after' is not what {METRICS} has for step {step}."
    if last and card["budget"] != last.get("spent"):
        yield f"{path}: 'budget' is not what {METRICS} has for step {step}."


def _model_faults(run: Path, card: Card) -> Iterator[str]:
    """A run that is not completed may have been killed between its model and its card."""
    changed = kind_of(cards.settings_of(card)).changed_files
    for path in sorted({*changed(run, "checkpoint"), *changed(run, "adapter")}):
        yield f"{path}: missing, or not the file that the run wrote."
    if card["status"] == "completed" and card.get("model_sha256"):
        path = run / MODEL
        if not path.is_file() or sha256(path.read_bytes()) != card["model_sha256"]:
            yield f"{path}: missing, or not the file that the run wrote."
