"""What a language model wrote for the same held-out problems, before and after a run."""

import logging
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from rl_core.algorithms.language import LanguageTrainer
from rl_core.algorithms.trainer import WEIGHTS, under
from rl_core.errors import InputError
from rl_core.runs.card import Card, weights_sha256
from rl_core.runs.checkpoints import load_checkpoint
from rl_core.runs.recipe import make_trainer, parse_config

PROBLEMS = 40


def before_and_after(folder: Path, card: Card, settings: Mapping[str, Any]) -> list[dict[str, Any]]:
    """One response a problem. An agent's is its whole episode.

    Nothing for an environment or a real model, or where either model cannot be had again.
    """
    if "base" not in settings or "model" in card:
        return []
    on_cpu = {key: value for key, value in settings.items() if key != "device"}
    try:
        trainer = make_trainer(parse_config(on_cpu, lambda _: str(folder)))
        if not isinstance(trainer, LanguageTrainer):
            return []
        if weights_sha256(trainer) != card["start_weights_sha256"]:
            raise InputError("Its starting model has changed since the run.")
        before = trainer.attempts(PROBLEMS)
        trainer.model.load_state_dict(under(WEIGHTS, load_checkpoint(folder).state))
        if weights_sha256(trainer) != card["weights_sha256"]:
            raise InputError("Its last checkpoint is not the one on its card.")
    except InputError as error:
        logging.getLogger(__name__).warning("The report has no answers for %s. %s", folder, error)
        return []
    task = trainer.task
    return [
        {
            "prompt": task.text(old.problem),
            "before": {"text": old.response, "correct": old.correct(task)},
            "after": {"text": new.response, "correct": new.correct(task)},
        }
        for old, new in zip(before, trainer.attempts(PROBLEMS), strict=True)
    ]
