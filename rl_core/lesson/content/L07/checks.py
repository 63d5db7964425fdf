"""L07's exercises: the REINFORCE loss, rewards-to-go and a baseline."""

from collections.abc import Callable

import torch
from torch import Tensor

from rl_core import maths
from rl_core.lesson.exercise import Case, Exercise, Function


def _mask(lengths: list[int]) -> Tensor:
    return torch.arange(max(lengths)) < torch.tensor(lengths)[:, None]


def _episodes(logprobs: list[list[float]], weights: list[list[float]], lengths: list[int]) -> Case:
    return torch.tensor(logprobs, requires_grad=True), torch.tensor(weights), _mask(lengths)


def _loss(reduce: Callable[[Tensor, Tensor], Tensor]) -> Function:
    return lambda logprobs, weights, mask: -reduce(weights.detach() * logprobs, mask)


def _not_detached(logprobs: Tensor, weights: Tensor, mask: Tensor) -> Tensor:
    return -maths.masked_sum(weights * logprobs, mask).mean()


def _or_not_detached(*mistakes: Function) -> tuple[Function, ...]:
    """Someone who makes one of these mistakes may well have left out detach() too."""

    def leaky(mistake: Function) -> Function:
        def loss(logprobs: Tensor, weights: Tensor, mask: Tensor) -> Tensor:
            # The loss is linear in the product, so handing it over whole keeps both gradients.
            result: Tensor = mistake(weights * logprobs, torch.ones_like(weights), mask)
            return result

        return loss

    return (*mistakes, *map(leaky, mistakes))


_LOGPROBS = [[-0.2, -1.6, -0.5], [-0.7, -0.1, -2.0]]
_WEIGHTS = [[3.0, -2.0, 1.0], [0.5, 4.0, 9.0]]
_REINFORCE_LOSS = Exercise(
    maths.reinforce_loss,
    cases=[
        _episodes([[-0.5, -1.0]], [[6.0, 1.0]], [2]),
        _episodes(_LOGPROBS, _WEIGHTS, [3, 3]),
        _episodes(_LOGPROBS, _WEIGHTS, [3, 1]),
        (
            torch.tensor(_LOGPROBS, requires_grad=True),
            torch.tensor(_WEIGHTS, requires_grad=True),
            _mask([2, 3]),
        ),
    ],
    draw=lambda d: (d.logprobs().requires_grad_(), d.numbers().requires_grad_(), d.mask()),
    mistakes={
        "sign": _or_not_detached(lambda *batch: -maths.reinforce_loss(*batch)),
        "no_mask": _or_not_detached(_loss(lambda terms, mask: terms.sum(dim=1).mean())),
        "mean_over_time": _or_not_detached(
            _loss(lambda terms, mask: maths.masked_mean(terms, mask).mean()),
            _loss(lambda terms, mask: terms[mask].mean()),
            _loss(lambda terms, mask: (terms * mask).mean()),
        ),
        "summed": _or_not_detached(_loss(lambda terms, mask: terms[mask].sum())),
        "probabilities": lambda logprobs, *rest: maths.reinforce_loss(logprobs.exp(), *rest),
        "no_detach": _not_detached,
    },
)


def _from_the_start(rewards: Tensor, discount: float) -> Tensor:
    return maths.rewards_to_go(rewards * discount ** torch.arange(rewards.shape[1]), 1.0)


_REWARDS_TO_GO = Exercise(
    maths.rewards_to_go,
    cases=[
        (torch.tensor([[5.0, 1.0, 0.0, 5.0]]), 1.0),
        (torch.tensor([[1.0, 0.0, 4.0]]), 0.5),
        (torch.tensor([[0.0, 0.0, 1.0], [-1.0, 2.0, 0.0]]), 0.9),
    ],
    draw=lambda d: (d.numbers(), d.number(0, 1)),
    mistakes={
        "forwards": (
            lambda rewards, discount: maths.rewards_to_go(rewards.flip(1), discount).flip(1),
            lambda rewards, discount: rewards.cumsum(dim=1),
        ),
        "left_reversed": lambda rewards, discount: maths.rewards_to_go(rewards, discount).flip(1),
        "no_discount": lambda rewards, discount: maths.rewards_to_go(rewards, 1.0),
        "own_reward_discounted": lambda r, discount: discount * maths.rewards_to_go(r, discount),
        "from_the_start": _from_the_start,
    },
)


def _baseline(
    count: Callable[[Tensor], Tensor | int] = lambda mask: (mask.sum(dim=0) - 1).clamp(min=1),
    *,
    own: bool = False,
    clears_input: bool = True,
    clears_result: bool = True,
) -> Function:
    def subtract(returns: Tensor, mask: Tensor) -> Tensor:
        returns = returns * mask if clears_input else returns
        result = returns - (returns.sum(dim=0) - (0 if own else returns)) / count(mask)
        return torch.where(mask, result, 0.0) if clears_result else result

    return subtract


_SUBTRACT_BASELINE = Exercise(
    maths.subtract_baseline,
    cases=[
        (torch.tensor([[11.0], [15.0], [7.0]]), _mask([1, 1, 1])),
        (torch.tensor([[11.0, 6.0, 5.0], [15.0, 10.0, 0.0], [7.0, 0.0, 0.0]]), _mask([3, 2, 1])),
        (torch.tensor([[2.0, 99.0], [-3.0, 1.0], [4.0, 2.0], [0.0, 6.0]]), _mask([1, 2, 2, 2])),
    ],
    draw=lambda d: (d.numbers(), d.episodes()),
    mistakes={
        "own_return_included": _baseline(lambda mask: mask.sum(dim=0), own=True),
        "finished_counted": _baseline(lambda mask: len(mask) - 1),
        "padding_added": _baseline(clears_input=False),
        "padding_left": _baseline(clears_result=False),
        "alone": _baseline(lambda mask: mask.sum(dim=0) - 1),
    },
)

EXERCISES = {
    "reinforce_loss": _REINFORCE_LOSS,
    "rewards_to_go": _REWARDS_TO_GO,
    "subtract_baseline": _SUBTRACT_BASELINE,
}
