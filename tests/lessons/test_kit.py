import functools
import io
import warnings

import pytest
from fontTools.ttLib import TTFont

from benchmarks.record import EXPERIMENTS
from rl_core import plots, runs
from rl_core.errors import InputError
from rl_core.lesson import Lesson, display
from rl_core.lesson.kit import RESULTS
from rl_core.plots.style import FONT
from rl_core.runs.card import weights_sha256


def test_the_shipped_font_has_every_hangul_syllable_and_figures_use_it():
    assert set(range(0xAC00, 0xD7A4)) <= TTFont(FONT).getBestCmap().keys()
    figure, axes = plots.figure()
    axes.set_title("똠방각하 −1 ρ")
    with warnings.catch_warnings(action="error"):
        figure.savefig(io.BytesIO())
    assert axes.title.get_fontfamily()[0] == TTFont(FONT)["name"].getDebugName(1)


def test_a_models_text_stays_text_in_a_table(monkeypatch):
    shown = []
    monkeypatch.setattr(display, "_in_notebook", lambda: True)
    monkeypatch.setattr(display, "_publish", shown.append)
    Lesson("L00", "en").table("answers", [("<script>", "<answer>1</answer>", True)])
    assert "&lt;script&gt;" in shown[0]["text/html"]
    assert "<answer>" not in shown[0]["text/html"]


def test_a_claim_is_silent_when_true_and_a_notice_when_false(capsys):
    lesson = Lesson("L00", "ko")
    lesson.claim("claim.learns", True)
    assert capsys.readouterr().out == ""
    lesson.claim("claim.learns", False)
    assert lesson.text("claim.learns") in capsys.readouterr().out


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Lesson("L99", "en"), "no lesson 'L99'"),
        (lambda: Lesson("L00", "fr"), "'ko' or 'en'"),
        (lambda: Lesson("L00", "en").text("stepp"), "Did you mean 'step'"),
        (lambda: Lesson("L12", "en").check("grpo_los", abs), "Did you mean 'grpo_loss'"),
    ],
)
def test_a_wrong_name_gets_the_right_one(call, message):
    with pytest.raises(InputError, match=message):
        call()


def test_each_recorded_result_has_its_experiment():
    assert {path.stem for path in RESULTS.glob("*.json")} == EXPERIMENTS.keys()


@pytest.mark.parametrize("name", EXPERIMENTS)
def test_recorded_results_are_of_todays_recipes_and_weights(name):
    experiment, cards = EXPERIMENTS[name], Lesson("L12", "en").recorded(name)
    assert len(cards) == experiment.seeds
    for seed, card in enumerate(cards):
        assert card["status"] == "completed"
        assert experiment.made(card, seed) and not experiment.made(card, seed + 1)
    config = experiment.config(0)
    base = experiment.ships or getattr(config, "base", None)
    if base and not config.is_real:  # a real model's card names its revision on the hub
        shipped = weights_of(base, config.trainer == "reward")
        assert shipped == card["weights_sha256" if experiment.ships else "start_weights_sha256"]


@functools.cache
def weights_of(base, as_scorer):
    recipe = "countdown-reward" if as_scorer else "countdown-grpo"
    recipe = {"agent": "calculator-grpo", "chain": "chain-grpo"}.get(base.split("-")[0], recipe)
    return weights_sha256(runs.make_trainer(runs.load_recipe(recipe, base=base)))
