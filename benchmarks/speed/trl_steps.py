"""TRL's side of the GRPO benchmarks: its `GRPOTrainer`, at its fastest, with our settings."""

import tempfile
import time
from collections.abc import Callable, Sequence
from typing import Any

from datasets import Dataset
from transformers import PrinterCallback, TrainerCallback
from trl.trainer.grpo_config import GRPOConfig
from trl.trainer.grpo_trainer import GRPOTrainer

from benchmarks.speed.race import Lap
from rl_core.adapters.trl.arguments import objective_arguments
from rl_core.algorithms import GroupConfig


def trl_steps(
    model: Any,
    tokenizer: Any,
    prompts: Sequence[Any],
    reward: Callable[[int, list[int]], float],
    config: GroupConfig,
) -> Lap:
    """The time of `config.steps` steps of one update each, and the tokens that they wrote.

    `prompts` are texts or chats, used in order. `reward` gets a prompt's place among them and a
    response's tokens.
    """
    clock, lengths = _StepClock(), list[int]()

    def rewards(place: list[int], completion_ids: list[list[int]], **_: Any) -> list[float | None]:
        lengths.extend(map(len, completion_ids))
        return [reward(*response) for response in zip(place, completion_ids, strict=True)]

    with tempfile.TemporaryDirectory() as folder:
        trainer = GRPOTrainer(
            model=model,
            reward_funcs=rewards,
            args=GRPOConfig(output_dir=folder, **_in_trls_words(config)),
            train_dataset=Dataset.from_dict({"prompt": prompts, "place": range(len(prompts))}),
            processing_class=tokenizer,
            callbacks=[clock],
        )
        trainer.remove_callback(PrinterCallback)
        trainer.train()
    return Lap(clock.seconds, sum(lengths))


class _StepClock(TrainerCallback):
    """Counts the steps alone, and none of the time that TRL takes to start and stop."""

    seconds = 0.0

    def on_step_begin(self, *_: Any, **__: Any) -> None:
        self.seconds -= time.perf_counter()

    def on_step_end(self, *_: Any, **__: Any) -> None:
        self.seconds += time.perf_counter()


def _in_trls_words(config: GroupConfig) -> dict[str, Any]:
    objective = config.advantages, config.loss, config.average, config.clip, config.clip_high
    return objective_arguments(*objective, config.kl_weight) | {
        "seed": config.seed,
        "max_steps": config.steps,
        "num_generations": config.group,
        "per_device_train_batch_size": config.responses,
        "max_completion_length": config.max_tokens,
        "temperature": config.temperature,
        "top_k": 0,
        "learning_rate": config.learning_rate,
        "shuffle_dataset": False,
        "use_cpu": True,
        "bf16": False,
        "activation_checkpointing": False,
        "optim": "adamw_torch_fused",
        "dataloader_pin_memory": False,
        "logging_strategy": "no",
        "save_strategy": "no",
        "report_to": [],
        "disable_tqdm": True,
    }
