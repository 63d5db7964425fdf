"""TRL's arguments under our names: `arguments.py`, backwards."""

from collections.abc import Iterator
from typing import Any

from rl_core.adapters.trl.arguments import FIXED, OPTIMISERS, SCHEDULES
from rl_core.adapters.trl.manifest_schema import Arguments, GRPOArguments, Manifest
from rl_core.adapters.trl.rewards import WHOLE, function_names, has_own_reward
from rl_core.errors import InputError, brief, suggest
from rl_core.tasks.registry import TASKS, task_mentioned_in
from rl_core.yaml_files import Keys

Settings = dict[str, Any]
_SHARED = {
    "seed": "seed",
    "learning_rate": "learning_rate",
    "warmup_steps": "warmup",
    "gradient_checkpointing": "gradient_checkpointing",
    "lr_scheduler_type": "schedule",
    "optim": "optimiser",
    "bf16": "dtype",
}
_NAMES = {
    "sft": _SHARED | {"max_length": "max_length"},
    "dpo": _SHARED | {"max_length": "max_length", "beta": "beta"},
    "grpo": {
        **_SHARED,
        "max_completion_length": "max_tokens",
        "temperature": "temperature",
        "top_p": "top_p",
        "top_k": "top_k",
        "mask_truncated_completions": "mask_truncated",
        "use_vllm": "vllm",
        "vllm_gpu_memory_utilization": "vllm_memory",
        "beta": "kl_weight",
        "epsilon": "clip",
        "epsilon_high": "clip_high",
        "loss_type": "average",
        "scale_rewards": "advantages",
        "importance_sampling_level": "loss",
    },
}
_VALUES = {
    "schedule": {theirs: ours for ours, theirs in SCHEDULES.items()} | {"constant": "flat"},
    "optimiser": {theirs: ours for ours, theirs in OPTIMISERS.items()},
    "dtype": {"true": "bfloat16", "false": "float32"},
    "average": {"grpo": "response", "dapo": "token", "dr_grpo": "constant"},
    "advantages": {"group": "normalised", "none": "centred"},
    "loss": {"token": "grpo", "sequence": "gspo"},
}


class Refusal(Exception):
    """Something at these nested keys of a manifest cannot be done."""

    def __init__(self, keys: Keys, problem: str) -> None:
        super().__init__(f"{dotted(keys)}: {problem}" if keys else problem)
        self.keys = keys


def dotted(keys: Keys) -> str:
    """As a message names them: a long key is cut short."""
    return ".".join(key if len(key) <= 80 else brief(key) for key in map(str, keys))


def settings_of(manifest: Manifest) -> tuple[Settings, dict[str, Keys]]:
    """The settings, and the manifest's keys that each came from."""
    method, arguments = _method(manifest)
    model, data, lora = manifest.model, manifest.training_data, manifest.lora
    on_hub = f"{model.repo_id}@{model.revision}" if model.revision else model.repo_id
    settings = {
        "trainer": f"trl_{method}",
        "model": on_hub if model.kind == "hub" else model.path,
        "data": data.path,
        "data_sha256": data.sha256 if data.hash_basis == "file_bytes" else None,
        "system_prompt": manifest.system_prompt,
        "lora_rank": lora.r,
        "lora_alpha": lora.lora_alpha,
        "lora_dropout": lora.lora_dropout,
        "lora_targets": None if lora.target_modules == "all-linear" else lora.target_modules,
        **_renamed(method, arguments),
        **_sizes(manifest, arguments),
        **_task(manifest, method),
    }
    if "+cu" in manifest.runtime.packages.get("torch", "") or settings.get("vllm"):
        settings["device"] = "cuda"
    origins: dict[str, Keys] = {ours: (method, key) for key, ours in _NAMES[method].items()}
    origins |= dict.fromkeys(("data", "data_sha256"), ("training_data",))
    origins |= {key: ("lora",) for key in settings if key.startswith("lora_")}
    origins |= {"reward_weights": ("rewards",), "task": ("task",)}
    origins |= {key: ("rl_core", key) for key in manifest.rl_core} | {"model": ("model",)}
    return settings | manifest.rl_core, origins


def disagreements(manifest: Manifest) -> Iterator[Refusal]:
    """What is said twice must agree. Phases are pauses in one run, and share every setting."""
    method, arguments = _method(manifest)
    if arguments.model_init_kwargs.revision not in (None, manifest.model.revision):
        keys = (method, "model_init_kwargs", "revision")
        yield Refusal(keys, "it is not model.revision. Make the two the same.")
    shared = arguments.model_dump() | {"scheduler_end_step": arguments.max_steps}
    end = 0
    for number, phase in enumerate(manifest.training_phases):
        if phase.start_step != end + 1 or phase.end_step < phase.start_step:
            problem = f"it should start at step {end + 1}, and end no sooner. Correct its steps."
            yield Refusal(("training_phases", number, "start_step"), problem)
        for key, value in phase.model_dump(exclude_none=True).items():
            if shared.get(key, value) != value:
                problem = f"phases share their settings. Make it {brief(shared[key])}."
                yield Refusal(("training_phases", number, key), problem)
        end = phase.end_step


def _method(manifest: Manifest) -> tuple[str, Arguments]:
    found = [(method, given) for method in _NAMES if (given := getattr(manifest, method))]
    if len(found) != 1:
        raise Refusal((), "a manifest has exactly one of the sections grpo, sft and dpo.")
    return found[0]


def _renamed(method: str, arguments: Arguments) -> Settings:
    settings: Settings = {"average": "token"} if method == "grpo" else {}  # TRL's default
    for key, value in (arguments.model_extra or {}).items():
        if ours := _NAMES[method].get(key):
            settings[ours] = _choice((method, key), value, ours) if ours in _VALUES else value
        elif key not in FIXED[method]:
            known = [*_NAMES[method], *FIXED[method], *type(arguments).model_fields]
            raise Refusal((method, key), f"not supported. {suggest(key, known)}")
        elif value != FIXED[method][key]:
            raise Refusal((method, key), f"only {FIXED[method][key]!r} is supported. Use that.")
    if "clip_high" in settings and settings["clip_high"] == settings.get("clip", 0.2):
        del settings["clip_high"]
    if settings.get("schedule") == "flat":  # TRL's `constant` passes over warmup_steps
        settings |= {"schedule": "constant", "warmup": 0}
    if dtype := arguments.model_init_kwargs.dtype:
        settings.setdefault("dtype", dtype)
    if isinstance(arguments, GRPOArguments) and arguments.chat_template_kwargs:
        settings["thinking"] = arguments.chat_template_kwargs.enable_thinking
    return settings


def _choice(keys: Keys, value: object, setting: str) -> str:
    name = str(value).rpartition(".")[2].lower()  # an enum is written SchedulerType.COSINE
    if name not in _VALUES[setting]:
        raise Refusal(keys, f"{brief(value)} is not supported. {suggest(name, _VALUES[setting])}")
    return _VALUES[setting][name]


def _sizes(manifest: Manifest, arguments: Arguments) -> Settings:
    """TRL counts rows for each device, and steps in updates. We count whole batches."""
    micro, accumulation = (
        arguments.per_device_train_batch_size,
        arguments.gradient_accumulation_steps,
    )
    processes, updates = manifest.runtime.processes or 1, 1
    sizes: Settings = {"batch": micro * processes * accumulation}
    if isinstance(arguments, GRPOArguments):
        parts = arguments.steps_per_generation
        rows = arguments.generation_batch_size or micro * processes * (parts or accumulation)
        parts = parts or _exactly(rows, micro * processes, "generation_batch_size")
        sizes = {
            "prompts": _exactly(rows, arguments.num_generations, "generation_batch_size"),
            "group": arguments.num_generations,
            "minibatches": _exactly(parts, accumulation, "steps_per_generation"),
            "epochs": arguments.num_iterations,
        }
        updates = sizes["minibatches"] * sizes["epochs"]
    phases = [
        {"name": phase.name, "end_step": _exactly(phase.end_step, updates, "max_steps")}
        for phase in manifest.training_phases
    ]
    steps = _exactly(arguments.max_steps, updates, "max_steps")
    return sizes | {"micro_batch": micro, "steps": steps, "phases": phases}


def _exactly(amount: int, part: int, key: str) -> int:
    if amount % part:
        problem = f"{amount} does not divide into parts of {part}. Make it a multiple of {part}."
        raise Refusal(("grpo", key), problem)
    return amount // part


def _task(manifest: Manifest, method: str) -> Settings:
    # Only our own manifests have the section rl_core. Their `task` is the setting, as it is.
    task = manifest.task
    if not manifest.rl_core and (method == "dpo" or task not in TASKS):
        task = None if method == "dpo" else task_mentioned_in(task or "")
    if method != "grpo":
        return {"task": task}
    try:
        kind = TASKS.find(task or manifest.task or "")
    except InputError as error:
        raise Refusal(("task",), error.problem) from None
    if not (rewards := manifest.rewards):
        return {"task": task}
    if len(rewards.weights) != len(rewards.functions):
        raise Refusal(("rewards", "weights"), "give one weight for each function.")
    if len(set(rewards.functions)) != len(rewards.functions):
        raise Refusal(("rewards", "functions"), "one is named twice. Name each once.")
    if has_own_reward(kind) and (rewards.functions, rewards.weights) == ([WHOLE], [1]):
        return {"task": task}
    verdicts = {name: part for part, name in function_names(kind.weights).items()}
    for name in rewards.functions:
        if name not in verdicts:
            raise Refusal(("rewards", "functions"), f"no {brief(name)}. {suggest(name, verdicts)}")
    weights = zip(map(verdicts.get, rewards.functions), rewards.weights, strict=True)
    return {"task": task, "reward_weights": dict(weights)}
