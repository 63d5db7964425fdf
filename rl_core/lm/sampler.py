"""Sampling groups of responses, one token at a time, with a cache."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from rl_core import metering
from rl_core.lm.base import LanguageModel
from rl_core.lm.rollout import Author, Rollout, joined

Prompt = str | Sequence[int]  # text, or token IDs to continue from exactly as they are


@torch.no_grad()
def sample(
    model: LanguageModel,
    prompts: Sequence[Prompt],
    *,
    group: int = 1,
    temperature: float = 1.0,
    max_tokens: int = 24,
    generator: torch.Generator | None = None,
) -> Rollout:
    """Write `group` responses to each prompt. Row `p * group + i` is response i to prompt p.

    A response stops at `<end>` or after `max_tokens`. Temperature 0 takes the likeliest token
    each time, and records its log-prob at temperature 1.
    """
    if temperature < 0 or group < 1 or max_tokens < 1:
        raise ValueError("sample() needs temperature >= 0, group >= 1 and max_tokens >= 1.")
    given, present = _left_padded(model, prompts, max_tokens)
    metering.note_prompts(prompt for prompt in prompts if isinstance(prompt, str))
    rows = torch.arange(len(prompts), device=given.device).repeat_interleave(group)
    longest = given.shape[1] + max_tokens
    at_once = max(model.cached_at_once // longest, 1) if model.cached_at_once else len(rows)
    parts = []
    for some in rows.split(at_once):
        own = slice(int(some[0]), int(some[-1]) + 1)
        drawing = temperature, max_tokens, generator
        parts.append(_written(model, given[own], present[own], some - some[0], *drawing))
    return joined(parts)


def _written(
    model: LanguageModel,
    given: Tensor,
    present: Tensor,
    branch: Tensor,
    temperature: float,
    max_tokens: int,
    generator: torch.Generator | None,
) -> Rollout:
    """Rows that have the same tokens so far are one branch, which the model reads once.

    At first each prompt is a branch, and `branch` names each row's. `reading` has a row a branch.
    """
    reading, start = model.begin(given, present), given.shape[1]
    tokens = functional.pad(given[branch], (0, max_tokens), value=model.tokenizer.pad_id)
    authors = functional.pad(present[branch] * Author.PROMPT, (0, max_tokens))
    logprobs = reading.logits.new_zeros(tokens.shape)

    writing, vocabulary = torch.arange(len(tokens), device=given.device), reading.logits.shape[1]
    for end in range(start + 1, start + max_tokens + 1):
        distribution = (reading.logits / (temperature or 1.0)).log_softmax(dim=-1)
        if temperature:
            chosen = _draw(distribution, branch, generator)
        else:
            chosen = distribution.argmax(dim=-1)[branch]
        tokens[writing, end - 1] = chosen
        authors[writing, end - 1] = Author.MODEL
        logprobs[writing, end - 1] = distribution[branch, chosen]
        metering.count("generated_tokens", len(chosen))

        going = (~model.tokenizer.ends(chosen)).nonzero().squeeze(1)
        if len(going) == 0 or end == start + max_tokens:
            break
        writing = writing[going]
        forks, branch = (branch * vocabulary + chosen)[going].unique(return_inverse=True)
        reading.advance(forks // vocabulary, forks % vocabulary)
    return Rollout(tokens[:, :end], authors[:, :end], logprobs[:, :end], temperature)


def _draw(distribution: Tensor, branch: Tensor, generator: torch.Generator | None) -> Tensor:
    """One token a row. One uniform number a row is far cheaper than `torch.multinomial`."""
    cumulative = distribution.exp().cumsum(dim=-1).index_select(0, branch)
    uniform = torch.rand(len(cumulative), 1, generator=generator).to(cumulative.device)
    return (cumulative < (1 - uniform) * cumulative[:, -1:]).sum(dim=-1)


def _left_padded(
    model: LanguageModel, prompts: Sequence[Prompt], max_tokens: int
) -> tuple[Tensor, Tensor]:
    """The prompts' tokens, all ending in the same column, and which of them are not padding."""
    if isinstance(prompts, str):
        raise TypeError("sample() takes a list of prompts: write [prompt].")
    encoded = [model.tokenizer.encode_prompt(p) if isinstance(p, str) else p for p in prompts]
    rows = [torch.tensor(ids, dtype=torch.long) for ids in encoded]
    if not rows or not all(map(len, rows)):
        raise ValueError("sample() needs at least one prompt, and no empty one.")
    given = pad_sequence(rows, batch_first=True, padding_value=-1, padding_side="left")
    if given.shape[1] + max_tokens > model.context:
        raise ValueError(
            f"A prompt of {given.shape[1]} tokens and max_tokens={max_tokens} do not fit this "
            f"model's context of {model.context}. Shorten one of them."
        )
    given = given.to(model.device)
    return given.where(given >= 0, model.tokenizer.pad_id), given >= 0
