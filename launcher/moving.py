"""Making a `.venv` work after its checkout was moved or copied. No package is fetched or lost."""

import os
import re
import shlex
import shutil
from pathlib import Path

_MADE_AT = re.compile(r"^(command = .* -m venv (?:--\S+ )*)(.+)$", re.MULTILINE)
# How pip's programs name their Python. The first way is for a path that is long or has spaces.
_IN_A_SCRIPT = re.compile(
    rb"\A#!(?:/bin/sh\n'''exec' .*/bin/python.*\n' '''|/.*/\.venv/bin/python[\d.]*)\n"
)
_IN_AN_EXE = re.compile(rb'#!"?[^\0\n"]+\\(pythonw?\.exe)"?(?=\s+PK\x03\x04)')  # before its zip
_LONGEST_FIRST_LINE = 127


def former_place(venv: Path) -> Path | None:
    """Where `venv` believes that it is, if that is somewhere else."""
    settings = venv / "pyvenv.cfg"
    found = _MADE_AT.search(settings.read_text("utf-8")) if settings.exists() else None
    return Path(found[2]) if found and Path(found[2]).resolve() != venv.resolve() else None


def settle(venv: Path, former: Path) -> None:
    """Put the new place wherever the former one is written, and change nothing else."""
    for path in [*venv.glob("bin/*"), *venv.glob("Scripts/*")]:
        if path.is_file() and not path.is_symlink():
            if path.stem.lower() == "activate":
                _update(path, _activating(path.read_bytes(), str(former), str(venv)))
            else:
                _update(path, _run_from(path.read_bytes(), path.parent))
    old, new = former.parent, venv.parent
    # An editable install, such as the course's own, names its folder in these two files.
    for path in installed_files(venv, "*.pth"):
        lines = path.read_bytes().split(b"\n")
        _update(path, b"\n".join(_followed(line, old, new) for line in lines))
    for path in installed_files(venv, "*.dist-info/direct_url.json"):
        before, after = (f'"{folder.as_uri()}"'.encode() for folder in (old, new))
        _update(path, path.read_bytes().replace(before, after))
    # Last, so that a start that was cut short does the rest next time.
    settings = venv / "pyvenv.cfg"
    text = _MADE_AT.sub(lambda found: f"{found[1]}{venv}", settings.read_text("utf-8"))
    _update(settings, text.encode())


def installed_files(venv: Path, pattern: str) -> list[Path]:
    folders = ("lib/python*/site-packages", "Lib/site-packages")
    return [path for folder in folders for path in venv.glob(f"{folder}/{pattern}")]


def _activating(script: bytes, old: str, new: str) -> bytes:
    """Some versions of Python quote the path always, and some only where the shell needs it."""
    bare = new if os.name == "nt" else shlex.quote(new)
    forms = {shlex.quote(old): shlex.quote(new), f'"{old}"': shlex.quote(new), old: bare}
    forms[new] = new  # a start that was cut short wrote it, and it may end with the old path
    pattern = "|".join(map(re.escape, forms))
    return os.fsencode(re.sub(pattern, lambda found: forms[found[0]], os.fsdecode(script)))


def _run_from(program: bytes, folder: Path) -> bytes:
    python = str(folder / "python")
    start = os.fsencode(f"#!{python}\n")
    if " " in python or len(start) > _LONGEST_FIRST_LINE:
        start = os.fsencode(f"#!/bin/sh\n'''exec' {shlex.quote(python)} \"$0\" \"$@\"\n' '''\n")
    program = _IN_A_SCRIPT.sub(lambda _: start, program)
    return _IN_AN_EXE.sub(lambda found: b'#!"%b\\%b"' % (os.fsencode(folder), found[1]), program)


def _followed(line: bytes, old: Path, new: Path) -> bytes:
    folder = Path(os.fsdecode(line.rstrip()))
    if folder.is_relative_to(old) and (now := new / folder.relative_to(old)).exists():
        return os.fsencode(now)
    return line


def _update(path: Path, content: bytes) -> None:
    if content != path.read_bytes():
        draft = path.with_name(f".{path.name}.new")
        draft.write_bytes(content)
        shutil.copymode(path, draft)
        os.replace(draft, path)
