import json
import subprocess
import sys
from pathlib import Path

import pytest
import torch
from small_runs import SMALL, TRAINER

from rl_core import devices, runs
from rl_core.errors import InputError


@pytest.fixture
def working(monkeypatch):
    """The devices that pass the probe. Add to it to pretend that there are more."""
    names = {"cpu"}
    monkeypatch.setattr(devices, "fault", lambda name: None if name in names else "no driver")
    return names


def test_the_probe_needs_a_device_that_really_computes():
    assert devices.fault("cpu") is None
    assert devices.fault("meta")  # it takes tensors, and has no numbers
    assert (devices.fault("cuda") is None) == torch.cuda.is_available()


def test_auto_prefers_cuda_then_mps(working):
    for name in ("cpu", "mps", "cuda"):
        working.add(name)
        assert devices.choose("auto").type == name


@pytest.mark.parametrize("name", ["cuda", "mps"])
def test_a_missing_device_is_an_error_and_never_the_cpu(name, working):
    with pytest.raises(InputError, match=rf"{name} does not work here \(no driver\)"):
        runs.make_trainer(runs.load_recipe("cartpole-ppo", device=name))


def test_a_table_cannot_be_put_on_a_gpu():
    with pytest.raises(InputError, match="'cpu' or 'auto'"):
        runs.load_recipe("cliff-q", device="cuda")


def test_auto_does_not_move_a_run_to_another_device_unasked(tmp_path, working):
    config = runs.load_recipe("cartpole-a2c", **SMALL["cartpole-a2c"], steps=2, device="auto")
    card = runs.train(runs.make_trainer(config), tmp_path, until=1)
    assert (card["config"]["device"], card["device"]) == ("auto", "cpu")
    (tmp_path / "card.json").write_text(json.dumps(card | {"device": "cuda"}))
    with pytest.raises(InputError, match="auto chose cuda before"):
        runs.resume(tmp_path)
    (change,) = runs.resume(tmp_path, settings={"device": "cpu"})["changes"]
    assert change == {"step": 1, "setting": "device", "from": "auto", "to": "cpu"}


def test_every_recipe_runs_on_a_device_that_is_not_the_cpu_and_has_no_float64(tmp_path):
    """One recipe of each trainer is also stopped and resumed. A table never leaves the CPU."""
    names = [name for name in SMALL if TRAINER[name] not in ("bandit", "tabular")]
    resumed = {TRAINER[name]: name for name in names}.values()
    smaller = {"agent": {"prompts": 1, "group": 2, "max_turns": 2}, "group": {"prompts": 2}}
    chosen = [
        (name, SMALL[name] | smaller.get(TRAINER[name], {}) | {"steps": 1 + (name in resumed)})
        for name in names
    ]
    rounded = {"kl_weight": 0.1, "sampler_bits": 8, "correction": "recentred"}
    chosen.append(("countdown-grpo", {"prompts": 2, "steps": 2} | rounded))
    arguments = [f"{name}={json.dumps(settings)}" for name, settings in chosen]
    script = Path(__file__).with_name("other_device.py")
    done = subprocess.run([sys.executable, script, tmp_path, *arguments], capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    cards = [runs.read_card(folder) for folder in tmp_path.iterdir()]
    whole = len(resumed) + 1
    assert [(c["device"], c["status"]) for c in cards] == [("other", "completed")] * whole
