"""What vLLM refuses, found before it starts. The rules are read from vLLM 0.28 and TRL 1.20."""

import math
from collections.abc import Iterator

from rl_core.adapters.trl.config import TRLGRPOConfig
from rl_core.errors import InputError
from rl_core.lm.memory import VLLM_BATCH_TOKENS, ModelShape, Workload, vllm_bytes

_COLDEST, _HOTTEST = 0.01, 2  # below, it samples at 0.01 while the trainer scores as asked


def sequence_tokens(prompt_tokens: int, max_tokens: int, context: int | None) -> int:
    """The longest sequence to keep room for. Told nothing, vLLM keeps the model's whole context."""
    return min(prompt_tokens + max_tokens, context or prompt_tokens + max_tokens)


def refuse_long_prompts(prompt_tokens: int, context: int | None) -> None:
    if context and prompt_tokens >= context:
        raise InputError(
            f"The longest prompt has {prompt_tokens:,} tokens, and the model reads {context:,}. "
            "Shorten it or the system prompt, or choose another model."
        )


def sampling_obstacles(config: TRLGRPOConfig) -> Iterator[str]:
    if not _COLDEST <= config.temperature <= _HOTTEST:
        yield (
            f"temperature: vLLM samples at {_COLDEST} to {_HOTTEST}, not at "
            f"{config.temperature:g}. Choose one in that range."
        )


def batch_obstacles(config: TRLGRPOConfig, processes: int) -> Iterator[str]:
    if (rows := config.prompts * config.group // processes) > VLLM_BATCH_TOKENS:
        yield (
            f"TRL lets one process's vLLM write {VLLM_BATCH_TOKENS:,} responses a step, not "
            f"{rows:,}. Lower prompts or group, or use more GPUs."
        )


def share_obstacles(
    config: TRLGRPOConfig, shape: ModelShape, prompt_tokens: int, gpu_bytes: int
) -> Iterator[str]:
    """vLLM takes its share of the whole GPU, and does not start if that is too little."""
    tokens = sequence_tokens(prompt_tokens, config.max_tokens, shape.context)
    needed = vllm_bytes(shape, tokens)
    if needed <= config.vllm_memory * gpu_bytes:
        return
    share = math.ceil(100 * needed / gpu_bytes) / 100
    trainers_weights = shape.parameters * (0.5 if config.qlora else 2)
    fits = needed + trainers_weights + Workload.runtime_bytes < gpu_bytes
    fix = f"--set vllm_memory={share}" if fits and share < 1 else "a larger GPU or a smaller model"
    yield (
        f"vLLM needs about {needed / 1e9:.1f} GB for the weights and {tokens:,} tokens, and "
        f"vllm_memory gives it {config.vllm_memory * gpu_bytes / 1e9:.1f} of this GPU's "
        f"{gpu_bytes / 1e9:.1f}. Use {fix}, or --set vllm=false."
    )
