"""Settings are used as they were given, or refused quickly and briefly."""

import pytest

from rl_core import runs
from rl_core.cli.common import parse_settings
from rl_core.errors import InputError
from rl_core.lm import load_model, save_model


@pytest.mark.parametrize(
    "text",
    ["Finish with ## 3", "a: b", "007", "yes", "[draft] 안녕", "'quoted'", " x ", "{a}", "*"],
)
def test_a_text_setting_is_the_text_as_typed(text):
    config = runs.load_recipe("smollm2-grpo", **parse_settings([f"system_prompt={text}"]))
    assert config.system_prompt == text


def test_other_settings_are_values_and_null_clears_an_optional_one():
    typed = ["seed=0011", "task=null", "lora_targets=[a, b]", "qlora=true", "phases.0.name=1e3"]
    assert [*parse_settings(typed).values()] == [11, None, ["a", "b"], True, "1e3"]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("system_prompt: Finish with #### 3", ":4: system_prompt would be cut"),
        ("phases: " + "[" * 4000, ":4: nested over 32 deep"),
        ("seed: 1:30", ":4: seed is '1:30'"),
        ("seed: " + "x" * 500_000, ":4: seed is 'xxx"),
    ],
    ids=["hashes", "nesting", "minutes", "long"],
)
def test_a_recipes_slip_gets_a_short_message_with_its_line(line, said, tmp_path):
    (tmp_path / "a.yaml").write_text(f"trainer: trl_sft\nsteps: 1\nmodel: m\n{line}\ndata: a.csv\n")
    with pytest.raises(InputError, match=said) as refusal:
        runs.load_recipe(tmp_path / "a.yaml")
    assert len(str(refusal.value)) < 400


def test_a_recipes_leading_zeros_are_decimal(tmp_path):
    (tmp_path / "a.yaml").write_text("trainer: group\nsteps: 020  ## a comment\n")
    assert runs.load_recipe(tmp_path / "a.yaml").steps == 20


@pytest.mark.parametrize(
    ("recipe", "key"),
    [
        ("countdown-grpo", "group"),
        ("countdown-grpo", "prompts"),
        ("calculator-grpo", "max_turns"),
        ("countdown-sft", "batch"),
        ("countdown-reward", "pairs"),
        ("tiny-grpo", "architecture.width"),
        ("cartpole-ppo", "envs"),
        ("cartpole-dqn", "width"),
        ("cliff-q", "eval_episodes"),
    ],
)
def test_a_size_with_too_many_zeros_is_refused_with_its_limit(recipe, key):
    with pytest.raises(InputError, match=f"{key} is 2000000.*less than or equal to"):
        runs.load_recipe(recipe, **{key: 2_000_000})


def test_resuming_keeps_a_model_file_that_the_user_replaced(tmp_path):
    runs.train(runs.make_trainer(runs.load_recipe("tiny-sft", steps=3)), tmp_path, until=1)
    runs.resume(tmp_path, until=2)
    assert len([*tmp_path.glob("*.safetensors")]) == 1
    save_model(load_model(), tmp_path / "model.safetensors")
    theirs = (tmp_path / "model.safetensors").read_bytes()
    runs.resume(tmp_path)
    assert [path.read_bytes() for path in tmp_path.glob("model.changed-*")] == [theirs]
