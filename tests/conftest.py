import json
import os
import shlex
import sys

os.environ["OMP_NUM_THREADS"] = "1"  # before torch loads, here and in every process started

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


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
