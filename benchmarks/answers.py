"""What a real model learned about sums: its held-out answers before and after, with and without
help. `python -m benchmarks.record smollm2-group` trains, and then studies the runs.
"""

from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import Any, cast

from rl_core import runs
from rl_core.algorithms import GroupConfig, GroupTrainer
from rl_core.algorithms.trainer import WEIGHTS, under
from rl_core.lm import sample
from rl_core.runs.checkpoints import load_checkpoint
from rl_core.seeding import random_stream

ROOMY, BEGUN, SHOWN = 96, 4, 12


def study(folders: Sequence[Path]) -> dict[str, Any]:
    """`before`, and `after` the first run, under four conditions. `begun_greedy` is every run's.

    TRL's adapters have the same names and shapes as ours, so its runs are studied alike.
    """
    trainer = GroupTrainer(cast(GroupConfig, runs.load_recipe("smollm2-group")))
    found: dict[str, Any] = {"before": _attempts(trainer), "begun_greedy": []}
    for folder in folders:
        trainer.model.load_state_dict(under(WEIGHTS, load_checkpoint(folder).state))
        if folder == folders[0]:
            found["after"] = _attempts(trainer)
        found["begun_greedy"].append(_figures(trainer, BEGUN, begun=True, temperature=0)["pass@1"])
    return found


def _attempts(trainer: GroupTrainer) -> dict[str, Any]:
    return {
        "limit": _figures(trainer, cast(int, trainer.config.max_tokens)),
        "roomy": _figures(trainer, ROOMY),
        "begun": _figures(trainer, BEGUN, begun=True),
        "begun_greedy": _figures(trainer, BEGUN, begun=True, temperature=0),
    }


def _figures(
    trainer: GroupTrainer, max_tokens: int, *, begun: bool = False, temperature: float = 1.0
) -> dict[str, Any]:
    """With `begun`, `a + b =` is already written, so that only the arithmetic is left to do."""
    task, tokenizer = trainer.task, trainer.model.tokenizer
    problems = task["test"][: trainer.config.eval_problems]
    prompts = [
        tokenizer.encode_prompt(task.prompt(problem))
        + tokenizer.encode(problem.solution.rpartition(" ")[0] if begun else "")
        for problem in problems
    ]
    generator = random_stream(0, "evaluation")
    rollout = sample(
        trainer.model, prompts, max_tokens=max_tokens, temperature=temperature, generator=generator
    )
    ended = (rollout.mask & tokenizer.ends(rollout.tokens)).any(dim=1).tolist()
    rows = [
        {
            "question": problem.question,
            "response": text,
            "correct": task.correct(text, problem),
            "truncated": not end,
        }
        for problem, text, end in zip(problems, rollout.responses(tokenizer), ended, strict=True)
    ]
    return {
        "max_tokens": max_tokens,
        "pass@1": fmean(row["correct"] for row in rows),
        "truncated": fmean(row["truncated"] for row in rows),
        "length": rollout.mask.sum(dim=1).float().mean().item(),
        "responses": rows[:SHOWN],
    }
