"""What a real model is to a trainer: a `LanguageModel` whose only state is its adapter."""

import copy
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

import torch
from torch import Tensor

from rl_core import metering
from rl_core.lm.base import LanguageModel
from rl_core.lm.real.loading import save_adapter
from rl_core.lm.real.memory import tokens_at_once
from rl_core.lm.real.tokenizing import ChatTokenizer

_NO_LIMIT = 2**30  # for a model with no positions to run out of


class RealLM(LanguageModel):
    """`peft` is PEFT's model, with dropout off. `origin` says where its frozen weights are from."""

    tokenizer: ChatTokenizer
    computation: str  # `fast` or `plain`, for the card

    def __init__(self, peft: Any, tokenizer: ChatTokenizer, origin: Mapping[str, Any]) -> None:
        super().__init__()
        self.peft, self.tokenizer, self.origin = peft.eval(), tokenizer, origin
        self._adapter = {name: p for name, p in peft.named_parameters() if p.requires_grad}
        self._is_reference = False
        description = peft.config.get_text_config()
        self.context = getattr(description, "max_position_embeddings", None) or _NO_LIMIT
        self.scored_at_once, self.cached_at_once = tokens_at_once(description)

    def reference(self) -> Self:
        """The same weights, with the adapter switched off. So it takes no memory."""
        view = copy.copy(self)
        view._is_reference = True
        return view

    def state_dict(self) -> dict[str, Tensor]:  # type: ignore[override]
        return {name: weights.detach() for name, weights in self._adapter.items()}

    def load_state_dict(self, state: Mapping[str, Tensor]) -> None:  # type: ignore[override]
        self.peft.load_state_dict({name: state[name] for name in self._adapter}, strict=False)

    def save_adapter(self, folder: Path) -> None:
        save_adapter(self.peft, self.origin, folder)

    @contextmanager
    def _reading(self, tokens: Tensor) -> Iterator[Any]:
        """The transformers model, for one pass over these tokens."""
        metering.count("forward_passes")
        metering.count("processed_tokens", tokens.numel())
        if self._is_reference:
            with torch.no_grad(), self.peft.disable_adapter():
                yield self.peft.get_base_model()
        else:
            yield self.peft.get_base_model()
