"""`python -m benchmarks.speed.tuning`: the same search, for each side of `solve_vs_sb3`."""

import random
from collections.abc import Callable, Iterable
from itertools import count, islice
from statistics import geometric_mean
from typing import Any

import torch

from benchmarks.speed import solve
from benchmarks.speed.race import Lap
from benchmarks.speed.solve import Settings

CHOICES: dict[str, tuple[Any, ...]] = {
    "envs": (8, 16, 32, 64),
    "batch": (128, 256, 512),
    "epochs": (2, 4, 8),
    "learning_rate": (2e-3, 4e-3, 8e-3, 1.6e-2),
    "discount": (0.98, 0.99),
    "lam": (0.8, 0.95, 0.99),
    "clip": (0.2, 0.3, 0.5),
    "reward_scale": (0.1, 1.0),
    "width": (32, 64),
}
# The benchmark's seeds are below both.
SEARCH_SEEDS, FINAL_SEEDS = 100, range(200, 212)
# Each generation's new candidates, and the fresh seeds that they and the survivors then run.
GENERATIONS = ((17, 2), (7, 3), (7, 3))
_SURVIVORS, _FINALISTS, _MUTATION = 4, 2, 0.2
_PATIENCE = 2.0  # seconds. A run that takes longer is given up, and counts as this

Side = Callable[[Settings, int, float], Lap]


def search(side: Side, choices: dict[str, tuple[Any, ...]]) -> list[Settings]:
    """The best of the last survivors. RL Zoo's settings are among the first candidates."""
    rng, seeds = random.Random(0), count(SEARCH_SEEDS)
    times: dict[Settings, list[float]] = {Settings(): []}

    def candidate(parents: list[Settings], mutation: float) -> Settings:
        """Each setting is a parent's, or with a chance of `mutation` is drawn afresh."""
        inherited = {name: getattr(rng.choice(parents), name) for name in choices}
        drawn = {name: rng.choice(choices[name]) for name in choices if rng.random() < mutation}
        return Settings(**inherited | drawn)

    for generation, (newcomers, runs) in enumerate(GENERATIONS):
        parents, fresh = list(times), list(islice(seeds, runs))
        for _ in range(newcomers):
            times.setdefault(candidate(parents, _MUTATION if generation else 1.0), [])
        for settings, seconds in times.items():
            seconds += _seconds(side, settings, fresh)
        times = dict(sorted(times.items(), key=lambda pair: geometric_mean(pair[1]))[:_SURVIVORS])
    return list(times)[:_FINALISTS]


def final(side: Side, finalists: Iterable[Settings]) -> list[tuple[float, Settings]]:
    """Each one's typical seconds on fresh seeds, the best first."""
    return sorted((geometric_mean(_seconds(side, one, FINAL_SEEDS)), one) for one in {*finalists})


def _seconds(side: Side, settings: Settings, seeds: Iterable[int]) -> list[float]:
    return [min(side(settings, seed, _PATIENCE).seconds, _PATIENCE) for seed in seeds]


def main() -> None:
    """Both sides try what either search found, so that neither wins by a luckier search."""
    torch.set_num_threads(1)
    found = search(solve.ours, CHOICES) + search(solve.theirs, CHOICES | {"relu": (False, True)})
    with_tanh = [settings._replace(relu=False) for settings in found]
    for side, finalists in (solve.ours, with_tanh), (solve.theirs, found):
        for seconds, settings in final(side, finalists):
            print(f"{side.__name__}: {seconds:.3f} s with {settings}", flush=True)


if __name__ == "__main__":
    main()
