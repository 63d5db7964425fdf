"""The three TRL trainers as recipes name them. Only making one imports TRL."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

from rl_core import devices
from rl_core.adapters.trl import guards, manifest, models
from rl_core.adapters.trl.config import TRLConfig, TRLDPOConfig, TRLGRPOConfig, TRLSFTConfig
from rl_core.adapters.trl.data import data_on_hub, load_data
from rl_core.adapters.trl.estimate import estimate_mb
from rl_core.adapters.trl.opening import open_model
from rl_core.adapters.trl.tokenizing import lengths_for
from rl_core.algorithms import Trainer
from rl_core.algorithms.kind import Kind
from rl_core.errors import InputError
from rl_core.hub import WITHOUT_CONSENT, Repository, free_bytes
from rl_core.tasks.rows import Preview


def preflight(config: TRLConfig, facts: Mapping[str, Any]) -> dict[str, Any]:
    """The run in outline, and every obstacle. It asks the hub for sizes, and downloads nothing."""
    obstacles, downloads, folders = guards.local_obstacles(config), {}, dict[str, Path]()
    for repository in [] if guards.missing_extra() else guards.repositories(config):
        if folder := repository.cached():
            folders[repository.kind] = folder
            continue
        try:
            downloads[repository.name] = repository.download_size()
        except InputError as error:
            obstacles.append(str(error))
    if downloads and sum(downloads.values()) > free_bytes():
        obstacles.append("The downloads do not fit on the disk. Free some space, or set HF_HOME.")
    summary: dict[str, Any] = {
        "downloads": {name: _download(size) for name, size in downloads.items()},
        "phases": manifest.describe_phases(config),
    }
    if not guards.failure(lambda: models.locate(config.model)):
        summary = _model_and_memory(config, folders, obstacles) | summary
        obstacles += _memory_obstacles(config, summary["memory_estimate_mb"], facts)
    return summary | {"obstacles": obstacles}


def _model_and_memory(
    config: TRLConfig, folders: dict[str, Path], obstacles: list[str]
) -> dict[str, Any]:
    source, data = models.locate(config.model), None
    folder = source if isinstance(source, Path) else folders.get("model")
    model: dict[str, Any] = {"kind": "local", "path": str(source)}
    if isinstance(source, Repository):
        revision = folder.name if folder else source.revision
        model = {
            "kind": "hub",
            "repo_id": source.name,
            "revision": revision,
            "cached": bool(folder),
        }
    try:
        at_hand = "dataset" in folders or not data_on_hub(config)
        if at_hand and not guards.missing_extra():
            data = load_data(config, lengths_for(config, folder) if folder else None)
    except InputError as error:
        obstacles += [] if str(error) in obstacles else [str(error)]
    if folder and config.lora_targets and not guards.missing_extra():
        from rl_core.adapters.trl.loading import check_targets_without_weights

        obstacles += guards.failure(lambda: check_targets_without_weights(config, folder))
    return {"model": model, "memory_estimate_mb": estimate_mb(config, folder, data)}


def _memory_obstacles(
    config: TRLConfig, estimate: dict[str, int] | None, facts: Mapping[str, Any]
) -> list[str]:
    device = devices.choose("auto").type if config.device == "auto" else config.device
    present = facts["gpu_memory_gb" if device == "cuda" else "memory_gb"]
    if not estimate or not present or estimate["total"] <= 1000 * present:
        return []
    return [
        f"The run may take {estimate['total'] / 1000:.1f} GB, and {device} has {present:g}. "
        f"Lower micro_batch{', vllm_memory' * ('vllm' in estimate)} or the lengths, set "
        "gradient_checkpointing, or take a smaller model."
    ]


def _download(size: int) -> str:
    return f"{size / 1e6:,.0f} MB" + (", which needs consent" if size > WITHOUT_CONSENT else "")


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


KINDS = {
    f"trl_{method}": Kind(
        config,
        _make_trainer,
        preview=_preview,
        download=guards.download,
        preflight=preflight,
        changed_files=lambda run, section: sorted(manifest.changed_files(run, section)),
        open_model=partial(open_model, config),
        pinned=_pinned,
        if_unstated={} if method == "grpo" else {"max_too_long": None},
        cheap_steps=False,
        follows_a_budget=False,
    )
    for method, config in (("sft", TRLSFTConfig), ("dpo", TRLDPOConfig), ("grpo", TRLGRPOConfig))
}
