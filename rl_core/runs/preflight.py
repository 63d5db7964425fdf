"""What this machine has, and all that would stop a recipe on it, found without training."""

import shutil
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import psutil
import torch

from rl_core import devices, machine
from rl_core.algorithms import TrainerConfig
from rl_core.errors import InputError
from rl_core.runs.recipe import kind_of, load_recipe, trainer_for

_COPIES_ON_DISK = 4  # two checkpoints, a third being written, and the model


def describe_machine() -> dict[str, Any]:
    faults = {name: devices.fault(name) for name in ("cpu", *devices.ACCELERATORS)}
    gpu = None if faults["cuda"] else torch.cuda.get_device_properties(0).total_memory
    return {
        "platform": machine.platform_name(),
        "versions": machine.versions("torch"),
        "cores": machine.cores(),
        "memory_gb": round(psutil.virtual_memory().total / 1e9, 1),
        "gpu_memory_gb": gpu and round(gpu / 1e9, 1),
        "free_disk_gb": round(shutil.disk_usage(Path.cwd()).free / 1e9, 1),
        "devices": {name: fault or "works" for name, fault in faults.items()},
        "auto": devices.choose("auto").type,
        "extras": {extra: not machine.missing_packages(extra) for extra in machine.EXTRAS},
    }


def check_recipe(
    recipe: str, overrides: Mapping[str, Any], facts: Mapping[str, Any]
) -> dict[str, Any]:
    """The recipe's `config`, and its `obstacles` on the machine that `facts` describes."""
    config = load_recipe(recipe, **overrides)
    if preflight := kind_of(settings := config.model_dump(mode="json")).preflight:
        outline = preflight(config, facts)
        obstacles = [*outline.pop("obstacles"), *_memory_obstacles(config, facts)]
        return {"config": settings, "outline": outline, "obstacles": obstacles}
    obstacles = [*_device_obstacles(config), *_memory_obstacles(config, facts)]
    try:
        # On the CPU, so that a missing device does not hide what else is wrong.
        state = trainer_for(recipe, {**overrides, "device": "cpu"}).state()
        # Adam adds two numbers for each weight, once it has taken a step.
        needed = 3 * _COPIES_ON_DISK * sum(tensor.nbytes for tensor in state.values())
        if needed > shutil.disk_usage(Path.cwd()).free:
            obstacles.append(f"Checkpoints need about {needed / 1e6:.0f} MB. Free some disk space.")
    except InputError as error:
        obstacles.append(str(error))
    return {"config": settings, "obstacles": obstacles}


def _device_obstacles(config: TrainerConfig) -> Iterator[str]:
    try:
        devices.choose(config.device)
    except InputError as error:
        yield str(error)


def _memory_obstacles(config: TrainerConfig, facts: Mapping[str, Any]) -> Iterator[str]:
    present = {"process_gb": facts["memory_gb"], "gpu_gb": facts["gpu_memory_gb"]}
    for key, bound in config.memory_bound.model_dump(exclude_none=True).items():
        if present[key] is not None and present[key] < bound:
            yield (
                f"memory_bound: the recipe allows {key} to reach {bound:g}, but this machine has "
                f"{present[key]:g}. Scale the run down with --set, or use a larger machine."
            )
