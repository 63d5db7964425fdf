"""Whose each file is. Where that is in doubt, files stay apart: two students never share a row."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import NamedTuple

from rl_core.lesson.grading.grades import Grade
from rl_core.lesson.grading.notebooks import looks_like_work

_MOODLE = re.compile(r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_")
_CANVAS = re.compile(
    r"(?:(?=(?:LATE_)?anon_)|(?P<name>[^\WA-Z]+?)_)(?P<late>LATE_)?(?P<id>[1-9]\d*|anon_[A-Za-z0-9]{5})"
    r"_(?:[1-9]\d*_.|(?:text|link)\.html$)"
)
# The assignment and the user's name, then "attempt" in the site's language.
_BLACKBOARD = re.compile(r"(?P<id>.+?_.+?)_(?P<word>[^\W\d_]+)_\d{4}(?:-\d\d){5}")
# By name, since what follows the dot in min.lee is none.
_EXTENSIONS = re.compile(
    r"\.(ipynb|py|json|txt|md|pdf|html?|docx?|hwpx?|pptx?|png|jpe?g|zip|7z|alz|egg|rar|tar|t?gz)"
    r"(?![a-z])(의(?= ))?",
    re.IGNORECASE,
)
# Words that tell an assignment or a version, and so do not tell a student.
_COMMON = (
    r"(?:hw|homework|assignment|lesson|lab|week|과제|실습) ?\d{0,2}|\d{1,2} ?주차|L\d\d"
    r"|copy(?: of)?|final|fixed|resubmi(?:t|ssion)|submissions?|my_lessons|untitled\d*|v\d"
    r"|복?사본|최종본?|수정본?|재?제출본?"
)
_GAPS = re.compile(r"[\s_.-]+")
_MOST_VERSIONS = 4  # a folder with more versions of one lesson holds a class
RECEIPT = re.compile(r".*_\d{4}(-\d\d){5}\.txt")  # Blackboard adds one to each attempt
_TEACHERS_OWN = re.compile(r"readme(\.\w+)?|.*\.(csv|xlsx?)", re.IGNORECASE)


@dataclass
class Student:
    name: str
    id: str = ""
    grades: list[Grade] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


class _Entry(NamedTuple):
    """A file with the folders that lead to it from where we stand. A bare folder has no `name`."""

    folders: tuple[str, ...]
    name: str
    grade: Grade

    @property
    def first(self) -> str:
        return (*self.folders, self.name)[0]

    @property
    def is_work(self) -> bool:
        return bool(self.grade.lesson) or looks_like_work(self.name)

    def below(self) -> "_Entry":
        return self._replace(folders=self.folders[1:])


def find_students(grades: Sequence[Grade], titles: Sequence[str]) -> list[Student]:
    """`titles` are the handouts' names, such as L12_grpo, which tell nothing about a student."""
    entries = []
    for grade in grades:
        parts, submitted = grade.submitted.own_parts, grade.submitted
        bare = submitted.is_folder or submitted.passed_over
        entries.append(_Entry(parts, "", grade) if bare else _Entry(parts[:-1], parts[-1], grade))
    return list(_Class(titles).students(entries, ()))


class _Class:
    def __init__(self, titles: Sequence[str]) -> None:
        names = [_GAPS.sub("[ _-]", title) for title in titles]
        words = "|".join([*names, _COMMON])
        self._common = re.compile(rf"(?<![^\W_])(?:{words})(?![^\W_])|\(\d{{1,2}}\)", re.IGNORECASE)

    def students(self, entries: Sequence[_Entry], at: tuple[str, ...]) -> Iterator[Student]:
        """Those of one folder or archive, which holds a class or a part of one."""
        named = _named_by_a_platform({entry.first for entry in entries})
        known: dict[tuple[str, str], Student] = {}
        folders, loose = defaultdict[str, list[_Entry]](list), []
        for entry in entries:
            if entry.first in named:
                name, number, late = named[entry.first]
                student = known.setdefault((name, number), Student(name, number))
                student.grades.append(entry.grade)
                student.notes = ["handed in late"] if late else student.notes
            elif entry.folders:
                folders[entry.first].append(entry.below())
            elif entry.is_work or (entry.name and not _TEACHERS_OWN.fullmatch(entry.name)):
                loose.append(entry)
        yield from known.values()
        handed_in = [(entry.name, [entry]) for entry in loose]
        # What the teacher gave us, and a folder that stands alone in it, hold the whole class.
        alone = len(folders) == 1 and not known and not any(entry.is_work for entry in loose)
        for name, inside in folders.items():
            if not alone and self._is_one_students(name, inside):
                handed_in.append((name, inside))
            else:
                yield from self.students(inside, (*at, name))
        yield from self._by_name(handed_in, at)

    def _is_one_students(self, folder: str, inside: Sequence[_Entry]) -> bool:
        """It is if its name tells one, and the notebooks' own paths tell no two apart."""
        works = [entry for entry in inside if entry.is_work]
        if _named_by_a_platform({entry.first for entry in inside}):
            return False
        own = {*self._words(folder)}
        others = {
            frozenset(word for part in _telling(entry) for word in self._words(part)) - own
            for entry in works
        }
        lessons = [entry.grade.lesson for entry in works]
        versions = max(map(lessons.count, lessons), default=0)
        return len(others) <= 1 and versions <= (_MOST_VERSIONS if own else 1)

    def _by_name(
        self, handed_in: Sequence[tuple[str, list[_Entry]]], at: tuple[str, ...]
    ) -> Iterator[Student]:
        """Files and folders of one name are one student's, unless two differ on the same lesson."""
        namesakes = defaultdict[tuple[str, ...] | int, list[list[_Entry]]](list)
        names = {}
        for number, (name, entries) in enumerate(handed_in):
            key = self._words(name) or number
            namesakes[key].append(entries)
            names[key] = self._who(name) or "/".join((*at[-1:], name))
        for key, groups in namesakes.items():
            versions = defaultdict[str | None, set[frozenset[object]]](set)
            for entries in groups:
                works = [entry.grade for entry in entries if entry.is_work]
                for lesson in {grade.lesson for grade in works}:
                    versions[lesson].add(
                        frozenset(_version(g) for g in works if g.lesson == lesson)
                    )
            if all(len(different) == 1 for different in versions.values()):
                groups = [[entry for entries in groups for entry in entries]]
            for entries in groups:
                yield Student(names[key], grades=[entry.grade for entry in entries])

    def _who(self, name: str) -> str:
        telling = self._common.sub(" ", _EXTENSIONS.sub(" ", name))
        return re.sub(r"\s+", " ", telling).strip(" _-.")

    def _words(self, name: str) -> tuple[str, ...]:
        return tuple(filter(None, _GAPS.split(self._who(name).casefold())))


def _telling(entry: _Entry) -> tuple[str, ...]:
    return (*(folder for folder in entry.folders if folder not in ("ko", "en")), entry.name)


def _version(grade: Grade) -> object:
    """Two students' untouched handouts are equal too, so only equal answers make a copy."""
    return grade.code_hash if grade.solved else grade.submitted.path


def _named_by_a_platform(names: set[str]) -> dict[str, tuple[str, str, bool]]:
    """For each name that a platform made: the student's name and ID, and whether it was late."""
    found = {}
    canvas = {name: match for name in names if (match := _CANVAS.match(name))}
    people = {(match["name"], match["id"]) for match in canvas.values()}
    called, numbers = {name for name, _ in people}, {number for _, number in people}
    # hw_2026_17_kim.ipynb has Canvas's form too. An export has several names, each with its own ID.
    if len(numbers) == len(people) > 1 and (len(called) > 1 or called == {None}):
        found = {n: (m["name"] or m["id"], m["id"], bool(m["late"])) for n, m in canvas.items()}
    attempts = {
        name: match["id"]
        for name in names
        if (match := _BLACKBOARD.match(name))
        and (match["word"] == "attempt" or f"{match[0]}.txt" in names)  # each has such a receipt
    }
    # Both may hold underscores. The assignment is what they all begin with.
    columns = zip(*(whole.split("_")[:-1] for whole in attempts.values()), strict=False)
    shared = len(list(takewhile(lambda column: len(set(column)) == 1, columns)))
    for name, whole in attempts.items():
        user = whole.split("_", shared)[-1]
        found[name] = user, user, False
    return found | {n: (m["name"], m["id"], False) for n in names if (m := _MOODLE.match(n))}
