"""What a card must look like to be read. People edit them by hand, and disks damage them."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt, PositiveInt, ValidationError


class _Part(BaseModel):
    """Other keys pass. A key with a default is one that not every card has."""

    model_config = ConfigDict(strict=True, extra="allow")


class _Config(_Part):
    trainer: str | None = None  # a config of one's own need not name one
    steps: PositiveInt
    seed: NonNegativeInt
    device: str
    recipe: dict[str, Any] = {}
    memory_bound: dict[str, float | None] = {}


class _Evaluation(_Part):
    __pydantic_extra__: dict[str, float]
    step: NonNegativeInt


class _Change(_Part):
    step: NonNegativeInt
    setting: str
    old: Any = Field(alias="from")
    to: Any


class _Origin(_Part):
    file: str | None
    sha256: str | None


class _Memory(_Part):
    cuda_allocated_mb: int | None = None
    cuda_reserved_mb: int | None = None
    bounds: dict[str, str] = {}


class _LeftOut(_Part):
    reason: str
    rows: PositiveInt
    first: list[str]


class _Rows(_Part):
    sizes: dict[str, NonNegativeInt]
    left_out: list[_LeftOut]
    notes: list[str]


class _Opening(_Part):
    system_prompt: str | None
    shots: list[dict[str, str]]
    tools: bool


class _Card(_Part):
    schema_version: int
    status: Literal["completed", "stopped", "failed"]
    step: NonNegativeInt
    config: _Config
    custom_parts: dict[str, str]
    start_weights_sha256: str
    weights_sha256: str
    model_sha256: str | None = None
    before: dict[str, float]
    after: dict[str, float] | None
    evaluations: list[_Evaluation] = Field(min_length=1)
    wall_seconds: float = Field(ge=0, allow_inf_nan=False)
    peak_memory_mb: NonNegativeInt
    changes: list[_Change]
    data: dict[str, str | None]
    budget: dict[str, float | None]
    device: str
    threads: int = Field(gt=0, le=4096)
    opening: _Opening | None = None
    code: dict[str, _Origin] = {}
    rows: _Rows | None = None
    memory: _Memory = _Memory()
    platform: str
    versions: dict[str, str] = {}
    model: dict[str, Any] = {}
    rewards: dict[str, Any] = {}
    memory_estimate_mb: dict[str, Any] | None = None


def misshapen_key(card: object) -> str | None:
    """The first key, dotted, that is missing or holds the wrong kind of value."""
    try:
        _Card.model_validate(card)
    except ValidationError as error:
        return ".".join(map(str, error.errors()[0]["loc"])) or "schema_version"
    return None
