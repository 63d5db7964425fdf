"""A model's attempts at a task's problems. One response is an episode that ends at once."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

import torch

from rl_core import metering
from rl_core.chats import as_text
from rl_core.lm import Author, LanguageModel, Rollout, Tokenizer, sample
from rl_core.lm.tokenizer import CLOSE, OPEN
from rl_core.tasks.episodes.batches import as_rollout
from rl_core.tasks.episodes.environment import ANSWER, MAX_TURNS, Workbench
from rl_core.tasks.episodes.playing import play
from rl_core.tasks.episodes.trajectory import Trajectory
from rl_core.tasks.scoring import Reward, reward_of, verdict_of
from rl_core.tasks.task import Task
from rl_core.tasks.thinking import with_opening_tag


@dataclass(frozen=True)
class Episode:
    problem: Any
    response: str  # all that follows the prompt: with tools, a line for each call and each reply
    answer: str | None  # what the task judges. None if the turns ran out first
    reward: float
    tokens: int  # that the model wrote
    truncated: bool  # a limit ended it
    trajectory: Trajectory | None = None  # with tools

    def correct(self, task: Task) -> bool:
        return self.answer is not None and verdict_of(task, self.answer, self.problem)


def collect(
    model: LanguageModel,
    task: Task,
    problems: Sequence[Any],
    *,
    max_tokens: int,
    group: int = 1,
    temperature: float = 1.0,
    generator: torch.Generator | None = None,
    reward: Reward | None = None,
    policy_version: int = 0,
    **rules: Any,
) -> tuple[list[Episode], Rollout]:
    """`group` episodes a problem, and their tokens. Without a `reward`, each earns 0.

    `max_tokens` is for one turn. `rules` are those of a `Workbench`, for a task with tools.
    """
    rows, tokenizer = [problem for problem in problems for _ in range(group)], model.tokenizer
    drawing: dict[str, Any] = {"temperature": temperature, "generator": generator}
    if task.tools(problems[0]):
        worlds = [workbench(task, problem, reward, **rules) for problem in rows]
        posed = zip(map(task.prompt, rows), worlds, strict=True)
        drawing["prompts"] = [tokenizer.encode_prompt(one, world.schemas) for one, world in posed]
        played = play(
            model, worlds, max_tokens=max_tokens, policy_version=policy_version, **drawing
        )
        episodes = [_played(*pair) for pair in zip(rows, played, strict=True)]
        return episodes, as_rollout(played, model)

    # With no tool to wait for, a whole group is written in one go, and shares its prompt.
    prompts = [task.prompt(problem) for problem in problems]
    metering.note_prompts(map(as_text, prompts))
    encoded = [tokenizer.encode_prompt(prompt) for prompt in prompts]
    rollout = sample(model, encoded, group=group, max_tokens=max_tokens, **drawing)
    lengths = rollout.mask.sum(dim=1).tolist()
    ended = (rollout.mask & tokenizer.ends(rollout.tokens)).any(dim=1).tolist()
    opened = with_opening_tag("", tokenizer.cue)
    texts = [opened + text for text in rollout.responses(tokenizer)]
    written = zip(rows, texts, lengths, ended, strict=True)
    return [
        Episode(problem, text, text, _paid(reward, text, problem), length, truncated=not end)
        for problem, text, length, end in written
    ], rollout


def workbench(task: Task, problem: Any, reward: Reward | None = None, **rules: Any) -> Workbench:
    """Where one problem of a task with tools is played."""
    return Workbench(
        task.text(problem),
        task.tools(problem),
        task.answer_parts(problem),
        lambda given: _paid(reward, as_response(given), problem),
        **rules,
    )


def demonstration(
    task: Task, problem: Any, calls: str, tokenizer: Tokenizer, reward: Reward | None = None
) -> Trajectory:
    """Written `calls`, one a line, played against the real tools."""
    actions = calls.strip().split("\n")
    world = workbench(task, problem, reward, max_turns=max(len(actions), MAX_TURNS))
    trajectory = Trajectory.begin(world, tokenizer)
    for action in actions:
        if trajectory.ending is None:
            trajectory.act(world, tokenizer, tokenizer.encode_response(action))
    return trajectory


def summarise(trajectories: Sequence[Trajectory]) -> dict[str, float]:
    """Means over episodes: full marks, valid calls of the tool, invalid actions, and endings."""
    calls = [turn.call for trajectory in trajectories for turn in trajectory.turns]
    return {
        "success": fmean(t.outcome >= 1 for t in trajectories),
        "calls": sum(c is not None and c.tool != ANSWER for c in calls) / len(trajectories),
        "invalid": calls.count(None) / len(trajectories),
        "truncated": fmean(t.ending == "truncated" for t in trajectories),
        "overflow": fmean(t.ending == "overflow" for t in trajectories),
    }


def _played(problem: Any, trajectory: Trajectory) -> Episode:
    lines = [line for t in trajectory.turns for line in (t.action, OPEN + t.observation + CLOSE)]
    last, answered = trajectory.turns[-1].call, trajectory.ending == "terminated"
    answer = as_response(last.arguments) if last and answered else None
    tokens = trajectory.authors.count(Author.MODEL)
    return Episode(
        problem, "\n".join(lines[:-1]), answer, trajectory.outcome, tokens, not answered, trajectory
    )


def as_response(given: Mapping[str, str]) -> str:
    """What a task judges of a call to `answer`."""
    return next(iter(given.values())) if len(given) == 1 else json.dumps(given, ensure_ascii=False)


def _paid(reward: Reward | None, response: str, problem: Any) -> float:
    return reward_of(reward, response, problem) if reward else 0.0
