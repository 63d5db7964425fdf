"""A comparison's folder, and the plan in it that says whose it is."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from rl_core import maths
from rl_core.errors import InputError
from rl_core.files import read_verbatim, sha256, write_json
from rl_core.runs import folder
from rl_core.runs.recipe import in_full

SCHEMA_VERSION = 1
PLAN, RESULT = "plan.json", "comparison.json"
_LARGEST = 10_000_000  # bytes of either: some 20,000 runs
Recipes = Mapping[str, Mapping[str, Any]]
_DAMAGE = (ValueError, KeyError, TypeError, AttributeError, OverflowError, RecursionError)


def usual_home(recipes: Recipes, inputs: Recipes) -> Path:
    """The folder under runs/ that has this plan, so that the same command finds it again."""
    for path in sorted(Path("runs").glob(f"compare-{'[0-9a-f]' * 8}/{PLAN}")):
        with suppress(OSError, *_DAMAGE):
            if not _difference(read_json(path), recipes, inputs):
                return path.parent
    return Path(f"runs/compare-{sha256(json.dumps([recipes, inputs]))[:8]}")


@contextmanager
def claimed(home: Path, recipes: Recipes, inputs: Recipes, seeds: int) -> Iterator[list[int]]:
    """Hold a folder that is new, or has this plan with as many seeds or fewer.

    `inputs` has the hashes of each recipe's data and code. With others, its runs would differ.

    Yields the numbers of seeds at which a verdict was already given. Adding seeds until one likes
    the verdict makes a false one more likely, so they stay on record.
    """
    try:
        home.mkdir(parents=True, exist_ok=True)
        usable = (home / PLAN).exists() or folder.is_unused(home)
    except OSError as error:
        raise InputError(f"{home}: {error.strerror}. Choose another folder.") from None
    if not usable:
        raise InputError(f"{home} is not empty, and holds no comparison. Choose a new folder.")
    with folder.locked(home):
        earlier = _resumed(home, recipes, inputs, seeds) if (home / PLAN).exists() else []
        old = read_json(home / PLAN) if (home / PLAN).exists() else {}
        plan = old | {  # so that a note added to it stays
            "schema_version": SCHEMA_VERSION,
            "recipes": recipes,
            "inputs": inputs,
            "seeds": seeds,
            "earlier_seed_counts": earlier,
        }
        if plan != old:
            write_json(home / PLAN, plan)
        yield earlier


def read_json(path: Path) -> Any:
    return json.loads(read_verbatim(path, limit=_LARGEST))


def _resumed(home: Path, recipes: Recipes, inputs: Recipes, seeds: int) -> list[int]:
    try:
        plan = read_json(home / PLAN)
        newer, before = plan["schema_version"] > SCHEMA_VERSION, int(plan["seeds"])
        earlier = [int(count) for count in plan["earlier_seed_counts"]]
        difference = _difference(plan, recipes, inputs)
    except InputError:
        raise
    except _DAMAGE:
        raise InputError(f"{home / PLAN} is damaged. Restore it, or choose a new folder.") from None
    if newer:
        raise InputError(f"{home / PLAN}: a newer rl_core wrote this plan. Upgrade to open it.")
    if difference or seeds < before:
        raise InputError(
            f"{home} holds another comparison: {difference or f'it has {before} seeds'}. "
            "Repeat that command to resume it, or choose a new folder with --out."
        )
    judged = (home / RESULT).exists() and before >= maths.seeds_needed(len(recipes) - 1)
    return [*earlier, before] if judged and seeds > before else earlier


def _difference(plan: Mapping[str, Any], recipes: Recipes, inputs: Recipes) -> str | None:
    if list(plan["recipes"]) != list(recipes):
        return f"its recipes are {' and '.join(plan['recipes'])}"
    for name, settings in recipes.items():
        was = in_full(plan["recipes"][name])
        for key, value in in_full(settings).items():
            if was.get(key, value) != value:
                return f"{name} has {key} {was[key]} there, not {value}"
        for key, digest in plan.get("inputs", {}).get(name, {}).items():
            if inputs[name].get(key) != digest:
                return f"{name} had other code or data there ({key})"
    return None
