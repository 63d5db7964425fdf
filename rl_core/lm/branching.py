"""Models that can read tokens in any layout, and so read a shared beginning only once."""

from dataclasses import dataclass, field

import torch
from torch import Tensor, nn
from torch.nn import functional

from rl_core.lm.base import LanguageModel
from rl_core.lm.packing import shared_states

_ROOM = 4  # tokens. A cache grows by so many at a time, since growing copies all of it


@dataclass
class Cache:
    """The tokens read so far, with each layer's keys and values, so that none is read twice.

    It is for writing text, and is changed in place: take no gradient through it.
    """

    # Keys and values are [rows, heads, tokens and spare room, width of a head].
    layers: dict[int, tuple[Tensor, Tensor]] = field(default_factory=dict)
    lengths: dict[int, int] = field(default_factory=dict)  # the tokens in each layer
    tokens: Tensor | None = None

    def note(self, tokens: Tensor) -> Tensor:
        """All the tokens so far, with these new ones."""
        self.tokens = tokens if self.tokens is None else torch.cat([self.tokens, tokens], 1)
        return self.tokens

    def extend(self, layer: int, keys: Tensor, values: Tensor) -> tuple[Tensor, Tensor]:
        """All of a layer's keys and values so far, with these new ones."""
        start = self.lengths.get(layer, 0)
        self.lengths[layer] = end = start + keys.shape[2]
        all_keys, all_values = self.layers.get(layer) or (keys[:, :, :0], values[:, :, :0])
        if end > all_keys.shape[2]:
            all_keys, all_values = _grown(all_keys, end), _grown(all_values, end)
            self.layers[layer] = all_keys, all_values
        all_keys[:, :, start:end], all_values[:, :, start:end] = keys, values
        return all_keys[:, :, :end], all_values[:, :, :end]

    def select(self, rows: Tensor) -> "Cache":
        """A cache of these rows. A row may be named many times, or not at all."""
        return Cache(
            {
                layer: (keys.index_select(0, rows), values.index_select(0, rows))
                for layer, (keys, values) in self.layers.items()
            },
            dict(self.lengths),
            None if self.tokens is None else self.tokens.index_select(0, rows),
        )


def _grown(stored: Tensor, tokens: int) -> Tensor:
    rows, heads, old, width = stored.shape
    larger = stored.new_empty(rows, heads, tokens + _ROOM, width)
    larger[:, :, :old] = stored
    return larger


class BranchingLM(LanguageModel):
    """A subclass has a `head`, and writes `read`."""

    head: nn.Linear

    def read(
        self, tokens: Tensor, positions: Tensor, may_attend: Tensor, cache: Cache | None = None
    ) -> Tensor:
        """The hidden states of tokens in any layout: [rows, tokens, width].

        tokens, positions: [rows, tokens]. may_attend: [rows, 1, tokens, cached and new tokens].
        """
        raise NotImplementedError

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
            cached = cache.lengths.get(0, 0) if cache else 0
            present = tokens.new_ones(len(tokens), cached + tokens.shape[1], dtype=torch.bool)
        new, total = tokens.shape[1], present.shape[1]
        positions = (present.cumsum(dim=1)[:, -new:] - 1).clamp(min=0)
        columns = torch.arange(total, device=tokens.device)
        rows = columns[-new:, None]
        # Padding attends to itself, since a softmax over nothing would be NaN.
        may_attend = ((columns < rows) & present[:, None, None, :]) | (columns == rows)
        return self.read(tokens, positions, may_attend, cache)

    def begin(self, prompts: Tensor, present: Tensor) -> "CachedReading":
        cache = Cache()
        return CachedReading(self, cache, present, self(prompts, present, cache)[:, -1])

    def predict(self, tokens: Tensor, present: Tensor, wanted: Tensor) -> tuple[Tensor, Tensor]:
        states, nodes = shared_states(self.read, tokens, present)
        return self.head(states), nodes


@dataclass
class CachedReading:
    model: BranchingLM
    cache: Cache
    present: Tensor
    logits: Tensor

    def advance(self, parents: Tensor, latest: Tensor) -> None:
        if parents.tolist() != list(range(len(self.present))):  # a row ended or split
            self.cache, self.present = self.cache.select(parents), self.present[parents]
        self.present = functional.pad(self.present, (0, 1), value=True)
        self.logits = self.model(latest[:, None], self.present, self.cache)[:, -1]
