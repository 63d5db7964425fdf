"""Putting a prompt to a run's model, and to the model that it started from."""

from collections.abc import Callable
from pathlib import Path

from rl_core import threads
from rl_core.errors import InputError
from rl_core.runs import restoring
from rl_core.runs.card import Card, read_card, settings_of
from rl_core.runs.checkpoints import Checkpoint
from rl_core.runs.recipe import download, kind_of

Responses = Callable[[str], dict[str, str]]


class Asker:
    """`agreed` allows a large download. `notes` are for the user to read before the answers."""

    def __init__(self, run: Path, device: str | None = None, agreed: bool = False) -> None:
        card = read_card(run)
        checkpoint = restoring.newest_checkpoint(run, card)
        self.step, self.notes = checkpoint.step, list[str]()
        open_model = kind_of(settings_of(card)).open_model
        self._threads = threads.for_a_new_run(real_model=bool(open_model))
        if open_model and not card.get("opening", {}).get("tools"):  # only a trainer runs tools
            model = open_model(run, card, checkpoint.state, device, agreed)
            self._responses: Responses = model.responses
            self.notes = model.notes
        else:
            if agreed:
                download(card["config"])
            self._responses = _by_its_trainer(run, card, checkpoint, device)

    def __call__(self, prompt: str) -> dict[str, str]:
        """The likeliest response `before` the run, and `after` it."""
        if not prompt.strip():
            raise InputError("The prompt is empty. Type something to ask.")
        if any("\ud800" <= character <= "\udfff" for character in prompt):  # undecoded bytes
            raise InputError("The prompt is not UTF-8. Set the terminal to UTF-8, and ask again.")
        with threads.using(self._threads):
            return self._responses(prompt)


def _by_its_trainer(run: Path, card: Card, checkpoint: Checkpoint, device: str | None) -> Responses:
    trainer = restoring.as_it_began(run, card, {"device": device} if device else {}, {})
    before = {name: tensor.clone() for name, tensor in trainer.state().items()}
    restoring.load(run, trainer, checkpoint)

    def responses(prompt: str) -> dict[str, str]:
        said = {}
        for name, state in {"before": before, "after": checkpoint.state}.items():
            trainer.load_state(state)
            said[name] = trainer.ask(prompt)
        return said

    return responses
