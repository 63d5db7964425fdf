"""L16's exercises: pass@k, a bootstrap interval and a verdict."""

import torch
from torch import Tensor

from rl_core import maths
from rl_core.lesson.exercise import Exercise


def _marks(*rows: str) -> Tensor:
    return torch.tensor([[mark == "1" for mark in row] for row in rows])


def _share(correct: Tensor) -> Tensor:
    return correct.double().mean(dim=1)


_PASS_AT_K = Exercise(
    maths.pass_at_k,
    cases=[
        (_marks("1000"), 2),
        (_marks("0000", "0010", "0110", "1111"), 1),
        (_marks("0000", "0010", "0111", "1111"), 3),
        (_marks("0010010010", "0000000001"), 5),
    ],
    draw=lambda d: (d.flags(), d.randint(1, d.columns)),
    mistakes={
        "with_replacement": lambda correct, k: 1 - (1 - _share(correct)) ** k,
        "first_k": lambda correct, k: correct[:, :k].any(dim=1).double(),
        "all_wrong": lambda correct, k: 1 - maths.pass_at_k(correct, k),
        "counted_right": lambda correct, k: maths.pass_at_k(~correct, k),
        "averaged": lambda correct, k: maths.pass_at_k(correct, k).mean(),
    },
)


def _ends(estimates: Tensor, tail: float) -> Tensor:
    return estimates.quantile(torch.tensor([tail, 1 - tail], dtype=estimates.dtype))


def _resampled(values: Tensor, picks: Tensor) -> Tensor:
    return maths.interquartile_mean(values[picks])


def _picks(resamples: int, seeds: int) -> Tensor:
    return torch.randint(seeds, (resamples, seeds), generator=torch.Generator().manual_seed(0))


_SCORES = torch.tensor([30.0, 10.0, 200.0, 45.0, 20.0, 60.0, 5.0, 80.0])
_BOOTSTRAP_INTERVAL = Exercise(
    maths.bootstrap_interval,
    cases=[
        (torch.tensor([10.0, 20.0, 30.0, 100.0]), _picks(5, 4)),
        (_SCORES, _picks(12, 8), 0.5),
        (_SCORES - 40, _picks(30, 8), 0.9),
    ],
    draw=lambda d: (
        d.numbers(2 * d.columns),
        d.indices(2 * d.columns, d.rows + 2, 2 * d.columns),
        d.number(0.1, 0.9),
    ),
    mistakes={
        "not_resampled": lambda values, picks, level=0.95: _ends(values, (1 - level) / 2),
        "mean": lambda values, picks, level=0.95: _ends(values[picks].mean(1), (1 - level) / 2),
        "whole_tail": lambda values, picks, level=0.95: _ends(_resampled(values, picks), 1 - level),
        "fixed_level": lambda values, picks, level=0.95: maths.bootstrap_interval(values, picks),
    },
)


def _by_sign(low: float, high: float) -> str:
    return "better" if low + high > 0 else "worse"


def _touching(p: float, low: float, high: float, alpha: float = 0.05) -> str:
    return maths.verdict(p, low + 1e-9, high - 1e-9, alpha)


_VERDICT = Exercise(
    maths.verdict,
    cases=[
        (0.01, 5.0, 20.0),
        (0.01, -20.0, -5.0),
        (0.4, -5.0, 20.0),
        (0.09, -173.0, -18.0),
        (0.2, 1.0, 9.0),
        (0.03, -2.0, 15.0),
        (0.03, 0.0, 15.0),
        (0.03, -15.0, 0.0),
        (0.05, 5.0, 20.0),
        (0.03, 5.0, 20.0, 0.01),
        (0.05, -20.0, -5.0),
        (0.08, -0.4, -0.1, 0.1),
    ],
    draw=lambda d: (
        d.randrange(12) / 100,
        *sorted(d.number(-0.3, 0.3) for _ in range(2)),
        d.choice([0.01, 0.05, 0.1]),
    ),
    mistakes={
        "no_p": lambda p, low, high, alpha=0.05: maths.verdict(0.0, low, high),
        "no_interval": lambda p, low, high, alpha=0.05: (
            _by_sign(low, high) if p <= alpha else "inconclusive"
        ),
        "touching": _touching,
        "strict": lambda p, low, high, alpha=0.05: maths.verdict(p + 1e-9, low, high, alpha),
        "fixed_alpha": lambda p, low, high, alpha=0.05: maths.verdict(p, low, high),
    },
)

EXERCISES = {
    "pass_at_k": _PASS_AT_K,
    "bootstrap_interval": _BOOTSTRAP_INTERVAL,
    "verdict": _VERDICT,
}
