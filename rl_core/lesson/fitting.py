"""Making a right answer fit the lesson's code, which was written for the library's function."""

import functools
import inspect
from typing import Any

from torch import Tensor

from rl_core.lesson.exercise import Exercise, Function, Verdict


def fitted(exercise: Exercise, function: Function, verdict: Verdict) -> Function:
    """The function itself, unless it renames its arguments or gives another size of float.

    Neither is wrong, but a lesson may pass `clip_low=`, and `@` refuses to mix float32 and float64.
    """
    if verdict.kind != "passed":
        return function
    ours, theirs = inspect.signature(exercise.solution), inspect.signature(function).parameters
    if ours.parameters.keys() <= theirs.keys() and not verdict.other_precision:
        return function

    @functools.wraps(function)
    def fitting(*arguments: Any, **named: Any) -> Any:
        if not named.keys() <= theirs.keys():
            bound = ours.bind(*arguments, **named)
            bound.apply_defaults()
            arguments, named = bound.args, {}
        result = function(*arguments, **named)
        if not verdict.other_precision:
            return result
        floats = (a for a in arguments if isinstance(a, Tensor) and a.is_floating_point())
        return result.to(next(floats, exercise.trials[0][1].value).dtype)

    return fitting
