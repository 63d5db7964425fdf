"""Marks that an earlier edition's notebooks keep, though today's text and check ask for more."""

import json
from typing import Any

# An exercise and its mistake, with the starts of `content_sha256` in the notebooks that allowed it.
_ALLOWED = {
    ("kl_divergence", "impossible"): ("b0bb381505789fe3", "8a7f9cf343e176f9"),
    ("masked_gae", "padding_rewards"): ("770fb9aeccd8d794", "21d86b4d8760856d"),
}


def allowed_by(metadata: Any) -> dict[str, str]:
    """For each such exercise, the mistake that still counts as solved in this notebook."""
    text = json.dumps(metadata)
    return dict(key for key, hashes in _ALLOWED.items() if any(each in text for each in hashes))
