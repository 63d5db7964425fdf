"""The parts of a manifest that decide a run. Its other parts describe one, and are not read."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field


def _no_truth_value(value: object) -> object:
    if isinstance(value, bool):  # which pydantic would take for 1 or 0
        raise ValueError("it should be a number")
    return value


Integer = Annotated[int, Field(le=10**12), BeforeValidator(_no_truth_value)]
PositiveInt = Annotated[int, Field(gt=0, le=10**12), BeforeValidator(_no_truth_value)]


class ModelSection(BaseModel):
    kind: Literal["hub", "local"]
    repo_id: str = ""
    revision: str | None = None
    path: str = ""


class DataSection(BaseModel):
    path: str | None
    hash_basis: Literal["file_bytes", "rows"] = "file_bytes"
    sha256: str | None = None


class PhaseSection(BaseModel):
    name: str
    start_step: PositiveInt
    end_step: PositiveInt
    scheduler_end_step: PositiveInt | None = None
    max_completion_length: PositiveInt | None = None
    vllm_gpu_memory_utilization: float | None = None


class RuntimeSection(BaseModel):
    packages: dict[str, str] = {}
    processes: PositiveInt | None = None


class LoraSection(BaseModel):
    model_config = ConfigDict(extra="forbid")

    r: Integer
    lora_alpha: Integer
    lora_dropout: float = 0.0
    bias: Literal["none"] = "none"
    target_modules: list[str] | Literal["all-linear"]
    task_type: Literal["CAUSAL_LM"] = "CAUSAL_LM"


class RewardsSection(BaseModel):
    functions: list[str]
    weights: list[float]


class TemplateOptions(BaseModel):
    model_config = ConfigDict(extra="forbid")

    enable_thinking: bool


class ModelOptions(BaseModel):
    model_config = ConfigDict(extra="forbid")

    dtype: str | None = None
    revision: str | None = None


class Arguments(BaseModel):
    """TRL's arguments. These need arithmetic; the others are extra, and map one to one."""

    model_config = ConfigDict(extra="allow")

    max_steps: PositiveInt
    per_device_train_batch_size: PositiveInt
    gradient_accumulation_steps: PositiveInt = 1
    model_init_kwargs: ModelOptions = ModelOptions()


class GRPOArguments(Arguments):
    num_generations: PositiveInt
    num_iterations: PositiveInt = 1
    generation_batch_size: PositiveInt | None = None
    steps_per_generation: PositiveInt | None = None
    chat_template_kwargs: TemplateOptions | None = None


class Manifest(BaseModel):
    schema_version: Literal[1, "1"]
    task: str | None = None
    model: ModelSection
    training_data: DataSection
    system_prompt: str | None = None
    training_phases: list[PhaseSection] = []
    runtime: RuntimeSection = RuntimeSection()
    lora: LoraSection
    rewards: RewardsSection | None = None
    grpo: GRPOArguments | None = None
    sft: Arguments | None = None
    dpo: Arguments | None = None
    rl_core: dict[str, Any] = Field(default_factory=dict)
