"""The learner's own copies of the notebooks, and the JupyterLab that opens them."""

import locale
import os
import re
import secrets
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

from rl_core.errors import InputError
from rl_core.publishing import Kept, publish

__all__: list[str] = []

_RECORD = ".originals.json"
_PACKAGE = Path(__file__).parent


def shipped_notebooks() -> Path:
    """A wheel carries them inside the package. In a checkout they stand beside it."""
    inside = _PACKAGE / "notebooks"
    return inside if inside.is_dir() else _PACKAGE.parent / "notebooks"


def copy_lessons(folder: Path, source: Path | None = None) -> list[Kept]:
    """Bring `folder` up to date. Returns each changed file that has just got a newer version."""
    source = source or shipped_notebooks()
    if folder.is_file() or folder.resolve() == source.resolve():
        raise InputError(f"{folder} cannot hold your copies of the lessons. Choose another folder.")
    if not (notebooks := sorted(source.glob("??/*.ipynb"))):
        raise InputError("This copy of rl_core has no notebooks. Install it from its git URL.")
    files = {path.relative_to(source).as_posix(): path.read_bytes() for path in notebooks}
    return [kept for kept in publish(folder, files, record=_RECORD) if kept.newer]


def system_language() -> str:
    """`ko` on a Korean system, else `en`."""
    names = [os.environ.get(key, "") for key in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")]
    if sys.platform == "darwin":  # macOS terminals often say en_US whatever the system's language
        reply = subprocess.run(["defaults", "read", "-g", "AppleLanguages"], capture_output=True)
        names[:0] = re.findall(r"[a-z]+", reply.stdout.decode(errors="replace"))[:1]
    with suppress(ValueError):
        names.append(locale.getlocale()[0] or "")  # Windows says Korean_Korea
    chosen = next(filter(None, names), "")
    return "ko" if re.match(r"ko(rean)?(?![a-z])", chosen.lower()) else "en"


def serve(folder: Path, language: str, *, open_browser: bool) -> int:
    """Run JupyterLab on the loopback address until it is stopped, and return its exit status."""
    port, token = _free_port(), secrets.token_hex(24)
    page = f"/lab/tree/{language}/L00_map.ipynb"
    options = [
        "--ServerApp.ip=127.0.0.1",
        f"--ServerApp.port={port}",
        "--ServerApp.port_retries=0",
        "--ServerApp.allow_root=True",
        "--ServerApp.log_level=ERROR",
        f"--ServerApp.root_dir={folder.resolve()}",
        "--LabApp.log_level=ERROR",
        "--MappingKernelManager.transport_encryption=auto",
        f"--LabApp.default_url={page}",
        f"--LabApp.open_browser={open_browser}",
        "-y",
    ]
    # The token stays off the command line, where other users could read it. Preferring this
    # environment's paths keeps a `python3` kernel in the user's home from replacing ours.
    environment = os.environ | {"JUPYTER_TOKEN": token, "JUPYTER_PREFER_ENV_PATH": "1"}
    # So that `rl-core` and `python` in JupyterLab's terminal are this environment's.
    environment["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()])
    server = subprocess.Popen([sys.executable, "-m", "jupyterlab", *options], env=environment)
    signal.signal(signal.SIGTERM, lambda *_: server.terminate())
    try:
        while server.poll() is None and not _is_listening(port):
            time.sleep(0.1)
        if server.poll() is None:
            print(f"\n    http://127.0.0.1:{port}{page}?token={token}\n")
            print("JupyterLab is running at that address. Ctrl-C here stops it.", flush=True)
        return server.wait()
    except KeyboardInterrupt:
        server.terminate()
        server.wait()
        return 0


def _free_port() -> int:
    """Jupyter's usual port if it is free, so that a tab left open finds the server again."""
    try:
        probe = socket.create_server(("127.0.0.1", 8888))
    except OSError:
        probe = socket.create_server(("127.0.0.1", 0))
    with probe:
        return int(probe.getsockname()[1])


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
