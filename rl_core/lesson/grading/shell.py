"""What IPython gives a notebook's code without an import."""

import builtins
from functools import cache
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from IPython.display import display
from traitlets.config import Config


class _Shell(InteractiveShell):
    """Runs magics such as `%time`. A shell command, `%pip` among them, does nothing."""

    def system(self, cmd: str) -> None:
        pass

    def getoutput(self, cmd: str, split: bool = True, depth: int = 0) -> list[str]:
        return []


def new_namespace() -> dict[str, Any]:
    namespace: dict[str, Any] = {"__name__": "__main__"}

    @cache
    def get_ipython() -> InteractiveShell:  # on demand, since few answers need it
        config = Config({"HistoryManager": {"enabled": False}})
        return _Shell(config=config, user_ns=namespace)  # type: ignore[no-untyped-call]

    namespace["__builtins__"] = vars(builtins) | {"display": display, "get_ipython": get_ipython}
    return namespace
