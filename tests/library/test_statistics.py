import itertools
import subprocess
import sys

import numpy
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from rl_core import maths
from rl_core.runs.comparison.verdicts import estimate, judge

SCORES = st.lists(st.integers(-50, 50).map(float), min_size=1, max_size=20)


def double(values):
    return torch.tensor(values, dtype=torch.float64)


@given(SCORES)
def test_the_interquartile_mean_is_scipys_trimmed_mean(scores):
    assert maths.interquartile_mean(double(scores)) == pytest.approx(stats.trim_mean(scores, 0.25))


def test_the_interval_is_scipys_percentile_bootstrap():
    scores = numpy.random.default_rng(0).gamma(2, 10, size=24)
    theirs = stats.bootstrap(
        (scores,), lambda x, axis: stats.trim_mean(x, 0.25, axis=axis), method="percentile", rng=0
    ).confidence_interval
    assert estimate(scores.tolist())[1] == pytest.approx(theirs, abs=0.05 * (theirs[1] - theirs[0]))
    assert estimate([3.0]) == (3.0, None)


@pytest.mark.parametrize(
    "differences",
    [[1, 2, 3, 4, -5, 6], [3, 3, -3, 0, 7, 1, 0], [-0.5, 40, 2, 2, 9, -1], [4], [0, 0]],
)
def test_the_p_value_is_the_share_of_sign_flips_that_are_as_lopsided(differences):
    kept = numpy.array([d for d in differences if d])
    ranks = stats.rankdata(abs(kept))
    flips = [abs(ranks @ signs) for signs in itertools.product([-1, 1], repeat=len(kept))]
    by_hand = numpy.mean(numpy.array(flips) >= abs(ranks @ numpy.sign(kept)))
    assert maths.wilcoxon_p(double(differences)) == pytest.approx(by_hand)


def test_rounding_in_a_subtraction_breaks_no_tie():
    noisy = double([0.3 - 0.2, 0.1 - 0.2, 0.5, 0.1 + 0.2 - 0.3, 0.7])
    assert maths.wilcoxon_p(noisy) == maths.wilcoxon_p(double([1, -1, 5, 0, 7]))


def test_holms_correction_matches_a_hand_calculation():
    assert maths.holm_adjusted([0.01, 0.04, 0.03, 0.005]) == pytest.approx([0.03, 0.06, 0.06, 0.02])
    assert maths.holm_adjusted([0.9, 0.6]) == [1.0, 1.0]


@pytest.mark.parametrize(("rivals", "needed"), [(1, 6), (2, 7), (3, 7), (4, 8)])
def test_winning_on_every_seed_is_a_verdict_only_with_enough_seeds(rivals, needed):
    def outcomes(seeds):
        wins = {str(rival): list(range(1, seeds + 1)) for rival in range(rivals)}
        return {(pair["verdict"], pair["reason"]) for pair in judge({"a": [0] * seeds} | wins)}

    assert maths.seeds_needed(rivals) == needed
    assert outcomes(needed) == {("better", None)}
    assert outcomes(needed - 1) == outcomes(1) == {("inconclusive", "too_few_seeds")}


def verdicts(gaps, seeds, ceiling=numpy.inf, grain=1e-6, trials=1000):
    """Simulated comparisons. A seed's luck is partly shared by the recipes, as its start is."""
    rng = numpy.random.default_rng(0)
    for _ in range(trials):
        scores = rng.normal(size=seeds) + rng.normal(size=(len(gaps), seeds)) + numpy.c_[gaps]
        scores = (scores.clip(max=ceiling) / grain).round() * grain
        yield {pair["verdict"] for pair in judge(dict(enumerate(scores.tolist())))}


@pytest.mark.parametrize(
    "world",
    [
        {"gaps": [0, 0], "seeds": 6},
        {"gaps": [0, 0], "seeds": 8},
        {"gaps": [0, 0], "seeds": 12, "ceiling": 0},
        {"gaps": [0, 0], "seeds": 7, "grain": 1},
        {"gaps": [0, 0, 0, 0], "seeds": 8},
    ],
    ids=["6 seeds", "8 seeds", "half at a ceiling", "coarse scores", "four recipes"],
)
def test_equal_methods_get_a_verdict_at_most_5_percent_of_the_time(world, monkeypatch):
    # An interval can only withhold a verdict that the p-value allows, so a rough one will do.
    monkeypatch.setattr("rl_core.runs.comparison.verdicts._RESAMPLES", 100)
    assert sum(found != {"inconclusive"} for found in verdicts(**world)) <= 50


@pytest.mark.parametrize(("gap", "expected"), [(2.5, "better"), (-2.5, "worse")])
def test_a_real_gap_is_found(gap, expected):
    found = list(verdicts([0, gap], seeds=8, trials=200))
    assert found.count({expected}) >= 180
    assert found.count({expected}) + found.count({"inconclusive"}) == 200


def test_a_small_p_value_is_no_verdict_while_the_interval_holds_0():
    assert maths.verdict(0.01, 0.0, 3.0) == maths.verdict(0.06, 1.0, 3.0) == "inconclusive"


def test_importing_the_maths_does_not_import_scipy():
    code = "import sys, rl_core.maths; sys.exit('scipy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
