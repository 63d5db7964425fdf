"""One folder that answers as a run's model does, with no adapter and nothing to be told."""

import json
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError

from rl_core.chats import Opening
from rl_core.lm.real.asking import greedy
from rl_core.lm.real.settings import Use


def save_merged(model: Any, tokenizer: Any, use: Use, folder: Path) -> None:
    """This uses up `model`, a PEFT model in float32. In bfloat16, small updates round away."""
    _untie_an_adapted_embedding(model.get_base_model())
    merged = model.merge_and_unload()
    merged.generation_config = greedy(merged, tokenizer, use)
    merged.config.use_cache = True
    defaults = _defaults(use.opening, use.settings.thinking)
    tokenizer.chat_template = defaults + tokenizer.get_chat_template()
    try:
        merged.save_pretrained(folder)
    except SafetensorError as error:  # which is how a full disk is reported
        raise OSError(f"The weights could not be written: {error}") from None
    tokenizer.save_pretrained(folder)


def _untie_an_adapted_embedding(model: Any) -> None:
    """Training left the head as it was. While the two share a matrix, merging would change it."""
    embedding, head = model.get_input_embeddings(), model.get_output_embeddings()
    if hasattr(embedding, "base_layer") and head.weight is embedding.base_layer.weight:
        head.weight = torch.nn.Parameter(head.weight.detach().clone())
        model.config.tie_word_embeddings = False


def _defaults(opening: Opening, thinking: bool) -> str:
    """Jinja that goes before a chat template. A caller's own choices still come first."""
    lines = [
        "{% if enable_thinking is not defined %}",
        f"{{% set enable_thinking = {json.dumps(thinking)} %}}",
        "{% endif %}",
    ]
    if system := opening.system:  # Jinja reads a string as JSON writes it
        turn = json.dumps({"role": "system", "content": system}, ensure_ascii=False)
        lines += [
            "{% if not messages or messages[0]['role'] != 'system' %}",
            f"{{% set messages = [{turn}] + messages | list %}}",
            "{% endif %}",
        ]
    if opening.shots:
        shots, count = json.dumps(opening.shots, ensure_ascii=False), len(opening.shots)
        lines += [
            "{% set shots_at = 1 if messages and messages[0]['role'] == 'system' else 0 %}",
            f"{{% if messages[shots_at:shots_at + {count}] | list != {shots} %}}",
            f"{{% set messages = messages[:shots_at] | list + {shots} "
            "+ messages[shots_at:] | list %}",
            "{% endif %}",
        ]
    return "".join(f"{line}\n" for line in lines)  # a line break after a tag is not printed
