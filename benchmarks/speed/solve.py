"""The time to solve CartPole with PPO: our trainer against stable-baselines3's, each tuned."""

import math
import time
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import gymnasium
import numpy
import torch
from stable_baselines3 import PPO
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.vec_env import DummyVecEnv, VecEnvWrapper
from torch import nn

from benchmarks.speed.race import Lap, Race, race
from rl_core import envs
from rl_core.algorithms import PPOConfig, PPOTrainer
from rl_core.envs.playing import Policy
from rl_core.seeding import derive_seed

ENV, SOLVED, LONGEST, EPISODES = "CartPole-v1", 475, 500, 100  # solved: by the mean return
CHECK_EVERY = 512  # environment steps
MOST_STEPS = 200 * CHECK_EVERY  # the learning rate falls to 0 over them, as in RL Zoo


class Settings(NamedTuple):
    """The defaults are RL Zoo's for CartPole-v1, but that the clip does not decay."""

    envs: int = 8
    batch: int = 256  # environment steps, all read by each update. It divides CHECK_EVERY
    epochs: int = 20
    learning_rate: float = 1e-3
    discount: float = 0.98
    lam: float = 0.8
    clip: float = 0.2
    reward_scale: float = 1.0
    width: int = 64
    relu: bool = False  # in place of tanh. Only stable-baselines3 has this choice


# The winners of `python -m benchmarks.speed.tuning`.
_BOTH = Settings(learning_rate=2e-3, lam=0.99, clip=0.5, reward_scale=0.1)
OURS = _BOTH._replace(envs=8, epochs=8, width=64)
THEIRS = _BOTH._replace(envs=16, epochs=2, width=32)


def measure(rounds: int) -> Race:
    result = race(partial(ours, OURS), partial(theirs, THEIRS), rounds, paired=False)
    if not 0 < result.ratio < math.inf:
        raise RuntimeError(f"A side did not solve {ENV} on most seeds, so there is no ratio.")
    return result


def is_solved(policy: Policy, seed: int) -> bool:
    """Whether fresh episodes, with the policy's likeliest actions, have a mean return of 475."""
    world = gymnasium.make_vec(ENV, EPISODES)
    observations, _ = world.reset(seed=seed)
    standing, best_case = numpy.ones(EPISODES, dtype=bool), float(LONGEST)
    for played in range(1, LONGEST + 1):
        with torch.no_grad():
            actions = policy(torch.from_numpy(observations)).argmax(dim=-1).numpy()
        observations, _, fell, _, _ = world.step(actions)
        best_case -= (standing & fell).mean() * (LONGEST - played)
        standing &= ~fell
        if best_case < SOLVED:
            return False
    return True


class _Referee:
    """Keeps the time of training, and stops the clock for each check."""

    def __init__(self, policy: Policy, seed: int, patience: float) -> None:
        self._policy, self._seed, self._patience = policy, seed, patience
        self._seconds, self._start = 0.0, time.perf_counter()
        self.lap = Lap(math.inf, 1)  # until it is solved

    def goes_on(self, steps: int) -> bool:
        """Call this after each round of updates, with the environment steps so far."""
        if not steps or steps % CHECK_EVERY:
            return True
        self._seconds += time.perf_counter() - self._start
        if is_solved(self._policy, derive_seed(self._seed, "referee", steps)):
            self.lap = Lap(self._seconds, 1)
            return False
        self._start = time.perf_counter()
        return steps < MOST_STEPS and self._seconds < self._patience


def ours(settings: Settings, seed: int, patience: float = math.inf) -> Lap:
    """`patience` is the seconds after which to give up."""
    config = PPOConfig(
        env=ENV,
        seed=seed,
        steps=MOST_STEPS // settings.batch,
        envs=settings.envs,
        horizon=settings.batch // settings.envs,
        epochs=settings.epochs,
        minibatches=1,
        learning_rate=settings.learning_rate,
        discount=settings.discount,
        lam=settings.lam,
        clip_low=settings.clip,
        clip_high=settings.clip,
        reward_scale=settings.reward_scale,
        width=settings.width,
    )
    trainer = PPOTrainer(config)
    referee = _Referee(trainer.policy, seed, patience)
    while referee.goes_on(trainer.steps_done * settings.batch):
        trainer.step()
    return referee.lap


def theirs(settings: Settings, seed: int, patience: float = math.inf) -> Lap:
    """It gets our environments, without its Monitor wrapper, and our fused optimiser."""
    torch.distributions.Distribution.set_default_validate_args(False)  # a check that we skip too
    worlds = DummyVecEnv([partial(envs.make, ENV)] * settings.envs)
    learner = PPO(
        "MlpPolicy",
        _Scaled(worlds, settings.reward_scale),
        learning_rate=lambda remaining: settings.learning_rate * remaining,
        n_steps=settings.batch // settings.envs,
        batch_size=settings.batch,
        n_epochs=settings.epochs,
        gamma=settings.discount,
        gae_lambda=settings.lam,
        clip_range=settings.clip,
        policy_kwargs={
            "net_arch": [settings.width] * 2,
            "activation_fn": nn.ReLU if settings.relu else nn.Tanh,
            "optimizer_kwargs": {"fused": True, "eps": 1e-5},  # the second is its own default
        },
        seed=seed,
        device="cpu",
    )
    actor = nn.Sequential(learner.policy.mlp_extractor.policy_net, learner.policy.action_net)
    watcher = _Watcher(partial(_Referee, actor, seed, patience))
    learner.learn(MOST_STEPS, watcher, log_interval=MOST_STEPS)
    return watcher.referee.lap


class _Watcher(BaseCallback):
    """The clock starts only when stable-baselines3 has set itself up."""

    def __init__(self, make_referee: Callable[[], _Referee]) -> None:
        super().__init__()
        self._make_referee, self._goes_on = make_referee, True

    def _on_training_start(self) -> None:
        self.referee = self._make_referee()

    def _on_rollout_start(self) -> None:
        self._goes_on = self.referee.goes_on(self.num_timesteps)

    def _on_step(self) -> bool:
        return self._goes_on


class _Scaled(VecEnvWrapper):
    def __init__(self, worlds: DummyVecEnv, scale: float) -> None:
        super().__init__(worlds)
        self._scale = scale

    def reset(self) -> Any:
        return self.venv.reset()

    def step_wait(self) -> Any:
        observations, rewards, over, notes = self.venv.step_wait()
        return observations, self._scale * rewards, over, notes
