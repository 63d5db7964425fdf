"""The group trainer on a real model, as `preflight`, `resume`, `ask` and `export` see it."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

from rl_core import devices
from rl_core.algorithms.group import real
from rl_core.algorithms.group.config import GroupConfig
from rl_core.algorithms.group.trainer import GroupTrainer
from rl_core.algorithms.kind import Kind
from rl_core.algorithms.real.listing import changed_files
from rl_core.algorithms.real.preflight import described, failure, memory_obstacles, survey
from rl_core.algorithms.real.using import open_model
from rl_core.chats import Opening
from rl_core.errors import InputError
from rl_core.hub import Repository
from rl_core.lm.real import memory, models
from rl_core.lm.real.settings import Use

_TOO_LARGE = "Take a smaller model, or use trainer: trl_grpo, which can hold one in fewer bits."


def _preflight(config: GroupConfig, facts: Mapping[str, Any]) -> dict[str, Any]:
    obstacles = real.local_obstacles(config) + failure(lambda: models.locate(config.base))
    if obstacles:
        return {"obstacles": obstacles}
    source = models.locate(config.base)
    folders, downloads, obstacles = survey(_repositories(config))
    folder = source if isinstance(source, Path) else folders.get("model")
    obstacles += failure(lambda: devices.choose(config.device))
    if "dataset" in folders or not config.data_on_hub():
        obstacles += failure(lambda: real.checked_task(config))
    if folder:
        from rl_core.lm.real.loading import check_targets_without_weights

        obstacles += failure(lambda: check_targets_without_weights(config, folder))
    estimate = memory.estimate_mb(models.shape(source, folder), config)
    return {
        "model": described(source, folder),
        "memory_estimate_mb": estimate,
        "downloads": downloads,
        "obstacles": obstacles + memory_obstacles(config.device, estimate, facts, _TOO_LARGE),
    }


def _repositories(config: GroupConfig) -> list[Repository]:
    sources = config.data_on_hub(), models.locate(config.base)
    return [source for source in sources if isinstance(source, Repository)]


def _download(config: GroupConfig) -> None:
    """Only if the run could start."""
    for obstacle in real.local_obstacles(config):
        raise InputError(obstacle)
    devices.choose(config.device)
    if not config.data_on_hub():
        real.checked_task(config)
    for repository in _repositories(config):
        repository.fetch(agreed=True)


def _use(run: Path, card: Mapping[str, Any]) -> Use:
    # The checkpoint vouches for these settings. Checking them again would need the task's code.
    config = GroupConfig.model_construct(**card["config"].get("recipe", card["config"]))
    opening = Opening(card["opening"]["system_prompt"], card["opening"]["shots"])
    return Use(config.base, config, opening, config.max_tokens)


REAL_GROUP = Kind(
    GroupConfig,
    GroupTrainer,
    download=_download,
    preflight=_preflight,
    changed_files=partial(changed_files, real.LISTING),
    open_model=partial(open_model, real.LISTING, _use),
    pinned=lambda config: config.model_copy(update={"base": models.fetch(config.base).setting}),
    cheap_steps=False,
)
