"""The settings of the three TRL trainers. docs/real-models.md describes each one."""

from dataclasses import replace
from typing import Annotated, Any, Literal, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    NonNegativeFloat,
    PositiveFloat,
    PositiveInt,
    model_validator,
)

from rl_core.algorithms.task_config import TaskConfig, TaskName
from rl_core.algorithms.trainer import Costs, Share
from rl_core.chats import Opening
from rl_core.errors import InputError, brief
from rl_core.lm.real.settings import Name, RealModelSettings, Use
from rl_core.tasks import rows
from rl_core.tasks.registry import TASKS
from rl_core.tasks.task import Source

# The limits are well above the largest published runs. They catch a slip, such as extra zeros.
Count = Annotated[int, Field(gt=0, le=4096)]
Rows = Annotated[int, Field(gt=0, le=65_536)]
_MOST_RESPONSES = 2**20  # in a step
_NO_CAP = 10**9  # what someone may write for a cap that should never bind
_VLLM_TOP_K = 512  # as TRL advises
_QLORA = (
    "This run trained beside 4-bit weights. Its adapter is put on the full ones here, so answers "
    "can differ from those in training."
)


class Phase(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    name: Name
    end_step: PositiveInt


class TRLConfig(RealModelSettings, TaskConfig):
    """What SFT, DPO and GRPO share."""

    trainer: str
    seed: int = Field(0, ge=0, lt=2**32)  # TRL hands it to NumPy, which takes no more
    model: Name
    task: TaskName | None = None  # type: ignore[assignment]  # without one, rows in TRL's shapes
    data: Name | None = None
    data_sha256: str | None = Field(None, pattern="^[0-9a-f]{64}$")
    lora_dropout: float = Field(0.0, ge=0, lt=1)
    qlora: bool = False
    dtype: Literal["float32", "bfloat16"] = "float32"
    gradient_checkpointing: bool = False
    optimiser: Literal["adamw", "paged_adamw_8bit"] = "adamw"
    learning_rate: PositiveFloat = 2e-4
    schedule: Literal["constant", "linear", "cosine"] = "linear"
    warmup: float = Field(0.0, ge=0, le=_NO_CAP)
    micro_batch: Rows = 2
    phases: list[Phase] = Field(default_factory=list, max_length=1000)

    @model_validator(mode="after")
    def _phases_follow_one_another(self) -> Self:
        ends = [phase.end_step for phase in self.phases]
        if ends != sorted(set(ends)):
            raise InputError(
                f"the phases end at steps {brief(ends)}. Let each end after the one before",
                "phases",
            )
        return self

    @model_validator(mode="after")
    def _there_is_something_to_learn(self) -> Self:
        if not self.task and not self.data:
            raise InputError("there is nothing to learn from. Give data, or a task", "task", "data")
        return self

    @property
    def is_real(self) -> bool:
        return True

    def source(self) -> Source:
        return replace(super().source(), data_sha256=self.data_sha256)

    def lora_arguments(self) -> dict[str, Any]:
        return super().lora_arguments() | {"lora_dropout": self.lora_dropout}

    def use(self, opening: Opening) -> Use:
        notes = (_QLORA,) if self.qlora else ()
        return Use(self.model, self, opening, getattr(self, "max_tokens", None), self.dtype, notes)

    def pinned_to(self, model: str, files: rows.Source | None) -> Self:
        """As a card keeps it, so that a resumed run asks for the very same files."""
        data = {"data": files.setting, "data_sha256": files.sha256} if files else {}
        return self.model_copy(update={"model": model} | data)

    @property
    def method(self) -> str:
        """`sft`, `dpo` or `grpo`."""
        return self.trainer.removeprefix("trl_")

    def planned_phases(self) -> list[Phase]:
        """The phases as they will run: cut off at `steps`, and with a last one that ends there."""
        early = [phase for phase in self.phases if phase.end_step < self.steps]
        later = self.phases[len(early) :]
        name = later[0].name if later else f"phase {len(early) + 1}"
        return [*early, Phase(name=name, end_step=self.steps)]


class TRLRowsConfig(TRLConfig):
    """What the two trainers share that learn from rows of text."""

    batch: Rows = 8
    max_length: int = Field(512, gt=0, le=_NO_CAP)
    max_too_long: Share | None = 0.5  # of the rows, that may be left out for their length


class TRLSFTConfig(TRLRowsConfig):
    trainer: Literal["trl_sft"] = "trl_sft"

    def step_cost(self) -> Costs:
        return {"examples": self.batch, "processed_tokens": None}


class TRLDPOConfig(TRLRowsConfig):
    trainer: Literal["trl_dpo"] = "trl_dpo"
    beta: PositiveFloat = 0.1

    def step_cost(self) -> Costs:
        return {"examples": 2 * self.batch, "processed_tokens": None}


class TRLGRPOConfig(TRLConfig):
    """A setting that the group trainer also has means the same here."""

    trainer: Literal["trl_grpo"] = "trl_grpo"
    task: TaskName
    reward_weights: dict[str, float] | None = Field(None, min_length=1)
    shots: bool = True
    prompts: Rows = 1
    group: int = Field(8, ge=2, le=4096)
    max_tokens: int = Field(256, gt=0, le=2**20)
    temperature: float = Field(1.0, ge=1e-6)  # logits are divided by it
    top_p: float = Field(1.0, gt=0, le=1)
    top_k: int = Field(0, ge=0, le=_NO_CAP)
    mask_truncated: bool = False
    advantages: Literal["normalised", "centred"] = "normalised"
    loss: Literal["grpo", "gspo"] = "grpo"
    average: Literal["response", "token", "constant"] = "response"
    clip: PositiveFloat = 0.2
    clip_high: PositiveFloat | None = None
    kl_weight: NonNegativeFloat = 0.0
    epochs: Count = 1
    minibatches: Count = 1
    vllm: bool = False
    vllm_memory: float = Field(0.25, gt=0, lt=1)
    eval_samples: Count = 1

    @model_validator(mode="after")
    def _a_step_has_a_sane_size(self) -> Self:
        if self.prompts * self.group > _MOST_RESPONSES:
            raise InputError(
                f"prompts × group is {self.prompts * self.group:,}, and a step has at most "
                f"{_MOST_RESPONSES:,} responses. Lower one",
                "group",
                "prompts",
            )
        return self

    @model_validator(mode="after")
    def _the_task_has_these_rewards(self) -> Self:
        known = TASKS[self.task].weights
        if unknown := sorted(self.weights().keys() - known.keys()):
            raise InputError(
                f"reward_weights: {self.task} has no reward {brief(unknown[0])}. "
                f"Use {', '.join(known)}",
                "reward_weights",
            )
        if not any(self.weights().values()):
            raise InputError(
                "reward_weights: every weight is 0, so nothing is learned. Raise one",
                "reward_weights",
            )
        return self

    @model_validator(mode="after")
    def _the_loss_uses_its_settings(self) -> Self:
        if self.epochs * self.minibatches == 1 and (self.loss == "gspo" or self.clip_high):
            raise InputError(
                "loss: gspo and clip_high do nothing with one update a batch, where every ratio "
                "is 1. Raise minibatches or epochs",
                "loss",
                "clip_high",
            )
        return self

    def sampled_top_k(self) -> int:
        """vLLM reports the candidates that `top_p` left, and needs a bound on their number."""
        return self.top_k or (_VLLM_TOP_K if self.vllm and self.top_p < 1 else 0)

    def weights(self) -> dict[str, float]:
        return self.reward_weights or dict(TASKS[self.task].weights)

    def step_cost(self) -> Costs:
        responses = self.prompts * self.group
        return {"responses": responses, "generated_tokens": None, "processed_tokens": None}
