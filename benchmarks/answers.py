"""What a real model learned about sums: its held-out answers before and after, with and without
help. `python -m benchmarks.record smollm2-group` trains, and then studies the runs.
"""

import re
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
from rl_core.tasks.addition import sum_of
from rl_core.tasks.gsm8k import Problem

ROOMY, BEGUN, SHOWN = 96, 4, 12
LARGER = 40  # added to both numbers, so that each is from 50 to 89


def study(folders: Sequence[Path]) -> dict[str, Any]:
    """`before`, and `after` the first run, under four conditions, and every run's `arithmetic`.

    TRL's adapters have the same names and shapes as ours, so its runs are studied alike.
    """
    trainer = GroupTrainer(cast(GroupConfig, runs.load_recipe("smollm2-group")))
    found: dict[str, Any] = {"before": _attempts(trainer)}
    found["arithmetic"] = {"before": _arithmetic(trainer), "after": []}
    for folder in folders:
        trainer.model.load_state_dict(under(WEIGHTS, load_checkpoint(folder).state))
        if folder == folders[0]:
            found["after"] = _attempts(trainer)
        found["arithmetic"]["after"].append(_arithmetic(trainer))
    return found


def _attempts(trainer: GroupTrainer) -> dict[str, Any]:
    problems = trainer.task["test"][: trainer.config.eval_problems]

    def figures(max_tokens: int, **options: Any) -> dict[str, Any]:
        rows = _responses(trainer, problems, max_tokens, **options)
        return {
            "max_tokens": max_tokens,
            "pass@1": fmean(row["correct"] for row in rows),
            # The verifier reads one number. This asks only whether the sum is anywhere in the text.
            "mentions_answer": fmean(
                problem.answer in re.findall(r"\d+", row["response"])
                for problem, row in zip(problems, rows, strict=True)
            ),
            "truncated": fmean(row["truncated"] for row in rows),
            "responses": rows[:SHOWN],
        }

    return {
        "limit": figures(cast(int, trainer.config.max_tokens)),
        "roomy": figures(ROOMY),
        "begun": figures(BEGUN, begun=True),
        "begun_greedy": figures(BEGUN, begun=True, temperature=0),
    }


def _arithmetic(trainer: GroupTrainer) -> dict[str, dict[str, float]]:
    """The likeliest end of `a + b =`, for the held-out sums and for `larger` ones than any seen."""
    questions = (one.question for one in trainer.task["test"][: trainer.config.eval_problems])
    pairs = [[*map(int, re.findall(r"\d+", question))] for question in questions]
    found = {}
    for name, shift in ("held_out", 0), ("larger", LARGER):
        problems = [sum_of(a + shift, b + shift) for a, b in pairs]
        rows = _responses(trainer, problems, BEGUN, begun=True, temperature=0)
        said = (re.match(r" \d+", row["response"]) for row in rows)
        errors = [int(n[0]) - int(p.answer) for n, p in zip(said, problems, strict=True) if n]
        found[name] = {
            "right": sum(error == 0 for error in errors) / len(rows),
            "too_high": sum(error > 0 for error in errors) / len(rows),
            "too_low": sum(error < 0 for error in errors) / len(rows),
        }
    return found


def _responses(
    trainer: GroupTrainer,
    problems: Sequence[Problem],
    max_tokens: int,
    begun: bool = False,
    temperature: float = 1.0,
) -> list[dict[str, Any]]:
    """With `begun`, `a + b =` is already written, so that only the arithmetic is left to do."""
    task, tokenizer = trainer.task, trainer.model.tokenizer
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
    return [
        {
            "question": problem.question,
            "response": text,
            "correct": task.correct(text, problem),
            "truncated": not end,
        }
        for problem, text, end in zip(problems, rollout.responses(tokenizer), ended, strict=True)
    ]
