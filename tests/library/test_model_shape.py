import pytest

from rl_core import maths
from rl_core.errors import InputError
from rl_core.lm.memory import ModelShape, Workload, estimate_memory

QWEN3_4B = ModelShape(151936, 2560, 36, 9728, 32, 8, 128, tied=True)
WORK = {"rows": 2, "prompt_tokens": 100, "response_tokens": 900}


@pytest.mark.parametrize("tied", [True, False])
def test_the_counts_match_a_model_from_transformers_and_peft(tied):
    transformers, peft = pytest.importorskip("transformers"), pytest.importorskip("peft")
    sizes = {"vocab_size": 50, "hidden_size": 16, "intermediate_size": 40, "num_hidden_layers": 2}
    heads = {"num_attention_heads": 4, "num_key_value_heads": 2, "head_dim": 6}
    config = transformers.Qwen3Config(**sizes, **heads, tie_word_embeddings=tied)
    model, shape = transformers.Qwen3ForCausalLM(config), ModelShape.from_config(config.to_dict())
    estimate = estimate_memory(shape, Workload(**WORK, rank=3, targets=("q_proj", "down_proj")))
    assert estimate.weights == sum(p.nbytes for p in model.parameters() if p.dim() == 2)
    model = peft.get_peft_model(model, peft.LoraConfig(r=3, target_modules=["q_proj", "down_proj"]))
    assert estimate.adapter == sum(p.nbytes for p in model.parameters() if p.requires_grad)


def test_qwen3_4b_has_the_sizes_of_a_real_run():
    estimate = estimate_memory(QWEN3_4B, Workload(**WORK, sampled_rows=8, value_bytes=2))
    assert estimate.adapter == pytest.approx(132_187_888, rel=1e-3)  # a rank 16 adapter's file
    assert QWEN3_4B.parameters == pytest.approx(4.02e9, rel=1e-3)
    assert estimate.cache >= 8 * 1000 * 147_456  # 36 layers of 8 keys and 8 values, 128 wide


def test_the_lessons_sum_agrees_with_the_full_estimate():
    estimate = estimate_memory(QWEN3_4B, Workload(**WORK, value_bytes=2))
    assert maths.training_bytes(QWEN3_4B.parameters, estimate.adapter // 4, 10, 100, 50, 2) == {
        "weights": estimate.weights + estimate.adapter,
        "gradients": estimate.gradients,
        "optimiser": estimate.optimiser,
        "activations": 4000,
    }


@pytest.mark.parametrize(
    ("change", "part", "grows"),
    [
        ({"rows": 4}, "activations", True),
        ({"prompt_tokens": 200}, "activations", True),
        ({"response_tokens": 2000}, "activations", True),
        ({"dropout": True}, "activations", True),
        ({"checkpointing": True}, "activations", False),
        ({"sampled_rows": 8}, "cache", True),
        ({"rank": None}, "gradients", True),
        ({"value_bytes": 2}, "weights", False),
        ({"four_bit": True}, "weights", False),
        ({"optimiser_bytes": 2}, "optimiser", False),
    ],
)
def test_each_setting_moves_its_part(change, part, grows):
    usual, changed = (estimate_memory(QWEN3_4B, Workload(**w)) for w in (WORK, WORK | change))
    difference = getattr(changed, part) - getattr(usual, part)
    assert difference > 0 if grows else difference < 0


def test_a_config_of_another_family_is_refused():
    with pytest.raises(InputError, match=r"config.json: no 'hidden_size'"):
        ModelShape.from_config({"vocab_size": 50257, "n_embd": 768})
