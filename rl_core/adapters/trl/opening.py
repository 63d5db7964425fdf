"""What is checked before a run's real model is loaded for use."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from torch import Tensor

from rl_core import devices
from rl_core.adapters.trl import manifest, models, packages
from rl_core.adapters.trl.config import TRLConfig
from rl_core.algorithms.kind import Adapted
from rl_core.algorithms.trainer import WEIGHTS, under
from rl_core.errors import InputError
from rl_core.hub import Repository


def open_model(
    kind: type[TRLConfig],
    run: Path,
    card: Mapping[str, Any],
    state: Mapping[str, Tensor],
    device: str | None,
    agreed: bool,
) -> Adapted:
    for obstacle in packages.missing_extra():
        raise InputError(obstacle)
    # The weights come from the checkpoint, since a run that was killed has an old adapter or none.
    for path in manifest.changed_files(run, manifest.ADAPTER):
        other = "" if path.parent == run else f", or move {path.parent} away to use the checkpoint"
        raise InputError(f"{path}: missing, or changed since the run wrote it. Restore it{other}.")
    # The checkpoint vouches for these settings. Checking them again would need the task's code.
    config = kind.model_construct(**card["config"])
    chosen = devices.choose(device or ("cpu" if config.device == "cpu" else "auto"))
    if isinstance(source := models.locate(config.model), Repository):
        source.fetch(agreed)
    base = models.fetch(config.model)
    if base.origin != card["model"]:
        raise InputError(
            f"{run}: its model, {config.model}, has changed since the run began. Put that back."
        )
    from rl_core.adapters.trl.trained import TrainedModel

    return TrainedModel(run, config, base, under(WEIGHTS, state), chosen)
