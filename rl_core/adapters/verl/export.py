"""The files of an export: data, the task that rewards it, and a launch script."""

import json
import re
from collections.abc import Sequence
from pathlib import Path

from rl_core.adapters.trl import TRLGRPOConfig, guards
from rl_core.adapters.trl.data import Data, Example, load_data
from rl_core.adapters.verl.launch import REQUIREMENTS, VERL_VERSION, launch_script
from rl_core.adapters.verl.packing import pack
from rl_core.adapters.verl.recipe import Job
from rl_core.adapters.verl.settings import not_carried_over, verl_settings
from rl_core.errors import InputError
from rl_core.files import sha256
from rl_core.lm.real import models

SCHEMA_VERSION = 1
_TEMPLATE_TOKENS = 64  # room for what a chat template adds


def export_files(
    job: Job, name: str, code: Sequence[Path] = (), include: Sequence[Path] = ()
) -> dict[str, str | bytes]:
    """Each file's name and content. export.json describes the others.

    `code` are the user's files that have been run, and `include` what else their task reads.
    """
    config, data = job.config, _data(job.config)
    if len(data.train) < config.prompts:
        raise InputError(
            f"prompts ({config.prompts}) is above the data's {len(data.train)} problems. Lower it."
        )
    # No token is shorter than a byte.
    chats = (example["prompt"] for example in data.train + data.held_out)
    longest = max(sum(len(turn["content"].encode()) for turn in chat) for chat in chats)
    name = re.sub(r"[^\w-]", "_", name)
    settings = verl_settings(job, name, longest + _TEMPLATE_TOKENS, _context(config.model))
    launch = launch_script(config.model, settings)
    assert data.task
    packed = pack(job, data.task, code, include)
    files: dict[str, str | bytes] = {
        "train.jsonl": _rows(config.task, data.train, packed.truths["train"]),
        "held_out.jsonl": _rows(config.task, data.held_out, packed.truths[config.eval_split]),
        "launch.sh": launch,
        "requirements.txt": REQUIREMENTS,
        **packed.files,
    }
    summary = {
        "schema_version": SCHEMA_VERSION,
        "verl": VERL_VERSION,
        "config": config.model_dump(mode="json") | job.cluster.model_dump(),
        "problems": {"train": len(data.train), "held_out": len(data.held_out)},
        "rows": data.ledger.summary(),
        "settings": settings,
        "not_carried_over": [*job.left_behind, *not_carried_over(config)],
        "files": {name: sha256(content) for name, content in files.items()},
    }
    return files | {"export.json": json.dumps(summary, indent=2, ensure_ascii=False) + "\n"}


def _context(model: str) -> int | None:
    """Known for a preset and for a folder."""
    source = models.locate(model)
    shape = models.shape(source, source if isinstance(source, Path) else None)
    return shape.context if shape else None


def _data(config: TRLGRPOConfig) -> Data:
    needs_extra = config.data_on_hub() or (config.data or "").endswith(".parquet")
    if needs_extra and (missing := guards.missing_extra()):
        raise InputError(missing[0])
    return load_data(config)


def _rows(task: str, examples: list[Example], truths: list[str]) -> str:
    """The examples are the first of their split's problems."""
    rows = (
        {
            "data_source": task,
            "prompt": example["prompt"],
            "reward_model": {"style": "rule", "ground_truth": truths[index]},
            "extra_info": {"index": index},
        }
        for index, example in enumerate(examples)
    )
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
