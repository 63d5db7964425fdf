"""A one-lesson course with its own copy of the library, built once and copied for each test."""

import os
import re
import shutil
import subprocess
from copy import deepcopy
from pathlib import Path

import pytest

from generator import docstrings, runs
from generator.accept import accept
from generator.build import build
from generator.execution import execute
from generator.project import Project

SAMPLE = Path(__file__).with_name("sample")
CHECKOUT = Path(__file__).parents[2]


class SampleProject(Project):
    def file(self, which):
        """`ko`, `en`, `ko.ipynb`, `en.ipynb`, `catalogue` or `manifest`."""
        named = {"catalogue": self.catalogue_path("L00"), "manifest": self.manifest("L00_sample")}
        find = self.notebook if which.endswith(".ipynb") else self.source
        return named.get(which) or find("L00_sample", which[:2])

    def edit(self, which, old, new):
        text = self.file(which).read_text("utf-8")
        assert old in text
        self.file(which).write_text(text.replace(old, new, 1), "utf-8")

    def commit(self):
        """Commits everything, in a new repository if need be, and returns the commit."""
        settings = ["user.name=t", "user.email=t@example.org", "commit.gpgsign=false"]
        git = ["git", *(word for setting in settings for word in ("-c", setting))]
        for command in ("init -q", "add .", "commit -qm x", "rev-parse HEAD"):
            output = subprocess.check_output([*git, *command.split()], cwd=self.root, text=True)
        return output.strip()

    def notebooks(self):
        return {path: path.read_bytes() for path in self.root.glob("notebooks/*/*")}


@pytest.fixture(scope="session")
def executions():
    """What the sample's kernels left behind, by language."""
    return {}


@pytest.fixture(scope="session")
def built_once(tmp_path_factory, executions):
    def kept(project, notebook, *rest):
        executions[notebook.metadata.course.language] = ran = execute(project, notebook, *rest)
        return deepcopy(ran)

    project = SampleProject(tmp_path_factory.mktemp("built") / "강좌 폴더")
    shutil.copytree(SAMPLE / "lessons_src", project.root / "lessons_src")
    for package in ("rl_core", "generator"):
        unneeded = shutil.ignore_patterns("weights", "results", "experiments.yaml", "__pycache__")
        shutil.copytree(CHECKOUT / package, project.root / package, ignore=unneeded)
    shutil.copy(CHECKOUT / docstrings.FILE, project.root / docstrings.FILE)
    shutil.copy(CHECKOUT / "tests/starting/sitecustomize.py", project.root)  # for its kernels
    real = project.file("catalogue").read_text("utf-8")
    hints = re.findall(r"^  correctness_reward\..*\n(?:    .*\n)+", real, re.MULTILINE)
    own = (SAMPLE / "L00.yaml").read_text("utf-8")
    project.file("catalogue").write_text(own.rstrip() + "\n" + "".join(hints), "utf-8")
    (project.root / "pyproject.toml").write_text('[tool.course]\nrepository = ""\n')
    accept(project, "L00")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(runs, "execute", kept)
        assert build(project) == []
    return project


@pytest.fixture
def project(built_once, tmp_path):
    def copy(source, target):  # no test edits compiled code
        return (os.link if source.endswith(".pyc") else shutil.copy2)(source, target)

    shutil.copytree(built_once.root, tmp_path / "내 강좌", copy_function=copy)
    return SampleProject(tmp_path / "내 강좌")


@pytest.fixture
def replayed(built_once, executions, monkeypatch):
    """For a test of when the sample's code runs: each run is this copy of the first one."""
    again = deepcopy(executions)
    monkeypatch.setattr(runs, "execute", lambda _, book, *__: again[book.metadata.course.language])
    return again
