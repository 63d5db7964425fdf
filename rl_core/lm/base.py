"""What sampling and scoring need of a language model, be it the tiny one or a real one."""

import copy
from typing import Protocol, Self

import torch
from torch import Tensor, nn

from rl_core.lm.tokenizer import BaseTokenizer


class Reading(Protocol):
    """Rows of text that a model is in the middle of."""

    logits: Tensor  # of each row's next token: [rows, vocabulary]

    def advance(self, parents: Tensor, latest: Tensor) -> None:
        """From now on, row i is row `parents[i]` followed by `latest[i]`. `parents` is sorted."""


class LanguageModel(nn.Module):
    """Predicts each next token. It carries its tokenizer, so the two cannot be mismatched."""

    tokenizer: BaseTokenizer
    context: int  # the most tokens of prompt and response together
    # These bound a large model's memory: the tokens whose activations are kept for a gradient at
    # one time, and the tokens in the sampler's cache. None is no limit.
    scored_at_once: int | None = None
    cached_at_once: int | None = None

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    def begin(self, prompts: Tensor, present: Tensor) -> Reading:
        """Read prompts that are padded on the left. Both are [rows, tokens]."""
        raise NotImplementedError

    def predict(self, tokens: Tensor, present: Tensor, wanted: Tensor) -> tuple[Tensor, Tensor]:
        """Logits, [nodes, vocabulary], and the node of each token, [rows, tokens].

        Where `wanted` is true, `logits[nodes]` are those of the token that comes next.
        """
        raise NotImplementedError

    def tokens_read(self, rows: list[list[int]]) -> int:
        """How many `predict` reads for these rows."""
        return len(rows) * max(map(len, rows))

    def reference(self) -> Self:
        """The model as it is before training, which no gradient reaches."""
        return copy.deepcopy(self).requires_grad_(False)
