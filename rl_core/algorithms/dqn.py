"""DQN: Q-learning with a network, a replay buffer and a target network."""

from collections.abc import Callable
from typing import Literal

import torch
from pydantic import Field, PositiveFloat, PositiveInt
from torch import Tensor, nn
from torch.nn import functional

from rl_core import devices, envs, maths
from rl_core.algorithms.environment import EnvironmentTrainer, EpisodicConfig, episode_metrics
from rl_core.algorithms.network import NetworkTrainer, frozen
from rl_core.algorithms.replay import ReplayBuffer
from rl_core.algorithms.trainer import Costs, Count, Share, averaged
from rl_core.seeding import random_stream

Target = Callable[[Tensor, Tensor, Tensor, Tensor, float], Tensor]


class DQNConfig(EpisodicConfig):
    """docs/environments.md describes each setting."""

    trainer: Literal["dqn"] = "dqn"
    width: PositiveInt = Field(128, le=8192)
    envs: Count = 8
    horizon: Count = 64
    epsilon: Share = 0.1
    explore_share: float = Field(0.2, gt=0, le=1)
    capacity: PositiveInt = Field(50_000, le=100_000_000)
    updates: Count = 48
    batch: Count = 128
    double: bool = True
    sync_every: PositiveInt = 24
    tau: float = Field(1.0, gt=0, le=1)
    learning_rate: PositiveFloat = 2e-3

    def step_cost(self) -> Costs:
        return {"environment_steps": self.envs * self.horizon}


class DQNTrainer(NetworkTrainer[envs.Network], EnvironmentTrainer):
    """A function given as `target`, with the arguments of `double_dqn_target`, replaces it."""

    config: DQNConfig

    def __init__(self, config: DQNConfig, *, target: Target | None = None) -> None:
        self.config = config
        worlds, generator = config.make_envs(config.envs), random_stream(config.seed, "weights")
        model = envs.Network(worlds[0], generator, width=config.width, activation=nn.ReLU)
        self.target_network = frozen(model)
        self.replay = ReplayBuffer(config.capacity)
        self._collector = envs.Collector(worlds, config.seed)
        self._target = target or (maths.double_dqn_target if config.double else _plain_target)
        super().__init__(
            model,
            [torch.optim.Adam(model.parameters(), fused=True)],
            {"target": self.target_network},
            {"target": target},
            {"replay": self.replay, "collector": self._collector},
        )

    def step(self) -> dict[str, float]:
        config = self.config
        early = max(1 - self.steps_done / (config.explore_share * self.schedule_steps()), 0.0)
        epsilon = config.epsilon + (1 - config.epsilon) * early
        steps = self._collector.collect(
            lambda seen: maths.epsilon_greedy(self.model(seen), epsilon).log(), config.horizon
        )
        self.replay.add(steps)

        generator, updates = random_stream(config.seed, "replay", self.steps_done), []
        for number in range(1, config.updates + 1):
            batch = devices.moved(self.replay.sample(config.batch, generator), self.device)
            updates.append(self._update(batch))
            if (self.steps_done * config.updates + number) % config.sync_every == 0:
                self._sync()
        self.steps_done += 1
        return episode_metrics(self._collector.finished) | {"epsilon": epsilon} | averaged(updates)

    def policy(self, observations: Tensor) -> Tensor:
        return maths.epsilon_greedy(self.model(observations), 0.0).log()

    def _update(self, batch: envs.Transitions) -> dict[str, float]:
        config = self.config
        with torch.no_grad():  # a truncated step is not terminated, so it keeps its next value
            online, lagging = (
                net(batch.next_observations) for net in (self.model, self.target_network)
            )
            targets = self._target(
                batch.rewards, online, lagging, batch.terminated, config.discount
            )
        values = self.model(batch.observations).gather(1, batch.actions[:, None]).squeeze(1)
        # Not the Huber loss, which mutes the rare, large errors where an episode ends.
        loss = functional.mse_loss(values, targets)
        length = self._descend(loss, config.learning_rate * self._remaining())
        return {"loss": loss.item(), "value": values.mean().item(), "gradient_norm": length}

    @torch.no_grad()
    def _sync(self) -> None:
        for old, new in zip(self.target_network.parameters(), self.model.parameters(), strict=True):
            old.copy_(maths.synced_weights(old, new, self.config.tau))


def _plain_target(
    rewards: Tensor, _: Tensor, next_q_target: Tensor, terminated: Tensor, discount: float
) -> Tensor:
    return maths.dqn_target(rewards, next_q_target, terminated, discount)
