"""What an agent needs from a world of text, and from whatever scores its actions."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol


class Call(NamedTuple):
    """An action that has been read: which tool, and with what."""

    tool: str
    arguments: dict[str, str]


@dataclass(frozen=True)
class Feedback:
    """The answer to one action.

    `terminated` means that the task ended, well or badly. `truncated` means that a limit stopped
    an episode that could have gone on. At most one of them is true.
    """

    observation: str
    reward: float = 0.0
    terminated: bool = False
    truncated: bool = False
    call: Call | None = None  # the action as parsed, where actions are calls and this one is valid


class TextEnvironment(Protocol):
    """One problem, played in turns of text."""

    def reset(self) -> str:
        """Start the episode again. Returns the first observation, which states the task."""

    def step(self, action: str) -> Feedback:
        """Any text is allowed: an invalid action gets an observation that says so."""


@dataclass(frozen=True)
class Move:
    """One action in its context, as a process reward sees it."""

    instruction: str  # the episode's first observation
    trajectory: tuple[str, ...]  # the actions before this one
    observation: str  # what the agent saw last, before it acted
    action: str
    result: str  # the observation that the action brought


# One score for each move, in order. It gets a whole batch, so that a judge can work on many at
# once. None means "no usable score", and the trainer leaves that episode out of its group.
ProcessReward = Callable[[Sequence[Move]], Sequence[float | None]]
