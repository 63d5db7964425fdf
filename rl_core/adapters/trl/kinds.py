"""The three TRL trainers as recipes name them. Only making one imports TRL."""

import json
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

from rl_core.adapters.trl import guards, manifest
from rl_core.adapters.trl.config import TRLConfig, TRLDPOConfig, TRLGRPOConfig, TRLSFTConfig
from rl_core.adapters.trl.data import load_data
from rl_core.adapters.trl.estimate import estimate_mb
from rl_core.adapters.trl.tokenizing import lengths_for
from rl_core.algorithms import Trainer
from rl_core.algorithms.kind import Kind
from rl_core.algorithms.real.listing import changed_files
from rl_core.algorithms.real.preflight import described, memory_obstacles, survey
from rl_core.algorithms.real.using import open_model
from rl_core.chats import Opening
from rl_core.errors import InputError
from rl_core.lm.real import models
from rl_core.lm.real.settings import Use
from rl_core.tasks.rows import Preview


def preflight(config: TRLConfig, facts: Mapping[str, Any]) -> dict[str, Any]:
    """The run in outline, and every obstacle. It asks the hub for sizes, and downloads nothing."""
    found = survey([] if guards.missing_extra() else guards.repositories(config))
    obstacles = guards.local_obstacles(config) + found.obstacles
    summary: dict[str, Any] = {
        "downloads": found.downloads,
        "phases": manifest.describe_phases(config),
    }
    if not guards.failure(lambda: models.locate(config.model)):
        summary = _model_and_memory(config, found.folders, obstacles) | summary
        estimate = summary["memory_estimate_mb"]
        fix = (
            f"Lower micro_batch{', vllm_memory' * ('vllm' in (estimate or ()))} or the lengths, "
            "set gradient_checkpointing, or take a smaller model."
        )
        obstacles += memory_obstacles(config.device, estimate, facts, fix)
    return summary | {"obstacles": obstacles}


def _model_and_memory(
    config: TRLConfig, folders: dict[str, Path], obstacles: list[str]
) -> dict[str, Any]:
    source, data = models.locate(config.model), None
    folder = source if isinstance(source, Path) else folders.get("model")
    try:
        at_hand = "dataset" in folders or not config.data_on_hub()
        if at_hand and not guards.missing_extra():
            data = load_data(config, lengths_for(config, folder) if folder else None)
    except InputError as error:
        obstacles += [] if str(error) in obstacles else [str(error)]
    if folder and config.lora_targets and not guards.missing_extra():
        from rl_core.lm.real.loading import check_targets_without_weights

        obstacles += guards.failure(lambda: check_targets_without_weights(config, folder))
    return {
        "model": described(source, folder),
        "memory_estimate_mb": estimate_mb(config, folder, data),
    }


def _make_trainer(config: TRLConfig, **parts: Any) -> Trainer:
    guards.refuse_obstacles(config)
    for repository in guards.repositories(config):  # ask now, not after seconds of importing
        repository.fetch()
    from rl_core.adapters.trl.grpo import TRLGRPOTrainer
    from rl_core.adapters.trl.supervised import TRLDPOTrainer, TRLSFTTrainer

    kinds: dict[str, Any] = {"sft": TRLSFTTrainer, "dpo": TRLDPOTrainer, "grpo": TRLGRPOTrainer}
    trainer: Trainer = kinds[config.method](config, **parts)
    return trainer


def _pinned(config: TRLConfig) -> TRLConfig:
    return config.pinned_to(models.fetch(config.model).setting, load_data(config).source)


def _preview(config: TRLConfig) -> Preview:
    from rl_core.adapters.trl.showing import preview

    return preview(config)


def _use(kind: type[TRLConfig], run: Path, card: Mapping[str, Any]) -> Use:
    # The checkpoint vouches for these settings. Checking them again would need the task's code.
    config = kind.model_construct(**card["config"])
    # The one that all training rows shared, be it the recipe's, the task's or the data's.
    written = json.loads((run / manifest.FILE).read_bytes())
    system = config.system_prompt or written.get("system_prompt")
    return config.use(Opening(system, written.get("shots", [])))


KINDS = {
    f"trl_{method}": Kind(
        config,
        _make_trainer,
        preview=_preview,
        download=guards.download,
        preflight=preflight,
        changed_files=partial(changed_files, manifest.FILE),
        open_model=partial(open_model, manifest.FILE, partial(_use, config)),
        pinned=_pinned,
        if_unstated={} if method == "grpo" else {"max_too_long": None},
        cheap_steps=False,
        follows_a_budget=False,
    )
    for method, config in (("sft", TRLSFTConfig), ("dpo", TRLDPOConfig), ("grpo", TRLGRPOConfig))
}
