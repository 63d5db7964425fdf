"""The settings of the three TRL trainers. docs/real-models.md describes each one."""

from typing import Annotated, Literal, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    model_validator,
)

from rl_core.algorithms.language import LanguageConfig

Name = Annotated[str, Field(min_length=1)]
Task = Literal["addition", "countdown", "gsm8k"]
# The verdicts of each task's verifier, with the weights that they have unless a recipe gives any.
REWARD_WEIGHTS = {
    "addition": {"correct": 1.0},
    "countdown": {"format": 0.3, "expression": 0.2, "correct": 0.5},
    "gsm8k": {"correct": 1.0},
}
# What a manifest calls the reward for each verdict.
REWARD_NAMES = {
    "format": "format_rewards",
    "expression": "expression_rewards",
    "correct": "correctness_rewards",
}


class Phase(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    name: Name
    end_step: PositiveInt


class TRLConfig(LanguageConfig):
    """What SFT, DPO and GRPO share."""

    trainer: str
    seed: int = Field(0, ge=0, lt=2**32)  # TRL hands it to NumPy, which takes no more
    model: Name
    data: Name | None = None
    data_sha256: str | None = Field(None, pattern="^[0-9a-f]{64}$")
    system_prompt: Name | None = None
    thinking: bool = False
    lora_rank: PositiveInt = 16
    lora_alpha: PositiveInt = 32
    lora_dropout: float = Field(0.0, ge=0, lt=1)
    lora_targets: list[Name] | None = Field(None, min_length=1)
    qlora: bool = False
    dtype: Literal["float32", "bfloat16"] = "float32"
    gradient_checkpointing: bool = False
    optimiser: Literal["adamw", "paged_adamw_8bit"] = "adamw"
    learning_rate: PositiveFloat = 2e-4
    schedule: Literal["constant", "linear", "cosine"] = "linear"
    warmup: NonNegativeFloat = 0.0
    micro_batch: PositiveInt = 2
    eval_problems: PositiveInt = 100
    phases: list[Phase] = Field(default_factory=list)

    @model_validator(mode="after")
    def _phases_follow_one_another(self) -> Self:
        ends = [phase.end_step for phase in self.phases]
        if ends != sorted(set(ends)):
            raise ValueError(f"the phases end at steps {ends}. Let each end after the one before")
        return self

    @model_validator(mode="after")
    def _data_suits_the_task(self) -> Self:
        task = getattr(self, "task", None)
        if task == "addition" and self.data:
            raise ValueError(
                "task: addition makes its own problems. Remove data, or choose another task (for "
                "SFT on rows of your own, task: null)"
            )
        if task == "countdown" and not self.data:
            raise ValueError("task: countdown needs data. `rl-core countdown-data` writes a file")
        if not task and not self.data:
            raise ValueError("there is nothing to learn from. Give data")
        return self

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

    batch: PositiveInt = 8
    max_length: PositiveInt = 512
    max_too_long: float = Field(0.5, ge=0, le=1)  # the share of rows that may be left out for it


class TRLSFTConfig(TRLRowsConfig):
    trainer: Literal["trl_sft"] = "trl_sft"
    task: Task | None = None


class TRLDPOConfig(TRLRowsConfig):
    trainer: Literal["trl_dpo"] = "trl_dpo"
    beta: PositiveFloat = 0.1


class TRLGRPOConfig(TRLConfig):
    """A setting that the group trainer also has means the same here."""

    trainer: Literal["trl_grpo"] = "trl_grpo"
    task: Task
    reward_weights: dict[str, float] | None = Field(None, min_length=1)
    prompts: PositiveInt = 1
    group: int = Field(8, ge=2)
    max_tokens: PositiveInt = 256
    temperature: PositiveFloat = 1.0
    top_p: float = Field(1.0, gt=0, le=1)
    top_k: NonNegativeInt = 0
    mask_truncated: bool = False
    advantages: Literal["normalised", "centred"] = "normalised"
    loss: Literal["grpo", "gspo"] = "grpo"
    average: Literal["response", "token", "constant"] = "response"
    clip: PositiveFloat = 0.2
    clip_high: PositiveFloat | None = None
    kl_weight: NonNegativeFloat = 0.0
    epochs: PositiveInt = 1
    minibatches: PositiveInt = 1
    vllm: bool = False
    vllm_memory: float = Field(0.25, gt=0, lt=1)
    eval_samples: PositiveInt = 1

    @model_validator(mode="after")
    def _the_task_has_these_rewards(self) -> Self:
        known = REWARD_WEIGHTS[self.task]
        if unknown := sorted(self.weights().keys() - known.keys()):
            raise ValueError(
                f"reward_weights: {self.task} has no reward '{unknown[0]}'. Use {', '.join(known)}"
            )
        if not any(self.weights().values()):
            raise ValueError("reward_weights: every weight is 0, so nothing is learned. Raise one")
        return self

    @model_validator(mode="after")
    def _the_loss_uses_its_settings(self) -> Self:
        if self.epochs * self.minibatches == 1 and (self.loss == "gspo" or self.clip_high):
            raise ValueError(
                "loss: gspo and clip_high do nothing with one update a batch, where every ratio "
                "is 1. Raise minibatches or epochs"
            )
        return self

    def weights(self) -> dict[str, float]:
        return self.reward_weights or REWARD_WEIGHTS[self.task]
