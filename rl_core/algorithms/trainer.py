"""What `train()` needs from a trainer, and the settings that all trainers share."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from statistics import fmean
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    ValidationInfo,
    field_validator,
)
from torch import Tensor

from rl_core.devices import DeviceName
from rl_core.errors import InputError
from rl_core.tasks.rows import Preview
from rl_core.user_code import Origin

WEIGHTS = "model."  # in a trainer's state, the names of the trained weights start with this
Share = Annotated[float, Field(ge=0, le=1)]
MOST_AT_ONCE = 65_536  # responses, episodes or examples in a step
Count = Annotated[int, Field(gt=0, le=MOST_AT_ONCE)]
Costs = dict[str, int | None]


class Sample(NamedTuple):
    """A line of samples.jsonl, but for its step."""

    split: Literal["held_out", "train"]
    prompt: Any
    response: str
    reward: float | None  # rows without a task have neither
    correct: bool | None


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    @field_validator("*", mode="before")
    @classmethod
    def _no_truth_value_as_a_number(cls, value: object, info: ValidationInfo) -> object:
        """YAML reads `yes` and `on` as true, which pydantic would take for 1."""
        if (
            isinstance(value, bool)
            and cls.model_fields[str(info.field_name)].annotation is not bool
        ):
            raise ValueError(f"{value} is a truth value, which this setting does not take")
        return value


class MemoryBound(_Strict):
    """What a run is expected to stay within, in gigabytes. Its card says whether it did."""

    process_gb: PositiveFloat | None = None
    gpu_gb: PositiveFloat | None = None


class TrainerConfig(_Strict):
    steps: PositiveInt = Field(le=1_000_000_000)
    seed: NonNegativeInt = 0
    eval_every: PositiveInt = 50
    checkpoint_every: PositiveInt = 50
    device: DeviceName = "cpu"
    memory_bound: MemoryBound = MemoryBound()

    @property
    def is_real(self) -> bool:
        """Whether it trains a Hugging Face model."""
        return False

    def step_cost(self) -> Costs:
        """The units that a step spends, and how many of each: None where only training can tell."""
        return {"processed_tokens": None}

    def spent(self, unit: str, metrics: Mapping[str, float]) -> int | None:
        """What the step with these metrics cost, unless `metering` has to tell."""
        return self.step_cost().get(unit)

    def most_spent(self, unit: str) -> int | None:
        """The most that a step can cost, where the settings limit that."""
        return self.step_cost().get(unit)

    def preview(self) -> Preview:
        """What `show-data` prints. It loads no model."""
        raise InputError("this trainer reads no rows. Give the recipe of a language trainer.")

    def user_code(self) -> dict[str, Origin]:
        """The settings that name something that a user registered."""
        return {}

    def _changed(self, setting: str) -> bool:
        """By value, not by whether it was given: a run's card gives every setting."""
        return bool(getattr(self, setting) != type(self).model_fields[setting].default)

    def _refuse_changes(self, settings: Iterable[str], why: str) -> None:
        for name in filter(self._changed, settings):
            raise InputError(f"{name} does nothing while {why}, or remove {name}", name)


class Trainer:
    """Takes steps. Evaluating, saving and resuming at the right times is `train()`'s job.

    The first five methods have to be written. The others have defaults.
    """

    config: TrainerConfig
    steps_done: int = 0
    planned_steps: int | None = None  # a comparison's estimate of those that its budget allows

    def step(self) -> dict[str, float]:
        """Learn from one batch, and return that step's metrics."""
        raise NotImplementedError

    def evaluate(self) -> dict[str, float]:
        """Held-out figures. This changes nothing that `step()` depends on."""
        raise NotImplementedError

    def state(self) -> dict[str, Tensor]:
        """Everything, besides the config and `steps_done`, that later steps depend on."""
        raise NotImplementedError

    def load_state(self, state: dict[str, Tensor]) -> None:
        """Continue from what `state()` returned."""
        raise NotImplementedError

    def export(self, folder: Path) -> None:
        """Write the trained policy into `folder`, ready to use."""
        raise NotImplementedError

    def custom_parts(self) -> dict[str, str]:
        """The arguments that replaced a part of the config, with what each was set to."""
        return {}

    def data_hashes(self) -> dict[str, str]:
        """`train_sha256` and `held_out_sha256`. A run does not resume once they differ."""
        return {}

    def reads_anew(self, card: Mapping[str, Any]) -> bool:
        """Whether the card's files are unchanged, but its release may have read them otherwise."""
        return False

    def facts(self) -> dict[str, Any]:
        """More keys for the card. Resuming compares its `model` and its `rewards`."""
        return {}

    def pauses(self) -> list[int]:
        """The steps that end a phase. The run stops there, and their checkpoints are kept."""
        return []

    def record(self, run: Path, checkpoint: Path, card: dict[str, Any]) -> None:
        """Write whatever else goes with each card and its checkpoint's folder."""

    def samples(self) -> list[Sample]:
        """Responses to the same few held-out prompts, and a group from the last step."""
        return []

    def ask(self, prompt: str) -> str:
        """The model's likeliest response."""
        raise InputError("This run's model writes no text. Ask a run of a language trainer.")

    def schedule_steps(self) -> int:
        """The steps over which a schedule runs its course."""
        return self.planned_steps or self.config.steps


def named(parts: Mapping[str, Any]) -> dict[str, str]:
    """The name of each function that was given, for `custom_parts()`."""
    return {
        part: getattr(function, "__name__", type(function).__name__)
        for part, function in parts.items()
        if function is not None
    }


def under(prefix: str, state: Mapping[str, Tensor]) -> dict[str, Tensor]:
    """The entries of a state whose names start with `prefix`, without it."""
    return {name.removeprefix(prefix): v for name, v in state.items() if name.startswith(prefix)}


def averaged(updates: Sequence[Mapping[str, float]]) -> dict[str, float]:
    """Each metric's mean over the updates of one step."""
    return {name: fmean(update[name] for update in updates) for name in updates[0]}
