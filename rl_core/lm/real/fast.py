"""A real model that reads a shared beginning once, as the tiny model does."""

import inspect
from typing import Any

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from rl_core.lm.branching import BranchingLM, Cache, CachedReading
from rl_core.lm.packing import count_nodes, shared_states, unpadded
from rl_core.lm.real.base import RealLM

# In these, a token meets the others only in attention, and the logits are the head's output.
ARCHITECTURES = ("gpt2", "gpt_neox", "llama", "mistral", "olmo2", "qwen2", "qwen3", "smollm3")
_FIXED_ROTATIONS = ("default", "linear", "llama3", "yarn")  # others change with a text's length


def suits(description: Any) -> bool:
    """Whether our positions and our mask say all that this model needs of a token's place."""
    rotation = (getattr(description, "rope_parameters", None) or {}).get("rope_type", "default")
    return (
        description.model_type in ARCHITECTURES
        and rotation in _FIXED_ROTATIONS
        and not getattr(description, "sliding_window", None)
    )


class FastLM(RealLM, BranchingLM):
    computation = "fast"

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.head = self.peft.get_output_embeddings()
        body = self.peft.get_base_model().base_model
        renamed = "cache" in inspect.signature(body.forward).parameters  # in transformers 5.27
        self._cache_argument = "cache" if renamed else "past_key_values"

    def read(
        self, tokens: Tensor, positions: Tensor, may_attend: Tensor, cache: Cache | None = None
    ) -> Tensor:
        with self._reading(tokens) as model:
            states: Tensor = model.base_model(
                input_ids=tokens,
                position_ids=positions,
                attention_mask=torch.where(may_attend, 0.0, -torch.inf),  # added to the scores
                use_cache=cache is not None,
                **{self._cache_argument: cache and _ForTransformers(cache)},
            ).last_hidden_state
        return states

    def begin(self, prompts: Tensor, present: Tensor) -> CachedReading:
        """What all prompts start with, such as a system prompt, is read once for them all."""
        rows, cache = unpadded(prompts, present), Cache()
        columns = zip(*(row[:-1] for row in rows), strict=False)
        shared = next((n for n, column in enumerate(columns) if len({*column}) > 1), None)
        shared = min(map(len, rows)) - 1 if shared is None else shared
        if shared and len(rows) > 1:
            self.hidden_states(prompts.new_tensor([rows[0][:shared]]), cache=cache)
            cache = cache.select(prompts.new_zeros(len(rows)))
            # The padding now stands after the shared tokens. The mask hides it there as well.
            rests = [present.new_ones(len(row) - shared) for row in rows]
            rest = pad_sequence(rests, batch_first=True, padding_side="left")
            prompts = prompts[:, -rest.shape[1] :]
            present = torch.cat([rest.new_ones(len(rows), shared), rest], dim=1)
        logits = self.head(self.hidden_states(prompts, present, cache)[:, -1])
        return CachedReading(self, cache, present, logits)

    def predict(self, tokens: Tensor, present: Tensor, wanted: Tensor) -> tuple[Tensor, Tensor]:
        """With so large a vocabulary, the head is a fifth of the work. Prompts are spared it."""
        states, nodes = shared_states(self.read, tokens, present, self.scored_at_once or 1)
        used, nodes = nodes.where(wanted, 0).unique(return_inverse=True)
        return self.head(states.index_select(0, used)), nodes

    def tokens_read(self, rows: list[list[int]]) -> int:
        return count_nodes(rows)


class _ForTransformers:
    """Our cache, under the name by which an attention layer calls it."""

    def __init__(self, cache: Cache) -> None:
        self._cache = cache

    def update(
        self, keys: Tensor, values: Tensor, layer: int, *_: Any, **__: Any
    ) -> tuple[Tensor, Tensor]:
        return self._cache.extend(layer, keys, values)
