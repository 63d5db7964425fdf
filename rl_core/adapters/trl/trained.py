"""A run's model without its trainer. It needs no data, no task, no TRL and no GPU."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import peft
import torch
import transformers
from torch import Tensor

from rl_core.adapters.trl import manifest, models
from rl_core.adapters.trl.arguments import lora_arguments
from rl_core.adapters.trl.asking import Opening, likeliest
from rl_core.adapters.trl.config import TRLConfig
from rl_core.adapters.trl.merging import save_merged
from rl_core.adapters.trl.tokenizing import load_tokenizer
from rl_core.errors import InputError

_QLORA = (
    "This run trained beside 4-bit weights. Its adapter is put on the full ones here, so answers "
    "can differ from those in training."
)


class TrainedModel:
    """The frozen model once, in float32, with the adapter of a checkpoint's `weights`."""

    def __init__(
        self,
        run: Path,
        config: TRLConfig,
        base: models.Model,
        weights: Mapping[str, Tensor],
        device: torch.device,
    ) -> None:
        transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
        self.notes = [_QLORA] if config.qlora else []
        # The one that all training rows shared, be it the recipe's, the task's or the data's.
        written = json.loads((run / manifest.FILE).read_bytes())
        self.system_prompt: str | None = config.system_prompt or written.get("system_prompt")
        self._opening = Opening(self.system_prompt, written.get("shots", []))
        self._config, self._tokenizer = config, load_tokenizer(base.folder)
        frozen: Any = transformers.AutoModelForCausalLM.from_pretrained(
            base.folder,
            dtype=getattr(torch, config.dtype),  # rounded as training had it
            use_safetensors=True,
            local_files_only=True,
            trust_remote_code=False,
        )
        self._model = peft.get_peft_model(frozen.float(), peft.LoraConfig(**lora_arguments(config)))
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
        asked: Any = self._model, self._tokenizer, self._config, self._opening, prompt
        with self._model.disable_adapter():
            before = likeliest(*asked)
        return {"before": before, "after": likeliest(*asked)}

    def save_merged(self, folder: Path) -> None:
        save_merged(self._model, self._tokenizer, self._config, self._opening, folder)
