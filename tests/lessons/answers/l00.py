from collections import Counter

from rl_core.tasks import countdown

SCOPE = {**vars(countdown), "Counter": Counter}
RIGHT = {
    "correctness_reward": """
def f(response, problem):
    e = parse_expression(extract_answer(response))
    return (e is not None and Counter(e.numbers) == Counter(problem.numbers)
            and e.value == problem.target)
""",
}
WRONG = [
    (
        "correctness_reward",
        "no_number_check",
        " and Counter(e.numbers) == Counter(problem.numbers)",
        "",
    ),
    ("correctness_reward", "no_value_check", "and e.value == problem.target", ""),
    ("correctness_reward", "sets", "Counter", "set"),
    ("correctness_reward", "order", "Counter", "tuple"),
    ("correctness_reward", "never", "Counter", ""),
    ("correctness_reward", "at_least", "e.value == ", "e.value is not None and e.value >= "),
    ("correctness_reward", "at_least", "e.value == ", "e.value >= "),
    ("correctness_reward", "rounded", "e.value", "int(e.value or 0)"),
    ("correctness_reward", "rounded", "e.value", "round(e.value)"),
]
