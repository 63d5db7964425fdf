"""Real virtual environments and a real pip, on a one-file project with a local package."""

import ast
import importlib.util
import io
import os
import re
import runpy
import shutil
import signal
import subprocess
import sys
import tomllib
import zipfile
from importlib import resources
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from launcher import commands, environment, moving
from launcher.environment import SetupError, prepare, wants_cpu_torch

CHECKOUT = Path(__file__).parents[2]
RETRY = (
    "WARNING: Retrying (Retry(total=0, connect=None, read=None, redirect=None, status=None)) after "
    "connection broken by 'NewConnectionError': /simple/torch/"
)
BACKEND = """
import shutil
def build_editable(wheel_directory, *_, **__):
    shutil.copy("course-1-py3-none-any.whl", wheel_directory)
    return "course-1-py3-none-any.whl"
"""


def make_wheel(folder, name, metadata="", files=None):
    with zipfile.ZipFile(folder / f"{name}-1-py3-none-any.whl", "w") as wheel:
        for path, content in (files or {f"{name}.py": ""}).items():
            wheel.writestr(path, content)
        wheel.writestr(
            f"{name}-1.dist-info/METADATA",
            f"Metadata-Version: 2.1\nName: {name}\nVersion: 1\n{metadata}",
        )
        wheel.writestr(
            f"{name}-1.dist-info/WHEEL",
            "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        )
        wheel.writestr(f"{name}-1.dist-info/RECORD", "")


def make_project(folder, monkeypatch):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", folder.as_uri())
    (folder / "backend.py").write_text(BACKEND)
    (folder / "pyproject.toml").write_text(
        '[build-system]\nrequires=[]\nbuild-backend="backend"\nbackend-path=["."]'
    )
    (folder / "constraints.txt").write_text("needed==1\n")


def test_running_again_mends_each_kind_of_interrupted_install(tmp_path, monkeypatch):
    make_project(tmp_path, monkeypatch)
    make_wheel(tmp_path, "course", "Requires-Dist: needed\n")

    # Cut short while the environment was being made; then the package cannot be fetched.
    (tmp_path / ".venv/bin").mkdir(parents=True)
    with pytest.raises(SetupError, match=r"source offered a version .* run the same command again"):
        prepare(tmp_path)

    # Cut short in the middle of a package: its record is there, but not its code.
    make_wheel(tmp_path, "needed")
    [packages] = tmp_path.glob(".venv/[lL]ib/**/site-packages")
    with zipfile.ZipFile(tmp_path / "needed-1-py3-none-any.whl") as wheel:
        wheel.extractall(packages, [name for name in wheel.namelist() if "dist-info" in name])
    python = prepare(tmp_path)
    subprocess.run([python, "-I", "-c", "import course, needed"], check=True)

    # A second start runs nothing at all, but a new extra or a changed lock file does.
    monkeypatch.delattr(environment, "subprocess")
    assert prepare(tmp_path) == python
    with pytest.raises(NameError):
        prepare(tmp_path, frozenset({"dev"}))
    (tmp_path / "constraints.txt").write_text("needed==2\n")
    with pytest.raises(NameError):
        prepare(tmp_path)


def test_a_moved_or_copied_checkout_uses_its_own_files_with_no_new_install(tmp_path, monkeypatch):
    (first := tmp_path / "course").mkdir()
    make_project(first, monkeypatch)
    (first / "course.py").write_text("import sys\ndef main(): print(sys.prefix, __file__, sep='|')")
    command = "[console_scripts]\ncourse = course:main"
    files = {"course.pth": str(first), "course-1.dist-info/entry_points.txt": command}
    make_wheel(first, "course", files=files)
    programs = prepare(first).parent.relative_to(first)
    monkeypatch.delattr(environment, "subprocess")
    monkeypatch.setenv("PYTHONUTF8", "1")

    def printed(*command):
        return subprocess.check_output(command, cwd=tmp_path, encoding="utf-8").strip()

    def works(root):
        python = prepare(root)
        assert printed(root / programs / "course") == f"{root / '.venv'}|{root / 'course.py'}"
        if os.name != "nt":
            script = '. "$0" && command -v python'
            assert printed("sh", "-c", script, root / ".venv/bin/activate") == str(python)

    works(copy := shutil.copytree(first, tmp_path / "Kim's 강의 (1)", symlinks=True))
    works(first)
    works(moved := copy.rename(tmp_path / "moved"))
    assert str(moved) in printed(moved / programs / "pip", "--version")


def test_a_windows_program_is_pointed_at_the_new_python(tmp_path):
    """As pip makes one: its real launcher, then the line that names Python, then a zip file."""
    launcher = (resources.files("pip._vendor.distlib") / "t64.exe").read_bytes()
    with zipfile.ZipFile(archive := io.BytesIO(), "w") as code:
        code.writestr("__main__.py", "print(1)")
    (program := tmp_path / "Scripts/pip.exe").parent.mkdir()
    program.write_bytes(launcher + b"#!C:\\old\\.venv\\Scripts\\python.exe\n" + archive.getvalue())
    (tmp_path / "pyvenv.cfg").touch()
    moving.settle(tmp_path, tmp_path / "old/.venv")
    line = f'#!"{program.parent}\\python.exe"\n'.encode()
    assert program.read_bytes() == launcher + line + archive.getvalue()


@pytest.mark.parametrize(
    ("said", "cause"),
    [
        ("OSError: [WinError 206] The filename or extension is too long", "path is too long"),
        ("OSError: [Errno 28] No space left on device", "disk is full"),
        ("OSError: [Errno 13] Permission denied: 'torch'", "read-only"),
        ("ERROR: No matching distribution found for torch", "offered a version"),
        ("error: subprocess-exited-with-error", "its reason is above"),
        (f"{RETRY}\nERROR: No matching distribution found for torch", "network"),
        (f"{RETRY.replace('=0', '=4')}\nerror: metadata-generation-failed", "its reason is above"),
    ],
)
def test_a_failed_install_names_its_cause(said, cause, tmp_path, capsys):
    (tmp_path / "pip.py").write_text(f"raise SystemExit({said!r})")
    with pytest.raises(SetupError, match=cause) as error:
        environment._install(Path(sys.executable), tmp_path)
    assert ("network" in str(error.value)) == (cause == "network")
    assert said in capsys.readouterr().err


def test_a_missing_venv_module_gets_one_sentence(tmp_path, monkeypatch):
    for name in ("pyproject.toml", "constraints.txt"):
        (tmp_path / name).touch()
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: name != "ensurepip")
    with pytest.raises(
        SetupError, match=r"^This Python .*apt install python3\.\d+-venv\) and try again\.$"
    ):
        prepare(tmp_path)


@pytest.mark.parametrize("version", [(3, 10, 9), (3, 15, 0)])
def test_another_python_gets_one_sentence(version, monkeypatch, capsys):
    ast.parse((CHECKOUT / "start.py").read_text(), feature_version=(3, 4))
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match="2"):
        patch.setattr(sys, "version_info", version)
        runpy.run_path(str(CHECKOUT / "start.py"))
    assert re.fullmatch(
        rf"This course needs Python 3.11.* this is 3.{version[1]}, .*\n", capsys.readouterr().err
    )


def test_help_needs_nothing_installed():
    result = subprocess.run(
        [sys.executable, "-S", CHECKOUT / "start.py", "--help"], capture_output=True, text=True
    )
    assert "--no-browser" in result.stdout


def test_a_relative_folder_is_meant_from_where_the_user_stands(tmp_path, monkeypatch, capfd):
    (tmp_path / "generator.py").write_text("raise SystemExit('the wrong generator')")
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/notes.txt").touch()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(commands, "prepare", lambda *_: Path(sys.executable))
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    assert commands.main(["site", "mine"]) == 2
    assert "mine holds other files" in capfd.readouterr().err


@pytest.mark.parametrize(
    ("platform", "gpu", "settings", "expected"),
    [
        ("linux", None, "global.timeout='9'", True),
        ("linux", "nvidia-smi", "", False),
        ("linux", None, "global.index-url='https://example.org'", False),
        ("linux", None, ":env:.find-links='wheels'", False),
        ("darwin", None, "", False),
    ],
)
def test_when_the_cpu_build_of_torch_is_taken(platform, gpu, settings, expected, monkeypatch):
    monkeypatch.setattr(sys, "platform", platform)
    monkeypatch.setattr(shutil, "which", lambda _: gpu)
    assert wants_cpu_torch(settings) is expected


def test_the_lock_file_pins_every_dependency_and_colab_satisfies_the_bounds():
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]
    pins = dict(
        re.findall(r"^([\w-]+)==(\S+)", (CHECKOUT / "constraints.txt").read_text(), re.MULTILINE)
    )
    colab = {
        "torch": "2.11",
        "numpy": "2.1.3",
        "gymnasium": "1.3",
        "matplotlib": "3.10",
        "pydantic": "2.13",
        "typer": "0.27",
        "transformers": "5.15",
    }
    for group in [project["dependencies"], *project["optional-dependencies"].values()]:
        for needed in map(Requirement, group):
            pin = pins[needed.name.lower()]
            assert pin in needed.specifier
            assert colab.get(needed.name, pin) in needed.specifier
    assert not [name for name in pins if re.match("nvidia|cuda|triton", name)]
