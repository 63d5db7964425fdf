"""A report's words, in Korean or English, and how it writes numbers."""

import math
from functools import cache
from pathlib import Path
from typing import Any

from rl_core.errors import InputError
from rl_core.yaml_files import read_yaml

OTHER = {"ko": "en", "en": "ko"}


class Texts:
    FILES: tuple[Path, ...] = tuple(
        Path(__file__).with_name(f"{name}.yaml") for name in ("texts", "methods", "metrics")
    )

    def __init__(self, language: str) -> None:
        if language not in OTHER:
            raise InputError(f"There is no language '{language}'. Choose 'ko' or 'en'.")
        self.language = str(language)
        self.all: dict[str, str] = {
            key: entry[language] for file in self.FILES for key, entry in _entries(file).items()
        }
        self._patterns = [key.removesuffix("*") for key in self.all if key.endswith("*")]

    def __call__(self, key: str, /, **values: Any) -> str:
        return self.all[key].format(**values)

    def find(self, key: str) -> str | None:
        """Its entry, or else the first whose key ends in * and fits, filled with the rest."""
        fitting = (start for start in self._patterns if key.startswith(start))
        filled = (self.all[f"{start}*"].format(key.removeprefix(start)) for start in fitting)
        return self.all.get(key) or next(filled, None)

    def name(self, key: str) -> str:
        """What to call a metric or a unit. One that has no entry keeps its own name."""
        return self.find(f"name.{key}") or key

    def task(self, key: str) -> str:
        return self.all.get(f"task.{key}", key)


@cache
def _entries(file: Path) -> dict[str, dict[str, str]]:
    return dict(read_yaml(file).data)


def number(value: float | None) -> str:
    """A count in full, and a measurement to about three figures."""
    if value is None:
        return "–"
    if isinstance(value, int):
        return f"{value:,}".replace("-", "−")
    decimals = 3 if abs(value) <= 1 else max(2 - int(math.log10(abs(value))), 1)
    return f"{value:,.{decimals}f}".replace("-", "−")
