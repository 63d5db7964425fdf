"""L05's exercises: the Monte Carlo, TD, SARSA and Q-learning updates."""

from collections.abc import Callable, Sequence
from statistics import fmean
from typing import Any

from rl_core import maths
from rl_core.lesson.draws import Draw
from rl_core.lesson.exercise import Case, Exercise, Function

Values = Sequence[float]


def _shared_mistakes(update: Function) -> dict[str, Function | tuple[Function, ...]]:
    """Every update takes the value first, and ends with the discount and the step size."""

    def step(*case: Any) -> Any:
        return update(*case) - case[0]

    return {
        "no_discount": lambda *case: update(*case[:-2], 1.0, case[-1]),
        "target_only": lambda *case: update(*case[:-1], 1.0),
        "change_only": step,
        "not_subtracted": lambda *case: update(*case) + case[-1] * case[0],
    }


def _bootstrapping_mistakes(update: Function) -> dict[str, Function | tuple[Function, ...]]:
    """For an update whose `terminated` comes just before the discount."""
    return {
        **_shared_mistakes(update),
        "past_the_end": lambda *case: update(*case[:-3], False, *case[-2:]),
        "last_reward_lost": lambda *case: update(case[0], 0.0 if case[-3] else case[1], *case[2:]),
    }


def _listed(d: Draw, count: int) -> list[float]:
    return [d.number() for _ in range(count)]


def _rates(d: Draw) -> tuple[float, float]:
    return d.number(0, 1), d.number(0.1, 1)


def _step(d: Draw) -> Case:
    following = _listed(d, d.columns), d.randrange(d.columns)
    return d.number(), d.number(), *following, d.random() < 0.3, *_rates(d)


def _without_action(case: Case) -> Case:
    return *case[:3], *case[4:]


_MONTE_CARLO = Exercise(
    maths.monte_carlo_update,
    cases=[
        (0.4, [0.0, 0.0, 1.0], 1.0, 0.1),
        (0.4, [0.0, 0.0, 1.0], 0.9, 0.1),
        (-1.0, [2.0, -1.0, 0.0, 8.0], 0.5, 0.25),
        (3.0, [1.0], 0.9, 0.5),
    ],
    draw=lambda d: (d.number(), _listed(d, d.rows), *_rates(d)),
    mistakes={
        **_shared_mistakes(maths.monte_carlo_update),
        "first_discounted": lambda v, r, g, a: maths.monte_carlo_update(v, [0.0, *r], g, a),
        "reversed": lambda v, r, g, a: maths.monte_carlo_update(v, r[::-1], g, a),
    },
)

_TD = Exercise(
    maths.td_update,
    cases=[
        (0.4, 0.0, 0.7, False, 1.0, 0.1),
        (0.4, 1.0, 0.7, True, 1.0, 0.1),
        (2.0, -1.0, 5.0, False, 0.9, 0.5),
        (-3.0, 2.0, -4.0, True, 0.5, 0.25),
    ],
    draw=lambda d: (d.number(), d.number(), d.number(), d.random() < 0.3, *_rates(d)),
    mistakes=_bootstrapping_mistakes(maths.td_update),
)


def _sarsa_with(choose: Callable[[Values], float]) -> Function:
    return lambda v, r, following, action, *rest: maths.td_update(v, r, choose(following), *rest)


def _q_learning_with(choose: Callable[[Values], float]) -> Function:
    return lambda v, r, following, *rest: maths.td_update(v, r, choose(following), *rest)


_SARSA_CASES = [
    (-5.0, -1.0, [-6.0, -4.0, -100.0, -7.0], 2, False, 1.0, 0.5),
    (-5.0, -1.0, [-6.0, -4.0, -100.0, -7.0], 1, True, 1.0, 0.5),
    (2.0, 0.5, [1.0, -3.0, 4.0], 0, False, 0.9, 0.25),
]
_SARSA = Exercise(
    maths.sarsa_update,
    _SARSA_CASES,
    draw=_step,
    mistakes={**_bootstrapping_mistakes(maths.sarsa_update), "maximum": _sarsa_with(max)},
)

_Q_LEARNING = Exercise(
    maths.q_learning_update,
    cases=[_without_action(case) for case in _SARSA_CASES],
    draw=lambda d: _without_action(_step(d)),
    mistakes={
        **_bootstrapping_mistakes(maths.q_learning_update),
        "argmax": _q_learning_with(lambda following: following.index(max(following))),
        "mean": _q_learning_with(fmean),
    },
)

EXERCISES = {
    "monte_carlo_update": _MONTE_CARLO,
    "td_update": _TD,
    "sarsa_update": _SARSA,
    "q_learning_update": _Q_LEARNING,
}
