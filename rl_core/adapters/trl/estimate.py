"""A config's memory, estimated before any weights are loaded."""

from contextlib import suppress
from pathlib import Path

import torch

from rl_core import devices, processes
from rl_core.adapters.trl import vllm_limits
from rl_core.adapters.trl.config import TRLConfig, TRLGRPOConfig, TRLRowsConfig
from rl_core.adapters.trl.data import Data, Example, turns
from rl_core.lm.memory import EVERY_MATRIX, MemoryEstimate, Workload, estimate_memory, vllm_bytes
from rl_core.lm.real import models

_TEMPLATE_TOKENS = 36  # what a chat template adds: the turns' markers, and its own system prompt
_UNSEEN_PROMPT = 256  # tokens, while the data is not at hand
_BROADCAST_BYTES = 2 * 250 * 2**20  # torch sends the weights to other processes in two such buffers


def estimate_mb(config: TRLConfig, folder: Path | None, data: Data | None) -> dict[str, int] | None:
    """One process's megabytes, by part and in total. None if the model's shape is not known."""
    if (shape := models.shape(models.locate(config.model), folder)) is None:
        return None
    if isinstance(config, TRLGRPOConfig):
        rows, prompt, response = config.micro_batch, prompt_tokens(folder, data), config.max_tokens
        mine = config.prompts * config.group // processes.count()
        sampled = max(mine, rows_at_once(config, response))
    else:
        assert isinstance(config, TRLRowsConfig)
        rows, prompt, sampled = config.micro_batch * (2 if config.method == "dpo" else 1), 0, 0
        longest = _longest(data.train + data.held_out, folder) if data else config.max_length
        response = min(longest, config.max_length)
    work = Workload(
        rows=rows,
        prompt_tokens=prompt,
        response_tokens=response,
        sampled_rows=sampled,
        rank=config.lora_rank,
        targets=tuple(config.lora_targets or EVERY_MATRIX),
        dropout=config.lora_dropout > 0,
        value_bytes=4 if config.dtype == "float32" else 2,
        four_bit=config.qlora,
        optimiser_bytes=8 if config.optimiser == "adamw" else 2,
        checkpointing=config.gradient_checkpointing,
    )
    estimate = estimate_memory(shape, work)
    passing = _passing_bytes(estimate, 2 * shape.parameters if config.dtype == "float32" else 0)
    sending = _BROADCAST_BYTES if processes.count() > 1 else 0
    estimate = estimate._replace(runtime=estimate.runtime + passing + sending)
    parts = estimate._asdict()
    if isinstance(config, TRLGRPOConfig) and config.vllm:
        # vLLM takes its whole share at the start, and keeps it while the trainer works.
        tokens = vllm_limits.sequence_tokens(prompt, response, shape.context)
        parts["vllm"] = max(round(config.vllm_memory * gpu_bytes()), vllm_bytes(shape, tokens))
    parts["total"] = sum(parts.values())
    return {part: round(size / 1e6) for part, size in parts.items()}


def prompt_tokens(folder: Path | None, data: Data | None) -> int:
    """Of GRPO's longest prompt."""
    return _longest(data.train + data.held_out, folder) if data else _UNSEEN_PROMPT


def gpu_bytes() -> int:
    """0 without one."""
    return 0 if devices.fault("cuda") else int(torch.cuda.get_device_properties(0).total_memory)


def rows_at_once(config: TRLConfig, max_tokens: int) -> int:
    """How many responses an evaluation generates together: more when they are short."""
    least = config.group if isinstance(config, TRLGRPOConfig) else config.micro_batch
    return max(least, min(32, 4096 // max_tokens))


def _passing_bytes(estimate: MemoryEstimate, converted: int) -> int:
    """By how much loading the model or saving a checkpoint may top a training step."""
    # A 16-bit file lies beside its float32 copy, before training has taken any room.
    unused = estimate.gradients + estimate.optimiser + estimate.activations + estimate.cache
    # A checkpoint is copied twice on its way to disk. About half the activations' room is free.
    saving = 2 * (estimate.adapter + estimate.optimiser) - estimate.activations // 2
    return max(converted - unused, saving, 0)


def _longest(examples: list[Example], folder: Path | None) -> int:
    """The tokens of the longest chat. Without the tokenizer, a token is taken for three bytes."""
    texts = sorted(map(_text, examples), key=lambda text: len(text.encode()))[-50:]
    tokens = len(texts[-1].encode()) // 3
    if folder and (folder / "tokenizer.json").is_file():
        from tokenizers import Tokenizer

        with suppress(Exception):  # its one kind of error. Loading the model reports a bad file
            tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
            tokens = max(len(tokenizer.encode(text)) for text in texts)
    return tokens + _TEMPLATE_TOKENS


def _text(example: Example) -> str:
    responses = [example.get(key, []) for key in ("completion", "chosen", "rejected")]
    chat = turns(example["prompt"]) + turns(max(responses, key=lambda chat: len(str(chat))))
    return "\n".join(turn["content"] for turn in chat)
