"""A run's card: what was trained, from what, for how long, and with what result."""

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from rl_core import machine, metering
from rl_core.algorithms import Trainer
from rl_core.algorithms.trainer import WEIGHTS
from rl_core.errors import InputError
from rl_core.files import sha256
from rl_core.runs.card_shape import misshapen_key

SCHEMA_VERSION = 1
FILE, MODEL = "card.json", "model.safetensors"
ORDER = "order_sha256"
Card = dict[str, Any]


def new_card(trainer: Trainer, before: dict[str, float]) -> Card:
    weights = weights_sha256(trainer)
    return {
        "schema_version": SCHEMA_VERSION,
        "status": "stopped",
        "step": 0,
        "before": before,
        "after": before,
        "config": trainer.config.model_dump(mode="json"),
        "custom_parts": trainer.custom_parts(),
        "changes": [],
        "data": {"train_sha256": None, "held_out_sha256": None, ORDER: None}
        | trainer.data_hashes(),
        "start_weights_sha256": weights,
        "weights_sha256": weights,
        "budget": dict.fromkeys(metering.UNITS),
        "wall_seconds": 0.0,
        "peak_memory_mb": 0,
        "device": device_of(trainer),
        "threads": torch.get_num_threads(),
        "platform": machine.platform_name(),
        "versions": machine.versions("torch", "numpy", "gymnasium"),
        **trainer.facts(),
        **code_of(trainer),
        "evaluations": [{"step": 0, **before}],
    }


def read_card(run: str | Path) -> Card:
    """The card of a run folder. docs/formats.md lists its keys."""
    path = Path(run) / FILE
    try:
        card = json.loads(path.read_bytes())
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}. Give a folder that `train` made.") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: not valid JSON ({error}). Restore the file.") from None
    key = misshapen_key(card)
    if key != "schema_version" and card["schema_version"] > SCHEMA_VERSION:
        raise InputError(f"{path}: a newer rl_core wrote this card. Upgrade to open it.")
    if key:
        raise InputError(f"{path}: '{key}' is missing or changed. Restore the file.")
    return dict(card)


def settings_of(card: Card) -> dict[str, Any]:
    """A comparison may wrap a recipe in a trainer that holds it to a budget. This looks inside."""
    return {**card["config"], **card["config"].get("recipe", {})}


def with_step(card: Card, totals: metering.Totals) -> Card:
    """The card, with one more step's work in its budget and in its hash of the prompts' order."""
    spent = {unit: (card["budget"][unit] or 0) + amount for unit, amount in totals.items()}
    order = card["data"][ORDER]
    if totals.prompts:
        order = sha256(json.dumps([order, *totals.prompts]))
    return card | {"budget": card["budget"] | spent, "data": card["data"] | {ORDER: order}}


def code_of(trainer: Trainer) -> Card:
    """The key `code`, if a setting names something that a user registered."""
    origins = trainer.config.user_code()
    return {"code": {key: origin._asdict() for key, origin in origins.items()}} if origins else {}


def device_of(trainer: Trainer) -> str:
    """Where the trained weights really are, whatever the config asked for."""
    weights = (tensor for name, tensor in trainer.state().items() if name.startswith(WEIGHTS))
    return next(weights, torch.empty(0)).device.type


def weights_sha256(trainer: Trainer) -> str:
    return state_sha256(trainer.state())


def state_sha256(state: Mapping[str, Tensor]) -> str:
    digest = hashlib.sha256()
    for name, tensor in sorted(state.items()):
        if name.startswith(WEIGHTS):
            content = tensor.detach().cpu().contiguous().flatten().view(torch.uint8)
            digest.update(name.encode() + content.numpy().tobytes())
    return digest.hexdigest()
