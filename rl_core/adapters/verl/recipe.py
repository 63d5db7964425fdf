"""From a recipe to what verl should run."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, NonNegativeFloat, NonNegativeInt, ValidationError

from rl_core.adapters.trl import TRLGRPOConfig, guards, vllm_limits
from rl_core.adapters.trl.manifest_reading import read_recipe_or_manifest
from rl_core.algorithms import GroupConfig
from rl_core.errors import InputError, brief
from rl_core.lm.real.settings import RealModelSettings
from rl_core.recipes.checking import checked

FULL_SIZE = "qwen3-4b-countdown"  # the default for what a tiny model's recipe cannot say
_PAPER_GSPO_CLIP = {"clip": 3e-4, "clip_high": 4e-4}  # the tiny model's suit its short responses
_LARGEST_RANK = 512
_OBJECTIVE = {"advantages", "loss", "average", "clip", "clip_high", "kl_weight"}
_BATCH = {"prompts", "group", "epochs", "minibatches"}
_TASK = {"task", "data", "prompt_column", "answer_column", "match"}
_TASK |= {"train_difficulty", "eval_difficulty"}
_OF_A_REAL_MODEL = {*RealModelSettings.model_fields, "shots", "eval_samples", "max_tokens"}
_OF_A_REAL_MODEL |= {"steps", "learning_rate", "temperature"}
_IN_VERL = {"loss": ("grpo", "gspo"), "advantages": ("normalised", "centred")}
# What the full-size recipe has, and neither the tiny model's recipes nor verl do.
_PLAIN = {"mask_truncated": False, "lora_dropout": 0.0, "optimiser": "adamw", "phases": []}


class Cluster(BaseModel):
    """The settings that verl has and the TRL trainer lacks."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    nodes: int = Field(1, gt=0, le=4096)
    gpus: int = Field(8, gt=0, le=128)  # on each node
    dynamic_sampling: bool = False
    overlong_buffer: NonNegativeInt = 0
    entropy_weight: NonNegativeFloat = 0.0
    reward: Literal["weighted", "correct"] = "weighted"


class Job(NamedTuple):
    config: TRLGRPOConfig
    cluster: Cluster
    left_behind: tuple[str, ...] = ()  # of a tiny model's recipe


def load_job(recipe: str, overrides: Mapping[str, Any]) -> Job:
    """A real model's GRPO recipe as it is, or a tiny model's objective and batch on Qwen3-4B."""
    extra = {key: value for key, value in overrides.items() if key in Cluster.model_fields}
    # verl scores its held-out file all through a run, so that is no place for the test split.
    settings = {"eval_split": "dev"} | {k: v for k, v in overrides.items() if k not in extra}
    written = read_recipe_or_manifest(recipe, {})
    if written.settings.get("trainer") not in ("group", "trl_grpo"):
        raise InputError(
            f"{recipe}: only GRPO and its variants can be exported, and without tools. "
            "Use a recipe whose trainer is group or trl_grpo."
        )
    _refuse_other_objectives(written.settings | settings, recipe)
    full_size = read_recipe_or_manifest(FULL_SIZE, {}).settings
    tiny = checked(GroupConfig, written) if written.settings["trainer"] == "group" else None
    if tiny:
        its_task = settings.get("task", tiny.task) == full_size["task"]
        settings = _at_full_size(tiny, recipe, full_size["data"] if its_task else None) | settings
        # A task that was written for the tiny model would take the thinking for the answer.
        settings = {"thinking": its_task} | settings
    config = checked(
        TRLGRPOConfig, read_recipe_or_manifest(FULL_SIZE if tiny else recipe, settings)
    )
    usual_data = (config.task, config.data) == (full_size["task"], full_size["data"])
    if usual_data and not config.data_sha256 and not Path(full_size["data"]).exists():
        config = config.model_copy(update={"data": None})  # the task makes that file's problems
    left_behind = []
    if tiny:  # the buffer keeps its share of a response
        buffer = config.max_tokens * tiny.overlong_buffer // (tiny.max_tokens or config.max_tokens)
        own = tiny.model_dump(include={"dynamic_sampling", "reward"})
        extra = own | {"overlong_buffer": buffer} | extra
        if tiny.entropy_weight and "entropy_weight" not in extra:
            left_behind.append(
                f"entropy_weight: {tiny.entropy_weight} suits the tiny model, where it fades. For "
                "a constant bonus, --set entropy_weight=N."
            )
    try:
        return _checked(Job(config, Cluster(**extra), tuple(left_behind)))
    except ValidationError as error:
        fault = error.errors()[0]
        raise InputError(
            f"override of {recipe}: {fault['loc'][0]} is {brief(fault['input'])}. {fault['msg']}."
        ) from None


def _refuse_other_objectives(settings: Mapping[str, Any], recipe: str) -> None:
    """A user's function too: verl takes its losses from a registry of its own."""
    for key, known in _IN_VERL.items():
        if settings.get(key, known[0]) not in known:
            raise InputError(
                f"{recipe}: {key} is {str(settings[key])[:80]}, which cannot be exported. "
                f"Use --set {key}={' or '.join(known)}."
            )


def _at_full_size(tiny: GroupConfig, recipe: str, usual_data: str | None) -> dict[str, Any]:
    unsupported = {
        "kl_in": tiny.kl_in == "reward" and tiny.kl_weight > 0,
        "sampler_bits": tiny.sampler_bits is not None,
        "shuffle_rewards": tiny.shuffle_rewards,
        "curriculum": tiny.curriculum is not None,
        "token_price": tiny.token_price > 0,
    }
    for key, used in unsupported.items():
        if used:
            raise InputError(
                f"{recipe}: {key} is {getattr(tiny, key)}, which cannot be exported. "
                "Use a recipe without it."
            )
    settings = tiny.model_dump(include=_OBJECTIVE | _BATCH | _TASK) | _PLAIN
    settings |= {"data": tiny.data or usual_data, "reward_weights": None}
    if tiny.is_real:  # it keeps its own model, and what was chosen for that model
        settings |= tiny.model_dump(include=_OF_A_REAL_MODEL) | {"model": tiny.base}
    return settings | (_PAPER_GSPO_CLIP if tiny.loss == "gspo" else {})


def _checked(job: Job) -> Job:
    """verl would find these only once the cluster is up, or not at all."""
    config, cluster = job.config, job.cluster
    for obstacle in (*guards.target_obstacles(config), *vllm_limits.sampling_obstacles(config)):
        raise InputError(obstacle)
    if config.lora_rank > _LARGEST_RANK:
        raise InputError(
            f"lora_rank: vLLM holds an adapter of rank {_LARGEST_RANK} at most. Lower it."
        )
    if config.prompts % config.minibatches:
        raise InputError(
            f"verl's minibatches hold whole groups, so prompts ({config.prompts}) must be a "
            f"multiple of minibatches ({config.minibatches}). Change one with --set."
        )
    rows, gpus = config.prompts * config.group // config.minibatches, cluster.nodes * cluster.gpus
    if rows % gpus:
        raise InputError(
            f"{gpus} GPUs cannot share a minibatch of {rows} responses equally. "
            "Change gpus, nodes or prompts with --set."
        )
    if cluster.overlong_buffer > config.max_tokens:
        raise InputError(
            f"overlong_buffer ({brief(cluster.overlong_buffer)}) is above max_tokens "
            f"({config.max_tokens}). Lower it with --set."
        )
    if cluster.reward == "correct" and config.reward_weights:
        raise InputError("reward: correct leaves no parts to weigh. --set reward_weights=null.")
    if config.loss == "gspo" and config.average != "response":
        raise InputError("verl's GSPO always averages by response. Add --set average=response.")
    return job
