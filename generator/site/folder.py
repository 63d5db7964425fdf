"""Putting a finished site into a folder, without replacing a file that is not the site's own."""

from pathlib import Path

from rl_core import publishing
from rl_core.errors import InputError

RECORD = ".site.json"


def check_folder(folder: Path) -> None:
    if any(path.is_file() for path in (folder, *folder.parents)):
        raise InputError(f"{folder} cannot be a folder: a file is in the way. Choose another.")
    if not (folder / RECORD).exists() and any(folder.glob("[!.]*")):
        raise InputError(f"{folder} holds other files. Choose a new or empty folder.")


def publish(built: Path, folder: Path) -> list[publishing.Kept]:
    """Files that someone added, such as CNAME, stay. Pages that the site no longer has go."""
    check_folder(folder)
    paths = sorted(filter(Path.is_file, built.rglob("*")))
    files = {path.relative_to(built).as_posix(): path.read_bytes() for path in paths}
    return publishing.publish(folder, files, record=RECORD, prune=True)
