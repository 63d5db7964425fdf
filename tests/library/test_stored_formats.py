"""Files as release 0.1 wrote them. They must always open: never make them again."""

import json
import shutil
from pathlib import Path

import pytest

from rl_core import runs
from rl_core.files import read_json_lines
from rl_core.lm import load_model
from rl_core.runs.comparison.plan import usual_home
from rl_core.runs.inspection import find_faults
from rl_core.runs.recipe import in_full

STORED = Path(__file__).with_name("stored_v1")


def test_a_stored_recipe_means_what_it_meant():
    config = runs.load_recipe(STORED / "recipe.yaml")
    assert config == type(config)(**runs.read_card(STORED / "run")["config"])


def test_a_stored_model_loads():
    assert load_model(STORED / "run/model.safetensors").config.width == 4


def test_a_stored_run_resumes_and_keeps_its_metrics(tmp_path, quick_evaluation):
    run = shutil.copytree(STORED / "run", tmp_path / "run")
    assert runs.resume(run)["status"] == "completed"
    first, second = read_json_lines(run / "metrics.jsonl")
    assert [first] == read_json_lines(STORED / "run/metrics.jsonl")
    assert second["step"] == 2


@pytest.mark.parametrize("name", sorted(path.name for path in (STORED / "trainers").iterdir()))
def test_a_stored_run_of_each_other_trainer_resumes(name, tmp_path, quick_evaluation, monkeypatch):
    """Their `base` is a stored model, and the RLHF run's reward model is the reward run's."""
    monkeypatch.chdir(STORED)
    card = runs.resume(shutil.copytree(STORED / "trainers" / name, tmp_path / name))
    assert (card["status"], card["step"]) == ("completed", 2)
    assert find_faults(tmp_path / name, card) == []
    assert card["config"].items() >= runs.read_card(STORED / "trainers" / name)["config"].items()


@pytest.mark.parametrize("name", ["agent", "episode_group"])
def test_a_stored_budget_and_its_changes_are_carried_on(
    name, tmp_path, quick_evaluation, monkeypatch
):
    monkeypatch.chdir(STORED)
    run = shutil.copytree(STORED / "trainers" / name, tmp_path / name)
    old, new = runs.read_card(run), runs.resume(run)
    assert new["budget"]["updates"] > old["budget"]["updates"] > 0
    assert new["changes"] == old["changes"] != []


def test_a_stored_comparison_is_found_again_with_the_same_result(tmp_path):
    home = shutil.copytree(STORED / "comparison", tmp_path / "comparison")
    plan, result = (json.loads((home / f"{n}.json").read_bytes()) for n in ("plan", "comparison"))
    configs = {}
    for name, settings in plan["recipes"].items():
        (tmp_path / "recipe.yaml").write_text(json.dumps(settings.get("recipe", settings)))
        configs[name] = runs.load_recipe(tmp_path / "recipe.yaml")
    again = runs.compare(configs, home, seeds=1, budget=("environment_steps", 48))
    assert again.items() >= result.items()


def test_a_stored_comparison_is_found_under_runs_though_its_plan_would_now_be_written_otherwise(
    tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    home = shutil.copytree(STORED / "comparison", Path("runs/compare-0123abcd"))
    plan = json.loads((home / "plan.json").read_bytes())
    assert usual_home(plan["recipes"], {}) == home
    longer = plan["recipes"] | {"ppo": plan["recipes"]["ppo"] | {"steps": 99}}
    assert usual_home(longer, {}) != home


def test_a_stored_config_without_a_task_means_the_task_that_it_had():
    tasks = {
        name: in_full(runs.read_card(STORED / "trainers" / name)["config"])["task"]
        for name in ("group", "sft", "agent_pretrain")
    }
    assert tasks == {"group": "countdown", "sft": "countdown", "agent_pretrain": "both-tools"}
