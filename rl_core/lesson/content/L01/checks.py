"""L01's exercises: log-softmax, KL, the score-function gradient and entropy."""

import math

import torch
from torch import Tensor
from torch.nn import functional

from rl_core import maths
from rl_core.lesson.draws import Draw
from rl_core.lesson.exercise import Case, Exercise


def _unshifted(logits: Tensor) -> Tensor:
    return logits - logits.exp().sum(dim=-1, keepdim=True).log()


def _log_of_ratio(logits: Tensor) -> Tensor:
    return (logits.exp() / logits.exp().sum(dim=-1, keepdim=True)).log()


def _shifted(logits: Tensor) -> Tensor:
    return logits - logits.amax(dim=-1, keepdim=True)


_LOG_SOFTMAX = Exercise(
    maths.log_softmax,
    cases=[
        (torch.tensor([2.0, 1.0, 0.0], requires_grad=True),),
        (torch.tensor([102.0, 101.0, 100.0]),),
        (torch.tensor([0.0, -200.0]),),
        (torch.tensor([[2.0, 1.0, 0.0], [0.5, 0.5, -3.0]]),),
        (torch.tensor([[302.0, 301.0, 300.0], [-300.0, -301.0, -304.0]]),),
    ],
    draw=lambda d: ((d.numbers(*d.leading, d.columns) * d.choice([1, 40])).requires_grad_(),),
    mistakes={
        "overflow": (_unshifted, _log_of_ratio),
        "log_last": lambda logits: logits.softmax(dim=-1).log(),
        "no_log": lambda logits: logits.softmax(dim=-1),
        "half_shifted": lambda logits: logits - _shifted(logits).logsumexp(dim=-1, keepdim=True),
        "one_maximum": lambda logits: _unshifted(logits - logits.max()),
        "one_sum": (
            lambda logits: _shifted(logits) - _shifted(logits).exp().sum().log(),
            lambda logits: logits.flatten().log_softmax(dim=0).view_as(logits),
        ),
    },
)


def _logs(*distributions: list[float] | list[list[float]]) -> tuple[Tensor, ...]:
    return tuple(torch.tensor(distribution).log() for distribution in distributions)


def _distribution(d: Draw, impossible: bool) -> Tensor:
    weights = 1.0 + d.indices(9, *d.leading, d.columns)
    if impossible:
        weights[..., d.randrange(d.columns)] *= d.randrange(2)
    return (weights / weights.sum(dim=-1, keepdim=True)).log()


def _two_distributions(d: Draw) -> Case:
    """Gradients count only where nothing is impossible: any guard for p = 0 will do."""
    impossible = d.random() < 0.5
    return tuple(_distribution(d, impossible).requires_grad_(not impossible) for _ in "pq")


_KL = Exercise(
    maths.kl_divergence,
    cases=[
        _logs([0.5, 0.5], [0.9, 0.1]),
        tuple(log.requires_grad_() for log in _logs([0.7, 0.2, 0.1], [0.2, 0.3, 0.5])),
        _logs([[0.7, 0.2, 0.1], [0.1, 0.1, 0.8]], [[0.7, 0.2, 0.1], [0.3, 0.4, 0.3]]),
        (*_logs([0.5, 0.5]), torch.tensor([0.0, -200.0])),
        _logs([0.5, 0.5, 0.0], [0.25, 0.25, 0.5]),
        _logs([1.0, 0.0], [1.0, 0.0]),
        _logs([0.5, 0.5], [1.0, 0.0]),
    ],
    draw=_two_distributions,
    # That of the logits behind them, so an answer is free to normalise its arguments again.
    gradient=lambda log_p, gradient: gradient - log_p.exp() * gradient.sum(dim=-1, keepdim=True),
    mistakes={
        "swapped": lambda log_p, log_q: maths.kl_divergence(log_q, log_p),
        "sign": lambda log_p, log_q: -maths.kl_divergence(log_p, log_q),
        "no_exp": lambda log_p, log_q: (log_p * (log_p - log_q)).sum(dim=-1),
        "unweighted": (
            lambda log_p, log_q: (log_p - log_q).sum(dim=-1),
            lambda log_p, log_q: (log_p - log_q).mean(dim=-1),
        ),
        "averaged": lambda log_p, log_q: maths.kl_divergence(log_p, log_q) / log_p.shape[-1],
        "one_sum": lambda log_p, log_q: maths.kl_divergence(log_p, log_q).sum(),
        "ratio": lambda log_p, log_q: maths.kl_divergence(log_p, log_q.exp().log()),
        "impossible": lambda log_p, log_q: (log_p.exp() * (log_p - log_q)).sum(dim=-1),
        "infinite": lambda log_p, log_q: maths.kl_divergence(
            log_p, log_q.where(log_q.isfinite(), log_p)
        ),
    },
)


def _gradient_with(subtracted: Tensor, actions: Tensor, rewards: Tensor) -> Tensor:
    scores = functional.one_hot(actions, len(subtracted)) - subtracted
    return (rewards[:, None] * scores).mean(dim=0)


_estimate = maths.score_function_gradient
_SCORE_FUNCTION = Exercise(
    _estimate,
    cases=[
        (*_logs([0.5, 0.3, 0.2]), torch.tensor([1]), torch.tensor([1.0])),
        (*_logs([0.5, 0.3, 0.2]), torch.tensor([1, 0]), torch.tensor([1.0, 0.0])),
        (
            torch.tensor([2.0, 1.0, 0.0]),
            torch.tensor([0, 2, 0, 1]),
            torch.tensor([0.5, 2.0, 1.0, -1.0]),
        ),
    ],
    draw=lambda d: (d.numbers(d.columns), d.indices(d.columns, d.rows), d.numbers(d.rows)),
    mistakes={
        "sign": lambda *batch: -_estimate(*batch),
        "summed": lambda z, actions, rewards: len(actions) * _estimate(z, actions, rewards),
        "no_reward": lambda z, actions, rewards: _estimate(z, actions, torch.ones_like(rewards)),
        "one_hot_only": lambda z, *batch: _gradient_with(torch.zeros_like(z), *batch),
        "no_exp": (_gradient_with, lambda z, *batch: _gradient_with(z.log_softmax(-1), *batch)),
        "above_mean": lambda z, actions, rewards: _estimate(z, actions, rewards - rewards.mean()),
    },
)


def _bare_entropy(log_p: Tensor) -> Tensor:
    return -(log_p.exp() * log_p).sum(dim=-1)


_ENTROPY = Exercise(
    maths.entropy,
    cases=[
        _logs([0.5, 0.5]),
        _logs([[0.7, 0.2, 0.1], [0.98, 0.01, 0.01]]),
        _logs([0.5, 0.5, 0.0]),
    ],
    draw=lambda d: (_distribution(d, impossible=True),),
    mistakes={
        "impossible": _bare_entropy,
        "sign": (lambda log_p: -maths.entropy(log_p), lambda log_p: -_bare_entropy(log_p)),
        "bits": lambda log_p: maths.entropy(log_p) / math.log(2),
        "averaged": lambda log_p: maths.entropy(log_p) / log_p.shape[-1],
        "one_sum": lambda log_p: maths.entropy(log_p).sum(),
    },
)

EXERCISES = {
    "log_softmax": _LOG_SOFTMAX,
    "kl_divergence": _KL,
    "score_function_gradient": _SCORE_FUNCTION,
    "entropy": _ENTROPY,
}
