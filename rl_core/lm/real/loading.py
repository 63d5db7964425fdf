"""Loading a model's frozen weights, putting an adapter on them, and writing that adapter."""

import json
import textwrap
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import peft
import safetensors.torch
import torch
import transformers
from safetensors import SafetensorError

from rl_core.errors import InputError, brief, suggest
from rl_core.files import write_atomically, write_json
from rl_core.lm.real.settings import HEAD_REFUSAL, RealModelSettings

_SAFELY = {"local_files_only": True, "trust_remote_code": False}


def load_description(folder: Path) -> Any:
    """config.json, as transformers reads it."""
    with _explained(folder):
        return transformers.AutoConfig.from_pretrained(folder, **_SAFELY)


def load_frozen(folder: Path, dtype: torch.dtype, **options: Any) -> Any:
    transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    with _explained(folder):
        return transformers.AutoModelForCausalLM.from_pretrained(
            folder, dtype=dtype, use_safetensors=True, **options, **_SAFELY
        )


def adapted(frozen: Any, settings: RealModelSettings) -> Any:
    try:
        with warnings.catch_warnings(action="ignore"):  # of GPT-2's matrices, which it then mends
            return peft.get_peft_model(frozen, peft.LoraConfig(**settings.lora_arguments()))
    except ValueError as error:
        dropout = ", or --set lora_dropout=0" if settings.lora_arguments()["lora_dropout"] else ""
        raise InputError(
            f"PEFT cannot adapt this model as asked ({_reason(error)}). Name its attention's "
            f"matrices in lora_targets{dropout}."
        ) from None


def check_targets_without_weights(settings: RealModelSettings, folder: Path) -> None:
    """Put the adapter on a model that has only shapes. config.json is all that it reads."""
    description = load_description(folder)
    with torch.device("meta"):
        with _explained(folder):
            build: Any = transformers.AutoModelForCausalLM.from_config
            model = build(description, trust_remote_code=False)
        _check_names(settings, model)
        adapted(model, settings)


def save_adapter(model: Any, origin: Mapping[str, Any], folder: Path) -> None:
    """In PEFT's format, naming the model as the hub does and not by its place in the cache."""
    settings = model.peft_config["default"].to_dict() | {
        "base_model_name_or_path": origin.get("repo_id") or origin["path"],
        "revision": origin.get("revision"),
        "inference_mode": True,
    }
    weights = peft.get_peft_model_state_dict(model, save_embedding_layers=False)
    content = safetensors.torch.save({k: v.cpu().contiguous() for k, v in weights.items()})
    write_atomically(folder / "adapter_model.safetensors", content)
    write_json(folder / "adapter_config.json", json.loads(json.dumps(settings, default=sorted)))


@contextmanager
def _explained(folder: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, SafetensorError) as error:
        raise InputError(
            f"model: {folder} does not load as a causal language model ({_reason(error)}). "
            "Fetch it again, or choose another."
        ) from None


def _check_names(settings: RealModelSettings, model: Any) -> None:
    """PEFT passes over a misspelt target as long as one of the others exists."""
    matrices = {
        name: module
        for name, module in model.named_modules()
        if getattr(getattr(module, "weight", None), "ndim", 0) > 1  # which a norm's is not
    }
    head = model.get_output_embeddings()
    for target in settings.lora_targets or []:
        found = [module for name, module in matrices.items() if f".{name}".endswith(f".{target}")]
        if not found:
            hint = suggest(target, {name.rpartition(".")[2] for name in matrices})
            raise InputError(f"lora_targets: the model has no matrix {brief(target)}. {hint}")
        if head in found:
            raise InputError(HEAD_REFUSAL)
        tied = getattr(model.config, "tie_word_embeddings", False)
        if getattr(settings, "vllm", False) and tied and model.get_input_embeddings() in found:
            raise InputError(
                f"lora_targets: in vLLM, an adapter on {brief(target)} would change the head too, "
                "as the two share a matrix. Take it out of the list, or --set vllm=false."
            )


def _reason(error: Exception) -> str:
    return textwrap.shorten(str(error).strip().partition("\n")[0], 300).rstrip(".")
