"""From a config's `data` and `task` to the files that they stand for."""

from pathlib import Path

from rl_core.adapters.trl.config import TRLConfig
from rl_core.hub import Repository
from rl_core.tasks import gsm8k, rows
from rl_core.tasks.countdown.full_size import USUAL_FILE as COUNTDOWN

__all__ = ["COUNTDOWN", "fetch", "locate"]

_DEFAULTS = {"gsm8k": gsm8k.data.HUB_TRAIN}
_FIXES = {"countdown": f"Put it there, or run `rl-core countdown-data` and --set data={COUNTDOWN}"}


def locate(config: TRLConfig) -> Path | Repository | None:
    """None for a task that makes its own problems."""
    name, fix = _wanted(config)
    return rows.locate(name, config.data_sha256, fix) if name else None


def fetch(config: TRLConfig) -> rows.Source | None:
    name, fix = _wanted(config)
    return rows.fetch(name, config.data_sha256, fix) if name else None


def _wanted(config: TRLConfig) -> tuple[str | None, str | None]:
    task = getattr(config, "task", "")
    return config.data or _DEFAULTS.get(task), _FIXES.get(task)
