"""What would stop the install on this computer, known before anything is downloaded.

The limits are those of the wheels of the torch that constraints.txt pins.
"""

import platform
import sys
import sysconfig
from pathlib import Path

OLDEST_MACOS = 14
OLDEST_GLIBC = (2, 28)
DEEPEST_IN_TORCH = 156  # the path of a folder of licences, from site-packages
WINDOWS_FOLDER_LIMIT = 247  # MAX_PATH, less room for a file's short name


def obstacle(root: Path) -> str | None:
    """One sentence on why the course cannot be installed in `root`, and what to do."""
    if unsupported := _without_torch():
        what, remedy = unsupported
        return (
            f"The course's version of torch has no build for {what}, so {remedy}, or take the "
            "course on Colab (see docs/getting-started.md)."
        )
    room = WINDOWS_FOLDER_LIMIT - len("/.venv/Lib/site-packages/") - DEEPEST_IN_TORCH
    if len(str(root)) > room and _paths_are_limited():
        return (
            f"Windows cannot hold torch's files under a path of over {room} characters, and this "
            f"folder's has {len(str(root))}, so move the folder to a shorter one, such as "
            r"C:\rl-course, or turn on long paths (https://pip.pypa.io/warnings/enable-long-paths)."
        )
    return None


def _without_torch() -> tuple[str, str] | None:
    """What this Python runs on, and the way out, if torch has no wheel for it."""
    system, processor = platform.system(), platform.machine()
    if (implementation := platform.python_implementation()) != "CPython":
        return implementation, "use the Python from python.org"
    if sys.maxsize < 2**32:
        return "32-bit Python", "use a 64-bit one"
    if sysconfig.get_config_var("Py_GIL_DISABLED") and sysconfig.get_python_version() == "3.13":
        return "free-threaded Python 3.13", "use the ordinary one"
    if system == "Windows":
        # Windows on ARM also runs x64 programs, so it is the Python's kind that counts.
        if (kind := sysconfig.get_platform()) == "win-amd64":
            return None
        what = "ARM64 Python on Windows" if kind == "win-arm64" else f"Python for {kind}"
        return what, 'use python.org\'s "Windows installer (64-bit)"'
    if system == "Darwin":
        if processor != "arm64":
            return "Intel Macs or an Intel Python", "use Apple silicon with python.org's Python"
        if int((release := platform.mac_ver()[0]).partition(".")[0]) < OLDEST_MACOS:
            return f"macOS {release}", f"update to macOS {OLDEST_MACOS} or newer"
        return None
    if system != "Linux" or processor not in ("x86_64", "aarch64"):
        return f"{system} on {processor}", "use a computer that docs/hardware.md lists"
    library, release = platform.libc_ver()
    if library != "glibc" or tuple(map(int, release.split(".")[:2])) < OLDEST_GLIBC:
        oldest = ".".join(map(str, OLDEST_GLIBC))
        return f"Linux without glibc {oldest} or newer", "use one such as Ubuntu 20.04 or later"
    return None


def _paths_are_limited() -> bool:
    limited = False
    if sys.platform == "win32":
        import winreg

        settings = r"SYSTEM\CurrentControlSet\Control\FileSystem"
        try:
            with winreg.OpenKey(winreg.HKEY_LOCAL_MACHINE, settings) as key:
                limited = not winreg.QueryValueEx(key, "LongPathsEnabled")[0]
        except OSError:
            limited = True
    return limited
