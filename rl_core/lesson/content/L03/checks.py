"""L03's exercises: the incremental mean, and three ways to choose an arm."""

import math
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

from rl_core import maths
from rl_core.lesson.draws import Draw
from rl_core.lesson.exercise import Case, Exercise, Function


def _tensors(*values: object) -> tuple[Tensor, ...]:
    return tuple(map(torch.tensor, values))


_INCREMENTAL_MEAN = Exercise(
    maths.incremental_mean,
    cases=[
        _tensors(0.5, 5.0, 1.0),
        _tensors(0.0, 1.0, 1.0),
        _tensors([0.25, 0.8, -1.0], [5.0, 2.0, 10.0], [0.0, 0.3, 4.0]),
    ],
    draw=lambda d: (d.numbers(), 1.0 + d.indices(20), d.numbers()),
    mistakes={
        "counted_twice": lambda mean, count, reward: mean + (reward - mean) / (count + 1),
        "no_error": lambda mean, count, reward: mean + reward / count,
        "sign": lambda mean, count, reward: mean - (reward - mean) / count,
        "change_only": lambda mean, count, reward: (reward - mean) / count,
        "halfway": lambda mean, count, reward: (mean + reward) / 2,
    },
)


def _best(values: Tensor) -> Tensor:
    return (values == values.amax(dim=-1, keepdim=True)).float()


def _mixed_with(greedy: Callable[[Tensor], Tensor]) -> Function:
    return lambda values, epsilon: epsilon / values.shape[-1] + (1 - epsilon) * greedy(values)


def _others_only(values: Tensor, epsilon: float) -> Tensor:
    greedy = maths.epsilon_greedy(values, 0.0)
    return torch.where(greedy > 0, (1 - epsilon) * greedy, epsilon / (values.shape[-1] - 1))


def _best_of_all_rows(values: Tensor) -> Tensor:
    best = (values == values.max()).float()
    return best / best.sum(dim=-1, keepdim=True)


_EPSILON_GREEDY = Exercise(
    maths.epsilon_greedy,
    cases=[
        (torch.tensor([0.2, 0.6, 0.0, 0.5, 0.1]), 0.1),
        (torch.tensor([0.0, 0.0, 0.0, 0.0]), 0.0),
        (torch.tensor([0.5, 0.1, 0.5, 0.3]), 0.2),
        (torch.tensor([[0.1, 0.9, 0.3], [-0.4, -0.7, -0.4]]), 0.3),
    ],
    draw=lambda d: (d.numbers(*d.leading, d.columns, low=-0.2, high=0.2), d.number(0, 1)),
    mistakes={
        "first_tie": _mixed_with(lambda v: functional.one_hot(v.argmax(dim=-1), v.shape[-1])),
        "ties_not_shared": _mixed_with(_best),
        "across_runs": (
            _mixed_with(_best_of_all_rows),
            _mixed_with(lambda v: _best(v) / _best(v).sum()),
            _mixed_with(lambda v: (v == v.max()) / (v == v.max()).sum()),
        ),
        "others_only": _others_only,
        "epsilon_not_shared": lambda v, e: e + (1 - e) * maths.epsilon_greedy(v, 0.0),
        "swapped": lambda values, epsilon: maths.epsilon_greedy(values, 1 - epsilon),
    },
)


def _with_bonus(bonus: Callable[[Tensor, int, float], Tensor]) -> Function:
    return lambda values, counts, step, c: torch.where(
        counts > 0, values + bonus(counts, step, c), math.inf
    )


def _pulls(d: Draw) -> Case:
    shape = (*d.leading, d.columns)
    counts = d.indices(4, *shape)
    return d.numbers(*shape), counts.float(), d.choice([1, d.randint(2, 50)]), d.number(0.1, 2)


_UCB = Exercise(
    maths.ucb_scores,
    cases=[
        (*_tensors([0.6, 0.5], [90.0, 9.0]), 100, 0.5),
        (*_tensors([[0.5, 1.0, 0.0], [0.0, 0.4, 1.0]], [[4.0, 2.0, 0.0], [0.0, 5.0, 1.0]]), 7, 2.0),
        (*_tensors([0.0, 0.0], [0.0, 0.0]), 1, 0.5),
    ],
    draw=_pulls,
    mistakes={
        "untried": (
            lambda values, counts, step, c: values + c * (math.log(step) / counts).sqrt(),
            lambda values, counts, step, c: values + c * (math.log(step) / counts.clamp(1)).sqrt(),
        ),
        "no_root": _with_bonus(lambda counts, step, c: c * math.log(step) / counts),
        "no_log": _with_bonus(lambda counts, step, c: c * (step / counts).sqrt()),
        "c_misplaced": (
            _with_bonus(lambda counts, step, c: (c * math.log(step) / counts).sqrt()),
            _with_bonus(lambda counts, step, c: (math.log(step) / counts).sqrt()),
        ),
        "sign": _with_bonus(lambda counts, step, c: -c * (math.log(step) / counts).sqrt()),
    },
)


def _update_with(score: Callable[[Tensor, Tensor], Tensor]) -> Function:
    """`score` is given the one-hot action and the logits."""

    def update(
        logits: Tensor, action: Tensor, reward: Tensor, baseline: Tensor, step_size: float
    ) -> Tensor:
        chosen = functional.one_hot(action, logits.shape[-1])
        return logits + step_size * (reward - baseline)[..., None] * score(chosen, logits)

    return update


def _pull(d: Draw) -> Case:
    runs = d.leading
    action = d.indices(d.columns, *runs, 1)[..., 0]
    return d.numbers(*runs, d.columns), action, *d.numbers(2, *runs), d.number(0.1, 1)


def _rows_only(logits: Tensor, action: Tensor, reward: Tensor, *rest: Any) -> Tensor:
    return maths.gradient_bandit_update(logits, action, reward[:, None][:, 0], *rest)


_update = maths.gradient_bandit_update
_GRADIENT_BANDIT = Exercise(
    _update,
    cases=[
        (*_tensors([[0.0, 0.0]], [0], [1.0], [0.6]), 0.5),
        (*_tensors([[2.0, 1.0, 0.0], [0.0, -1.0, 0.5]], [1, 0], [1.0, 0.0], [0.25, 0.5]), 0.3),
        (*_tensors([0.0, 1.0, -1.0], 2, 1.0, 0.25), 0.5),
    ],
    draw=_pull,
    mistakes={
        "sign": _update_with(lambda chosen, logits: logits.softmax(dim=-1) - chosen),
        "no_baseline": lambda z, action, r, b, step_size: _update(z, action, r, 0 * b, step_size),
        "chosen_only": (
            _update_with(lambda chosen, logits: chosen),
            _update_with(lambda chosen, logits: chosen * (1 - logits.softmax(dim=-1))),
        ),
        "no_softmax": _update_with(lambda chosen, logits: chosen - logits),
        "across_runs": _update_with(lambda chosen, logits: chosen - logits.softmax(dim=0)),
        "change_only": lambda logits, *rest: _update(logits, *rest) - logits,
        "rows_only": _rows_only,
    },
)

EXERCISES = {
    "incremental_mean": _INCREMENTAL_MEAN,
    "epsilon_greedy": _EPSILON_GREEDY,
    "ucb_scores": _UCB,
    "gradient_bandit_update": _GRADIENT_BANDIT,
}
