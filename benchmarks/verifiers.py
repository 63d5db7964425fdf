"""The verifiers on GSM8K and on long responses: `python -m benchmarks.verifiers [GSM8K folder]`."""

import argparse
import json
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from rl_core.tasks import countdown, gsm8k, numbers
from rl_core.tasks.judge import Reply
from rl_core.tasks.judge.reading import UnreadableReply, read_reply

# Each is repeated, as by a model that is stuck in a loop.
LOOPS = (
    *("9", "1 ", "1,", ",111", "1/", "1=", "1만", "3만 ", "1 or ", " ", "\n", "#", "*", "_", "{"),
    *("\u0301\u0323", "\u1100", "<<", "<think>", "</think>", "<answer>", "<answer>1</answer>"),
    *("\\boxed{", "\\boxed{1}", "\\boxed{}", "\\text{", "\\frac{1", "#### ", "####1+", "#### 1\n"),
    *("**1** ", "**a", "answer is ", "Answer: 1\n", "Answer: a 1 2 ", "1. a\n", "no, wait "),
    *("Checklist 1:", "Checklist 1: Yes\n", "Checklist 1 (", "Checklist 1: -", "- "),
)


def _judge(text: str) -> None:
    with suppress(UnreadableReply):
        read_reply(Reply(text), goals=1)


READERS: dict[str, Callable[[str], object]] = {
    "numbers": lambda text: numbers.matches(text, "7"),
    "countdown": lambda text: countdown.score(text, (1, 2, 3), 7),
    "judge": _judge,
}


def long_responses(short: int = 10_000, long: int = 100_000) -> dict[str, object]:
    """For each reader, the slowest loop's CPU seconds at both lengths."""

    def seconds(read: Callable[[str], object], loop: str, length: int) -> float:
        text = f"1 {loop * (length // len(loop))} 2"
        start = time.process_time()
        read(text)
        return round(time.process_time() - start, 4)

    figures: dict[str, object] = {}
    for name, read in READERS.items():
        slowest, loop = max((seconds(read, loop, long), loop) for loop in LOOPS)
        figures[name] = {"loop": loop, short: seconds(read, loop, short), long: slowest}
    return figures


def published_solutions(folder: Path) -> dict[str, int]:
    """How many are accepted: as they are, with the answer 1 higher, and without the `####` line."""
    problems = [p for split in ("train", "dev", "test") for p in gsm8k.problems(split, folder)]
    counts = {"solutions": len(problems), "published": 0, "changed": 0, "unmarked": 0}
    for problem in problems:
        working = problem.solution.rpartition("####")[0]
        changed = f"{working}#### {int(problem.answer.replace(',', '')) + 1}"
        responses = {"published": problem.solution, "changed": changed, "unmarked": working}
        for name, response in responses.items():
            counts[name] += gsm8k.score(response, problem.answer).correct
    return counts


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gsm8k", nargs="?", type=Path, help="with train.jsonl and test.jsonl")
    folder = parser.parse_args().gsm8k
    print(json.dumps(published_solutions(folder) if folder else long_responses()))
