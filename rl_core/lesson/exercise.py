"""Checking a learner's function: compare it with the library's, then with the usual mistakes."""

import copy
import inspect
import math
import traceback
import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from numbers import Real
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

Function = Callable[..., Any]
Case = tuple[Any, ...]


@dataclass(frozen=True)
class Exercise:
    """`cases` are argument lists, simplest first: the learner is shown the first that fails.

    `mistakes` are wrong versions. A function that behaves like one on every case gets its hint,
    the text `<exercise>.<mistake>`. Gradients are compared for arguments that require them.
    """

    solution: Function
    cases: Sequence[Case]
    mistakes: Mapping[str, Function | tuple[Function, ...]]
    tolerance: float = 1e-4


@dataclass(frozen=True)
class Verdict:
    """`kind` names a text in the common catalogue (`check.<kind>`), and `details` fill it."""

    kind: str
    details: dict[str, str] = field(default_factory=dict)
    mistake: str | None = None


@dataclass(frozen=True)
class _Outcome:
    value: Any
    gradients: list[Tensor] | None
    changed_input: bool


def judge(exercise: Exercise, function: Function) -> Verdict:
    if function is exercise.solution:
        return Verdict("library")
    outcomes = []
    for case in exercise.cases:
        try:
            outcomes.append(_call(function, case))
        except NotImplementedError:
            return Verdict("unsolved")
        except Exception as error:
            return Verdict("raised", {"input": _inputs(exercise, case), "error": _where(error)})
    for case, got in zip(exercise.cases, outcomes, strict=True):
        expected = _call(exercise.solution, case)
        if kind := _difference(got, expected, exercise.tolerance):
            details = {"input": _inputs(exercise, case), **_comparison(kind, got, expected)}
            return Verdict(kind, details, _recognise(exercise, outcomes))
    return Verdict("passed")


def _recognise(exercise: Exercise, outcomes: list[_Outcome]) -> str | None:
    for name, versions in exercise.mistakes.items():
        for wrong in versions if isinstance(versions, tuple) else (versions,):
            pairs = zip(outcomes, exercise.cases, strict=True)
            if not any(_difference(o, _call(wrong, c), exercise.tolerance) for o, c in pairs):
                return name
    return None


def _call(function: Function, case: Case) -> _Outcome:
    arguments = copy.deepcopy(case)
    leaves = [a for a in arguments if isinstance(a, Tensor) and a.requires_grad]
    with warnings.catch_warnings(action="ignore"), torch.enable_grad():
        value = function(*arguments)
    gradients = None
    if leaves and isinstance(value, Tensor) and value.requires_grad:
        gradients = list(torch.autograd.grad(value.sum(), leaves, materialize_grads=True))
    return _Outcome(value, gradients, changed_input=not _close(arguments, case, 0.0))


def _difference(got: _Outcome, expected: _Outcome, tolerance: float) -> str | None:
    if got.value is None and expected.value is not None:
        return "no_return"
    if not isinstance(got.value, _family(expected.value)):
        return "wrong_type"
    if isinstance(expected.value, Tensor) and got.value.shape != expected.value.shape:
        return "wrong_shape"
    if not _close(got.value, expected.value, tolerance):
        return "wrong_value"
    if got.gradients is None and expected.gradients is not None:
        return "no_gradient"
    if not _close(got.gradients, expected.gradients, tolerance):
        return "wrong_gradient"
    return "changed_input" if got.changed_input else None


def _family(value: Any) -> Any:
    return Real if isinstance(value, Real) else type(value)  # 1 and True will do for 1.0


def _close(left: Any, right: Any, tolerance: float) -> bool:
    if isinstance(left, Tensor) and isinstance(right, Tensor):
        return left.shape == right.shape and torch.allclose(
            left.double(), right.double(), rtol=tolerance, atol=tolerance, equal_nan=True
        )
    if isinstance(left, Real) and isinstance(right, Real):
        return math.isclose(left, right, rel_tol=tolerance, abs_tol=tolerance)
    if isinstance(left, list | tuple) and isinstance(right, list | tuple):
        return len(left) == len(right) and all(
            _close(a, b, tolerance) for a, b in zip(left, right, strict=True)
        )
    return bool(left == right)


def _comparison(kind: str, got: _Outcome, expected: _Outcome) -> dict[str, str]:
    def shown(outcome: _Outcome) -> str:
        if kind == "wrong_type":
            return type(outcome.value).__name__
        if kind == "wrong_shape":
            return str(list(outcome.value.shape))
        if kind == "wrong_gradient":
            return ", ".join(map(_show, outcome.gradients or []))
        return _show(outcome.value)

    return {"got": shown(got), "expected": shown(expected)}


def _inputs(exercise: Exercise, case: Case) -> str:
    names = inspect.signature(exercise.solution).parameters
    return "\n".join(
        f"    {name} = {_show(value)}" for name, value in zip(names, case, strict=False)
    )


def _show(value: Any) -> str:
    if isinstance(value, Tensor):
        return _show(value.tolist())
    if isinstance(value, list):
        return f"[{', '.join(map(_show, value))}]"
    return repr(round(value, 4) + 0.0) if isinstance(value, float) else repr(value)


def _where(error: Exception) -> str:
    """The error, with the learner's line that raised it."""
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if Path(frame.filename).parent != Path(__file__).parent]
    line = f"\n    {theirs[0].line}" if theirs and theirs[0].line else ""
    return f"{type(error).__name__}: {error}{line}"
