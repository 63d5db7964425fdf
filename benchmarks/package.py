"""Install the package outside the checkout, and use it: `python -m benchmarks.package`.

It runs the quickstart, and trains the task of docs/own-task.md. It does so twice:
from a wheel built here, in Korean, and from HEAD by its git URL, in English.
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.environment import CHECKOUT, Environment, conclude


def run(base: Path | None, work: Path) -> list[bool]:
    if base:
        environment = Environment(base.resolve()).layer(work / "environment")
    else:
        environment = Environment.at(work / "environment", sys.executable)
    environment.pip("wheel", "--quiet", "--no-deps", "--wheel-dir", work, CHECKOUT.root)
    [wheel] = work.glob("*.whl")
    print(f"The wheel has {wheel.stat().st_size:,} bytes.", flush=True)
    sources = [("wheel", str(wheel), "ko"), ("git", f"git+{CHECKOUT.root.as_uri()}", "en")]
    results = []
    for kind, source, language in sources:
        environment.pip("install", "--quiet", source)
        environment.run("rl-core", "lessons", work / kind, "--no-open")
        results.append(environment.passes(work / kind / language / "quickstart.ipynb", kind))
        results.append(_learns_own_task(environment, work / kind))
        environment.pip("uninstall", "--quiet", "--yes", "rl-core")
    return results


def _learns_own_task(environment: Environment, folder: Path) -> bool:
    code = shutil.copy(CHECKOUT.root / "examples/largest.py", folder)
    options = "--code", code, "--set", "task=largest", "--out", folder / "run", "--json"
    card = json.loads(environment.run("rl-core", "train", "tiny-grpo", *options))
    before, after = (card[when]["pass@1"] for when in ("before", "after"))
    print(f"largest, {folder.name}: pass@1 from {before:.2f} to {after:.2f}", flush=True)
    return bool(after > before + 0.5)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.package", description=__doc__)
    parser.add_argument(
        "--env", type=Path, help="borrow this environment's packages, such as torch"
    )
    base = parser.parse_args().env
    if base and not (base / "pyvenv.cfg").exists():
        parser.error(f"{base} is not a virtual environment.")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as work:
        try:
            conclude(run(base, Path(work)))
        except subprocess.CalledProcessError as error:
            parser.exit(1, f"{error}\n")


if __name__ == "__main__":
    main()
