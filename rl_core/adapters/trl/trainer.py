"""What the TRL trainers share. Each is a `Trainer`, which `runs.train` runs like any other."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from rl_core import machine, metering, processes
from rl_core.adapters.trl import manifest
from rl_core.adapters.trl.arguments import updates_a_step
from rl_core.adapters.trl.config import TRLConfig
from rl_core.adapters.trl.data import (
    Example,
    examples_sha256,
    is_only_read_anew,
    load_data,
    shots_of,
)
from rl_core.adapters.trl.estimate import estimate_mb
from rl_core.adapters.trl.responding import Responder, Response, figures_of
from rl_core.adapters.trl.stepper import Stepper
from rl_core.adapters.trl.tokenizing import lengths_for
from rl_core.algorithms.language import SAMPLED_PROMPTS
from rl_core.algorithms.real.listing import ADAPTER
from rl_core.algorithms.trainer import Sample, Trainer, averaged
from rl_core.chats import Chat, Opening
from rl_core.lm.real import models
from rl_core.lm.real.asking import likeliest
from rl_core.lm.real.loading import save_adapter
from rl_core.seeding import derive_seed
from rl_core.tasks.scoring import reward_of, verdict_of

_LIBRARIES = ("trl", "transformers", "peft", "accelerate", "datasets")


class TRLTrainer(Trainer):
    """A subclass adds `evaluate()`, and the four methods at the end."""

    config: TRLConfig

    def __init__(self, config: TRLConfig) -> None:
        self._model = models.fetch(config.model)
        self.data = load_data(config, lengths_for(config, self._model.folder))
        self.config, self.steps_done = config.pinned_to(self._model.setting, self.data.source), 0
        self.trl = self._build(self._model.folder)
        self.model, self.tokenizer = self.trl.model, self.trl.processing_class
        self._stepper = Stepper(self.trl)
        self._responder = Responder(self.config, self.model, self.tokenizer)
        self._evaluated: dict[int, list[Response]] = {}  # the last evaluation's, under its step

    def step(self) -> dict[str, float]:
        count, batches = updates_a_step(self.config), self._micro_batches()
        numbers = range(self.steps_done * count, (self.steps_done + 1) * count)
        # TRL samples and drops out with torch's global generator.
        purpose = f"training, process {processes.rank()}"
        torch.manual_seed(derive_seed(self.config.seed, purpose, self.steps_done))
        with metering.counting() as work:
            updates = [self._stepper.update(number, batches) for number in numbers]
        for unit, amount in (item for part in processes.gather(work) for item in part.items()):
            metering.count(unit, amount)  # type: ignore[arg-type]
        metering.count("updates", count)
        logged = self._stepper.logged()
        self.steps_done += 1
        named = {ours: logged.get(theirs) for ours, theirs in self._metric_names().items()}
        return {name: v for name, v in named.items() if v is not None} | averaged(updates)

    def respond(
        self, prompts: Sequence[Chat], *, greedy: bool = False, max_tokens: int | None = None
    ) -> list[Response]:
        """One response to each chat."""
        return self._responder.respond(prompts, greedy, max_tokens or self._response_tokens())

    def samples(self) -> list[Sample]:
        """With a task, the very responses that were scored. Plain text has no prompt to answer."""
        shown = self.data.held_out[:SAMPLED_PROMPTS]
        if not self.data.task:
            chats = [one["prompt"] for one in shown if not isinstance(one["prompt"], str)]
            answered = zip(chats, self.respond(chats), strict=True)
            return [Sample("held_out", chat, one.text, None, None) for chat, one in answered]
        if self.steps_done not in self._evaluated:
            self.evaluate()
        return [
            self._sample("held_out", example, one.text, self._reward(one.text, example["problem"]))
            for example, one in zip(shown, self._evaluated[self.steps_done], strict=False)
        ]

    def state(self) -> dict[str, Tensor]:
        return self._stepper.state()

    def load_state(self, state: dict[str, Tensor]) -> None:
        self._stepper.load_state(state)

    def export(self, folder: Path) -> None:
        save_adapter(self.model, self._model.origin, folder / ADAPTER)

    def data_hashes(self) -> dict[str, str]:
        return {
            "train_sha256": examples_sha256(self.data.train),
            "held_out_sha256": examples_sha256(self.data.held_out),
        }

    def reads_anew(self, card: Mapping[str, Any]) -> bool:
        return is_only_read_anew(self.config, self.data, card)

    def facts(self) -> dict[str, Any]:
        cuda_only = ["vllm"] * getattr(self.config, "vllm", False)
        cuda_only += ["bitsandbytes"] * (self.config.qlora or self.config.optimiser != "adamw")
        return {
            "model": self._model.origin,
            "versions": machine.versions("torch", "numpy", *_LIBRARIES, *cuda_only),
            "rows": {"sizes": self.data.sizes, **self.data.ledger.summary()},
            "processes": processes.count(),
            "memory_estimate_mb": estimate_mb(self.config, self._model.folder, self.data),
        }

    def ask(self, prompt: str) -> str:
        system = manifest.system_prompt(self.data)
        opening = Opening(system, shots_of(self.config, self.data.task))
        return likeliest(self.model, self.tokenizer, self.config.use(opening), prompt)

    def pauses(self) -> list[int]:
        return [phase.end_step for phase in self.config.planned_phases()[:-1]]

    def record(self, run: Path, checkpoint: Path, card: dict[str, Any]) -> None:
        manifest.write_manifest(run, checkpoint, card, self.config, self.data)

    def _task_figures(self, samples: int = 1) -> dict[str, float]:
        assert self.data.task
        prompts = [example["prompt"] for example in self.data.held_out]
        sampled = self.respond([prompt for prompt in prompts for _ in range(samples)])
        self._evaluated = {self.steps_done: sampled[::samples]}
        problems = [example["problem"] for example in self.data.held_out]
        return figures_of(self.data.task, problems, sampled, self.respond(prompts, greedy=True))

    def _sample(self, split: Any, example: Example, response: str, reward: float) -> Sample:
        assert self.data.task
        correct = verdict_of(self.data.task, response, example["problem"])
        return Sample(split, example["prompt"], response, reward, correct)

    def _reward(self, response: str, problem: Any) -> float:
        assert self.data.task
        return reward_of(self.data.task.reward, response, problem)

    def _metric_names(self) -> dict[str, str]:
        """Our name for each metric of TRL's that is kept."""
        raise NotImplementedError

    def _response_tokens(self) -> int:
        """The room for a held-out response."""
        raise NotImplementedError

    def _build(self, folder: Path) -> Any:
        """TRL's trainer, for the model in `folder`."""
        raise NotImplementedError

    def _micro_batches(self) -> Iterator[Any]:
        """What this process gives to `training_step` in the coming step."""
        raise NotImplementedError
