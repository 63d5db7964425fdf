"""Countdown: reach a target with + - * /, using each given number exactly once."""

from rl_core.tasks.countdown.full_size import WordedProblem, read_problems
from rl_core.tasks.countdown.parsing import Expression, extract_answer, parse_expression
from rl_core.tasks.countdown.puzzles import Problem, problems
from rl_core.tasks.countdown.task import Countdown, attempts, evaluate, preferences
from rl_core.tasks.countdown.verifier import Score, correctness_reward, score, weighted_reward
from rl_core.tasks.writing import Preference

__all__ = [
    "Countdown",
    "Expression",
    "Preference",
    "Problem",
    "Score",
    "WordedProblem",
    "attempts",
    "correctness_reward",
    "evaluate",
    "extract_answer",
    "parse_expression",
    "preferences",
    "problems",
    "read_problems",
    "score",
    "weighted_reward",
]
