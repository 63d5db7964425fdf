"""From a model's files to a `LanguageModel`: the fast one wherever that is exact."""

import torch

from rl_core.chats import Opening
from rl_core.errors import InputError
from rl_core.lm.real import fast, loading
from rl_core.lm.real.base import RealLM
from rl_core.lm.real.models import Model
from rl_core.lm.real.plain import PlainLM
from rl_core.lm.real.settings import RealModelSettings
from rl_core.lm.real.tokenizing import ChatTokenizer, end_tokens, load_tokenizer
from rl_core.lm.rollout import token_logprobs
from rl_core.lm.sampler import sample
from rl_core.seeding import derive_seed, random_stream

_PROBES = [[1, 2, 3, 4, 5], [1, 2, 6]]  # tokens that begin alike, and end at unequal lengths
_ROUNDING = 1e-3  # of a log-prob in float32, through a deep model


def open_real(files: Model, settings: RealModelSettings, opening: Opening, seed: int) -> RealLM:
    """The model in float32, with a new adapter, which changes nothing yet."""
    loading.check_targets_without_weights(settings, files.folder)
    inner, frozen = load_tokenizer(files.folder), loading.load_frozen(files.folder, torch.float32)
    tokenizer = ChatTokenizer(inner, end_tokens(frozen, inner), opening, settings.thinking)
    with torch.random.fork_rng(devices=[]):  # PEFT draws from the global stream
        torch.default_generator.manual_seed(derive_seed(seed, "lora"))
        parts = loading.adapted(frozen, settings), tokenizer, files.origin
    plain = PlainLM(*parts)
    for model in [fast.FastLM(*parts), plain] if fast.suits(frozen.config) else [plain]:
        if _agrees(model, plain):
            return model
    raise InputError(
        f"{files.setting} gives other probabilities as it samples than as it is scored, so its "
        "gradient would be wrong. Choose another model."
    )


@torch.no_grad()
def _agrees(model: RealLM, plain: PlainLM) -> bool:
    """Another release of transformers might ignore our mask or our cache, and say nothing."""
    rollout = sample(model, _PROBES, group=2, max_tokens=3, generator=random_stream(0, "probe"))
    scored = (token_logprobs(reader, rollout) for reader in {model, plain})
    return all(torch.allclose(one, rollout.logprobs, atol=_ROUNDING, rtol=0) for one in scored)
