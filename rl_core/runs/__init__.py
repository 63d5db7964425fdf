"""The one training loop, with its recipes, checkpoints and cards."""

from rl_core.runs.card import read_card
from rl_core.runs.comparison import compare
from rl_core.runs.loop import resume, train
from rl_core.runs.recipe import download, load_recipe, make_trainer

__all__ = [
    "compare",
    "download",
    "load_recipe",
    "make_trainer",
    "read_card",
    "resume",
    "train",
]
