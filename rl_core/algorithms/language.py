"""What the language trainers share: their task, their evaluation, and what they leave."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import torch
from torch import nn
from torch.optim import Optimizer

from rl_core import devices, metering
from rl_core.algorithms.network import NetworkTrainer
from rl_core.algorithms.real.listing import ADAPTER
from rl_core.algorithms.starting import Model, Start
from rl_core.algorithms.task_config import TaskConfig
from rl_core.algorithms.trainer import Sample
from rl_core.errors import InputError, brief
from rl_core.lm import Rollout, TinyLM, sample, save_model
from rl_core.seeding import random_stream
from rl_core.tasks import evaluation
from rl_core.tasks.episodes.batches import as_rollout
from rl_core.tasks.episodes.collecting import Episode, collect, demonstration
from rl_core.tasks.scoring import Reward
from rl_core.tasks.task import Problem, Task
from rl_core.tasks.writing import Example

SAMPLED_PROMPTS = 5


class LanguageTrainer(NetworkTrainer[Model]):
    """A subclass adds `step()`. One that samples puts a group of each step in `_last_group`."""

    config: TaskConfig

    def __init__(
        self,
        start: Start[Model],
        optimisers: Sequence[Optimizer],
        companions: Mapping[str, nn.Module] | None = None,
        parts: Mapping[str, Any] | None = None,
        reward: Reward | None = None,
    ) -> None:
        super().__init__(start.model, optimisers, companions, parts)
        self.task, self._reward = start.task, reward or start.task.reward
        self._limits: dict[str, Any] = {"max_tokens": start.evaluation_tokens}
        self._exam = start.exam
        self._last_group: Sequence[Episode] = ()

    def evaluate(self) -> dict[str, float]:
        held_out, seed = self.task[self.config.eval_split], self.config.seed
        return evaluation.evaluate(
            self.model, self.task, held_out, seed=seed, exam=self._exam, **self._limits
        )

    def attempts(self, count: int) -> list[Episode]:
        """One for each of the first held-out problems, so that nobody picks them by how they went.

        They are sampled at temperature 1, as pass@1 is.
        """
        problems = self.task[self.config.eval_split][:count]
        return self._attempts(problems, random_stream(self.config.seed, "report"))

    def samples(self) -> list[Sample]:
        def described(split: Any, episodes: Iterable[Episode]) -> list[Sample]:
            task = self.task
            return [
                Sample(split, task.prompt(e.problem), e.response, e.reward, e.correct(task))
                for e in episodes
            ]

        held_out = described("held_out", self.attempts(SAMPLED_PROMPTS))
        return held_out + described("train", self._last_group)

    def ask(self, prompt: str) -> str:
        task, model = self.task, self.model
        if unknown := model.tokenizer.unknown(prompt):
            example = brief(task.text(task["train"][0]))
            raise InputError(f"This model has no word {brief(unknown[0])}. Ask like {example}.")
        try:
            return self._played(prompt) if task.has_tools else self._written(prompt)
        except (ValueError, AttributeError) as error:
            example = brief(task.text(task["train"][0]))
            raise InputError(f"That cannot be answered ({error}). Ask like {example}.") from None

    def data_hashes(self) -> dict[str, str]:
        return self.config.data_hashes(self.task)

    def facts(self) -> dict[str, Any]:
        sizes = {
            "train": len(self.task["train"]),
            "held_out": len(self.task[self.config.eval_split]),
        }
        return {"rows": {"sizes": sizes, **self.task.ledger.summary()}} if self.config.data else {}

    def export(self, folder: Path) -> None:
        model: Any = self.model
        if isinstance(model, TinyLM):
            save_model(model, folder / "model.safetensors")
        else:
            model.save_adapter(folder / ADAPTER)

    def _written(self, prompt: str) -> str:
        rollout = sample(self.model, [prompt], temperature=0, max_tokens=self._limits["max_tokens"])
        return rollout.responses(self.model.tokenizer)[0]

    def _played(self, prompt: str) -> str:
        """Tools may depend on the problem, as a search does on its corpus."""
        task = self.task
        known = (p for split in task.split_names for p in task[split] if task.text(p) == prompt)
        problem = next(known, Problem(prompt))
        return collect(self.model, task, [problem], temperature=0, **self._limits)[0][0].response

    def _attempts(self, problems: Sequence[Any], generator: torch.Generator) -> list[Episode]:
        options: dict[str, Any] = self._limits | {"generator": generator, "reward": self._reward}
        return collect(self.model, self.task, problems, **options)[0]


def given_text(model: TinyLM, pairs: Sequence[tuple[str, str]]) -> Rollout:
    """(prompt, response) pairs to learn from, on the model's device."""
    metering.note_prompts(prompt for prompt, _ in pairs)
    try:
        text = Rollout.from_text(model.tokenizer, pairs)
    except ValueError as error:
        raise InputError(f"The model cannot learn the task's text: {error}", "base") from None
    return devices.moved(_fitting(model, text), model.head.weight.device)


def demonstrated(model: TinyLM, task: Task, examples: Sequence[Example]) -> Rollout:
    """Examples to imitate. With tools, their calls are really made, and the replies are read."""
    if not task.has_tools:
        return given_text(model, [(task.text(problem), text) for problem, text in examples])
    played = [demonstration(task, problem, text, model.tokenizer) for problem, text in examples]
    metering.note_prompts(trajectory.instruction for trajectory in played)
    return _fitting(model, as_rollout(played, model))


def _fitting(model: TinyLM, text: Rollout) -> Rollout:
    """Cutting a text would drop its end token, and teach the model not to stop."""
    if (length := text.tokens.shape[1]) > model.config.context:
        raise InputError(
            f"A prompt, its response and <end> make {length} tokens, but the model's context is "
            f"{model.config.context}. Shorten the text, or use a model with more context.",
            "base",
            "architecture",
        )
    return text
