RIGHT = {
    "next_token_logprobs": """
def f(logits, tokens):
    table = torch.log_softmax(logits[:, :-1], dim=2)
    picked = (table * torch.eye(logits.shape[2])[tokens[:, 1:]]).sum(2)
    zeros = torch.zeros(len(tokens), 1)
    return torch.cat([zeros, picked], dim=1)
""",
    "sft_loss": """
def f(logprobs, mask):
    return -logprobs[mask].mean()
""",
    "response_mask": """
def f(tokens, prompt_lengths, end_id):
    mask = torch.zeros(tokens.shape, dtype=torch.bool)
    for row, start in enumerate(prompt_lengths.tolist()):
        for column in range(start, tokens.shape[1]):
            mask[row, column] = True
            if tokens[row, column] == end_id: break
    return mask
""",
    "sampling_probabilities": """
def f(logits, temperature, top_p):
    p = torch.softmax(logits / temperature, dim=1)
    likelier = (p[:, None, :] * (p[:, None, :] > p[:, :, None])).sum(2)
    p = p * (likelier < top_p)
    return p / p.sum(1, keepdim=True)
""",
}
SHIFT = ", dim=2)\n    picked = (table * torch.eye(logits.shape[2])[tokens"
WRONG = [
    ("next_token_logprobs", "no_shift", "logits[:, :-1]", "logits[:, 1:]"),
    ("next_token_logprobs", "backwards", f"[:, :-1]{SHIFT}[:, 1:]", f"[:, 1:]{SHIFT}[:, :-1]"),
    ("next_token_logprobs", "no_first_column", "zeros, picked", "picked"),
    ("next_token_logprobs", "padded_at_end", "zeros, picked", "picked, zeros"),
    ("next_token_logprobs", "raw_logits", "(table *", "(logits[:, :-1] *"),
    ("next_token_logprobs", "no_log", "log_softmax", "softmax"),
    ("next_token_logprobs", "wrong_axis", "dim=2", "dim=1"),
    ("sft_loss", "sign", "-", ""),
    ("sft_loss", "no_mask", "[mask]", ""),
    ("sft_loss", "every_column_counted", "logprobs[mask]", "(logprobs * mask)"),
    ("sft_loss", "per_response", "logprobs[mask]", "((logprobs * mask).sum(1) / mask.sum(1))"),
    ("sft_loss", "summed", "mean", "sum"),
    ("response_mask", "end_dropped", "= True", "= tokens[row, column] != end_id"),
    ("response_mask", "padding_kept", "break", "pass"),
    (
        "response_mask",
        "end_in_prompt",
        "start, tokens.shape[1]):\n            mask[row, column] = True",
        "tokens.shape[1]):\n            mask[row, column] = column >= start",
    ),
    ("response_mask", "starts_late", "range(start", "range(start + 1"),
    ("sampling_probabilities", "multiplied", "logits /", "logits *"),
    ("sampling_probabilities", "no_temperature", " / temperature", ""),
    ("sampling_probabilities", "crossing_token_dropped", "likelier <", "likelier + p - 1e-6 <"),
    ("sampling_probabilities", "not_rescaled", " / p.sum(1, keepdim=True)", ""),
    ("sampling_probabilities", "left_sorted", "return p", "return p.sort(descending=True).values"),
    ("response_mask", "not_bool", "torch.bool", "torch.long"),
    ("response_mask", "not_bool", "torch.bool", "torch.uint8"),
    ("response_mask", "not_bool", "torch.bool", "torch.float"),
    ("sampling_probabilities", "one_too_many", "likelier <", "likelier <="),
]
