"""How a real model is asked: greedily, and with its prompt posed as in training."""

from typing import Any

import torch
from transformers import GenerationConfig

from rl_core.errors import InputError
from rl_core.lm.real.settings import Use
from rl_core.lm.real.tokenizing import end_tokens, rendered

_MAX_TOKENS = 512  # for a trainer that samples nothing, and so has no limit of its own


def likeliest(model: Any, tokenizer: Any, use: Use, prompt: str) -> str:
    """The response of a PEFT model, with its adapter on or off as it stands."""
    chat, thinking = use.opening.before(prompt), use.settings.thinking
    text = rendered(tokenizer, chat, add_generation_prompt=True, enable_thinking=thinking)
    inputs = tokenizer(text, add_special_tokens=False, verbose=False, return_tensors="pt")
    model, length = model.eval().get_base_model(), inputs.input_ids.shape[1]
    settings = greedy(model, tokenizer, use)
    if context := getattr(model.config.get_text_config(), "max_position_embeddings", None):
        if length >= context:
            raise InputError(
                f"The prompt is {length:,} tokens, and the model reads {context:,}. Shorten it."
            )
        settings.max_new_tokens = min(settings.max_new_tokens, context - length)
    # Passed as an argument, it would have its gaps filled from the model's own.
    own, model.generation_config = model.generation_config, settings
    try:
        tokens = inputs.input_ids.to(model.device)
        response = model.generate(tokens, attention_mask=torch.ones_like(tokens))[0, length:]
    finally:
        model.generation_config = own
    return str(tokenizer.decode(response, skip_special_tokens=True))


def greedy(model: Any, tokenizer: Any, use: Use) -> Any:
    """Of the model's own generation_config.json, only the tokens that end a response are kept."""
    return GenerationConfig(  # type: ignore[no-untyped-call]
        do_sample=False,
        max_new_tokens=use.max_tokens or _MAX_TOKENS,
        eos_token_id=end_tokens(model, tokenizer),
        pad_token_id=tokenizer.pad_token_id,
        use_cache=True,
    )
