"""What each of a run's metrics is called, and what it means. The words are in metrics.yaml."""

from typing import NamedTuple

from rl_core.runs.report.summary import Run, settings_of
from rl_core.runs.report.texts import Texts

CURVES = ("held_out", "training")


class Metric(NamedTuple):
    name: str
    meaning: str


def explain(run: Run, curve: str, text: Texts) -> dict[str, Metric]:
    """By key. One key may mean different things in two trainers, or in the two curves."""
    trainer, explained = settings_of(run).get("trainer"), {}
    keys = dict.fromkeys(key for point in run[curve] for key in point["values"])
    for key in keys:
        # On a real model, a part of the reward is logged under its bare name, if that is free.
        is_part = curve == "training" and f"{key}_rewards" in run["reward_functions"]
        known_as = f"reward_{key}" if is_part and f"reward_{key}" not in keys else key
        places = (f"meaning.{trainer}.", f"meaning.{curve}.", "meaning.")
        meanings = filter(None, (text.find(place + known_as) for place in places))
        explained[key] = Metric(text.name(known_as), next(meanings, text("meaning.unknown")))
    return explained
