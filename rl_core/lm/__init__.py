"""The tiny language model: tokenizer, transformer, sampler and the record of what was sampled."""

from rl_core.lm.base import LanguageModel
from rl_core.lm.lora import add_lora, merge_lora
from rl_core.lm.model import ModelConfig, TinyLM
from rl_core.lm.quantising import quantised
from rl_core.lm.rollout import (
    Author,
    Rollout,
    joined,
    logprobs_and_entropies,
    token_logits,
    token_logprobs,
)
from rl_core.lm.sampler import sample
from rl_core.lm.scorer import Scorer
from rl_core.lm.spaced import SpacedTokenizer
from rl_core.lm.storage import load_model, load_reward_model, save_model, save_reward_model
from rl_core.lm.tokenizer import Tokenizer
from rl_core.lm.words import WordTokenizer

__all__ = [
    "Author",
    "LanguageModel",
    "ModelConfig",
    "Rollout",
    "Scorer",
    "SpacedTokenizer",
    "TinyLM",
    "Tokenizer",
    "WordTokenizer",
    "add_lora",
    "joined",
    "load_model",
    "load_reward_model",
    "logprobs_and_entropies",
    "merge_lora",
    "quantised",
    "sample",
    "save_model",
    "save_reward_model",
    "token_logits",
    "token_logprobs",
]
