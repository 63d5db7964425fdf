"""Settings that TRL, PEFT or vLLM would refuse. vLLM and CUDA are stand-ins; TRL is itself."""

import json
import math
import shutil
import sys
from importlib.metadata import version
from types import SimpleNamespace

import pytest
import torch

from rl_core import devices, runs
from rl_core.adapters import trl
from rl_core.adapters.trl import guards, loading
from rl_core.adapters.trl.data import load_data
from rl_core.adapters.trl.estimate import estimate_mb
from rl_core.errors import InputError
from rl_core.lm.real import packages

GIB = 2**30


@pytest.fixture
def gpu(monkeypatch):
    """One GPU, as far as the guards ask, with vLLM and bitsandbytes installed."""
    card = SimpleNamespace(total_memory=48 * GIB, count=1, bfloat16=True)
    monkeypatch.setattr(devices, "fault", lambda name: None)
    monkeypatch.setattr(packages, "find_spec", lambda name: True)
    cuda = SimpleNamespace(
        get_device_properties=lambda _: card,
        device_count=lambda: card.count,
        is_bf16_supported=lambda: card.bfloat16,
    )
    for module in (guards, sys.modules[estimate_mb.__module__]):
        monkeypatch.setattr(module, "torch", SimpleNamespace(cuda=cuda))
    return card


class StandInLLM:
    """Refuses what vLLM's engine refuses, and cuts a response where it would."""

    def __init__(self, model, max_model_len, max_num_seqs, max_num_batched_tokens, **_):
        context = loading.transformers.AutoConfig.from_pretrained(model).max_position_embeddings
        self.length, self.lengths, self.sampling = max_model_len or context, [], None
        if self.length > context or max_num_batched_tokens < max_num_seqs:
            raise ValueError("vLLM would not start")
        model = SimpleNamespace(load_weights=lambda weights: None)
        worker = SimpleNamespace(model_runner=SimpleNamespace(model=model))
        self.llm_engine = SimpleNamespace(model_executor=SimpleNamespace(driver_worker=worker))

    def reset_prefix_cache(self):
        pass

    def generate(self, prompts, sampling_params, **_):
        self.sampling, outputs = sampling_params, []
        for prompt in (row["prompt_token_ids"] for row in prompts):
            if len(prompt) >= self.length:
                raise ValueError("the prompt is longer than the maximum model length")
            tokens = [10] * min(sampling_params.max_tokens, self.length - len(prompt))
            self.lengths.append((len(prompt), len(tokens)))
            response = SimpleNamespace(
                token_ids=tokens,
                logprobs=[{10: SimpleNamespace(logprob=-1.0, rank=1)} for _ in tokens],
                sampling_mask=SimpleNamespace(token_ids=[[9, 10] for _ in tokens]),
            )
            outputs.append(SimpleNamespace(prompt_token_ids=prompt, outputs=[response]))
        return outputs


@pytest.fixture
def with_vllm(monkeypatch):
    """Makes a trainer on the CPU, with TRL's own vLLM code around the stand-in."""
    from trl.generation import vllm_generation
    from trl.trainer import grpo_trainer

    from rl_core.adapters.trl.grpo import TRLGRPOTrainer

    for module in (vllm_generation, grpo_trainer):
        monkeypatch.setattr(module, "is_vllm_available", lambda min_version=None: True)
    monkeypatch.setattr(vllm_generation, "LLM", StandInLLM, raising=False)
    monkeypatch.setattr(vllm_generation, "SamplingParams", SimpleNamespace, raising=False)
    monkeypatch.setattr(vllm_generation, "os", SimpleNamespace(environ={}))
    monkeypatch.setattr(vllm_generation, "ensure_master_addr_port", lambda: None)
    return lambda config: TRLGRPOTrainer(config.model_copy(update={"vllm": True}))


def changed_model(tiny_qwen, tmp_path, **changes):
    path = shutil.copytree(tiny_qwen, tmp_path / "model") / "config.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))
    return str(path.parent)


def test_vllm_keeps_room_for_the_longest_prompt_and_a_whole_response(small, with_vllm):
    trainer = with_vllm(small("grpo", prompts=3, group=4, thinking=True, top_p=0.9))
    assert math.isfinite(trainer.step()["loss"])
    engine = trainer.trl.vllm_generation.llm
    prompts, responses = zip(*engine.lengths, strict=True)
    assert len(set(prompts)) > 1 and set(responses) == {8}
    assert engine.length == max(prompts) + 8
    assert (engine.sampling.top_p, engine.sampling.top_k) == (0.9, 512)


def test_vllm_is_never_asked_for_more_than_the_models_context(
    small, with_vllm, tiny_qwen, tmp_path
):
    model = changed_model(tiny_qwen, tmp_path, max_position_embeddings=90)
    trainer = with_vllm(small("grpo", model=model, max_tokens=500))
    assert trainer.trl.vllm_generation.llm.length == 90
    with pytest.raises(InputError, match="and the model reads 90"):
        with_vllm(small("grpo", model=model, system_prompt="yes " * 90))


def test_top_k_is_bounded_only_where_vllm_needs_it():
    def top_k(**settings):
        return trl.trl_arguments(runs.load_recipe("smollm2-grpo", **settings))["top_k"]

    assert top_k(vllm=True) == top_k(top_p=0.9) == 0
    assert top_k(vllm=True, top_p=0.9, top_k=7) == 7


def test_the_estimate_holds_vllms_whole_share_and_the_share_must_do(gpu, puzzles, hub):
    config = runs.load_recipe("qwen3-4b-countdown", data=str(puzzles))
    estimate = estimate_mb(config, None, load_data(config))
    without = estimate_mb(config.model_copy(update={"vllm": False}), None, load_data(config))
    assert estimate["vllm"] == 12_885  # a quarter of 48 GiB
    assert estimate["total"] == pytest.approx(without["total"] + 12_885, abs=1)
    assert guards.local_obstacles(config) == []

    wordy = config.model_copy(update={"system_prompt": "Think. " * 15_000})
    assert "vLLM needs about 14." in guards.local_obstacles(wordy)[0]  # 147 kB for each token

    gpu.total_memory = 32 * GIB  # a quarter holds 8.04 GB of weights, but no cache and no pass
    with pytest.raises(InputError, match=r"needs about 9\.1 GB .* --set vllm_memory=0\.27,"):
        runs.make_trainer(config)
    assert guards.local_obstacles(config.model_copy(update={"vllm_memory": 0.27})) == []
    gpu.total_memory = 16 * GIB
    with pytest.raises(InputError, match="Use a larger GPU"):
        runs.make_trainer(config)
    assert hub.requests == []


@pytest.mark.parametrize(
    ("settings", "card", "message"),
    [
        ({"lora_targets": ["q_proj", "lm_head"]}, {}, "the output head takes no adapter"),
        ({"lora_targets": ["input_layernorm"]}, {}, "no matrix 'input_layernorm'"),
        ({"lora_targets": ["up_prj"]}, {}, "Did you mean 'up_proj'"),
        ({"vllm": True, "temperature": 2.5}, {}, "vLLM samples at 0.01 to 2"),
        ({"vllm": True, "temperature": 0.001}, {}, "vLLM samples at 0.01 to 2"),
        ({"vllm": True, "prompts": 400, "group": 16}, {}, "4,096 responses a step, not 6,400"),
        ({}, {"count": 2}, "One process sees 2 GPUs"),
        ({"dtype": "bfloat16"}, {"bfloat16": False}, "has no bfloat16"),
    ],
)
def test_a_preset_is_refused_before_the_hub_is_asked(gpu, hub, settings, card, message):
    vars(gpu).update(card)
    with pytest.raises(InputError, match=message):
        trl.download(runs.load_recipe("smollm2-grpo", device="cuda", **settings))
    assert hub.requests == []


EXPERTS = {"model_type": "mixtral", "num_local_experts": 2, "num_experts_per_tok": 1}


@pytest.mark.parametrize(
    ("described", "settings", "message"),
    [
        ({}, {"lora_targets": ["q_norm"]}, "no matrix 'q_norm'"),
        ({}, {"lora_targets": ["mlp"]}, "no matrix 'mlp'"),
        (EXPERTS, {"lora_dropout": 0.1}, "PEFT cannot adapt .* lora_dropout=0"),
        (
            {"tie_word_embeddings": True},
            {"lora_targets": ["embed_tokens"], "vllm": True, "device": "cuda"},
            "would change the head too",
        ),
        ({"vocab_size": 10**9}, {"vllm": True, "device": "cuda"}, "vLLM needs about"),
    ],
)
def test_another_model_is_refused_from_its_config_alone(
    small, gpu, hub, tiny_qwen, described, settings, message
):
    files = {path.name: path.read_bytes() for path in tiny_qwen.iterdir()}
    files["config.json"] = json.dumps(json.loads(files["config.json"]) | described).encode()
    hub.publish("someone/tiny", files, "c" * 40)
    with pytest.raises(InputError, match=message):
        trl.download(small("grpo", model="someone/tiny", **settings))
    assert hub.downloads == ["config.json"]


def test_a_model_whose_config_was_checked_is_then_fetched_whole(small, hub, tiny_qwen):
    hub.publish("someone/tiny", {p.name: p.read_bytes() for p in tiny_qwen.iterdir()}, "c" * 40)
    targets = ["embed_tokens", "layers.1.self_attn.q_proj"]
    trainer = runs.make_trainer(small("sft", model="someone/tiny", lora_targets=targets))
    before = {name: weight.clone() for name, weight in trainer.state().items()}
    trainer.step()
    moved = [name for name in before if not torch.equal(before[name], trainer.state()[name])]
    assert all(any(target in name for name in moved) for target in targets)


def test_pefts_name_for_every_layer_is_the_default(small):
    assert small("sft", lora_targets=["all-linear"]) == small("sft", lora_targets="all-linear")
    assert small("sft", lora_targets=["all-linear"]) == small("sft")


@pytest.mark.parametrize(
    ("installed", "message"),
    [
        ({"trl": "1.21.0"}, r"trl 1\.21\.0 is installed, .* trl>=1\.20,<1\.21\. .*pip install"),
        ({"trl": "1.9.2"}, r"trl 1\.9\.2 is installed"),
        (
            {"vllm": "0.36.0+cu130"},
            r'TRL supports vllm<0\.36.*"trl\[vllm\]>=1\.20,<1\.21" "torch==',
        ),
    ],
)
def test_an_untested_version_is_refused_with_the_command(gpu, hub, monkeypatch, installed, message):
    monkeypatch.setattr(packages, "version", lambda name: installed.get(name) or version(name))
    with pytest.raises(InputError, match=message):
        trl.download(runs.load_recipe("smollm2-grpo", vllm=True, device="cuda"))
    assert hub.requests == []


def test_a_missing_vllm_is_installed_through_trl_and_keeps_torch(gpu, hub, monkeypatch):
    monkeypatch.setattr(packages, "find_spec", lambda name: None)
    [obstacle] = guards.local_obstacles(runs.load_recipe("smollm2-grpo", vllm=True, device="cuda"))
    assert f'"trl[vllm]>=1.20,<1.21" "torch=={torch.__version__.split("+")[0]}"' in obstacle


@pytest.mark.parametrize(
    "settings",
    [
        *({key: 2_000_000} for key in ("group", "prompts", "max_tokens", "micro_batch", "epochs")),
        *({key: 2_000_000} for key in ("minibatches", "eval_samples", "lora_rank", "lora_alpha")),
        *({key: 10**30} for key in ("top_k", "warmup")),
        {"prompts": 4096, "group": 4096},
        {"reward_weights": {"x" * 100_000: 1}},
        {"model": "x" * 4000},
        {"model": "x/" + "y" * 4000},
        {"lora_targets": ["x" * 4000]},
    ],
    ids=lambda settings: " ".join(settings),
)
def test_a_size_past_its_limit_gets_a_short_refusal(settings, hub):
    with pytest.raises(InputError, match=next(iter(settings))) as refusal:
        trl.download(runs.load_recipe("smollm2-grpo", **settings))
    assert len(str(refusal.value)) < 400 and hub.requests == []


def test_the_sizes_of_large_published_runs_are_within_the_limits():
    sizes = {"prompts": 512, "group": 512, "max_tokens": 131_072, "minibatches": 16}
    config = runs.load_recipe("qwen3-4b-countdown", **sizes, lora_rank=1024, eval_samples=1024)
    assert trl.trl_arguments(config)["generation_batch_size"] == 512 * 512
