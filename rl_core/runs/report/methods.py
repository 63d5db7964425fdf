"""What a run's method is, in words. They follow from its settings, and never from its name."""

from collections.abc import Iterator, Mapping
from typing import Any

from rl_core.lm.real.models import is_real
from rl_core.runs.report.summary import Run, settings_of
from rl_core.runs.report.texts import Texts

_GROUPS = ("group", "agent")
# Each is mentioned where it is switched on.
_OPTIONS = (
    *("double", "baseline", "clip_high", "dynamic_sampling", "overlong_buffer", "kl_weight"),
    *("entropy_weight", "sampler_bits", "flipped", "shuffle_rewards", "curriculum", "token_price"),
)


def describe(run: Run, text: Texts) -> str:
    settings = settings_of(run)
    own = {part: settings[part] for part in run["registered"]} | run["custom_parts"]
    keys = [f"how.{key}" for key in _keys(settings, own)]
    if keys[0] not in text.all:
        keys = ["how.unknown"]
    sentences = [text(key, **settings) for key in keys if key in text.all]
    for part, name in own.items():
        key = f"how.own.{part}"
        sentences.append(text(key if key in text.all else "how.own.other", part=part, name=name))
    return " ".join(sentences)


def _keys(settings: Mapping[str, Any], own: Mapping[str, str]) -> Iterator[str]:
    """A part that the user replaced is not described as the library's."""
    trainer = str(settings.get("trainer"))
    kind = {"trl_sft": "sft", "trl_dpo": "dpo", "trl_grpo": "group"}.get(trainer, trainer)
    yield f"{kind}.{settings['method']}" if kind in ("bandit", "tabular") else kind
    if kind == "distil":
        yield "distil.on_policy" if settings["on_policy"] else "distil.off_policy"
    if kind != trainer:
        yield "model"
    elif is_real(settings.get("base", "")):
        yield "real_base"
    if kind == "rlhf" and settings["reward_model"]:
        yield "reward.model"
    elif kind == "rlhf" and "reward" not in own:
        yield "reward.not_learned"
    elif kind in _GROUPS and "reward" not in own:
        yield "reward.correct" if settings.get("reward") == "correct" else "reward.verifier"
    if kind in _GROUPS:
        yield from _objective(settings, own)
    for option in _OPTIONS:
        if settings.get(option) and not (option == "clip_high" and "loss" in own):
            yield f"with.{option}"


def _objective(settings: Mapping[str, Any], own: Mapping[str, str]) -> Iterator[str]:
    """An agent's card from release 0.1 names no advantages, loss or average."""
    reinforce = settings.get("algorithm") == "reinforce"
    if settings.get("credit") == "process":
        yield "credit.process"
    elif "advantages" not in own and not reinforce:
        yield f"advantages.{settings.get('advantages', 'normalised')}"
    if "loss" not in own and reinforce:
        yield "loss.reinforce"
    elif "loss" not in own:
        yield f"loss.{settings.get('loss', 'grpo')}"
        yield f"average.{settings.get('average', 'token')}"
