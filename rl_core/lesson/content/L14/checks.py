"""L14's exercises: LoRA's output, a memory estimate, and our settings as TRL's."""

from typing import Any

import torch
from torch import Tensor

from rl_core import maths
from rl_core.adapters.trl import objective_arguments
from rl_core.lesson.exercise import Case, Exercise, Function
from rl_core.seeding import random_stream


def _layer(leading: tuple[int, ...], inputs: int, outputs: int, rank: int, alpha: float) -> Case:
    generator = random_stream(0, "lora_output", rank)
    shapes = [(*leading, inputs), (outputs, inputs), (rank, inputs), (outputs, rank)]
    whole = (torch.randint(-2, 3, shape, generator=generator) for shape in shapes)
    return (*(tensor.float().requires_grad_() for tensor in whole), alpha)


def _side(inputs: Tensor, down: Tensor, up: Tensor) -> Tensor:
    return inputs @ down.T @ up.T


_LORA_OUTPUT = Exercise(
    maths.lora_output,
    cases=[_layer((1,), 3, 2, 1, 2.0), _layer((2,), 4, 3, 2, 6.0), _layer((2, 2), 5, 4, 3, 1.5)],
    mistakes={
        "no_adapter": lambda h, w, d, u, alpha: h @ w.T,
        "no_weight": lambda h, w, d, u, alpha: alpha / len(d) * _side(h, d, u),
        "no_scale": lambda h, w, d, u, alpha: h @ w.T + _side(h, d, u),
        "alpha_alone": lambda h, w, d, u, alpha: h @ w.T + alpha * _side(h, d, u),
        "wrong_rank": lambda h, w, d, u, alpha: h @ w.T + alpha / d.shape[1] * _side(h, d, u),
        "scales_both": lambda h, w, d, u, alpha: alpha / len(d) * (h @ w.T + _side(h, d, u)),
    },
)


def _but(solution: Function, key: str, wrong: Function) -> Function:
    """The solution, with one entry of its dictionary computed by `wrong`."""

    def mistaken(*arguments: Any) -> Any:
        return solution(*arguments) | {key: wrong(*arguments)}

    return mistaken


_BYTES = maths.training_bytes
_TRAINING_BYTES = Exercise(
    _BYTES,
    cases=[(0, 100, 10, 100, 50, 4), (1000, 30, 10, 100, 50, 4), (1000, 30, 7, 200, 90, 2)],
    mistakes={
        "no_adapter": _but(_BYTES, "weights", lambda frozen, *rest: frozen * rest[-1]),
        "frozen_gradients": _but(_BYTES, "gradients", lambda f, t, *_: 4 * (f + t)),
        "one_mean": _but(_BYTES, "optimiser", lambda f, trained, *_: 4 * trained),
        "no_logits": lambda f, t, tokens, kept, _, size: _BYTES(f, t, tokens, kept, 0, size),
        "always_four": lambda f, t, n, kept, logits, _: _BYTES(f, t, n, kept, logits, 4),
        "small_logits": lambda f, t, n, kept, logits, size: _BYTES(f, t, n, kept + logits, 0, size),
    },
)

_OBJECTIVE_ARGUMENTS = Exercise(
    objective_arguments,
    cases=[
        ("normalised", "grpo", "token", 0.2, 0.28, 0.0),
        ("normalised", "grpo", "response", 0.2, None, 0.04),
        ("centred", "grpo", "constant", 0.1, None, 0.0),
        ("centred", "grpo", "response", 0.2, None, 0.0),
        ("normalised", "gspo", "response", 0.0003, 0.0004, 0.0),
    ],
    mistakes={
        "loss_as_type": _but(objective_arguments, "loss_type", lambda _, loss, *rest: loss),
        "always_scaled": _but(objective_arguments, "scale_rewards", lambda *_: "group"),
        "always_token": _but(objective_arguments, "importance_sampling_level", lambda *_: "token"),
        "none_passed": _but(objective_arguments, "epsilon_high", lambda *given: given[4]),
    },
)

EXERCISES = {
    "lora_output": _LORA_OUTPUT,
    "training_bytes": _TRAINING_BYTES,
    "objective_arguments": _OBJECTIVE_ARGUMENTS,
}
