"""From the `model` setting to a folder of files, and to what a card says of them."""

import json
import os
import re
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from rl_core.errors import InputError, brief, suggest
from rl_core.files import read_text, sha256_of_files
from rl_core.hub import NAME, Repository, expanded
from rl_core.lm.memory import ModelShape

# A preset has a revision only if we have downloaded that revision.
PRESETS = {
    "smollm2-135m": "HuggingFaceTB/SmolLM2-135M-Instruct@12fd25f77366fa6b3b4b768ec3050bf629380bac",
    "qwen3-0.6b": "Qwen/Qwen3-0.6B",
    "qwen3-4b": "Qwen/Qwen3-4B",
}
# So that a preset's memory can be estimated before it is downloaded.
SHAPES = {
    "HuggingFaceTB/SmolLM2-135M-Instruct": ModelShape(49152, 576, 30, 1536, 9, 3, 64, True, 8192),
    "Qwen/Qwen3-0.6B": ModelShape(151936, 1024, 28, 3072, 16, 8, 128, True, 40960),
    "Qwen/Qwen3-4B": ModelShape(151936, 2560, 36, 9728, 32, 8, 128, True, 40960),
}
_WEIGHTS = "model*.safetensors"  # never a pickle, which can run code as it loads
_FILES = (_WEIGHTS, "*.json", "*.jinja", "*.txt", "*.model")
_ESSENTIAL = ("config.json", _WEIGHTS, "tokenizer*.json")
_LONGEST_NAME = 240  # on the hub, an owner and a name have 96 characters each, and a commit 40


class Model(NamedTuple):
    folder: Path
    setting: str  # names these very files, from any working folder and on any later day
    origin: dict[str, Any]  # for the card


def is_real(base: str) -> bool:
    """Whether a `base` is meant as a real model. A tiny one is a file, or has a plain name."""
    path = expanded(base)
    # Path's own tests would raise on a name that is too long for a file.
    if os.path.isdir(path):  # noqa: PTH112
        return base in PRESETS or (path / "config.json").is_file()
    is_file = path.suffix == ".safetensors" or os.path.isfile(path)  # noqa: PTH113
    return base in PRESETS or (len(path.parts) > 1 and not is_file)


def locate(name: str) -> Path | Repository:
    """A preset, a folder that exists, or owner/name[@revision], tried in that order."""
    # Path.is_dir() would raise on a name that is too long for a file.
    if name not in PRESETS and os.path.isdir(folder := expanded(name)):  # noqa: PTH112
        return _checked(folder.resolve())
    if len(name) <= _LONGEST_NAME and (found := re.fullmatch(NAME, PRESETS.get(name, name))):
        return Repository("model", found["name"], found["revision"], _FILES, _ESSENTIAL)
    raise InputError(
        f"model: {brief(name)} is not a folder, a hub name (owner/name or owner/name@revision) or "
        f"a preset. {suggest(name, PRESETS)}"
    )


def fetch(name: str) -> Model:
    source = locate(name)
    if isinstance(source, Path):
        files = sorted({path for pattern in _FILES for path in source.glob(pattern)})
        # A folder has no revision that could be verified, so the card has its hash.
        origin = {"kind": "local", "path": str(source), "sha256": sha256_of_files(files)}
        return Model(source, str(source), origin)
    folder = _checked(source.fetch())
    origin = {"kind": "hub", "repo_id": source.name, "revision": folder.name}
    return Model(folder, name if source.is_pinned else f"{source.name}@{folder.name}", origin)


def at_hand(source: Path | Repository) -> Path | None:
    """The model's folder, if it needs no download."""
    return source if isinstance(source, Path) else source.cached()


def fetch_config(source: Repository) -> Path:
    """A folder with config.json, a kilobyte that says what the weights would be."""
    return replace(source, patterns=("config.json",), essential=("config.json",)).fetch()


def shape(source: Path | Repository, folder: Path | None) -> ModelShape | None:
    """None before a download, and for a model that is not built like Llama or Qwen."""
    if folder is None:
        return SHAPES.get(source.name)
    try:
        return ModelShape.from_config(_read_config(folder))
    except InputError:
        return None


def _checked(folder: Path) -> Path:
    fix = "Give a model as `save_pretrained` writes it, with its tokenizer."
    for pattern in _ESSENTIAL:
        if not any(folder.glob(pattern)):
            raise InputError(f"model: {folder} has no {pattern}. {fix}")
    _read_config(folder)
    return folder


def _read_config(folder: Path) -> dict[str, Any]:
    path = folder / "config.json"
    try:
        return dict(json.loads(read_text(path)))
    except (json.JSONDecodeError, TypeError):
        raise InputError(f"{path}: not a JSON object. Restore the file.") from None
