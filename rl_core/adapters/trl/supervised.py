"""SFT and DPO on a real model. Both learn from rows of text, and sample only to be scored."""

import heapq
from collections.abc import Iterator
from pathlib import Path
from typing import Any, ClassVar

from datasets import Dataset

from rl_core import metering, processes
from rl_core.adapters.trl import loading
from rl_core.adapters.trl.config import TRLRowsConfig
from rl_core.adapters.trl.data import Example, as_read, rows_of_step, turns
from rl_core.adapters.trl.trainer import TRLTrainer

_GLIMPSE = 48  # tokens


class _RowsTrainer(TRLTrainer):
    config: TRLRowsConfig
    METRICS: ClassVar[dict[str, str]]

    def evaluate(self) -> dict[str, float]:
        logged = self.trl.evaluate()
        self.trl.state.log_history.clear()
        names = {"loss": "loss"} | self.METRICS
        figures = {ours: round(logged[f"eval_{theirs}"], 6) for ours, theirs in names.items()}
        figures |= self._task_figures() if self.data.task else {}
        return figures | {"problems": len(self.trl.eval_dataset)}

    def _metric_names(self) -> dict[str, str]:
        return self.METRICS

    def _response_tokens(self) -> int:
        """Half as much again as the longest that is trained on. Without a task, enough to read."""
        if not self.data.task:
            return _GLIMPSE
        taught = (one.get("completion") or one["chosen"] for one in self.data.train)
        longest = heapq.nlargest(50, (chat[0]["content"] for chat in taught), key=len)
        return 4 + int(1.5 * max(map(len, self.tokenizer(longest, verbose=False).input_ids)))

    def _build(self, folder: Path) -> Any:
        train, held_out = self.data.train, self.data.held_out
        return loading.build(
            self.config,
            folder,
            {"per_device_eval_batch_size": 1},  # TRL averages batches, so each row counts the same
            train_dataset=self._dataset(train),
            eval_dataset=self._dataset(held_out),
        )

    def _micro_batches(self) -> Iterator[Any]:
        config, dataset = self.config, self.trl.train_dataset
        chosen = rows_of_step(config.seed, self.steps_done, config.batch, len(dataset))
        rows = [dataset[row] for row in chosen]
        prompts = (turns(row["prompt"] or row["completion"]) for row in rows)
        metering.note_prompts(prompt[-1]["content"] for prompt in prompts)
        mine, size = processes.share(rows), config.micro_batch
        parts = [mine[start : start + size] for start in range(0, len(mine), size)]
        return map(self.trl.data_collator, parts)

    def _dataset(self, examples: list[Example]) -> Any:
        options = {"chat_template_kwargs": {"enable_thinking": self.config.thinking}}
        return Dataset.from_list([as_read(example) | options for example in examples])


class TRLSFTTrainer(_RowsTrainer):
    METRICS: ClassVar[dict[str, str]] = {"token_accuracy": "mean_token_accuracy"}


class TRLDPOTrainer(_RowsTrainer):
    METRICS: ClassVar[dict[str, str]] = {
        "accuracy": "rewards/accuracies",
        "margin": "rewards/margins",
    }
