"""A real model's responses outside training, and the held-out figures that they earn."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any, NamedTuple

import torch

from rl_core import processes
from rl_core.adapters.trl.config import TRLConfig, TRLGRPOConfig
from rl_core.adapters.trl.estimate import rows_at_once
from rl_core.chats import Chat
from rl_core.lm.real.tokenizing import end_tokens
from rl_core.maths import pass_at_k
from rl_core.seeding import derive_seed
from rl_core.tasks.evaluation import by_difficulty
from rl_core.tasks.scoring import verdict_of
from rl_core.tasks.task import Task
from rl_core.tasks.thinking import with_opening_tag


class Response(NamedTuple):
    text: str
    tokens: int
    truncated: bool


class Responder:
    """It samples as GRPO does in training, and for SFT and DPO at temperature 1."""

    def __init__(self, config: TRLConfig, model: Any, tokenizer: Any) -> None:
        self._config, self._model, self._tokenizer = config, model, tokenizer

    def respond(self, prompts: Sequence[Chat], greedy: bool, max_tokens: int) -> list[Response]:
        """One response to each chat. Processes share the batches out."""
        size = rows_at_once(self._config, max_tokens)
        self._model.eval()
        mine = {}
        for start in range(0, len(prompts), size)[processes.rank() :: processes.count()]:
            torch.manual_seed(derive_seed(self._config.seed, "evaluation", start))
            mine[start] = self._generate(prompts[start : start + size], greedy, max_tokens)
        batches = sorted(item for part in processes.gather(mine) for item in part.items())
        return [response for _, batch in batches for response in batch]

    def rendered(self, prompt: Chat) -> str:
        options = {"add_generation_prompt": True, "enable_thinking": self._config.thinking}
        return str(self._tokenizer.apply_chat_template(prompt, tokenize=False, **options))

    def _generate(self, prompts: Sequence[Chat], greedy: bool, max_tokens: int) -> list[Response]:
        config, tokenizer = self._config, self._tokenizer
        inputs = tokenizer.apply_chat_template(
            [*prompts],
            add_generation_prompt=True,
            enable_thinking=config.thinking,
            padding=True,
            return_dict=True,
            return_tensors="pt",
        ).to(self._model.device)
        ends = end_tokens(self._model, tokenizer)
        # Every choice is given, or the model's own generation_config.json would fill it in.
        sampling = {"temperature": 1.0, "top_p": 1.0, "top_k": 0}
        if isinstance(config, TRLGRPOConfig):
            sampling = {"temperature": config.temperature, "top_p": config.top_p}
            sampling |= {"top_k": config.sampled_top_k()}
        tokens = self._model.generate(
            input_ids=inputs["input_ids"],
            attention_mask=inputs["attention_mask"],
            max_new_tokens=max_tokens,
            do_sample=not greedy,
            repetition_penalty=1.0,
            eos_token_id=ends,
            use_cache=True,
            **({} if greedy else sampling),
        )
        responses, prompt = [], self.rendered(prompts[0])
        for row in tokens[:, inputs["input_ids"].shape[1] :].tolist():
            end = next((place for place, token in enumerate(row) if token in ends), None)
            row = row if end is None else row[: end + 1]
            text = with_opening_tag(tokenizer.decode(row, skip_special_tokens=True), prompt)
            responses.append(Response(text, len(row), truncated=end is None))
        return responses


def figures_of(
    task: Task, problems: Sequence[Any], sampled: Sequence[Response], greedy: Sequence[Response]
) -> dict[str, float]:
    """Always by the task's `correct`. `sampled` has each problem's responses side by side."""

    def right(responses: Sequence[Response]) -> torch.Tensor:
        each = len(responses) // len(problems)
        verdicts = [verdict_of(task, r.text, problems[n // each]) for n, r in enumerate(responses)]
        return torch.tensor(verdicts).view(-1, each)

    correct = right(sampled)
    ks = [k for k in (1, 8) if k <= correct.shape[1]]
    figures = {f"pass@{k}": pass_at_k(correct, k).mean().item() for k in ks} | {
        "greedy": right(greedy).double().mean().item(),
        "length": fmean(response.tokens for response in sampled),
        "truncated": fmean(response.truncated for response in sampled),
    }
    figures |= by_difficulty(task, problems, correct)
    return {name: round(value, 6) for name, value in figures.items()}
