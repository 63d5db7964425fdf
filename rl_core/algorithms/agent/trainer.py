"""The agent trainer's step: play, give each turn its credit, update on the model's own tokens."""

from statistics import fmean

import torch
from torch import Tensor
from torch.nn import functional

from rl_core import maths
from rl_core.algorithms.agent import credit
from rl_core.algorithms.agent.config import AgentConfig
from rl_core.algorithms.network import frozen
from rl_core.algorithms.objective import Advantages, Loss, Objective
from rl_core.algorithms.policy import NO_UPDATE, Metrics, PolicyTrainer
from rl_core.algorithms.starting import start_from
from rl_core.algorithms.trainer import averaged
from rl_core.errors import InputError
from rl_core.lm import TinyLM
from rl_core.tasks import tools
from rl_core.tasks.scoring import Reward

_PROCESS_REWARDS = {"none": None, "every_call": tools.every_call, "first_call": tools.first_call}


class AgentTrainer(PolicyTrainer[TinyLM]):
    """Trains `config.base` to use tools. A function given here replaces the config's choice.

    `reward`, `advantages` and `loss` are as in the group trainer. To the loss, a response is a
    whole episode or, where `credit` is `process`, one turn.
    """

    config: AgentConfig

    def __init__(
        self,
        config: AgentConfig,
        *,
        process_reward: tools.ProcessReward | None = None,
        reward: Reward | None = None,
        advantages: Advantages | None = None,
        loss: Loss | None = None,
    ) -> None:
        self.config = config
        if process_reward is not None and config.credit != "process":
            raise InputError("A process_reward does nothing unless credit is process. Set that.")
        if (loss or advantages) and config.algorithm == "reinforce":
            raise InputError("loss= and advantages= do nothing unless algorithm is grpo. Set that.")
        if advantages and config.credit == "process":
            raise InputError("advantages= does nothing unless credit is outcome. Set that.")
        self._process_reward = process_reward or _PROCESS_REWARDS[config.process_reward]
        start = start_from(config)
        if not start.task.has_tools:
            problem = f"the agent needs tools, and {config.task} has none. Use the group trainer."
            raise InputError(problem, "task")
        # With a lag, a copy plays. It stands for a sampler that gets new weights now and then.
        self._player = frozen(start.model) if config.max_lag else start.model
        longest = start.max_tokens * (config.max_turns if config.credit == "outcome" else 1)
        parts = {"reward": reward, "advantages": advantages, "loss": loss}
        super().__init__(
            start,
            torch.optim.Adam(start.model.parameters()),
            Objective(config, longest, loss, advantages),
            {"process_reward": process_reward, **parts},
            reward,
            companions={"player": self._player} if config.max_lag else None,
        )
        self._limits["max_turns"] = config.max_turns

    def step(self) -> Metrics:
        config = self.config
        lag = self.steps_done % (config.max_lag + 1)
        if config.max_lag and not lag:
            self._player.load_state_dict(self.model.state_dict())
        options = self._limits | {"reward": self._reward, "policy_version": self.steps_done - lag}
        episodes, rollout = next(self._collector.rounds(self._player, self.steps_done, **options))
        self._last_group = episodes[: config.group]
        played = [episode.trajectory for episode in episodes if episode.trajectory]
        groups = [played[row : row + config.group] for row in range(0, len(played), config.group)]
        success = {"success": fmean(episode.correct(self.task) for episode in episodes)}
        return self.learn(groups) | success | self._collector.observe(episodes, rollout)

    def learn(self, groups: credit.Groups) -> Metrics:
        """One step on episodes from any environment. A group's episodes share a problem.

        A trajectory's `policy_version` is the `steps_done` of the weights that played it.
        """
        played = [trajectory for group in groups for trajectory in group]
        self._check_lag(played)
        episodes = credit.scored(groups, self._process_reward)
        metrics = {
            "reward": sum(trajectory.outcome for trajectory in played) / len(played),
            "process_reward": sum(sum(e.process) for e in episodes) / max(len(episodes), 1),
            "unscored": len(played) - len(episodes),
        }
        if self.config.credit == "outcome":
            metrics["tied_groups"] = fmean(len({t.outcome for t in g}) < 2 for g in groups)
        updates = self._updates(episodes, metrics) if episodes else [NO_UPDATE]
        self.steps_done += 1
        return metrics | tools.summarise(played) | averaged(updates)

    def _updates(self, episodes: list[credit.Scored], metrics: Metrics) -> list[Metrics]:
        config, trajectories = self.config, [episode.trajectory for episode in episodes]
        rollout = tools.as_rollout(trajectories, self.model)
        outcomes = torch.tensor([float(trajectory.outcome) for trajectory in trajectories])
        reference, kl_cost = self._kl_cost(rollout, metrics)
        if kl_cost is not None:
            outcomes = outcomes - kl_cost.cpu()

        if config.algorithm == "grpo" and config.credit == "outcome":
            compare = self._objective.advantages
            advantages = credit.advantages_by_episode(episodes, outcomes, compare)
        else:  # each turn has its own, so they are [episodes, tokens]
            starts, ends = tools.turn_spans(trajectories)
            by_turn = credit.advantages_by_turn(episodes, outcomes, ends > starts, config)
            advantages = maths.spread_over_tokens(by_turn, starts, ends, rollout.tokens.shape[1])

        count = 1 if config.algorithm == "reinforce" else min(config.minibatches, len(episodes))
        return [
            self._update(rollout, advantages.to(self.device), reference, rows)
            for _ in range(config.epochs)
            for rows in torch.arange(len(episodes)).tensor_split(count)
        ]

    def _policy_loss(
        self, logprobs: Tensor, old_logprobs: Tensor, advantages: Tensor, mask: Tensor
    ) -> tuple[Tensor, Metrics]:
        if self.config.algorithm == "reinforce":
            return maths.reinforce_loss(logprobs, advantages, mask), {}
        if self.config.credit == "outcome":
            return super()._policy_loss(logprobs, old_logprobs, advantages, mask)
        # A loss takes one advantage a row, so each turn becomes a row.
        opens = mask & ~functional.pad(mask[:, :-1], (1, 0))
        rows, columns = opens.nonzero().unbind(dim=1)
        number = opens.cumsum(dim=1)
        turn = mask[rows] & (number[rows] == number[rows, columns, None])
        return super()._policy_loss(
            logprobs[rows], old_logprobs[rows], advantages[rows, columns], turn
        )

    def _check_lag(self, trajectories: list[tools.Trajectory]) -> None:
        if not trajectories or any(trajectory.ending is None for trajectory in trajectories):
            raise InputError("learn() needs at least one episode, and each must have ended.")
        oldest = max(self.steps_done - self.config.max_lag, 0)
        for version in {trajectory.policy_version for trajectory in trajectories}:
            if not oldest <= version <= self.steps_done:
                raise InputError(
                    f"A trajectory has policy_version {version}, but after {self.steps_done} steps "
                    f"max_lag ({self.config.max_lag}) allows {oldest} to {self.steps_done}. "
                    "Play it again with the current weights, or raise max_lag."
                )
