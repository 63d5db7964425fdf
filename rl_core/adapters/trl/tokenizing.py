"""A model's tokenizer, which loads without the model, and how long it makes a row."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from jinja2 import TemplateError

from rl_core.adapters.trl.config import TRLConfig, TRLRowsConfig
from rl_core.adapters.trl.data import Example, Lengths
from rl_core.errors import InputError

# For a base model, which has no template: each turn is a paragraph, and a response ends the text.
_PLAIN_TEMPLATE = (
    "{% for turn in messages %}{{ turn.content }}"
    "{{ eos_token if turn.role == 'assistant' else '\\n' }}{% endfor %}"
)
_AT_ONCE = 256  # rows


def load_tokenizer(folder: Path) -> Any:
    from transformers import AutoTokenizer

    try:
        tokenizer = AutoTokenizer.from_pretrained(
            folder, padding_side="left", local_files_only=True, trust_remote_code=False
        )
    except (OSError, ValueError) as error:
        reason = str(error).strip().partition("\n")[0].rstrip(".")
        raise InputError(
            f"model: the tokenizer in {folder} does not load ({reason}). "
            "Fetch it again, or choose another."
        ) from None
    tokenizer.chat_template = tokenizer.chat_template or _PLAIN_TEMPLATE
    tokenizer.pad_token = tokenizer.pad_token or tokenizer.eos_token
    return tokenizer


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


def rendered(tokenizer: Any, chats: Any, **options: Any) -> Any:
    try:
        return tokenizer.apply_chat_template(chats, tokenize=False, **options)
    except TemplateError as error:
        raise InputError(
            f"model: its chat template refuses these prompts ({error}). Choose another model, or "
            "data without such turns."
        ) from None
