"""A kind of trainer: what a recipe's `trainer` names, and what can be asked without making one."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from rl_core.algorithms.trainer import Trainer, TrainerConfig
from rl_core.tasks.rows import Preview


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
    # Whether `resume` may go back a checkpoint unasked. For a real model, that can cost hours.
    cheap_steps: bool = True
    # Whether its schedules follow `planned_steps`.
    follows_a_budget: bool = True
