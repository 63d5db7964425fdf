from rl_core import maths

SCOPE = vars(maths)
RIGHT = {
    "bradley_terry_loss": """
def f(chosen, rejected):
    margins = chosen - rejected
    return torch.nn.functional.softplus(-margins).mean()
""",
    "rlhf_loss": """
def f(new, old, advantages, values, targets, mask, clip=0.2):
    def mean(x):
        return (x * mask).sum() / mask.sum()

    ratio = new.exp() / old.exp()
    losses = torch.max(-advantages * ratio, -advantages * ratio.clip(1 - clip, 1 + clip))
    return mean(losses) + mean((targets - values) ** 2) / 2
""",
    "token_rewards": """
def f(scores, logprobs, reference, mask, weight):
    rewards = weight * (reference - logprobs) * mask
    for row, score in enumerate(scores):
        rewards[row, mask[row].nonzero().max()] += score
    return rewards
""",
    "masked_gae": """
def f(rewards, values, mask, lam):
    result = torch.zeros_like(rewards)
    next_value = later = 0.0
    for t in reversed(range(rewards.shape[1])):
        value = values[:, t] * mask[:, t]
        later = rewards[:, t] * mask[:, t] + next_value - value + lam * later
        result[:, t] = later
        next_value = value
    return result * mask
""",
}
SOFTPLUS = "torch.nn.functional.softplus(-margins)"
WRONG = [
    ("bradley_terry_loss", "sign", "return ", "return -"),
    ("bradley_terry_loss", "swapped", "chosen - rejected", "rejected - chosen"),
    ("bradley_terry_loss", "no_log", SOFTPLUS, "-torch.sigmoid(margins)"),
    ("bradley_terry_loss", "summed", ".mean()", ".sum()"),
    ("bradley_terry_loss", "mean_first", "(-margins).mean()", "(-margins.mean())"),
    ("bradley_terry_loss", "underflow", SOFTPLUS, "-torch.log(torch.sigmoid(margins))"),
    ("rlhf_loss", "policy_sign", "mean(losses)", "-mean(losses)"),
    ("rlhf_loss", "value_weight", " / 2", ""),
    ("rlhf_loss", "no_value_loss", " + mean((targets - values) ** 2) / 2", ""),
    ("rlhf_loss", "no_mask", "(x * mask).sum() / mask.sum()", "x.mean()"),
    ("rlhf_loss", "no_mask", "mean((targets", "torch.mean((targets"),
    ("rlhf_loss", "per_response", "(x * mask).sum() / mask.sum()", "masked_mean(x, mask).mean()"),
    ("rlhf_loss", "fixed_clip", "1 - clip, 1 + clip", "0.8, 1.2"),
    ("rlhf_loss", "fixed_clip", "1 + clip", "1.2"),
    ("token_rewards", "sign", "reference - logprobs", "logprobs - reference"),
    ("token_rewards", "every_token", ".nonzero().max()", ""),
    ("token_rewards", "last_column", "mask[row].nonzero().max()", "-1"),
    ("token_rewards", "no_mask", " * mask", ""),
    ("masked_gae", "past_the_end", "values[:, t] * mask[:, t]", "values[:, t]"),
    ("masked_gae", "prompt", "result * mask", "result"),
    ("masked_gae", "no_next_value", " + next_value", ""),
    ("masked_gae", "td_only", " + lam * later", ""),
    ("masked_gae", "no_lam", "lam * ", ""),
    ("masked_gae", "padding_rewards", "rewards[:, t] * mask[:, t]", "rewards[:, t]"),
]
