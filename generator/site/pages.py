"""Which pages the site has: one for each lesson, and one for each file in docs/."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from nbformat import NotebookNode

from generator import notebook_file, prose
from generator.findings import Faults, Finding, findings_of
from generator.lesson import read_lesson
from generator.project import Project
from rl_core.errors import InputError
from rl_core.files import read_text
from rl_core.lesson.catalogue import LANGUAGES

OTHER = {"ko": "en", "en": "ko"}
_TAKEN = ("index", "search", "genindex")
# Only an order. A page that is not named here comes after these.
_FIRST = (
    *("getting-started", "maths", "glossary", "algorithms", "commands", "hardware"),
    *("own-task", "teaching", "grading", "troubleshooting", "sources", "tasks"),
    *("tiny-model", "environments", "alignment", "group-trainer", "reasoning", "teachers"),
    "your-loss-on-a-real-model",
    *("real-models", "your-data", "using-a-model", "datasets", "gpus", "manifests"),
    *("data-and-clusters", "verifiers", "agents", "judge", "alfworld", "experiments"),
    *("reports", "formats", "speed", "colab"),
    *("architecture", "authoring", "lesson-reference", "recorded-results", "site"),
)


@dataclass(frozen=True)
class Page:
    """`files` and `texts` are by language. A page with no Korean has its English under both."""

    name: str
    files: dict[str, Path]
    texts: dict[str, str]

    @property
    def translated(self) -> bool:
        return self.files["ko"] != self.files["en"]

    @cached_property
    def slugs(self) -> dict[str, list[str]]:
        return {language: _slugs(text) for language, text in self.texts.items()}

    @property
    def anchors(self) -> list[str]:
        """Both languages use the English ones, so that a switch can keep the reader's place."""
        return self.slugs["en"]

    @cached_property
    def cell_anchors(self) -> dict[str, str]:
        """Where each of a notebook's text cells begins, by its ID."""
        return {}

    def title(self, language: str) -> str:
        return headings(self.texts[language])[0]


@dataclass(frozen=True)
class LessonPage(Page):
    notebooks: dict[str, NotebookNode]
    core_minutes: int
    deep_minutes: int

    @cached_property
    def cell_anchors(self) -> dict[str, str]:
        """A cell that opens with a heading has that heading's."""
        anchors, earlier = {}, 0
        for cell in self.notebooks["en"].cells:
            if cell.cell_type == "markdown":
                opens = cell.source.startswith("#")
                anchors[cell.id] = self.anchors[earlier] if opens else f"cell-{cell.id}"
                earlier += len(headings(cell.source))
        return anchors


def read_pages(project: Project) -> list[Page]:
    """Raises `Faults` with everything that keeps a page off the site."""
    documents = {path.stem for path in project.root.glob("docs/[!.]*.md")}
    documents |= {path.stem for path in project.root.glob("docs/ko/[!.]*.md")}
    ordered = [*(name for name in _FIRST if name in documents), *sorted(documents - {*_FIRST})]
    wanted = [(_lesson, stem) for stem in project.stems()] + [(_document, n) for n in ordered]
    pages: list[Page] = []
    findings = []
    for read, name in wanted:
        try:
            page = read(project, name)
            _check(project, page, taken=[*_TAKEN, *(earlier.name.lower() for earlier in pages)])
            pages.append(page)
        except InputError as error:
            findings += findings_of(error)
    if findings:
        raise Faults(findings)
    return pages


def headings(text: str) -> list[str]:
    """Those that open a section, as Markdown."""
    tokens = prose.parse(text).tokens
    opens = [i for i, token in enumerate(tokens) if token.type == "heading_open"]
    return [tokens[i + 1].content for i in opens if tokens[i].level == 0]


def as_slug(text: str) -> str:
    return re.sub(r"[^\w -]", "", text).lower().replace(" ", "-")


def _slugs(text: str) -> list[str]:
    """The anchors that GitHub gives, which is what the Markdown's links use."""
    slugs, seen = [], Counter[str]()
    for heading in headings(text):
        slug = as_slug(heading)
        slugs.append(f"{slug}-{seen[slug]}" if seen[slug] else slug)
        seen[slug] += 1
    return slugs


def _lesson(project: Project, stem: str) -> Page:
    source = read_lesson(project, stem)
    files = {language: project.notebook(stem, language) for language in LANGUAGES}
    notebooks, texts = {}, {}
    for language, path in files.items():
        try:
            notebooks[language] = notebook_file.read(path)
        except InputError as error:
            fix = f"Run: python start.py build {stem}"
            raise Faults([Finding(project.name(path), str(error), fix)]) from None
        cells = [cell for cell in notebooks[language].cells if cell.cell_type == "markdown"]
        texts[language] = "\n\n".join(cell.source for cell in cells)
    minutes = source.minutes("core"), source.minutes("deep-dive")
    return LessonPage(stem, files, texts, notebooks, *minutes)


def _document(project: Project, name: str) -> Page:
    english, korean = (project.root / folder / f"{name}.md" for folder in ("docs", "docs/ko"))
    if not english.exists():
        fix = f"Write {project.name(english)}, or rename this file."
        raise Faults([Finding(project.name(korean), "this page has no English version.", fix)])
    files = {"ko": korean if korean.exists() else english, "en": english}
    return Page(name, files, {key: read_text(f, project.name(f)) for key, f in files.items()})


def _check(project: Project, page: Page, taken: list[str]) -> None:
    def fault(language: str, problem: str, fix: str) -> Faults:
        return Faults([Finding(f"{project.name(page.files[language])}:1", problem, fix)])

    if page.name.lower() in taken or not re.fullmatch(r"[\w-]+", page.name):
        fix = "Rename the file, with letters, digits and hyphens."
        raise fault("en", f"the site cannot have a page named '{page.name}'.", fix)
    for language, text in page.texts.items():
        if not text.lstrip().startswith("# "):
            raise fault(language, "a page starts with its title.", "Begin with '# Title'.")
    korean, english = (len(page.slugs[language]) for language in ("ko", "en"))
    if korean != english:
        fix = f"Give it the headings of {project.name(page.files['en'])}."
        raise fault("ko", f"{korean} headings, where the English has {english}.", fix)
