"""Tools, their schemas, and reading a call to one. A call is data: none is ever run as code."""

import json
import threading
from collections.abc import Callable, Collection, Mapping
from concurrent.futures import Future, wait
from dataclasses import dataclass
from typing import Any

from rl_core.errors import CodeError, brief
from rl_core.tasks.episodes.interface import Call
from rl_core.user_code import described

ERROR = "error: "  # how the observation starts when a call did not work
FAULTS = ("not json", "unknown tool", "wrong arguments", "timed out", "disabled")  # and goes on


class ToolError(Exception):
    """A tool cannot do what it was asked. The agent reads the message."""


@dataclass(frozen=True)
class Tool:
    """`arguments` describes each of `function`'s keyword arguments. All are text, and required."""

    name: str
    description: str
    arguments: Mapping[str, str]
    function: Callable[..., str]
    time_limit: float = 10.0  # seconds

    @property
    def schema(self) -> dict[str, Any]:
        """A JSON Schema of the calls that `parse_call` accepts for this tool."""
        texts = {k: {"type": "string", "description": about} for k, about in self.arguments.items()}
        return {
            "description": self.description,
            "type": "object",
            "properties": {"tool": {"const": self.name}, **texts},
            "required": ["tool", *texts],
            "additionalProperties": False,
        }

    def run(self, arguments: Mapping[str, str]) -> str:
        """The observation. Any exception but `ToolError` is a bug in the tool: a `CodeError`."""
        result: Future[str] = Future()

        def work() -> None:
            try:
                result.set_result(self.function(**arguments))
            except Exception as error:
                result.set_exception(error)

        # Python cannot stop a thread. A daemon that overruns at least lets the program exit.
        threading.Thread(target=work, daemon=True).start()
        if not wait([result], self.time_limit).done:
            return f"{ERROR}timed out"
        try:
            return str(result.result())
        except ToolError as error:
            return f"{ERROR}{error}"
        except Exception as error:
            raise CodeError(
                f"The tool {self.name} raised {described(error)}.\n"
                f"  call: {brief(dict(arguments))}\n"
                "  Raise ToolError for a call that the model should hear was wrong."
            ) from error


def call(tool: str, /, **arguments: str) -> str:
    """A call as a model writes it: `{"tool":"answer","value":"7"}`."""
    return json.dumps({"tool": tool, **arguments}, separators=(",", ":"), ensure_ascii=False)


def read_object(text: str) -> dict[str, Any] | None:
    """The text as one strict JSON object, or None. A repeated key and NaN are not strict."""

    def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(dict(pairs)) < len(pairs):
            raise ValueError("a repeated key")
        return dict(pairs)

    def refuse(constant: str) -> None:
        raise ValueError(constant)

    try:
        value = json.loads(text, object_pairs_hook=without_repeats, parse_constant=refuse)
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) else None


def parse_call(text: str, tools: Mapping[str, Collection[str]]) -> Call | str:
    """Read `{"tool": NAME, ARGUMENT: TEXT, ...}` as Call(NAME, {ARGUMENT: TEXT, ...}).

    `tools` maps each tool's name to its arguments' names. For a bad call, return the first reason:
    "not json" if `read_object(text)` is None; "unknown tool" unless "tool" is a string in `tools`;
    "wrong arguments" unless the other keys are exactly that tool's, each with a string.
    """
    fields = read_object(text)
    if fields is None:
        return "not json"
    name = fields.pop("tool", None)
    if not isinstance(name, str) or name not in tools:
        return "unknown tool"
    if set(fields) != set(tools[name]) or not all(isinstance(v, str) for v in fields.values()):
        return "wrong arguments"
    return Call(name, fields)
