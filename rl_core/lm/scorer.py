"""A language model that outputs one number a position: a reward model, or a value model."""

import copy

import torch
from torch import Tensor, nn
from torch.nn import functional

from rl_core.lm.model import TinyLM
from rl_core.lm.packing import shared_states
from rl_core.lm.rollout import Author, Rollout


class Scorer(nn.Module):
    """A copy of `model` with a new head. The head starts at zero, and so does every output."""

    def __init__(self, model: TinyLM) -> None:
        super().__init__()
        self.body = copy.deepcopy(model)
        self.head = nn.Parameter(model.head.weight.new_zeros(model.config.width))

    def forward(self, rollout: Rollout) -> Tensor:
        """The output after reading each token, and 0 on padding: [responses, tokens]."""
        present = rollout.authors != Author.PADDING
        states, nodes = shared_states(self.body.read, rollout.tokens, present)
        outputs = (states @ self.head).gather(0, nodes.flatten()).view_as(nodes)
        return torch.where(present, outputs, 0.0)

    def scores(self, rollout: Rollout) -> Tensor:
        """The output at each response's last token, the only one to see it all: [responses]."""
        return self.forward(rollout).gather(1, _last_true(rollout.mask)[:, None]).squeeze(1)

    def values(self, rollout: Rollout) -> Tensor:
        """The output just before each token of the response, else 0: [responses, tokens].

        A baseline must not see the action, so token t gets the output at position t - 1.
        """
        return torch.where(rollout.mask, functional.pad(self.forward(rollout)[:, :-1], (1, 0)), 0.0)


def _last_true(mask: Tensor) -> Tensor:
    return (mask * torch.arange(mask.shape[1], device=mask.device)).amax(dim=1)
