"""The course's terms. `python -m generator.glossary` writes the manual's two pages from them."""

from functools import cache
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, ValidationError

from generator.lesson import LessonSource, read_lesson
from generator.project import Project, number
from rl_core.errors import InputError
from rl_core.files import write_atomically
from rl_core.yaml_files import read_yaml

FILE = Path(__file__).with_name("glossary.yaml")
PAGES = {"ko": "docs/ko/glossary.md", "en": "docs/glossary.md"}

_PAGE = {
    "ko": """\
# 용어집

[English](../glossary.md)

강좌에서 쓰는 용어를 가나다순으로 모았습니다. 마지막 열은 그 용어를 설명하는 강의입니다.
기호는 [수학 도구 상자](maths.md#표기법)에 있습니다.

| 용어 | 뜻 | 강의 |
|---|---|---|
{terms}

## 쓰지 않는 번역어

| 영어 | 쓰는 말 | 쓰지 않는 말 |
|---|---|---|
{never}
""",
    "en": """\
# Glossary

[한국어](ko/glossary.md)

The course's terms in alphabetical order, each with its Korean and the lesson that explains it.
Symbols are in the [maths toolbox](maths.md#notation).

| Term | Meaning | Lesson |
|---|---|---|
{terms}

## Translations that the course never uses

| English | Korean | Never |
|---|---|---|
{never}
""",
}


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, str_min_length=1)


class Meaning(_Strict):
    ko: str
    en: str


class Term(_Strict):
    ko: str
    en: str
    lesson: str
    meaning: Meaning
    never: tuple[str, ...] = ()  # Korean words that must not stand for this term


class _Glossary(_Strict):
    schema_version: Literal[1]
    terms: tuple[Term, ...]


@cache
def read_terms(path: Path = FILE) -> tuple[Term, ...]:
    file = read_yaml(path, f"generator/{path.name}")
    try:
        return _Glossary.model_validate(file.data).terms
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(
            f"{file.place(*first['loc'])}: '{first['loc'][-1]}': {first['msg']}. "
            "Under schema_version 1, give each term its ko, en, lesson and meaning."
        ) from None


def never_terms() -> dict[str, str]:
    """Each word that the course never uses, with the one to write."""
    return {word: term.ko for term in read_terms() for word in term.never}


def _place(term: Term, lesson: LessonSource) -> str:
    """The cell that defines it in bold, or else the first to use it after the lesson's opening."""
    opening, *rest = (cell for cell in lesson.cells("markdown") if "hint" not in cell.tags)
    english = lesson.prose("en")
    shorter = f"**{term.ko.split()[0]}**"  # L04 calls the value function simply the value
    for korean, other in ((f"**{term.ko}**", f"**{term.en}**"), (term.ko, term.en), (shorter,) * 2):
        found = [cell for cell in (*rest, opening) if korean in cell.text]
        found += [cell for cell in rest if cell.id in english and other in english[cell.id].text]
        if found:
            return f"#cell-id={found[0].id}"
    return ""


def page(project: Project, language: str) -> str:
    folder = "../../notebooks/ko" if language == "ko" else "../notebooks/en"
    lessons = {number(stem): read_lesson(project, stem) for stem in project.stems()}
    rows = []
    for term in read_terms():
        own, other = (term.ko, term.en) if language == "ko" else (term.en, term.ko)
        if language == "en" and term.ko.isascii():  # an abbreviation is what a reader looks up
            own, other = other, own
        name = f"**{own}**" if own == other else f"**{own}**<br>{other}"
        meaning = getattr(term.meaning, language)
        link = term.lesson
        if lesson := lessons.get(term.lesson):
            link = f"[{term.lesson}]({folder}/{lesson.stem}.ipynb{_place(term, lesson)})"
        rows.append(f"| {name} | {meaning} | {link} |")
    # A Korean index puts Latin letters after Hangul.
    rows.sort(key=lambda row: (row.split("**")[1][0].isascii(), row.split("**")[1].casefold()))
    never = [f"| {t.en} | {t.ko} | `{word}` |" for t in read_terms() for word in t.never]
    return _PAGE[language].format(terms="\n".join(rows), never="\n".join(never))


if __name__ == "__main__":
    checkout = Project(FILE.parent.parent)
    for code, name in PAGES.items():
        write_atomically(checkout.root / name, page(checkout, code))
