"""Three ways to choose among a bandit's arms: epsilon-greedy, UCB and the gradient bandit."""

from typing import Literal, Self

import torch
from gymnasium.spaces import Discrete, flatdim
from pydantic import Field, NonNegativeFloat, PositiveFloat, PositiveInt, model_validator
from torch import Tensor

from rl_core import maths, metering
from rl_core.algorithms.environment import EnvironmentConfig, EnvironmentTrainer, episode_metrics
from rl_core.algorithms.trainer import WEIGHTS, Costs, Share
from rl_core.errors import InputError
from rl_core.seeding import derive_seed, random_stream

_OWN_SETTING = {"epsilon_greedy": "epsilon", "ucb": "c", "gradient": "step_size"}


class BanditConfig(EnvironmentConfig):
    """docs/environments.md describes each setting."""

    trainer: Literal["bandit"] = "bandit"
    device: Literal["cpu", "auto"] = "cpu"  # one number changes at a time
    method: Literal["epsilon_greedy", "ucb", "gradient"] = "ucb"
    pulls: PositiveInt = Field(100, le=10_000_000)
    epsilon: Share = 0.1
    c: NonNegativeFloat = 2.0
    step_size: PositiveFloat = 0.1

    @model_validator(mode="after")
    def _no_setting_of_another_method(self) -> Self:
        for method, key in _OWN_SETTING.items():
            if method != self.method and self._changed(key):
                raise InputError(
                    f"{key} does nothing here. Remove it, or set method to {method}", key
                )
        return self

    def step_cost(self) -> Costs:
        return {"environment_steps": self.pulls}


class BanditTrainer(EnvironmentTrainer):
    """Keeps each arm's count and mean reward, and for the gradient bandit its logit."""

    config: BanditConfig

    def __init__(self, config: BanditConfig) -> None:
        self.config, self.steps_done = config, 0
        (self._env,) = config.make_envs(1)
        self._env.reset(seed=0)
        if self._env.observation_space != Discrete(1) or not self._env.step(0)[2]:
            raise InputError(
                f"env: '{config.env}' is not a bandit, which has one state and ends after one "
                "pull. Use rl_core/GaussianBandit-v0, or a trainer such as tabular or ppo.",
                "env",
            )
        arms = flatdim(self._env.action_space)
        self.counts, self.values, self.logits = (torch.zeros(arms) for _ in range(3))

    def step(self) -> dict[str, float]:
        config = self.config
        generator = random_stream(config.seed, "actions", self.steps_done)
        self._env.reset(seed=derive_seed(config.seed, "rewards", self.steps_done))
        rewards = []
        for _ in range(config.pulls):
            arm = torch.multinomial(self._chances(), 1, generator=generator)[0]
            rewards.append(float(self._env.step(int(arm))[1]))
            self._learn(arm, torch.tensor(rewards[-1]))
            self._env.reset()
        metering.count("environment_steps", config.pulls)
        metering.count("updates", config.pulls)
        self.steps_done += 1
        return episode_metrics(rewards)

    def policy(self, observations: Tensor) -> Tensor:
        greedy = maths.epsilon_greedy(self.values, 0.0).log()
        logits = self.logits if self.config.method == "gradient" else greedy
        return logits.expand(len(observations), -1)

    def state(self) -> dict[str, Tensor]:
        return {WEIGHTS + name: getattr(self, name) for name in ("counts", "values", "logits")}

    def load_state(self, state: dict[str, Tensor]) -> None:
        for name, tensor in self.state().items():
            tensor.copy_(state[name])

    def _chances(self) -> Tensor:
        config = self.config
        if config.method == "gradient":
            return self.logits.softmax(dim=-1)
        if config.method == "epsilon_greedy":
            return maths.epsilon_greedy(self.values, config.epsilon)
        scores = maths.ucb_scores(self.values, self.counts, int(self.counts.sum()) + 1, config.c)
        return maths.epsilon_greedy(scores, 0.0)

    def _learn(self, arm: Tensor, reward: Tensor) -> None:
        if self.config.method == "gradient":
            baseline = self.counts @ self.values / self.counts.sum().clamp(min=1)  # earlier pulls
            self.logits = maths.gradient_bandit_update(
                self.logits, arm, reward, baseline, self.config.step_size
            )
        self.counts[arm] += 1
        self.values[arm] = maths.incremental_mean(self.values[arm], self.counts[arm], reward)
