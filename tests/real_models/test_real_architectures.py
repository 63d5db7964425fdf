"""Whatever the architecture, we sample and score as the model's own forward pass does."""

import shutil

import pytest
import torch
import transformers

from rl_core.chats import Opening
from rl_core.lm import Author, logprobs_and_entropies, sample, token_logprobs
from rl_core.lm.real import fast, models
from rl_core.lm.real.opening import open_real
from rl_core.lm.real.settings import RealModelSettings
from rl_core.seeding import random_stream

SMALL = {"vocab_size": 21, "hidden_size": 16, "num_hidden_layers": 2, "initializer_range": 0.2}
SMALL |= {"eos_token_id": 2, "bos_token_id": 1, "pad_token_id": 0}
HEADS = {"num_attention_heads": 2, "num_key_value_heads": 1, "head_dim": 8, "intermediate_size": 32}
LLAMA_3 = {"rope_type": "llama3", "rope_theta": 100.0, "factor": 4.0, "low_freq_factor": 1.0}
LLAMA_3 |= {"high_freq_factor": 4.0, "original_max_position_embeddings": 8}
# The windows are longer than the probe at loading, and shorter than these tests' rows.
FAST = {name: (name, HEADS) for name in fast.ARCHITECTURES} | {
    "gpt2": ("gpt2", {"n_head": 2}),
    "gpt_neox": ("gpt_neox", {"num_attention_heads": 2, "intermediate_size": 32}),
    "mistral": ("mistral", HEADS | {"sliding_window": None}),
    "llama 3": ("llama", HEADS | {"rope_parameters": LLAMA_3}),
}
PLAIN = {
    "a window": ("mistral", HEADS | {"sliding_window": 9}),
    "a window in some layers": ("gemma3_text", HEADS | {"sliding_window": 9}),
    "capped logits": ("gemma2", HEADS | {"final_logit_softcapping": 1.0}),
    "scaled logits": ("cohere", HEADS),
    "distances in place of positions": ("bloom", {"n_head": 2}),
    "convolutions": ("lfm2", HEADS | {"layer_types": ["conv", "full_attention"]}),
    "no attention": ("mamba", {"state_size": 4}),
}
PROMPTS = [[1, 5, 11, 12, 13, 14, 15, 16, 17, 18], [1, 5, 11, 20], [1, 5, 11, 19], [1, 5, 3, 4, 9]]


@pytest.fixture
def built(tiny_qwen, tmp_path):
    """A random model with `tiny_qwen`'s tokenizer, and an adapter that is not zero."""

    def build(kind, settings):
        shutil.copytree(tiny_qwen, tmp_path, dirs_exist_ok=True)
        torch.manual_seed(0)
        shape = transformers.AutoConfig.for_model(kind, **SMALL | settings)
        transformers.AutoModelForCausalLM.from_config(shape).save_pretrained(tmp_path)
        lora = RealModelSettings(lora_rank=2, lora_targets=["in_proj"] if kind == "mamba" else None)
        model = open_real(models.fetch(str(tmp_path)), lora, Opening(), seed=0)
        for weights in model.state_dict().values():
            weights.normal_(std=0.03)
        return model

    return build


def drawn(model, **options):
    options = {"group": 3, "max_tokens": 6, "generator": random_stream(0, "test")} | options
    return sample(model, PROMPTS, temperature=0.8, **options)


def row_by_row(model, rollout):
    """The model's own forward pass, with no padding, no cache and no mask."""
    rows = []
    for tokens, authors in zip(rollout.tokens, rollout.authors, strict=True):
        real = authors != Author.PADDING
        logits = model(input_ids=tokens[real][None]).logits[0, :-1] / rollout.temperature
        chosen = logits.log_softmax(dim=-1).gather(1, tokens[real][1:, None]).squeeze(1)
        rows.append(chosen[authors[real][1:] == Author.MODEL])
    return torch.cat(rows)


def gradient(model, logprobs):
    weights = [p for p in model.parameters() if p.requires_grad]
    loss = (logprobs * torch.linspace(-1, 1, len(logprobs))).sum()
    return torch.cat([part.flatten() for part in torch.autograd.grad(loss, weights)])


@pytest.mark.parametrize("name", FAST | PLAIN)
def test_sampling_scoring_and_the_gradient_are_the_models_own(built, name):
    model = built(*(FAST | PLAIN)[name])
    assert model.computation == ("fast" if name in FAST else "plain")
    rollout = drawn(model)
    ours, theirs = token_logprobs(model, rollout)[rollout.mask], row_by_row(model.peft, rollout)
    torch.testing.assert_close(ours, theirs, atol=1e-4, rtol=0)
    torch.testing.assert_close(rollout.logprobs[rollout.mask], theirs, atol=1e-4, rtol=0)
    expected = gradient(model, theirs)
    assert (gradient(model, ours) - expected).norm() < 1e-4 * expected.norm()


def test_the_fast_way_would_be_wrong_with_a_window(built, monkeypatch):
    monkeypatch.setattr(fast, "suits", lambda description: True)
    model = built(*PLAIN["a window"])
    rollout = drawn(model)
    assert (rollout.logprobs[rollout.mask] - row_by_row(model.peft, rollout)).abs().max() > 0.01


def test_a_library_that_ignores_our_mask_gets_the_plain_computation(built, monkeypatch):
    read = fast.FastLM.read

    def unmasked(self, tokens, positions, may_attend, cache=None):
        return read(self, tokens, positions, torch.ones_like(may_attend), cache)

    monkeypatch.setattr(fast.FastLM, "read", unmasked)
    assert built(*FAST["llama"]).computation == "plain"


@pytest.mark.parametrize("name", ["llama", "a window"])
def test_a_batch_too_large_to_hold_is_read_in_parts_with_the_same_result(built, name):
    model = built(*(FAST | PLAIN)[name])
    model.cached_at_once = 40  # two rows, so a group of three is split
    rollout = drawn(model)
    given = [
        row[mask].tolist()
        for row, mask in zip(rollout.tokens, rollout.authors == Author.PROMPT, strict=True)
    ]
    assert given == [prompt for prompt in PROMPTS for _ in range(3)]
    whole = logprobs_and_entropies(model, rollout)
    torch.testing.assert_close(whole[0], rollout.logprobs, atol=1e-4, rtol=0)

    model.scored_at_once, kept = 20, []
    with torch.autograd.graph.saved_tensors_hooks(lambda t: kept.append(t) or t, lambda t: t):
        parts = logprobs_and_entropies(model, rollout)
    assert 0 < max(t.shape[0] * t.shape[1] for t in kept if t.shape[2:] == (16,)) <= 20
    torch.testing.assert_close(parts, whole, atol=1e-5, rtol=0)
    gradients = [gradient(model, sum(scores)[rollout.mask]) for scores in (parts, whole)]
    torch.testing.assert_close(*gradients, atol=1e-3, rtol=1e-4)


@pytest.mark.parametrize("name", ["llama", "a window"])
def test_the_reference_is_the_model_without_its_adapter(built, name, tmp_path):
    model = built(*(FAST | PLAIN)[name])
    rollout, base = drawn(model), transformers.AutoModelForCausalLM.from_pretrained(tmp_path)
    reference = token_logprobs(model.reference(), rollout)
    assert not reference.requires_grad
    torch.testing.assert_close(reference[rollout.mask], row_by_row(base, rollout).detach())
    adapted = token_logprobs(model, rollout)
    assert adapted.requires_grad
    assert (adapted - reference).abs().max() > 0.01
