"""Building one of TRL's trainers from our config."""

import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import datasets
import peft
import torch
import transformers
import trl

from rl_core import devices, processes
from rl_core.adapters.trl import vllm_limits
from rl_core.adapters.trl.arguments import trl_arguments
from rl_core.adapters.trl.config import TRLConfig, TRLGRPOConfig
from rl_core.adapters.trl.estimate import gpu_bytes
from rl_core.errors import InputError
from rl_core.lm.real import models
from rl_core.lm.real.loading import check_targets_without_weights, load_description, load_frozen
from rl_core.lm.real.tokenizing import load_tokenizer, rendered

_CHATS_AT_ONCE = 1024


def build(config: TRLConfig, folder: Path, extra: dict[str, Any], **given: Any) -> Any:
    """`extra` joins the arguments of TRL's config, and `given` those of its trainer."""
    datasets.disable_progress_bars()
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
        peft_config=peft.LoraConfig(**config.lora_arguments()),
        **given,
    )
    trainer.remove_callback(transformers.PrinterCallback)
    return trainer


def vllm_length(config: TRLGRPOConfig, folder: Path, prompts: Sequence[Any]) -> int:
    """The longest prompt, counted as TRL will encode it, and a whole response."""
    tokenizer, longest = load_tokenizer(folder), 0
    options = {"add_generation_prompt": True, "enable_thinking": config.thinking}
    for start in range(0, len(prompts), _CHATS_AT_ONCE):
        texts = rendered(tokenizer, prompts[start : start + _CHATS_AT_ONCE], **options)
        encoded = tokenizer(texts, add_special_tokens=False, verbose=False).input_ids
        longest = max(longest, *map(len, encoded))
    described = load_description(folder).get_text_config()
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
    dtype, options = getattr(torch, config.dtype), dict[str, Any]()
    if config.qlora:
        options["device_map"] = {"": device}
        options["quantization_config"] = transformers.BitsAndBytesConfig(  # type: ignore[no-untyped-call]
            load_in_4bit=True,
            bnb_4bit_quant_type="nf4",
            bnb_4bit_use_double_quant=False,
            bnb_4bit_compute_dtype=dtype,
        )
    return load_frozen(folder, dtype, **options)
