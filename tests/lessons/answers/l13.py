RIGHT = {
    "constant_mean": """
def f(values, mask, max_tokens):
    return (values * mask).sum() / (len(values) * max_tokens)
""",
    "token_mean": """
def f(values, mask):
    return values[mask].mean()
""",
    "clipped_objective": """
def f(ratio, advantages, clip_low=0.2, clip_high=0.2):
    gain = advantages.unsqueeze(1)
    return torch.min(gain * ratio, gain * torch.clip(ratio, 1 - clip_low, 1 + clip_high))
""",
    "useful_groups": """
def f(rewards):
    return rewards.amax(dim=1) > rewards.amin(dim=1)
""",
    "overlong_penalty": """
def f(lengths, max_tokens, buffer):
    excess = torch.relu(lengths - (max_tokens - buffer))
    return -(excess / buffer).clamp(max=1)
""",
    "sequence_ratio": """
def f(new, old, mask):
    logs = ((new - old) * mask).sum(1) / mask.sum(1)
    return logs.exp().unsqueeze(1)
""",
}
SPREAD = "rewards.amax(dim=1) > rewards.amin(dim=1)"
WRONG = [
    (
        "constant_mean",
        "own_length",
        ".sum() / (len(values) * max_tokens)",
        ".sum(1).div(mask.sum(1)).mean()",
    ),
    ("constant_mean", "real_tokens", "(len(values) * max_tokens)", "mask.sum()"),
    ("constant_mean", "width", "* max_tokens", "* values.shape[1]"),
    ("constant_mean", "summed", "len(values) * ", ""),
    ("constant_mean", "no_mask", " * mask", ""),
    ("constant_mean", "sign", "return ", "return -"),
    ("token_mean", "per_response", "values[mask]", "((values * mask).sum(1) / mask.sum(1))"),
    ("token_mean", "padding_counted", "values[mask]", "(values * mask)"),
    ("token_mean", "no_mask", "[mask]", ""),
    ("clipped_objective", "symmetric", "1 + clip_high", "1 + clip_low"),
    ("clipped_objective", "swapped", "1 - clip_low, 1 + clip_high", "1 - clip_high, 1 + clip_low"),
    ("clipped_objective", "widths_as_bounds", "1 - clip_low, 1 + clip_high", "clip_low, clip_high"),
    ("clipped_objective", "no_minimum", "torch.min(gain * ratio, ", "("),
    ("clipped_objective", "sign", "return ", "return -"),
    ("useful_groups", "inverted", ">", "=="),
    ("useful_groups", "only_zero", "rewards.amin(dim=1)", "0"),
    ("useful_groups", "only_extremes", SPREAD, "(rewards.amax(1) > 0) & (rewards.amin(1) < 1)"),
    ("useful_groups", "wrong_axis", "dim=1", "dim=0"),
    ("overlong_penalty", "sign", "return -", "return "),
    ("overlong_penalty", "bonus", "torch.relu", ""),
    ("overlong_penalty", "no_floor", ".clamp(max=1)", ""),
    ("overlong_penalty", "starts_late", " - buffer", ""),
    ("sequence_ratio", "product", " / mask.sum(1)", ""),
    (
        "sequence_ratio",
        "arithmetic",
        "((new - old) * mask).sum(1) / mask.sum(1)",
        "(((new - old).exp() * mask).sum(1) / mask.sum(1)).log()",
    ),
    ("sequence_ratio", "no_mask", "mask.sum(1)", "mask.shape[1]"),
    ("sequence_ratio", "no_exp", ".exp()", ""),
    ("sequence_ratio", "flat", ".unsqueeze(1)", ""),
    (
        "useful_groups",
        "one_direction",
        "rewards.amax(dim=1) > rewards.amin(dim=1)",
        "(rewards < rewards[:, :1]).any(1)",
    ),
    ("useful_groups", "one_direction", "rewards.amin(dim=1)", "rewards[:, 0]"),
    (
        "useful_groups",
        "not_bool",
        "rewards.amax(dim=1) > rewards.amin(dim=1)",
        "(rewards.amax(dim=1) > rewards.amin(dim=1)).long()",
    ),
    (
        "useful_groups",
        "not_bool",
        "rewards.amax(dim=1) > rewards.amin(dim=1)",
        "(rewards.amax(dim=1) > rewards.amin(dim=1)).float()",
    ),
]
