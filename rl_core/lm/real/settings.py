"""The settings that only a real model has."""

from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, Field, field_validator

from rl_core.chats import Opening

HEAD_REFUSAL = (
    "lora_targets: the output head takes no adapter, as its frozen weight is read directly. "
    "Take it out of the list, or leave lora_targets unset."
)
Name = Annotated[str, Field(min_length=1, max_length=4096)]


class RealModelSettings(BaseModel):
    """What the group trainer and TRL's trainers both ask about a real model."""

    system_prompt: str | None = Field(None, min_length=1, max_length=200_000)
    thinking: bool = False
    lora_rank: int = Field(16, gt=0, le=4096)
    lora_alpha: int = Field(32, gt=0, le=65_536)
    lora_targets: list[Name] | None = Field(None, min_length=1, max_length=4096)
    eval_problems: int = Field(100, gt=0)

    @field_validator("lora_targets", mode="before")
    @classmethod
    def _pefts_name_for_the_default(cls, value: object) -> object:
        return None if value in ("all-linear", ["all-linear"]) else value

    def lora_arguments(self) -> dict[str, Any]:
        """The arguments of PEFT's `LoraConfig`."""
        return {
            "r": self.lora_rank,
            "lora_alpha": self.lora_alpha,
            "lora_dropout": 0.0,
            "bias": "none",
            "target_modules": self.lora_targets or "all-linear",
            "task_type": "CAUSAL_LM",
        }


class Use(NamedTuple):
    """How a run's model is loaded and asked, once its trainer is gone."""

    model: str
    settings: RealModelSettings
    opening: Opening
    max_tokens: int | None  # None, for a trainer that samples nothing
    dtype: str = "float32"
    notes: tuple[str, ...] = ()  # how it differs from the model in training
