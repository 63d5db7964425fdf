from rl_core.tasks import countdown

SCOPE = vars(countdown)
RIGHT = {
    "score": """
def f(response, numbers, target):
    answer = extract_answer(response)
    e = parse_expression(answer)
    fits = e is not None and sorted(e.numbers) == sorted(numbers)
    return Score(answer is not None, fits, fits and e.value == target)
""",
    "group_advantages": """
def f(rewards, eps=1e-6):
    mean = rewards.mean(dim=-1, keepdim=True)
    spread = rewards.var(dim=-1, keepdim=True).sqrt()
    return (rewards - mean) / (spread + eps)
""",
    "leave_one_out_advantages": """
def f(rewards):
    size = rewards.shape[1]
    others = (rewards.sum(1, keepdim=True) - rewards) / (size - 1)
    return torch.stack([row for row in rewards - others])
""",
    "grpo_loss": """
def f(new, old, advantages, mask, clip=0.2):
    ratio = new.exp() / old.exp()
    gain = advantages.unsqueeze(1)
    losses = torch.max(-gain * ratio, -gain * torch.clip(ratio, 1 - clip, 1 + clip))
    return ((losses * mask).sum(1) / mask.sum(1)).mean()
""",
}
AVERAGE = "((losses * mask).sum(1) / mask.sum(1)).mean()"
WRONG = [
    ("score", "sets", "sorted", "set"),
    ("score", "order", "sorted", "list"),
    ("score", "no_number_check", " and sorted(e.numbers) == sorted(numbers)", ""),
    ("score", "not_nested", "fits and", "e is not None and"),
    ("score", "format_too_strict", "answer is not None", "e is not None"),
    ("score", "rounded", "e.value", "int(e.value or 0)"),
    ("group_advantages", "across_groups", "dim=-1, keepdim=True", ""),
    ("group_advantages", "wrong_axis", "dim=-1", "dim=0"),
    ("group_advantages", "no_std", " / (spread + eps)", ""),
    ("group_advantages", "no_mean", " - mean", ""),
    ("group_advantages", "no_eps", " + eps", ""),
    ("group_advantages", "population_std", "var(", "var(unbiased=False, "),
    ("group_advantages", "variance", ".sqrt()", ""),
    ("leave_one_out_advantages", "own_reward_included", " - rewards)", ")"),
    ("leave_one_out_advantages", "divided_by_group", "size - 1", "size"),
    ("leave_one_out_advantages", "baseline_only", "rewards - others", "others"),
    (
        "leave_one_out_advantages",
        "normalised",
        "[row ",
        "[row / (row.std() * (size - 1) / size + 1e-4) ",
    ),
    ("grpo_loss", "sign", "return ", "return -"),
    ("grpo_loss", "no_clip", "torch.clip(ratio, 1 - clip, 1 + clip)", "ratio"),
    ("grpo_loss", "no_minimum", "torch.max(-gain * ratio, ", "("),
    ("grpo_loss", "maximum", "torch.max", "torch.min"),
    (
        "grpo_loss",
        "minimum_too_early",
        "torch.max(-gain * ratio, -gain * ",
        "-gain * torch.min(ratio, ",
    ),
    ("grpo_loss", "fixed_clip", "1 - clip, 1 + clip", "0.8, 1.2"),
    ("grpo_loss", "no_mask", AVERAGE, "losses.mean()"),
    ("grpo_loss", "token_mean", AVERAGE, "(losses * mask).sum() / mask.sum()"),
    ("grpo_loss", "summed", " / mask.sum(1)", ""),
    ("grpo_loss", "no_exp", ".exp()", ""),
    ("grpo_loss", "inverted_ratio", "new.exp() / old.exp()", "(old - new).exp()"),
    ("score", "at_least", "e.value ==", "(e.value or 0) >="),
    (
        "group_advantages",
        "eps_unused",
        "(rewards - mean) / (spread + eps)",
        "((rewards - mean) / spread).nan_to_num()",
    ),
    ("group_advantages", "eps_unused", "+ eps", "+ 1e-8"),
    ("group_advantages", "eps_unused", ", eps=1e-6):", "):\n    eps = 1e-4"),
    ("group_advantages", "eps_misplaced", "(spread + eps)", "spread.clamp(min=eps)"),
    ("group_advantages", "eps_misplaced", "(spread + eps)", "(spread**2 + eps).sqrt()"),
]
