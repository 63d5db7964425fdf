"""Our settings under verl's names. Whatever bears on the result is spelled out."""

import math
from typing import Any

from rl_core.adapters.trl import TRLGRPOConfig, vllm_limits
from rl_core.adapters.verl.recipe import Job

_AVERAGES = {
    "response": "seq-mean-token-mean",
    "token": "token-mean",
    "constant": "seq-mean-token-sum-norm",
}


def verl_settings(
    job: Job, name: str, prompt_tokens: int, context: int | None = None
) -> dict[str, Any]:
    """Hydra's overrides, but for the paths. A key that verl's config lacks starts with `+`."""
    config, cluster = job.config, job.cluster
    rows_a_gpu = (
        config.prompts * config.group // config.minibatches // cluster.nodes // cluster.gpus
    )
    micro_batch = math.gcd(config.micro_batch, rows_a_gpu)
    sampling = {
        "temperature": config.temperature,
        "top_p": config.top_p,
        "top_k": config.top_k or -1,
    }
    sections: dict[str, dict[str, Any]] = {
        "algorithm": {
            "adv_estimator": "grpo",
            "norm_adv_by_std_in_grpo": config.advantages == "normalised",
            "use_kl_in_reward": False,
            "filter_groups.enable": cluster.dynamic_sampling,
            "filter_groups.metric": "score",  # as in L13, a group is tied if its rewards are
        },
        "data": {
            "train_batch_size": config.prompts,
            "max_prompt_length": prompt_tokens,
            "max_response_length": config.max_tokens,
            "seed": config.seed,
        },
        "+data.apply_chat_template_kwargs": {"enable_thinking": config.thinking},
        "actor_rollout_ref.model": {
            "lora_rank": config.lora_rank,
            "lora_alpha": config.lora_alpha,
            "target_modules": config.lora_targets or "all-linear",
            "enable_gradient_checkpointing": config.gradient_checkpointing,
            "use_remove_padding": False,  # which needs flash-attn
        },
        # torch's own attention. verl's default is flash-attn, which pip has to compile.
        "+actor_rollout_ref.model.override_config": {"attn_implementation": "sdpa"},
        "+actor_rollout_ref.actor.checkpoint": {"save_lora_only": True},
        "actor_rollout_ref.actor": _objective(config)
        | {"entropy_coeff": cluster.entropy_weight, "ppo_micro_batch_size_per_gpu": micro_batch},
        "actor_rollout_ref.actor.optim": _optimiser(config),
        "actor_rollout_ref.ref": {"log_prob_micro_batch_size_per_gpu": micro_batch},
        "actor_rollout_ref.rollout": {
            "name": "vllm",
            "n": config.group,
            **sampling,
            "seed": config.seed,
            "load_format": "safetensors",  # with LoRA, vLLM loads the frozen weights for itself
            "gpu_memory_utilization": config.vllm_memory,
            "max_model_len": vllm_limits.sequence_tokens(prompt_tokens, config.max_tokens, context),
            "tensor_model_parallel_size": 1,
            "log_prob_micro_batch_size_per_gpu": micro_batch,
            "agent.num_workers": math.gcd(config.prompts, 8),
        },
        "actor_rollout_ref.rollout.val_kwargs": {
            "do_sample": True,
            "n": config.eval_samples,
            **sampling,
        },
        "reward": {
            "custom_reward_function.name": "compute_score",
            "reward_manager.name": "dapo" if cluster.overlong_buffer else "naive",
        },
        "+reward.reward_kwargs": _overlong(job),
        "trainer": {
            "nnodes": cluster.nodes,
            "n_gpus_per_node": cluster.gpus,
            "total_training_steps": config.steps,
            "total_epochs": config.steps,  # verl stops at whichever limit comes first
            "test_freq": config.eval_every,
            "save_freq": config.checkpoint_every,
            "max_actor_ckpt_to_keep": 2,
            "logger": ["console"],
            "project_name": "rl_core",
            "experiment_name": name,
        },
    }
    return {f"{at}.{key}": value for at, keys in sections.items() for key, value in keys.items()}


def not_carried_over(config: TRLGRPOConfig) -> list[str]:
    """The recipe's settings that the exported run does not follow."""
    differences = {
        "mask_truncated: verl learns from cut-off responses too.": config.mask_truncated,
        "lora_dropout: verl's adapters have no dropout.": config.lora_dropout,
        "schedule: verl has no linear one here, so it is cosine.": config.schedule == "linear",
        "optimiser: verl uses plain AdamW.": config.optimiser != "adamw",
        "qlora: the frozen weights are not quantised.": config.qlora,
        "dtype: verl computes in bfloat16.": config.dtype != "bfloat16",
        "phases: verl runs to the end. Launching again resumes a stopped run.": config.phases,
    }
    return [difference for difference, applies in differences.items() if applies]


def _objective(config: TRLGRPOConfig) -> dict[str, Any]:
    return {
        "policy_loss.loss_mode": "gspo" if config.loss == "gspo" else "vanilla",
        "loss_agg_mode": _AVERAGES[config.average],
        "loss_scale_factor": config.max_tokens if config.average == "constant" else None,
        "clip_ratio_low": config.clip,
        "clip_ratio_high": config.clip_high or config.clip,
        "clip_ratio_c": 1e9,  # verl's second clip, for negative advantages, which ours lacks
        "use_kl_loss": config.kl_weight > 0,
        "kl_loss_coef": config.kl_weight,
        "kl_loss_type": "low_var_kl",  # k3
        "ppo_epochs": config.epochs,
        "ppo_mini_batch_size": config.prompts // config.minibatches,  # in prompts, not responses
    }


def _optimiser(config: TRLGRPOConfig) -> dict[str, Any]:
    # Below 1, `warmup` is a share of the run. From 1 it counts updates; verl counts batches.
    batches = math.ceil(config.warmup / (config.epochs * config.minibatches))
    return {
        "lr": config.learning_rate,
        "lr_scheduler_type": "constant" if config.schedule == "constant" else "cosine",
        "lr_warmup_steps": batches
        if config.warmup >= 1
        else math.ceil(config.warmup * config.steps),
        "weight_decay": 0.0,
        "clip_grad": 1.0,
    }


def _overlong(job: Job) -> dict[str, Any]:
    if not job.cluster.overlong_buffer:
        return {}
    return {
        "max_resp_len": job.config.max_tokens,
        "overlong_buffer_cfg.enable": True,
        "overlong_buffer_cfg.len": job.cluster.overlong_buffer,
        "overlong_buffer_cfg.penalty_factor": 1.0,
        "overlong_buffer_cfg.log": False,
    }
