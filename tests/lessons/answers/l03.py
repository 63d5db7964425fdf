import math

SCOPE = {"math": math}
RIGHT = {
    "incremental_mean": """
def f(mean, count, reward):
    return (mean * (count - 1) + reward) / count
""",
    "epsilon_greedy": """
def f(values, epsilon):
    size = values.size(-1)
    best = values >= values.max(-1, keepdim=True).values
    share = best / best.sum(-1, keepdim=True)
    return torch.full_like(values, epsilon / size) + (1 - epsilon) * share
""",
    "ucb_scores": """
def f(values, counts, step, c):
    scores = values + c * torch.sqrt(math.log(step) / counts)
    scores[counts == 0] = float("inf")
    return scores
""",
    "gradient_bandit_update": """
def f(logits, action, reward, baseline, step_size):
    chosen = torch.eye(logits.shape[-1])[action]
    gain = (reward - baseline).unsqueeze(-1)
    return logits + step_size * gain * (chosen - torch.softmax(logits, -1))
""",
}
MEAN = "(mean * (count - 1) + reward) / count"
MIXTURE = "torch.full_like(values, epsilon / size) + (1 - epsilon) * share"
WRONG = [
    ("incremental_mean", "counted_twice", MEAN, "(mean * count + reward) / (count + 1)"),
    ("incremental_mean", "no_error", "(count - 1)", "count"),
    ("incremental_mean", "sign", MEAN, "mean + (mean - reward) / count"),
    ("incremental_mean", "change_only", MEAN, "(reward - mean) / count"),
    ("incremental_mean", "halfway", MEAN, "0.5 * (mean + reward)"),
    ("epsilon_greedy", "first_tie", "* share", "* torch.eye(size)[values.argmax(-1)]"),
    ("epsilon_greedy", "ties_not_shared", "* share", "* best"),
    ("epsilon_greedy", "across_runs", "max(-1, keepdim=True).values", "max()"),
    ("epsilon_greedy", "across_runs", "sum(-1, keepdim=True)", "sum()"),
    (
        "epsilon_greedy",
        "others_only",
        MIXTURE,
        "~best * epsilon / (size - 1) + (1 - epsilon) * share",
    ),
    ("epsilon_greedy", "epsilon_not_shared", " / size", ""),
    ("epsilon_greedy", "swapped", MIXTURE, "(1 - epsilon) / size + epsilon * share"),
    ("ucb_scores", "untried", 'scores[counts == 0] = float("inf")', ""),
    ("ucb_scores", "no_root", "torch.sqrt", ""),
    ("ucb_scores", "no_log", "math.log", ""),
    ("ucb_scores", "c_misplaced", "c * torch.sqrt(", "torch.sqrt(c * "),
    ("ucb_scores", "c_misplaced", "c * ", ""),
    ("ucb_scores", "sign", "values + ", "values - "),
    ("gradient_bandit_update", "sign", "logits + ", "logits - "),
    ("gradient_bandit_update", "no_baseline", " - baseline", ""),
    ("gradient_bandit_update", "chosen_only", "gain * (chosen", "gain * chosen * (1"),
    ("gradient_bandit_update", "chosen_only", " - torch.softmax(logits, -1)", ""),
    ("gradient_bandit_update", "no_softmax", "torch.softmax(logits, -1)", "logits"),
    ("gradient_bandit_update", "across_runs", "logits, -1", "logits, 0"),
    ("gradient_bandit_update", "change_only", "logits + ", ""),
    ("gradient_bandit_update", "rows_only", ".unsqueeze(-1)", "[:, None]"),
]
