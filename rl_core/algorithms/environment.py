"""What the trainers of environments share: their evaluation, and the file that they leave."""

import json
from pathlib import Path
from statistics import fmean

import safetensors.torch
from pydantic import PositiveInt
from torch import Tensor

from rl_core import envs
from rl_core.algorithms.trainer import WEIGHTS, Count, Share, Trainer, TrainerConfig, under
from rl_core.envs.making import Env
from rl_core.files import sha256, write_atomically
from rl_core.seeding import derive_seed

SCHEMA_VERSION = 1


class EnvironmentConfig(TrainerConfig):
    env: str
    eval_episodes: Count = 100

    def make_envs(self, count: int) -> list[Env]:
        return [envs.make(self.env) for _ in range(count)]


class EpisodicConfig(EnvironmentConfig):
    time_limit: PositiveInt | None = None
    discount: Share = 0.99

    def make_envs(self, count: int) -> list[Env]:
        return [envs.make(self.env, self.time_limit) for _ in range(count)]


class EnvironmentTrainer(Trainer):
    """A subclass adds `step()`, its state, and the policy that is evaluated."""

    config: EnvironmentConfig

    def policy(self, observations: Tensor) -> Tensor:
        """The logits of what has been learned, with no added exploration."""
        raise NotImplementedError

    def evaluate(self) -> dict[str, float]:
        """The mean undiscounted return of episodes whose seeds training never uses."""
        config = self.config
        fresh, seed = config.make_envs(config.eval_episodes), derive_seed(config.seed, "evaluation")
        returns = envs.play_episodes(fresh, self.policy, seed).rewards.double().sum(dim=1)
        return {"return": round(returns.mean().item(), 6), "episodes": config.eval_episodes}

    def data_hashes(self) -> dict[str, str]:
        """An environment's problems are its rules and, for evaluation, its episodes' seeds."""
        config = self.config
        spec = config.make_envs(1)[0].spec
        rules = f"{config.env} {spec and spec.max_episode_steps}"
        episodes = f"{derive_seed(config.seed, 'evaluation')} {config.eval_episodes}"
        return {"train_sha256": sha256(rules), "held_out_sha256": sha256(f"{rules} {episodes}")}

    def export(self, folder: Path) -> None:
        header = json.dumps({"schema_version": SCHEMA_VERSION, "env": self.config.env})
        content = safetensors.torch.save(under(WEIGHTS, self.state()), {"rl_core_policy": header})
        write_atomically(folder / "model.safetensors", content)


def episode_metrics(returns: list[float]) -> dict[str, float]:
    """Of the training episodes that ended in one step. With none, there is no mean."""
    return {"episodes": len(returns)} | ({"return": fmean(returns)} if returns else {})
