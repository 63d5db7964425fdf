"""How much better a response did than the others sampled for the same prompt."""

from torch import Tensor


def group_advantages(rewards: Tensor, eps: float = 1e-4) -> Tensor:
    """A_i = (r_i - mean(r)) / (std(r) + eps), within each group (Shao et al., 2024).

    std is the sample standard deviation, which divides by group - 1.
    rewards, result: [prompts, group].
    """
    # In float32, 1 / eps would magnify rounding in a tied group. Apple's GPUs have no float64.
    precise = rewards.cpu().double()
    centred = precise - precise.mean(dim=1, keepdim=True)
    std = precise.std(dim=1, keepdim=True) if rewards.shape[1] > 1 else 0.0  # one has no spread
    return (centred / (std + eps)).float().to(rewards.device)


def leave_one_out_advantages(rewards: Tensor) -> Tensor:
    """A_i = r_i - mean(r_j for j != i), within each group (Kool et al., 2019).

    The baseline does not depend on response i, so the gradient stays unbiased.
    rewards, result: [prompts, group].
    """
    rewards = rewards.float()
    others = rewards.sum(dim=1, keepdim=True) - rewards
    return rewards - others / max(rewards.shape[1] - 1, 1)


def centred_advantages(rewards: Tensor) -> Tensor:
    """A_i = r_i - mean(r), within each group: Dr. GRPO's, with no std (Liu et al., 2025).

    rewards, result: [prompts, group].
    """
    rewards = rewards.float()
    return rewards - rewards.mean(dim=1, keepdim=True)


def recentred_advantages(advantages: Tensor, weights: Tensor) -> Tensor:
    """A_i - sum(w * A) / sum(w), within each group, so that w * A adds up to 0 again.

    advantages, weights, result: [prompts, group].
    """
    total = weights.sum(dim=1, keepdim=True).clamp(min=1e-30)  # every weight can round to 0
    return advantages - (weights * advantages).sum(dim=1, keepdim=True) / total
