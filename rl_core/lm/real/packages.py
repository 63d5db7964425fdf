"""Whether the packages that a real model needs are installed, and the command that mends it."""

import sys
from collections.abc import Iterable, Iterator
from importlib.metadata import PackageNotFoundError, requires, version
from importlib.util import find_spec
from pathlib import Path

from rl_core import machine

ROOT = Path(__file__).parents[3]  # the project's folder, unless it was installed from a wheel


def missing_extra() -> list[str]:
    if not (missing := machine.missing_packages("laptop")):
        return []
    return [f"Real models need the laptop extra ({', '.join(missing)}). Install it: {_extra()}"]


def untested_versions(packages: Iterable[str] = machine.EXTRAS["laptop"]) -> Iterator[str]:
    """The trainers call TRL's private methods, so another release could go wrong in silence."""
    for package in packages:
        if found := _other_version(package, allowed := machine.EXTRAS["laptop"][package]):
            yield (
                f"{package} {found} is installed, and real models are tested with "
                f"{package}{allowed}. Install that: {_extra()}"
            )


def cuda_package_faults(package: str) -> Iterator[str]:
    """For `vllm` or `bitsandbytes`. Each comes with an extra of TRL's, which knows the versions."""
    from packaging.requirements import Requirement

    extra = {"vllm": "vllm", "bitsandbytes": "quantization"}[package]
    # Each vLLM is built for one torch. Without the pin, pip would replace the one that works here.
    torch = version("torch").partition("+")[0]
    command = _pip(f"trl[{extra}]{machine.EXTRAS['laptop']['trl']}", f"torch=={torch}")
    if not find_spec(package):
        yield f"{package} is not installed. Install it: {command}"
        return
    for needed in map(Requirement, requires("trl") or []):
        if needed.name == package and (found := _other_version(package, str(needed.specifier))):
            yield (
                f"{package} {found} is installed, and TRL supports {package}{needed.specifier}. "
                f"Install that: {command}"
            )
            return


def _other_version(package: str, allowed: str) -> str | None:
    from packaging.specifiers import SpecifierSet

    try:
        found = version(package)
    except PackageNotFoundError:  # a source folder on the path, which states no version
        return None
    return None if SpecifierSet(allowed).contains(found, prereleases=True) else found


def _extra() -> str:
    if not (ROOT / "constraints.txt").is_file():
        return _pip(*machine.requirements("laptop"))
    root = ROOT.as_posix()
    return f'{_pip()} -c "{root}/constraints.txt" -e "{root}[laptop]"'


def _pip(*requirements: str) -> str:
    python = Path(sys.executable).as_posix()
    python = f'"{python}"' if " " in python else python  # PowerShell runs no quoted program
    return " ".join([python, "-m pip install", *(f'"{name}"' for name in requirements)])
