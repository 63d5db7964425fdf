"""How long a model's tokenizer, which loads without the model, makes a row."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from rl_core.adapters.trl.config import TRLConfig, TRLRowsConfig
from rl_core.adapters.trl.data import Example, Lengths
from rl_core.lm.real.tokenizing import load_tokenizer, rendered

_AT_ONCE = 256  # rows


def lengths_for(config: TRLConfig, folder: Path) -> Lengths | None:
    """Counts tokens as TRL will. None for a trainer that has no `max_length`."""
    if not isinstance(config, TRLRowsConfig):
        return None
    tokenizer = load_tokenizer(folder)

    def lengths(examples: list[Example]) -> list[int]:
        keys = ("chosen", "rejected") if config.method == "dpo" else ("completion",)
        each = [[*_counts(tokenizer, examples, key, config.thinking)] for key in keys]
        return [max(counts) for counts in zip(*each, strict=True)]

    return lengths


def _counts(tokenizer: Any, examples: list[Example], key: str, thinking: bool) -> Iterator[int]:
    end = tokenizer.eos_token
    for start in range(0, len(examples), _AT_ONCE):
        wholes = [one["prompt"] + one[key] for one in examples[start : start + _AT_ONCE]]
        if plain := isinstance(wholes[0], str):
            texts = [whole.removesuffix(end) + end for whole in wholes]
        else:
            texts = rendered(tokenizer, wholes, enable_thinking=thinking)
        yield from map(len, tokenizer(texts, add_special_tokens=plain, verbose=False).input_ids)
