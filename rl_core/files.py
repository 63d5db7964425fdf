"""Reading text files, writing files so that a crash loses nothing, and hashing them."""

import hashlib
import json
import os
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from rl_core.errors import InputError

__all__: list[str] = []


def write_atomically(path: Path, content: str | bytes) -> None:
    """Replace `path` in one step: a reader sees the old file or the new one, never a part."""
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with temporary.open("wb") as file:
            file.write(content.encode("utf-8") if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        os.replace(temporary, path)
    finally:
        temporary.unlink(missing_ok=True)


def write_json(path: Path, value: Any) -> None:
    write_atomically(path, to_json(value))


def to_json(value: Any) -> str:
    return json.dumps(value, indent=2, ensure_ascii=False) + "\n"


def append_json_line(path: Path, value: Any) -> None:
    """Add one line. A last line that a crash tore is closed first, so it spoils only itself."""
    path.parent.mkdir(parents=True, exist_ok=True)
    line = json.dumps(value, ensure_ascii=False).encode("utf-8") + b"\n"
    with path.open("a+b") as file:
        if file.tell():
            file.seek(-1, os.SEEK_END)
            if file.read(1) != b"\n":
                line = b"\n" + line
        file.write(line)


def read_json_lines(path: Path) -> list[dict[str, Any]]:
    """The whole records of a JSON Lines file. Torn lines are passed over; no file means none."""
    records = []
    for line in path.read_bytes().splitlines() if path.exists() else []:
        try:
            record = json.loads(line)
        except ValueError:
            continue
        if isinstance(record, dict):
            records.append(record)
    return records


def sha256(content: str | bytes) -> str:
    data = content.encode("utf-8") if isinstance(content, str) else content
    return hashlib.sha256(data).hexdigest()


def sha256_of_files(paths: Iterable[Path]) -> str:
    """Of the files' bytes, one file after another. They are read in pieces, so any size will do."""
    digest = hashlib.sha256()
    for path in paths:
        with path.open("rb") as file:
            while piece := file.read(1 << 20):
                digest.update(piece)
    return digest.hexdigest()


def read_text(path: Path, name: str | None = None, limit: int = 1_000_000) -> str:
    """A hand-written file's text, the same however an editor saved it. Errors call it `name`."""
    return tidied(read_verbatim(path, name, limit))


def read_verbatim(path: Path, name: str | None = None, limit: int = 1_000_000) -> str:
    """As `read_text`, but only the byte order mark and the line endings are changed."""
    name = name or str(path)
    try:
        with path.open("rb") as file:
            content = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"{name}: cannot be read ({error.strerror}). Check the path.") from None
    if len(content) > limit:
        raise InputError(f"{name}:1: larger than {limit:,} bytes. Move the bulk out of it.")
    if b"\0" in content:
        raise InputError(f"{name}:1: this is UTF-16, or not text. Save it as UTF-8.")
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise InputError(f"{name}:{line}: not UTF-8 (CP949, perhaps). Save it as UTF-8.") from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def tidied(text: str) -> str:
    # Pasting from a web page brings no-break spaces, which look like spaces and parse as letters.
    return unicodedata.normalize("NFC", text.replace("\u00a0", " "))


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """Each line that is not blank, with the number that an editor shows beside it."""
    # Not splitlines(): it also splits at characters that a JSON string may hold, such as U+2028.
    return ((number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip())
