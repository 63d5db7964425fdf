"""What a card says, what may change in a run, and the commands that look at one."""

import json
import shutil

import pytest
import torch
from small_runs import SMALL, TRAINER
from typer.testing import CliRunner

from rl_core import devices, runs
from rl_core.algorithms.trainer import MemoryBound
from rl_core.cli import app
from rl_core.errors import InputError
from rl_core.files import read_json_lines
from rl_core.runs.inspection import evaluate_run
from rl_core.runs.memory import measure_memory
from rl_core.runs.recipe import trainer_for
from rl_core.tasks.countdown import Countdown, puzzles

pytestmark = pytest.mark.usefixtures("brief_evaluation")


def train(folder, recipe="cartpole-ppo", until=None, **changes):
    config = runs.load_recipe(recipe, **SMALL[recipe] | {"steps": 3} | changes)
    return runs.train(runs.make_trainer(config), folder, until=until)


def edit(path, change):
    value = json.loads(path.read_text())
    change(value)
    path.write_text(json.dumps(value))


def rl_core(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)))


@pytest.mark.parametrize("recipe", SMALL)
def test_every_recipe_stopped_and_resumed_equals_an_unbroken_run(recipe, check_resume):
    # These recipes' steps are slow, and they carry no replay buffer or open episode between them.
    sampling = TRAINER[recipe] in ("group", "agent", "rlhf", "distil", "expert", "process")
    check_resume(recipe, SMALL[recipe], steps=3 if sampling else 6)


def test_ppos_budget_is_what_a_hand_count_gives(tmp_path):
    # A step: 12 passes to act in 2 environments, 2 of the critic, and 2 in each of 2 updates.
    assert train(tmp_path, eval_every=1)["budget"] == {
        "updates": 3 * 2,
        "environment_steps": 3 * 2 * 12,
        "generated_tokens": None,
        "processed_tokens": None,
        "forward_passes": 3 * (12 + 2 + 2 * 2),
    }


def test_grpos_budget_is_what_a_hand_count_gives(tmp_path):
    # 4 prompts of 6 tokens are read once. Every group ties, so each update reads 1 blank token.
    assert train(tmp_path / "a", "countdown-grpo", max_tokens=1)["budget"] == {
        "updates": 3 * 2,
        "environment_steps": None,
        "generated_tokens": 3 * 32,
        "processed_tokens": 3 * (4 * 6 + 2),
        "forward_passes": 3 * (1 + 2),
    }
    card = train(tmp_path / "b", "countdown-grpo")
    rows = read_json_lines(tmp_path / "b/metrics.jsonl")
    assert card["budget"] == rows[-1]["spent"]
    assert card["budget"]["generated_tokens"] == sum(32 * row["length"] for row in rows)


def test_the_data_hashes_tell_a_split_and_an_order_apart(tmp_path):
    def differing(name, recipe="countdown-grpo", **changes):
        data = train(tmp_path / name, recipe, **changes)["data"]
        return {key for key, digest in data.items() if digest != usual[key]}

    usual = train(tmp_path / "usual", "countdown-grpo")["data"]
    assert differing("method", "countdown-rloo") == set()
    assert differing("seed", seed=1) == {"order_sha256"}
    assert differing("split", eval_split="dev") == {"held_out_sha256"}


@pytest.mark.parametrize(("gigabytes", "verdict"), [(0.01, "exceeded"), (500, "met")])
def test_a_memory_bound_is_met_exceeded_or_not_measured(tmp_path, gigabytes, verdict):
    memory = train(tmp_path, memory_bound={"process_gb": gigabytes, "gpu_gb": 6})["memory"]
    assert memory["bounds"] == {"process_gb": verdict, "gpu_gb": "not measured"}
    assert memory["cuda_allocated_mb"] is memory["cuda_reserved_mb"] is None


def test_a_gpu_bound_is_held_against_the_largest_reserve_of_any_resume(monkeypatch):
    monkeypatch.setattr(torch.cuda, "max_memory_allocated", lambda: 5e9)
    monkeypatch.setattr(torch.cuda, "max_memory_reserved", lambda: 5.5e9)
    card = {"device": "cuda", "peak_memory_mb": 0, "memory": {"cuda_reserved_mb": 6100}}
    assert measure_memory(card, MemoryBound(gpu_gb=6))["memory"] == {
        "cuda_allocated_mb": 5000,
        "cuda_reserved_mb": 6100,
        "bounds": {"gpu_gb": "exceeded"},
    }


def test_a_finished_run_can_be_made_longer_and_its_card_says_so(tmp_path, outcome):
    """This trainer has no schedule, so the result is that of a run planned at the new length."""
    train(tmp_path / "short", "cliff-q")
    runs.resume(tmp_path / "short", settings={"steps": 5}, until=4)
    card = runs.resume(tmp_path / "short", settings={"steps": 7})
    assert [(c["step"], c["from"], c["to"]) for c in card["changes"]] == [(3, 3, 5), (4, 5, 7)]
    planned = train(tmp_path / "long", "cliff-q", steps=7)
    assert all(
        card[key] == planned[key] for key in ("status", "config", "weights_sha256", "budget")
    )


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"steps": 2}, "not shrink"),
        ({"steps": "many"}, "override of .*steps is 'many'"),
        ({"width": 8}, "changing width"),
        ({"env": "Acrobot-v1"}, "changing env"),
        ({"trainer": "dqn"}, "changing trainer"),
        ({"stpes": 9}, "Did you mean 'steps'"),
    ],
)
def test_any_other_change_is_refused_and_leaves_the_run_as_it_was(tmp_path, settings, message):
    card = train(tmp_path, until=1)
    with pytest.raises(InputError, match=message):
        runs.resume(tmp_path, settings=settings)
    assert runs.read_card(tmp_path) == card


def test_a_setting_edited_on_the_card_is_refused(tmp_path):
    train(tmp_path, until=1)
    edit(tmp_path / "card.json", lambda card: card["config"].update(lam=0.5))
    with pytest.raises(InputError, match=r"lam is 0\.5, but the checkpoint was made with 0\.95"):
        runs.resume(tmp_path)


def test_changed_problems_are_refused(tmp_path, monkeypatch):
    train(tmp_path, "countdown-grpo", until=1)
    problems = puzzles.problems
    monkeypatch.setattr(Countdown, "load", lambda source: Countdown())  # as in a new process
    monkeypatch.setattr(puzzles, "problems", lambda split: problems(split)[1:])
    with pytest.raises(InputError, match="train_sha256"):
        runs.resume(tmp_path)


def test_weights_that_are_not_finite_never_replace_a_checkpoint(tmp_path):
    config = runs.load_recipe("bandit-ucb", **SMALL["bandit-ucb"], steps=2, checkpoint_every=1)
    trainer = runs.make_trainer(config)
    with pytest.raises(FloatingPointError, match="After step 2"):
        runs.train(trainer, tmp_path, on_step=lambda _: trainer.logits.fill_(torch.nan))
    assert runs.resume(tmp_path)["status"] == "completed"


def test_eval_gives_the_cards_figures_and_writes_nothing(tmp_path):
    card = train(tmp_path)
    files = {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}
    assert json.loads(rl_core("eval", tmp_path, "--json").stdout)["held_out"] == card["after"]
    assert "episodes  7" in rl_core("eval", tmp_path, "--set", "eval_episodes=7").stdout
    assert files == {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}
    with pytest.raises(InputError, match="not a setting of evaluation"):
        evaluate_run(tmp_path, {"width": 8})


NEWEST = "checkpoints/step-00000003"
DAMAGE = {
    "step-00000003: damaged": lambda run: (run / NEWEST / "state.safetensors").write_bytes(b""),
    "step-00000000: damaged": lambda run: edit(
        run / "checkpoints/step-00000000/checkpoint.json", lambda i: i["card"].update(budget={})
    ),
    "has no intact checkpoint": lambda run: shutil.rmtree(run / NEWEST),
    "no line for step 1": lambda run: (run / "metrics.jsonl").write_text(""),
    "model.safetensors: missing": lambda run: (run / "model.safetensors").write_bytes(b"mine"),
    "'after' is not": lambda run: edit(run / "card.json", lambda c: c["after"].update(episodes=9)),
    "seed is 9, but": lambda run: edit(run / "card.json", lambda c: c["config"].update(seed=9)),
    "weights are not those": lambda run: edit(
        run / "card.json", lambda card: card.update(weights_sha256="0")
    ),
}


@pytest.mark.parametrize("fault", DAMAGE)
def test_inspect_run_names_each_kind_of_damage(tmp_path, fault):
    train(tmp_path)
    sound = rl_core("inspect-run", tmp_path)
    assert sound.exit_code == 0
    assert "cuda_reserved_mb   not measured" in sound.stdout
    DAMAGE[fault](tmp_path)
    damaged = rl_core("inspect-run", tmp_path)
    assert damaged.exit_code == 1
    assert fault in damaged.stdout


def test_preflight_lists_every_obstacle_at_once(monkeypatch):
    monkeypatch.setattr(devices, "fault", lambda name: None if name == "cpu" else "no driver")
    assert "Ready to train" in rl_core("preflight", "countdown-grpo").stdout
    changes = ["device=cuda", "memory_bound.process_gb=100000", "base=nowhere"]
    result = rl_core("preflight", "countdown-grpo", "--json", "--set", *changes)
    assert result.exit_code == 1
    obstacles = json.loads(result.stdout)["obstacles"]
    assert len(obstacles) == 3
    assert all(map(str.__contains__, obstacles, ["cuda", "process_gb", "nowhere"]))


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("max_tokens: 400", "max_tokens: too large"),
        ("base: countdown-bsae", ".*Did you mean 'countdown-base'"),
        ("base: agent-base", "base: agent-base has no tokens for the task countdown"),
        ("minibatches: 5", ".*multiple of minibatches"),
        ("loss: gpro", ".*Did you mean 'grpo'"),
        ("device: gpu", ".*'cpu', 'cuda', 'mps' or 'auto'"),
        ("memory_bound: {gpu: 6}", ".*Did you mean 'gpu_gb'"),
    ],
)
def test_an_impossible_value_gets_its_line(tmp_path, line, message):
    (tmp_path / "r.yaml").write_text(f"trainer: group\nsteps: 2\n{line}\n")
    with pytest.raises(InputError, match=rf"r\.yaml:3: {message}"):
        trainer_for(tmp_path / "r.yaml", {})
