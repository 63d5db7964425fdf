"""A task in one file: name the largest of three digits.

    rl-core train tiny-grpo --code examples/largest.py --set task=largest

docs/own-task.md takes it from here to a real model.
"""

from collections.abc import Iterator
from itertools import product

from rl_core import tasks


@tasks.register("largest")
class Largest(tasks.Task):
    # Only a real model sees this exchange. Without it, it starts on an essay.
    shots = (
        {"role": "user", "content": "Which is the largest of 12, 40 and 7?"},
        {"role": "assistant", "content": "40"},
    )

    # The only method that a task needs. The library holds some of the problems out.
    def problems(self) -> Iterator[tasks.Problem]:
        for a, b, c in product(range(10), repeat=3):
            yield tasks.Problem(f"Which is the largest of {a}, {b} and {c}?", str(max(a, b, c)))

    # Without this, a response must equal the answer. A real model may add a full stop.
    def correct(self, response: str, problem: tasks.Problem) -> bool:
        return response.strip().removesuffix(".") == problem.answer
