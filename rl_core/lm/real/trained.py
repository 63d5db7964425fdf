"""A run's model without its trainer. It needs no data, no task, no TRL and no GPU."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from rl_core.errors import InputError
from rl_core.lm.real import models
from rl_core.lm.real.asking import likeliest
from rl_core.lm.real.loading import adapted, load_frozen
from rl_core.lm.real.merging import save_merged
from rl_core.lm.real.settings import Use
from rl_core.lm.real.tokenizing import load_tokenizer


class TrainedModel:
    """The frozen model once, in float32, with the adapter of a checkpoint's `weights`."""

    def __init__(
        self,
        run: Path,
        use: Use,
        base: models.Model,
        weights: Mapping[str, Tensor],
        device: torch.device,
    ) -> None:
        self.notes, self.system_prompt = [*use.notes], use.opening.system
        self._use, self._tokenizer = use, load_tokenizer(base.folder)
        frozen = load_frozen(base.folder, getattr(torch, use.dtype))  # rounded as training had it
        self._model = adapted(frozen.float(), use.settings)
        adapter = {name for name, weight in self._model.named_parameters() if weight.requires_grad}
        if adapter != weights.keys():
            raise InputError(
                f"{run}: its checkpoint does not fit the adapter that PEFT makes here. "
                "Install the versions that its card lists."
            )
        self._model.load_state_dict(weights, strict=False)
        try:
            self._model.to(device)
        except torch.OutOfMemoryError:
            raise InputError("The model does not fit on the GPU. Add --device cpu.") from None

    def responses(self, prompt: str) -> dict[str, str]:
        asked: Any = self._model, self._tokenizer, self._use, prompt
        with self._model.disable_adapter():
            before = likeliest(*asked)
        return {"before": before, "after": likeliest(*asked)}

    def save_merged(self, folder: Path) -> None:
        save_merged(self._model, self._tokenizer, self._use, folder)
