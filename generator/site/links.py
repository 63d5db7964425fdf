"""Links are written to work on GitHub and in Jupyter. This points them at the site's pages."""

import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from generator import prose
from generator.findings import Finding
from generator.project import Project
from generator.site.pages import Page, as_slug
from rl_core.errors import suggest

LARGEST = 100_000_000  # bytes of a linked file
TO_CELL = "cell-id="  # as JupyterLab links to a cell
_TARGET = re.compile(r"(?:\]\(|^\[[^\]\n]+\]: +|\b(?:href|src)=\")([^\s)\"]+)", re.MULTILINE)
_SHOWN_AS_THEY_ARE = {".gif", ".html", ".jpeg", ".jpg", ".json", ".pdf", ".png", ".svg", ".txt"}


class Links:
    """Collects the `files` that pages link to, by their address on the site, and `findings`."""

    def __init__(self, project: Project, pages: Sequence[Page]) -> None:
        self._project, self._root = project, project.root.resolve()
        self._pages = {
            path.resolve(): (page, language)
            for page in pages
            for language, path in page.files.items()
        }
        self.files: dict[str, Path] = {}
        self.findings: list[Finding] = []

    def rewrite(self, text: str, source: Path, cell_id: str = "") -> str:
        """`text` is the file `source`, or the cell of it that has this ID."""
        for found in reversed(list(_TARGET.finditer(prose.outside_literals(text)))):
            start, end = found.span(1)
            try:
                text = text[:start] + self.address(text[start:end], source) + text[end:]
            except LookupError as error:
                line = text.count("\n", 0, start) + 1
                place = self._project.name(source) + (f" [{cell_id}]" if cell_id else f":{line}")
                problem = f"the link {text[start:end]} leads nowhere."
                self.findings.append(Finding(place, problem, error.args[0]))
        return text

    def address(self, target: str, source: Path) -> str:
        """Raises `LookupError`, with the fix, if nothing is there."""
        if re.match(r"[A-Za-z][A-Za-z0-9+.-]*:|//", target):
            return target
        parts = urlsplit(target)
        path = (source.parent / unquote(parts.path) if parts.path else source).resolve()
        if path in self._pages:
            page, language = self._pages[path]
            return f"{page.name}.html{_anchor(page, language, parts.fragment)}"
        if not path.is_file() or not path.is_relative_to(self._root):
            raise LookupError("Link to a file of the course, or to a full https:// address.")
        if path.parent == self._root and path.match("README*.md"):
            return "index.html"
        if path.stat().st_size > LARGEST:
            raise LookupError(f"The site copies no file over {LARGEST:,} bytes. Host it elsewhere.")
        # A server would offer a .py or .md file as a download, and hide a dotted folder.
        name = re.sub(r"(^|/)\.", r"\1_", path.relative_to(self._root).as_posix())
        address = f"files/{name}" if path.suffix in _SHOWN_AS_THEY_ARE else f"files/{name}.txt"
        self.files[address] = path
        return quote(address)


def _anchor(page: Page, language: str, fragment: str) -> str:
    if not fragment:
        return ""
    if fragment.startswith(TO_CELL):
        cell, cells = fragment.removeprefix(TO_CELL), page.cell_anchors
        if cell not in cells:
            raise LookupError(f"That page has no such text cell. {suggest(cell, cells)}")
        return f"#{cells[cell]}"
    slugs = page.slugs[language]
    # Jupyter's anchor for a heading keeps the capitals and punctuation that GitHub's drops.
    wanted = as_slug(unicodedata.normalize("NFC", unquote(fragment)))
    if wanted not in slugs:
        raise LookupError(f"That page has no such heading. {suggest(wanted, slugs)}")
    return f"#{page.anchors[slugs.index(wanted)]}"
