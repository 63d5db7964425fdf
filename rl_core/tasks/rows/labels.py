"""What a real model is told when a file's answers are a few labels.

`match: exact` pays for `positive`, and not for `Positive.` A small model that is only told the
labels hardly ever writes one alone, so its rewards all tie at 0. One that has seen them used does.
"""

from collections.abc import Sequence

from rl_core.chats import Chat
from rl_core.tasks.task import Problem

MOST_LABELS, LONGEST_LABEL, ROWS_A_LABEL = 20, 60, 3
SHOT_CHARACTERS = 1000  # in all: every prompt carries them


def labels_of(train: Sequence[Problem]) -> list[str]:
    """Empty unless the answers are few, short and repeated."""
    labels = sorted({problem.answer for problem in train})
    few = 2 <= len(labels) <= min(MOST_LABELS, len(train) // ROWS_A_LABEL)
    return labels if few and max(map(len, labels)) <= LONGEST_LABEL else []


def instruction(labels: Sequence[str]) -> str:
    return f"Answer with one of: {', '.join(labels)}."


def shots(train: Sequence[Problem], labels: Sequence[str]) -> Chat:
    """The shortest training row of each label, as an exchange, if it fits in its share."""
    shortest: dict[str, str] = {}
    for prompt, answer in train:
        asked = [turn for turn in _turns(prompt) if turn["role"] != "system"]
        if len(asked) == 1 and len(text := asked[0]["content"]) <= SHOT_CHARACTERS // len(labels):
            shortest[answer] = min(text, shortest.get(answer, text), key=lambda t: (len(t), t))
    return [
        {"role": role, "content": content}
        for label, text in sorted(shortest.items())
        for role, content in (("user", text), ("assistant", label))
    ]


def _turns(prompt: str | Chat) -> Chat:
    return [{"role": "user", "content": prompt}] if isinstance(prompt, str) else prompt
