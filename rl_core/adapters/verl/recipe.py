"""From a recipe to what verl should run."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt, ValidationError

from rl_core.adapters.trl import TRLGRPOConfig, guards, vllm_limits
from rl_core.adapters.trl.manifest_reading import read_recipe_or_manifest
from rl_core.algorithms import GroupConfig
from rl_core.errors import InputError, brief
from rl_core.recipes.checking import checked

FULL_SIZE = "qwen3-4b-countdown"
_PAPER_GSPO_CLIP = {"clip": 3e-4, "clip_high": 4e-4}  # the tiny model's suit its short responses
_LARGEST_RANK = 512
_OBJECTIVE = {"advantages", "loss", "average", "clip", "clip_high", "kl_weight"}
_BATCH = {"prompts", "group", "epochs", "minibatches"}
# What the full-size recipe has, and neither the tiny model's recipes nor verl do.
_PLAIN = {"mask_truncated": False, "lora_dropout": 0.0, "optimiser": "adamw", "phases": []}


class Cluster(BaseModel):
    """The settings that verl has and the TRL trainer lacks."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    nodes: int = Field(1, gt=0, le=4096)
    gpus: int = Field(8, gt=0, le=128)  # on each node
    dynamic_sampling: bool = False
    overlong_buffer: NonNegativeInt = 0


class Job(NamedTuple):
    config: TRLGRPOConfig
    cluster: Cluster


def load_job(recipe: str, overrides: Mapping[str, Any]) -> Job:
    """A real model's GRPO recipe as it is, or a tiny model's objective and batch on Qwen3-4B."""
    extra = {key: value for key, value in overrides.items() if key in Cluster.model_fields}
    # verl scores its held-out file all through a run, so that is no place for the test split.
    settings = {"eval_split": "dev"} | {k: v for k, v in overrides.items() if k not in extra}
    written = read_recipe_or_manifest(recipe, {})
    if written.settings.get("trainer") not in ("group", "trl_grpo"):
        raise InputError(
            f"{recipe}: only GRPO and its variants can be exported. "
            f"Use countdown-grpo, countdown-dapo, countdown-gspo or {FULL_SIZE}."
        )
    tiny = checked(GroupConfig, written) if written.settings["trainer"] == "group" else None
    if tiny:
        settings = _at_full_size(tiny, recipe) | settings
    config = checked(
        TRLGRPOConfig, read_recipe_or_manifest(FULL_SIZE if tiny else recipe, settings)
    )
    if tiny:  # the buffer keeps its share of a response
        buffer = config.max_tokens * tiny.overlong_buffer // (tiny.max_tokens or config.max_tokens)
        extra = {"dynamic_sampling": tiny.dynamic_sampling, "overlong_buffer": buffer} | extra
    try:
        return _checked(Job(config, Cluster(**extra)))
    except ValidationError as error:
        fault = error.errors()[0]
        raise InputError(
            f"override of {recipe}: {fault['loc'][0]} is {brief(fault['input'])}. {fault['msg']}."
        ) from None


def _at_full_size(tiny: GroupConfig, recipe: str) -> dict[str, Any]:
    unsupported = {
        "loss": tiny.loss not in ("grpo", "gspo"),
        "advantages": tiny.advantages == "leave_one_out",
        "kl_in": tiny.kl_in == "reward" and tiny.kl_weight > 0,
        "sampler_bits": tiny.sampler_bits is not None,
        "shuffle_rewards": tiny.shuffle_rewards,
    }
    for key, used in unsupported.items():
        if used:
            raise InputError(
                f"{recipe}: {key} is {getattr(tiny, key)}, which cannot be exported. "
                "Use countdown-grpo, countdown-drgrpo, countdown-dapo or countdown-gspo."
            )
    settings = tiny.model_dump(include=_OBJECTIVE | _BATCH) | _PLAIN
    if tiny.reward == "correct":
        settings["reward_weights"] = {"correct": 1.0}
    return settings | (_PAPER_GSPO_CLIP if tiny.loss == "gspo" else {})


def _checked(job: Job) -> Job:
    """verl would find these only once the cluster is up, or not at all."""
    config, cluster = job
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
    if config.loss == "gspo" and config.average != "response":
        raise InputError("verl's GSPO always averages by response. Add --set average=response.")
    return job
