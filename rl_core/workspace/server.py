"""The JupyterLab that opens the learner's copies."""

import os
import secrets
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

from rl_core.workspace.words import say

_LAB = Path(__file__).with_name("lab")


def serve(
    folder: Path, notebook: Path, language: str, *, open_browser: bool, settings: Path = _LAB
) -> int:
    """Run JupyterLab on the loopback address until it is stopped, and return its exit status."""
    port, token = _free_port(), secrets.token_hex(24)
    page = f"/lab/tree/{notebook.relative_to(folder).as_posix()}"
    options = [
        "--ServerApp.ip=127.0.0.1",
        f"--ServerApp.port={port}",
        "--ServerApp.port_retries=0",
        "--ServerApp.allow_root=True",
        "--ServerApp.log_level=ERROR",
        f"--ServerApp.root_dir={folder.resolve()}",
        "--ServerApp.kernel_spec_manager_class=rl_core.workspace.kernels.KernelSpecs",
        "--LabApp.log_level=ERROR",
        "--MappingKernelManager.transport_encryption=auto",
        f"--LabApp.default_url={page}",
        f"--LabApp.open_browser={open_browser}",
        f"--LabApp.app_settings_dir={settings}",
        f"--LabApp.extra_labextensions_path={_LAB}",
        "--ServerApp.jpserver_extensions=rl_core.workspace.saving=True",
        f"--Saving.language={language}",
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
            print(say(language, "running"), flush=True)
        return server.wait()
    except KeyboardInterrupt:
        if sys.platform != "win32":  # there it would kill, and the console has told it already
            server.terminate()
        while server.poll() is None:  # it is saving, which a second Ctrl-C must not cut short
            with suppress(KeyboardInterrupt):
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
