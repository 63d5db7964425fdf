"""L14's exercises: LoRA's output, a memory estimate, and our settings as TRL's."""

from typing import Any

from torch import Tensor

from rl_core import maths
from rl_core.adapters.trl import objective_arguments
from rl_core.lesson.content import exercises_of
from rl_core.lesson.draws import Draw
from rl_core.lesson.exercise import Case, Exercise, Function


def _layer(
    d: Draw, leading: tuple[int, ...], inputs: int, outputs: int, rank: int, alpha: float
) -> Case:
    """The weight is frozen. The inputs' gradient is what trains the adapters of earlier layers."""
    shapes = [(*leading, inputs), (outputs, inputs), (rank, inputs), (outputs, rank)]
    hidden, weight, down, up = (d.indices(5, *shape) - 2.0 for shape in shapes)
    return hidden.requires_grad_(), weight, down.requires_grad_(), up.requires_grad_(), alpha


def _side(inputs: Tensor, down: Tensor, up: Tensor) -> Tensor:
    return inputs @ down.T @ up.T


_LORA_OUTPUT = Exercise(
    maths.lora_output,
    cases=[
        _layer(Draw(1), (1,), 3, 2, 1, 2.0),
        _layer(Draw(2), (2,), 4, 3, 2, 6.0),
        _layer(Draw(3), (2, 2), 5, 4, 3, 1.5),
    ],
    draw=lambda d: _layer(
        d, d.leading, d.columns, d.randint(1, 4), d.randint(1, 3), d.number(0.5, 8)
    ),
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
    draw=lambda d: (*(d.randrange(100) for _ in range(5)), d.choice([1, 2, 4])),
    mistakes={
        "no_adapter": _but(_BYTES, "weights", lambda frozen, *rest: frozen * rest[-1]),
        "frozen_gradients": _but(_BYTES, "gradients", lambda f, t, *_: 4 * (f + t)),
        "one_mean": _but(_BYTES, "optimiser", lambda f, trained, *_: 4 * trained),
        "no_logits": lambda f, t, tokens, kept, _, size: _BYTES(f, t, tokens, kept, 0, size),
        "always_four": lambda f, t, n, kept, logits, _: _BYTES(f, t, n, kept, logits, 4),
        "small_logits": lambda f, t, n, kept, logits, size: _BYTES(f, t, n, kept + logits, 0, size),
    },
)


def _settings(d: Draw) -> Case:
    advantages, loss = d.choice(["normalised", "centred"]), d.choice(["grpo", "gspo"])
    clips = d.number(0.1, 0.5), d.choice([None, d.number(0.1, 0.5)])
    return advantages, loss, d.choice(["response", "token", "constant"]), *clips, d.number(0, 1)


_OBJECTIVE_ARGUMENTS = Exercise(
    objective_arguments,
    cases=[
        ("normalised", "grpo", "token", 0.2, 0.28, 0.0),
        ("normalised", "grpo", "response", 0.2, None, 0.04),
        ("centred", "grpo", "constant", 0.1, None, 0.0),
        ("centred", "grpo", "response", 0.2, None, 0.0),
        ("normalised", "gspo", "response", 0.0003, 0.0004, 0.0),
    ],
    draw=_settings,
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
    "grpo_loss": exercises_of("L12")["grpo_loss"],
}
