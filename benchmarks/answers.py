"""What a real model learned: its held-out answers before and after, with and without help."""

import re
from pathlib import Path
from statistics import fmean
from typing import Any

from rl_core import runs
from rl_core.adapters.trl.grpo import TRLGRPOTrainer
from rl_core.adapters.trl.responding import Response
from rl_core.runs.restoring import restore
from rl_core.tasks import gsm8k

ROOMY, BEGUN, SHOWN = 96, 4, 12


def study(run: Path) -> dict[str, Any]:
    """For `before` and `after`: figures and a few responses at `limit`, `roomy` and `begun`."""
    trainer, _ = restore(run, runs.read_card(run), {}, {})
    assert isinstance(trainer, TRLGRPOTrainer)
    with trainer.model.disable_adapter():
        before = _attempts(trainer)
    return {"before": before, "after": _attempts(trainer)}


def _attempts(trainer: TRLGRPOTrainer) -> dict[str, Any]:
    prompts = [example["prompt"] for example in trainer.data.held_out]
    problems = [example["problem"] for example in trainer.data.held_out]
    limits = {"limit": trainer.config.max_tokens, "roomy": ROOMY}
    return {
        name: {"max_tokens": limit} | _figures(trainer.respond(prompts, max_tokens=limit), problems)
        for name, limit in limits.items()
    } | {"begun": begun(trainer)}


def begun(trainer: TRLGRPOTrainer) -> dict[str, Any]:
    """With `a + b =` already written, so that only the arithmetic is left to the model."""
    problems = [example["problem"] for example in trainer.data.held_out]
    starts = [problem.solution.rpartition(" ")[0] for problem in problems]
    prompts = [
        [{"role": "user", "content": problem.question, "start": start}]
        for problem, start in zip(problems, starts, strict=True)
    ]
    template = trainer.tokenizer.chat_template
    trainer.tokenizer.chat_template += "{{ messages[-1].start }}"
    responses = trainer.respond(prompts, max_tokens=BEGUN)
    trainer.tokenizer.chat_template = template
    return {"max_tokens": BEGUN} | _figures(responses, problems)


def _figures(responses: list[Response], problems: list[gsm8k.Problem]) -> dict[str, Any]:
    rows = [
        {
            "question": problem.question,
            "response": response.text,
            "correct": gsm8k.score(response.text, problem.answer).correct,
            "truncated": response.truncated,
        }
        for response, problem in zip(responses, problems, strict=True)
    ]
    # The verifier reads one number. This asks only whether the sum is anywhere in the text.
    mentions = [
        p.answer in re.findall(r"\d+", r.text) for r, p in zip(responses, problems, strict=True)
    ]
    return {
        "pass@1": fmean(bool(row["correct"]) for row in rows),
        "mentions_answer": fmean(mentions),
        "truncated": fmean(response.truncated for response in responses),
        "length": fmean(response.tokens for response in responses),
        "responses": rows[:SHOWN],
    }
