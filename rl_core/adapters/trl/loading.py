"""Building one of TRL's trainers from our config."""

import tempfile
import textwrap
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import datasets
import peft
import torch
import transformers
import trl
from safetensors import SafetensorError

from rl_core import devices, processes
from rl_core.adapters.trl import models, vllm_limits
from rl_core.adapters.trl.arguments import HEAD_REFUSAL, lora_arguments, trl_arguments
from rl_core.adapters.trl.config import TRLConfig, TRLGRPOConfig
from rl_core.adapters.trl.estimate import gpu_bytes
from rl_core.adapters.trl.tokenizing import load_tokenizer, rendered
from rl_core.errors import InputError, brief, suggest

_CHATS_AT_ONCE = 1024
_SAFELY = {"local_files_only": True, "trust_remote_code": False}


def build(config: TRLConfig, folder: Path, extra: dict[str, Any], **given: Any) -> Any:
    """`extra` joins the arguments of TRL's config, and `given` those of its trainer."""
    datasets.disable_progress_bars()
    transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    name = config.method.upper()
    arguments = _arguments(config, getattr(trl, f"{name}Config"), extra)
    check_targets_without_weights(config, folder)
    tokenizer = load_tokenizer(folder)
    if not isinstance(prompt := given["train_dataset"][0]["prompt"], str):
        rendered(tokenizer, prompt)  # a template that refuses it does so before the weights load
    model = _load(config, folder, arguments.device)

    class Trainer(getattr(trl, f"{name}Trainer")):  # type: ignore[misc]
        def _send_telemetry(self) -> None:
            """A cached model needs no network, and a run reports to no one."""

    transformers.set_seed(config.seed)  # the adapter starts at random
    trainer = Trainer(
        model=model,
        args=arguments,
        processing_class=tokenizer,
        peft_config=peft.LoraConfig(**lora_arguments(config)),
        **given,
    )
    trainer.remove_callback(transformers.PrinterCallback)
    return trainer


def check_targets_without_weights(config: TRLConfig, folder: Path) -> None:
    """Put the adapter on a model that has only shapes. config.json is all that it reads."""
    with _explained(folder), torch.device("meta"):
        shape = transformers.AutoConfig.from_pretrained(folder, **_SAFELY)
        model = transformers.AutoModelForCausalLM.from_config(shape, trust_remote_code=False)  # type: ignore[no-untyped-call]
    _check_names(config, model)
    try:
        with torch.device("meta"), warnings.catch_warnings(action="ignore"):
            peft.get_peft_model(model, peft.LoraConfig(**lora_arguments(config)))
    except ValueError as error:
        raise InputError(
            f"PEFT cannot adapt this model as asked ({_reason(error)}). Name its attention's "
            "matrices in lora_targets, or --set lora_dropout=0."
        ) from None


def vllm_length(config: TRLGRPOConfig, folder: Path, prompts: Sequence[Any]) -> int:
    """The longest prompt, counted as TRL will encode it, and a whole response."""
    tokenizer, longest = load_tokenizer(folder), 0
    options = {"add_generation_prompt": True, "enable_thinking": config.thinking}
    for start in range(0, len(prompts), _CHATS_AT_ONCE):
        texts = rendered(tokenizer, prompts[start : start + _CHATS_AT_ONCE], **options)
        encoded = tokenizer(texts, add_special_tokens=False, verbose=False).input_ids
        longest = max(longest, *map(len, encoded))
    with _explained(folder):
        described = transformers.AutoConfig.from_pretrained(folder, **_SAFELY).get_text_config()
    context = getattr(described, "max_position_embeddings", None)
    vllm_limits.refuse_long_prompts(longest, context)
    if (shape := models.shape(folder, folder)) and (gpu := gpu_bytes()):
        for obstacle in vllm_limits.share_obstacles(config, shape, longest, gpu):
            raise InputError(obstacle)
    return vllm_limits.sequence_tokens(longest, config.max_tokens, context)


def _arguments(config: TRLConfig, kind: Any, extra: dict[str, Any]) -> Any:
    given = trl_arguments(config, processes.count()) | extra
    if "activation_checkpointing" in kind.__dataclass_fields__:  # its name from transformers 5.23
        given["activation_checkpointing"] = given.pop("gradient_checkpointing")
    return kind(
        **given,
        use_cpu=devices.choose(config.device).type == "cpu",
        output_dir=tempfile.gettempdir(),  # TRL wants one, but only `train()` writes files
        save_strategy="no",
        report_to="none",
        disable_tqdm=True,
        dataloader_pin_memory=False,
        ddp_find_unused_parameters=False,
    )


def _load(config: TRLConfig, folder: Path, device: torch.device) -> Any:
    options: dict[str, Any] = {"dtype": getattr(torch, config.dtype), "use_safetensors": True}
    if config.qlora:
        options["device_map"] = {"": device}
        options["quantization_config"] = transformers.BitsAndBytesConfig(  # type: ignore[no-untyped-call]
            load_in_4bit=True,
            bnb_4bit_quant_type="nf4",
            bnb_4bit_use_double_quant=False,
            bnb_4bit_compute_dtype=options["dtype"],
        )
    with _explained(folder):
        return transformers.AutoModelForCausalLM.from_pretrained(folder, **options, **_SAFELY)


@contextmanager
def _explained(folder: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, SafetensorError) as error:
        raise InputError(
            f"model: {folder} does not load as a causal language model ({_reason(error)}). "
            "Fetch it again, or choose another."
        ) from None


def _check_names(config: TRLConfig, model: Any) -> None:
    """PEFT passes over a misspelt target as long as one of the others exists."""
    matrices = {
        name: module
        for name, module in model.named_modules()
        if getattr(getattr(module, "weight", None), "ndim", 0) > 1  # which a norm's is not
    }
    head = model.get_output_embeddings()
    for target in config.lora_targets or []:
        found = [module for name, module in matrices.items() if f".{name}".endswith(f".{target}")]
        if not found:
            hint = suggest(target, {name.rpartition(".")[2] for name in matrices})
            raise InputError(f"lora_targets: the model has no matrix {brief(target)}. {hint}")
        if head in found:
            raise InputError(HEAD_REFUSAL)
        tied = getattr(model.config, "tie_word_embeddings", False)
        if getattr(config, "vllm", False) and tied and model.get_input_embeddings() in found:
            raise InputError(
                f"lora_targets: in vLLM, an adapter on {brief(target)} would change the head too, "
                "as the two share a matrix. Take it out of the list, or --set vllm=false."
            )


def _reason(error: Exception) -> str:
    return textwrap.shorten(str(error).strip().partition("\n")[0], 300).rstrip(".")
