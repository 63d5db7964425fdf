"""Settings that shrink each of the course's own recipes to a run of a moment."""

from rl_core import recipes
from rl_core.algorithms import language, reward
from rl_core.tasks import evaluation
from rl_core.tasks.episodes.collecting import collect
from rl_core.yaml_files import read_yaml

_PLAYED = {"eval_episodes": 2}
_STRETCHES = _PLAYED | {"envs": 2, "horizon": 12}
_SHALLOW = {"train_difficulty": [5, 6], "eval_difficulty": [5, 5], "curriculum.start": 5}
_BY_TRAINER = {
    "bandit": _PLAYED | {"pulls": 10},
    "tabular": _PLAYED | {"episodes": 1, "time_limit": 30},
    "dqn": _STRETCHES | {"updates": 2, "sync_every": 3, "capacity": 50, "batch": 8},
    "reinforce": _PLAYED | {"episodes": 2},
    "actor_critic": _STRETCHES,
    "ppo": _STRETCHES | {"epochs": 1, "minibatches": 2},
    "episode_group": _PLAYED | {"group": 2, "batch": 60, "epochs": 2},
    "agent": {"prompts": 2, "group": 4, "max_turns": 2},
    "pretrain": {"batch": 2},
    "sft": {"batch": 2},
    "reward": {"pairs": 2},
    "rlhf": {"prompts": 2},
    "dpo": {"pairs": 6, "batch": 2},
    "expert": _SHALLOW | {"prompts": 4},
    "distil": _SHALLOW | {"prompts": 2},
    "process": _SHALLOW | {"prompts": 2, "group": 2, "rollouts": 2},
    "group": {"prompts": 4, "minibatches": 2, "epochs": 1},
}
TRAINER = {name: read_yaml(path).data["trainer"] for name, path in recipes.shipped().items()}
# These need a model from the hub. tests/real_models resumes each kind on a local one.
_REAL = {"smollm2-group", *(name for name, kind in TRAINER.items() if kind.startswith("trl"))}
SMALL = {name: _BY_TRAINER[kind] for name, kind in TRAINER.items() if name not in _REAL}


def only_glance(patch):
    """For tests of training alone: evaluation and samples stop after a few tokens."""

    def glance(*arguments, max_tokens, **options):
        return collect(*arguments, max_tokens=min(max_tokens, 2), **options | {"max_turns": 1})

    patch.setattr(evaluation, "collect", glance)
    patch.setattr(language, "collect", glance)
    patch.setattr(reward, "_HELD_OUT_PAIRS", 16)
