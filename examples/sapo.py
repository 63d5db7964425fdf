"""A loss from a paper: Soft Adaptive Policy Optimization (Qwen Team, 2025, arXiv:2511.20347).

GRPO's clip cuts a token's gradient off once its ratio r has moved too far. SAPO lets it fade:

    J = mean over responses of mean over tokens of (4 / tau) * sigmoid(tau * (r - 1)) * A

At r = 1 the gate's slope is 1, as that of r itself is. So the two losses differ only from the
second update on a batch. This sets them against each other, with eight updates a batch:

    rl-core compare tiny-grpo tiny-grpo,loss=sapo --code examples/sapo.py --set steps=40 epochs=4
"""

import torch
from torch import Tensor

from rl_core import algorithms, maths

# The paper's values. Pushing a token down lifts all the others, so that gate closes sooner.
TAU_POSITIVE, TAU_NEGATIVE = 1.0, 1.05


@algorithms.register_loss("sapo")
def sapo(logprobs: Tensor, old_logprobs: Tensor, advantages: Tensor, mask: Tensor) -> Tensor:
    """advantages: [responses]. The rest: [responses, tokens], with `mask` true on the model's."""
    ratio = maths.token_ratio(logprobs, old_logprobs, mask)
    advantages = advantages[:, None]
    tau = torch.where(advantages > 0, TAU_POSITIVE, TAU_NEGATIVE)
    gate = 4 / tau * torch.sigmoid(tau * (ratio - 1))
    return -maths.response_mean(gate * advantages, mask)
