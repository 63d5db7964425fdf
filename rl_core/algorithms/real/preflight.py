"""The parts of a preflight that every real model has. Nothing here downloads or loads one."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from rl_core import devices
from rl_core.errors import InputError
from rl_core.hub import WITHOUT_CONSENT, Repository, free_bytes


class Survey(NamedTuple):
    folders: dict[str, Path]  # of the `model` and the `dataset`, where the cache has them
    downloads: dict[str, str]
    obstacles: list[str]


def survey(repositories: Iterable[Repository]) -> Survey:
    """It asks the hub for the size of what the cache lacks."""
    folders, sizes, obstacles = dict[str, Path](), {}, []
    for repository in repositories:
        if folder := repository.cached():
            folders[repository.kind] = folder
            continue
        try:
            sizes[repository.name] = repository.download_size()
        except InputError as error:
            obstacles.append(str(error))
    if sizes and sum(sizes.values()) > free_bytes():
        obstacles.append("The downloads do not fit on the disk. Free some space, or set HF_HOME.")
    return Survey(folders, {name: _download(size) for name, size in sizes.items()}, obstacles)


def described(source: Path | Repository, folder: Path | None) -> dict[str, Any]:
    if isinstance(source, Path):
        return {"kind": "local", "path": str(source)}
    revision = folder.name if folder else source.revision
    return {"kind": "hub", "repo_id": source.name, "revision": revision, "cached": bool(folder)}


def memory_obstacles(
    device: str, estimate: dict[str, int] | None, facts: Mapping[str, Any], fix: str
) -> list[str]:
    device = devices.choose("auto").type if device == "auto" else device
    present = facts["gpu_memory_gb" if device == "cuda" else "memory_gb"]
    if not estimate or not present or estimate["total"] <= 1000 * present:
        return []
    return [
        f"The run may take {estimate['total'] / 1000:.1f} GB, and {device} has {present:g}. {fix}"
    ]


def failure(check: Callable[[], object]) -> list[str]:
    try:
        check()
    except InputError as error:
        return [str(error)]
    return []


def _download(size: int) -> str:
    return f"{size / 1e6:,.0f} MB" + (", which needs consent" if size > WITHOUT_CONSENT else "")
