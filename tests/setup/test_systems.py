"""Other systems cannot run here, so each is stood in for by what its Python would report."""

import importlib.metadata
import platform
import sys
import sysconfig
import types
from contextlib import nullcontext
from pathlib import Path, PureWindowsPath

import pytest

from launcher import environment, systems

# The platform tags of this release's wheels on PyPI, which the cases below follow:
# macosx_14_0_arm64, manylinux_2_28_aarch64, manylinux_2_28_x86_64 and win_amd64.
TORCH = "2.13.0"


@pytest.fixture
def pretend(monkeypatch):
    def to_be(system, processor, detail):
        monkeypatch.setattr(platform, "system", lambda: system)
        monkeypatch.setattr(platform, "machine", lambda: processor)
        monkeypatch.setattr(platform, "mac_ver", lambda: (detail, ("", "", ""), processor))
        monkeypatch.setattr(platform, "libc_ver", lambda: detail.partition(" ")[::2])
        monkeypatch.setattr(sysconfig, "get_platform", lambda: detail)

    return to_be


def test_the_limits_are_those_of_the_pinned_torch():
    assert f"\ntorch=={TORCH}\n" in (Path(__file__).parents[2] / "constraints.txt").read_text()
    torch = importlib.metadata.distribution("torch")
    if (build := torch.version).partition("+")[0] == TORCH:
        folders = {str(file.parent).replace(build, TORCH) for file in torch.files}
        assert max(map(len, folders)) == systems.DEEPEST_IN_TORCH


@pytest.mark.parametrize(
    "system",
    [
        ("Darwin", "arm64", "14.0"),
        ("Darwin", "arm64", "26.1"),
        ("Linux", "x86_64", "glibc 2.28"),
        ("Linux", "aarch64", "glibc 2.39"),
        ("Windows", "AMD64", "win-amd64"),
        ("Windows", "ARM64", "win-amd64"),
    ],
)
def test_a_system_with_a_wheel_goes_ahead(system, pretend):
    pretend(*system)
    assert systems.obstacle(Path("course")) is None


@pytest.mark.parametrize(
    ("system", "named"),
    [
        (("Darwin", "arm64", "13.7.1"), "macOS 13.7.1, so update to macOS 14"),
        (("Darwin", "x86_64", "15.2"), "Intel Macs"),
        (("Windows", "ARM64", "win-arm64"), "ARM64 Python on Windows"),
        (("Linux", "x86_64", "glibc 2.17"), "glibc 2.28"),
        (("Linux", "x86_64", ""), "glibc 2.28"),
        (("Linux", "riscv64", "glibc 2.39"), "Linux on riscv64"),
        (("FreeBSD", "amd64", ""), "FreeBSD"),
    ],
)
def test_one_with_none_is_named_before_anything_is_made(system, named, pretend, tmp_path):
    pretend(*system)
    with pytest.raises(environment.SetupError, match=f"no build for .*{named}.*Colab"):
        environment.prepare(tmp_path)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("length", "long_paths", "refused"), [(66, 0, False), (67, 0, True), (67, 1, False)]
)
def test_a_path_too_long_for_windows(length, long_paths, refused, pretend, monkeypatch):
    """CreateDirectory takes 247 characters. Below the root come 25 of .venv's and torch's 156."""
    registry = types.SimpleNamespace(
        HKEY_LOCAL_MACHINE=None,
        OpenKey=lambda _, key: nullcontext(key),
        QueryValueEx=lambda _, name: ({"LongPathsEnabled": long_paths}[name], 4),
    )
    pretend("Windows", "AMD64", "win-amd64")
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "winreg", registry)
        patch.setattr(sys, "platform", "win32")
        reason = systems.obstacle(PureWindowsPath("C:/" + "x" * (length - 3)))
    assert (reason is not None) == refused
    assert not refused or "over 66 characters, and this folder's has 67, so move" in reason
