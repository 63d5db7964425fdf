"""Where a tiny language trainer starts: its task, and a model that fits the task."""

from typing import Generic, NamedTuple, Self, TypeVar

from pydantic import Field, PositiveInt, model_validator

from rl_core.algorithms.task_config import TaskConfig
from rl_core.errors import InputError, blaming, brief
from rl_core.lm import LanguageModel, ModelConfig, TinyLM, load_model
from rl_core.lm.model import LONGEST_CONTEXT
from rl_core.lm.real.models import is_real
from rl_core.tasks import vocabulary
from rl_core.tasks.checking import check_methods
from rl_core.tasks.evaluation import IN_FULL, Exam
from rl_core.tasks.task import Task

FRESH = "fresh"
Model = TypeVar("Model", bound=LanguageModel)


class FreshModel(ModelConfig):
    """Smaller than a pre-trained base, since it has one task to learn."""

    width: PositiveInt = Field(default=64, le=4096)
    layers: PositiveInt = Field(default=1, le=128)


class BaseConfig(TaskConfig):
    base: str = "countdown-base"
    architecture: FreshModel = FreshModel()

    @model_validator(mode="after")
    def _only_a_fresh_model_has_a_size_to_choose(self) -> Self:
        if self.base != FRESH:
            self._refuse_changes(["architecture"], f"base is {self.base}. Set base to {FRESH}")
        return self


class Start(NamedTuple, Generic[Model]):
    task: Task
    model: Model
    max_tokens: int  # for a turn in training
    evaluation_tokens: int  # never fewer than the task allows, so that runs can be compared
    exam: Exam = IN_FULL


def start_from(
    config: BaseConfig, max_tokens: int | None = None, *, tools: bool = True
) -> Start[TinyLM]:
    """`max_tokens` is by default the task's. `tools` is false for a trainer that plays no turns."""
    task = config.load_task()
    check_methods(task, config.eval_split)
    if task.has_tools and not tools:
        raise InputError(
            f"this trainer learns from single responses, and {config.task} has tools. "
            "Use the agent trainer, or SFT.",
            "task",
        )
    if config.base == FRESH:
        return start_afresh(config, task, config.architecture, max_tokens)
    if is_real(config.base):
        raise InputError(
            f"base: {brief(config.base)} is no tiny model's file, and only the group trainer takes "
            "a real model as its base. For SFT or DPO on one, see smollm2-sft and smollm2-dpo.",
            "base",
        )
    with blaming("base"):
        model = load_model(config.base)
    return _checked(config, task, model, max_tokens, f"base: {config.base}")


def start_afresh(
    config: TaskConfig, task: Task, size: ModelConfig, max_tokens: int | None = None
) -> Start[TinyLM]:
    """A model with random weights. A context that was left at its default grows to fit the task."""
    tokenizer = vocabulary.tokenizer_for(task)
    if size.context == ModelConfig().context:
        turn = max(vocabulary.response_tokens(task, tokenizer), max_tokens or 0)
        needed = vocabulary.episode_tokens(task, tokenizer, turn)
        if needed > LONGEST_CONTEXT:
            raise InputError(
                f"the longest prompt and its response take {needed:,} tokens, and a tiny model "
                f"takes {LONGEST_CONTEXT:,}. Shorten them, or use a real model.",
                "max_tokens",
                "data",
                "task",
            )
        size = size.model_copy(update={"context": max(size.context, needed)})
    model = TinyLM(tokenizer, ModelConfig(**size.model_dump()), config.seed)
    return _checked(config, task, model, max_tokens, "architecture: the model")


def _checked(
    config: TaskConfig, task: Task, model: TinyLM, max_tokens: int | None, name: str
) -> Start[TinyLM]:
    task[config.eval_split]  # a fault in the problems is not the model's
    try:
        vocabulary.check_writes(task, model.tokenizer)
        prompt = vocabulary.prompt_tokens(task, model.tokenizer, config.eval_split)
        usual = vocabulary.response_tokens(task, model.tokenizer)
    except InputError:
        raise
    except ValueError as error:
        fix = f"Set base to {FRESH}, or to a model that was trained on this task."
        if task.has_tools:  # a fresh model never writes a valid call by chance
            fix = "Train tiny-sft on this task, and set base to that run's model.safetensors."
        raise InputError(
            f"{name} has no tokens for the task {config.task}. {error} {fix}",
            "base",
            "task",
        ) from None
    room = model.config.context - prompt
    if usual > room:
        raise InputError(
            f"{name} has a context of {model.config.context} tokens, and one turn needs "
            f"{prompt + usual}. Use a model with a larger context.",
            "base",
            "architecture",
        )
    if max_tokens and max_tokens > room:
        problem = f"max_tokens: too large for this model and task. Use {room} or less."
        raise InputError(problem, "max_tokens")
    return Start(task, model, max_tokens or usual, max(usual, max_tokens or 0))
