"""A kind of trainer: what a recipe's `trainer` names, and what can be asked without making one."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from torch import Tensor

from rl_core.algorithms.trainer import Trainer, TrainerConfig
from rl_core.tasks.rows import Preview


class Adapted(Protocol):
    """A frozen model, with the adapter that a run trained."""

    system_prompt: str | None
    notes: list[str]  # how it differs from the model in training

    def responses(self, prompt: str) -> dict[str, str]:
        """The likeliest `before` the run, and `after` it."""

    def save_merged(self, folder: Path) -> None:
        """Write the two as one model. Nothing more can be asked afterwards."""


# Takes a run, its card, a checkpoint's state, a device, and whether a download is agreed to.
OpenModel = Callable[[Path, Mapping[str, Any], Mapping[str, Tensor], str | None, bool], Adapted]


class Kind(NamedTuple):
    config: type[TrainerConfig]
    make: Callable[..., Trainer]
    # What `show-data` prints.
    preview: Callable[[Any], Preview] = lambda config: config.preview()
    # Fetches what a config names, at any size, once the user has agreed.
    download: Callable[[Any], None] = lambda config: None
    # The `obstacles` and an outline, for a trainer too costly to make just to find them.
    preflight: Callable[[Any, Mapping[str, Any]], dict[str, Any]] | None = None
    # The files of a run's `checkpoint` or `adapter` that differ from what `record` listed.
    changed_files: Callable[[Path, str], list[Path]] = lambda run, section: []
    # For `ask` and `export`, if a run trains an adapter.
    open_model: OpenModel | None = None
    # The config as a card will have it, with each name of a file or a model made exact.
    pinned: Callable[[Any], TrainerConfig] = lambda config: config
    # What a card means that is older than a setting, where that is not the setting's default.
    if_unstated: Mapping[str, Any] = {}
    # Whether `resume` may go back a checkpoint unasked. For a real model, that can cost hours.
    cheap_steps: bool = True
    # Whether its schedules follow `planned_steps`.
    follows_a_budget: bool = True
