"""Files from the Hugging Face hub: the cache first, and nothing large without consent."""

import os
import re
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from rl_core.errors import InputError

NAME = r"(?P<name>\w[\w.-]*/\w[\w.-]*)(?:@(?P<revision>\w[\w.-]*))?"
WITHOUT_CONSENT = 100_000_000  # bytes
_PROCESS_COUNTS = ("WORLD_SIZE", "OMPI_COMM_WORLD_SIZE", "PMI_SIZE")  # as launchers set them


@dataclass(frozen=True)
class Repository:
    """The files of a repository that match `patterns`. It is of no use without `essential` ones."""

    kind: Literal["model", "dataset"]
    name: str
    revision: str | None
    patterns: tuple[str, ...]
    essential: tuple[str, ...] = ()

    @property
    def is_pinned(self) -> bool:
        """Whether the revision is a commit. A branch or a tag can move."""
        return bool(re.fullmatch("[0-9a-f]{40}", self.revision or ""))

    def fetch(self, agreed: bool = False) -> Path:
        """The folder of these files. Its name is the commit that the hub served them from."""
        if folder := self.cached():
            return folder
        size = self.download_size()
        if size > WITHOUT_CONSENT and not agreed:
            _ask(f"{self.name} is a download of {size / 1e6:,.0f} MB.")
        try:
            return Path(self._snapshot())
        except Exception as error:
            raise self._refusal(error) from None

    def cached(self) -> Path | None:
        """Never touches the network. A download that was cut short does not count."""
        try:
            # transformers fetches fewer files than we do, and its copy serves just as well.
            needed = [*self.essential, "*.jinja"] if self.essential else [*self.patterns]
            folder = Path(self._snapshot(local_files_only=True, allow_patterns=needed))
        except (OSError, ValueError):
            return None
        whole = all(any(folder.glob(pattern)) for pattern in self.essential)
        return folder if whole and self.files(folder) else None

    def download_size(self) -> int:
        """The bytes still to fetch, once the hub has confirmed the revision."""
        from huggingface_hub import repo_info

        try:
            # This fails at once where there is no network. The listing would retry for long.
            found = repo_info(self.name, repo_type=self.kind, revision=self.revision, timeout=15)
            files = self._snapshot(dry_run=True, tqdm_class=_no_progress())
        except Exception as error:  # each release of the client has its own kinds, and its HTTP's
            raise self._refusal(error) from None
        if self.is_pinned and found.sha != self.revision:
            raise InputError(
                f"{self.name}: revision {self.revision} was asked for, but the hub offers "
                f"{found.sha}. Check the revision, and HF_ENDPOINT if you use a mirror."
            )
        if not files:
            raise InputError(
                f"{self.name} has no file like {' or '.join(self.patterns)}. Name one that it has."
            )
        return sum(file.file_size for file in files if file.will_download)

    def files(self, folder: Path) -> list[Path]:
        return sorted({path for pattern in self.patterns for path in folder.glob(pattern)})

    def _snapshot(self, **options: Any) -> Any:
        from huggingface_hub import snapshot_download

        # A model's subfolders hold other formats of it, and * would match into them.
        ignored = ["*/*"] if self.kind == "model" else None
        options = {"allow_patterns": [*self.patterns], "ignore_patterns": ignored} | options
        return snapshot_download(self.name, repo_type=self.kind, revision=self.revision, **options)

    def _refusal(self, error: Exception) -> InputError:
        reason = str(error).strip().partition("\n")[0].rstrip(".") or type(error).__name__
        return InputError(
            f"{self.name} is not in the cache, and the hub did not serve it ({reason}). Check the "
            "name, the revision and the network, or give a local path."
        )


def expanded(name: str) -> Path:
    """A setting as a local path. A `~name` that is nobody's home stays as it is."""
    try:
        return Path(name).expanduser()
    except RuntimeError:
        return Path(name)


def free_bytes() -> int:
    """On the disk of the cache, which HF_HOME often moves away from the home folder."""
    from huggingface_hub import constants

    cache = Path(constants.HF_HUB_CACHE).absolute()
    return shutil.disk_usage(next(filter(Path.exists, (cache, *cache.parents)))).free


def _ask(statement: str) -> None:
    alone = all(os.environ.get(name, "1") == "1" for name in _PROCESS_COUNTS)
    if not (sys.stdin and sys.stdin.isatty() and alone):
        raise InputError(
            f"{statement} To agree, add --yes to the `rl-core` command; from Python, "
            "call rl_core.runs.download(config)."
        )
    print(f"{statement} Fetch it? [y/N] ", end="", file=sys.stderr, flush=True)
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        raise InputError("Nothing was downloaded. Agree next time, or give a local path.")


def _no_progress() -> type:
    from tqdm import tqdm

    class Silent(tqdm):  # type: ignore[misc]
        def __init__(self, *arguments: Any, **options: Any) -> None:
            super().__init__(*arguments, **options | {"disable": True})

    return Silent
