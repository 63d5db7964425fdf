"""How much memory a LoRA run needs, from the model's shape and the settings alone."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from rl_core.errors import InputError

EVERY_MATRIX = ("q_proj", "k_proj", "v_proj", "o_proj", "gate_proj", "up_proj", "down_proj")
_FOUR_BITS = 0.5625  # bytes a weight: half a byte, and a float32 scale for every 64 weights
_LOGIT_COPIES = 3  # the logits, their log-softmax, and the gradient, all in float32
# TRL 1.20 takes the logits a tile at a time. On a CPU, its arithmetic makes many copies of one.
_TILE_TOKENS, _TILE_WORDS, _TILE_COPIES = 4096, 32768, 10
_SLACK = 2.0  # temporary tensors, and the gaps that an allocator leaves between freed ones
VLLM_BATCH_TOKENS = 4096  # how many TRL lets vLLM read in one pass


class ModelShape(NamedTuple):
    """A decoder in the style of Llama and Qwen: grouped-query attention, and a gated MLP."""

    vocabulary: int
    width: int
    layers: int
    mlp_width: int
    heads: int
    key_value_heads: int
    head_width: int
    tied: bool  # whether the output head shares the embedding's matrix
    context: int | None = None  # the most tokens that it reads

    @classmethod
    def from_config(cls, config: Mapping[str, Any], name: str = "config.json") -> "ModelShape":
        """From the contents of a Hugging Face model's config.json."""
        keys = "vocab_size hidden_size num_hidden_layers intermediate_size num_attention_heads"
        for key in keys.split():
            if not isinstance(config.get(key), int) or config[key] < 1:
                raise InputError(f"{name}: no '{key}'. Use a model built like Llama or Qwen.")
        vocabulary, width, layers, mlp_width, heads = (config[key] for key in keys.split())
        shared = config.get("num_key_value_heads") or heads
        head_width = config.get("head_dim") or width // heads
        tied = bool(config.get("tie_word_embeddings"))
        context = config.get("max_position_embeddings")
        return cls(vocabulary, width, layers, mlp_width, heads, shared, head_width, tied, context)

    @property
    def matrices(self) -> dict[str, tuple[int, int]]:
        """The inputs and outputs of each matrix in one layer."""
        queries, keys = self.heads * self.head_width, self.key_value_heads * self.head_width
        return {
            "q_proj": (self.width, queries),
            "k_proj": (self.width, keys),
            "v_proj": (self.width, keys),
            "o_proj": (queries, self.width),
            "gate_proj": (self.width, self.mlp_width),
            "up_proj": (self.width, self.mlp_width),
            "down_proj": (self.mlp_width, self.width),
        }

    @property
    def embedding_parameters(self) -> int:
        return self.vocabulary * self.width * (1 if self.tied else 2)

    @property
    def parameters(self) -> int:
        """All but the norms and biases, which are under a thousandth of a real model."""
        layer = sum(inputs * outputs for inputs, outputs in self.matrices.values())
        return self.embedding_parameters + self.layers * layer


@dataclass(frozen=True, kw_only=True)
class Workload:
    """The settings that decide a run's memory."""

    rows: int  # sequences in one forward and backward pass; DPO has two for each pair
    prompt_tokens: int
    response_tokens: int
    sampled_rows: int = 0  # sequences generated at once; none for SFT and DPO
    rank: int | None = 16  # None trains every weight, with no adapter
    targets: tuple[str, ...] = EVERY_MATRIX
    dropout: bool = False
    value_bytes: int = 4  # of a weight or an activation: 4 for float32, 2 for bfloat16
    four_bit: bool = False  # QLoRA
    optimiser_bytes: int = 8  # for each trained value: AdamW's two float32s, or 2 with 8 bits
    checkpointing: bool = False
    runtime_bytes: int = 750_000_000  # Python, torch and TRL, or CUDA's context and kernels


class MemoryEstimate(NamedTuple):
    """Bytes, by what holds them."""

    weights: int
    adapter: int
    gradients: int
    optimiser: int
    activations: int
    cache: int
    runtime: int

    @property
    def total(self) -> int:
        return sum(self)


def estimate_memory(shape: ModelShape, work: Workload) -> MemoryEstimate:
    """An upper estimate of one process's peak, with every sequence at its longest."""
    adapter = adapter_parameters(shape, work.rank or 0, work.targets)
    trained = shape.parameters if work.rank is None else adapter
    in_layers = shape.parameters - shape.embedding_parameters  # only these are ever quantised
    weights = shape.embedding_parameters * work.value_bytes + round(
        in_layers * (_FOUR_BITS if work.four_bit else work.value_bytes)
    )
    tokens = work.sampled_rows * (work.prompt_tokens + work.response_tokens)
    return MemoryEstimate(
        weights=weights,
        adapter=4 * adapter,  # PEFT keeps it in float32, whatever the weights are
        gradients=trained * (work.value_bytes if work.rank is None else 4),
        optimiser=trained * work.optimiser_bytes,
        activations=round(_SLACK * _activations(shape, work)) + _logits(shape, work),
        cache=tokens * _cached_values(shape) * work.value_bytes,
        runtime=work.runtime_bytes,
    )


def vllm_bytes(shape: ModelShape, tokens: int) -> int:
    """The least that vLLM starts in: its own weights, one pass, and one sequence's cache.

    All are 16-bit, however the trainer holds the model.
    """
    one_pass = VLLM_BATCH_TOKENS * _layer_values(shape)
    return 2 * (shape.parameters + one_pass + tokens * _cached_values(shape))


def adapter_parameters(shape: ModelShape, rank: int, targets: tuple[str, ...]) -> int:
    """LoRA adds rank * (inputs + outputs) values to each matrix that it adapts."""
    sides = sum(sum(sizes) for name, sizes in shape.matrices.items() if name in targets)
    return shape.layers * rank * sides


def _cached_values(shape: ModelShape) -> int:
    """For each token: a key and a value in every layer."""
    return shape.layers * 2 * shape.matrices["k_proj"][1]


def _layer_values(shape: ModelShape) -> int:
    """For each token: both norms' inputs and outputs, attention's, and the gated MLP's."""
    queries, keys = shape.matrices["q_proj"][1], shape.matrices["k_proj"][1]
    return 4 * shape.width + 6 * queries + keys + 4 * shape.mlp_width


def _activations(shape: ModelShape, work: Workload) -> int:
    """What the forward pass keeps for the backward pass."""
    layer = _layer_values(shape)
    if work.rank is not None:
        inputs = [sizes[0] for name, sizes in shape.matrices.items() if name in work.targets]
        layer += work.rank * len(inputs) + 2 * sum(inputs) * work.dropout  # a copy and a mask
    # Checkpointing keeps each layer's input, and rebuilds one layer, with its gradients, at a time.
    kept = shape.layers * shape.width + 2 * layer if work.checkpointing else shape.layers * layer
    tokens = work.rows * (work.prompt_tokens + work.response_tokens)
    return tokens * kept * work.value_bytes


def _logits(shape: ModelShape, work: Workload) -> int:
    """Whole or in tiles, whichever takes more: that depends on the release of TRL."""
    whole = work.rows * work.response_tokens * shape.vocabulary
    tokens = work.rows * (work.prompt_tokens + work.response_tokens)
    tile = min(tokens, _TILE_TOKENS) * min(shape.vocabulary, _TILE_WORDS)
    return 4 * max(_LOGIT_COPIES * whole, _TILE_COPIES * tile)
