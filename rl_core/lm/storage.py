"""A model as one safetensors file: its weights, with its size and vocabulary in the header."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import safetensors.torch
from safetensors import SafetensorError, safe_open
from torch import nn

from rl_core.errors import InputError, suggest
from rl_core.files import write_atomically
from rl_core.lm.model import ModelConfig, TinyLM
from rl_core.lm.real.models import PRESETS
from rl_core.lm.scorer import Scorer
from rl_core.lm.spaced import SpacedTokenizer
from rl_core.lm.tokenizer import Tokenizer
from rl_core.lm.words import WordTokenizer

SCHEMA_VERSION = 1
SHIPPED = Path(__file__).parent / "weights"
_POLICY, _REWARD = "language model", "reward model"  # a header with no `kind` is a policy's
_WHERE_TO_GET = {
    _POLICY: "Use countdown-base, or the model.safetensors of a run that trained a policy.",
    _REWARD: "Make one with `rl-core train countdown-reward`, and use its model.safetensors.",
}
Network = TypeVar("Network", bound=nn.Module)


def save_model(model: TinyLM, path: str | Path) -> None:
    _save(model, model, path)


def save_reward_model(model: Scorer, path: str | Path) -> None:
    _save(model, model.body, path, kind=_REWARD)


def load_model(name: str | Path = "countdown-base") -> TinyLM:
    """A fresh copy of a shipped model (`countdown-base`, `agent-base`, ...) or of a saved file."""
    shipped = {path.stem: path for path in SHIPPED.glob("*.safetensors")}
    path = shipped.get(str(name), Path(name))
    if not path.is_file():
        # A notebook for Colab has a note in place of each model that it does not carry.
        notes = {note.stem: note.read_text("utf-8") for note in SHIPPED.glob("*.absent")}
        hint = suggest(str(name), [*shipped, *PRESETS])
        raise InputError(
            notes.get(str(name)) or f"'{name}' is neither a shipped model nor a file. {hint}"
        )
    return _load(path, _POLICY, lambda body: body)


def load_reward_model(path: str | Path) -> Scorer:
    """The model in a file that `save_reward_model` wrote, as a run of `countdown-reward` does."""
    if not Path(path).is_file():
        raise InputError(f"'{path}' is not a reward model's file. {_WHERE_TO_GET[_REWARD]}")
    return _load(Path(path), _REWARD, Scorer)


def _save(network: nn.Module, body: TinyLM, path: str | Path, **more: str) -> None:
    tokenizer = body.tokenizer
    header = {
        "schema_version": SCHEMA_VERSION,
        "config": body.config.model_dump(),
        "pieces": tokenizer.pieces,
        **({"verbatim": True} if tokenizer.verbatim else {}),
        **({"writable": tokenizer.writable} if isinstance(tokenizer, WordTokenizer) else {}),
        **({"spaced": True} if isinstance(tokenizer, SpacedTokenizer) else {}),
        **more,
    }
    # One key, because safetensors writes several in a random order.
    content = safetensors.torch.save(network.state_dict(), {"rl_core": json.dumps(header)})
    write_atomically(Path(path), content)


def _load(path: Path, kind: str, build: Callable[[TinyLM], Network]) -> Network:
    try:
        with safe_open(path, "pt") as file:
            header = json.loads((file.metadata() or {})["rl_core"])
        if header["schema_version"] > SCHEMA_VERSION:
            raise InputError(f"{path}: a newer rl_core wrote this model. Upgrade to open it.")
        if (found := header.get("kind", _POLICY)) != kind:
            raise InputError(f"{path}: this is a {found}, not a {kind}. {_WHERE_TO_GET[kind]}")
        network = build(TinyLM(_tokenizer(header), ModelConfig(**header["config"])))
        network.load_state_dict(safetensors.torch.load(path.read_bytes()))
    except InputError:
        raise
    except (SafetensorError, KeyError, TypeError, ValueError, RuntimeError) as error:
        raise InputError(
            f"{path}: damaged, or not a model that rl_core saved. "
            "Use the model.safetensors of a finished run."
        ) from error
    return network


def _tokenizer(header: dict[str, Any]) -> Tokenizer:
    if "writable" in header:
        return WordTokenizer(header["pieces"], header["writable"])
    if header.get("spaced"):
        return SpacedTokenizer(header["pieces"])
    return Tokenizer(header["pieces"], verbatim=header.get("verbatim", False))
