"""L00's exercise: a reward function."""

from collections.abc import Callable, Sequence

from rl_core.lesson.exercise import Exercise, Function
from rl_core.tasks import countdown
from rl_core.tasks.countdown import Problem

NumberRule = Callable[[Sequence[int], Sequence[int]], bool]


def _reward(numbers_fit: NumberRule, check_value: bool = True) -> Function:
    def reward(response: str, problem: Problem) -> float:
        parsed = countdown.parse_expression(countdown.extract_answer(response))
        if parsed is None or not numbers_fit(parsed.numbers, problem.numbers):
            return 0.0
        return float(not check_value or parsed.value == problem.target)

    return reward


_EIGHTEEN = Problem((2, 3, 4), 18)
EXERCISES = {
    "correctness_reward": Exercise(
        countdown.correctness_reward,
        cases=[
            ("<answer>(4+2)*3</answer>", _EIGHTEEN),
            ("<answer>2+3+4</answer>", _EIGHTEEN),
            ("<answer>18</answer>", _EIGHTEEN),
            ("(4+2)*3", _EIGHTEEN),
            ("<answer>(4+2)*3=18</answer>", _EIGHTEEN),
            ("<answer>2*3+4</answer>", Problem((2, 3, 4), 10)),
            ("hmm<think>7+5=12</think><answer>(7+5)/6</answer>", Problem((5, 6, 7), 2)),
            ("<answer>7+5</answer>", Problem((5, 5, 7), 12)),
            ("<answer>7+7-5</answer>", Problem((5, 5, 7), 9)),
            ("<answer>7/(5-5)</answer>", Problem((5, 5, 7), 7)),
        ],
        mistakes={
            "no_number_check": _reward(lambda used, given: True),
            "no_value_check": _reward(lambda used, given: sorted(used) == sorted(given), False),
            "sets": _reward(lambda used, given: set(used) == set(given)),
            "order": _reward(lambda used, given: list(used) == list(given)),
            "never": _reward(lambda used, given: False),
        },
    )
}
