"""L11's exercises: the implicit reward, the DPO loss and label smoothing."""

from collections.abc import Callable

import torch
from torch import Tensor
from torch.nn.functional import logsigmoid

from rl_core import maths
from rl_core.lesson.draws import Draw
from rl_core.lesson.exercise import Exercise, Function


def _tokens(
    policy: list[list[float]], reference: list[list[float]], mask: list[list[int]], beta: float
) -> tuple[Tensor, Tensor, Tensor, float]:
    logprobs = torch.tensor(policy, requires_grad=True)
    return logprobs, torch.tensor(reference), torch.tensor(mask).bool(), beta


_IMPLICIT_REWARD = Exercise(
    maths.implicit_reward,
    cases=[
        _tokens([[-1.0, -0.5]], [[-2.0, -1.5]], [[1, 1]], 0.5),
        _tokens(
            [[-3.0, -0.2, -0.1, -0.4], [-3.0, -2.5, -1.0, -9.0]],
            [[-1.0, -0.7, -0.3, -0.5], [-1.0, -0.5, -1.5, -4.0]],
            [[0, 1, 1, 1], [0, 1, 1, 0]],
            0.1,
        ),
    ],
    draw=lambda d: (d.logprobs().requires_grad_(), d.logprobs(), d.mask(), d.number(0.1, 2)),
    mistakes={
        "no_reference": lambda new, ref, mask, beta: beta * maths.masked_sum(new, mask),
        "inverted": lambda *batch: -maths.implicit_reward(*batch),
        "averaged": lambda new, ref, mask, beta: beta * maths.masked_mean(new - ref, mask),
        "no_mask": lambda new, ref, mask, beta: beta * (new - ref).sum(dim=1),
        "beta": (
            lambda new, ref, mask, beta: maths.masked_sum(new - ref, mask),
            lambda new, ref, mask, beta: maths.masked_sum(new - ref, mask) / beta,
        ),
        "divided_logs": (
            lambda new, ref, mask, beta: beta * maths.masked_sum(new / ref, mask),
            lambda new, ref, mask, beta: beta * maths.masked_sum((new / ref).log(), mask),
        ),
    },
)


def _pairs(chosen: list[float], rejected: list[float]) -> tuple[Tensor, Tensor]:
    return torch.tensor(chosen, requires_grad=True), torch.tensor(rejected, requires_grad=True)


def _drawn_pairs(d: Draw) -> tuple[Tensor, Tensor]:
    return d.numbers(d.rows).requires_grad_(), d.numbers(d.rows).requires_grad_()


_ONE = _pairs([0.4], [-0.6])
_SEVERAL = _pairs([1.0, -2.0, 0.0], [-1.0, -0.5, 0.0])
_EXTREME = _pairs([-60.0, 60.0], [60.0, -60.0])  # sigmoid(-120) is 0 in float32


def _unstable(margins: Tensor) -> Tensor:
    return margins.sigmoid().log()


_DPO_LOSS = Exercise(
    maths.dpo_loss,
    cases=[_ONE, _SEVERAL, _EXTREME],
    draw=_drawn_pairs,
    mistakes={
        "sign": lambda chosen, rejected: -maths.dpo_loss(chosen, rejected),
        "swapped": lambda chosen, rejected: maths.dpo_loss(rejected, chosen),
        "no_log": lambda chosen, rejected: -(chosen - rejected).sigmoid().mean(),
        "summed": lambda chosen, rejected: -logsigmoid(chosen - rejected).sum(),
        "mean_first": lambda chosen, rejected: -logsigmoid((chosen - rejected).mean()),
        "unstable": (
            lambda chosen, rejected: -_unstable(chosen - rejected).mean(),
            lambda chosen, rejected: (rejected - chosen).exp().log1p().mean(),
        ),
    },
)


def _smoothed(per_pair: Callable[[Tensor, float], Tensor]) -> Function:
    return lambda chosen, rejected, smoothing: per_pair(chosen - rejected, smoothing).mean()


_SMOOTHED_DPO_LOSS = Exercise(
    maths.smoothed_dpo_loss,
    cases=[(*_ONE, 0.2), (*_SEVERAL, 0.0), (*_SEVERAL, 0.1), (*_EXTREME, 0.3)],
    draw=lambda d: (*_drawn_pairs(d), d.number(0, 0.5)),
    mistakes={
        "weights_swapped": _smoothed(lambda m, s: -s * logsigmoid(m) - (1 - s) * logsigmoid(-m)),
        "same_margin": _smoothed(lambda m, s: -logsigmoid(m)),
        "full_weight": _smoothed(lambda m, s: -logsigmoid(m) - s * logsigmoid(-m)),
        "sign": (
            _smoothed(lambda m, s: -(1 - s) * logsigmoid(m) + s * logsigmoid(-m)),
            _smoothed(lambda m, s: (1 - s) * logsigmoid(m) + s * logsigmoid(-m)),
        ),
        "unstable": (
            _smoothed(lambda m, s: -(1 - s) * _unstable(m) - s * _unstable(-m)),
            _smoothed(lambda m, s: -(1 - s) * _unstable(m) - s * (1 - m.sigmoid()).log()),
            _smoothed(lambda m, s: -(1 - s) * logsigmoid(m) - s * (1 - m.sigmoid()).log()),
        ),
    },
)

EXERCISES = {
    "implicit_reward": _IMPLICIT_REWARD,
    "dpo_loss": _DPO_LOSS,
    "smoothed_dpo_loss": _SMOOTHED_DPO_LOSS,
}
