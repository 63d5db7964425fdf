"""GRPO and its variants on a real model."""

import inspect
from collections.abc import Callable, Iterator, Sequence
from itertools import repeat
from pathlib import Path
from statistics import fmean
from typing import Any, ClassVar, NamedTuple

import torch
from datasets import Dataset

from rl_core import metering, processes
from rl_core.adapters.trl import loading, tasks
from rl_core.adapters.trl.config import REWARD_NAMES, TRLGRPOConfig
from rl_core.adapters.trl.data import Chat, rows_of_step
from rl_core.adapters.trl.estimate import rows_at_once
from rl_core.adapters.trl.trainer import TRLTrainer
from rl_core.algorithms.trainer import named
from rl_core.files import sha256
from rl_core.maths import pass_at_k
from rl_core.seeding import derive_seed
from rl_core.tasks.thinking import with_opening_tag

Reward = Callable[[str, Any], float]


class Response(NamedTuple):
    text: str
    tokens: int
    truncated: bool


class TRLGRPOTrainer(TRLTrainer):
    """`reward(response, problem) -> float` replaces the task's weighted verdicts in training."""

    config: TRLGRPOConfig
    METRICS: ClassVar[dict[str, str]] = {
        "reward": "reward",
        **{verdict: f"rewards/{name}/mean" for verdict, name in REWARD_NAMES.items()},
        "tied_groups": "frac_reward_zero_std",
        "length": "completions/mean_length",
        "truncated": "completions/clipped_ratio",
        "entropy": "entropy",
        "kl": "kl",
        "clip_fraction": "clip_ratio/region_mean",
    }

    def __init__(self, config: TRLGRPOConfig, *, reward: Reward | None = None) -> None:
        self._given = reward
        self._rewards = {REWARD_NAMES[v]: (_verdict(v), w) for v, w in config.weights().items()}
        if reward:
            self._rewards = {self.custom_parts()["reward"]: (reward, 1.0)}
        super().__init__(config)

    def evaluate(self) -> dict[str, float]:
        """Always by the task's verifier, never by a training reward."""
        samples, held_out = self.config.eval_samples, self.data.held_out
        repeated = [example for example in held_out for _ in range(samples)]
        sampled = self.respond([example["prompt"] for example in repeated])
        greedy = self.respond([example["prompt"] for example in held_out], greedy=True)
        right = _correct(sampled, repeated).view(-1, samples)
        figures = {f"pass@{k}": pass_at_k(right, k).mean().item() for k in (1, 8) if k <= samples}
        figures |= {
            "greedy": _correct(greedy, held_out).double().mean().item(),
            "length": fmean(response.tokens for response in sampled),
            "truncated": fmean(response.truncated for response in sampled),
        }
        return {name: round(v, 6) for name, v in figures.items()} | {"problems": len(held_out)}

    def respond(
        self, prompts: Sequence[Chat], *, greedy: bool = False, max_tokens: int | None = None
    ) -> list[Response]:
        """One response to each chat, sampled as in training. Processes share the batches out."""
        size = rows_at_once(self.config)
        self.model.eval()
        mine = {}
        for start in range(0, len(prompts), size)[processes.rank() :: processes.count()]:
            torch.manual_seed(derive_seed(self.config.seed, "evaluation", start))
            mine[start] = self._generate(prompts[start : start + size], greedy, max_tokens)
        batches = sorted(item for part in processes.gather(mine) for item in part.items())
        return [response for _, batch in batches for response in batch]

    def custom_parts(self) -> dict[str, str]:
        return named({"reward": self._given})

    def facts(self) -> dict[str, Any]:
        code = _code_sha256(self._given) if self._given else tasks.verifier_sha256(self.config.task)
        rewards = {
            "functions": [*self._rewards],
            "weights": [weight for _, weight in self._rewards.values()],
            "implementation_sha256": code,
        }
        return super().facts() | {"rewards": rewards}

    def _build(self, folder: Path) -> Any:
        extra: dict[str, Any] = {"reward_weights": [weight for _, weight in self._rewards.values()]}
        if self.config.vllm:
            prompts = [example["prompt"] for example in self.data.train]
            extra["vllm_max_model_length"] = loading.vllm_length(self.config, folder, prompts)
        return loading.build(
            self.config,
            folder,
            extra,
            reward_funcs=[self._for_trl(name) for name in self._rewards],
            # TRL looks at one row to learn the format. `_micro_batches` supplies the real ones.
            train_dataset=Dataset.from_list([self._row(0)]),
        )

    def _micro_batches(self) -> Iterator[Any]:
        config = self.config
        rows = rows_of_step(config.seed, self.steps_done, config.prompts, len(self.data.train))
        metering.note_prompts(self.data.train[row]["problem"].question for row in rows)
        batch = [self._row(row) for row in rows for _ in range(config.group)]
        # TRL wants the whole batch at every call. It samples at the first, and keeps the rest.
        return repeat(processes.share(batch))

    def _row(self, row: int) -> dict[str, Any]:
        return {"prompt": self.data.train[row]["prompt"], "row": row}

    def _for_trl(self, name: str) -> Callable[..., list[float]]:
        def scores(completion_ids: list[list[int]], row: list[int], **_: Any) -> list[float]:
            if name == next(iter(self._rewards)):  # each reward sees every response
                metering.count("generated_tokens", sum(map(len, completion_ids)))
            # Decoded here, as in evaluation: TRL's own text may have lost its <think> part.
            texts = self.tokenizer.batch_decode(completion_ids, skip_special_tokens=True)
            prompt = self._rendered(self.data.train[row[0]]["prompt"])  # they all end alike
            texts = [with_opening_tag(text, prompt) for text in texts]
            problems = (self.data.train[index]["problem"] for index in row)
            values = list(map(float, map(self._rewards[name][0], texts, problems)))
            if not torch.tensor(values).isfinite().all():  # TRL would take NaN for "no opinion"
                raise FloatingPointError(f"The reward {name} gave {values}. Return finite numbers.")
            return values

        scores.__name__ = name
        return scores

    def _rendered(self, prompt: Chat) -> str:
        options = {"add_generation_prompt": True, "enable_thinking": self.config.thinking}
        return str(self.tokenizer.apply_chat_template(prompt, tokenize=False, **options))

    def _generate(
        self, prompts: Sequence[Chat], greedy: bool, max_tokens: int | None
    ) -> list[Response]:
        config, tokenizer = self.config, self.tokenizer
        inputs = tokenizer.apply_chat_template(
            [*prompts],
            add_generation_prompt=True,
            enable_thinking=config.thinking,
            padding=True,
            return_dict=True,
            return_tensors="pt",
        ).to(self.model.device)
        declared = self.model.generation_config.eos_token_id or []
        ends = [tokenizer.eos_token_id, *([declared] if isinstance(declared, int) else declared)]
        # Every choice is given, or the model's own generation_config.json would fill it in.
        sampling = {"temperature": config.temperature, "top_p": config.top_p}
        sampling |= {"top_k": config.sampled_top_k()}
        tokens = self.model.generate(
            input_ids=inputs["input_ids"],
            attention_mask=inputs["attention_mask"],
            max_new_tokens=max_tokens or config.max_tokens,
            do_sample=not greedy,
            repetition_penalty=1.0,
            eos_token_id=ends,
            use_cache=True,
            **({} if greedy else sampling),
        )
        responses, prompt = [], self._rendered(prompts[0])
        for row in tokens[:, inputs["input_ids"].shape[1] :].tolist():
            end = next((place for place, token in enumerate(row) if token in ends), None)
            row = row if end is None else row[: end + 1]
            text = with_opening_tag(tokenizer.decode(row, skip_special_tokens=True), prompt)
            responses.append(Response(text, len(row), truncated=end is None))
        return responses


def _verdict(name: str) -> Reward:
    return lambda response, problem: tasks.verdicts(response, problem)[name]


def _correct(responses: list[Response], examples: list[dict[str, Any]]) -> torch.Tensor:
    pairs = zip(responses, examples, strict=True)
    return torch.tensor([tasks.verdicts(r.text, e["problem"])["correct"] for r, e in pairs])


def _code_sha256(function: Reward) -> str | None:
    try:
        return sha256(inspect.getsource(function))
    except (OSError, TypeError):  # typed at a prompt, or not a function: only its name is known
        return None
