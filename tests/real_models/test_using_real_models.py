"""`ask` and `export`, held to the trainer's own model, to PEFT and to plain transformers."""

import json
import shutil

import pytest
import torch
from typer.testing import CliRunner

from rl_core import runs
from rl_core.cli import app
from rl_core.errors import InputError
from rl_core.runs.checkpoints import load_checkpoint, newest_first, save_checkpoint

transformers = pytest.importorskip("transformers")
peft = pytest.importorskip("peft")
PROMPTS = ["3 ?", "1 2 no", "7"]


@pytest.fixture(autouse=True)
def _short_responses(monkeypatch):
    monkeypatch.setattr("rl_core.lm.real.asking._MAX_TOKENS", 8)


def command(*arguments, typed=None):
    arguments = [*map(str, arguments), "--json"]
    printed = CliRunner().invoke(app, arguments, input=typed, catch_exceptions=False).stdout
    return [json.loads(line) for line in printed.splitlines()]


def trained(config, run, **options):
    parts = {"reward": lambda text, _: text.count("yes")} if config.method == "grpo" else {}
    runs.train(trainer := runs.make_trainer(config, **parts), run, **options)
    return trainer


def opened(folder, **options):
    model = transformers.AutoModelForCausalLM.from_pretrained(folder, **options)
    return model, transformers.AutoTokenizer.from_pretrained(folder)


def said(model, tokenizer, text, **options):
    inputs = tokenizer(text, return_tensors="pt", return_token_type_ids=False)
    tokens = model.generate(**inputs, **options)[0, inputs.input_ids.shape[1] :]
    return tokenizer.decode(tokens, skip_special_tokens=True)


def posed(tokenizer, prompt, before=(), **options):
    chat = [*before, {"role": "user", "content": prompt}]
    return tokenizer.apply_chat_template(
        chat, tokenize=False, add_generation_prompt=True, **options
    )


def variant(tiny_qwen, folder, **changes):
    shutil.copytree(tiny_qwen, folder)
    torch.manual_seed(1)
    shape = transformers.AutoConfig.from_pretrained(folder, **changes)
    transformers.AutoModelForCausalLM.from_config(shape).save_pretrained(folder)
    return folder


@pytest.mark.parametrize("method", ["sft", "dpo", "grpo"])
def test_ask_and_the_export_answer_as_the_trained_adapter_does(
    small, tiny_qwen, tmp_path, pairs, puzzles, method
):
    shutil.copytree(tiny_qwen, base := tmp_path / "base")
    own = {"do_sample": True, "temperature": 9.0, "no_repeat_ngram_size": 2, "eos_token_id": 2}
    (base / "generation_config.json").write_text(json.dumps(own))
    config = small(method, model=str(base), system_prompt="no 5", thinking=True, learning_rate=0.1)
    trainer = trained(config, run := tmp_path / "run")
    pairs.unlink(), puzzles.unlink()

    model, tokenizer = opened(tiny_qwen)
    texts = [f"think <s> system no 5 </s> <s> user {p} </s> <s> assistant " for p in PROMPTS]
    before = [said(model, tokenizer, text, max_new_tokens=8) for text in texts]
    model = peft.PeftModel.from_pretrained(model, run / "adapter")
    after = [said(model, tokenizer, text, max_new_tokens=8) for text in texts]
    assert before != after

    rows = command("ask", run, typed="\n\n".join(PROMPTS))
    assert [(row["before"], row["after"]) for row in rows] == [*zip(before, after, strict=True)]
    assert [trainer.ask(prompt) for prompt in PROMPTS] == after

    (written,) = command("export", run, out := tmp_path / "내 모델/new")
    assert (written["step"], written["system_prompt"], written["notes"]) == (2, "no 5", [])
    assert not [name for name in written["files"] if "adapter" in name]
    shutil.rmtree(base), shutil.rmtree(run)
    model, tokenizer = opened(out)
    assert [posed(tokenizer, prompt) for prompt in PROMPTS] == texts
    assert [said(model, tokenizer, text) for text in texts] == after
    pipeline = transformers.pipeline("text-generation", str(out), device="cpu")
    (piped,) = pipeline([{"role": "user", "content": PROMPTS[0]}])
    assert piped["generated_text"][-1]["content"].strip() == after[0]


def test_the_rows_system_prompt_is_kept_as_text_and_a_caller_may_replace_it(small, tmp_path):
    system = '답만 "쓰세요" 🙂\n\t{{ 1 + 1 }} %} {% raw %} {# it\'s \\n \\\x07'
    rows = [{"system": system, "prompt": f"{n} ?", "completion": "yes"} for n in range(40)]
    (data := tmp_path / "rows.jsonl").write_text("\n".join(map(json.dumps, rows)))
    trained(small("sft", data=str(data), steps=1), tmp_path / "run")
    command("export", tmp_path / "run", tmp_path / "out")
    _, tokenizer = opened(tmp_path / "out")
    assert posed(tokenizer, "1") == f"<s> system {system} </s> <s> user 1 </s> <s> assistant "
    mine = posed(tokenizer, "1", [{"role": "system", "content": "no"}], enable_thinking=True)
    assert mine == "think <s> system no </s> <s> user 1 </s> <s> assistant "


@pytest.mark.parametrize(
    ("settings", "stays_tied"),
    [
        ({"lora_targets": ["embed_tokens", "q_proj"]}, False),
        ({"dtype": "bfloat16", "learning_rate": 1e-4}, True),  # too little for bfloat16 to hold
    ],
)
def test_merging_keeps_the_whole_update_and_adds_nothing(
    small, tiny_qwen, tmp_path, settings, stays_tied
):
    base = variant(tiny_qwen, tmp_path / "base", tie_word_embeddings=True)
    trained(small("sft", model=str(base), **settings), tmp_path / "run")
    command("export", tmp_path / "run", tmp_path / "out")
    tokens, merged = torch.arange(3, 15)[None], opened(tmp_path / "out")[0]
    frozen = opened(base, dtype=settings.get("dtype", "float32"))[0].float()
    untrained = frozen(tokens).logits
    wanted = peft.PeftModel.from_pretrained(frozen, tmp_path / "run/adapter")(tokens).logits
    assert (merged(tokens).logits - wanted).norm() < 0.01 * (untrained - wanted).norm()
    assert merged.config.tie_word_embeddings == stays_tied


def test_a_gpu_run_of_a_users_task_opens_with_neither(small, tmp_path):
    trainer = runs.make_trainer(small("grpo", steps=1))
    elsewhere = {"device": "cuda", "vllm": True, "qlora": True, "task": "registered-elsewhere"}
    runs.train(trainer, run := tmp_path / "run")
    checkpoint, card = load_checkpoint(run), runs.read_card(run)
    card["config"] |= elsewhere
    shutil.rmtree(run / "checkpoints")
    save_checkpoint(run, checkpoint._replace(card=checkpoint.card | {"config": card["config"]}))
    (run / "card.json").write_text(json.dumps(card))
    trainer.record(run, newest_first(run)[0], card)
    assert command("ask", run, "3 ?")[0]["after"] == trainer.ask("3 ?")
    assert "4-bit" in command("export", run, tmp_path / "out")[0]["notes"][0]


def test_a_killed_run_exports_its_newest_checkpoint_and_not_its_older_adapter(small, tmp_path):
    config = small("sft", steps=4, checkpoint_every=1)
    trained(config, run := tmp_path / "run", until=1)

    def kill(row):
        if row["step"] == 3:
            raise SystemExit

    with pytest.raises(SystemExit):
        runs.resume(run, on_step=kill)
    (written,) = command("export", run, tmp_path / "out")
    assert "step 3 of 4" in written["notes"][0]
    tokens, unbroken = torch.arange(3, 15)[None], trained(config, tmp_path / "other", until=3)
    logits = opened(tmp_path / "out")[0](tokens).logits
    torch.testing.assert_close(logits, unbroken.model(tokens).logits, atol=1e-4, rtol=1e-4)


def test_export_replaces_nothing_and_leaves_nothing_when_it_fails(
    small, tiny_qwen, tmp_path, monkeypatch
):
    base = variant(tiny_qwen, tmp_path / "base", max_position_embeddings=32)
    trained(small("sft", model=str(base), steps=1), run := tmp_path / "run")
    (out := tmp_path / "exports/out").mkdir(parents=True)

    def refused(message, target=out, kind=InputError):
        files = sorted(tmp_path.rglob("*"))
        with pytest.raises(kind, match=message):
            command("export", run, target)
        assert sorted(tmp_path.rglob("*")) == files

    refused("is in use", run)
    refused("is in use", run / "card.json")
    refused("Choose another folder", run / "card.json/inside")
    with monkeypatch.context() as patch:

        def full(*_, **__):
            raise OSError("No space left on device")

        patch.setattr(transformers.PreTrainedTokenizerBase, "save_pretrained", full)
        refused("No space", kind=OSError)
    for path, message in [
        (run / "adapter/adapter_model.safetensors", "adapter_model.safetensors: missing, or"),
        (newest_first(run)[0] / "state.safetensors", "state.safetensors: missing, or"),
        (base / "model.safetensors", "has changed since the run began"),
    ]:
        content = path.read_bytes()
        path.write_bytes(content[:-1] + bytes([content[-1] ^ 1]))
        refused(message)
        path.write_bytes(content)
    with pytest.raises(InputError, match="the model reads 32"):
        command("ask", run, "1 " * 40)
    command("export", run, out)
    assert [path.name for path in out.parent.iterdir()] == ["out"]
    (usual := tmp_path / "usual").touch()
    assert {path.stat().st_mode for path in out.iterdir()} == {usual.stat().st_mode}


def test_yes_fetches_a_model_that_has_left_the_cache(small, tiny_qwen, tmp_path, hub, monkeypatch):
    hub.publish("own/tiny", {p.name: p.read_bytes() for p in tiny_qwen.iterdir()}, "a" * 40)
    trainer = trained(small("sft", model="own/tiny", steps=1), run := tmp_path / "run")
    monkeypatch.setattr("rl_core.hub.WITHOUT_CONSENT", 10)
    for arguments in (["export", run, tmp_path / "out"], ["ask", run, "3 ?"]):
        shutil.rmtree(tmp_path / "cache")
        with pytest.raises(InputError, match="--yes"):
            command(*arguments)
        (result,) = command(*arguments, "--yes")
    assert result["after"] == trainer.ask("3 ?")
