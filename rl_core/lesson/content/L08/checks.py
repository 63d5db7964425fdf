"""L08's exercises: GAE, the clipped loss and the actor-critic loss."""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor

from rl_core import maths
from rl_core.lesson.exercise import Case, Exercise, Function

Pair = Callable[[Tensor, Tensor], Tensor]


def _rows(endings: list[str], discount: float, lam: float) -> Case:
    """In `endings`, a row each, X is a terminated step, T a truncated one and B both."""
    rewards = torch.tensor([[1.0, 1.0, 1.0, 0.0], [0.0, -1.0, 2.0, 1.0]])
    values = torch.tensor([[3.0, 3.0, 2.0, 5.0], [1.0, 4.0, -2.0, 0.5]])
    next_values = torch.tensor([[3.0, 2.0, 5.0, 4.0], [4.0, -2.0, 0.5, 6.0]])
    terminated = torch.tensor([[mark in "XB" for mark in row] for row in endings])
    truncated = torch.tensor([[mark in "TB" for mark in row] for row in endings])
    rows, time = terminated.shape
    # After an ending, the next column is a new episode, and not where the step led.
    next_values = torch.where(terminated | truncated, 10.0, next_values[:rows, :time])
    numbers = rewards[:rows, :time], values[:rows, :time], next_values
    return *numbers, terminated, truncated, discount, lam


def _gae(
    no_future: Pair = lambda terminated, truncated: terminated,
    stops: Pair = torch.logical_or,
    decay: Callable[[float, float], float] = lambda discount, lam: discount * lam,
) -> Function:
    def gae(
        rewards: Tensor,
        values: Tensor,
        next_values: Tensor,
        terminated: Tensor,
        truncated: Tensor,
        discount: float,
        lam: float,
    ) -> Tensor:
        deltas = rewards + discount * next_values * ~no_future(terminated, truncated) - values
        zeros, ended = torch.zeros_like(deltas), stops(terminated, truncated)
        return maths.gae(deltas, zeros, zeros, ended, ended, decay(discount, lam), 1.0)

    return gae


def _next_column(rewards: Tensor, values: Tensor, next_values: Tensor, *rest: Any) -> Tensor:
    shifted = torch.cat([values[:, 1:], next_values[:, -1:]], dim=1)
    return maths.gae(rewards, values, shifted, *rest)


def _never(terminated: Tensor, truncated: Tensor) -> Tensor:
    return torch.zeros_like(terminated)


_GAE = Exercise(
    maths.gae,
    cases=[
        _rows(["..X"], 1.0, 0.5),
        _rows(["..."], 0.9, 0.5),
        _rows([".X.."], 0.9, 0.5),
        _rows([".T.."], 0.9, 0.5),
        _rows(["T.B.", ".X.T"], 0.99, 0.8),
    ],
    draw=lambda d: (
        *d.numbers(3, d.rows, d.columns),
        d.flags(),
        d.flags(),
        d.number(0, 1),
        d.number(0, 1),
    ),
    mistakes={
        "time_limit_as_end": _gae(no_future=torch.logical_or),
        "value_after_the_end": _gae(no_future=_never),
        "crosses_episodes": (_gae(stops=_never), _gae(stops=lambda terminated, _: terminated)),
        "next_column": _next_column,
        "decay": (_gae(decay=lambda discount, _: discount), _gae(decay=lambda _, lam: lam)),
        "targets": lambda rewards, values, *rest: maths.gae(rewards, values, *rest) + values,
    },
)


def _steps(ratios: list[float], advantages: list[float]) -> Case:
    old = torch.linspace(-1.5, -0.9, len(ratios))
    return (old + torch.tensor(ratios).log()).requires_grad_(), old, torch.tensor(advantages)


def _smaller(ratio: Tensor, held: Tensor, gain: Tensor) -> Tensor:
    return torch.minimum(ratio * gain, held * gain)


def _ppo(
    objective: Callable[[Tensor, Tensor, Tensor], Tensor] = _smaller,
    ratio_of: Pair = lambda new, old: (new - old).exp(),
) -> Function:
    def loss(new: Tensor, old: Tensor, gain: Tensor, low: float = 0.2, high: float = 0.2) -> Tensor:
        ratio = ratio_of(new, old)
        return -objective(ratio, ratio.clamp(1 - low, 1 + high), gain).mean()

    return loss


def _with_bounds(bounds: Callable[[float, float], tuple[float, float]]) -> Function:
    def loss(new: Tensor, old: Tensor, gain: Tensor, low: float = 0.2, high: float = 0.2) -> Tensor:
        return maths.ppo_loss(new, old, gain, *bounds(low, high))

    return loss


_PPO_LOSS = Exercise(
    maths.ppo_loss,
    cases=[
        _steps([1.1], [2.0]),
        _steps([1.5, 0.5], [2.0, 1.0]),
        _steps([1.5, 0.5], [-2.0, -1.0]),
        (*_steps([1.25, 1.6, 0.85, 0.6, 1.0], [1.0, 0.5, -2.0, -0.7, 0.3]), 0.1, 0.4),
    ],
    draw=lambda d: (
        d.logprobs(d.columns).requires_grad_(),
        d.logprobs(d.columns),
        d.numbers(d.columns),
        d.number(0.1, 0.5),
        d.number(0.1, 0.5),
    ),
    mistakes={
        "sign": lambda *batch: -maths.ppo_loss(*batch),
        "no_clip": _ppo(lambda ratio, held, gain: ratio * gain),
        "no_minimum": _ppo(lambda ratio, held, gain: held * gain),
        "minimum_too_early": _ppo(lambda ratio, held, gain: torch.minimum(ratio, held) * gain),
        "maximum": _ppo(lambda ratio, held, gain: torch.maximum(ratio * gain, held * gain)),
        "bounds": (
            _with_bounds(lambda low, high: (high, low)),
            _with_bounds(lambda low, high: (low, low)),
            _with_bounds(lambda low, high: (high, high)),
            _with_bounds(lambda low, high: (0.2, 0.2)),
        ),
        "not_a_ratio": (
            _ppo(ratio_of=lambda new, old: new - old),
            _ppo(ratio_of=lambda new, old: new / old),
            _ppo(ratio_of=lambda new, old: (old - new).exp()),
        ),
        "summed": lambda new, *rest: len(new) * maths.ppo_loss(new, *rest),
    },
)


def _learned(*values: float) -> Tensor:
    return torch.tensor(values, requires_grad=True)


def _actor_critic(
    advantage: Pair = lambda values, targets: (targets - values).detach(),
    error: Pair = lambda values, targets: targets.detach() - values,
) -> Function:
    def loss(logprobs: Tensor, values: Tensor, targets: Tensor, weight: float = 0.5) -> Tensor:
        actor = -(advantage(values, targets) * logprobs).mean()
        return actor + weight * error(values, targets).square().mean()

    return loss


def _attached(values: Tensor, targets: Tensor) -> Tensor:
    return targets - values


_ACTOR_CRITIC_LOSS = Exercise(
    maths.actor_critic_loss,
    cases=[
        (_learned(-0.5), _learned(3.0), torch.tensor([5.0])),
        (_learned(-0.5, -1.2, -0.1), _learned(3.0, 1.0, 0.0), torch.tensor([5.0, -2.0, 1.0]), 2.0),
        (_learned(-0.7, -0.3), _learned(1.0, 4.0), _learned(2.5, 3.0)),
    ],
    draw=lambda d: (
        d.logprobs(d.rows).requires_grad_(),
        d.numbers(d.rows).requires_grad_(),
        d.numbers(d.rows).requires_grad_(),
        d.number(0, 2),
    ),
    mistakes={
        "advantage_attached": (
            _actor_critic(lambda values, targets: targets.detach() - values),
            _actor_critic(_attached, _attached),
        ),
        "targets_attached": _actor_critic(error=_attached),
        "critic_detached": _actor_critic(error=lambda values, targets: (targets - values).detach()),
        "sign": _actor_critic(lambda values, targets: (values - targets).detach()),
        "no_baseline": _actor_critic(lambda values, targets: targets.detach()),
        "weight_ignored": (
            lambda *batch: maths.actor_critic_loss(*batch[:3]),
            lambda *batch: maths.actor_critic_loss(batch[0], batch[1], batch[2], 1.0),
        ),
    },
)

EXERCISES = {"gae": _GAE, "ppo_loss": _PPO_LOSS, "actor_critic_loss": _ACTOR_CRITIC_LOSS}
