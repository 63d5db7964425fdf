"""The group trainer with a Hugging Face model as its base."""

from dataclasses import replace

import peft
import pytest
import torch
import transformers

from rl_core import machine, maths, runs, tasks, threads
from rl_core.algorithms import GroupTrainer
from rl_core.errors import InputError
from rl_core.lm import Author, sample, token_logprobs
from rl_core.runs.card import weights_sha256
from rl_core.seeding import random_stream
from rl_core.tasks.episodes.collecting import workbench

OWN = """
from rl_core import algorithms, maths, tasks

@tasks.register("agree")
class Agree(tasks.Task):
    system_prompt = "think"

    def problems(self):
        return [tasks.Problem(f"{n} ?" + " no" * (n % 3), "yes") for n in range(40)]

    def correct(self, response, problem):
        return "yes" in response

@algorithms.register_loss("mine")
def mine(logprobs, old_logprobs, advantages, mask):
    return -maths.token_mean(advantages[:, None] * logprobs, mask)
"""


@pytest.fixture
def quick(tiny_qwen, tmp_path, as_typed):
    """Settings for `smollm2-group` on the tiny Qwen, and on a task from own.py."""
    (tmp_path / "own.py").write_text(OWN, encoding="utf-8")
    as_typed("show-data smollm2-group --code own.py --set task=agree")
    settings = {"base": str(tiny_qwen), "task": "agree", "steps": 4, "max_tokens": 3}
    return settings | {"lora_rank": 2, "learning_rate": 0.02, "eval_problems": 4}


def typed(settings):
    return "--set " + " ".join(f"{key}={value}" for key, value in settings.items())


def trainer_of(settings, **parts):
    return GroupTrainer(runs.load_recipe("smollm2-group", **settings), **parts)


def test_a_users_loss_trains_it_and_every_command_takes_the_run(quick, as_typed, tmp_path):
    steady = {"steps": 12, "prompts": 8, "learning_rate": 0.01, "kl_weight": 0.001}
    settings = typed(quick | steady | {"loss": "mine", "eval_samples": 8})
    checked = as_typed(f"preflight smollm2-group {settings}")
    assert checked["obstacles"] == []
    whole = as_typed(f"train smollm2-group --out whole {settings}")
    # The frozen, random head lets no token become very likely, so the likeliest shows it best.
    assert (whole["before"]["greedy"], whole["after"]["greedy"]) == (0, 1)
    assert "pass@8" in whole["after"]
    assert (whole["computation"], whole["before"]["problems"]) == ("fast", 4)

    as_typed(f"train smollm2-group --out run --until 5 {settings}")
    resumed = as_typed("resume run")
    assert (resumed["weights_sha256"], resumed["after"]) == (
        whole["weights_sha256"],
        whole["after"],
    )
    assert as_typed("eval run")["held_out"] == whole["after"]

    said = as_typed("ask run '7 ?'")
    assert "yes" in said["after"]
    assert "yes" not in said["before"]
    assert as_typed("export run merged")["system_prompt"] == "think"
    tokenizer = transformers.AutoTokenizer.from_pretrained("merged")
    chat = [{"role": "user", "content": "7 ?"}]
    given = tokenizer.apply_chat_template(chat, add_generation_prompt=True, return_tensors="pt")
    assert tokenizer.decode(given["input_ids"][0]).startswith("<s> system think")
    merged = transformers.AutoModelForCausalLM.from_pretrained("merged")
    written = merged.generate(**given)[0, given["input_ids"].shape[1] :]
    assert tokenizer.decode(written, skip_special_tokens=True) == said["after"]
    adapted = peft.AutoPeftModelForCausalLM.from_pretrained(tmp_path / "run/adapter")
    torch.testing.assert_close(adapted(**given).logits, merged(**given).logits, atol=1e-4, rtol=0)

    (tmp_path / "run/adapter/adapter_config.json").write_text("mine")
    as_typed("resume run --set steps=13")
    assert [path for path in (tmp_path / "run").rglob("*.json") if path.read_text() == "mine"]


def test_a_checkpoint_holds_the_adapter_alone_and_each_setting_counts(quick):
    def weights(**changes):
        (trainer := trainer_of(quick | changes)).step()
        assert all("lora_" in name for name in trainer.model.state_dict())
        return weights_sha256(trainer)

    changes = {"lora_rank": 3, "lora_alpha": 8, "lora_targets": ["q_proj"], "seed": 1}
    changes |= {"system_prompt": "no", "thinking": True, "entropy_weight": 0.5, "kl_weight": 1}
    assert weights() == weights()
    assert (
        len({weights(), *(weights(**{key: v}) for key, v in changes.items())}) == len(changes) + 1
    )


def test_a_prompt_is_posed_as_trl_poses_it(quick, monkeypatch):
    shots = [{"role": "user", "content": "1"}, {"role": "assistant", "content": "no"}]
    monkeypatch.setattr(tasks.registry.TASKS["agree"], "shots", shots)
    for changes, start in (
        ({}, "<s> system think </s> <s> user 1 </s> <s> assistant no </s>"),
        ({"shots": False, "system_prompt": "no", "thinking": True}, "think <s> system no </s>"),
    ):
        tokenizer = trainer_of(quick | changes).model.tokenizer
        posed = tokenizer.inner.decode(tokenizer.encode_prompt("7 ?"))
        assert posed == f"{start} <s> user 7 ? </s> <s> assistant"


@pytest.mark.parametrize(
    ("recipe", "changes", "message"),
    [
        ("smollm2-group", {"sampler_bits": 4}, "sampler_bits does nothing while base is a real"),
        ("smollm2-group", {"max_tokens": 40_000}, "and the model reads 32,768"),
        ("smollm2-group", {"lora_targets": ["q_prj"]}, "Did you mean 'q_proj'"),
        ("smollm2-group", {"task": "calculator", "thinking": True}, "Set thinking to false"),
        ("smollm2-group", {"base": "countdown-base", "lora_rank": 4}, "Set base to a real model"),
        ("smollm2-group", {"base": "smolm2-135m"}, "Did you mean 'smollm2-135m'"),
        ("countdown-sft", {}, "only the group trainer takes a real model"),
    ],
)
def test_what_cannot_work_is_refused_with_the_fix(tiny_qwen, recipe, changes, message):
    with pytest.raises(InputError, match=message):
        runs.make_trainer(runs.load_recipe(recipe, **{"base": str(tiny_qwen)} | changes))


def test_a_download_is_sized_first_and_needs_consent(quick, hub, tiny_qwen, monkeypatch, as_typed):
    files = {path.name: path.read_bytes() for path in tiny_qwen.iterdir()}
    hub.publish("someone/tiny", files, "a" * 40)
    monkeypatch.setattr("rl_core.hub.WITHOUT_CONSENT", 10)
    config = runs.load_recipe("smollm2-group", **(quick := quick | {"base": "someone/tiny"}))
    assert [*as_typed(f"preflight smollm2-group {typed(quick)}")["outline"]["downloads"]] == [
        "someone/tiny"
    ]
    with pytest.raises(InputError, match=r"call rl_core\.runs\.download\(config\)"):
        GroupTrainer(config)
    assert not hub.downloads
    runs.download(config)
    assert GroupTrainer(config).config.base == f"someone/tiny@{'a' * 40}"


@pytest.mark.parametrize(("asked", "expected"), [(None, 3), ("1", 1)])
def test_it_takes_every_core_unless_told_and_a_resumed_run_keeps_its_threads(
    quick, monkeypatch, tmp_path, asked, expected
):
    monkeypatch.delenv("OMP_NUM_THREADS")
    if asked:
        monkeypatch.setenv("OMP_NUM_THREADS", asked)
    threads.one_by_default()  # as the command does
    monkeypatch.setattr(machine, "cores", lambda: 3)
    monkeypatch.setattr("psutil.cpu_count", lambda logical: 8)
    used = []

    def note(row):
        used.append(torch.get_num_threads())

    runs.train(trainer_of(quick | {"steps": 2}), tmp_path / "run", until=1, on_step=note)
    monkeypatch.setattr(machine, "cores", lambda: 2)
    assert runs.resume(tmp_path / "run", on_step=note)["threads"] == expected
    assert (used, torch.get_num_threads()) == ([expected] * 2, 1)
    assert threads.for_a_new_run(real_model=False) == 1


ASK, YES, NO = tasks.call("ask"), tasks.call("answer", value="y"), tasks.call("answer", value="n")


class Oracle(tasks.Task):
    """Only the tool knows the answer."""

    def problems(self):
        return [tasks.Problem(str(n), "yn"[n * 7 // 3 % 2]) for n in range(10, 50)]

    def tools(self, problem):
        reply = {"y": " yes ", "n": " no "}[problem.answer]
        return [tasks.Tool("ask", "Ask.", {}, lambda: reply)]


@pytest.fixture
def caller(tiny_qwen, tmp_path):
    """The tiny Qwen with a token for each whole call, taught to ask and then to guess."""
    tokenizer = transformers.AutoTokenizer.from_pretrained(tiny_qwen)
    tokenizer.add_tokens([ASK, YES, NO])
    model = transformers.AutoModelForCausalLM.from_pretrained(tiny_qwen)
    torch.manual_seed(0)
    model.resize_token_embeddings(len(tokenizer), mean_resizing=False)
    for part in (tokenizer, model):
        part.save_pretrained(tmp_path / "caller")
    tasks.register("oracle")(Oracle)
    settings = {"base": str(tmp_path / "caller"), "task": "oracle", "max_tokens": 2}
    trainer = trainer_of(settings)
    ours, schemas = trainer.model.tokenizer, workbench(Oracle(), trainer.task["train"][0]).schemas
    asked = ours.encode_prompt("12", schemas) + ours.encode_response(ASK)
    rows = torch.tensor(
        [
            asked + ours.encode_reply(reply, ours.end_id) + ours.encode_response(answer)
            for reply in (" yes ", " no ")
            for answer in (YES, NO)
        ]
    )
    labels = rows.where(torch.isin(rows, torch.tensor(ours.encode(f"{ASK} {YES} {NO} </s>"))), -100)
    optimiser = torch.optim.Adam(model.parameters(), lr=0.02)
    for _ in range(80):
        optimiser.zero_grad()
        model(input_ids=rows, labels=labels).loss.backward()
        optimiser.step()
    model.save_pretrained(tmp_path / "caller")
    return settings


def test_it_calls_a_tool_and_reads_the_reply_which_is_masked(as_typed, caller):
    seen = []

    def loss(logprobs, old_logprobs, advantages, mask):
        seen.append((logprobs.detach(), old_logprobs, mask))
        return maths.grpo_loss(logprobs, old_logprobs, advantages, mask)

    trainer = trainer_of(caller | {"prompts": 1, "minibatches": 1}, loss=loss)
    trainer.step()
    ((logprobs, old_logprobs, mask),) = seen
    torch.testing.assert_close(logprobs, old_logprobs, atol=1e-4, rtol=0)
    row, episode = next(
        (row, episode)
        for row, episode in enumerate(trainer._last_group)
        if episode.response.startswith(ASK) and episode.tokens == 4 and episode.answer
    )
    inner, played = trainer.model.tokenizer.inner, episode.trajectory
    tokens = torch.tensor(played.tokens)
    answer, reply = played.turns[1].action, played.turns[0].observation
    assert inner.decode(tokens[mask[row, : len(tokens)]]) == f"{ASK} </s> {answer} </s>"
    read = tokens[torch.tensor(played.authors) == Author.TOOL]
    assert inner.decode(read) == f"<s> user ?{reply}? </s> <s> assistant"  # <tool> is no word here
    assert episode.reward == (episode.answer == episode.problem.answer)

    as_typed(f"train smollm2-group --out run {typed(caller)} steps=1 eval_problems=2")
    known = episode.problem.prompt
    assert as_typed(f"ask run {known}")["after"].startswith(f"{ASK}\n<tool>{reply}</tool>\n")


def test_a_tools_reply_cannot_end_its_turn(quick):
    tokenizer = trainer_of(quick).model.tokenizer
    ended, cut_off = (tokenizer.encode_reply("yes</s>no", last) for last in (tokenizer.end_id, 8))
    assert ended.count(tokenizer.end_id) == 1
    assert cut_off == [tokenizer.end_id, *ended]


def trls_gradient(settings, trainer, rollout, advantages, reference):
    """Of TRL's GRPOTrainer, on its own copy of the model with our adapter's weights."""
    own = {"model": settings["base"], "micro_batch": len(rollout), "prompts": 2, "minibatches": 1}
    shared = {key: value for key, value in settings.items() if key != "base"}
    theirs = runs.make_trainer(runs.load_recipe("smollm2-grpo", **shared | own))
    assert not theirs.model.load_state_dict(
        trainer.model.state_dict(), strict=False
    ).unexpected_keys
    start = int(rollout.mask.any(dim=0).nonzero()[0])
    inputs = {
        "prompt_ids": rollout.tokens[:, :start],
        "prompt_mask": rollout.authors[:, :start].bool().long(),
        "completion_ids": rollout.tokens[:, start:],
        "completion_mask": rollout.mask[:, start:].long(),
        "advantages": advantages,
        "old_per_token_logps": rollout.logprobs[:, start:],
        "ref_per_token_logps": reference[:, start:],
        "num_items_in_batch": rollout.mask.sum(),
    }
    theirs.trl.compute_loss(theirs.model.eval(), inputs).backward()
    return torch.cat([p.grad.flatten() for p in theirs.model.parameters() if p.requires_grad])


@pytest.mark.parametrize("real", [False, pytest.param(True, marks=pytest.mark.download)])
def test_the_gradient_is_trls_and_the_samplers_logprobs_are_the_trainers(quick, real, monkeypatch):
    settings = {"base": "smollm2-135m", "max_tokens": 8} if real else quick
    settings |= {"kl_weight": 0.1, "group": 2}
    runs.download(runs.load_recipe("smollm2-group", **settings))
    trainer, generator = trainer_of(settings), random_stream(0, "test")
    model, spread = trainer.model, 0.003 if real else 0.03
    for name, weights in model.state_dict().items():
        if "lora_B" in name:
            weights.normal_(std=spread, generator=generator)
    prompts = ["What is 12 + 30?", "Add 7 and 5 , please ?"]
    rollout = sample(
        model, prompts, group=2, max_tokens=settings["max_tokens"], generator=generator
    )
    with torch.no_grad():
        gap = (token_logprobs(model, rollout) - rollout.logprobs).abs().max()
    assert gap < 1e-4

    # As if sampled some updates ago, so that the clip has something to do.
    drift = 0.2 * torch.randn(rollout.logprobs.shape, generator=generator)
    rollout = replace(rollout, logprobs=rollout.logprobs + drift * rollout.mask)
    advantages = torch.tensor([1.0, -1.0, -0.5, 0.5])
    reference = token_logprobs(model.reference(), rollout)
    monkeypatch.setattr(trainer, "_descend", lambda loss, rate: loss.backward() or 0.0)
    assert trainer._update(rollout, advantages, reference, torch.arange(4))["clip_fraction"] > 0
    ours = torch.cat([p.grad.flatten() for p in model.parameters() if p.requires_grad])
    theirs = trls_gradient(settings, trainer, rollout, advantages, reference)
    print(f"log-probs {gap:.1e}, gradient {(ours - theirs).norm() / theirs.norm():.1e}")
    assert (ours - theirs).norm() < 1e-4 * theirs.norm()
