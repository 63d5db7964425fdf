"""Every file that was handed in, in folders and in zip archives. None is left out."""

import os
import re
import shutil
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from rl_core.errors import InputError
from rl_core.files import sha256

LARGEST = 100_000_000  # bytes in a notebook. One from Colab, with the library inside, has 5 million
MOST_FILES = 20_000  # in one archive
LARGEST_ARCHIVE = 2_000_000_000  # bytes in one archive, unpacked
MOST_UNPACKED = 5_000_000_000  # bytes in all the archives
DEEPEST = 4  # archives, one inside another

_SYSTEM = re.compile(
    r"__MACOSX|__pycache__|\._.*|Thumbs\.db|desktop\.ini|\.DS_Store|\.\w+\.json"
    r"|\.(git\w*|venv|idea|vscode|ipynb_checkpoints|virtual_documents)",
    re.IGNORECASE,
)
_BULKY = (".git", ".venv")  # thousands of files, for which one line will do
_DOCUMENT_MARKS = {"[Content_Types].xml", "mimetype"}  # .docx, .odt and .hwpx are zip files too
_UTF8, _ENCRYPTED = 0x800, 0x1
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError)
_BY_HAND = "Unpack it yourself, and grade the folder."


class Submitted(NamedTuple):
    """`parts` lead to it, with an archive as a folder. It has a `file` to read, or a `problem`.

    One that is `passed_over` is nobody's work: an autosave, or an archive whose files follow.
    """

    parts: tuple[str, ...]
    file: Path | None = None
    problem: str | None = None
    passed_over: bool = False
    is_folder: bool = False

    @property
    def path(self) -> str:
        return str(Path(*self.parts))

    @property
    def own_parts(self) -> tuple[str, ...]:
        """`parts`, up to the first that a program made by itself."""
        ends = (index for index, part in enumerate(self.parts) if _SYSTEM.fullmatch(part))
        return self.parts[: next(ends, None)] if self.passed_over else self.parts


def find_submissions(paths: Sequence[Path], scratch: Path) -> list[Submitted]:
    """Each file given or under a folder given, once. Archives are unpacked into `scratch`."""
    finder, found = _Finder(scratch), list[Submitted]()
    for path in paths:
        if not path.exists():
            raise InputError(f"{path}: no such file or folder. Check the path.")
        if path.is_dir() and not any(path.iterdir()) and len(paths) == 1:
            raise InputError(f"{path}: the folder is empty. Put the submissions in it.")
        found += finder.on_disk(path, tuple(map(_disk_name, path.parts)), given=True)
    return found


class _Finder:
    def __init__(self, scratch: Path) -> None:
        self._scratch, self._seen = scratch, set[Path]()
        self._room, self._count = MOST_UNPACKED, 0

    def on_disk(
        self, path: Path, parts: tuple[str, ...], *, given: bool = False, system: bool = False
    ) -> Iterator[Submitted]:
        if path.absolute() in self._seen:
            return
        self._seen.add(path.absolute())
        system = system or (not given and bool(_SYSTEM.fullmatch(path.name)))
        try:
            if system and (path.name in _BULKY or not path.is_dir() or path.is_symlink()):
                yield _system_file(parts)
            elif path.is_file():
                yield from self._file(path, parts, 0)
            elif not path.is_dir() or (path.is_symlink() and not given):
                yield Submitted(parts, problem="a link or a device. Put a copy in its place.")
            elif not (inside := sorted(path.iterdir())):
                yield Submitted(parts, None, "an empty folder.", system, is_folder=True)
            else:
                for child in inside:
                    yield from self.on_disk(child, (*parts, _disk_name(child.name)), system=system)
        except OSError as error:
            yield Submitted(parts, problem=f"cannot be read ({error.strerror}). Check the file.")

    def _file(self, path: Path, parts: tuple[str, ...], depth: int) -> Iterator[Submitted]:
        """An archive is known by its content, whatever it is called."""
        with path.open("rb") as file:
            zipped = file.read(4) in (b"PK\3\4", b"PK\5\6")
        if not zipped:
            yield Submitted(parts, path)
            return
        try:
            archive = zipfile.ZipFile(path)
        except _DAMAGE:
            yield Submitted(parts, problem="a damaged zip archive. Ask for it again.")
            return
        with archive:
            if _DOCUMENT_MARKS.intersection(archive.namelist()):
                yield Submitted(parts, path)
            elif problem := self._refusal(archive.infolist(), depth):
                yield Submitted(parts, problem=problem)
            else:
                yield Submitted(parts, None, "an archive. Its files follow.", True, is_folder=True)
                yield from self._members(archive, parts, depth + 1)

    def _refusal(self, members: list[zipfile.ZipInfo], depth: int) -> str | None:
        size = sum(member.file_size for member in members)  # zipfile reads no more than is stated
        if not members:
            return "an empty archive."
        limits = {
            "archives one inside another": (depth + 1, DEEPEST),
            "files in an archive": (len(members), MOST_FILES),
            "bytes in an archive": (size, LARGEST_ARCHIVE),
            "bytes in all the archives": (MOST_UNPACKED - self._room + size, MOST_UNPACKED),
        }
        for what, (amount, limit) in limits.items():
            if amount > limit:
                return f"{amount:,} {what}, and the limit is {limit:,}. {_BY_HAND}"
        self._room -= size
        return None

    def _members(
        self, archive: zipfile.ZipFile, outer: tuple[str, ...], depth: int
    ) -> Iterator[Submitted]:
        self._count += 1
        folder = self._scratch / str(self._count)
        members = sorted(((_member_parts(m), m) for m in archive.infolist()), key=lambda m: m[0])
        filled = {inner[:end] for inner, _ in members for end in range(len(inner))}
        for number, (inner, member) in enumerate(members):
            parts, system = (*outer, *inner), any(map(_SYSTEM.fullmatch, inner))
            if member.orig_filename.endswith(("/", "\\")):
                if inner not in filled:
                    yield Submitted(parts, None, "an empty folder.", system, is_folder=True)
            elif system:
                yield _system_file(parts)
            elif problem := _locked(member):
                yield Submitted(parts, problem=problem)
            else:
                try:
                    path = _place(folder, inner, number)
                    path.parent.mkdir(parents=True, exist_ok=True)
                    with archive.open(member) as source, path.open("xb") as target:
                        shutil.copyfileobj(source, target)
                except _DAMAGE:
                    yield Submitted(parts, problem=f"it could not be unpacked. {_BY_HAND}")
                else:
                    yield from self._file(path, parts, depth)


def _system_file(parts: tuple[str, ...]) -> Submitted:
    return Submitted(parts, problem="an autosave or a system's own file.", passed_over=True)


def _locked(member: zipfile.ZipInfo) -> str | None:
    if member.flag_bits & _ENCRYPTED:
        return f"it needs a password. {_BY_HAND}"
    # zipfile inflates the other kinds in one piece, however large that turns out to be.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return f"it is compressed in an unusual way. {_BY_HAND}"
    if member.file_size > LARGEST:
        return f"it has {member.file_size:,} bytes, and the limit is {LARGEST:,}. {_BY_HAND}"
    return None


def _place(folder: Path, inner: tuple[str, ...], number: int) -> Path:
    """An archive's names never reach the disk, but for those that `import` could ask for."""
    *folders, name = inner or ("",)
    safe = [part if part.isidentifier() else sha256(part)[:12] for part in folders]
    module = folder.joinpath(*safe, name)
    if name.endswith(".py") and name[:-3].isidentifier() and not module.exists():
        return module
    return folder.joinpath(*safe, f"{number}.file")


def _member_parts(member: zipfile.ZipInfo) -> tuple[str, ...]:
    name = member.orig_filename
    if not member.flag_bits & _UTF8:
        name = _decoded(name.encode("cp437"))
    return tuple(_composed(part) for part in re.split(r"[/\\]", name) if part not in ("", "."))


def _disk_name(name: str) -> str:
    return _composed(_decoded(os.fsencode(name)))  # Linux's unzip leaves a name's bytes as they are


def _decoded(name: bytes) -> str:
    """macOS zips names as UTF-8, and a Korean Windows as CP949. Neither says so."""
    with suppress(UnicodeDecodeError):
        return name.decode()
    if re.search(rb"[\xb0-\xc8][\xa1-\xfe]", name):  # a common syllable of Hangul
        with suppress(UnicodeDecodeError):
            return name.decode("cp949")
    return name.decode("cp437")


def _composed(name: str) -> str:
    return unicodedata.normalize("NFC", name)  # macOS spells Hangul letter by letter
