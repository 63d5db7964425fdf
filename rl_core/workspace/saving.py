"""A Jupyter server extension: before the server stops, each browser tab saves what it has open.

An edit lives only in the browser until it is saved. The tab's half is `lab/rl-core-saving`.
"""

import asyncio
import json
import signal
from contextlib import suppress
from typing import Any

from jupyter_server.auth.decorator import ws_authenticated
from jupyter_server.base.handlers import JupyterHandler
from jupyter_server.serverapp import ServerApp
from tornado.websocket import WebSocketHandler

from rl_core.workspace.words import say

_PATIENCE = 20  # seconds for a tab that the browser has put to sleep
_tabs: dict["_Tab", "asyncio.Future[list[str | None]]"] = {}


class _Tab(JupyterHandler, WebSocketHandler):
    """Is told to save, and answers with the files written: null for one that could not be."""

    @ws_authenticated
    async def get(self, *args: Any, **kwargs: Any) -> None:
        await super().get(*args, **kwargs)

    def open(self, *args: str, **kwargs: str) -> None:
        _tabs[self] = asyncio.get_running_loop().create_future()

    def on_message(self, message: str | bytes) -> None:
        _tabs.pop(self).set_result(json.loads(message))

    def on_close(self) -> None:
        if self in _tabs:
            _tabs.pop(self).set_result([])


async def _save_and_stop(server: ServerApp) -> None:
    language, answers = server.config["Saving"]["language"], list(_tabs.values())
    try:
        for tab in _tabs:
            tab.write_message("save")
        if answers:
            await asyncio.wait(answers, timeout=_PATIENCE)
        for answer in answers:
            for path in answer.result() if answer.done() else [None]:
                with suppress(OSError):  # the terminal may have been closed
                    print(say(language, "saved" if path else "not_saved", path=path), flush=True)
    finally:
        server.stop()


def _load_jupyter_server_extension(server: ServerApp) -> None:
    def stop(*_: object) -> None:
        for number in signals:  # Ctrl-C comes from the terminal, and again from our parent
            signal.signal(number, signal.SIG_IGN)
        server.io_loop.asyncio_loop.call_soon_threadsafe(  # type: ignore[attr-defined]
            server.io_loop.add_callback, _save_and_stop, server
        )

    server.web_app.add_handlers(".*", [(f"{server.base_url}rl-core/saving", _Tab)])
    signals = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]
    for number in signals:
        if signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            signal.signal(number, stop)


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]
