import pytest
from small_runs import only_glance

from rl_core import runs
from rl_core.files import read_json_lines
from rl_core.lm.real.settings import RealModelSettings
from rl_core.tasks import evaluation

# test_task_interface.py tries these on every trainer that has them.
OF_TASKS = {"task", "data", "prompt_column", "answer_column", "match", "architecture"}
OF_TASKS |= {"train_difficulty", "eval_difficulty", "curriculum", "eval_votes"}  # test_chain.py
OF_REAL_MODELS = {*RealModelSettings.model_fields, "shots", "eval_samples"}  # tests/real_models


@pytest.fixture
def quick_evaluation(monkeypatch):
    """The real evaluation, on the first few held-out problems. Lists each call's first problem."""
    calls = []

    def quick(model, task, problems, **options):
        calls.append(problems[0])
        return evaluate(model, task, problems[: 1 if task.tools(problems[0]) else 12], **options)

    evaluate = evaluation.evaluate
    monkeypatch.setattr(evaluation, "evaluate", quick)
    return calls


@pytest.fixture
def brief_evaluation(quick_evaluation, monkeypatch):
    """For a test that reads no held-out figure, or only asks that two are equal."""
    only_glance(monkeypatch)
    return quick_evaluation


@pytest.fixture
def check_settings(tmp_path, brief_evaluation):
    """Asserts that `changes` names every setting of a recipe, and that each changes a small run.

    A setting that counts only beside others is given as (those others, its value).
    """

    def effects(name, config):
        brief_evaluation.clear()
        card = runs.train(runs.make_trainer(config), folder := tmp_path / name)
        checkpoints = sorted(path.name for path in (folder / "checkpoints").iterdir())
        metrics = read_json_lines(folder / "metrics.jsonl")
        return card["weights_sha256"], metrics, checkpoints, [*brief_evaluation]

    def check(recipe, small, changes):
        config = runs.load_recipe(recipe, **small)
        # test_devices.py and test_cards.py hold the settings that change no result.
        own = type(config).model_fields.keys() - {"trainer", "device", "memory_bound"}
        own -= (OF_TASKS | OF_REAL_MODELS) - {key.split(".")[0] for key in changes}
        assert {key.split(".")[0] for key in changes} == own
        unchanged = {"{}": effects("usual", config)}
        assert effects("again", config) == unchanged["{}"]
        for key, value in changes.items():
            others, value = value if isinstance(value, tuple) else ({}, value)
            if str(others) not in unchanged:
                config = runs.load_recipe(recipe, **small | others)
                unchanged[str(others)] = effects(f"before-{key}", config)
            before = unchanged[str(others)]
            changed = effects(key, runs.load_recipe(recipe, **small | others | {key: value}))
            assert changed != before, key
            # Evaluating and saving must not disturb training, and all else must reach the weights.
            assert (changed[0] == before[0]) == key.startswith(("eval_", "checkpoint_")), key

    return check


@pytest.fixture
def outcome():
    """All that a run folder says, but for its time and memory."""

    def read(folder):
        card = runs.read_card(folder)
        kept = {k: v for k, v in card.items() if k not in ("wall_seconds", "peak_memory_mb")}
        return kept, *((folder / n).read_bytes() for n in ("metrics.jsonl", "model.safetensors"))

    return read


@pytest.fixture
def check_resume(tmp_path, brief_evaluation, outcome):
    """Asserts that a run, stopped halfway and again a step later, equals an unbroken one."""

    def check(recipe, small, steps=6):
        settings = small | {"steps": steps, "eval_every": 2, "checkpoint_every": 2}
        config, half = runs.load_recipe(recipe, **settings), steps // 2
        runs.train(runs.make_trainer(config), tmp_path / "whole")
        card = runs.train(runs.make_trainer(config), tmp_path / "parts", until=half)
        assert (card["status"], card["step"]) == ("stopped", half)
        assert runs.resume(tmp_path / "parts", until=half + 1)["step"] == half + 1
        assert runs.resume(tmp_path / "parts")["status"] == "completed"
        assert outcome(tmp_path / "parts") == outcome(tmp_path / "whole")

    return check
