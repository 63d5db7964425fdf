import json
import math
import os
import shutil
import socket
import subprocess
import sys

import pytest
import safetensors.torch
import torch

from rl_core import recipes, runs
from rl_core.adapters import trl
from rl_core.adapters.trl.data import examples_sha256, load_data, rows_of_step
from rl_core.adapters.trl.estimate import estimate_mb
from rl_core.algorithms import TrainerConfig
from rl_core.errors import CodeError, InputError
from rl_core.files import read_json_lines
from rl_core.lesson import Lesson
from rl_core.lm.real import packages
from rl_core.runs.inspection import evaluate_run, find_faults
from rl_core.seeding import derive_seed

METHODS = ["sft", "dpo", "grpo"]


def train(config, folder, **options):
    return runs.train(runs.make_trainer(config), folder, **options)


def weights(trainer):
    return {name: w.clone() for name, w in trainer.state().items() if name.startswith("model.")}


def adapter(run):
    return safetensors.torch.load_file(run / "adapter/adapter_model.safetensors")


@pytest.mark.parametrize(
    ("method", "settings"),
    [
        ("sft", {}),
        ("dpo", {}),
        ("grpo", {"kl_weight": 0.1, "epochs": 2, "minibatches": 2, "micro_batch": 2}),
        ("grpo", {"average": "token", "gradient_checkpointing": True, "lora_dropout": 0.1}),
    ],
)
def test_our_steps_give_the_weights_of_trls_own_loop(small, method, settings):
    from datasets import Dataset
    from transformers import TrainerCallback

    config = small(method, steps=3, schedule="cosine", warmup=1, **settings)
    ours, theirs = runs.make_trainer(config), runs.make_trainer(config)
    start = weights(ours)
    for _ in range(3):
        ours.step()

    class SameRandomness(TrainerCallback):
        def on_step_begin(self, args, state, control, **_):
            step, update = divmod(state.global_step, args.max_steps // 3)
            if update == 0:
                torch.manual_seed(derive_seed(0, "training, process 0", step))

    loop = theirs.trl
    loop.add_callback(SameRandomness())
    loop.optimizer = loop.lr_scheduler = None
    if method == "grpo":
        rows = [
            {"prompt": theirs.data.train[r]["prompt"], "row": r} for r in rows_of_step(0, 0, 3, 3)
        ]
        loop.train_dataset, loop.shuffle_dataset = Dataset.from_list(rows), False
    else:
        loop.train_dataset = loop.train_dataset.select(
            rows_of_step(0, 0, 12, len(loop.train_dataset))
        )
        loop.args.train_sampling_strategy = "sequential"
    loop.train()
    torch.testing.assert_close(weights(ours), weights(theirs), rtol=0, atol=1e-6)
    assert all((weights(ours)[name] - start[name]).abs().max() > 1e-3 for name in start)


@pytest.mark.parametrize("method", METHODS)
def test_a_run_resumed_after_its_first_pass_equals_an_unbroken_one(small, method, tmp_path):
    # GRPO has 3 problems and the others 36 rows, so the first pass ends with step 3.
    size = {"minibatches": 2} if method == "grpo" else {"batch": 12, "micro_batch": 6}
    config = small(method, steps=6, lora_dropout=0.1, eval_every=2, **size)
    whole = train(config, tmp_path / "whole")
    assert train(config, tmp_path / "parts", until=4)["status"] == "stopped"
    parts = runs.resume(tmp_path / "parts")
    for key in ("status", "weights_sha256", "evaluations", "budget", "data"):
        assert parts[key] == whole[key]
    for name in ("metrics.jsonl", "samples.jsonl", "adapter/adapter_model.safetensors"):
        assert (tmp_path / "parts" / name).read_bytes() == (tmp_path / "whole" / name).read_bytes()
    assert evaluate_run(tmp_path / "parts", {})["held_out"] == whole["after"]
    assert find_faults(tmp_path / "parts", parts) == []


def test_sft_and_dpo_learn_what_the_rows_prefer(small, tmp_path):
    sft = train(small("sft", steps=6), tmp_path / "sft")
    assert sft["after"]["loss"] < 0.8 * sft["before"]["loss"]
    dpo = train(small("dpo", steps=4), tmp_path / "dpo")
    assert dpo["before"]["loss"] == pytest.approx(math.log(2), abs=1e-6)  # policy = reference
    assert dpo["after"]["accuracy"] == 1 and dpo["after"]["margin"] > 0


def test_grpo_learns_a_given_reward_and_counts_its_work(small, tmp_path):
    seen = []

    def says_yes(response, problem):
        seen.append(problem.target)
        return response.count("yes")

    trainer = runs.make_trainer(small("grpo", steps=12, group=64, micro_batch=64), reward=says_yes)
    card = runs.train(trainer, tmp_path / "run")
    rows = read_json_lines(tmp_path / "run/metrics.jsonl")
    assert rows[-1]["reward"] > 2 * rows[0]["reward"] > 0
    sampled = read_json_lines(tmp_path / "run/samples.jsonl")
    assert len(seen) == 12 * 64 + sum(row["split"] == "held_out" for row in sampled)
    assert card["custom_parts"] == {"reward": "says_yes"}
    assert card["budget"]["updates"] == 12
    assert card["budget"]["generated_tokens"] == sum(64 * row["length"] for row in rows)
    assert card["budget"]["processed_tokens"] > 2 * card["budget"]["generated_tokens"]


def test_a_reward_that_is_not_a_number_fails_the_run(small, tmp_path):
    trainer = runs.make_trainer(small("grpo"), reward=lambda *_: math.nan)
    with pytest.raises(CodeError, match=r"(?s)gave nan, not a finite number.*response: "):
        runs.train(trainer, tmp_path / "run")
    assert runs.read_card(tmp_path / "run")["status"] == "failed"


def test_peft_opens_the_exported_adapter(small, tiny_qwen, tmp_path):
    from peft import AutoPeftModelForCausalLM

    trainer = runs.make_trainer(small("sft"))
    card = runs.train(trainer, tmp_path / "run")
    opened = AutoPeftModelForCausalLM.from_pretrained(tmp_path / "run/adapter")
    tokens = torch.tensor([[1, 5, 12, 2]])
    torch.testing.assert_close(opened(tokens).logits, trainer.model.eval()(tokens).logits)
    with opened.disable_adapter():
        assert not torch.allclose(opened(tokens).logits, trainer.model(tokens).logits)
    assert (card["model"]["kind"], card["model"]["path"]) == ("local", str(tiny_qwen))
    assert "revision" not in card["model"] and "trl" in card["versions"]


def test_each_setting_changes_the_weights_or_what_is_measured(small):
    def effect(method, **settings):
        trainer = runs.make_trainer(small(method, **settings))
        trainer.step(), trainer.step()
        return runs.card.weights_sha256(trainer)

    several = {"epochs": 2, "clip": 0.01}
    trained = {
        "sft": {
            "seed": 1,
            "system_prompt": "no",
            "thinking": True,
            "lora_rank": 3,
            "lora_alpha": 8,
            "lora_dropout": 0.5,
            "lora_targets": ["v_proj"],
            "dtype": "bfloat16",
            "learning_rate": 0.01,
            "schedule": "constant",
            "warmup": 1,
            "batch": 2,
        },
        "dpo": {"beta": 1.0},
        "grpo": {
            "reward_weights": {"format": -1},
            "prompts": 2,
            "group": 4,
            "max_tokens": 5,
            "temperature": 0.5,
            "top_p": 0.7,
            "top_k": 9,
            "mask_truncated": True,
            "advantages": "centred",
            "average": "constant",
            "kl_weight": 1.0,
            "minibatches": 2,
            "epochs": 2,
        },
    }
    for method, changes in trained.items():
        usual = effect(method)
        assert [key for key in changes if effect(method, **{key: changes[key]}) == usual] == []
    clipped = {"loss": "gspo", "clip": 0.5, "clip_high": 0.5}
    usual = effect("grpo", **several)
    assert all(effect("grpo", **several | {key: value}) != usual for key, value in clipped.items())

    figures = runs.make_trainer(small("grpo", eval_samples=8, eval_problems=3)).evaluate()
    assert figures["problems"] == 3 and "pass@8" in figures
    # Other tests hold the rest: what needs CUDA, what only saves memory, and the data's settings.
    others = {"qlora", "optimiser", "vllm", "vllm_memory", "gradient_checkpointing", "micro_batch"}
    others |= {"model", "task", "data", "data_sha256", "phases", "eval_samples", "eval_problems"}
    others |= {"max_length", "max_too_long", "prompt_column", "answer_column", "match", "shots"}
    others |= {"train_difficulty", "eval_difficulty"}
    own = {*trl.TRLGRPOConfig.model_fields, *trl.TRLDPOConfig.model_fields} - {"trainer"}
    own -= {*TrainerConfig.model_fields, "eval_split"} - {"seed"}
    assert own == {*others, *clipped, *(key for changes in trained.values() for key in changes)}


def test_micro_batches_and_checkpointing_leave_the_result_alone(small):
    def after(**settings):
        trainer = runs.make_trainer(small("sft", **settings))
        return trainer.step(), trainer.model.is_activation_checkpointing, trainer.trl.args

    usual, lean = after(micro_batch=4), after(micro_batch=1, gradient_checkpointing=True)
    assert (usual[1], lean[1], lean[2].gradient_accumulation_steps) == (False, True, 4)
    for key in ("loss", "gradient_norm"):
        assert lean[0][key] == pytest.approx(usual[0][key], rel=1e-5)


@pytest.mark.parametrize(
    "name", [name for name in recipes.shipped() if runs.load_recipe(name).trainer.startswith("trl")]
)
def test_each_shipped_recipe_takes_a_step_when_scaled_down(name, tiny_qwen, puzzles, pairs):
    sums = [{"question": f"{n} + 1 ?", "answer": f"#### {n + 1}"} for n in range(5)]
    (gsm8k := pairs.with_name("sums.jsonl")).write_text("\n".join(map(json.dumps, sums)))
    config = runs.load_recipe(name)
    data = {"countdown": puzzles, "gsm8k": gsm8k, None: pairs}.get(config.task)
    down = {"model": str(tiny_qwen), "data": data and str(data), "device": "cpu"}
    down |= {"dtype": "float32", "optimiser": "adamw", "eval_problems": 1}
    if config.method == "grpo":
        down |= {"vllm": False, "max_tokens": 2, "prompts": 1}
    trainer = runs.make_trainer(runs.load_recipe(name, **down))
    assert math.isfinite(trainer.step()["loss"]) and trainer.evaluate()["problems"] == 1


def test_a_model_without_a_chat_template_gets_a_plain_one(small, tiny_qwen, tmp_path):
    (base := tmp_path / "base").mkdir()
    for path in tiny_qwen.iterdir():
        if path.suffix != ".jinja":
            (base / path.name).write_bytes(path.read_bytes())
    trainer = runs.make_trainer(small("sft", model=str(base)))
    row = trainer.trl.train_dataset[0]
    learned = [token for token in row["labels"] if token != -100]
    assert trainer.tokenizer.decode(learned).split() == [
        *row["completion"][0]["content"].split(),
        "</s>",
    ]


LAUNCHED = """
import sys
from rl_core.cli import app
for command in sys.argv[1:]:
    app(command.split(), standalone_mode=False)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="torch's launcher needs libuv, absent there")
def test_two_processes_under_accelerate_train_one_run(small, tmp_path):
    for method in ("grpo", "sft"):
        (tmp_path / f"{method}.yaml").write_text(small(method, steps=3).model_dump_json())
    (tmp_path / "commands.py").write_text(LAUNCHED)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = str(free.getsockname()[1])
    launch = [sys.executable, "-m", "accelerate.commands.launch", "--multi_gpu"]
    launch += [
        "--num_processes",
        "2",
        "--main_process_ip",
        "127.0.0.1",
        "--main_process_port",
        port,
    ]
    commands = ["train sft.yaml --out sft", "train grpo.yaml --out whole"]
    commands += ["train grpo.yaml --out parts --until 2", "resume parts"]
    paths = os.pathsep.join([str(packages.ROOT), os.environ.get("PYTHONPATH", "")])
    loopback = {"GLOO_SOCKET_IFNAME": "lo" if sys.platform == "linux" else "lo0"}
    done = subprocess.run(
        [*launch, "commands.py", *commands],
        cwd=tmp_path,
        env=os.environ | loopback | {"PYTHONPATH": paths, "HF_HUB_OFFLINE": "1"},
        capture_output=True,
        text=True,
        timeout=600,
    )
    assert done.returncode == 0, done.stderr
    assert done.stdout.count("Completed at step 3") == 3  # each run is reported once
    whole, parts = (runs.read_card(tmp_path / name) for name in ("whole", "parts"))
    assert whole["processes"] == 2
    assert whole["start_weights_sha256"] != whole["weights_sha256"] == parts["weights_sha256"]
    rows = read_json_lines(tmp_path / "parts/metrics.jsonl")
    assert [row["step"] for row in rows] == [1, 2, 3]
    assert whole["budget"]["generated_tokens"] == sum(8 * row["length"] for row in rows)
    # SFT draws no samples, so half a batch each must come to what one process learns from it all.
    train(small("sft", steps=3), tmp_path / "alone")
    torch.testing.assert_close(
        adapter(tmp_path / "sft"), adapter(tmp_path / "alone"), rtol=0, atol=1e-4
    )


def test_a_trainer_of_one_process_refuses_a_launcher(tmp_path, monkeypatch):
    monkeypatch.setenv("RANK", "1")
    monkeypatch.setenv("WORLD_SIZE", "2")
    with pytest.raises(InputError, match="a launcher started 2"):
        train(runs.load_recipe("bandit-ucb"), tmp_path)


@pytest.mark.download
def test_smollm2_trains_for_two_steps(tmp_path):
    config = runs.load_recipe("smollm2-grpo", steps=2, eval_problems=4)
    trl.download(config)
    # Two steps may well meet no right answer, and tied rewards would move nothing.
    card = runs.train(runs.make_trainer(config, reward=lambda text, _: -len(text)), tmp_path)
    assert (card["status"], card["step"], card["after"]["problems"]) == ("completed", 2, 4)
    assert card["weights_sha256"] != card["start_weights_sha256"]
    assert card["model"]["revision"] == "12fd25f77366fa6b3b4b768ec3050bf629380bac"
    assert find_faults(tmp_path, card) == []


def test_the_recorded_run_gains_what_the_manual_says_within_its_estimate():
    (card,) = Lesson("L12", "en").recorded("smollm2-grpo")
    assert card["after"]["pass@1"] - card["before"]["pass@1"] >= 0.3
    config = runs.load_recipe("smollm2-grpo")
    data = load_data(config)
    assert card["data"]["held_out_sha256"] == examples_sha256(data.held_out)
    assert 1 <= estimate_mb(config, None, data)["total"] / card["peak_memory_mb"] <= 1.5


def test_rewards_see_that_the_chat_template_opened_the_thinking(small, tiny_qwen, tmp_path):
    base = shutil.copytree(tiny_qwen, tmp_path / "base")
    with (base / "chat_template.jinja").open("a") as template:
        template.write("{% if add_generation_prompt %}<think>\n{% endif %}")
    seen = []

    def reward(response, problem):
        seen.append(response)
        return 0.0

    trainer = runs.make_trainer(small("grpo", model=str(base)), reward=reward)
    trainer.step()
    evaluated = trainer.respond([trainer.data.train[0]["prompt"]])[0].text
    assert seen and all(text.startswith("<think>") for text in [*seen, evaluated])
