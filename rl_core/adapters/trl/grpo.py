"""GRPO and its variants on a real model."""

from collections.abc import Callable, Iterator
from itertools import repeat
from pathlib import Path
from typing import Any

from datasets import Dataset

from rl_core import metering, processes
from rl_core.adapters.trl import loading
from rl_core.adapters.trl.config import TRLGRPOConfig
from rl_core.adapters.trl.data import rows_of_step
from rl_core.adapters.trl.rewards import Rewards
from rl_core.adapters.trl.trainer import TRLTrainer
from rl_core.algorithms.trainer import Sample, named
from rl_core.tasks.scoring import Reward
from rl_core.tasks.thinking import with_opening_tag

_METRICS = {
    "reward": "reward",
    "tied_groups": "frac_reward_zero_std",
    "length": "completions/mean_length",
    "truncated": "completions/clipped_ratio",
    "entropy": "entropy",
    "kl": "kl",
    "clip_fraction": "clip_ratio/region_mean",
}
_TAKEN = {*_METRICS, "loss", "gradient_norm", "learning_rate"}
_TAKEN |= {"schema_version", "step", "spent", "held_out"}  # the other keys of a line of metrics


class TRLGRPOTrainer(TRLTrainer):
    """`reward(response, problem) -> float` replaces the task's reward in training."""

    config: TRLGRPOConfig

    def __init__(self, config: TRLGRPOConfig, *, reward: Reward | None = None) -> None:
        self._given = reward
        self._scored: list[tuple[int, str, dict[str, float]]] = []  # row, response and scores
        super().__init__(config)

    def evaluate(self) -> dict[str, float]:
        return self._task_figures(self.config.eval_samples) | {"problems": len(self.data.held_out)}

    def samples(self) -> list[Sample]:
        scored = [one for part in processes.gather(self._scored) for one in part]
        group = [
            self._sample("train", self.data.train[row], text, self._rewards.total(scores))
            for row, text, scores in scored[: self.config.group]
        ]
        return super().samples() + group

    def custom_parts(self) -> dict[str, str]:
        return named({"reward": self._given})

    def facts(self) -> dict[str, Any]:
        return super().facts() | {"rewards": self._rewards.described()}

    def _metric_names(self) -> dict[str, str]:
        parts = {
            f"reward_{part}" if part in _TAKEN else part: f"rewards/{name}/mean"
            for name, part in self._rewards.parts.items()
        }
        return {"reward": "reward"} | parts | _METRICS

    def _response_tokens(self) -> int:
        return self.config.max_tokens

    def _reward(self, response: str, problem: Any) -> float:
        return self._rewards.total(self._rewards.scores(response, problem))

    def _build(self, folder: Path) -> Any:
        assert self.data.task
        self._rewards = Rewards(self.data.task, self.config.reward_weights, self._given)
        extra: dict[str, Any] = {"reward_weights": [*self._rewards.weights.values()]}
        if self.config.vllm:
            prompts = [example["prompt"] for example in self.data.train]
            extra["vllm_max_model_length"] = loading.vllm_length(self.config, folder, prompts)
        return loading.build(
            self.config,
            folder,
            extra,
            reward_funcs=[self._for_trl(name) for name in self._rewards.weights],
            # TRL looks at one row to learn the format. `_micro_batches` supplies the real ones.
            train_dataset=Dataset.from_list([self._row(0)]),
        )

    def _micro_batches(self) -> Iterator[Any]:
        config = self.config
        rows = rows_of_step(config.seed, self.steps_done, config.prompts, len(self.data.train))
        metering.note_prompts(self.data.train[row]["prompt"][-1]["content"] for row in rows)
        batch = [self._row(row) for row in rows for _ in range(config.group)]
        # TRL wants the whole batch at every call. It samples at the first, and keeps the rest.
        return repeat(processes.share(batch))

    def _row(self, row: int) -> dict[str, Any]:
        return {"prompt": self.data.train[row]["prompt"], "row": row}

    def _for_trl(self, name: str) -> Callable[..., list[float]]:
        def scores(completion_ids: list[list[int]], row: list[int], **_: Any) -> list[float]:
            if name == next(iter(self._rewards.weights)):  # each function sees the same responses
                self._score(completion_ids, row)
            return [scores[name] for _, _, scores in self._scored]

        scores.__name__ = name
        return scores

    def _score(self, responses: list[list[int]], rows: list[int]) -> None:
        metering.count("generated_tokens", sum(map(len, responses)))
        # Decoded here, as in evaluation: TRL's own text may have lost its <think> part.
        decoded = self.tokenizer.batch_decode(responses, skip_special_tokens=True)
        prompt = self._responder.rendered(self.data.train[rows[0]]["prompt"])  # they all end alike
        texts = [with_opening_tag(text, prompt) for text in decoded]
        self._scored = [
            (row, text, self._rewards.scores(text, self.data.train[row]["problem"]))
            for row, text in zip(rows, texts, strict=True)
        ]
