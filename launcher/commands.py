"""The commands of `start.py`. Each prepares `.venv`, then hands over to a program inside it."""

import argparse
import os
import signal
import subprocess
import sys
from pathlib import Path

from launcher.environment import SetupError, prepare

ROOT = Path(__file__).resolve().parent.parent
GENERATOR_COMMANDS = ("new", "edit", "sync", "build", "check", "accept", "audit", "site", "colab")
_DEVELOPMENT = frozenset({"dev", "docs", "laptop"})  # the extras of `test` and `bench`
_MORE = """other commands:
  python start.py test [--all]   lint, types, tests and `check`; --all adds the tests
                                 that start a browser or download a model
  python start.py bench [--json] our speed against TRL, transformers, stable-baselines3
                                 and papermill
  python start.py new | edit | sync | build | check | accept | audit | site | colab
                                 the generator; each has its own --help"""


def main(arguments: list[str]) -> int:
    try:
        if arguments and arguments[0] in GENERATOR_COMMANDS:
            extras = frozenset({"docs"} if arguments[0] == "site" else ())
            # A relative DIR is meant from where the user stands. -P imports nothing from there.
            return _run(prepare(ROOT, extras), "-P", "-m", "generator", *arguments, cwd=Path.cwd())
        if arguments[:1] == ["test"]:
            return _test(arguments[1:])
        if arguments[:1] == ["bench"]:
            return _run(prepare(ROOT, _DEVELOPMENT), "-m", "benchmarks.speed", *arguments[1:])
        return _open_lessons(arguments)
    except SetupError as error:
        print(error, file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("\nInterrupted. Run the same command again to carry on.", file=sys.stderr)
        return 130


def _open_lessons(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="python start.py",
        description="Install what the course needs, and open JupyterLab where you stopped.",
        epilog=_MORE,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument(
        "--lang", choices=["ko", "en"], help="default: as last time, or the system's"
    )
    parser.add_argument("--no-browser", action="store_true", help="only print the lesson's URL")
    options = parser.parse_args(arguments)
    flags = ["--lang", options.lang] if options.lang else []
    flags += ["--no-browser"] if options.no_browser else []
    return _run(prepare(ROOT), "-m", "rl_core", "lessons", "my_lessons", *flags)


def _test(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="python start.py test")
    parser.add_argument(
        "--all", action="store_true", help="also the tests that start a browser or download a model"
    )
    everything = ["-m", ""] if parser.parse_args(arguments).all else []
    python = prepare(ROOT, _DEVELOPMENT)
    lint_imports = "from importlinter.cli import lint_imports_command as run; run()"
    steps = {
        "ruff": ["-m", "ruff", "check"],
        "ruff format": ["-m", "ruff", "format", "--check"],
        "mypy": ["-m", "mypy"],
        "import-linter": ["-c", lint_imports],
        # Each worker starts with one half, so few of the shared fixtures are made twice.
        "pytest": ["-m", "pytest", "-n", "2", "--dist", "worksteal", *everything],
        "check": ["-m", "generator", "check"],
    }
    failed = []
    for name, command in steps.items():
        print(f"\n== {name}", flush=True)
        status = _run(python, *command)
        if status == 130 or (name, status) == ("pytest", 2):  # how each reports Ctrl-C
            raise KeyboardInterrupt
        if status:
            failed.append(name)
    print(f"\nFailed: {', '.join(failed)}" if failed else "\nEverything passed.")
    return 1 if failed else 0


def _run(python: Path, *arguments: str, cwd: Path = ROOT) -> int:
    """Run to the end. Ctrl-C reaches the child too, which must be left to shut down properly."""
    search_path = os.pathsep.join(filter(None, [str(ROOT), os.getenv("PYTHONPATH")]))
    settings = {"PYTHONUTF8": "1", "PYTHONPATH": search_path}
    child = subprocess.Popen([python, *arguments], cwd=cwd, env=os.environ | settings)
    signal.signal(signal.SIGTERM, lambda *_: child.terminate())
    while True:
        try:
            status = child.wait()
        except KeyboardInterrupt:
            try:
                status = child.wait(timeout=2)
            except (subprocess.TimeoutExpired, KeyboardInterrupt):
                child.terminate()
                continue
        return status if status >= 0 else 128 - status
