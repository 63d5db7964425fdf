"""GRPO steps with long responses of uneven length: a model that has learned to show its work."""

from benchmarks.speed.grpo import against_trl
from benchmarks.speed.race import Race

# A batch draws evenly from depths 1 to 24, whose right responses have 5 to 51 tokens.
CHANGES = {"base": "chain-teacher", "curriculum": {"start": 24, "window": 24}}


def measure(rounds: int) -> Race:
    return against_trl(rounds, "chain-grpo", CHANGES)
