"""An update on a model's own episodes, which the group trainer and the agent share."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from torch import Tensor, nn
from torch.optim import Optimizer

from rl_core import maths
from rl_core.algorithms.collecting import SamplingTrainer
from rl_core.algorithms.objective import Objective, ObjectiveConfig
from rl_core.algorithms.starting import Model, Start
from rl_core.lm import Author, Rollout, logprobs_and_entropies, token_logprobs
from rl_core.tasks.scoring import Reward

Metrics = dict[str, float]
NO_UPDATE = {"loss": 0.0, "clip_fraction": 0.0, "gradient_norm": 0.0}


class PolicyTrainer(SamplingTrainer[Model]):
    """A subclass collects episodes, and gives each an advantage."""

    config: ObjectiveConfig
    _skips_tied_rows = False

    def __init__(
        self,
        start: Start[Model],
        optimiser: Optimizer,
        objective: Objective,
        parts: Mapping[str, Any],
        reward: Reward | None = None,
        companions: Mapping[str, nn.Module] | None = None,
    ) -> None:
        super().__init__(start, [optimiser], companions, parts, reward)
        self._objective = objective
        self._reference = self.model.reference() if self.config.kl_weight else None

    def _kl_cost(self, rollout: Rollout, metrics: Metrics) -> tuple[Tensor | None, Tensor | None]:
        """The reference's log-probs if KL is in the loss; else what each row's reward loses."""
        if self._reference is None:
            return None, None
        reference = token_logprobs(self._reference, rollout)
        kl = maths.masked_sum(maths.kl_k1(rollout.logprobs, reference), rollout.mask)
        metrics["kl"] = kl.mean().item()
        in_loss = self.config.kl_in == "loss"
        return (reference, None) if in_loss else (None, self.config.kl_weight * kl)

    def _update(
        self,
        rollout: Rollout,
        advantages: Tensor,
        reference: Tensor | None,
        rows: Tensor,
        weights: Tensor | None = None,
    ) -> Metrics:
        """One update on these `rows`. The rollout's mask leaves out the prompt and the tools.

        `weights`, one a token, scale the policy term's gradient.
        """
        batch, advantages = rollout[rows], advantages[rows]
        config, objective, mask = self.config, self._objective, batch.mask
        if config.entropy_weight:
            logprobs, entropies = logprobs_and_entropies(self.model, batch)
        elif self._skips_tied_rows and reference is None and not objective.users_loss:
            logprobs = self._logprobs_that_count(batch, advantages)
        else:
            logprobs = token_logprobs(self.model, batch)

        pushed = logprobs if weights is None else maths.scaled_gradient(logprobs, weights[rows])
        loss, metrics = self._policy_loss(pushed, batch.logprobs, advantages, mask)
        if reference is not None:
            loss = loss + config.kl_weight * objective.kl(logprobs, reference[rows], mask)
        if config.entropy_weight:
            bonus = config.entropy_weight * self._remaining()
            loss = loss - bonus * objective.average(entropies, mask)
        length = self._descend(loss, config.learning_rate * self._remaining())
        return {"loss": loss.item(), **metrics, "gradient_norm": length}

    def _policy_loss(
        self, logprobs: Tensor, old_logprobs: Tensor, advantages: Tensor, mask: Tensor
    ) -> tuple[Tensor, Metrics]:
        arguments = logprobs, old_logprobs, advantages, mask
        loss, clipped = self._objective.loss(*arguments), self._objective.clip_fraction(*arguments)
        return loss, {"clip_fraction": clipped.item()}

    def _logprobs_that_count(self, batch: Rollout, advantages: Tensor) -> Tensor:
        """A response whose advantage is 0 adds 0 to each of our losses, so it is not read."""
        counts = advantages[:, None] != 0
        rest = replace(batch, authors=batch.authors.where(counts, Author.PADDING))
        return token_logprobs(self.model, rest).where(counts, batch.logprobs)
