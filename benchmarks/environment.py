"""A Python environment that knows nothing of this checkout, and running notebooks in it."""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError

from generator.checks.outputs import output_faults
from generator.project import Project

CHECKOUT = Project(Path(__file__).resolve().parent.parent)
_CELL_LIMIT = 1800  # seconds, since one cell may train a real model
_LAST_CELL = """\
import rl_core
assert not rl_core.__file__.startswith({library!r}), "rl_core came from the checkout"
assert all(holds for _, holds in lesson.claims), f"a claim is false: {{lesson.claims}}"
"""


@dataclass(frozen=True)
class Environment:
    folder: Path

    @classmethod
    def at(cls, folder: Path, python: str) -> "Environment":
        """The one in `folder`, made from `python` if it is not there yet."""
        if not (folder / "pyvenv.cfg").exists():
            subprocess.run([python, "-m", "venv", folder], check=True)
        return cls(folder.resolve())

    def layer(self, folder: Path) -> "Environment":
        """One that sees this one's packages, and keeps what it installs to itself."""
        self.run("python", "-m", "venv", "--without-pip", folder)
        layered, where = Environment(folder), "import site; print(site.getsitepackages()[-1])"
        own, below = (e.run("python", "-c", where).strip() for e in (layered, self))
        Path(own, "below.pth").write_text(below, encoding="utf-8")
        return layered

    def program(self, name: str) -> Path:
        return self.folder / ("Scripts" if os.name == "nt" else "bin") / name

    def run(self, name: str, *arguments: str | Path) -> str:
        command = [self.program(name), *arguments]
        return subprocess.check_output(command, cwd=self.folder, env=_variables(), encoding="utf-8")

    def pip(self, *arguments: str | Path) -> str:
        return self.run("python", "-m", "pip", *arguments)

    def packages(self) -> dict[str, str]:
        return {p["name"]: p["version"] for p in json.loads(self.pip("list", "--format=json"))}

    def passes(self, path: Path, label: str, start_up: str = "") -> bool:
        """Runs a notebook alone in an empty folder, after `start_up`, and prints how it went."""
        notebook, started = nbformat.read(path, as_version=4), time.monotonic()
        last = _LAST_CELL.format(library=str(CHECKOUT.library))
        notebook.cells.append(nbformat.v4.new_code_cell(last))
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
            try:
                self._execute(notebook, Path(temporary), start_up)
                faults = [
                    f"[{cell}] {fault}" for cell, fault, _ in output_faults(CHECKOUT, notebook)
                ]
            except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
                faults = [re.sub(r"\x1b\[[\d;]*m", "", str(error))[-2000:]]  # without colours
        outcome = f"{'failed' if faults else 'passed'} in {time.monotonic() - started:.0f} s"
        print(f"{path.stem}, {label}: {outcome}", *faults, sep="\n    ", flush=True)
        return not faults

    def _execute(self, notebook: nbformat.NotebookNode, folder: Path, start_up: str) -> None:
        spec, scripts = folder / "kernels/own", folder / "ipython/profile_default/startup"
        for made in (spec, scripts, folder / "work"):
            made.mkdir(parents=True)
        (scripts / "start_up.py").write_text(start_up, encoding="utf-8")
        argv = [str(self.program("python")), "-m", "ipykernel_launcher", "-f", "{connection_file}"]
        kernel = {"argv": argv, "display_name": "own", "language": "python"}
        (spec / "kernel.json").write_text(json.dumps(kernel), encoding="utf-8")
        specs = KernelSpecManager(kernel_dirs=[str(spec.parent)])
        manager = AsyncKernelManager(kernel_name="own", kernel_spec_manager=specs)
        NotebookClient(notebook, km=manager, timeout=_CELL_LIMIT).execute(
            cleanup_kc=True,
            cwd=str(folder / "work"),
            env=_variables() | {"IPYTHONDIR": str(folder / "ipython"), "TMPDIR": str(folder)},
            stderr=subprocess.DEVNULL,
        )


def conclude(results: list[bool]) -> None:
    print(f"{sum(results)} of {len(results)} passed.")
    sys.exit(0 if all(results) else 1)


def _variables() -> dict[str, str]:
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("PYTHON", "MPL"))}
    return inherited | {"OMP_NUM_THREADS": "1", "PYTHONUTF8": "1"}
