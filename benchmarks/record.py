"""Make the recorded results again: `python -m benchmarks.record [NAME ...]`.

Each lesson's experiments.yaml lists the names. With none, it makes all but the pre-training
runs, which also replace the shipped weights, and the real model's, which download 272 MB. Each
run is an `rl-core train` process on one thread, so that its time and memory are its own.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import yaml

from benchmarks.curve import draw_curves
from generator.fingerprints import STAMP
from generator.project import Project
from generator.recorded import code_hash, read_experiments
from rl_core.errors import suggest
from rl_core.files import write_atomically, write_json
from rl_core.lesson.kit import RESULTS
from rl_core.lm.storage import SHIPPED
from rl_core.machine import cores

HERE = Path(__file__).resolve().parent
PROJECT = Project(HERE.parent)
EXPERIMENTS = read_experiments(PROJECT)


def train(recipe: str, settings: dict[str, Any], out: Path, *flags: str) -> dict[str, Any]:
    """The card of an `rl-core train` process, started in the folder that holds `out`."""
    overrides = [
        f"--set={key}={value if isinstance(value, str) else json.dumps(value)}"
        for key, value in settings.items()
    ]
    done = subprocess.run(
        [sys.executable, "-m", "rl_core", "train", recipe, *overrides, *flags, "--out", out.name],
        cwd=out.parent,
        env=os.environ | {"PYTHONPATH": str(HERE.parent), "OMP_NUM_THREADS": "1"},
        capture_output=True,
        text=True,
    )
    if done.returncode:
        sys.exit(f"{out.name}, with {settings}: {done.stderr}")
    return dict(json.loads((out / "card.json").read_bytes()))


def run(name: str, seed: int, scratch: Path) -> dict[str, Any]:
    experiment, out = EXPERIMENTS[name], scratch / str(seed) / name
    out.parent.mkdir(exist_ok=True)
    consent = ["--yes"] if experiment.real_model else []
    recipe, settings = experiment.recipe, experiment.set | {"seed": seed}
    if experiment.budget:  # `train` takes no budget, but it takes the recipe that `compare` makes
        held = {"schema_version": 1, **experiment.config(seed).model_dump(mode="json")}
        recipe, settings = f"{out}.yaml", {}
        write_atomically(Path(recipe), yaml.safe_dump(held).encode())
    card = train(recipe, settings, out, *consent)
    if experiment.ships:
        weights = (out / "model.safetensors").read_bytes()
        write_atomically(SHIPPED / f"{experiment.ships}.safetensors", weights)
    return card


def save(name: str, cards: list[dict[str, Any]], code: str, scratch: Path) -> None:
    command = f"python -m benchmarks.record {name}"
    result = {"schema_version": 1, "command": command, "cards": cards, STAMP: {"recorded": code}}
    if EXPERIMENTS[name].real_model:
        from benchmarks.answers import study  # it needs the laptop extra

        result["answers"] = study([scratch / str(seed) / name for seed in range(len(cards))])
    write_json(RESULTS / f"{name}.json", result)
    for card in cards:
        changes = {key: (before, card["after"][key]) for key, before in card["before"].items()}
        figures = [f"{key} {a:.3f} -> {b:.3f}" for key, (a, b) in changes.items() if a != b]
        cost = f"{card['wall_seconds']:.0f} s, {card['peak_memory_mb']} MB"
        print(name, f"seed {card['config']['seed']}", *figures, cost, sep="  ", flush=True)


def stages(names: list[str]) -> list[list[str]]:
    """Models, then the runs that others start from, then the rest."""
    needed = {EXPERIMENTS[name].after for name in names}
    models = [name for name in names if EXPERIMENTS[name].ships]
    first = [name for name in EXPERIMENTS if name in needed and name not in models]
    return [models, first, [name for name in names if name not in models + first]]


def record(names: list[str], scratch: Path) -> None:
    """Run and save experiments that do not depend on one another."""
    # Hashed first, so that a file saved during a run leaves its result stale.
    code = {name: code_hash(PROJECT, EXPERIMENTS, name) for name in names}
    pool = ThreadPoolExecutor(min(cores(), 2))
    try:
        started = {
            name: [pool.submit(run, name, seed, scratch) for seed in range(EXPERIMENTS[name].seeds)]
            for name in names
        }
        for name, futures in started.items():
            save(name, [future.result() for future in futures], code[name], scratch)
    finally:
        pool.shutdown(cancel_futures=True)  # after a failure or Ctrl-C, nothing more is saved


def main() -> None:
    usual = [name for name, it in EXPERIMENTS.items() if not (it.ships or it.real_model)]
    parser = argparse.ArgumentParser(prog="python -m benchmarks.record", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", default=usual)
    names = list(dict.fromkeys(parser.parse_args().names))
    for name in names:
        if name not in EXPERIMENTS:
            parser.error(f"There is no experiment '{name}'. {suggest(name, EXPERIMENTS)}")
    with tempfile.TemporaryDirectory() as scratch:
        for stage in stages(names):
            record(stage, Path(scratch))
    draw_curves()


if __name__ == "__main__":
    main()
