"""Confirm stale recorded results without making them again: `python -m benchmarks.confirm`.

It trains seed 0 of each up to its first evaluation, and requires exactly the recorded figures.
Where the card has none at that step, or another CPU rounded them, it requires exactly the weights
that the commit which recorded or last confirmed it reaches on this machine. A real model's is
confirmed only by name.
"""

import argparse
import io
import json
import os
import subprocess
import sys
import tempfile
import zipfile
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import Any

from generator import recorded
from generator.fingerprints import STAMP
from generator.project import Project
from generator.recorded import Experiment, Result
from rl_core.errors import InputError, suggest
from rl_core.files import write_json
from rl_core.machine import cores

_SCRIPT = Path(__file__).resolve().with_name("beginnings.py")
_PROCESSES = min(cores(), 2)
# A line of a result's file that changes with each stamp. A confirmation leaves the times alone.
_STAMPED_WITH = {"recorded": "wall_seconds", "confirmed": '"confirmed"'}
Job = dict[str, Any]
Facts = dict[str, Any]


def confirm(project: Project, names: Sequence[str]) -> Iterator[tuple[str, bool, str]]:
    """Stamp those that reproduce. Yields each name, whether it is now current, and why."""
    experiments = recorded.read_experiments(project)
    code = {name: recorded.code_hash(project, experiments, name) for name in names}
    results = {name: recorded.read_result(project, name) for name in names}
    jobs = {}
    for name, result in results.items():
        if recorded.is_current(result, code[name]):
            yield name, True, "it already was"
        elif not _has_recorded_settings(experiments[name], result):
            yield name, False, "its settings or seeds are not the recorded ones"
        else:
            jobs[name] = _job(experiments, name, result)

    def stamped(name: str, against: str) -> tuple[str, bool, str]:
        steps = jobs[name]["steps"]
        results[name][STAMP] |= {"confirmed": code[name], "steps": steps, "against": against}
        write_json(recorded.result_path(project, name), results[name])
        return name, True, f"up to step {steps}, it agrees with {against}"

    today, by_commit = _train([(project.root, share) for share in _shares(jobs)]), defaultdict(list)
    with tempfile.TemporaryDirectory() as scratch:
        tree = cache(lambda commit: _unpacked(project, commit, Path(scratch, commit)))

        def commit_behind(name: str) -> str | None:
            """One whose code is what recorded the result, or else what last confirmed it."""
            for key, line in _STAMPED_WITH.items():
                stamp = results[name][STAMP].get(key, "")  # null if its code is unknown
                commit = _last_to_change(line, project, name, results[name])
                if commit and stamp in (None, recorded.code_hash(tree(commit), experiments, name)):
                    return commit
            return None

        for name in jobs:
            if "error" in today[name]:
                yield name, False, today[name]["error"]
            elif not _difference(today[name], _on_card(results[name], jobs[name]["steps"])):
                yield stamped(name, "the card")
            elif commit := commit_behind(name):
                by_commit[commit].append(name)
            else:
                yield name, False, "the card does not confirm it, and no commit has its code"

        shares = {commit: _shares({n: jobs[n] for n in its}) for commit, its in by_commit.items()}
        then = _train([(tree(c).root, share) for c, its in shares.items() for share in its])
        for commit, name in [(commit, name) for commit, its in by_commit.items() for name in its]:
            if difference := then[name].get("error") or _difference(today[name], then[name]):
                yield name, False, f"against commit {commit}, {difference}"
            else:
                yield stamped(name, f"commit {commit}")


def _has_recorded_settings(experiment: Experiment, result: Result) -> bool:
    """A beginning cannot show this: a longer run may begin the same."""
    try:
        seeds = zip(result["cards"], range(experiment.seeds), strict=True)
        return all(experiment.made(card, seed) for card, seed in seeds)
    except ValueError:
        return False


def _job(experiments: Mapping[str, Experiment], name: str, result: Result) -> Job:
    def whole(name: str, folder: str) -> Job:
        it = experiments[name]
        return {"recipe": it.recipe, "set": it.set | {"seed": 0}, "folder": folder}

    own = experiments[name]
    return whole(name, f"{name}.begun") | {
        "steps": own.confirm_steps or result["cards"][0]["evaluations"][1]["step"],
        "after": own.after and whole(own.after, own.after),
        "download": own.real_model,
        "budget": own.budget,
    }


def _shares(jobs: Mapping[str, Job]) -> list[dict[str, Job]]:
    """One for each process. Runs that start from another stay together, and train it once."""
    shares: list[dict[str, Job]] = [{} for _ in range(_PROCESSES)]
    for name, job in jobs.items():
        (shares[0] if job["after"] else min(shares, key=len))[name] = job
    return list(filter(None, shares))


def _train(shares: Sequence[tuple[Path, Mapping[str, Job]]]) -> dict[str, Facts]:
    """Each share of the jobs runs in a process of its own, on the library in its folder."""

    def work(root: Path, jobs: Mapping[str, Job]) -> dict[str, Facts]:
        with tempfile.TemporaryDirectory() as scratch:
            write_json(Path(scratch, "jobs.json"), jobs)
            done = subprocess.run(
                [sys.executable, "-P", _SCRIPT, "jobs.json", out := Path(scratch, "facts.json")],
                cwd=scratch,
                env=os.environ | {"PYTHONPATH": str(root), "OMP_NUM_THREADS": "1"},
                capture_output=True,
                errors="replace",
            )
            facts = json.loads(out.read_bytes()) if out.exists() else {}
        ended = {"error": "its process ended: " + done.stderr.strip().rpartition("\n")[2]}
        return {name: facts.get(name, ended) for name in jobs}

    with ThreadPoolExecutor(_PROCESSES) as pool:
        parts = pool.map(lambda share: work(*share), shares)
        return {name: facts for part in parts for name, facts in part.items()}


def _on_card(result: Result, step: int) -> Facts:
    card = result["cards"][0]
    figures = {e["step"]: {k: v for k, v in e.items() if k != "step"} for e in card["evaluations"]}
    end = {"weights_sha256": card["weights_sha256"]} if step == card["step"] else {}
    start = {key: card[key] for key in ("start_weights_sha256", "before")}
    return {"step": step, **start, "after": figures.get(step), **end}


def _difference(found: Facts, expected: Facts) -> str | None:
    """Today's code may report more figures than were recorded."""
    for key, value in expected.items():
        got = found.get(key)
        if isinstance(value, dict) and isinstance(got, dict):
            if difference := _difference(got, value):
                return f"{key} {difference}"
        elif got != value:
            return f"{key} is {got!s:.12}, not {value!s:.12}"
    return None


def _last_to_change(line: str, project: Project, name: str, result: Result) -> str | None:
    """The last commit to change such a line of the result, if it has today's cards."""
    path = project.name(recorded.result_path(project, name))
    try:
        commit = _git(project, "log", "-1", "--format=%h", f"-G{line}", "--", path)
        # A shallow clone's first commit seems to have made every file.
        if not commit or _git(project, "rev-parse", "--is-shallow-repository").strip() == b"true":
            return None
        shown = json.loads(_git(project, "show", f"{commit.decode().strip()}:./{path}"))
    except (OSError, subprocess.CalledProcessError):
        return None
    return commit.decode().strip() if shown["cards"] == result["cards"] else None


def _unpacked(project: Project, commit: str, folder: Path) -> Project:
    archive = _git(project, "archive", "--format=zip", "-0", commit, "rl_core")
    zipfile.ZipFile(io.BytesIO(archive)).extractall(folder)
    return Project(folder)


def _git(project: Project, *arguments: str) -> bytes:
    return subprocess.check_output(["git", *arguments], cwd=project.root, stderr=subprocess.DEVNULL)


def main() -> None:
    project, stale = Project(_SCRIPT.parents[1]), []
    experiments = recorded.read_experiments(project)
    usual = [name for name, it in experiments.items() if not (it.ships or it.real_model)]
    parser = argparse.ArgumentParser(prog="python -m benchmarks.confirm", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", default=usual)
    names = list(dict.fromkeys(parser.parse_args().names))
    for name in names:
        if name not in experiments:
            parser.error(f"There is no experiment '{name}'. {suggest(name, experiments)}")
    print("Training the beginnings of the stale ones. This takes some minutes.", flush=True)
    for name, current, why in confirm(project, names):
        print(f"{name}: {'current' if current else 'STALE'}: {why}", flush=True)
        stale += [] if current else [name]
    if stale:
        sys.exit(f"Mend the code, or run: python -m benchmarks.record {' '.join(stale)}")


if __name__ == "__main__":
    try:
        main()
    except InputError as error:
        sys.exit(str(error))
