RIGHT = {
    "log_softmax": """
def f(logits):
    top = logits.max(-1, keepdim=True).values
    total = torch.exp(logits - top).sum(-1, keepdim=True)
    return logits - top - torch.log(total)
""",
    "kl_divergence": """
def f(log_p, log_q):
    terms = log_p.exp() * (log_p - log_q)
    return torch.sum(terms.where(log_p.isfinite(), 0), dim=-1)
""",
    "score_function_gradient": """
def f(logits, actions, rewards):
    total = torch.zeros(len(logits))
    for action, reward in zip(actions, rewards):
        total += reward * (torch.eye(len(logits))[action] - logits.log_softmax(0).exp())
    return total / len(actions)
""",
    "entropy": """
def f(log_p):
    p = log_p.exp()
    return -(p * p.log()).nan_to_num().sum(-1)
""",
}
RESULT = "logits - top - torch.log(total)"
WRONG = [
    ("log_softmax", "overflow", " - top", ""),
    ("log_softmax", "overflow", RESULT, "(logits.exp() / logits.exp().sum(-1, True)).log()"),
    ("log_softmax", "log_last", RESULT, "torch.log(torch.exp(logits - top) / total)"),
    ("log_softmax", "no_log", RESULT, "torch.exp(logits - top) / total"),
    ("log_softmax", "half_shifted", RESULT, "logits - torch.log(total)"),
    ("log_softmax", "one_maximum", "max(-1, keepdim=True).values", "max()"),
    ("log_softmax", "one_sum", "sum(-1, keepdim=True)", "sum()"),
    ("kl_divergence", "swapped", "f(log_p, log_q)", "f(log_q, log_p)"),
    ("kl_divergence", "sign", "log_p - log_q", "log_q - log_p"),
    ("kl_divergence", "no_exp", ".exp()", ""),
    ("kl_divergence", "unweighted", "log_p.exp() * ", ""),
    ("kl_divergence", "averaged", "torch.sum", "torch.mean"),
    ("kl_divergence", "one_sum", ", dim=-1", ""),
    ("kl_divergence", "ratio", "(log_p - log_q)", "(log_p.exp() / log_q.exp()).log()"),
    ("score_function_gradient", "sign", "+=", "-="),
    ("score_function_gradient", "summed", " / len(actions)", ""),
    ("score_function_gradient", "no_reward", "reward * ", ""),
    ("score_function_gradient", "one_hot_only", " - logits.log_softmax(0).exp()", ""),
    ("score_function_gradient", "no_exp", ".exp()", ""),
    ("score_function_gradient", "no_exp", ".log_softmax(0).exp()", ""),
    ("score_function_gradient", "above_mean", "reward * ", "(reward - rewards.mean()) * "),
    ("entropy", "impossible", ".nan_to_num()", ""),
    ("entropy", "sign", "return -", "return "),
    ("entropy", "bits", "p.log()", "p.log2()"),
    ("entropy", "averaged", "sum", "mean"),
    ("entropy", "one_sum", "sum(-1)", "sum()"),
    ("kl_divergence", "impossible", ".where(log_p.isfinite(), 0)", ""),
    ("kl_divergence", "infinite", "log_p.isfinite", "terms.isfinite"),
    ("kl_divergence", "sign", "terms.where(log_p.isfinite(), 0)", "-terms"),
]
