"""benchmarks/package.py installs the wheel with pip, and runs a lesson from it."""

import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

from generator.project import Project

CHECKOUT = Project(Path(__file__).parents[2])
NOTEBOOKS = sorted(CHECKOUT.root.glob("notebooks/??/*.ipynb"))


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = str(tmp_path_factory.mktemp("wheel"))
    [built] = WheelBuilder(str(CHECKOUT.root)).build(directory=folder, versions=["standard"])
    with zipfile.ZipFile(built) as archive:
        yield archive


def test_the_wheel_has_the_whole_library_and_the_notebooks_and_nothing_else(wheel):
    carried = {name for name in wheel.namelist() if ".dist-info/" not in name}
    library = set(map(CHECKOUT.name, CHECKOUT.library_files()))
    assert carried == library | {f"rl_core/{CHECKOUT.name(path)}" for path in NOTEBOOKS}
    for part in ("base.safetensors", ".otf", "OFL.txt", "countdown-grpo.yaml", "ko/L00_map.ipynb"):
        assert any(name.endswith(part) for name in carried)
    for file in ("texts.yaml", "checks.py", "experiments.yaml"):
        assert f"rl_core/lesson/content/L12/{file}" in carried


def test_lessons_from_the_wheel_survive_an_upgrade(wheel, tmp_path):
    installed, mine = tmp_path / "installed", tmp_path / "내 강의"
    wheel.extractall(installed)

    def lessons():
        command = [sys.executable, "-X", "utf8", "-m", "rl_core", "lessons", mine, "--no-open"]
        return subprocess.check_output(command, cwd=installed, encoding="utf-8")

    lessons()
    assert len(list(mine.glob("??/*.ipynb"))) == len(NOTEBOOKS)
    solved = mine / "ko/L00_map.ipynb"
    answer = solved.read_bytes().replace(b"raise NotImplementedError", b"return 'mine'")
    solved.write_bytes(answer)
    for shipped in installed.glob("rl_core/notebooks/??/L00_map.ipynb"):
        shipped.write_bytes(shipped.read_bytes().replace(b"# L00", b"# Newer L00"))
    assert "L00_map.new-1.ipynb" in lessons()
    assert solved.read_bytes() == answer
    assert b"Newer L00" in (mine / "en/L00_map.ipynb").read_bytes()
    newer = (mine / "ko/L00_map.new-1.ipynb").read_bytes()
    assert b"Newer L00" in newer
    assert b"return 'mine'" in newer
