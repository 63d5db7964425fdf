import gc
import json
import os
import runpy
import shlex
import shutil
import sys
from functools import cache
from pathlib import Path

os.environ["OMP_NUM_THREADS"] = "1"  # before torch loads, here and in every process started
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each of them compiles the library again

import pytest
from hypothesis import settings

STARTING = Path(__file__).with_name("starting")
os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [os.getenv("PYTHONPATH"), str(STARTING)]))
runpy.run_path(str(STARTING / "sitecustomize.py"))

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


def pytest_collection_finish():
    gc.freeze()  # what the tests have imported stays, so no collection need look at it


@pytest.fixture(scope="session", autouse=True)
def shared_tasks():
    """Each trainer would check the same problems again, which takes longer than its steps."""
    from rl_core.tasks.registry import TASKS

    def sharing(kind):
        anew, once = kind.load.__func__, cache(kind.load)

        def load(cls, source):
            if cls is not kind or source.real_model:
                return anew(cls, source)
            vars(task := once(source)).pop("ledger", None)  # a trainer writes in it
            return task

        return classmethod(load)

    with pytest.MonkeyPatch.context() as patch:
        for kind in (TASKS["countdown"], TASKS["chain"]):
            patch.setattr(kind, "load", sharing(kind))
        yield


@pytest.fixture(scope="module")
def browser():
    """It finds no server but this computer."""
    from playwright.sync_api import sync_playwright

    options = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
    options += ["--disable-gpu", "--disable-software-rasterizer"]  # emulating one is slow
    with sync_playwright() as playwright:
        # Without a Chromium on PATH, Playwright looks for its own: `playwright install chromium`.
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=options)


@pytest.fixture
def as_typed(tmp_path, monkeypatch):
    """Runs a command in `tmp_path` for its JSON. What `--code` registers lasts for one test."""
    from typer.testing import CliRunner

    from rl_core import user_code
    from rl_core.algorithms.objective import ADVANTAGES, LOSSES
    from rl_core.cli import app
    from rl_core.tasks.registry import TASKS

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    monkeypatch.setattr(user_code, "files_run", [])
    for registry in (TASKS, LOSSES, ADVANTAGES):
        monkeypatch.setattr(registry, "_parts", dict(registry))
        monkeypatch.setattr(registry, "origins", dict(registry.origins))

    def run(line, *more):
        words = [*shlex.split(line), *more, "--json"]
        done = CliRunner().invoke(app, words, catch_exceptions=False)
        assert done.exit_code == 0, done.output
        return json.loads(done.stdout)

    return run
