"""What is checked before a run's real model is loaded for use."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from torch import Tensor

from rl_core import devices
from rl_core.algorithms.kind import Adapted
from rl_core.algorithms.real.listing import ADAPTER, changed_files
from rl_core.algorithms.trainer import WEIGHTS, under
from rl_core.errors import InputError
from rl_core.hub import Repository
from rl_core.lm.real import models, packages
from rl_core.lm.real.settings import Use


def open_model(
    listing: str,
    use_of: Callable[[Path, Mapping[str, Any]], Use],
    run: Path,
    card: Mapping[str, Any],
    state: Mapping[str, Tensor],
    device: str | None,
    agreed: bool,
) -> Adapted:
    """`listing` names the run's list of its files, and `use_of` reads the run and its card."""
    for obstacle in packages.missing_extra():
        raise InputError(obstacle)
    # The weights come from the checkpoint, since a run that was killed has an old adapter or none.
    for path in changed_files(listing, run, ADAPTER):
        other = "" if path.parent == run else f", or move {path.parent} away to use the checkpoint"
        raise InputError(f"{path}: missing, or changed since the run wrote it. Restore it{other}.")
    use = use_of(run, card)
    chosen = devices.choose(device or ("cpu" if card["config"]["device"] == "cpu" else "auto"))
    if isinstance(source := models.locate(use.model), Repository):
        source.fetch(agreed)
    base = models.fetch(use.model)
    if base.origin != card["model"]:
        raise InputError(
            f"{run}: its model, {use.model}, has changed since the run began. Put that back."
        )
    from rl_core.lm.real.trained import TrainedModel

    return TrainedModel(run, use, base, under(WEIGHTS, state), chosen)
