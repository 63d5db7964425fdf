"""L13's own cells against the library's trainer, so that the lesson teaches what the recipes do."""

from functools import partial
from pathlib import Path

import pytest
import torch

from generator.notebook_file import code_cells
from generator.project import Project
from generator.render import Course
from rl_core import runs
from rl_core.algorithms.objective import Objective

# The cells that define things. Each is cut where it starts a long run.
CELLS = {"parameters", "imports", "parts", "tools", "loop", "sampler-run"}
LONG_RUNS = ("lesson.show_map()", 'for correction in ["none"')


@pytest.fixture(scope="module")
def scope():
    course, scope = Course(Project(Path(__file__).parents[2])), {}
    for cell in code_cells(course.render("L13_grpo_variants", "en", {}, solved=True)):
        if cell.id in CELLS or cell.id.startswith(("write-", "check-")):
            source = cell.source
            for start in LONG_RUNS:
                source = source.partition(start)[0]
            exec(source, scope)
    scope["held_out"] = scope["held_out"][:2]
    return scope


@pytest.fixture(autouse=True)
def round_as_the_trainer_does(monkeypatch):
    monkeypatch.setattr(torch.optim, "Adam", partial(torch.optim.Adam, fused=True))


def assert_same_step(run, recipe, **settings):
    same = {"steps": 1, "prompts": 16, "minibatches": 8, "learning_rate": 3e-4}
    config = runs.load_recipe(recipe, **same | settings)
    trainer = runs.make_trainer(
        config, loss=Objective(config, config.max_tokens).loss
    )  # so it skips no tied group
    assert trainer.step()["clip_fraction"] > 0
    torch.testing.assert_close(
        run["model"].state_dict(), trainer.model.state_dict(), atol=1e-6, rtol=0
    )


@pytest.mark.parametrize(
    ("name", "recipe", "settings"),
    [
        ("Dr. GRPO", "countdown-drgrpo", {}),
        ("DAPO", "countdown-dapo", {"dynamic_sampling": False, "overlong_buffer": 0}),
        ("GSPO", "countdown-gspo", {}),
    ],
)
def test_each_variant_takes_its_recipes_step(scope, name, recipe, settings):
    assert_same_step(scope["train"](scope["variants"][name], steps=1), recipe, **settings)


@pytest.mark.parametrize("correction", ["none", "recomputed", "weighted", "recentred"])
def test_each_correction_is_the_one_that_was_recorded(scope, correction):
    collect = partial(scope["collect_mismatched"], correction=correction)
    run = scope["train"](scope["as_given"], steps=1, collect=collect)
    assert_same_step(run, "countdown-grpo", sampler_bits=3, correction=correction)
