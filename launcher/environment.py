"""Making `.venv` from the lock file, and mending one whose install was cut short."""

import hashlib
import importlib.util
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from launcher import moving, systems

CPU_TORCH_INDEX = "https://download.pytorch.org/whl/cpu"
LOCK = "constraints.txt"
# The tests read only its config files, and its dependencies are those of a GPU cluster.
VERL = "verl==0.9.0"
# Signs in pip's errors, and what to do. The first that fits is taken: with no network, pip also
# says that it found no version.
_REMEDIES = {
    r"No space left|not enough space|quota exceeded": "the disk is full, so free a few gigabytes",
    r"WinError 206|Long Path support": "a path is too long, so move this folder to a shorter one",
    r"\[(Errno (13|30)|WinError (5|32))\]": (
        "a file is read-only or in use, so close the course's other programs and check that you "
        "may write to this folder"
    ),
    # A retry that worked is no cause, so only the last one counts.
    r"Retry\(total=0|Max retries exceeded|HTTP error|incomplete-download"
    r"|(?m:^(?!\s*WARNING).*(Connection\w*|Protocol|SSL|Timeout)Error)": (
        "a download failed, so check the network and pip's proxy settings"
    ),
    r"No matching distribution|ResolutionImpossible": (
        "no package source offered a version that fits, so check the sources and constraints that "
        "`pip config list` shows"
    ),
}


class SetupError(Exception):
    """Set-up cannot go on. The message is one sentence that says what to do."""


def prepare(root: Path, extras: frozenset[str] = frozenset()) -> Path:
    """Return `.venv`'s Python, first installing whatever it lacks. If nothing, this is instant."""
    venv = root / ".venv"
    python = venv / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    stamp = venv / "course-install.json"
    if former := moving.former_place(venv):
        _follow_move(root, former, stamp)
    installed_from, installed = _read_stamp(stamp)
    if python.exists() and installed_from == _fingerprint(root, root) and extras <= installed:
        return python

    if reason := systems.obstacle(root):
        raise SetupError(reason)
    print("Installing into .venv. The first time takes a few minutes.", flush=True)
    if not _succeeds(python, "-m", "pip", "--version"):
        _create(venv)
    _forget_half_installed(venv)
    extras |= installed
    if wants_cpu_torch(_pip_settings(python)):
        _install(python, root, "--no-deps", "--index-url", CPU_TORCH_INDEX, "torch")
    _install(python, root, "--editable", f".[{','.join(sorted(extras))}]" if extras else ".")
    if "dev" in extras:
        _install(python, root, "--no-deps", VERL)
    # JupyterLab would otherwise greet a new learner with a question about a news feed.
    settings = venv / "share/jupyter/lab/settings/overrides.d"
    settings.mkdir(parents=True, exist_ok=True)
    quiet = {"@jupyterlab/apputils-extension:notification": {"fetchNews": "false"}}
    (settings / "course.json").write_text(json.dumps(quiet), encoding="utf-8")
    _write_stamp(stamp, root, extras)
    return python


def wants_cpu_torch(pip_settings: str) -> bool:
    """On Linux, PyPI's torch brings gigabytes of CUDA. A user's own package source comes first."""
    has_source = re.search(r"\.((extra-)?index-url|find-links|no-index)=", pip_settings)
    return sys.platform == "linux" and not has_source and shutil.which("nvidia-smi") is None


def _follow_move(root: Path, former: Path, stamp: Path) -> None:
    print(f"This folder was {former.parent} before. Updating .venv.", flush=True)
    installed_from, installed = _read_stamp(stamp)
    try:
        moving.settle(stamp.parent, former)
        if installed_from == _fingerprint(root, former.parent):
            _write_stamp(stamp, root, installed)
    except OSError as error:
        raise SetupError(
            f"Could not update .venv ({error}), so close the course's other programs, and check "
            "that you may write to this folder."
        ) from None


def _fingerprint(root: Path, place: Path) -> str:
    """Of what `root` asks for, installed at `place`: an editable install names its folder."""
    inputs = b"".join((root / name).read_bytes() for name in ("pyproject.toml", LOCK))
    return hashlib.sha256(inputs + os.fsencode(place)).hexdigest()


def _write_stamp(stamp: Path, root: Path, extras: frozenset[str]) -> None:
    done = {"schema_version": 1, "fingerprint": _fingerprint(root, root), "extras": sorted(extras)}
    stamp.write_text(json.dumps(done), encoding="utf-8")


def _read_stamp(stamp: Path) -> tuple[str, frozenset[str]]:
    try:
        done = json.loads(stamp.read_text(encoding="utf-8"))
        return done["fingerprint"], frozenset(done["extras"])
    except (OSError, ValueError, KeyError, TypeError):
        return "", frozenset()


def _succeeds(*command: str | Path) -> bool:
    try:
        return subprocess.run(command, capture_output=True).returncode == 0
    except OSError:
        return False


def _create(venv: Path) -> None:
    if not all(importlib.util.find_spec(module) for module in ("venv", "ensurepip")):
        raise SetupError(
            "This Python cannot make virtual environments, so install its venv module (on Debian "
            f"or Ubuntu: sudo apt install python3.{sys.version_info.minor}-venv) and try again."
        )
    if subprocess.run([sys.executable, "-m", "venv", "--clear", venv]).returncode:
        raise SetupError(f"Could not create {venv}, so check that you may write to that folder.")


def _forget_half_installed(venv: Path) -> None:
    """pip trusts a package's record, but writes its INSTALLER file only after all the others."""
    for record in moving.installed_files(venv, "*.dist-info"):
        if not (record / "INSTALLER").exists() or not (record / "RECORD").exists():
            shutil.rmtree(record)


def _pip_settings(python: Path) -> str:
    listing = subprocess.run([python, "-m", "pip", "config", "list"], capture_output=True)
    return listing.stdout.decode(errors="replace")


def _install(python: Path, root: Path, *arguments: str) -> None:
    command = [str(python), "-m", "pip", "install", "--disable-pip-version-check", "-c", LOCK]
    errors = ""
    with subprocess.Popen(
        [*command, *arguments], cwd=root, stderr=subprocess.PIPE, text=True, errors="replace"
    ) as pip:
        for line in pip.stderr or ():
            errors += line
            sys.stderr.write(line)
    if pip.returncode:
        fitting = (remedy for signs, remedy in _REMEDIES.items() if re.search(signs, errors))
        remedy = next(fitting, "its reason is above, so mend that")
        raise SetupError(f"pip could not finish: {remedy}, then run the same command again.")
