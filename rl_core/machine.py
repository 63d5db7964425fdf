"""This machine, what is installed on it, and its processes."""

import importlib.util
import os
import platform
import re
import sys
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

import psutil

from rl_core import __version__

__all__: list[str] = []

# The library's extras in pyproject.toml: each package, with the versions of it that will do.
EXTRAS = {
    "laptop": {"trl": ">=1.20,<1.21", "transformers": ">=5.15", "peft": ">=0.22"},
    "agents": {"alfworld": "==0.4.2"},
}


def missing_packages(extra: str) -> list[str]:
    return [package for package in EXTRAS[extra] if not importlib.util.find_spec(package)]


def requirements(extra: str) -> list[str]:
    """As pip takes them."""
    return [package + allowed for package, allowed in EXTRAS[extra].items()]


def versions(*packages: str) -> dict[str, str]:
    found = {package: version(package) for package in packages}
    return {"python": platform.python_version(), "rl_core": __version__, **found}


def platform_name() -> str:
    return f"{platform.system()} {platform.machine()}"


def cores() -> int:
    """How many this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def kill_children(pid: int) -> None:
    with suppress(psutil.Error):
        for member in psutil.Process(pid).children(recursive=True):
            with suppress(psutil.Error):
                member.kill()


def peak_memory_mb() -> int:
    """The most resident memory that this process has held."""
    if sys.platform == "win32":
        peak = int(psutil.Process().memory_info().peak_wset)
    elif sys.platform == "linux":
        # getrusage would also count the peak of the process that started this one.
        status = Path("/proc/self/status").read_text(encoding="utf-8", errors="replace")
        found = re.findall(r"VmHWM:\s*(\d+)", status) or re.findall(r"VmRSS:\s*(\d+)", status)
        peak = int(found[0]) * 1024
    else:
        import resource

        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return round(peak / 1e6)
