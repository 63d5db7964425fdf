"""Our settings under TRL's names. Nothing here imports TRL.

Whatever bears on the result is spelled out, because TRL's defaults move between releases.
"""

from typing import Any

from rl_core.adapters.trl.config import TRLConfig, TRLDPOConfig, TRLGRPOConfig, TRLRowsConfig
from rl_core.errors import InputError

OPTIMISERS = {"adamw": "adamw_torch", "paged_adamw_8bit": "paged_adamw_8bit"}
SCHEDULES = {"constant": "constant_with_warmup", "linear": "linear", "cosine": "cosine"}
_ALWAYS = {
    "adam_beta1": 0.9,
    "adam_beta2": 0.999,
    "adam_epsilon": 1e-8,
    "weight_decay": 0.0,
    "max_grad_norm": 1.0,
}
# The arguments that no setting changes.
FIXED: dict[str, dict[str, Any]] = {
    "sft": {
        **_ALWAYS,
        "loss_type": "nll",
        "completion_only_loss": True,
        "packing": False,
        "truncation_mode": "keep_start",
    },
    "dpo": {
        **_ALWAYS,
        "loss_type": ["sigmoid"],
        "label_smoothing": 0.0,
        "disable_dropout": False,
        "truncation_mode": "keep_start",
    },
    "grpo": {
        **_ALWAYS,
        "use_bias_correction_kl": False,  # the plain k3 of the lessons, not ratio × k3
        "multi_objective_aggregation": "sum_then_normalize",
        "repetition_penalty": 1.0,
        "disable_dropout": False,
        "vllm_mode": "colocate",
        "vllm_importance_sampling_correction": True,
        "vllm_importance_sampling_mode": "sequence_mask",
    },
}


def objective_arguments(
    advantages: str, loss: str, average: str, clip: float, clip_high: float | None, kl_weight: float
) -> dict[str, Any]:
    """Our GRPO settings, as six arguments of TRL's `GRPOConfig`.

    The keys: loss_type, scale_rewards, importance_sampling_level, epsilon, epsilon_high, beta.
    TRL's `loss_type` only chooses how the tokens' terms are averaged. Dividing advantages by the
    standard deviation, and GSPO's ratio of whole responses, are arguments of their own.
    """
    loss_types = {"response": "grpo", "token": "dapo", "constant": "dr_grpo"}
    return {
        "loss_type": loss_types[average],
        "scale_rewards": "group" if advantages == "normalised" else "none",
        "importance_sampling_level": "sequence" if loss == "gspo" else "token",
        "epsilon": clip,
        "epsilon_high": clip if clip_high is None else clip_high,
        "beta": kl_weight,
    }


def trl_arguments(config: TRLConfig, processes: int = 1) -> dict[str, Any]:
    """The arguments of TRL's `GRPOConfig`, `DPOConfig` or `SFTConfig` that decide the result."""
    shared = FIXED[config.method] | {
        "seed": config.seed,
        "max_steps": config.steps * updates_a_step(config),
        "per_device_train_batch_size": config.micro_batch,
        "gradient_accumulation_steps": _micro_batches_an_update(config, processes),
        "learning_rate": config.learning_rate,
        "lr_scheduler_type": SCHEDULES[config.schedule],
        "warmup_steps": config.warmup,
        "optim": OPTIMISERS[config.optimiser],
        "bf16": config.dtype == "bfloat16",
        "gradient_checkpointing": config.gradient_checkpointing,
    }
    if isinstance(config, TRLGRPOConfig):
        return shared | _grpo_arguments(config)
    assert isinstance(config, TRLRowsConfig)
    beta = {"beta": config.beta} if isinstance(config, TRLDPOConfig) else {}
    return shared | {"max_length": config.max_length} | beta


def updates_a_step(config: TRLConfig) -> int:
    """Our step is one batch. TRL's is one update, and GRPO may take several from a batch."""
    return config.epochs * config.minibatches if isinstance(config, TRLGRPOConfig) else 1


def _grpo_arguments(config: TRLGRPOConfig) -> dict[str, Any]:
    objective = objective_arguments(
        config.advantages,
        config.loss,
        config.average,
        config.clip,
        config.clip_high,
        config.kl_weight,
    )
    return objective | {
        "generation_batch_size": config.prompts * config.group,
        "num_generations": config.group,
        "num_iterations": config.epochs,
        "max_completion_length": config.max_tokens,
        "temperature": config.temperature,
        "top_p": config.top_p,
        "top_k": config.sampled_top_k(),
        "mask_truncated_completions": config.mask_truncated,
        "chat_template_kwargs": {"enable_thinking": config.thinking},
        "use_vllm": config.vllm,
        "vllm_gpu_memory_utilization": config.vllm_memory,
    }


def _micro_batches_an_update(config: TRLConfig, processes: int) -> int:
    if isinstance(config, TRLGRPOConfig):
        name, rows = "prompts × group", config.prompts * config.group
        parts, share = "minibatches × micro_batch", config.minibatches * config.micro_batch
    else:
        assert isinstance(config, TRLRowsConfig)
        name, rows, parts, share = "batch", config.batch, "micro_batch", config.micro_batch
    if rows % (share * processes):
        parts += " × processes" if processes > 1 else ""
        raise InputError(
            f"{name} ({rows}) must be a multiple of {parts} ({share * processes}). "
            "Change one of them, such as with --set micro_batch=1."
        )
    return rows // (share * processes)
