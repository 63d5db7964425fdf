import io
import json
import shutil
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from rl_core import devices, runs
from rl_core import hub as hub_module
from rl_core.adapters import trl
from rl_core.adapters.trl import guards, kinds
from rl_core.adapters.trl.data import load_data, rows_of_step
from rl_core.cli import app
from rl_core.errors import InputError
from rl_core.lm.real import models

COMMIT = "c" * 40


@pytest.fixture
def large_model(hub, tiny_qwen, monkeypatch):
    """The tiny model on the hub, with the limit of consent lowered to below its size."""
    monkeypatch.setattr(hub_module, "WITHOUT_CONSENT", 1000)
    files = {path.name: path.read_bytes() for path in tiny_qwen.iterdir()}
    hub.publish("someone/tiny", files | {"pytorch_model.bin": b"x", "onnx/a.json": b"x"}, COMMIT)
    return "someone/tiny"


def parquet(rows):
    import pyarrow.parquet

    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows), file := io.BytesIO())
    return file.getvalue()


def test_a_large_download_needs_consent_and_then_no_network(small, large_model, hub, tmp_path):
    (recipe := tmp_path / "r.yaml").write_text(small("sft", model=large_model).model_dump_json())
    command = ["train", str(recipe), "--until", "1", "--out", str(tmp_path / "run")]
    refused = CliRunner().invoke(app, command).exception
    assert isinstance(refused, InputError) and "is a download of 0 MB. To agree" in str(refused)
    assert not hub.downloads and not (tmp_path / "run").exists()

    assert CliRunner().invoke(app, [*command, "--yes"]).exit_code == 0
    assert "model.safetensors" in hub.downloads
    assert not {"pytorch_model.bin", "onnx/a.json"} & {*hub.downloads}
    card = runs.read_card(tmp_path / "run")
    assert card["model"] == {"kind": "hub", "repo_id": large_model, "revision": COMMIT}
    assert card["config"]["model"] == f"{large_model}@{COMMIT}"

    hub.requests.clear()
    runs.make_trainer(small("sft", model=large_model))
    assert runs.resume(tmp_path / "run")["status"] == "completed"
    assert hub.requests == []


@pytest.mark.parametrize("answer", ["y\n", "\n"])
def test_a_terminal_is_asked(large_model, hub, answer, monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", typed := io.StringIO(answer))
    monkeypatch.setattr(typed, "isatty", lambda: True, raising=False)
    refusal = guards.failure(lambda: models.fetch(large_model))
    assert "MB. Fetch it? [y/N]" in capsys.readouterr().err
    assert bool(hub.downloads) == (answer == "y\n") == (not refusal)


def test_a_download_that_was_cut_short_is_finished(large_model):
    repository = models.locate(large_model)
    (repository.fetch(agreed=True) / "model.safetensors").unlink()
    assert repository.cached() is None
    assert (repository.fetch(agreed=True) / "model.safetensors").is_file()


def test_a_cache_that_holds_only_the_config_is_not_taken_for_the_model(large_model):
    from huggingface_hub import hf_hub_download

    hf_hub_download(large_model, "config.json")
    assert models.locate(large_model).cached() is None


def test_a_chat_template_that_refuses_the_prompts_is_explained(small, tiny_qwen, tmp_path):
    model = shutil.copytree(tiny_qwen, tmp_path / "model")
    (model / "chat_template.jinja").write_text("{{ raise_exception('no system role') }}")
    with pytest.raises(InputError, match=r"template refuses these prompts \(no system role"):
        runs.make_trainer(small("grpo", model=str(model)))


def test_a_revision_that_the_hub_does_not_confirm_is_refused(large_model, hub):
    with pytest.raises(InputError, match=f"the hub offers {COMMIT}"):
        models.fetch(f"{large_model}@{'d' * 40}")
    with pytest.raises(InputError, match="someone/absent is not in the cache"):
        models.fetch("someone/absent")
    assert not hub.downloads


@pytest.mark.parametrize(
    "option", [{"qlora": True}, {"vllm": True}, {"optimiser": "paged_adamw_8bit"}]
)
def test_what_needs_cuda_says_so_before_any_download(small, large_model, hub, option, monkeypatch):
    monkeypatch.setattr(devices, "fault", lambda name: None if name == "cpu" else "no driver")
    for start in (runs.make_trainer, trl.download):
        with pytest.raises(InputError, match=f"CUDA is needed .* --set {next(iter(option))}="):
            start(small("grpo", model=large_model, **option))
    assert hub.requests == []


def test_the_options_for_cuda_are_arguments_that_trl_has():
    from trl import GRPOConfig

    arguments = trl.trl_arguments(runs.load_recipe("qwen3-4b-countdown", vllm_memory=0.4))
    built = GRPOConfig(**arguments | {"gradient_checkpointing": None}, use_cpu=True)
    assert (built.use_vllm, built.vllm_gpu_memory_utilization) == (True, 0.4)
    assert (built.optim.value, built.steps_per_generation) == ("paged_adamw_8bit", 4)
    assert built.get_warmup_steps(built.max_steps) == 24


def test_without_the_extra_recipes_load_and_training_names_the_command(tmp_path):
    script = """
import sys
from rl_core import runs
from rl_core.cli import main
runs.load_recipe("qwen3-4b-countdown")
extras = {"trl", "transformers", "peft", "datasets", "accelerate", "huggingface_hub"}
assert not extras & sys.modules.keys()
sys.modules.update(dict.fromkeys(extras))  # from here on, as if they were not installed
sys.argv[1:] = ["train", "smollm2-grpo"]
main()
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == 2, done.stderr
    assert "-m pip install" in done.stderr and "[laptop]" in done.stderr


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"model": "smollm2"}, "Did you mean 'smollm2-135m'"),
        ({"model": "."}, "has no config.json"),
        ({"model": "~nobody0/model"}, "is not a folder"),
        ({"data": "~nobody0/rows.jsonl"}, "there is no file"),
        ({"data": "absent.jsonl"}, "there is no file absent.jsonl"),
        ({"micro_batch": 3}, r"batch \(4\) must be a multiple of micro_batch \(3\)"),
        ({"lora_targets": ["q_proj", "v_prog"]}, "Did you mean 'v_proj'"),
        ({"max_length": 2}, "36 of the 36 train rows are longer than 2 tokens"),
        ({"data": None}, "nothing to learn from"),
    ],
)
def test_bad_settings_are_explained(small, settings, message):
    with pytest.raises(InputError, match=message):
        runs.make_trainer(small("dpo", **settings))


def test_preflight_finds_a_misspelt_target(small):
    right = kinds.preflight(small("sft", lora_targets=["q_proj"]), {"memory_gb": 100})
    wrong = kinds.preflight(small("sft", lora_targets=["q_prog"]), {"memory_gb": 100})
    assert right["obstacles"] == []
    assert wrong["obstacles"] == [
        "lora_targets: the model has no matrix 'q_prog'. Did you mean 'q_proj'?"
    ]


def test_a_download_must_fit_on_the_disk_of_the_cache(small, large_model, tmp_path, monkeypatch):
    usage = shutil.disk_usage(tmp_path)
    monkeypatch.setattr(
        shutil, "disk_usage", lambda path: usage._replace(free=0 if path == tmp_path else 10**12)
    )
    [obstacle] = kinds.preflight(small("sft", model=large_model), {"memory_gb": 100})["obstacles"]
    assert "do not fit" in obstacle


def test_a_malformed_row_is_reported_with_its_line(small, pairs):
    pairs.write_text(pairs.read_text() + '{"prompt": "1", "chosen": "yes", "rejected": [3]}\n')
    with pytest.raises(InputError, match=r"pairs\.jsonl:41: 'rejected' must be text"):
        runs.make_trainer(small("dpo"))


def test_ultrafeedbacks_rows_from_the_hub_read_as_plain_ones_do(small, pairs, hub):
    def chat(prompt, response):
        return [{"content": prompt, "role": "user"}, {"content": response, "role": "assistant"}]

    rows = [
        row | {key: chat(row["prompt"], row[key]) for key in ("chosen", "rejected")}
        for row in map(json.loads, pairs.read_text().splitlines())
    ]
    files = {
        f"data/{name}_prefs-00000-of-00001.parquet": parquet(rows) for name in ("train", "test")
    }
    hub.publish("HuggingFaceH4/ultrafeedback_binarized", files, COMMIT)
    data = load_data(small("dpo", data="ultrafeedback"))
    assert data[:2] == load_data(small("dpo"))[:2]
    assert hub.downloads == ["data/train_prefs-00000-of-00001.parquet"]
    assert f"@{COMMIT}/" in data.source.setting
    assert load_data(small("dpo", data=data.source.setting)) == data


def test_gsm8ks_test_split_is_fetched_only_to_report_on(hub):
    def rows(split):
        return parquet([{"question": f"{split} {n}?", "answer": f"#### {n}"} for n in range(20)])

    files = {f"main/{split}-00000-of-00001.parquet": rows(split) for split in ("train", "test")}
    hub.publish("openai/gsm8k", files, COMMIT)
    tuning = load_data(runs.load_recipe("qwen3-0.6b-gsm8k"))
    assert (len(tuning.train), len(tuning.held_out), len(hub.downloads)) == (18, 2, 1)
    report = load_data(runs.load_recipe("qwen3-0.6b-gsm8k", eval_split="test"))
    assert report.train == tuning.train
    assert {example["problem"].question[:4] for example in report.held_out} == {"test"}


@pytest.mark.parametrize("prefix", ["", "my_"])
def test_a_malformed_gsm8k_test_row_is_reported_with_its_file_and_line(tmp_path, prefix):
    rows = [json.dumps({"question": f"{n}?", "answer": f"#### {n}"}) for n in range(3)]
    (train := tmp_path / f"{prefix}train.jsonl").write_text("\n".join(rows))
    (tmp_path / f"{prefix}test.jsonl").write_text(rows[0] + '\n\n{"question": "Why?"}')
    with pytest.raises(InputError, match=rf"{prefix}test\.jsonl:3: 'answer' is missing"):
        load_data(runs.load_recipe("qwen3-0.6b-gsm8k", data=str(train), eval_split="test"))


@pytest.mark.parametrize("kind", ["addition", "countdown", "countdown alone", "rows"])
def test_no_problem_is_in_two_splits(small, puzzles, kind):
    def key(example):
        return tuple(sorted(example["prompt"][-1]["content"].replace("?", "").split()))

    if kind == "countdown alone":
        puzzles.with_name("held_out.jsonl").unlink()
    settings = {"task": "addition", "data": None} if kind == "addition" else {}
    method = "dpo" if kind == "rows" else "grpo"
    dev, test = (
        load_data(small(method, eval_split=split, eval_problems=999, **settings))
        for split in ("dev", "test")
    )
    splits = [set(map(key, part)) for part in (dev.train, dev.held_out, test.held_out)]
    assert dev.train == test.train and all(splits)
    assert len(set.union(*splits)) == sum(map(len, splits))


@given(seed=st.integers(0, 99), batch=st.integers(1, 9), rows=st.integers(1, 9))
def test_each_pass_meets_each_row_once(seed, batch, rows):
    met = [row for step in range(rows) for row in rows_of_step(seed, step, batch, rows)]
    passes = [met[start : start + rows] for start in range(0, len(met), rows)]
    assert all(sorted(one) == list(range(rows)) for one in passes)
