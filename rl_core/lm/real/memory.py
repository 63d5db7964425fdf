"""How much a real model reads at once in the group trainer, and the memory that this takes."""

from typing import Any

from rl_core.lm.memory import EVERY_MATRIX, ModelShape, Workload, adapter_parameters
from rl_core.lm.real.settings import RealModelSettings

_SCORING_BYTES, _CACHE_BYTES = 1_500_000_000, 500_000_000
_MOST_SCORED, _MOST_CACHED = 1024, 16_384  # attention costs the square of the tokens in a pack


def tokens_at_once(description: Any) -> tuple[int, int]:
    """`scored_at_once` and `cached_at_once`, from the sizes in a model's config.json.

    They do not depend on the machine, so that a run is the same wherever it is resumed.
    """
    values = description.num_hidden_layers * description.hidden_size
    heads = getattr(description, "num_attention_heads", 1)
    key_heads = getattr(description, "num_key_value_heads", None) or heads
    head = getattr(description, "head_dim", None) or description.hidden_size // heads
    scored = 4 * (24 * values + 4 * description.vocab_size)  # a layer keeps about 24 vectors
    cached = 4 * 2 * description.num_hidden_layers * key_heads * head
    return min(_SCORING_BYTES // scored, _MOST_SCORED), min(_CACHE_BYTES // cached, _MOST_CACHED)


def estimate_mb(shape: ModelShape | None, settings: RealModelSettings) -> dict[str, int] | None:
    """By part and in total, while no single response passes `scored_at_once`."""
    if shape is None:
        return None
    targets = tuple(settings.lora_targets or EVERY_MATRIX)
    adapter = 4 * adapter_parameters(shape, settings.lora_rank, targets)
    parts = {
        "weights": 4 * shape.parameters,
        "adapter": adapter,
        "gradients": adapter,
        "optimiser": 2 * adapter,
        "activations": _SCORING_BYTES,
        "cache": _CACHE_BYTES,
        "runtime": Workload.runtime_bytes,
    }
    parts["total"] = sum(parts.values())
    return {part: round(size / 1e6) for part, size in parts.items()}
