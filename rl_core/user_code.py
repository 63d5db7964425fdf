"""A user's own Python: running its file, holding what it registers, and placing its errors."""

import runpy
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from rl_core.errors import InputError, brief, suggest
from rl_core.files import sha256

__all__: list[str] = []

Part = TypeVar("Part")
_LIBRARY = Path(__file__).parent
_registries: dict[str, Mapping[str, object]] = {}
files_run: list[Path] = []  # by `run_files`, in order


class Origin(NamedTuple):
    """The file that registered a name. What a notebook's cell registers has none."""

    file: str | None
    sha256: str | None


class Registry(Mapping[str, Part], Generic[Part]):
    """The names that one setting may take: the library's, and those that users register."""

    def __init__(self, setting: str, shipped: Mapping[str, Part]) -> None:
        self._setting, self._parts = setting, dict(shipped)
        self.origins: dict[str, Origin] = {}  # of users' names alone
        _registries[setting] = self

    def register(self, name: str) -> Callable[[Part], Part]:
        """A name may be registered again, as it is when a cell is run again."""
        if not isinstance(name, str) or not name.strip():
            raise InputError(f'Give the {self._setting} a name, in brackets: ("my-name").')
        if name in self._parts and name not in self.origins:
            raise InputError(f"'{name}' is one of the library's own names. Choose another.")
        frames = (frame for frame, _ in traceback.walk_stack(sys._getframe()))
        files = (frame.f_globals.get("__file__") for frame in frames)
        file = next((file for file in files if not (file and _is_ours(file))), None)
        origin = Origin(None, None)
        if file and Path(file).is_file():
            origin = Origin(str(Path(file).resolve()), sha256(Path(file).read_bytes()))

        def keep(part: Part) -> Part:
            self._parts[name], self.origins[name] = part, origin
            return part

        return keep

    def find(self, name: str) -> Part:
        if name not in self._parts:
            raise InputError(
                f"there is no {self._setting} {brief(name)}. {suggest(name, self)} If a file of "
                "yours registers it, add --code FILE, or import that file.",
                self._setting,
            )
        return self._parts[name]

    def check(self, name: str) -> str:
        """For a config: the name, if it is known."""
        self.find(name)
        return name

    def origin(self, name: str | None) -> dict[str, Origin]:
        """For a card: the setting and where its value comes from, unless that is the library."""
        return {self._setting: self.origins[name]} if name in self.origins else {}

    def __getitem__(self, name: str) -> Part:
        return self._parts[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._parts)

    def __len__(self) -> int:
        return len(self._parts)


def is_registered(setting: str, name: object) -> bool:
    return name in _registries.get(setting, {})


def run_files(paths: Iterable[Path]) -> None:
    """What `--code` does. Each file can import its neighbours, and is not `__main__`."""
    for path in paths:
        if not path.is_file() or path.suffix.lower() != ".py":
            raise InputError("--code takes a Python file, such as mine.py.", place=str(path))
        sys.path.append(str(path.resolve().parent))
        with reported(f"Running {path}"):
            runpy.run_path(str(path.resolve()), run_name=f"code_{len(files_run)}")
        files_run.append(path.resolve())


@contextmanager
def reported(doing: str) -> Iterator[None]:
    """Before a run starts, an exception in a user's code is bad input like any other."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        raise InputError(f"{doing} raised {described(error)}") from error


def described(error: Exception) -> str:
    """The exception, with the last line of the user's own code that it passed through."""
    lines = [(line.filename, line.lineno) for line in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError) and error.filename:
        lines.append((error.filename, error.lineno))
    installed = ("<", sys.prefix, sys.base_prefix)
    own = [line for line in lines if not (_is_ours(line[0]) or line[0].startswith(installed))]
    place = " at {}:{}".format(*own[-1]) if own else ""
    return f"{type(error).__name__}{place}: {str(error)[:300]}"


def _is_ours(file: str) -> bool:
    return Path(file).is_relative_to(_LIBRARY)
