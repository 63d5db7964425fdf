"""One step's batch: groups of responses with their rewards, and what it took to get them."""

from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple

import torch
from torch import Tensor

from rl_core import maths
from rl_core.algorithms.collecting import Collector, cut_off
from rl_core.algorithms.group.config import GroupConfig
from rl_core.algorithms.starting import Start
from rl_core.lm import Rollout, joined, quantised
from rl_core.seeding import random_stream
from rl_core.tasks.episodes.collecting import Episode
from rl_core.tasks.scoring import Reward, part_means


class Batch(NamedTuple):
    episodes: list[Episode]
    rollout: Rollout
    rewards: Tensor  # [groups, group]
    metrics: dict[str, float]  # of all that was sampled


def sample_batch(
    config: GroupConfig, start: Start[Any], collector: Collector, reward: Reward, step: int
) -> Batch:
    """Dynamic sampling drops tied groups and samples again, until it has `prompts` groups or has
    used `max_rounds`. Its batch may therefore be short, or empty.
    """
    episodes, rollout, rewards = _sample(config, start, collector, reward, step)
    useful = maths.useful_groups(rewards)
    metrics = {
        "reward": rewards.mean().item(),
        "tied_groups": (~useful).float().mean().item(),
        "length": rollout.mask.sum(dim=1).float().mean().item(),
        **collector.observe(episodes, rollout),
        **cut_off(episodes, config.max_tokens or start.task.max_tokens),
    }
    if reward == start.task.reward:
        answered = [(e.answer, e.problem) for e in episodes if e.answer is not None]
        metrics |= part_means(start.task, answered)
    if not config.dynamic_sampling:
        return Batch(episodes, rollout, rewards, metrics)
    kept = useful & (useful.cumsum(dim=0) <= config.prompts)
    rows = kept.repeat_interleave(config.group)
    metrics |= {
        "groups_sampled": len(rewards),
        "groups_kept": int(kept.sum()),
        "groups_dropped_tied": int((~useful).sum()),
        "groups_dropped_spare": int((useful & ~kept).sum()),
        "tokens_dropped": int(rollout.mask[~rows].sum()),
    }
    taken = [episode for episode, keep in zip(episodes, rows.tolist(), strict=True) if keep]
    return Batch(taken or episodes, rollout[rows], rewards[kept], metrics)


def _sample(
    config: GroupConfig, start: Start[Any], collector: Collector, reward: Reward, step: int
) -> tuple[list[Episode], Rollout, Tensor]:
    model, max_tokens = start.model, start.max_tokens
    writer = quantised(model, config.sampler_bits) if config.sampler_bits else model
    drawing = {"temperature": config.temperature, "max_tokens": max_tokens, "reward": reward}
    shuffler = random_stream(config.seed, "shuffle", step)
    most = config.max_rounds if config.dynamic_sampling else 1
    episodes, rollouts = list[Episode](), []
    for new, rollout in islice(collector.rounds(writer, step, **drawing), most):
        episodes += _shuffled(new, shuffler) if config.shuffle_rewards else new
        rollouts.append(rollout)
        rewards = torch.tensor([episode.reward for episode in episodes]).view(-1, config.group)
        if maths.useful_groups(rewards).sum() >= config.prompts:
            break
    return episodes, joined(rollouts), rewards.to(rollouts[0].tokens.device)


def _shuffled(episodes: list[Episode], shuffler: torch.Generator) -> list[Episode]:
    """Each with another's reward: a control, from which nothing can be learned."""
    order = torch.randperm(len(episodes), generator=shuffler).tolist()
    return [
        replace(e, reward=episodes[other].reward) for e, other in zip(episodes, order, strict=True)
    ]
