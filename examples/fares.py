"""A task with a tool: the fare between two towns, which only a price list can tell.

A model with random weights never writes a valid call by chance. So it first imitates written
calls, and then improves on its own attempts:

    rl-core train tiny-sft --code examples/fares.py --out runs/calls \
        --set task=fares steps=200 batch=16
    rl-core train tiny-agent --code examples/fares.py \
        --set task=fares base=runs/calls/model.safetensors
"""

import random
from collections.abc import Iterator
from itertools import permutations

from rl_core import tasks

TOWNS = "Andong Busan Daegu Gimje Gumi Iksan Jinju Masan Mokpo Naju Osan Paju Seoul Suwon Ulsan"
_rng = random.Random(0)  # seeded, so that the task is the same each time the file is run
FARES = {trip: str(_rng.randrange(10, 30)) for trip in permutations(TOWNS.split(), 2)}


def fare(start: str, end: str) -> str:
    if (start, end) not in FARES:
        raise tasks.ToolError("no such trip")  # the model reads this, and may try again
    return FARES[start, end]


FARE = tasks.Tool("fare", "The price of a trip.", {"start": "A town.", "end": "A town."}, fare)


@tasks.register("fares")
class Fares(tasks.Task):
    def problems(self) -> Iterator[tasks.Problem]:
        for (start, end), price in FARES.items():
            yield tasks.Problem(f"{start} to {end}", price)

    # The library adds the tool `answer`, whose `value` is judged as a plain response would be.
    def tools(self, problem: tasks.Problem) -> list[tasks.Tool]:
        return [FARE]

    # What SFT imitates: one call a line. The calls are really made, and the model reads each reply.
    def solution(self, problem: tasks.Problem) -> str:
        start, end = self.text(problem).split(" to ")
        ask = tasks.call("fare", start=start, end=end)
        return ask + "\n" + tasks.call("answer", value=problem.answer)
