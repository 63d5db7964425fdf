"""A lesson written and built with release 0.1, in tests/authoring/stored_v1."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from generator.check import check
from generator.findings import Faults
from generator.upgrade import move_misplaced

STORED = Path(__file__).with_name("stored_v1")


@pytest.fixture
def upgraded(project):
    shutil.copytree(STORED, project.root, dirs_exist_ok=True)
    return project


def test_build_moves_its_files_and_keeps_its_outputs_with_no_kernel(upgraded):
    assert [finding.fix for finding in check(upgraded)] == ["Run: python start.py build"] * 3
    command = [sys.executable, "-m", "generator", "build"]
    subprocess.run(command, cwd=upgraded.root, check=True, capture_output=True)
    assert [found.problem for found in check(upgraded)] == [
        "no text 'tally.result' for the last cell."
    ]
    moved = {path.name for path in (upgraded.content / "L17").iterdir()}
    assert moved == {"texts.yaml", "checks.py", "experiments.yaml"}
    manifest = upgraded.name(upgraded.manifest("L17_mine"))
    assert (upgraded.root / manifest).read_bytes() == (STORED / manifest).read_bytes()
    assert "L17_mine.ipynb:1: the outputs were made with an older" in str(
        list(map(str, check(upgraded, strict=True)))
    )


def test_a_move_never_replaces_a_file(upgraded):
    newer = upgraded.catalogue_path("L17")
    newer.parent.mkdir()
    newer.write_text("mine")
    with pytest.raises(Faults, match="Merge the two"):
        move_misplaced(upgraded)
    assert [path.read_text() for path in newer.parent.iterdir()] == ["mine"]
