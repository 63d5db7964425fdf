"""A problem that brings its own tool and its right answer, and what an answer to it earns."""

from collections.abc import Mapping
from typing import Protocol

from rl_core.tasks.episodes.calls import Tool, parse_call
from rl_core.tasks.episodes.environment import MAX_TURNS, Parser, Workbench


class Question(Protocol):
    @property
    def question(self) -> str: ...

    @property
    def tool(self) -> Tool: ...

    @property
    def answer(self) -> dict[str, str]:
        """The arguments of the right call to `answer`: a `value`, and perhaps its `source`."""


def marks(given: Mapping[str, str], right: Mapping[str, str]) -> float:
    """0 for a wrong value. Else the share of the parts that are right: 0.5 with a wrong source."""
    if given.get("value") != right["value"]:
        return 0.0
    return sum(given.get(part) == text for part, text in right.items()) / len(right)


class ToolEnvironment(Workbench):
    """Where one `Question` is played. A call to `answer` ends the episode, and earns its `marks`.

    With `tool_enabled` false, the tool only says that it is disabled.
    """

    def __init__(
        self,
        problem: Question,
        *,
        max_turns: int = MAX_TURNS,
        tool_enabled: bool = True,
        parse: Parser = parse_call,
    ) -> None:
        super().__init__(
            problem.question,
            [problem.tool],
            problem.answer,
            lambda given: marks(given, problem.answer),
            max_turns=max_turns,
            tool_enabled=tool_enabled,
            parse=parse,
        )
