"""The tiny model as a transformers model, so that TRL runs the very same weights."""

from typing import Any

import torch
from tokenizers import Tokenizer as Vocabulary
from tokenizers import models, pre_tokenizers
from torch import Tensor, nn
from transformers import GPT2Config, GPT2LMHeadModel, GPT2Model, PreTrainedTokenizerFast

from rl_core.lm import TinyLM, Tokenizer
from rl_core.lm.tokenizer import END, PAD

_NOTHING = -1  # in place of a token: padding, or what comes before the first
_NORMS = {"attention_norm": "ln_1", "mlp_norm": "ln_2"}
_MATRICES = {
    "query_key_value": "attn.c_attn",
    "attention_out": "attn.c_proj",
    "mlp_in": "mlp.c_fc",
    "mlp_out": "mlp.c_proj",
}


def twin_model(model: TinyLM) -> GPT2LMHeadModel:
    """What GPT-2 has and we lack, such as biases, is frozen at 0. So the two compute the same."""
    size, tokenizer, ours = model.config, model.tokenizer, model.state_dict()
    config = GPT2Config(
        vocab_size=len(tokenizer),
        n_positions=size.context,
        n_embd=size.width,
        n_layer=size.layers,
        n_head=size.heads,
        n_inner=size.mlp * size.width,
        activation_function="relu",
        resid_pdrop=0.0,
        embd_pdrop=0.0,
        attn_pdrop=0.0,
        tie_word_embeddings=False,
        bos_token_id=None,
        eos_token_id=tokenizer.end_id,
        pad_token_id=tokenizer.pad_id,
    )
    weights = {
        "transformer.wte": ours["token_embedding.weight"],
        "transformer.ln_f": ours["final_norm.weight"],
        "lm_head": ours["head.weight"],
    }
    for layer in range(size.layers):
        for name, theirs in (_NORMS | _MATRICES).items():
            # GPT-2 stores its matrices transposed.
            weights[f"transformer.h.{layer}.{theirs}"] = ours[f"blocks.{layer}.{name}.weight"].t()
    twin = GPT2LMHeadModel(config)
    if size.place == "position":
        weights["transformer.wpe"] = ours["position_embedding.weight"]
    else:
        twin.transformer = _ByNeighbours(config, len(model.neighbour_embeddings))
        for back in range(len(model.neighbour_embeddings)):
            weights[f"transformer.neighbours.{back}"] = ours[f"neighbour_embeddings.{back}.weight"]
    with torch.no_grad():
        for name, parameter in twin.named_parameters():
            if (given := weights.get(name.removesuffix(".weight"))) is None:
                parameter.zero_().requires_grad_(False)
            else:
                parameter.copy_(given)
    twin.train(False)
    return twin


class _ByNeighbours(GPT2Model):  # type: ignore[no-untyped-call]
    """A GPT-2 that adds embeddings of the tokens just before each one. Its cache keeps the last."""

    def __init__(self, config: GPT2Config, count: int) -> None:
        super().__init__(config)
        self.neighbours = nn.ModuleList(
            nn.Embedding(config.vocab_size, config.n_embd) for _ in range(count)
        )

    def forward(self, input_ids: Tensor, **options: Any) -> Any:
        new, present = input_ids.shape[1], options.get("attention_mask")
        tokens = input_ids if present is None else input_ids.where(present[:, -new:] > 0, _NOTHING)
        nothing = tokens.new_full((len(tokens), len(self.neighbours)), _NOTHING)
        seen = torch.cat([getattr(options.get("cache"), "last_tokens", nothing), tokens], dim=1)
        state = self.wte(input_ids)
        for back, embedding in enumerate(self.neighbours, start=1):
            before = seen[:, -new - back : -back]
            state = state + embedding(before.clamp(min=0)) * (before != _NOTHING)[..., None]
        output = super().forward(**options | {"inputs_embeds": state})
        if output.cache is not None:
            output.cache.last_tokens = seen[:, new:]
        return output


def twin_tokenizer(tokenizer: Tokenizer) -> PreTrainedTokenizerFast:
    """It reads text that `spaced` wrote."""
    words = Vocabulary(models.WordLevel({piece: i for i, piece in enumerate(tokenizer.pieces)}))
    words.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    return PreTrainedTokenizerFast(  # type: ignore[no-untyped-call]
        tokenizer_object=words, pad_token=PAD, eos_token=END, padding_side="left"
    )


def spaced(tokenizer: Tokenizer, text: str) -> str:
    return " ".join(tokenizer.pieces[token] for token in tokenizer.encode(text))
