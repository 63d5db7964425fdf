"""Run the Colab export on Colab's Python and package versions: `python -m benchmarks.colab`.

Each lesson runs from the notebook that carries the library. The first runs once more, from a
notebook that installs this checkout's HEAD by its git URL, and so does each that can train a real
model, with that switched on. This is not hosted Colab itself.
"""

import argparse
import shutil
import subprocess
import tempfile
from pathlib import Path

import nbformat

from benchmarks.environment import CHECKOUT, Environment, conclude
from generator.colab import export
from generator.execution import in_parallel
from rl_core.errors import InputError
from rl_core.lesson.catalogue import LANGUAGES

PACKAGES = Path(__file__).resolve().with_name("colab-packages.txt")
PYTHON = "3.13"
# The set-up cell knows Colab by this module, which every kernel there has loaded. pandas brings in
# pyarrow, which then cannot be upgraded.
_AS_COLAB = """\
import pandas as _pandas
import importlib.machinery as _machinery, importlib.util as _util, sys as _sys
_sys.modules["google.colab"] = _util.module_from_spec(_machinery.ModuleSpec("google.colab", None))
"""
_OFF, _ON = "REAL_MODEL = False", "REAL_MODEL = True"
_INSTALLS = {"carried": set(), "git": {"rl-core"}, "real model": {"peft", "trl"}}


def colab_like(folder: Path, python: str) -> Environment:
    if not (folder / "pyvenv.cfg").exists() and not shutil.which(python):
        raise InputError(f"There is no {python}. Give the path of a Python {PYTHON} to --python.")
    colab = Environment.at(folder, python)
    if not (found := colab.run("python", "-V").split()[1]).startswith(f"{PYTHON}."):
        raise InputError(f"{folder} has Python {found}, and Colab has {PYTHON}. Use --python.")
    colab.pip("install", "--quiet", "-r", PACKAGES)
    if "rl-core" in (packages := colab.packages()):
        raise InputError(f"{folder} has rl-core, which Colab does not. Give --env a new folder.")
    colab.run("python", "-c", "import matplotlib.font_manager")  # Colab's font cache is built
    print(f"Python {found}, torch {packages['torch']}, numpy {packages['numpy']}", flush=True)
    return colab


def switched_on(path: Path, folder: Path) -> Path | None:
    """A copy that trains its real model, if the notebook has one."""
    notebook = nbformat.read(path, as_version=4)
    for cell in notebook.cells:
        if "parameters" in cell.metadata.get("tags", ()) and _OFF in cell.source:
            cell.source = cell.source.replace(_OFF, _ON)
            nbformat.write(notebook, folder / path.name)
            return folder / path.name
    return None


def run(options: argparse.Namespace, work: Path) -> list[bool]:
    stems = CHECKOUT.select(options.lessons)
    exported = export(CHECKOUT, work / "carried", "", stems)
    export(CHECKOUT, work / "git", CHECKOUT.root.as_uri(), stems[:1])
    print(f"The largest notebook has {max(path.stat().st_size for path in exported):,} bytes.")
    carried = [work / "carried" / options.lang / f"{stem}.ipynb" for stem in stems]
    jobs = [(real, "real model") for path in carried if (real := switched_on(path, work))]
    jobs += [(work / "git" / options.lang / carried[0].name, "git")]
    jobs += [(path, "carried") for path in carried]
    colab = colab_like(options.env or work / "colab", options.python)
    before = colab.packages()

    def passes(job: tuple[Path, str], _: object) -> bool:
        path, kind = job
        layer = colab.layer(work / "layers" / f"{path.stem}-{kind}")
        passed = layer.passes(path, kind, _AS_COLAB)
        changed = dict(layer.packages().items() - before.items())
        if changed:
            print(f"    It installed {changed}.", flush=True)
        return passed and changed.keys() == _INSTALLS[kind]

    return list(in_parallel(passes, jobs))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.colab", description=__doc__)
    parser.add_argument("lessons", nargs="*", help="such as L12; default: all, and the quickstart")
    parser.add_argument("--lang", choices=LANGUAGES, default="ko")
    parser.add_argument("--python", default=f"python{PYTHON}", help="default: %(default)s")
    parser.add_argument("--env", type=Path, help="make the environment here, or reuse it")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as work:
        try:
            conclude(run(parser.parse_args(), Path(work)))
        except (InputError, subprocess.CalledProcessError) as error:
            parser.exit(2, f"{error}\n")


if __name__ == "__main__":
    main()
