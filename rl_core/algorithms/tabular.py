"""Learning a table of action values by Monte Carlo, SARSA or Q-learning."""

import random
from typing import Literal

import torch
from gymnasium.spaces import Discrete, flatdim
from pydantic import Field
from torch import Tensor

from rl_core import maths, metering
from rl_core.algorithms.environment import EnvironmentTrainer, EpisodicConfig, episode_metrics
from rl_core.algorithms.trainer import WEIGHTS, Costs, Count, Share
from rl_core.errors import InputError
from rl_core.seeding import derive_seed


class TabularConfig(EpisodicConfig):
    """docs/environments.md describes each setting."""

    trainer: Literal["tabular"] = "tabular"
    device: Literal["cpu", "auto"] = "cpu"  # one number changes at a time
    method: Literal["monte_carlo", "sarsa", "q_learning"] = "q_learning"
    episodes: Count = 10
    epsilon: Share = 0.1
    step_size: float = Field(0.5, gt=0, le=1)

    def step_cost(self) -> Costs:
        return {"environment_steps": None, "episodes": self.episodes}


class TabularTrainer(EnvironmentTrainer):
    """`table[state][action]` starts at 0. Training is epsilon-greedy, and evaluation greedy."""

    config: TabularConfig

    def __init__(self, config: TabularConfig) -> None:
        self.config, self.steps_done = config, 0
        (self._env,) = config.make_envs(1)
        states, actions = self._env.observation_space, flatdim(self._env.action_space)
        if not isinstance(states, Discrete):
            raise InputError(
                f"env: '{config.env}' shows real numbers, and a table needs numbered states. Use "
                "one like CliffWalking-v1, or a trainer with a network, such as dqn or ppo.",
                "env",
            )
        self.table = [[0.0] * actions for _ in range(states.n)]

    def step(self) -> dict[str, float]:
        rng = random.Random(derive_seed(self.config.seed, "episodes", self.steps_done))
        returns = [self._episode(rng) for _ in range(self.config.episodes)]
        self.steps_done += 1
        return episode_metrics(returns)

    def policy(self, observations: Tensor) -> Tensor:
        rows = [self.table[state] for state in observations.tolist()]
        return maths.epsilon_greedy(torch.tensor(rows), 0.0).log()

    def state(self) -> dict[str, Tensor]:
        return {WEIGHTS + "table": torch.tensor(self.table, dtype=torch.float64)}

    def load_state(self, state: dict[str, Tensor]) -> None:
        self.table = state[WEIGHTS + "table"].tolist()

    def _episode(self, rng: random.Random) -> float:
        config, table = self.config, self.table
        rates = config.discount, config.step_size
        state, _ = self._env.reset(seed=rng.getrandbits(56))
        action, visits, rewards = self._choose(state, rng), [], []
        while True:
            next_state, paid, terminated, truncated, _ = self._env.step(action)
            row, reward, next_row = table[state], float(paid), table[next_state]
            if config.method == "q_learning":
                row[action] = maths.q_learning_update(
                    row[action], reward, next_row, terminated, *rates
                )
            next_action = self._choose(next_state, rng)
            if config.method == "sarsa":
                row[action] = maths.sarsa_update(
                    row[action], reward, next_row, next_action, terminated, *rates
                )
            visits.append((row, action))
            rewards.append(reward)
            if terminated or truncated:
                break
            state, action = next_state, next_action
        if config.method == "monte_carlo":
            for t, (row, action) in enumerate(visits):
                row[action] = maths.monte_carlo_update(row[action], rewards[t:], *rates)
        metering.count("environment_steps", len(rewards))
        metering.count("updates", len(rewards))
        return sum(rewards)

    def _choose(self, state: int, rng: random.Random) -> int:
        chances = maths.epsilon_greedy(torch.tensor(self.table[state]), self.config.epsilon)
        return rng.choices(range(len(chances)), chances.tolist())[0]
