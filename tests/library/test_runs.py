import json
import signal

import pytest

from rl_core import maths, recipes, runs
from rl_core.errors import InputError
from rl_core.files import read_json_lines
from rl_core.lm import load_model, save_model
from rl_core.runs.card import weights_sha256

pytestmark = pytest.mark.usefixtures("quick_evaluation")


def small(parts=None, **changes):
    size = {"prompts": 4, "kl_weight": 0.05}
    settings = {"steps": 6, "eval_every": 2, "checkpoint_every": 2, **size, **changes}
    return runs.make_trainer(runs.load_recipe("countdown-grpo", **settings), **parts or {})


def at_step(step, action):
    return lambda row: action() if row["step"] == step else None


@pytest.fixture
def unbroken(tmp_path, brief_evaluation, outcome):
    runs.train(small(), tmp_path / "unbroken")
    return outcome(tmp_path / "unbroken")


@pytest.mark.parametrize("recipe", ["countdown-grpo", "countdown-rloo"])
def test_a_run_with_a_reference_model_resumes_exactly(recipe, check_resume):
    check_resume(recipe, {"prompts": 4, "kl_weight": 0.05})


@pytest.mark.parametrize("recipe", recipes.shipped())
def test_each_shipped_recipe_makes_a_trainer(recipe):
    config = runs.load_recipe(recipe)
    if config.trainer.startswith("trl_"):
        pytest.skip("it needs a download, so tests/real_models runs it on a tiny model")
    assert runs.make_trainer(config).config == config


def test_the_card_describes_the_exported_model(tmp_path):
    card = runs.train(small(), tmp_path)
    assert card == runs.read_card(tmp_path) == runs.resume(tmp_path)
    assert (
        card["before"].keys()
        == card["after"].keys()
        == {"pass@1", "pass@8", "greedy", "length", "problems"}
    )
    exported = small(base=str(tmp_path / "model.safetensors"))
    assert weights_sha256(exported) == card["weights_sha256"] != card["start_weights_sha256"]
    assert exported.evaluate() == card["after"]
    assert [row["step"] for row in read_json_lines(tmp_path / "metrics.jsonl")] == [
        1,
        2,
        3,
        4,
        5,
        6,
    ]


def test_ctrl_c_saves_the_step_in_progress(tmp_path, unbroken, outcome):
    with pytest.raises(KeyboardInterrupt):
        runs.train(
            small(),
            tmp_path / "run",
            on_step=at_step(3, lambda: signal.raise_signal(signal.SIGINT)),
        )
    assert runs.read_card(tmp_path / "run")["step"] == 3
    runs.resume(tmp_path / "run")
    assert outcome(tmp_path / "run") == unbroken


def test_a_crash_is_on_the_card_and_resumes_from_the_last_checkpoint(tmp_path, unbroken, outcome):
    with pytest.raises(ZeroDivisionError):
        runs.train(small(), tmp_path / "run", on_step=at_step(5, lambda: 1 / 0))
    card = runs.read_card(tmp_path / "run")
    assert (card["status"], card["step"]) == ("failed", 4)
    with (tmp_path / "run" / "metrics.jsonl").open("a") as file:
        file.write('{"step": 6, "lo')
    runs.resume(tmp_path / "run")
    assert outcome(tmp_path / "run") == unbroken


def test_a_damaged_checkpoint_is_named_and_the_one_before_it_is_used(
    tmp_path, unbroken, outcome, caplog
):
    runs.train(small(), tmp_path / "run", until=5)
    newest = tmp_path / "run/checkpoints/step-00000005/state.safetensors"
    newest.write_bytes(newest.read_bytes()[:-4] + b"oops")
    runs.resume(tmp_path / "run")
    assert "step-00000005 is damaged" in caplog.text
    assert outcome(tmp_path / "run") == unbroken


def test_a_loss_that_is_not_finite_stops_the_run_before_it_spoils_the_weights(tmp_path):
    trainer = small(parts={"loss": lambda *batch: maths.grpo_loss(*batch) / 0})
    with pytest.raises(FloatingPointError, match="step 1"):
        runs.train(trainer, tmp_path)
    assert weights_sha256(trainer) == runs.read_card(tmp_path)["start_weights_sha256"]


def test_a_used_folder_is_never_overwritten(tmp_path):
    (tmp_path / "card.json").write_text("mine")
    with pytest.raises(InputError, match="not empty"):
        runs.train(small(), tmp_path)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("card.json", "mine")]


def test_a_run_started_with_a_learners_loss_resumes_only_with_it(tmp_path):
    runs.train(small(parts={"loss": maths.rloo_loss}), tmp_path, until=2)
    with pytest.raises(InputError, match="rloo_loss"):
        runs.resume(tmp_path)
    assert runs.resume(tmp_path, loss=maths.rloo_loss)["status"] == "completed"


def test_resuming_refuses_a_changed_base(tmp_path):
    save_model(load_model(), tmp_path / "base.safetensors")
    runs.train(small(base=str(tmp_path / "base.safetensors")), tmp_path / "run", until=2)
    save_model(load_model("countdown-weak"), tmp_path / "base.safetensors")
    with pytest.raises(InputError, match="has changed"):
        runs.resume(tmp_path / "run")


@pytest.mark.parametrize(
    ("card", "message"),
    [
        ("{", "not valid JSON"),
        ("[]", "schema_version"),
        (json.dumps({"schema_version": 2}), "newer"),
    ],
)
def test_a_bad_card_is_named(tmp_path, card, message):
    (tmp_path / "card.json").write_text(card)
    with pytest.raises(InputError, match=rf"card\.json: .*{message}"):
        runs.resume(tmp_path)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (
            "learning_rat: 1",
            r"r\.yaml:3: unknown key 'learning_rat'\. Did you mean 'learning_rate'",
        ),
        ("group: 1", r"r\.yaml:3: group is 1.*greater than or equal to 2"),
        ("loss: ppo", r"r\.yaml:3: there is no loss 'ppo'.*cispo, grpo, gspo"),
        ("epochs: yes", r"r\.yaml:3: epochs: True is a truth value"),
        ("learning_rate: .inf", r"r\.yaml:3: .*finite"),
        ("memory_bound: {gpu_gb: yes}", r"r\.yaml:3: memory_bound.gpu_gb: True is a truth"),
        ("epochs: !!bool x", "not valid YAML"),
        ("loss: RLOO", "Did you mean 'rloo'"),
        ("steps: 3", r"r\.yaml:3: 'steps' is also on line 2"),
        ("minibatches: 5", "multiple of minibatches"),
        ("\tgroup: 4", r"r\.yaml:3: not valid YAML"),
        ("base: !!python/object/apply:os.getcwd []", r"r\.yaml:3: not valid YAML"),
        ("schema_version: 2", r"r\.yaml:3: .*upgrade"),
    ],
)
def test_a_fault_in_a_recipe_gets_its_line_and_fix(tmp_path, line, message):
    (tmp_path / "r.yaml").write_text(f"trainer: group\nsteps: 2\n{line}\n")
    with pytest.raises(InputError, match=message):
        runs.load_recipe(tmp_path / "r.yaml")


def test_a_recipe_saved_on_windows_just_works(tmp_path):
    (tmp_path / "r.yaml").write_bytes(
        b"\xef\xbb\xbftrainer: group\r\nsteps: 2\r\nlearning_rate: 5e-6"
    )
    assert runs.load_recipe(tmp_path / "r.yaml").learning_rate == 5e-6
