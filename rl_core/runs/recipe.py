"""From a recipe's name or file to a checked config, and from a config to its trainer."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from rl_core.adapters.trl.manifest_reading import read_recipe_or_manifest
from rl_core.adapters.trl.manifest_schema import Manifest
from rl_core.algorithms import Trainer, TrainerConfig
from rl_core.algorithms.group.kind import REAL_GROUP
from rl_core.algorithms.kind import Kind
from rl_core.errors import InputError, brief, suggest
from rl_core.lm.real.models import is_real
from rl_core.recipes.checking import checked, placed, text_settings
from rl_core.recipes.reading import Given, Place
from rl_core.runs.trainers import KINDS


def load_recipe(recipe: str | Path, /, **overrides: Any) -> TrainerConfig:
    """The config of a shipped recipe, a YAML file or a manifest. Nested keys are dotted."""
    return parse_config(*read_recipe_or_manifest(recipe, overrides))


def trainer_for(recipe: str | Path, overrides: Mapping[str, Any]) -> Trainer:
    """A recipe's trainer. A value that only the trainer can refuse also gets its place."""
    given = read_recipe_or_manifest(recipe, overrides)
    config = parse_config(*given)
    try:
        return make_trainer(config)
    except InputError as error:
        raise placed(error, given) from None


def parse_config(settings: Mapping[str, Any], place: Place) -> TrainerConfig:
    """Check settings, and report every fault at the place that `place` gives for its keys."""
    name = str(settings.get("trainer", ""))
    if name not in KINDS:
        problem = f"there is no trainer {brief(name)}" if name else "'trainer' is missing"
        raise InputError(f"{problem}. {suggest(name, KINDS)}", place=place(("trainer",)))
    return checked(KINDS[name].config, Given(dict(settings), place))


def make_trainer(config: TrainerConfig, /, **parts: Any) -> Trainer:
    """The trainer that a config belongs to. `parts` are its keyword arguments, such as `loss`."""
    return kind_of(config.model_dump()).make(config, **parts)


def kind_of(settings: Mapping[str, Any]) -> Kind:
    """A trainer of one's own, as in a notebook, has no name. It gets all the defaults."""
    if settings.get("trainer") == "group" and is_real(str(settings.get("base"))):
        return REAL_GROUP
    return KINDS.get(settings.get("trainer", ""), Kind(TrainerConfig, _unnamed))


def download(config: TrainerConfig | Mapping[str, Any]) -> None:
    """Agree to download the model and the data that a config names, whatever their size."""
    settings = dict(config)
    settings = settings.get("recipe", settings)
    kind_of(settings).download(parse_config(settings, lambda _: "settings"))


def text_keys() -> dict[str, bool]:
    """The settings of any trainer or manifest that take text, and whether each may be null."""
    found: dict[str, bool] = {}
    models: list[type[BaseModel]] = [Manifest, *(kind.config for kind in KINDS.values())]
    for model in models:
        found |= {key: found.get(key, False) or null for key, null in text_settings(model).items()}
    return found


def in_full(stored: Mapping[str, Any]) -> dict[str, Any]:
    """Stored settings, with the default of each that was added since, and a wrapped recipe's."""
    settings = dict(stored)
    with suppress(InputError):
        settings = parse_config(stored, lambda _: "").model_dump(mode="json") | settings
    inner = settings.pop("recipe", None)
    if inner:
        settings |= {f"recipe.{key}": value for key, value in in_full(inner).items()}
    return settings


def _unnamed(config: TrainerConfig, **_: Any) -> Trainer:
    raise InputError(f"{type(config).__name__} names no trainer. Make yours by calling its class.")
