"""L12's exercises: the verifier, two advantages and the GRPO loss."""

import operator
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial

import torch
from torch import Tensor

from rl_core import maths
from rl_core.lesson.content.L00.checks import draw_attempt
from rl_core.lesson.draws import Draw
from rl_core.lesson.exercise import Case, Exercise, Function
from rl_core.tasks import countdown
from rl_core.tasks.countdown import Score


def _score(
    bag: Callable[[Sequence[int]], object] = sorted,
    *,
    correct_needs_numbers: bool = True,
    format_needs_parse: bool = False,
    equals: Callable[[Fraction, int], bool] = operator.eq,
) -> Function:
    def score(response: str, numbers: Sequence[int], target: int) -> Score:
        answer = countdown.extract_answer(response)
        parsed = countdown.parse_expression(answer)
        if parsed is None:
            return Score(answer is not None and not format_needs_parse, False, False)
        fits, value = bag(parsed.numbers) == bag(numbers), parsed.value
        reaches = value is not None and equals(value, target)
        return Score(True, fits, reaches and (fits or not correct_needs_numbers))

    return score


def _attempt(d: Draw) -> Case:
    response, problem = draw_attempt(d)
    return response, problem.numbers, problem.target


_SCORE = Exercise(
    countdown.score,
    cases=[
        ("<answer>(4+2)*3</answer>", (2, 3, 4), 18),
        ("<answer>2+3+4</answer>", (2, 3, 4), 18),
        ("<answer>18</answer>", (2, 3, 4), 18),
        ("<answer>(4+2)*3", (2, 3, 4), 18),
        ("<answer>(4+2)*3=18</answer>", (2, 3, 4), 18),
        ("<answer>2+3+4</answer><answer>(4+2)*3</answer>", (2, 3, 4), 18),
        ("<think>7+5=12</think><answer>(7+5)/6</answer>", (5, 6, 7), 2),
        ("<answer>7+5</answer>", (5, 5, 7), 12),
        ("<answer>7+7-5</answer>", (5, 5, 7), 9),
        ("<answer>2*3*4</answer>", (2, 3, 4), 18),
        ("<answer>(17+20)/9</answer>", (9, 17, 20), 4),
        ("<answer>(2-3)*4</answer>", (2, 3, 4), 4),
        ("<answer>7/(5-5)</answer>", (5, 5, 7), 7),
    ],
    draw=_attempt,
    mistakes={
        "sets": _score(set),
        "order": _score(list),
        "no_number_check": _score(lambda numbers: None),
        "not_nested": _score(correct_needs_numbers=False),
        "format_too_strict": _score(format_needs_parse=True),
        "rounded": _score(equals=lambda value, target: int(value) == target),
        "at_least": _score(equals=operator.ge),
    },
)

_REWARDS = [
    (torch.tensor([[1.0, 0.0, 0.0, 0.0]]),),
    (torch.tensor([[1.0, 0.0, 0.0, 0.0], [1.0, 1.0, 0.5, 0.5]]),),
    (torch.tensor([[1.0, 1.0, 1.0, 1.0], [0.0, 0.25, 0.5, 1.0]]),),
    (torch.tensor([[0.0, 0.3, 1.0], [0.5, 0.5, 0.3], [1.0, 0.0, 1.0]]),),
]


def _centred(rewards: Tensor, dim: int | None = 1) -> Tensor:
    return rewards - rewards.mean(dim=dim, keepdim=True)


def _std(rewards: Tensor, dim: int | None = 1, correction: int = 1) -> Tensor:
    return rewards.std(dim=dim, keepdim=True, correction=correction)


def _for_each_eps(mistake: Function) -> tuple[Function, ...]:
    """For a mistake whose result depends on which small number the learner chose."""
    return tuple(partial(mistake, eps=eps) for eps in (1e-4, 1e-5, 1e-6, 1e-8))


_GROUP_ADVANTAGES = Exercise(
    maths.group_advantages,
    [*_REWARDS, (*_REWARDS[0], 1.0)],
    draw=lambda d: (d.indices(5) / 4 - d.randrange(2), d.choice([1e-4, 0.1, 0.5])),
    mistakes={
        "across_groups": (
            lambda r: _centred(r, None) / (_std(r, None) + 1e-4),
            lambda r: _centred(r) / (_std(r, None) + 1e-4),
            *_for_each_eps(lambda r, eps: _centred(r, None) / (_std(r) + eps)),
        ),
        "wrong_axis": lambda r: _centred(r, 0) / (_std(r, 0) + 1e-4),
        "no_std": _centred,
        "no_mean": _for_each_eps(lambda r, eps: r / (_std(r) + eps)),
        "no_eps": lambda r: _centred(r) / _std(r),
        "eps_unused": (
            lambda r, eps=1e-4: maths.group_advantages(r),
            lambda r: maths.group_advantages(r),
        ),
        "eps_misplaced": (
            lambda r, eps=1e-4: _centred(r) / _std(r).clamp(min=eps),
            lambda r, eps=1e-8: _centred(r) / (_std(r) ** 2 + eps).sqrt(),
        ),
        "population_std": lambda r: _centred(r) / (_std(r, correction=0) + 1e-4),
        "variance": _for_each_eps(lambda r, eps: _centred(r) / (_std(r) ** 2 + eps)),
    },
    tolerance=2e-3,  # wide enough for another small default of eps
)

_LEAVE_ONE_OUT = Exercise(
    maths.leave_one_out_advantages,
    _REWARDS,
    draw=lambda d: (d.numbers(),),
    mistakes={
        "own_reward_included": (
            _centred,
            lambda r: r - r.sum(dim=1, keepdim=True) / (r.shape[1] - 1),
        ),
        "divided_by_group": lambda r: r - (r.sum(dim=1, keepdim=True) - r) / r.shape[1],
        "baseline_only": lambda r: r - maths.leave_one_out_advantages(r),
        "normalised": lambda r: maths.leave_one_out_advantages(r) / (_std(r) + 1e-4),
    },
)


def _per_response(values: Tensor, mask: Tensor) -> Tensor:
    return maths.masked_mean(values, mask).mean()


def _loss(
    choose: Callable[[Tensor, Tensor], Tensor] = torch.minimum,
    average: Callable[[Tensor, Tensor], Tensor] = _per_response,
    ratio_of: Callable[[Tensor, Tensor], Tensor] = lambda new, old: (new - old).exp(),
) -> Function:
    def loss(new: Tensor, old: Tensor, gains: Tensor, mask: Tensor, clip: float = 0.2) -> Tensor:
        ratio, gain = ratio_of(new, old), gains[:, None]
        return -average(choose(ratio * gain, ratio.clamp(1 - clip, 1 + clip) * gain), mask)

    return loss


def _min_before_advantage(
    new: Tensor, old: Tensor, gains: Tensor, mask: Tensor, clip: float = 0.2
) -> Tensor:
    return -_per_response((new - old).exp().clamp(max=1 + clip) * gains[:, None], mask)


def _batch(ratios: list[list[float]], gains: list[float], lengths: list[int]) -> tuple[Tensor, ...]:
    log_ratio = torch.tensor(ratios).log()
    old = torch.full(log_ratio.shape, -1.0)
    mask = torch.arange(log_ratio.shape[1]) < torch.tensor(lengths)[:, None]
    return (old + log_ratio).requires_grad_(), old, torch.tensor(gains), mask


_MIXED = [[1.5, 0.6, 1.1, 0.9], [1.5, 0.6, 1.1, 2.0], [0.7, 1.3, 2.0, 0.5]]
_GRPO_LOSS = Exercise(
    maths.grpo_loss,
    cases=[
        _batch([[1.0, 1.0, 1.0], [1.0, 1.0, 1.0]], [1.5, -0.5], [3, 1]),
        _batch([[1.5, 0.6, 1.1], [1.5, 0.6, 2.0]], [1.0, -1.0], [3, 2]),
        _batch(_MIXED, [0.7, -1.2, 0.4], [4, 3, 2]),
        (*_batch(_MIXED, [-0.7, 1.2, 0.4], [2, 3, 4]), 0.05),
    ],
    draw=lambda d: (
        d.logprobs().requires_grad_(),
        d.logprobs(),
        d.numbers(d.rows),
        d.mask(),
        d.number(0.1, 0.5),
    ),
    mistakes={
        "sign": lambda *batch: -maths.grpo_loss(*batch),
        "no_clip": _loss(choose=lambda plain, clipped: plain),
        "no_minimum": _loss(choose=lambda plain, clipped: clipped),
        "maximum": _loss(choose=torch.maximum),
        "minimum_too_early": _min_before_advantage,
        "fixed_clip": lambda *batch: maths.grpo_loss(*batch[:4]),
        "no_mask": (
            _loss(average=lambda values, mask: values.mean()),
            _loss(average=lambda values, mask: (values * mask).mean()),
        ),
        "token_mean": _loss(average=lambda values, mask: values[mask].mean()),
        "summed": (
            _loss(average=lambda values, mask: maths.masked_sum(values, mask).mean()),
            _loss(average=lambda values, mask: maths.masked_mean(values, mask).sum()),
        ),
        "no_exp": (
            _loss(ratio_of=lambda new, old: new - old),
            _loss(ratio_of=lambda new, old: new / old),
        ),
        "inverted_ratio": _loss(ratio_of=lambda new, old: (old - new).exp()),
    },
)

EXERCISES = {
    "score": _SCORE,
    "group_advantages": _GROUP_ADVANTAGES,
    "leave_one_out_advantages": _LEAVE_ONE_OUT,
    "grpo_loss": _GRPO_LOSS,
}
