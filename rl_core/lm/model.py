"""A decoder-only transformer, small enough to train on one CPU thread."""

import math
from dataclasses import dataclass, field
from typing import Self

import torch
from pydantic import BaseModel, ConfigDict, Field, PositiveInt, model_validator
from torch import Tensor, nn
from torch.nn import functional

from rl_core import metering
from rl_core.lm.tokenizer import Tokenizer
from rl_core.seeding import random_stream

LONGEST_CONTEXT = 8192


class ModelConfig(BaseModel):
    """The transformer's size. `context` is the most tokens of prompt and response together."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    width: PositiveInt = Field(default=96, le=4096)
    layers: PositiveInt = Field(default=3, le=128)
    heads: PositiveInt = 4
    context: PositiveInt = Field(default=40, le=LONGEST_CONTEXT)

    @model_validator(mode="after")
    def _heads_share_the_width(self) -> Self:
        if self.width % self.heads:
            raise ValueError(f"width ({self.width}) must be a multiple of heads ({self.heads})")
        return self


@dataclass
class Cache:
    """Each layer's keys and values for the tokens read so far, so that none is read twice."""

    layers: dict[int, tuple[Tensor, Tensor]] = field(default_factory=dict)

    def extend(self, layer: int, keys: Tensor, values: Tensor) -> tuple[Tensor, Tensor]:
        if layer in self.layers:
            old_keys, old_values = self.layers[layer]
            keys, values = torch.cat([old_keys, keys], 2), torch.cat([old_values, values], 2)
        self.layers[layer] = keys, values
        return keys, values

    def select(self, rows: Tensor) -> "Cache":
        """A cache of these rows. A row may be named many times, or not at all."""
        return Cache(
            {
                layer: (keys.index_select(0, rows), values.index_select(0, rows))
                for layer, (keys, values) in self.layers.items()
            }
        )


class Block(nn.Module):
    """Attention, then a two-layer network, each added to the running state."""

    def __init__(self, config: ModelConfig, layer: int) -> None:
        super().__init__()
        self.layer, self.heads = layer, config.heads
        self.attention_norm = nn.LayerNorm(config.width, bias=False)
        self.query_key_value = nn.Linear(config.width, 3 * config.width, bias=False)
        self.attention_out = nn.Linear(config.width, config.width, bias=False)
        self.mlp_norm = nn.LayerNorm(config.width, bias=False)
        self.mlp_in = nn.Linear(config.width, 2 * config.width, bias=False)
        self.mlp_out = nn.Linear(2 * config.width, config.width, bias=False)

    def forward(self, state: Tensor, may_attend: Tensor, cache: Cache | None) -> Tensor:
        mixed = self.query_key_value(self.attention_norm(state))
        by_head = mixed.unflatten(-1, (3, self.heads, -1)).unbind(2)
        queries, keys, values = (part.transpose(1, 2) for part in by_head)
        if cache is not None:
            keys, values = cache.extend(self.layer, keys, values)
        attended = functional.scaled_dot_product_attention(queries, keys, values, may_attend)
        state = state + self.attention_out(attended.transpose(1, 2).flatten(2))
        hidden = functional.relu(self.mlp_in(self.mlp_norm(state)))
        result: Tensor = state + self.mlp_out(hidden)
        return result


class TinyLM(nn.Module):
    """Predicts each next token. It carries its tokenizer, so the two cannot be mismatched."""

    def __init__(self, tokenizer: Tokenizer, config: ModelConfig, seed: int = 0) -> None:
        super().__init__()
        self.tokenizer, self.config = tokenizer, config
        with torch.random.fork_rng(devices=[]):  # torch's own initialisers use the global stream
            self.token_embedding = nn.Embedding(len(tokenizer), config.width)
            self.position_embedding = nn.Embedding(config.context, config.width)
            self.blocks = nn.ModuleList(Block(config, layer) for layer in range(config.layers))
            self.final_norm = nn.LayerNorm(config.width, bias=False)
            self.head = nn.Linear(config.width, tokenizer.writable, bias=False)
        self._initialise(random_stream(seed, "weights"))

    @torch.no_grad()
    def _initialise(self, generator: torch.Generator) -> None:
        for module in self.modules():
            if isinstance(module, nn.Linear):
                module.weight.normal_(std=0.02, generator=generator)
            elif isinstance(module, nn.Embedding):
                module.weight.normal_(std=0.3, generator=generator)
        # Waves of a number's value make sums easy to learn; waves of its logarithm, products.
        count = self.config.width // 4
        frequencies = torch.logspace(math.log10(0.03), math.log10(math.pi), count)
        for token, piece in enumerate(self.tokenizer.pieces):
            if piece.strip().isdecimal():
                value = int(piece)
                logarithm = 8 * math.log(max(value, 0.5))
                angles = torch.cat([value * frequencies, logarithm * frequencies])
                waves = torch.cat([angles.sin(), angles.cos()])
                self.token_embedding.weight[token, : len(waves)] = 0.5 * waves

    def forward(
        self, tokens: Tensor, present: Tensor | None = None, cache: Cache | None = None
    ) -> Tensor:
        """Logits for the token after each position: [rows, tokens, vocabulary].

        tokens: [rows, tokens]; with a cache, only those that it has not seen.
        present: [rows, cached and new tokens], false on padding. Without it, nothing is padding.
        """
        logits: Tensor = self.head(self.hidden_states(tokens, present, cache))
        return logits

    def hidden_states(
        self, tokens: Tensor, present: Tensor | None = None, cache: Cache | None = None
    ) -> Tensor:
        """What the head reads, given `forward`'s arguments: [rows, tokens, width]."""
        if present is None:
            cached = cache.layers[0][0].shape[2] if cache and cache.layers else 0
            present = tokens.new_ones(len(tokens), cached + tokens.shape[1], dtype=torch.bool)
        new, total = tokens.shape[1], present.shape[1]
        positions = (present.cumsum(dim=1)[:, -new:] - 1).clamp(min=0)
        columns = torch.arange(total, device=tokens.device)
        rows = columns[-new:, None]
        # Padding attends to itself, since a softmax over nothing would be NaN.
        may_attend = ((columns < rows) & present[:, None, None, :]) | (columns == rows)
        return self.read(tokens, positions, may_attend, cache)

    def read(
        self, tokens: Tensor, positions: Tensor, may_attend: Tensor, cache: Cache | None = None
    ) -> Tensor:
        """The hidden states of tokens in any layout: [rows, tokens, width].

        tokens, positions: [rows, tokens]. may_attend: [rows, 1, tokens, cached and new tokens].
        """
        if (longest := int(positions.max()) + 1) > self.config.context:
            raise ValueError(
                f"{longest} tokens do not fit this model's context of {self.config.context}."
            )
        metering.count("forward_passes")
        metering.count("processed_tokens", tokens.numel())
        state = self.token_embedding(tokens) + self.position_embedding(positions)
        for block in self.blocks:
            state = block(state, may_attend, cache)
        normalised: Tensor = self.final_norm(state)
        return normalised
