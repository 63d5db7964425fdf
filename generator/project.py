"""Where a checkout keeps each of a lesson's files."""

import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from rl_core.errors import InputError, suggest
from rl_core.files import read_text
from rl_core.lesson.catalogue import Catalogue, read_catalogue
from rl_core.lesson.content import TEXTS


@dataclass(frozen=True)
class Project:
    """A lesson is named by its files' stem, such as `L12_grpo`. `L12` is its number."""

    root: Path

    @property
    def library(self) -> Path:
        return self.root / "rl_core"

    @property
    def content(self) -> Path:
        return self.library / "lesson" / "content"

    @property
    def manifests(self) -> Path:
        return self.root / "execution_manifests"

    def library_files(self) -> list[Path]:
        """Without caches and hidden files."""
        files = filter(Path.is_file, self.library.rglob("*"))
        return sorted(p for p in files if not re.search(r"/\.|/__pycache__/", self.name(p)))

    def source(self, stem: str, language: str) -> Path:
        return self.root / "lessons_src" / language / f"{stem}.py"

    def notebook(self, stem: str, language: str) -> Path:
        return self.root / "notebooks" / language / f"{stem}.ipynb"

    def draft(self, stem: str) -> Path:
        """The Korean notebook while the English is unfinished. Git ignores it."""
        return self.root / "notebooks" / "drafts" / f"{stem}.ipynb"

    def removed(self, stem: str) -> Path:
        """The English of cells that the Korean no longer has. Git ignores it."""
        return self.root / "lessons_src" / "removed" / f"{stem}.py"

    def manifest(self, stem: str) -> Path:
        return self.manifests / f"{stem}.jsonl"

    def catalogue_path(self, name: str) -> Path:
        return self.content / name / TEXTS

    def catalogue(self, name: str) -> Catalogue:
        path = self.catalogue_path(name)
        return read_catalogue(path, self.name(path))

    def belongs_to(self, stem: str, path: Path) -> bool:
        """Whether this file of the library is one of the lesson's own."""
        return path.parent == self.content / number(stem)

    def name(self, path: Path) -> str:
        """A path as messages show it."""
        return path.relative_to(self.root).as_posix()

    def stems(self) -> list[str]:
        return sorted(path.stem for path in self.root.glob("lessons_src/ko/[!.]*.py"))

    def select(self, names: Sequence[str] | None) -> list[str]:
        """The lessons that these numbers or stems name. No names means all of them."""
        stems = self.stems()
        known = {key.lower(): stem for stem in stems for key in (stem, number(stem))}
        for name in names or []:
            if name.lower() not in known:
                raise InputError(
                    f"There is no lesson '{name}'. {suggest(name, map(number, stems))}"
                )
        return sorted({known[name.lower()] for name in names}) if names else stems

    def repository(self) -> str:
        """The course's public git URL, or nothing while it has none."""
        try:
            settings = tomllib.loads(read_text(self.root / "pyproject.toml", "pyproject.toml"))
        except tomllib.TOMLDecodeError as error:
            raise InputError(f"pyproject.toml: {error}. Correct that line.") from None
        return str(settings.get("tool", {}).get("course", {}).get("repository", ""))


def number(stem: str) -> str:
    return stem.partition("_")[0]
