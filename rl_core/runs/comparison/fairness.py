"""Refusing to compare runs that differ in more than their method."""

from collections.abc import Mapping
from typing import Any

from rl_core.errors import InputError
from rl_core.runs.card import Card, settings_of

# What must be equal, and the settings that are to blame when it is not.
_EQUAL = {
    "seed": ("seeds", ("seed",)),
    "train_sha256": (
        "training problems",
        ("env", "time_limit", "task", "data", "prompt_column", "answer_column"),
    ),
    "held_out_sha256": ("held-out problems", ("env", "task", "eval_split", "eval_episodes")),
    "start_weights_sha256": ("starting weights", ("base", "model", "width", "architecture")),
    "device": ("devices", ("device",)),
}


def refuse_differences(cards: Mapping[str, Card]) -> None:
    """`cards` has each recipe's, on one seed. Every difference from the first is named."""
    (baseline, first), *others = cards.items()
    faults = [
        f"{baseline} and {name} have different {what}: {_blame(first, card, key, suspects)}."
        for name, card in others
        for key, (what, suspects) in _EQUAL.items()
        if _fact(first, key) != _fact(card, key)
    ]
    if faults:
        fix = "Make them equal with --set KEY=VALUE for all, or RECIPE,KEY=VALUE for one."
        raise InputError("\n".join([*faults, fix]))


def _settings(card: Card) -> dict[str, Any]:
    return {key: value for key, value in settings_of(card).items() if value is not None}


def _fact(card: Card, key: str) -> Any:
    return (card["config"] | card["data"] | card).get(key)


def _blame(first: Card, second: Card, key: str, suspects: tuple[str, ...]) -> str:
    one, other = _settings(first), _settings(second)
    named = [
        f"{setting} is {one.get(setting, 'unset')} against {other.get(setting, 'unset')}"
        for setting in suspects
        if one.get(setting) != other.get(setting)
    ]
    hashes = f"{key} is {_fact(first, key)!s:.12} against {_fact(second, key)!s:.12}"
    return ", and ".join(named) or hashes
