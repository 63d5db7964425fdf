"""Telling a real difference between two methods from the luck of a few seeds."""

import math
from collections.abc import Sequence
from functools import lru_cache

import torch
from torch import Tensor


def interquartile_mean(values: Tensor) -> Tensor:
    """The mean of what is left without the lowest and the highest quarter (Agarwal et al., 2021).

    A quarter is rounded down. values: [..., seeds]. result: [...].
    """
    seeds = values.shape[-1]
    cut = seeds // 4
    return values.sort(dim=-1).values[..., cut : seeds - cut].mean(dim=-1)


def bootstrap_interval(values: Tensor, picks: Tensor, level: float = 0.95) -> Tensor:
    """The range that holds the middle share `level` of the resamples' interquartile means.

    A row of `picks` is one resample: indices into `values`, drawn with replacement.
    values: [seeds]. picks: [resamples, seeds]. result: [2], the low end and the high end.
    """
    estimates = interquartile_mean(values[picks])
    tail = (1 - level) / 2
    return torch.stack([estimates.quantile(tail), estimates.quantile(1 - tail)])


def wilcoxon_p(differences: Tensor) -> float:
    """The two-sided p-value of Wilcoxon's signed-rank test. Differences of 0 are left out.

    differences: [seeds], one method's score minus the other's on the same seed.
    """
    # Rounded, so that 0.3 - 0.2 and 0.2 - 0.1 count as the tie that they are.
    kept = [value for value in differences.cpu().double().round(decimals=9).tolist() if value]
    sizes = sorted({abs(value) for value in kept})
    # The test sees only signs and the order of the sizes, so many inputs share one answer.
    pattern = sorted(math.copysign(sizes.index(abs(value)) + 1, value) for value in kept)
    return _wilcoxon_p(tuple(pattern)) if len(kept) > 1 else 1.0


@lru_cache(maxsize=4096)
def _wilcoxon_p(differences: tuple[float, ...]) -> float:
    from scipy import stats  # here, because it is slow to import and most lessons never need it

    return float(stats.wilcoxon(differences).pvalue)


def holm_adjusted(p_values: Sequence[float]) -> list[float]:
    """The smallest of m p-values times m, the next times m - 1, and so on, kept in their order.

    Rejecting where these are at most alpha makes any false alarm at all that unlikely (Holm, 1979).
    """
    adjusted, floor = list(p_values), 0.0
    for place, index in enumerate(sorted(range(len(adjusted)), key=adjusted.__getitem__)):
        floor = max(floor, min(p_values[index] * (len(adjusted) - place), 1.0))
        adjusted[index] = floor
    return adjusted


def seeds_needed(comparisons: int = 1, alpha: float = 0.05) -> int:
    """The fewest seeds that allow a verdict: winning on all n of them gives p = 2 / 2^n."""
    return math.ceil(math.log2(2 * comparisons / alpha))


def verdict(p_value: float, low: float, high: float, alpha: float = 0.05) -> str:
    """One of "better", "worse" and "inconclusive", from a p-value and a difference's interval.

    Better or worse needs both: p_value at most alpha, and the interval wholly above or below 0.
    """
    if p_value <= alpha and low > 0:
        return "better"
    if p_value <= alpha and high < 0:
        return "worse"
    return "inconclusive"
