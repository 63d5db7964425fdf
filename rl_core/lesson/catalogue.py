"""The text that code shows, in both languages: one catalogue a lesson, and a common one."""

from dataclasses import dataclass
from pathlib import Path
from string import Formatter
from typing import Any

from rl_core.errors import InputError, suggest
from rl_core.yaml_files import YamlFile, read_yaml

SCHEMA_VERSION = 1
LANGUAGES = ("ko", "en")


@dataclass(frozen=True)
class Catalogue:
    """`entries` maps a key to its `ko` and `en` texts, and `src`, the hash of the Korean."""

    file: YamlFile
    entries: dict[str, dict[str, str]]

    def place(self, key: str) -> str:
        return self.file.place("texts", key)


def read_catalogue(path: Path, name: str | None = None) -> Catalogue:
    file = read_yaml(path, name)
    entries = file.data.get("texts") or {}
    if str(file.data.get("schema_version")) != str(SCHEMA_VERSION) or not isinstance(entries, dict):
        raise InputError(
            f"{file.place()}: start with 'schema_version: {SCHEMA_VERSION}', then list the "
            "entries under 'texts:'."
        )
    for key, entry in entries.items():
        valid = isinstance(entry, dict) and entry.keys() <= {*LANGUAGES, "src"}
        if not valid or not all(isinstance(text, str) for text in [key, *entry.values()]):
            raise InputError(
                f"{file.place('texts', str(key))}: '{key}' takes 'ko', 'en' and 'src', each a "
                "text. Put quotes around one that YAML could read as something else."
            )
    return Catalogue(file, entries)


def fields_of(text: str) -> set[str]:
    return {name for _, name, _, _ in Formatter().parse(text) if name}


class Texts:
    """Looks keys up in one language. Where catalogues share a key, the last one wins."""

    def __init__(self, language: str, *catalogues: Catalogue) -> None:
        if language not in LANGUAGES:
            raise InputError(f"There is no language '{language}'. Set LANG to 'ko' or 'en'.")
        self._name = catalogues[-1].file.name
        self._texts = {
            key: entry[language]
            for catalogue in catalogues
            for key, entry in catalogue.entries.items()
            if language in entry
        }

    def __contains__(self, key: str) -> bool:
        return key in self._texts

    def fields(self, key: str) -> set[str]:
        return fields_of(self._texts[key])

    def __call__(self, key: str, /, **values: Any) -> str:
        if key not in self._texts:
            raise InputError(f"{self._name}: no text '{key}'. {suggest(key, self._texts)}")
        return self._texts[key].format(**values)
