"""L00's exercise: a reward function."""

import operator
from collections.abc import Callable, Sequence
from fractions import Fraction

from rl_core.lesson.draws import Draw
from rl_core.lesson.exercise import Case, Exercise, Function
from rl_core.tasks import countdown
from rl_core.tasks.countdown import Problem

NumberRule = Callable[[Sequence[int], Sequence[int]], bool]
ValueRule = Callable[[Fraction, int], bool]


def _same(used: Sequence[int], given: Sequence[int]) -> bool:
    return sorted(used) == sorted(given)


def _reward(numbers_fit: NumberRule = _same, reaches: ValueRule | None = operator.eq) -> Function:
    def reward(response: str, problem: Problem) -> float:
        parsed = countdown.parse_expression(countdown.extract_answer(response))
        if parsed is None or not numbers_fit(parsed.numbers, problem.numbers):
            return 0.0
        return float(
            not reaches or (parsed.value is not None and reaches(parsed.value, problem.target))
        )

    return reward


def draw_attempt(d: Draw) -> Case:
    """A response and its problem: right, or just off in its numbers, its value or its tags."""
    used = [d.randint(1, 9) for _ in range(3)]
    text = "({}{}{}){}{}".format(used[0], d.choice("+-*/"), used[1], d.choice("+-*/"), used[2])
    parsed = countdown.parse_expression(text)
    value = parsed.value if parsed and parsed.value else 0
    given = [*used[:2], d.choice([used[2]] * 5 + [used[0], 10])]
    target = max(0, abs(round(value)) + d.choice([0, 0, 0, 0, -1, 1]))
    form = d.choice(["<answer>{}</answer>"] * 8 + ["<answer>{}", "<answer>{}=</answer>"])
    return form.format(text), Problem(tuple(d.sample(given, 3)), target)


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
            ("<answer>2*3*4</answer>", _EIGHTEEN),
            ("<answer>(17+20)/9</answer>", Problem((9, 17, 20), 4)),
            ("<answer>(2-3)*4</answer>", Problem((2, 3, 4), 4)),
            ("<answer>(4+2)*3</answer>", Problem((4, 3, 2), 18)),
            ("<answer>7/(5-5)</answer>", Problem((5, 5, 7), 7)),
        ],
        draw=draw_attempt,
        mistakes={
            "no_number_check": _reward(lambda used, given: True),
            "no_value_check": _reward(reaches=None),
            "sets": _reward(lambda used, given: set(used) == set(given)),
            "order": _reward(lambda used, given: list(used) == list(given)),
            "never": _reward(lambda used, given: False),
            "at_least": _reward(reaches=operator.ge),
            "rounded": _reward(reaches=lambda value, target: int(value) == target),
        },
    )
}
