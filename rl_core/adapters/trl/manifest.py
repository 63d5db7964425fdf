"""A run's manifest: the experiment in TRL's terms, and the hash of all that it was made from."""

import os
from pathlib import Path
from typing import Any

from rl_core import processes
from rl_core.adapters.trl.arguments import trl_arguments, updates_a_step
from rl_core.adapters.trl.config import TRLConfig, TRLGRPOConfig
from rl_core.adapters.trl.data import Data, shots_of, turns
from rl_core.algorithms.real.listing import ADAPTER, listed
from rl_core.chats import shared_system
from rl_core.files import sha256_of_files, write_json
from rl_core.lm.real.packages import ROOT

SCHEMA_VERSION = 1
FILE = "manifest.json"
# The settings that TRL has no name for. They stand in the manifest's `rl_core` section.
OWN = {"device", "memory_bound", "qlora", "thinking", "checkpoint_every"}
OWN |= {"eval_every", "eval_split", "eval_problems", "eval_samples", "max_too_long"}
OWN |= {"prompt_column", "answer_column", "match", "shots", "train_difficulty", "eval_difficulty"}


def write_manifest(
    run: Path, checkpoint: Path, card: dict[str, Any], config: TRLConfig, data: Data
) -> None:
    """Steps are counted as TRL counts them, in updates."""
    phases, update = describe_phases(config), card["step"] * updates_a_step(config)
    own = OWN - {"thinking"} if config.method == "grpo" else OWN  # GRPO has a name for that one
    files = listed(run, checkpoint)
    manifest = {
        "schema_version": SCHEMA_VERSION,
        "task": config.task,
        "model": card["model"],
        "training_data": _training_data(card, config, data),
        "system_prompt": system_prompt(data),
        "shots": shots_of(config, data.task),
        "phase": next(phase for phase in phases if update <= phase["end_step"]),
        "training_phases": phases,
        "runtime": _runtime(card),
        "lora": config.lora_arguments(),
        "rewards": card.get("rewards"),
        config.method: trl_arguments(config, processes.count()),
        "rl_core": config.model_dump(mode="json", include=own),
        "checkpoint": {
            "label": f"checkpoint-{update}",
            "global_step": update,
            **files["checkpoint"],
        },
        ADAPTER: files[ADAPTER],
    }
    write_json(run / FILE, manifest)


def system_prompt(data: Data) -> str | None:
    """The one that all training rows share, if they do."""
    return shared_system(turns(example["prompt"]) for example in data.train)


def describe_phases(config: TRLConfig) -> list[dict[str, Any]]:
    each, start, phases = updates_a_step(config), 0, []
    sampling = {}
    if isinstance(config, TRLGRPOConfig):
        sampling = {
            "max_completion_length": config.max_tokens,
            "vllm_gpu_memory_utilization": config.vllm_memory,
        }
    for phase in config.planned_phases():
        phases.append(
            {
                "name": phase.name,
                "start_step": start + 1,
                "end_step": phase.end_step * each,
                "scheduler_end_step": config.steps * each,
                **sampling,
                "resume_from_checkpoint": f"checkpoint-{start}" if start else None,
            }
        )
        start = phase.end_step * each
    return phases


def _training_data(card: dict[str, Any], config: TRLConfig, data: Data) -> dict[str, Any]:
    path, basis, digest = config.data, "rows", card["data"]["train_sha256"]
    if data.source:
        path, basis, digest = data.source.setting, "file_bytes", data.source.sha256
        if Path(path).is_relative_to(Path.cwd()):  # so that it holds on another machine
            path = Path(path).relative_to(Path.cwd()).as_posix()
    return {"path": path, "samples": len(data.train), "hash_basis": basis, "sha256": digest}


def _runtime(card: dict[str, Any]) -> dict[str, Any]:
    lock, versions = ROOT / "constraints.txt", dict(card["versions"])
    allocator = ("PYTORCH_ALLOC_CONF", "PYTORCH_CUDA_ALLOC_CONF")
    return {
        "python": versions.pop("python"),
        "packages": versions,
        "processes": processes.count(),
        "allocator_environment": {key: os.environ[key] for key in allocator if key in os.environ},
        "training_script_sha256": sha256_of_files(sorted(Path(__file__).parent.glob("*.py"))),
        "dependency_lock": (
            {"path": lock.name, "sha256": sha256_of_files([lock])} if lock.is_file() else None
        ),
    }
