"""L09's exercises: their cases, and the mistakes that learners make."""

from collections.abc import Callable

import torch
from torch import Tensor

from rl_core import maths
from rl_core.lesson.draws import Draw
from rl_core.lesson.exercise import Case, Exercise, Function


def _responses(d: Draw) -> Case:
    after_a_prompt = torch.cat([torch.zeros(d.rows, 1).bool(), d.responses()], dim=1)
    shape = after_a_prompt.shape
    return d.numbers(*shape, 3).requires_grad_(), d.indices(3, *shape), after_a_prompt


def _two_logprobs(d: Draw) -> Case:
    policy, reference = d.numbers(2, *d.leading, d.columns, low=-6, high=0)
    return policy.requires_grad_(), reference


_LOGITS = [
    [[2.0, 0.0, 1.0], [0.0, 3.0, -1.0], [1.0, 1.5, 0.0], [0.5, 0.0, 2.0]],
    [[0.0, 1.0, -2.0], [4.0, 0.0, 1.0], [-1.0, 0.0, 2.5], [1.0, 3.0, 0.0]],
]
_SEQUENCE_LOGPROBS = Exercise(
    maths.sequence_logprobs,
    cases=[
        (
            torch.tensor([[[1.0, 0.0], [0.0, 2.0], [3.0, 0.0]]]),
            torch.tensor([[1, 1, 0]]),
            torch.tensor([[False, True, True]]),
        ),
        (
            torch.tensor(_LOGITS, requires_grad=True),
            torch.tensor([[1, 2, 1, 0], [2, 0, 0, 0]]),
            torch.tensor([[False, False, True, True], [False, True, False, False]]),
        ),
    ],
    draw=_responses,
    mistakes={
        "mean": lambda z, tokens, mask: maths.masked_mean(
            maths.next_token_logprobs(z, tokens), mask
        ),
        "no_mask": lambda z, tokens, mask: maths.next_token_logprobs(z, tokens).sum(dim=1),
        "no_shift": lambda z, tokens, mask: maths.masked_sum(
            z.log_softmax(dim=-1).gather(-1, tokens[..., None]).squeeze(-1), mask
        ),
        "one_total": lambda z, tokens, mask: maths.sequence_logprobs(z, tokens, mask).sum(),
    },
)


def _score_at(place: Callable[[Tensor], Tensor]) -> Function:
    """`place` takes the mask, and marks where the score is added."""

    def rewards(scores: Tensor, new: Tensor, old: Tensor, mask: Tensor, weight: float) -> Tensor:
        return -weight * (new - old) * mask + scores[:, None] * place(mask)

    return rewards


def _column(mask: Tensor, index: Tensor | int) -> Tensor:
    return torch.arange(mask.shape[1]) == index


def _unmasked(scores: Tensor, new: Tensor, old: Tensor, mask: Tensor, weight: float) -> Tensor:
    return maths.token_rewards(scores, new, old, mask, weight) - weight * (new - old) * ~mask


_TOKEN_REWARDS = Exercise(
    maths.token_rewards,
    cases=[
        (
            torch.tensor([1.0]),
            torch.tensor([[-1.0, -2.0, -0.5]]),
            torch.tensor([[-2.0, -1.0, -2.5]]),
            torch.tensor([[True, True, True]]),
            0.25,
        ),
        (
            torch.tensor([1.0, 0.5]),
            torch.tensor([[0.0, -1.0, -0.2, -3.0, -1.0], [0.0, -2.0, -0.5, -1.0, -0.1]]),
            torch.tensor([[0.0, -1.4, -1.2, -1.0, -2.0], [0.0, -1.0, -0.3, -2.0, -0.7]]),
            torch.tensor([[0, 1, 1, 0, 0], [0, 0, 1, 1, 1]]).bool(),
            0.5,
        ),
    ],
    draw=lambda d: (d.numbers(d.rows), d.logprobs(), d.logprobs(), d.responses(), d.number(0, 1)),
    mistakes={
        "sign": lambda s, p, q, mask, weight: maths.token_rewards(s, p, q, mask, -weight),
        "no_weight": lambda s, p, q, mask, weight: maths.token_rewards(s, p, q, mask, 1.0),
        "no_mask": _unmasked,
        "score_everywhere": _score_at(lambda mask: mask),
        "last_column": (
            _score_at(lambda mask: _column(mask, mask.shape[1] - 1)),
            _score_at(lambda mask: _column(mask, mask.shape[1] - 1) & mask),
        ),
        "prompt_forgotten": (
            _score_at(lambda mask: _column(mask, mask.sum(dim=1, keepdim=True) - 1)),
            _score_at(lambda mask: _column(mask, mask.sum(dim=1, keepdim=True) - 1) & mask),
        ),
    },
)

_LOGPROBS = [
    (torch.tensor([-1.0, -2.0, -0.5]), torch.tensor([-2.0, -1.5, -0.5])),
    (
        torch.tensor([[-0.1, -3.0], [-1.2, -0.7]], requires_grad=True),
        torch.tensor([[-2.5, -1.0], [-1.0, -0.9]]),
    ),
]
_K1 = Exercise(
    maths.kl_k1,
    _LOGPROBS,
    draw=_two_logprobs,
    mistakes={
        "upside_down": lambda policy, reference: reference - policy,
        "divided": (
            lambda policy, reference: -(reference / policy).log(),
            lambda policy, reference: policy / reference,
        ),
    },
)
_K2 = Exercise(
    maths.kl_k2,
    _LOGPROBS,
    draw=_two_logprobs,
    mistakes={
        "no_half": lambda policy, reference: (reference - policy).square(),
        "squared_ratio": lambda policy, reference: (reference - policy).exp().square() / 2,
    },
)
_K3 = Exercise(
    maths.kl_k3,
    _LOGPROBS,
    draw=_two_logprobs,
    mistakes={
        "upside_down": lambda policy, reference: maths.kl_k3(reference, policy),
        "no_minus_one": lambda policy, reference: maths.kl_k3(policy, reference) + 1,
        "log_added": lambda policy, reference: (reference - policy).expm1() + reference - policy,
    },
)

EXERCISES = {
    "sequence_logprobs": _SEQUENCE_LOGPROBS,
    "token_rewards": _TOKEN_REWARDS,
    "kl_k1": _K1,
    "kl_k2": _K2,
    "kl_k3": _K3,
}
