"""L04's exercises: the Bellman backup, value iteration, the return and policy iteration."""

from collections.abc import Callable
from functools import partial

import torch
from torch import Tensor
from torch.nn import functional

from rl_core import maths
from rl_core.lesson.draws import Draw
from rl_core.lesson.exercise import Case, Exercise, Function

_table = partial(torch.tensor, dtype=torch.float64)  # as `known_model` gives them

# Three states in a row. Action 0 stops there, and action 1 moves on. The last state's blunder
# makes moving on look bad to a random policy, so one round of improvement is not enough.
_CORRIDOR = (
    _table([[[0, 0, 0], [0, 1, 0]], [[0, 0, 0], [0, 0, 1]], [[0, 0, 0], [0, 0, 0]]]),
    _table([[1, 0], [2, 0], [10, -30]]),
)
_SLIPPERY = (
    _table([[[0.8, 0.2], [0.1, 0.9], [0, 0]], [[0.5, 0], [0, 1], [0.3, 0.7]]]),
    _table([[0.5, -1, 1], [3, -0.5, 1]]),
)


def _long_corridor(states: int) -> Case:
    """Stopping pays 1, but 10 at the far end. Each round of improvement spreads that one state."""
    moves = torch.stack([torch.zeros(states, states), torch.ones(states - 1).diag(1)], dim=1)
    return moves.double(), _table([[1, 0]] * (states - 1) + [[10, -30]])


def _world(d: Draw) -> Case:
    """Each action has two equally likely outcomes, and either may be the episode's end."""
    states, actions = d.columns, d.randint(2, 3)
    outcomes = functional.one_hot(d.indices(states + 1, states, actions, 2), states + 1)
    rewards = (d.numbers(states, actions) + d.choice([-3, 0])) * d.choice([0.1, 1])
    return outcomes.double().mean(dim=2)[..., :states], rewards.double()


def _backup(following: Callable[[Tensor, Tensor], Tensor]) -> Function:
    return lambda values, moves, rewards, discount: rewards + discount * following(moves, values)


_BACKUP = Exercise(
    maths.bellman_backup,
    cases=[
        (_table([1, 2, 10]), *_CORRIDOR, 0.9),
        (_table([4, -2]), *_SLIPPERY, 0.5),
        (_table([0.5, 3]), *_SLIPPERY, 1.0),
    ],
    draw=lambda d: (d.numbers(d.columns).double(), *_world(d), d.number(0, 1)),
    mistakes={
        "no_discount": lambda v, p, r, discount: r + p @ v,
        "reward_discounted": lambda v, p, r, discount: discount * (r + p @ v),
        "no_reward": lambda v, p, r, discount: discount * (p @ v),
        "own_value": (
            _backup(lambda p, v: p.sum(dim=2) * v[:, None]),
            _backup(lambda p, v: v[:, None]),
        ),
        "mean": _backup(lambda p, v: (p * v).mean(dim=2)),
        "maximum": lambda *case: maths.bellman_backup(*case).amax(dim=1),
    },
)


def _sweeping(
    choose: Callable[[Tensor, Tensor], Tensor] = lambda q, values: q.amax(dim=1),
    count: Callable[[int], int] = lambda sweeps: sweeps,
) -> Function:
    def iterate(moves: Tensor, rewards: Tensor, discount: float, sweeps: int) -> Tensor:
        values = torch.zeros_like(rewards[:, 0])
        for _ in range(count(sweeps)):
            values = choose(maths.bellman_backup(values, moves, rewards, discount), values)
        return values

    return iterate


def _in_place(moves: Tensor, rewards: Tensor, discount: float, sweeps: int) -> Tensor:
    values = torch.zeros_like(rewards[:, 0])
    for state in [*range(len(values))] * sweeps:
        values[state] = maths.bellman_backup(values, moves, rewards, discount)[state].max()
    return values


_VALUE_ITERATION = Exercise(
    maths.value_iteration,
    cases=[
        (*_CORRIDOR, 0.9, 1),
        (*_CORRIDOR, 0.9, 2),
        (*_CORRIDOR, 0.9, 3),
        (_CORRIDOR[0], _table([[-5, -1], [-5, -1], [-2, -4]]), 0.9, 2),
        (*_SLIPPERY, 0.5, 4),
    ],
    draw=lambda d: (*_world(d), d.number(0, 1), d.randrange(7)),
    mistakes={
        "mean": _sweeping(lambda q, values: q.mean(dim=1)),
        "argmax": _sweeping(lambda q, values: q.argmax(dim=1).to(q)),
        "accumulated": _sweeping(lambda q, values: values + q.amax(dim=1)),
        "never_lowered": _sweeping(lambda q, values: torch.maximum(values, q.amax(dim=1))),
        "one_sweep": _sweeping(count=lambda sweeps: 1),
        "sweep_count": (
            _sweeping(count=lambda sweeps: sweeps - 1),
            _sweeping(count=lambda sweeps: sweeps + 1),
            _sweeping(count=lambda sweeps: 100),
        ),
        "in_place": _in_place,
    },
)

_RETURN = Exercise(
    maths.discounted_return,
    cases=[
        (torch.tensor([0.0, 0.0, 1.0]), 0.9),
        (torch.tensor([1.0, -2.0, 0.0, 8.0]), 0.5),
        (torch.tensor([3.0, 1.0]), 1.0),
        (torch.tensor([3.0, 1.0]), 0.0),
        (torch.tensor([[0.0, 1.0, 0.0], [0.5, 0.0, 8.0]]), 0.5),
    ],
    draw=lambda d: (d.numbers(*d.leading, d.columns), d.number(0, 1)),
    mistakes={
        "no_discount": lambda r, discount: r.sum(dim=-1),
        "first_discounted": lambda r, discount: discount * maths.discounted_return(r, discount),
        "reversed": lambda r, discount: maths.discounted_return(r.flip(-1), discount),
        "no_power": lambda r, discount: discount * r.sum(dim=-1),
        "all_rows": lambda r, discount: maths.discounted_return(r, discount).sum(),
    },
)


def _improving(rounds: int) -> Function:
    def iterate(moves: Tensor, rewards: Tensor, discount: float) -> Tensor:
        policy = torch.ones_like(rewards) / rewards.shape[1]
        for _ in range(rounds):
            values = maths.policy_evaluation(policy, moves, rewards, discount)
            best = maths.bellman_backup(values, moves, rewards, discount).argmax(dim=1)
            policy = functional.one_hot(best, rewards.shape[1])
        return maths.policy_evaluation(policy, moves, rewards, discount)

    return iterate


def _greedy_on_rewards(moves: Tensor, rewards: Tensor, discount: float) -> Tensor:
    return maths.policy_evaluation(maths.epsilon_greedy(rewards, 0.0), moves, rewards, discount)


_POLICY_ITERATION = Exercise(
    maths.policy_iteration,
    cases=[
        (*_CORRIDOR, 0.9),
        (*_CORRIDOR, 0.25),
        (_CORRIDOR[0], _table([[1, 0], [2, 0], [10, 6]]), 0.9),
        (*_SLIPPERY, 0.9),
        (*_long_corridor(3), 0.9),
        (*_long_corridor(5), 0.9),
        (*_long_corridor(16), 0.9),
    ],
    draw=lambda d: (*_world(d), d.number(0.5, 0.9)),
    mistakes={
        "never_improved": _improving(0),
        "one_round": _improving(1),
        "fixed_rounds": tuple(map(_improving, range(2, 16))),
        "immediate_reward": _greedy_on_rewards,
    },
)

EXERCISES = {
    "bellman_backup": _BACKUP,
    "value_iteration": _VALUE_ITERATION,
    "discounted_return": _RETURN,
    "policy_iteration": _POLICY_ITERATION,
}
