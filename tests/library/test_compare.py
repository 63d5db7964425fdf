import json
import shutil
import signal
import subprocess
import sys
import time

import psutil
import pytest
from typer.testing import CliRunner

from rl_core import runs
from rl_core.cli import app
from rl_core.errors import InputError
from rl_core.files import read_json_lines
from rl_core.runs import parallel
from rl_core.runs.comparison import budgets, experiment
from rl_core.runs.comparison.budgeted import held_to
from rl_core.runs.comparison.budgets import Budget

BANDITS = ["bandit-ucb", "bandit-ucb,c=0.1", "--set", "steps=2", "pulls=10", "eval_episodes=20"]


def command(*arguments):
    result = CliRunner().invoke(app, ["compare", *map(str, arguments)], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.fixture
def trained_here(monkeypatch, tmp_path):
    """Trains in this process, to save starting one for each run. Lists the runs that it began."""
    begun = []

    def train_all(configs, **_):
        for run, config in configs.items():
            if not parallel._is_finished(run, config):
                begun.append(run)
                runs.train(runs.make_trainer(config), run)
        return {run: runs.read_card(run) for run in configs}

    monkeypatch.setattr(experiment, "train_all", train_all)
    monkeypatch.setattr("rl_core.runs.report.write_report", lambda *_, **__: None)
    monkeypatch.chdir(tmp_path)
    return begun


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("cartpole-ppo", "two recipes or more"),
        ("cartpole-ppo cartpole-grpo,width=32", "starting weights: width is 64 against 32"),
        ("cartpole-ppo cartpole-grpo,time_limit=9", "training problems: time_limit is unset"),
        ("cartpole-ppo cartpole-grpo,eval_episodes=9", "held-out problems: eval_episodes is 100"),
        ("cartpole-ppo cartpole-grpo,seed=5", "seeds: seed is 0 against 5"),
        ("countdown-grpo countdown-rloo,base=countdown-weak", "base is countdown-base against"),
        ("countdown-grpo countdown-rloo,eval_split=dev", "eval_split is test against dev"),
        ("countdown-grpo cartpole-ppo", "env is unset against CartPole-v1"),
        ("countdown-grpo countdown-gspo", "15,360, countdown-gspo 7,680.*--budget responses=7680"),
        ("countdown-grpo countdown-dpo", "no common budget.*processed_tokens"),
        ("cartpole-ppo cartpole-a2c --budget environment_steps=5000", "does not divide.*=4096"),
        ("cartpole-ppo cartpole-a2c --budget environment_step=1", "mean 'environment_steps'"),
        ("cartpole-ppo cartpole-a2c --budget environment_steps=0", "would train nothing"),
        ("cartpole-ppo cartpole-a2c --budget 5000", "Cannot read the budget"),
        ("cartpole-ppo cartpole-a2c --budget episodes=9 --set steps=2", "not both"),
        ("cartpole-ppo cartpole-grpo --set clip=0.1", "cartpole-ppo: unknown key 'clip'"),
        ("bandit-ucb bandit-ucb --metric retrun", "Did you mean 'return'"),
        ("bandit-ucb bandit-ucb,env=CartPole-v1", "env=CartPole-v1: env: .* not a bandit"),
    ],
)
def test_an_unfair_or_mistyped_comparison_is_refused_before_training(
    arguments, message, trained_here, tmp_path
):
    with pytest.raises(InputError, match=message):
        command(*arguments.split())
    assert not trained_here and not any(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ("cartpole-ppo cartpole-grpo cartpole-reinforce", ("environment_steps", 60 * 2048)),
        ("cartpole-reinforce cartpole-reinforce", ("episodes", 60 * 16)),
        ("countdown-dapo countdown-grpo countdown-rloo", ("responses", 60 * 32 * 8)),
        ("countdown-rlhf countdown-gspo", ("responses", 7680)),
        ("countdown-dapo countdown-dapo", ("responses", 30 * 32 * 8 * 3)),
        ("countdown-dpo countdown-dpo", ("examples", 100 * 16 * 2)),
    ],
)
def test_each_family_has_its_budget(names, expected):
    configs = {str(place): runs.load_recipe(name) for place, name in enumerate(names.split())}
    assert budgets.planned_budget(configs) == expected


def test_a_recipe_against_itself_is_inconclusive(trained_here):
    result = json.loads(command("bandit-ucb", "bandit-ucb", *BANDITS[2:], "--seeds", 6, "--json"))
    first, second = result["recipes"]
    assert second["name"] == "bandit-ucb (2)" and first["scores"] == second["scores"]
    assert len(set(first["scores"])) == 6 and first["spent"] == [20] * 6
    (pair,) = result["comparisons"]
    assert (pair["verdict"], pair["p"], pair["interval"]) == ("inconclusive", 1, [0, 0])


def test_a_recipe_that_cannot_learn_is_worse(trained_here):
    lame = "bandit-ucb,method=gradient,step_size=1e-9"
    text = command("bandit-ucb", lame, "--budget", "environment_steps=200", "--seeds", 6)
    assert f"{lame} against bandit-ucb: worse" in text and "seed 5" in text


def test_the_same_command_finds_its_folder_and_more_seeds_stay_on_record(trained_here):
    assert "Too few seeds for any verdict. Use --seeds 6" in command(*BANDITS, "--seeds", 2)
    enough = command(*BANDITS, "--seeds", 6)
    assert "Too few" not in enough and "were added" not in enough
    assert command(*BANDITS, "--seeds", 6) == enough and len(trained_here) == 12
    assert "added after a verdict on 6" in command(*BANDITS, "--seeds", 7)


def test_a_folder_that_holds_something_else_is_left_alone(trained_here, tmp_path):
    command(*BANDITS, "--seeds", 2, "--out", "used")
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/notes.txt").write_text("keep")
    shutil.copytree("used", "torn")
    (tmp_path / "torn/plan.json").write_text("[]")
    for arguments, message in [
        (["pulls=20", "--seeds", 2, "--out", "used"], "has pulls 10 there, not 20"),
        (["--seeds", 1, "--out", "used"], "it has 2 seeds"),
        (["--out", "mine"], "holds no comparison"),
        (["--out", "mine/notes.txt"], "Choose another folder"),
        (["--out", "torn"], "plan.json is damaged"),
    ]:
        with pytest.raises(InputError, match=message):
            command(*BANDITS, *arguments)
    assert len(trained_here) == 4
    assert [path.name for path in (tmp_path / "mine").iterdir()] == ["notes.txt"]


def test_a_recipe_that_overshoots_the_budget_gets_no_verdict(trained_here):
    arguments = ["cliff-q", "cliff-q,method=sarsa", "--set", "eval_episodes=1", "time_limit=50"]
    text = command(*arguments, "--budget", "environment_steps=100", "--seeds", 1)
    assert "too costly to meet this budget" in text


def test_a_recipe_of_varying_cost_is_held_to_the_budget_and_resumes_exactly(tmp_path, outcome):
    recipe = runs.load_recipe("cartpole-reinforce", steps=5, episodes=2, eval_episodes=2)
    (config,) = held_to(Budget("environment_steps", 1500), {"a": recipe}).values()
    trainer = runs.make_trainer(config)
    card = runs.train(trainer, tmp_path / "whole")
    last = read_json_lines(tmp_path / "whole/metrics.jsonl")[-1]
    assert card["budget"]["environment_steps"] == last["budget_spent"]
    assert last["budget_spent"] == pytest.approx(1500, rel=0.1)
    # The rate falls over the budget. Over the recipe's own 5 steps, it would now be 0.
    rate = trainer._inner._optimisers[0].param_groups[0]["lr"]
    assert last["recipe_steps"] > 5 and 0 < rate < 0.25 * recipe.learning_rate

    runs.train(runs.make_trainer(config), tmp_path / "parts", until=2)
    runs.resume(tmp_path / "parts")
    assert outcome(tmp_path / "parts") == outcome(tmp_path / "whole")


def test_dapo_pays_for_the_groups_that_it_drops(trained_here, quick_evaluation):
    small = ["--set", "prompts=4", "group=2", "steps=10", "--seeds", 1, "--json"]
    result = json.loads(command("countdown-grpo", "countdown-dapo", *small))
    grpo, dapo = result["recipes"]
    assert grpo["spent"] == [80] and abs(dapo["spent"][0] - 80) <= 16
    last = read_json_lines(trained_here[1] / "metrics.jsonl")[-1]
    assert last["recipe_steps"] < 10
    assert dapo["costs"][0]["generated_tokens"] == pytest.approx(
        grpo["costs"][0]["generated_tokens"], rel=0.35
    )


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_saves_and_leaves_no_process_and_the_same_command_finishes(tmp_path):
    slow = ["bandit-ucb", "bandit-ucb,c=1", "--set", "steps=20", "pulls=200", "--seeds=1"]
    slow += ["--set", "eval_episodes=2"]
    arguments = [*slow, "--out", str(tmp_path / "out")]
    parent = subprocess.Popen(
        [sys.executable, "-m", "rl_core", "compare", *arguments],
        stderr=subprocess.PIPE,
        text=True,
        # A shell makes its background jobs ignore Ctrl-C, and their children inherit that.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    run = tmp_path / "out/1-bandit-ucb/seed-0"
    while not read_json_lines(run / "metrics.jsonl"):
        assert parent.poll() is None, parent.stderr.read()
        time.sleep(0.01)
    children = psutil.Process(parent.pid).children(recursive=True)
    parent.send_signal(signal.SIGINT)
    assert "Run the same command" in parent.communicate(timeout=60)[1]
    assert parent.returncode == 130 and children and not any(c.is_running() for c in children)
    assert runs.read_card(run)["step"] == len(read_json_lines(run / "metrics.jsonl")) > 0

    command(*arguments)
    config = runs.load_recipe("bandit-ucb", steps=20, pulls=200, eval_episodes=2)
    unbroken, card = runs.train(runs.make_trainer(config), tmp_path / "alone"), runs.read_card(run)
    assert (card["weights_sha256"], card["threads"]) == (unbroken["weights_sha256"], 1)
    assert "bandit-ucb,c=1" in (tmp_path / "out/report.html").read_text(encoding="utf-8")


def test_a_run_that_fails_is_named_and_never_left_out(tmp_path):
    config = runs.load_recipe("bandit-ucb", env="CartPole-v1")
    with pytest.raises(InputError, match=r"broken failed.*is not a bandit"):
        parallel.train_all({tmp_path / "broken": config})


def test_trl_takes_only_a_budget_that_its_steps_can_fix():
    configs = {"a": runs.load_recipe("qwen3-0.6b-gsm8k", prompts=1, group=8)}
    assert held_to(Budget("responses", 80), configs)["a"].steps == 10
    with pytest.raises(InputError, match="cannot follow generated_tokens"):
        held_to(Budget("generated_tokens", 80), configs)


def test_a_score_edited_on_a_card_gets_no_verdict(trained_here, tmp_path):
    command(*BANDITS, "--seeds", 1, "--out", "c")
    path = tmp_path / "c/1-bandit-ucb/seed-0/card.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | {"after": {"return": 99}}))
    with pytest.raises(InputError, match=r"'after' is not.*train that seed again"):
        command(*BANDITS, "--seeds", 1, "--out", "c")


def test_a_higher_loss_is_never_called_better(trained_here):
    assert experiment._usual_metric({"loss": 2.0, "accuracy": 0.5, "problems": 9}) == "accuracy"
    with pytest.raises(InputError, match="higher as better"):
        command("smollm2-sft", "smollm2-sft", "--metric", "loss")


def test_a_file_named_like_a_setting_takes_settings_of_its_own(trained_here, tmp_path):
    recipe = runs.load_recipe("bandit-ucb", steps=2, pulls=10, eval_episodes=2)
    (tmp_path / "c=0.1.yaml").write_text(recipe.model_dump_json())
    text = command("c=0.1.yaml", "c=0.1.yaml,eval_every=1", "--seeds", 1)
    assert "c=0.1,eval_every=1 against c=0.1: inconclusive" in text
