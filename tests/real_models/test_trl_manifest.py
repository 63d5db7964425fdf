import hashlib
import json
import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from rl_core import devices, runs
from rl_core.adapters.trl import manifest_settings, rewards, trl_arguments
from rl_core.adapters.trl.manifest_schema import Manifest
from rl_core.cli import app
from rl_core.errors import InputError
from rl_core.runs.inspection import find_faults
from rl_core.tasks.countdown import parsing

REVISION = "1cfa9a7208912126459214e8b04321603b3df60c"
PHASE = {"scheduler_end_step": 480, "max_completion_length": 3072}
# The Qwen3-4B experiment, as a training script of its own described it.
FOREIGN = {
    "schema_version": 1,
    "task": "countdown_rlvr_initial_phase",
    "model": {"kind": "hub", "repo_id": "Qwen/Qwen3-4B", "revision": REVISION},
    "training_data": {"path": "data/countdown/train.jsonl", "samples": 1024, "sha256": "a" * 64},
    "system_prompt": "식을 찾으세요.",
    "training_phases": [
        {"name": "초기", "start_step": 1, "end_step": 120, **PHASE},
        {"name": "재개", "start_step": 121, "end_step": 480, **PHASE},
    ],
    "runtime": {"packages": {"torch": "2.11.0+cu130"}},
    "lora": {
        "r": 16,
        "lora_alpha": 32,
        "lora_dropout": 0.05,
        "target_modules": [f"{name}_proj" for name in ("q", "k", "v", "o", "gate", "up", "down")],
    },
    "rewards": {
        "functions": ["format_rewards", "expression_rewards", "correctness_rewards"],
        "weights": [0.3, 0.2, 0.5],
    },
    "grpo": {
        "seed": 42,
        "per_device_train_batch_size": 2,
        "gradient_accumulation_steps": 4,
        "steps_per_generation": 4,
        "generation_batch_size": 8,
        "num_generations": 8,
        "max_completion_length": 3072,
        "temperature": 0.6,
        "top_p": 0.95,
        "top_k": 20,
        "mask_truncated_completions": True,
        "use_vllm": True,
        "vllm_mode": "colocate",
        "vllm_gpu_memory_utilization": 0.25,
        "learning_rate": 5e-06,
        "lr_scheduler_type": "SchedulerType.COSINE",
        "warmup_steps": 0.05,
        "optim": "OptimizerNames.PAGED_ADAMW_8BIT",
        "beta": 0.001,
        "epsilon": 0.2,
        "loss_type": "grpo",
        "bf16": True,
        "gradient_checkpointing": True,
        "chat_template_kwargs": {"enable_thinking": True},
        "model_init_kwargs": {"dtype": "bfloat16", "revision": REVISION},
        "max_steps": 480,
    },
}


@pytest.fixture
def foreign(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = tmp_path / "run.json"
    path.write_text(json.dumps(FOREIGN, indent="\t", ensure_ascii=False), encoding="utf-8")
    return path


@pytest.fixture
def scaled_down(tiny_qwen, puzzles):
    settings = {"model": str(tiny_qwen), "data": str(puzzles), "max_tokens": 12, "vllm": False}
    settings |= {"device": "cpu", "dtype": "float32", "optimiser": "adamw", "eval_problems": 1}
    return settings | {"temperature": 1, "micro_batch": 8, "learning_rate": 0.01, "steps": 7}


@pytest.fixture
def stopped(small, tmp_path):
    runs.train(runs.make_trainer(small("grpo")), tmp_path / "run", until=1)
    return tmp_path / "run"


def test_the_manifest_and_the_shipped_recipe_are_one_experiment(foreign):
    read, shipped = runs.load_recipe(foreign), runs.load_recipe("qwen3-4b-countdown")
    different = {key for key, value in read if value != getattr(shipped, key)}
    assert different <= {"data_sha256", "system_prompt", "phases", "checkpoint_every"} | {
        "eval_every",
        "eval_problems",
    }
    assert [phase.end_step for phase in read.phases] == [p.end_step for p in shipped.phases]
    respelt = {"lr_scheduler_type": "cosine", "optim": "paged_adamw_8bit"}
    asked = FOREIGN["grpo"] | respelt
    del asked["steps_per_generation"], asked["model_init_kwargs"]
    assert trl_arguments(read).items() >= asked.items()


@pytest.mark.parametrize("end", [2, 5], ids=["in the first pass", "after the first pass"])
def test_two_phases_give_the_adapter_of_one_unbroken_run(foreign, scaled_down, end, tmp_path):
    config = runs.load_recipe(foreign, **scaled_down, **{"phases.0.end_step": end})
    whole = runs.train(runs.make_trainer(config), tmp_path / "whole", until=7)
    first = runs.train(runs.make_trainer(config), tmp_path / "phases")
    assert (first["status"], first["step"], whole["status"]) == ("stopped", end, "completed")
    second = runs.resume(tmp_path / "phases")
    hashes = whole["start_weights_sha256"], first["weights_sha256"], second["weights_sha256"]
    assert len(set(hashes)) == 3
    adapters = [
        tmp_path / name / "adapter/adapter_model.safetensors" for name in ("whole", "phases")
    ]
    assert adapters[0].read_bytes() == adapters[1].read_bytes()
    assert (tmp_path / f"whole/checkpoints/step-0000000{end}").is_dir()


@pytest.mark.parametrize("method", ["sft", "dpo", "grpo"])
def test_a_runs_manifest_lists_its_files_and_makes_the_same_run(small, method, tmp_path):
    config = small(method, phases=[{"name": "하나", "end_step": 1}, {"name": "둘", "end_step": 2}])
    card = runs.train(runs.make_trainer(config), run := tmp_path / "run")
    written = json.loads((run / "manifest.json").read_bytes())
    assert written.keys() >= FOREIGN.keys() - {"grpo"} | {method}
    data = Path(config.data).read_bytes()
    assert written["training_data"]["sha256"] == hashlib.sha256(data).hexdigest()
    state = (run / "checkpoints/step-00000001/state.safetensors").read_bytes()
    listed = {"bytes": len(state), "sha256": hashlib.sha256(state).hexdigest()}
    assert written["checkpoint"]["files"]["state.safetensors"] == listed
    assert written["phase"]["name"] == "하나"
    assert written["training_phases"][1]["resume_from_checkpoint"] == "checkpoint-1"
    again = runs.train(runs.make_trainer(runs.load_recipe(run / "manifest.json")), tmp_path / "2")
    assert again["weights_sha256"] == card["weights_sha256"]


@given(
    sizes=st.fixed_dictionaries(
        dict.fromkeys(("steps", "epochs", "minibatches", "micro_batch"), st.integers(1, 3))
    ),
    average=st.sampled_from(["response", "token", "constant"]),
    advantages=st.sampled_from(["normalised", "centred"]),
    processes=st.integers(1, 2),
)
def test_trls_arguments_read_back_as_the_settings(sizes, average, advantages, processes):
    chosen = sizes | {"average": average, "advantages": advantages, "prompts": 9, "epochs": 2}
    config = runs.load_recipe("smollm2-grpo", **chosen, loss="gspo", clip_high=0.3)
    sections = {"grpo": trl_arguments(config, processes), "lora": config.lora_arguments()}
    sections |= {"runtime": {"processes": processes}, "training_phases": []}
    settings, _ = manifest_settings.settings_of(Manifest(**FOREIGN | sections))
    assert trl_arguments(type(config)(**settings), processes) == sections["grpo"]
    assert settings.items() >= chosen.items()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"loss_type": "grpo"', '"loss_type": "sapo"', "grpo.loss_type: 'sapo' is not supported"),
        ('"epsilon"', '"epsilom"', "grpo.epsilom: not supported. Did you mean 'epsilon'"),
        ('"colocate"', '"server"', "only 'colocate' is supported"),
        ('"top_p": 0.95', '"top_p": 2', "top_p is 2"),
        ('"r": 16', '"use_dora": true, "r": 16', "lora.use_dora is not supported"),
        ('"max_steps": 480', '"max_steps": "many"', "grpo.max_steps is wrong"),
        ('"schema_version": 1', '"schema_version": 2', "not supported by this rl_core"),
        ('"task": "countdown', '"task": "chess', "there is no task 'chess"),
        ('"seed": 42,', '"seed": 42,,', "not valid JSON"),
        ('"seed": 42,', '"seed": 7, "seed": 42,', "seed: given twice"),
        ('"max_steps": 480', '"max_steps": true', "it should be a number"),
        ('"hub"', '"Hub"', "model.kind is 'Hub', which is not supported"),
    ],
)
def test_what_cannot_be_honoured_is_refused_with_its_line(foreign, old, new, message):
    text = foreign.read_text(encoding="utf-8")
    foreign.write_text(text.replace(old, new), encoding="utf-8")
    line = text.count("\n", 0, text.index(old)) + 1
    with pytest.raises(InputError, match=f"run.json:{line}: .*{message}"):
        runs.load_recipe(foreign)


@pytest.mark.parametrize(
    "change",
    [
        {"grpo": FOREIGN["grpo"] | {"loss_type": "x" * 50_000}},
        {"grpo": FOREIGN["grpo"] | {"x" * 50_000: 1}},
        {"grpo": FOREIGN["grpo"] | {"max_steps": "x" * 50_000}},
        {"grpo": FOREIGN["grpo"] | {"num_generations": 10**4000}},
        {"rewards": {"functions": ["x" * 50_000], "weights": [1]}},
        {"rewards": {"functions": ["format_rewards"] * 2, "weights": [1, 2]}},
        {"training_phases": [{}] * 20_000},
    ],
)
def test_a_large_fault_gets_a_short_refusal(foreign, change):
    foreign.write_text(json.dumps(FOREIGN | change))
    with pytest.raises(InputError, match=r"^run\.json:1: ") as refusal:
        runs.load_recipe("run.json")
    assert len(str(refusal.value)) < 1000


def test_a_manifest_as_an_editor_saved_it_is_the_same_run(foreign):
    clean = runs.load_recipe(foreign)
    text = foreign.read_text("utf-8").replace(": 1,", ': "1",').replace(": 480", ': "480"')
    foreign.write_text(text, "utf-8-sig", newline="\r\n")
    assert runs.load_recipe(foreign) == clean


def test_a_manifest_that_contradicts_itself_is_refused(foreign):
    text = foreign.read_text(encoding="utf-8")
    foreign.write_text(text.replace(REVISION, "main", 1), encoding="utf-8")
    with pytest.raises(InputError, match=r"it is not model\.revision"):
        runs.load_recipe(foreign)
    for old, new in (('step": 121', 'step": 130'), ('length": 3072', 'length": 2048')):
        foreign.write_text(text.replace(old, new, 1), encoding="utf-8")
        with pytest.raises(InputError, match="training_phases"):
            runs.load_recipe(foreign)


def test_set_takes_our_names_and_the_manifests(foreign):
    config = runs.load_recipe(foreign, **{"grpo.max_steps": 8, "lora.r": 4, "max_tokens": 16})
    assert (config.steps, config.lora_rank, config.max_tokens) == (8, 4, 16)
    assert [(phase.name, phase.end_step) for phase in config.planned_phases()] == [("초기", 8)]
    flat = runs.load_recipe(foreign, **{"grpo.lr_scheduler_type": "constant"})
    assert (flat.schedule, flat.warmup) == ("constant", 0)
    with pytest.raises(InputError, match=r"override of .*Did you mean 'steps'"):
        runs.load_recipe(foreign, stesp=3)


@pytest.mark.parametrize(
    ("key", "value", "message"),
    [
        ("model.revison", "main", "Did you mean 'revision'"),
        ("training_data.samples", 5, "no run depends on this key"),
        ("training_phases.1.max_completion_length", 16, "Make it 3072"),
        ("rewards.weights", [0, 0, 0], "every weight is 0"),
        ("lora.r", 0, "lora_rank is 0"),
    ],
)
def test_an_override_that_would_do_nothing_is_refused(foreign, key, value, message):
    with pytest.raises(InputError, match=f"^override of .*{message}"):
        runs.load_recipe(foreign, **{key: value})


def test_overrides_may_restate_a_phase_or_name_another_model(foreign):
    phases = {"training_phases.0.end_step": 4, "training_phases.1.start_step": 5}
    config = runs.load_recipe(foreign, **phases, **{"model.repo_id": "someone/else"})
    assert (config.phases[0].end_step, config.model) == (4, "someone/else")
    assert runs.load_recipe(foreign, **{"model.path": "mine"}).model == "mine"


def test_a_fault_in_the_second_phase_has_that_phases_line(foreign):
    text = foreign.read_text(encoding="utf-8").replace('step": 121', 'step": 130')
    foreign.write_text(text, encoding="utf-8")
    line = text.count("\n", 0, text.index('step": 130')) + 1
    with pytest.raises(InputError, match=f"run.json:{line}: .*should start at step 121"):
        runs.load_recipe(foreign)


def test_our_own_manifest_says_nothing_twice(stopped):
    thinking = {"grpo.chat_template_kwargs.enable_thinking": True}
    assert runs.load_recipe(stopped / "manifest.json", **thinking).thinking


def test_preflight_outlines_a_manifest_and_lists_every_obstacle(foreign, hub, monkeypatch):
    monkeypatch.setattr(devices, "fault", lambda name: None if name == "cpu" else "no driver")
    hub.publish("Qwen/Qwen3-4B", {"config.json": b"{}"}, revision=REVISION)
    result = CliRunner().invoke(app, ["preflight", "run.json"])
    assert result.exit_code == 1 and not hub.downloads
    for words in (
        REVISION,
        "초기: steps 1 to 120 of 480, from the model",
        "재개: steps 121 to 480 of 480, from checkpoint-120",
        "Obstacle: CUDA is needed for vLLM and a paged optimiser",
        f"train.jsonl with sha256 {'a' * 64}",
        "activations",
        "2 to clear first",
    ):
        assert words in result.output


def test_resume_refuses_changed_data(stopped, puzzles):
    puzzles.write_bytes(b"\n".join(puzzles.read_bytes().splitlines()[1:]))
    with pytest.raises(InputError, match=r"train\.jsonl has changed"):
        runs.resume(stopped)


def test_resume_refuses_other_weights_and_records_another_verifier(stopped, monkeypatch, caplog):
    with pytest.raises(InputError, match="changing reward_weights"):
        runs.resume(stopped, settings={"reward_weights": {"correct": 1}})
    source = rewards.inspect.getsource
    monkeypatch.setattr(
        rewards.inspect, "getsource", lambda code: source(code) + "#" * (code is parsing)
    )
    [change] = runs.resume(stopped)["changes"]
    assert (change["step"], change["setting"]) == (1, "rewards.implementation_sha256")
    assert "the verifier has changed" in caplog.text


def test_resume_refuses_a_changed_model(small, tiny_qwen, tmp_path):
    model = shutil.copytree(tiny_qwen, tmp_path / "model")
    runs.train(runs.make_trainer(small("sft", model=str(model))), tmp_path / "run", until=1)
    weights = model / "model.safetensors"
    weights.write_bytes(weights.read_bytes()[:-4] + bytes(4))
    with pytest.raises(InputError, match="its model changed"):
        runs.resume(tmp_path / "run")


def test_resume_refuses_changed_checkpoint_files_until_they_are_removed(stopped):
    for name in ("state.safetensors", "checkpoint.json"):
        path = stopped / "checkpoints/step-00000001" / name
        path.write_bytes((content := path.read_bytes()) + b" ")
        assert any(name in fault for fault in find_faults(stopped, runs.read_card(stopped)))
        with pytest.raises(InputError, match=f"{name}: missing, or changed"):
            runs.resume(stopped)
        path.write_bytes(content)
    shutil.rmtree(path.parent)
    assert runs.resume(stopped)["status"] == "completed"
