"""A task as the files from which `Scorer` makes it again, tried out before they are written."""

import json
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from rl_core.adapters.verl import bundling, scorer
from rl_core.adapters.verl.recipe import Job
from rl_core.errors import InputError
from rl_core.hub import expanded
from rl_core.tasks.registry import TASKS
from rl_core.tasks.rows.filed import FiledTask
from rl_core.tasks.task import Task
from rl_core.user_code import reported

_CHECKED = 4  # problems of each split


class Packed(NamedTuple):
    files: dict[str, bytes]
    truths: dict[str, list[str]]  # of each split's problems, in order


def pack(job: Job, task: Task, code: Sequence[Path], include: Sequence[Path]) -> Packed:
    """A row holds its whole problem if it can, which needs neither data nor a seed on the cluster.

    Otherwise the task makes its problems again there, and a row holds the hash of one.
    """
    whole = _problem_type(task, ("train", job.config.eval_split))
    if not (origin := TASKS.origins.get(job.config.task)):
        return _packed(job, task, whole, [], include)
    if not origin.file:
        raise InputError(f"{job.config.task} is in no file. Save it in one, and give --code FILE.")
    files = [path.resolve() for path in code] or [Path(origin.file)]
    for problem_type in dict.fromkeys([whole, None]):
        packed = _packed(job, task, problem_type, files, include)
        if not (fault := _fault_elsewhere(packed)):
            return packed
    raise InputError(
        f"{job.config.task} does not work the same away from this folder: {fault}\nIf it reads a "
        'file, open that as Path(__file__).parent / "NAME", and add --include NAME.'
    )


def _problem_type(task: Task, splits: Sequence[str]) -> str | None:
    """The library's own kinds hold only text and numbers. But making them may have left state."""
    state = vars(task).keys() - vars(Task).keys()
    kind, *others = {type(problem) for split in splits for problem in task[split]}
    is_plain = kind.__module__.startswith("rl_core.") and issubclass(kind, tuple) and not others
    stateless = isinstance(task, FiledTask) or not state
    return f"{kind.__module__}:{kind.__qualname__}" if is_plain and stateless else None


def _packed(
    job: Job, task: Task, problem_type: str | None, code: Sequence[Path], include: Sequence[Path]
) -> Packed:
    config, splits = job.config, ("train", job.config.eval_split)
    problems = [problem for split in splits for problem in task[split]]
    with reported(type(task).__name__):
        if problem_type:
            names = [json.dumps(problem._asdict(), ensure_ascii=False) for problem in problems]
        else:
            names = [*scorer.by_name(task, splits)]
    trained_on = len(task["train"])
    truths = {"train": names[:trained_on], config.eval_split: names[trained_on:]}
    problem_of = dict(zip(names, problems, strict=True)).__getitem__
    score = scorer.Scorer(task, job.cluster.reward, config.reward_weights, problem_of)
    # Before the user's files are listed, since a reward may import one when it is first called.
    checks = [
        [truth, response, result]
        for truth in (truth for split in splits for truth in truths[split][:_CHECKED])
        for response in _responses(task, problem_of(truth))
        if (result := score(response, truth)) == score(response, truth)  # unless it is noisy
    ]
    source = replace(config.source(), data_sha256=None, rewards_only=bool(problem_type))
    unread = source.rewards_only and isinstance(task, FiledTask)
    local = [expanded(source.data).resolve()] if source.data and not unread else []
    data = [path for path in local if path.exists()]
    own = bundling.users_files(code, [*data, *(path.resolve() for path in include)])
    described = {
        "task": config.task,
        "code": [own[path] for path in code],
        "data": own[data[0]] if data else None,
        "source": asdict(replace(source, data=None) if data or unread else source),
        "reward": job.cluster.reward,
        "weights": config.reward_weights,
        "problem_type": problem_type,
        "splits": splits,
        "problems_sha256": scorer.names_sha256(names),
        "checks": checks,
    }
    files = {
        "reward.py": Path(__file__).with_name("reward.py").read_bytes(),
        scorer.FILE: (json.dumps(described, indent=2) + "\n").encode(),
    }
    return Packed(files | bundling.contents(own) | bundling.library(), truths)


def _responses(task: Task, problem: Any) -> Iterator[str]:
    yield "I do not know."
    with suppress(InputError), reported("solution"):  # GRPO needs none
        if solution := task.solution(problem):
            yield solution


def _fault_elsewhere(packed: Packed) -> str | None:
    """What `reward.py` says of itself in a new process, with nothing of this folder in reach."""
    with TemporaryDirectory() as temporary:
        for name, content in packed.files.items():
            (path := Path(temporary, "export", name)).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        command = [sys.executable, "-E", "-X", "utf8", str(Path("export", "reward.py"))]
        done = subprocess.run(command, cwd=temporary, stdin=subprocess.DEVNULL, capture_output=True)
    if not done.returncode:
        return None
    return done.stderr.decode(errors="replace").strip()[-1000:] or f"exit {done.returncode}."
