"""Putting a prompt to a run's model, and to the model that it started from."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from rl_core.errors import InputError
from rl_core.runs import restoring
from rl_core.runs.card import read_card


class Asker:
    def __init__(self, run: Path, settings: Mapping[str, Any]) -> None:
        card = read_card(run)
        checkpoint = restoring.newest_checkpoint(run, card)
        self._trainer = restoring.as_it_began(run, card, settings, {})
        # Only what was trained is in a state, so one real model's weights serve for both.
        before = {name: tensor.clone() for name, tensor in self._trainer.state().items()}
        restoring.load(run, self._trainer, checkpoint)
        self._states, self.step = {"before": before, "after": checkpoint.state}, checkpoint.step

    def __call__(self, prompt: str) -> dict[str, str]:
        """The likeliest response `before` the run, and `after` it."""
        if not prompt.strip():
            raise InputError("The prompt is empty. Type something to ask.")
        responses = {}
        for name, state in self._states.items():
            self._trainer.load_state(state)
            responses[name] = self._trainer.ask(prompt)
        return responses
