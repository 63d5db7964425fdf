"""From an environment's name to an environment that this course's methods can play."""

from typing import Any

import gymnasium
from gymnasium.spaces import Box, Discrete

from rl_core.envs.bandits import BernoulliBandit, GaussianBandit
from rl_core.envs.grid import GridWorld
from rl_core.envs.tabular import ShortCorridor
from rl_core.errors import InputError, suggest

Env = gymnasium.Env[Any, Any]
TIME_LIMIT = 1000  # for a world that has none, where a bad policy could wander for ever

for _world in (BernoulliBandit, GaussianBandit, GridWorld, ShortCorridor):
    gymnasium.register(f"rl_core/{_world.__name__}-v0", f"{_world.__module__}:{_world.__name__}")


def make(name: str, time_limit: int | None = None, **options: Any) -> Env:
    """A registered environment, cut off at `time_limit`: by default its own, or 1,000 steps."""
    if name not in gymnasium.registry:  # gymnasium.make would import the module in "module:name"
        raise InputError(f"env: there is no '{name}'. {suggest(name, gymnasium.registry)}", "env")
    limit = time_limit or gymnasium.spec(name).max_episode_steps or TIME_LIMIT
    try:
        env = gymnasium.make(name, max_episode_steps=limit, disable_env_checker=True, **options)
    except (gymnasium.error.Error, ImportError) as error:
        raise InputError(f"env: '{name}' cannot start here. {error}", "env") from None
    if not _counts_from_zero(env.action_space):
        raise InputError(
            f"env: '{name}' takes actions from {env.action_space}, but these methods choose from "
            "a list. Use one with discrete actions, such as CartPole-v1.",
            "env",
        )
    seen = env.observation_space
    if not (_counts_from_zero(seen) or (isinstance(seen, Box) and len(seen.shape) == 1)):
        raise InputError(
            f"env: '{name}' shows {seen}, but these methods read a state's number or one vector. "
            "Use one like FrozenLake-v1 or CartPole-v1.",
            "env",
        )
    return env


def _counts_from_zero(space: gymnasium.Space[Any]) -> bool:
    return isinstance(space, Discrete) and bool(space.start == 0)
