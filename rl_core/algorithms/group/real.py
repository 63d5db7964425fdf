"""Where the group trainer starts when its `base` is a real model, and what its card then adds."""

from heapq import nlargest
from pathlib import Path
from typing import Any

from rl_core import devices, machine, processes
from rl_core.algorithms.group.config import REAL_TOKENS, GroupConfig
from rl_core.algorithms.real.listing import listed
from rl_core.algorithms.starting import Start
from rl_core.chats import Opening, as_chat, shared_system
from rl_core.errors import InputError, blaming
from rl_core.files import write_json
from rl_core.lm import LanguageModel
from rl_core.lm.real import memory, models, packages
from rl_core.lm.real.tokenizing import told_of
from rl_core.lm.tokenizer import Schemas
from rl_core.tasks.checking import check_methods
from rl_core.tasks.episodes.collecting import workbench
from rl_core.tasks.evaluation import Exam
from rl_core.tasks.task import Task

LISTING = "files.json"
LIBRARIES = ("transformers", "peft")
_MEASURED = 50  # prompts. The longest in tokens is among the longest in bytes


def local_obstacles(config: GroupConfig) -> list[str]:
    """Those that need neither the model nor the task."""
    found = packages.missing_extra() or [*packages.untested_versions(LIBRARIES)]
    if processes.count() > 1:
        found.append("The group trainer runs in one process. For several, use trainer: trl_grpo.")
    return found


def checked_task(config: GroupConfig) -> Task:
    task = config.load_task()
    check_methods(task, config.eval_split)
    if task.has_tools and config.thinking:
        raise InputError(
            f"{config.task} has tools, and a turn must be one call with no thinking before it. "
            "Set thinking to false.",
            "thinking",
        )
    return task


def start_real(config: GroupConfig) -> tuple[GroupConfig, Start[LanguageModel], dict[str, Any]]:
    """The config with its `base` made exact, the start, and the card's facts.

    What can be refused without the model is refused before it is downloaded.
    """
    for obstacle in local_obstacles(config):
        raise InputError(obstacle, "base")
    devices.choose(config.device)
    task, max_tokens = checked_task(config), config.max_tokens or REAL_TOKENS
    # One that all training prompts share is also the system prompt of `ask` and `export`.
    system = shared_system(as_chat(task.prompt(problem)) for problem in task["train"])
    shots = task.shots if config.shots else ()
    opening = Opening(system or task.system_prompt, shots, config.system_prompt)
    with blaming("base"):
        files = models.fetch(config.base)
        from rl_core.lm.real.opening import open_real

        model = open_real(files, config, opening, config.seed)
    _check_room(config, task, model, max_tokens)
    system = told_of(_tools(task, task["train"][0]), opening.replacing or opening.system)
    facts = {
        "model": files.origin,
        "computation": model.computation,
        "opening": {"system_prompt": system, "shots": as_chat(shots), "tools": task.has_tools},
        "versions": machine.versions("torch", "numpy", *LIBRARIES),
        "memory_estimate_mb": memory.estimate_mb(models.shape(files.folder, files.folder), config),
    }
    exam = Exam(config.eval_problems, config.eval_samples, may_cut_off=True)
    pinned = config.model_copy(update={"base": files.setting})
    return pinned, Start(task, model, max_tokens, max_tokens, exam), facts


def write_listing(run: Path, checkpoint: Path) -> None:
    write_json(run / LISTING, {"schema_version": 1, **listed(run, checkpoint)})


def _tools(task: Task, problem: Any) -> Schemas:
    return workbench(task, problem).schemas if task.has_tools else ()


def _check_room(config: GroupConfig, task: Task, model: LanguageModel, max_tokens: int) -> None:
    problems = (*task["train"], *task[config.eval_split])
    for problem in nlargest(_MEASURED, problems, key=lambda one: len(task.text(one).encode())):
        length = len(model.tokenizer.encode_prompt(task.prompt(problem), _tools(task, problem)))
        if length + max_tokens > model.context:
            raise InputError(
                f"{task.place(problem)} is a prompt of {length:,} tokens, max_tokens is "
                f"{max_tokens:,}, and the model reads {model.context:,}. Shorten one of them.",
                "max_tokens",
                "data",
            )
