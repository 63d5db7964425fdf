import math

from rl_core.tasks import tools

SCOPE = {"math": math, **vars(tools)}
RIGHT = {
    "parse_call": """
def f(text, tools):
    data = read_object(text)
    if data is None:
        return "not json"
    if data.get("tool") not in list(tools):
        return "unknown tool"
    given = {key: data[key] for key in data if key != "tool"}
    if not set(given) == set(tools[data["tool"]]):
        return "wrong arguments"
    if any(type(value) is not str for value in given.values()):
        return "wrong arguments"
    return Call(data["tool"], given)
""",
    "author_mask": """
def f(starts, ends, width):
    mask = torch.zeros(len(starts), width, dtype=torch.bool)
    for row in range(len(starts)):
        for start, end in zip(starts[row], ends[row]):
            mask[row, start:end] = True
    return mask
""",
    "outcome_credit": """
def f(outcomes, acted):
    return outcomes.unsqueeze(1) * acted
""",
    "process_credit": """
def f(process, outcomes, acted, discount):
    returns = process.clone()
    for row in range(len(returns)):
        turns = int(acted[row].sum())
        returns[row, turns - 1] += outcomes[row]
        for t in reversed(range(returns.shape[1] - 1)):
            returns[row, t] += discount * returns[row, t + 1]
    return returns
""",
    "verdict_score": """
def f(top_logprobs):
    p = {"yes": 0, "in": 0, "inprogress": 0, "no": 0}
    for token, logprob in top_logprobs.items():
        word = "".join(letter for letter in token.lower() if letter.isalpha())
        if word in p:
            p[word] += math.exp(logprob)
    if sum(p.values()) == 0:
        return None
    return (p["yes"] + 0.5 * (p["in"] + p["inprogress"])) / sum(p.values())
""",
}
WRONG = [
    ("parse_call", "tool_kept", '"], given)', '"], data)'),
    ("parse_call", "extra_allowed", "==", ">="),
    ("parse_call", "missing_allowed", "==", "<="),
    ("parse_call", "any_type", "type(value) is not str", "False"),
    ("parse_call", "empty_object", "data is None", "not data"),
    ("author_mask", "end_included", "start:end", "start:end + 1"),
    ("author_mask", "start_left_out", "start:end", "start + 1:end"),
    ("author_mask", "tool_included", "start:end", "starts[row, 0]:end"),
    ("author_mask", "first_turn_only", "starts[row],", "starts[row, :1],"),
    ("outcome_credit", "last_only", "* acted", "* acted * (acted.flip(1).cumsum(1) == 1).flip(1)"),
    ("outcome_credit", "divided", "* acted", "* acted / acted.sum(1)[:, None]"),
    ("outcome_credit", "not_masked", "* acted", "* torch.ones(acted.shape)"),
    ("process_credit", "every_turn", "turns - 1]", ":turns]"),
    ("process_credit", "last_column", "turns - 1]", "-1]"),
    ("process_credit", "no_discount", "discount * ", ""),
    ("process_credit", "no_sum", "discount * ", "0 * "),
    ("verdict_score", "not_rescaled", " / sum(p.values())", ""),
    ("verdict_score", "not_pooled", "+=", "="),
    ("verdict_score", "progress_worth", "0.5 * ", ""),
    ("verdict_score", "made_up", "None", "0.5"),
    ("author_mask", "not_bool", ", dtype=torch.bool", ""),
    ("author_mask", "not_bool", ", dtype=torch.bool", ", dtype=torch.int32"),
]
