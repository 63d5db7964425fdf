"""A real model of any architecture, read by its own code and its own cache."""

import inspect
from dataclasses import dataclass
from itertools import groupby
from typing import Any

import torch
import transformers
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from rl_core.lm.packing import unpadded
from rl_core.lm.real.base import RealLM


class PlainLM(RealLM):
    """No padding ever comes before a token, since not every architecture can pass over it."""

    computation = "plain"

    def begin(self, prompts: Tensor, present: Tensor) -> "_PlainReading":
        alike = (rows for _, rows in groupby(unpadded(prompts, present), key=len))
        return _PlainReading(self, [_Batch(prompts.new_tensor([*rows]), {}) for rows in alike])

    def predict(self, tokens: Tensor, present: Tensor, wanted: Tensor) -> tuple[Tensor, Tensor]:
        read = present.any(dim=1)
        read[0] = True  # a batch with nothing to read still gives logits, and a gradient of 0
        rows = [tokens.new_tensor(row or [0]) for row in unpadded(tokens[read], present[read])]
        padded = pad_sequence(rows, batch_first=True)
        with self._reading(padded) as model:
            logits = model(
                input_ids=padded, attention_mask=torch.ones_like(padded), use_cache=False
            ).logits
        places = (read.cumsum(dim=0)[:, None] - 1) * padded.shape[1] + present.cumsum(dim=1) - 1
        used, nodes = places.where(wanted, 0).unique(return_inverse=True)
        return logits.flatten(0, 1).index_select(0, used), nodes

    def next_logits(self, batch: "_Batch") -> Tensor:
        """It reads what the batch's cache lacks, and leaves the new cache there."""
        new = batch.tokens[:, -1:] if batch.caches else batch.tokens
        with self._reading(new) as model:
            spares = "logits_to_keep" in inspect.signature(model.forward).parameters
            options = batch.caches | ({"logits_to_keep": 1} if spares else {})
            output = model(input_ids=new, use_cache=True, **options)
        batch.caches = {k: v for k, v in output.items() if isinstance(v, transformers.Cache)}
        logits: Tensor = output.logits[:, -1]
        return logits


@dataclass
class _Batch:
    tokens: Tensor  # rows of one length
    caches: dict[str, Any]  # by the name under which the model returns its cache, if it has one


class _PlainReading:
    def __init__(self, model: PlainLM, batches: list[_Batch]) -> None:
        self._model = model
        self._read(batches)

    def advance(self, parents: Tensor, latest: Tensor) -> None:
        going = []
        for batch in self._batches:
            own = (parents >= 0) & (parents < len(batch.tokens))
            rows, parents = parents[own], parents - len(batch.tokens)
            if len(rows):
                for cache in batch.caches.values():
                    cache.reorder_cache(rows)
                tokens = torch.cat([batch.tokens[rows], latest[own, None]], dim=1)
                going.append(_Batch(tokens, batch.caches))
        self._read(going)

    def _read(self, batches: list[_Batch]) -> None:
        self._batches = batches
        self.logits = torch.cat([self._model.next_logits(batch) for batch in batches])
