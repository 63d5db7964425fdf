"""From the name of some data to its files, and to the held-out files that came with them."""

import re
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from rl_core.errors import InputError, brief
from rl_core.files import sha256_of_files
from rl_core.hub import NAME, Repository, expanded
from rl_core.tasks.rows.reading import SUFFIXES

HUB = "hf://datasets/"
PRESETS = {
    "ultrafeedback": f"{HUB}HuggingFaceH4/ultrafeedback_binarized/data/train_prefs-*.parquet"
}
_USUAL_FILES = ("data/train-*.parquet", *(f"train*{suffix}" for suffix in SUFFIXES))


class Source(NamedTuple):
    files: list[Path]
    setting: str  # names these very files, from any working folder and on any later day
    sha256: str
    repository: Repository | None = None


def locate(name: str, sha256: str | None = None, fix: str | None = None) -> Path | Repository:
    """A preset, hf://datasets/OWNER/NAME[@REVISION][/FILES], a file, or a folder with `train.*`."""
    name = PRESETS.get(name, name)
    if found := re.fullmatch(rf"{HUB}{NAME}(?:/(?P<files>[\w*][\w*./-]*))?", name):
        patterns = (found["files"],) if found["files"] else _USUAL_FILES
        return Repository("dataset", found["name"], found["revision"], patterns)
    path = expanded(name)
    try:
        if path.is_dir():
            path, *_ = named(path, "train") or [path / "train.jsonl"]
        if path.is_file():
            return path.resolve()
    except OSError as error:
        raise InputError(f"data: {brief(name)} cannot be read ({error.strerror}).") from None
    wanted = f" with sha256 {sha256}" if sha256 else ""
    fix = fix or f"Give a file, {HUB}OWNER/NAME, or the preset {', '.join(PRESETS)}"
    raise InputError(f"data: there is no file {path}{wanted}. {fix}.")


def fetch(name: str, sha256: str | None = None, fix: str | None = None) -> Source:
    """The files that `name` stands for, downloaded if need be. `sha256` is checked if given."""
    found = locate(name, sha256, fix)
    if isinstance(found, Path):
        source = Source([found], str(found), sha256_of_files([found]))
    elif not find_spec("huggingface_hub"):
        raise InputError("data: the hub needs the laptop extra. Install it, or give a file.")
    else:
        folder = found.fetch()
        files = _in_one_format(found, folder)
        chosen = "" if found.patterns == _USUAL_FILES else f"/{found.patterns[0]}"
        setting = f"{HUB}{found.name}@{folder.name}{chosen}"
        pinned = replace(found, revision=folder.name)
        source = Source(files, setting, sha256_of_files(files), pinned)
    if sha256 not in (None, source.sha256):
        raise InputError(
            f"data: {source.setting} has changed, or is another file. Its sha256 is "
            f"{source.sha256}, not {sha256}. Restore it, or start a new run on this "
            "one with --set data_sha256=null."
        )
    return source


def beside(source: Source, *splits: str) -> list[Path]:
    """The file of the first of `splits` that lies beside a file on disk, if any.

    For `test` beside my_train.csv, that is my_test.* or else test.*, in any format.
    """
    if source.repository:
        return []
    [own] = source.files
    stems = [own.stem.lower().replace("train", split) for split in splits]
    others = (stem for stem in [*stems, *splits] if stem != own.stem.lower())
    return named(own.parent, *others, suffix=own.suffix)


def published(source: Source, split: str) -> list[Path]:
    """The files of another split of a data set on the hub. This downloads them."""
    assert source.repository
    patterns = tuple(part.replace("train", split) for part in source.repository.patterns)
    other = replace(source.repository, patterns=patterns)
    return _in_one_format(other, other.fetch()) if other != source.repository else []


def _in_one_format(repository: Repository, folder: Path) -> list[Path]:
    """Those of the first pattern that matches: a data set may have its rows in several formats."""
    return next(filter(None, (sorted(folder.glob(one)) for one in repository.patterns)), [])


def named(folder: Path, *stems: str, suffix: str = ".jsonl") -> list[Path]:
    """The data file of the first stem that has one, if any. Of several, the one with `suffix`."""
    files = [path for path in folder.iterdir() if path.suffix.lower() in (suffix, *SUFFIXES)]
    for stem in stems:
        found = sorted(path for path in files if path.stem.lower() == stem and path.is_file())
        found = [path for path in found if path.suffix == suffix] or found
        if found[1:]:
            raise InputError(f"data: {found[0]} and {found[1].name} could both be meant. Move one.")
        if found:
            return found
    return []
