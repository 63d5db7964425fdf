"""A manifest as a recipe. What it asks for is honoured or refused, never passed over."""

import json
import os
from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from rl_core.adapters.trl import manifest_settings
from rl_core.adapters.trl.manifest_schema import Manifest
from rl_core.adapters.trl.manifest_settings import Refusal, dotted
from rl_core.errors import InputError, brief, suggest
from rl_core.files import read_text
from rl_core.recipes.reading import Given, locate, override, read_settings
from rl_core.yaml_files import Keys

_FAULTS_SHOWN = 10


def read_recipe_or_manifest(recipe: str | Path, overrides: Mapping[str, Any]) -> Given:
    """The settings of a shipped recipe, a YAML file or a manifest."""
    path, name = locate(recipe), str(recipe)
    text = read_text(path, name)
    is_json = path.suffix.lower() == ".json" or text.lstrip().startswith("{")
    if is_json and '"training_data"' in text:
        return Given(*read_manifest(path, name, overrides))
    return read_settings(path, name, overrides)


def read_manifest(
    path: Path, name: str, overrides: Mapping[str, Any]
) -> tuple[dict[str, Any], Callable[[Keys], str]]:
    """Our settings, and where each was given. An override is one of ours, or `section.key`."""
    text = read_text(path, name)
    try:
        content = json.loads(text, object_pairs_hook=_without_repeats)
    except Refusal as repeat:
        raise InputError(f"{name}:{_line(text, repeat.keys)}: {repeat}") from None
    except (ValueError, RecursionError) as error:
        problem = getattr(error, "msg", "too deeply nested, or a number is too long")
        raise InputError(
            f"{name}:{getattr(error, 'lineno', 1)}: not valid JSON ({problem}). Look there for a "
            "comment, or a comma too many or too few."
        ) from None
    theirs = {k: v for k, v in overrides.items() if "." in k and k.split(".")[0] in content}
    ours = {key: value for key, value in overrides.items() if key not in theirs}

    def place(keys: Keys) -> str:
        overridden = any(f"{key}.".startswith(f"{dotted(keys)}.") for key in theirs)
        return f"override of {name}" if overridden else f"{name}:{_line(text, keys)}"

    try:
        for refusal in manifest_settings.disagreements(_parsed(content, place)):
            raise refusal
        for key, value in theirs.items():
            override(content, key, value)
        if "model.repo_id" in theirs and "model.revision" not in theirs:
            content["model"]["revision"] = None  # it was a commit of the other model
        if "model.path" in theirs:
            content["model"]["kind"] = "local"
        manifest = _parsed(content, place)
        _check_overrides(manifest, theirs)
        settings, origins = manifest_settings.settings_of(manifest)
    except Refusal as refusal:
        raise InputError(f"{place(refusal.keys)}: {refusal}") from None

    data = str(settings["data"] or "")  # Path.exists() would raise on one that is too long
    if data and not os.path.exists(data) and os.path.exists(path.parent / data):  # noqa: PTH110
        settings["data"] = str(path.parent / data)
    if "data" in ours or ("training_data.path" in theirs and "training_data.sha256" not in theirs):
        settings["data_sha256"] = None  # the hash was of the file that the manifest names
    for key, value in ours.items():
        override(settings, key, value)

    def place_of_setting(keys: Keys) -> str:
        if keys and any(key.split(".")[0] == keys[0] for key in ours):
            return f"override of {name}"
        return place(origins.get(str(keys[0]), ()) if keys else ())

    return settings, place_of_setting


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """`json` would keep the last of two values, and an edit to the first would do nothing."""
    content: dict[str, Any] = {}
    for key, value in pairs:
        if key in content and content[key] != value:
            raise Refusal((key,), "given twice in one section, with different values. Keep one.")
        content[key] = value
    return content


def _check_overrides(manifest: Manifest, keys: Collection[str]) -> None:
    """A key that is misspelt, or that only describes or repeats, would leave the run as it was."""
    for key in keys:
        inside: Any = manifest.model_dump()
        for part in key.split("."):
            named = dict(enumerate(inside)) if isinstance(inside, list) else inside
            known = {str(name): value for name, value in named.items()}
            if part not in known:
                raise Refusal((key,), f"no run depends on this key. {suggest(part, known)}")
            inside = known[part]
    for refusal in manifest_settings.disagreements(manifest):
        if dotted(refusal.keys) in keys:
            raise refusal


def _parsed(content: Any, place: Callable[[Keys], str]) -> Manifest:
    try:
        return Manifest.model_validate(content)
    except ValidationError as error:
        fixes = {
            "missing": "missing. Add it",
            "extra_forbidden": "not supported. Remove it",
            "literal_error": "{input}, which is not supported by this rl_core. {msg}",
        }
        lines = (
            f"{place(fault['loc'])}: {dotted(fault['loc'])} is "
            + fixes.get(fault["type"], "wrong ({input}). {msg}").format(
                input=brief(fault["input"]), msg=fault["msg"]
            )
            + "."
            for fault in error.errors()[:_FAULTS_SHOWN]
        )
        raise InputError("\n".join(lines)) from None


def _line(text: str, keys: Keys) -> int:
    """The line of these nested keys, or of the last of them that is written."""
    position = earlier = 0
    for key in keys:
        if isinstance(key, int):  # the list's earlier items have the next key too
            earlier = key
            continue
        for _ in range(earlier + 1):
            position = max(text.find(f'"{key}":', position + 1), position)
        earlier = 0
    return text.count("\n", 0, position) + 1
