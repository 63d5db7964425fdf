from rl_core import maths

SCOPE = vars(maths)
RIGHT = {
    "bellman_backup": """
def f(values, transitions, rewards, discount):
    following = (transitions * values).sum(dim=2)
    return rewards + discount * following
""",
    "value_iteration": """
def f(transitions, rewards, discount, sweeps=1000):
    values = torch.zeros(len(rewards), dtype=rewards.dtype)
    for _ in range(sweeps):
        new = values.clone()
        for state in range(len(values)):
            q = bellman_backup(values, transitions, rewards, discount)[state]
            new[state] = q.max()
        values = new
    return values
""",
    "discounted_return": """
def f(rewards, discount):
    total = 0
    for t in range(rewards.shape[-1]):
        total = total + discount**t * rewards[..., t]
    return total
""",
    "policy_iteration": """
def f(transitions, rewards, discount):
    policy = torch.full(rewards.shape, 1 / rewards.shape[1])
    for _ in range(50):
        values = policy_evaluation(policy, transitions, rewards, discount)
        policy = epsilon_greedy(bellman_backup(values, transitions, rewards, discount), 0)
    return values
""",
}
WRONG = [
    ("bellman_backup", "no_discount", "discount * ", ""),
    ("bellman_backup", "reward_discounted", "rewards + ", "discount * rewards + "),
    ("bellman_backup", "no_reward", "rewards + ", ""),
    ("bellman_backup", "own_value", "* values", "* values[:, None, None]"),
    ("bellman_backup", "own_value", "(transitions * values).sum(dim=2)", "values[:, None]"),
    ("bellman_backup", "mean", ".sum(", ".mean("),
    (
        "bellman_backup",
        "maximum",
        "rewards + discount * following",
        "(rewards + discount * following).amax(1)",
    ),
    ("value_iteration", "mean", "q.max()", "q.mean()"),
    ("value_iteration", "argmax", "q.max()", "q.argmax()"),
    ("value_iteration", "accumulated", "new[state] =", "new[state] +="),
    ("value_iteration", "one_sweep", "    return", "        return"),
    ("value_iteration", "sweep_count", "range(sweeps)", "range(1, sweeps)"),
    ("value_iteration", "sweep_count", "range(sweeps)", "range(1000)"),
    ("value_iteration", "in_place", ".clone()", ""),
    ("discounted_return", "no_discount", "discount**t * ", ""),
    ("discounted_return", "first_discounted", "**t", "**(t + 1)"),
    ("discounted_return", "reversed", "total + discount**t * ", "discount * total + "),
    ("discounted_return", "no_power", "**t", ""),
    ("discounted_return", "all_rows", "return total", "return total.sum()"),
    ("policy_iteration", "never_improved", "policy = epsilon", "greedy = epsilon"),
    ("policy_iteration", "one_round", "range(50)", "range(2)"),
    (
        "policy_iteration",
        "immediate_reward",
        "bellman_backup(values, transitions, rewards, discount)",
        "rewards",
    ),
    ("value_iteration", "never_lowered", "q.max()", "torch.maximum(values[state], q.max())"),
    ("policy_iteration", "fixed_rounds", "range(50)", "range(3)"),
    ("policy_iteration", "fixed_rounds", "range(50)", "range(10)"),
]
