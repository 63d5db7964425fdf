"""Tasks that an agent solves by calling tools."""

from rl_core.tasks.episodes.batches import as_rollout, padded, turn_spans
from rl_core.tasks.episodes.calls import Tool, ToolError, parse_call, read_object
from rl_core.tasks.episodes.collecting import summarise
from rl_core.tasks.episodes.interface import Call, Feedback, Move, ProcessReward, TextEnvironment
from rl_core.tasks.episodes.playing import play
from rl_core.tasks.episodes.trajectory import Trajectory, Turn
from rl_core.tasks.tools.process import every_call, first_call
from rl_core.tasks.tools.questions import ToolEnvironment
from rl_core.tasks.tools.task import evaluate, problems

__all__ = [
    "Call",
    "Feedback",
    "Move",
    "ProcessReward",
    "TextEnvironment",
    "Tool",
    "ToolEnvironment",
    "ToolError",
    "Trajectory",
    "Turn",
    "as_rollout",
    "evaluate",
    "every_call",
    "first_call",
    "padded",
    "parse_call",
    "play",
    "problems",
    "read_object",
    "summarise",
    "turn_spans",
]
