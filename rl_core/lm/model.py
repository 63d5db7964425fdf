"""A decoder-only transformer, small enough to train on one CPU thread."""

import math
from typing import Literal, Self

import torch
from pydantic import BaseModel, ConfigDict, Field, PositiveInt, model_validator
from torch import Tensor, nn
from torch.nn import functional

from rl_core import metering
from rl_core.lm.branching import BranchingLM, Cache
from rl_core.lm.tokenizer import Tokenizer
from rl_core.seeding import random_stream

LONGEST_CONTEXT = 8192
_NEIGHBOURS = 2


class ModelConfig(BaseModel):
    """The transformer's shape. `context` is the most tokens of prompt and response together.

    `place` is how a token tells where it stands: by an embedding of its `position`, or by
    embeddings of its `neighbours`, the two tokens before it. Those mean the same at any length.
    """

    model_config = ConfigDict(extra="forbid", frozen=True)

    width: PositiveInt = Field(default=96, le=4096)
    layers: PositiveInt = Field(default=3, le=128)
    heads: PositiveInt = 4
    context: PositiveInt = Field(default=40, le=LONGEST_CONTEXT)
    mlp: PositiveInt = Field(default=2, le=16)  # the hidden layer, in widths
    place: Literal["position", "neighbours"] = "position"

    @model_validator(mode="after")
    def _heads_share_the_width(self) -> Self:
        if self.width % self.heads:
            raise ValueError(f"width ({self.width}) must be a multiple of heads ({self.heads})")
        return self


class Block(nn.Module):
    """Attention, then a two-layer network, each added to the running state."""

    def __init__(self, config: ModelConfig, layer: int) -> None:
        super().__init__()
        self.layer, self.heads = layer, config.heads
        self.attention_norm = nn.LayerNorm(config.width, bias=False)
        self.query_key_value = nn.Linear(config.width, 3 * config.width, bias=False)
        self.attention_out = nn.Linear(config.width, config.width, bias=False)
        self.mlp_norm = nn.LayerNorm(config.width, bias=False)
        self.mlp_in = nn.Linear(config.width, config.mlp * config.width, bias=False)
        self.mlp_out = nn.Linear(config.mlp * config.width, config.width, bias=False)

    def forward(self, state: Tensor, may_attend: Tensor, cache: Cache | None) -> Tensor:
        mixed = self.query_key_value(self.attention_norm(state))
        by_head = mixed.unflatten(-1, (3, self.heads, -1)).unbind(2)
        queries, keys, values = (part.transpose(1, 2) for part in by_head)
        if cache is not None:
            keys, values = cache.extend(self.layer, keys, values)
        attended = functional.scaled_dot_product_attention(queries, keys, values, may_attend)
        state = state + self.attention_out(attended.transpose(1, 2).flatten(2))
        hidden = functional.relu(self.mlp_in(self.mlp_norm(state)), inplace=True)
        result: Tensor = state + self.mlp_out(hidden)
        return result


class TinyLM(BranchingLM):
    tokenizer: Tokenizer

    def __init__(self, tokenizer: Tokenizer, config: ModelConfig, seed: int = 0) -> None:
        super().__init__()
        self.tokenizer, self.config, self.context = tokenizer, config, config.context
        with torch.random.fork_rng(devices=[]):  # torch's own initialisers use the global stream
            self.token_embedding = nn.Embedding(len(tokenizer), config.width)
            if config.place == "position":
                self.position_embedding = nn.Embedding(config.context, config.width)
            else:
                self.neighbour_embeddings = nn.ModuleList(
                    nn.Embedding(len(tokenizer), config.width) for _ in range(_NEIGHBOURS)
                )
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

    def read(
        self, tokens: Tensor, positions: Tensor, may_attend: Tensor, cache: Cache | None = None
    ) -> Tensor:
        if (longest := int(positions.max()) + 1) > self.config.context:
            raise ValueError(
                f"{longest} tokens do not fit this model's context of {self.config.context}."
            )
        metering.count("forward_passes")
        metering.count("processed_tokens", tokens.numel())
        seen = tokens if cache is None else cache.note(tokens)
        state = self.token_embedding(tokens) + self._places(seen, positions, may_attend)
        for block in self.blocks:
            state = block(state, may_attend, cache)
        normalised: Tensor = self.final_norm(state)
        return normalised

    def _places(self, seen: Tensor, positions: Tensor, may_attend: Tensor) -> Tensor:
        """What tells each new token where it stands: [rows, tokens, width]."""
        if self.config.place == "position":
            by_position: Tensor = self.position_embedding(positions)
            return by_position
        # A token attends to just those that lead up to it, in order. So in any layout, the one
        # at position p is in the first column by which p + 1 have been attended to.
        attended, places = may_attend[:, 0].cumsum(dim=-1), []
        for back, embedding in enumerate(self.neighbour_embeddings, start=1):
            columns = torch.searchsorted(attended, (positions + 1 - back)[..., None]).squeeze(-1)
            places.append(embedding(seen.gather(1, columns)) * (positions >= back)[..., None])
        return torch.stack(places).sum(dim=0)
