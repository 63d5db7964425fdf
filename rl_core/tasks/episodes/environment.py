"""One question, tools to help with it, and a limited number of turns to answer in."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from rl_core.tasks.episodes.calls import ERROR, Tool, parse_call
from rl_core.tasks.episodes.interface import Call, Feedback

Parser = Callable[[str, Mapping[str, Collection[str]]], Call | str]
ANSWER, MAX_TURNS = "answer", 4
_ANSWER_PARTS = {"value": "The answer.", "source": "The document that says so."}


class Workbench:
    """A `TextEnvironment` whose actions are calls. A call to `answer` ends the episode.

    `answer` takes `parts` as its arguments, and earns what `pay` gives for them. With
    `tool_enabled` false, every other tool only says that it is disabled.
    """

    def __init__(
        self,
        question: str,
        tools: Sequence[Tool],
        parts: Collection[str],
        pay: Callable[[Mapping[str, str]], float],
        *,
        max_turns: int = MAX_TURNS,
        tool_enabled: bool = True,
        parse: Parser = parse_call,
    ) -> None:
        if max_turns < 1:
            raise ValueError("An episode needs max_turns >= 1.")
        self._question, self._pay, self._max_turns, self._parse = question, pay, max_turns, parse
        if not tool_enabled:
            tools = [replace(tool, function=lambda **_: f"{ERROR}disabled") for tool in tools]
        about = {part: _ANSWER_PARTS.get(part, part) for part in parts}
        answer = Tool(ANSWER, "Give the answer, and end the episode.", about, lambda **_: "")
        self._tools = {tool.name: tool for tool in (*tools, answer)}
        self._turns_left = 0

    @property
    def schemas(self) -> list[dict[str, Any]]:
        """A JSON Schema for each call that the agent may make."""
        return [tool.schema for tool in self._tools.values()]

    def reset(self) -> str:
        self._turns_left = self._max_turns
        return self._question

    def step(self, action: str) -> Feedback:
        if not self._turns_left:
            raise RuntimeError("No episode is running. Call reset() first.")
        self._turns_left -= 1
        call = self._parse(action, {name: [*t.arguments] for name, t in self._tools.items()})
        if isinstance(call, str):
            return Feedback(ERROR + call, truncated=not self._turns_left)
        if call.tool == ANSWER:
            self._turns_left = 0
            return Feedback("", self._pay(call.arguments), terminated=True, call=call)
        observation = self._tools[call.tool].run(call.arguments)
        return Feedback(observation, truncated=not self._turns_left, call=call)
