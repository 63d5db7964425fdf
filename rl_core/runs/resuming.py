"""Bringing a stopped run's card and files back in line with the checkpoint that it resumes from."""

import logging
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from rl_core import processes
from rl_core.algorithms import Trainer
from rl_core.files import sha256_of_files
from rl_core.runs import card as cards
from rl_core.runs import folder, restoring
from rl_core.runs.card import MODEL, Card
from rl_core.runs.recipe import kind_of
from rl_core.tasks.rows.ledger import summary_lines

_say = logging.getLogger(__name__).warning


def reopened(
    run: Path, settings: Mapping[str, Any], parts: Mapping[str, Any]
) -> tuple[Trainer, Card]:
    """The trainer at the newest checkpoint, and a card that records what has changed since."""
    card = cards.read_card(run)
    trainer, checkpoint = restoring.restore(run, card, settings, parts)
    # A kill can leave the card a checkpoint behind. The checkpoint and the metrics are right.
    restoring.refuse_differences(run, card | {"data": checkpoint.card["data"]}, trainer)
    moved = restoring.changed_settings(run, checkpoint, trainer)
    code = cards.code_of(trainer) | {k: v for k, v in trainer.facts().items() if k == "rewards"}
    mended = restoring.changed_code(card, code, checkpoint.step)
    for change in mended if processes.is_first() else ():
        what = "verifier" if change["setting"].startswith("rewards") else "file of your code"
        _say(
            "%s: the %s has changed since the run stopped (%s). The steps after %d use the new "
            "one, and the card records that.",
            *(run, what, change["setting"], checkpoint.step),
        )
    card.pop("error", None)
    card |= checkpoint.card | code
    reread = restoring.changed_data(card, trainer)
    rows = {key: value for key, value in trainer.facts().items() if key == "rows"}
    if reread and processes.is_first():
        _say(
            "%s: its data is as it was, but this release reads it more exactly. The steps after %d "
            "use that reading, and the card records it. Later held-out figures may not be "
            "comparable with earlier ones.",
            *(run, checkpoint.step),
        )
        for line in summary_lines(rows["rows"]) if rows else ():
            _say("%s", line)
    card |= rows | {"data": card["data"] | trainer.data_hashes()}
    return trainer, card | {
        "config": card["config"] | {change["setting"]: change["to"] for change in moved},
        "changes": [*card["changes"], *moved, *mended, *reread],
        "device": cards.device_of(trainer),
    }


def rewound(run: Path, card: Card, step: int) -> Card:
    """Drop what was logged after `step`, and keep any model file that the user has changed."""
    rows = []
    if processes.is_first():
        rows = folder.rewind_metrics(run, step)
        folder.rewind_samples(run, step)
        for path in filter(Path.is_file, _changed_models(run, card)):
            _say("%s is not as the run wrote it. It is kept as %s", path, folder.set_aside(path))
    rows = processes.gather(rows)[0]
    scored = [{"step": row["step"], **row["held_out"]} for row in rows if "held_out" in row]
    # The metrics add what the card lacks. Where the two differ, that is left for inspect-run.
    scored = [{"step": 0, **card["before"]}, *scored, *card["evaluations"]]
    known = {evaluation["step"]: evaluation for evaluation in scored if evaluation["step"] <= step}
    return card | {"evaluations": [known[number] for number in sorted(known)]}


def _changed_models(run: Path, card: Card) -> Iterator[Path]:
    if (run / MODEL).is_file() and sha256_of_files([run / MODEL]) != card.get("model_sha256"):
        yield run / MODEL
    listed = kind_of(cards.settings_of(card)).changed_files(run, "adapter")
    yield from (path for path in listed if path.parent != run)
