"""Questions about a small corpus. Each problem has its own, so remembering facts is no use."""

import random
import re
from functools import partial
from itertools import product
from typing import NamedTuple

from rl_core.files import sha256
from rl_core.tasks.episodes.calls import Tool

SUBJECTS = (
    *("ant", "bat", "bee", "cat", "cow", "dog", "eel", "elk"),
    *("emu", "fox", "hen", "owl", "pig", "ram", "rat", "yak"),
)
VALUES = {
    "colour": ("red", "blue", "green", "pink", "grey", "gold", "black", "white", "brown", "teal"),
    "home": ("cave", "barn", "pond", "hill", "wood", "farm", "lake", "moor", "reef", "dune"),
}
SOURCES = tuple(f"d{number}" for number in range(1, 21))
_SUBJECTS_IN_A_CORPUS, _MOST_RESULTS = 5, 2


class Fact(NamedTuple):
    """One document. As a problem, it is the document that the question is about."""

    subject: str
    attribute: str
    value: str
    source: str

    @property
    def text(self) -> str:
        return f"{self.subject}'s {self.attribute} is {self.value} ({self.source})."

    @property
    def corpus(self) -> list["Fact"]:
        """This fact among nine others, one of them about the same subject, in order of source."""
        own = self.text
        others = _shuffled([s for s in SUBJECTS if s != self.subject], own)
        sources = _shuffled([s for s in SOURCES if s != self.source], own)
        facts = [self]
        for subject, attribute in product(
            [self.subject, *others[: _SUBJECTS_IN_A_CORPUS - 1]], VALUES
        ):
            if (subject, attribute) != (self.subject, self.attribute):
                values = VALUES[attribute]
                value = values[int(sha256(own + subject), 16) % len(values)]
                facts.append(Fact(subject, attribute, value, sources.pop()))
        return sorted(facts, key=lambda fact: SOURCES.index(fact.source))

    @property
    def question(self) -> str:
        return f"{self.subject}'s {self.attribute}?"

    @property
    def tool(self) -> Tool:
        about = f"The first {_MOST_RESULTS} documents that have every word of the query."
        return Tool("search", about, {"query": "Words to look for."}, partial(_search, self))

    @property
    def useful_arguments(self) -> dict[str, str]:
        return {"query": self.subject}

    @property
    def answer(self) -> dict[str, str]:
        return {"value": self.value, "source": self.source}

    def guess(self, rng: random.Random) -> dict[str, str]:
        """An answer that looks right, and says nothing about this problem."""
        return {"value": rng.choice(VALUES[self.attribute]), "source": rng.choice(SOURCES)}


def every_problem() -> list[Fact]:
    return [
        Fact(subject, attribute, value, source)
        for attribute, values in VALUES.items()
        for subject, value, source in product(SUBJECTS, values, SOURCES)
    ]


def _shuffled(words: list[str], key: str) -> list[str]:
    return sorted(words, key=lambda word: sha256(key + word))


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.lower()))


def _search(problem: Fact, query: str) -> str:
    wanted = _words(query)
    found = [fact.text for fact in problem.corpus if wanted and wanted <= _words(fact.text)]
    return " ".join(found[:_MOST_RESULTS]) or "no match"
