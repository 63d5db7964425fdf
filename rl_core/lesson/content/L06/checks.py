"""L06's exercises: the targets of DQN and Double DQN, and syncing the target network."""

from collections.abc import Callable

import torch
from torch import Tensor

from rl_core import maths
from rl_core.lesson.exercise import Exercise, Function

# In each row the two networks prefer different actions. The last row is all negative.
_ONLINE = [[3.0, 1.0, 0.0], [0.2, 0.1, 0.9], [1.0, 4.0, 2.0], [-0.5, -0.7, -0.9]]
_TARGET = [[0.5, 0.8, 0.1], [2.0, -1.0, 1.5], [6.0, 3.0, 5.0], [-3.0, -2.0, -1.0]]


def _batch(rewards: list[float], terminated: list[bool], discount: float) -> tuple[object, ...]:
    online, target = (torch.tensor(q[: len(rewards)]).requires_grad_() for q in (_ONLINE, _TARGET))
    return torch.tensor(rewards), online, target, torch.tensor(terminated), discount


_BATCHES = [
    _batch([0.0], [False], 0.5),
    _batch([-0.04, 1.0], [False, True], 0.95),
    _batch([1.0, 0.0, -1.0, 0.5], [False, False, True, False], 0.9),
]


def _slips(solution: Function) -> dict[str, Function]:
    """Mistakes that both targets invite. Their last two arguments are terminated and discount."""
    return {
        "past_the_end": lambda *batch: solution(*batch[:-2], batch[-2] & False, batch[-1]),
        "flipped_mask": lambda *batch: solution(*batch[:-2], ~batch[-2], batch[-1]),
        "no_discount": lambda *batch: solution(*batch[:-1], 1.0),
        "reward_masked": lambda *batch: solution(*batch) * ~batch[-2],
    }


def _dqn(value_of: Callable[[Tensor], Tensor]) -> Function:
    return lambda rewards, q, ended, discount: rewards + discount * value_of(q) * ~ended


def _double(value_of: Callable[[Tensor, Tensor], Tensor]) -> Function:
    return lambda rewards, online, target, ended, discount: (
        rewards + discount * value_of(online, target) * ~ended
    )


def _picked(chooser: Tensor, scorer: Tensor) -> Tensor:
    return scorer.gather(1, chooser.argmax(dim=1, keepdim=True))[:, 0]


_DQN_TARGET = Exercise(
    maths.dqn_target,
    [(rewards, target, ended, discount) for rewards, _, target, ended, discount in _BATCHES],
    draw=lambda d: (
        d.numbers(d.rows),
        d.numbers().requires_grad_(),
        d.flags(d.rows),
        d.number(0, 1),
    ),
    mistakes={
        **_slips(maths.dqn_target),
        "not_detached": _dqn(lambda q: q.amax(dim=1)),
        "whole_batch": _dqn(lambda q: q.detach().max()),
        "argmax": _dqn(lambda q: q.argmax(dim=1)),
    },
)

_DOUBLE_DQN_TARGET = Exercise(
    maths.double_dqn_target,
    _BATCHES,
    draw=lambda d: (
        d.numbers(d.rows),
        d.untied().requires_grad_(),
        d.numbers().requires_grad_(),
        d.flags(d.rows),
        d.number(0, 1),
    ),
    mistakes={
        **_slips(maths.double_dqn_target),
        "not_detached": _double(_picked),
        "target_alone": _double(lambda online, target: target.detach().amax(dim=1)),
        "online_alone": _double(lambda online, target: online.detach().amax(dim=1)),
        "swapped": _double(lambda online, target: _picked(target, online.detach())),
    },
)

_SYNCED_WEIGHTS = Exercise(
    maths.synced_weights,
    cases=[
        (torch.tensor([1.0]), torch.tensor([3.0]), 0.1),
        (torch.tensor([1.0, -2.0]), torch.tensor([3.0, 0.5]), 1.0),
        (torch.tensor([[0.0, 4.0], [-1.0, 2.0]]), torch.tensor([[8.0, 4.0], [1.0, -2.0]]), 0.02),
    ],
    draw=lambda d: (*d.numbers(2, *d.leading, d.columns), d.number(0.1, 1)),
    mistakes={
        "swapped": lambda target, online, tau: maths.synced_weights(online, target, tau),
        "no_shrink": lambda target, online, tau: target + tau * online,
        "always_hard": lambda target, online, tau: online,
    },
)

EXERCISES = {
    "dqn_target": _DQN_TARGET,
    "synced_weights": _SYNCED_WEIGHTS,
    "double_dqn_target": _DOUBLE_DQN_TARGET,
}
