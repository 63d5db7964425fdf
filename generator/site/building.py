"""Lay out each language's pages in a temporary folder, and have Sphinx build them there."""

import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from generator.findings import Faults, Finding
from generator.project import Project
from generator.repository import address
from generator.site import content, home
from generator.site.folder import check_folder, publish
from generator.site.links import Links
from generator.site.pages import OTHER, LessonPage, Page, read_pages
from rl_core.errors import InputError
from rl_core.lesson.catalogue import LANGUAGES, read_catalogue

_HERE = Path(__file__).resolve().parent
_EXTRA = ("sphinx", "myst_nb", "furo")


def build_site(project: Project, folder: Path, repository: str = "") -> None:
    """A warning fails the build, and leaves `folder` as it was."""
    if missing := [name for name in _EXTRA if find_spec(name) is None]:
        raise InputError(
            f"The site needs {', '.join(missing)}. In the course's folder, run: "
            'python -m pip install -c constraints.txt -e ".[docs]"'
        )
    try:
        check_folder(folder)
        pages = read_pages(project)
        print(f"Building {len(pages)} pages in each language...", file=sys.stderr, flush=True)
        with tempfile.TemporaryDirectory() as temporary:
            work = Path(temporary).resolve()
            _build(project, pages, repository, work)
            for kept in publish(work / "site", folder):
                print(kept)
    except OSError as error:
        place = error.filename or folder
        raise InputError(f"{place}: {error.strerror}. Choose another folder.") from None
    print(f"Open {folder / 'index.html'}")


def _build(project: Project, pages: Sequence[Page], repository: str, work: Path) -> None:
    findings = []
    for language in LANGUAGES:
        findings += _lay_out(project, pages, language, repository, work)
    if not findings:
        with ThreadPoolExecutor() as pool:
            for warnings in pool.map(lambda code: _sphinx(project, pages, code, work), LANGUAGES):
                findings += warnings
    if findings:
        raise Faults(findings)
    words = {language: home.words(project, language) for language in LANGUAGES}
    entrance = home.render("entrance.html", words=words)
    # Without .nojekyll, GitHub Pages leaves out _static.
    _write(work / "site", {"index.html": entrance, ".nojekyll": ""})
    for language in LANGUAGES:
        (work / language / "html").rename(work / "site" / language)


def _lay_out(
    project: Project, pages: Sequence[Page], language: str, repository: str, work: Path
) -> list[Finding]:
    """Write Sphinx's sources, and beside its output the files that need no building."""
    say, links = home.words(project, language), Links(project, pages)
    sources: dict[str, str | bytes] = {
        "index.md": home.home(project, pages, language, links),
        "search.md": home.render("search.md", say=say),
    }
    ready: dict[str, str | bytes] = {}
    facts = {}
    for page in pages:
        facts[page.name] = _facts(page, language, repository)
        facts[page.name]["title"] = home.short_title(page, language, say)
        if isinstance(page, LessonPage):
            notebook, figures = content.notebook(page, language, links, say)
            sources[f"{page.name}.ipynb"] = json.dumps(notebook)
            ready |= {**figures, facts[page.name]["notebook"]: page.files[language].read_bytes()}
        else:
            sources[f"{page.name}.md"] = content.document(page, language, links)
    linked = {name: path.read_bytes() for name, path in links.files.items()}
    site = {
        "language": language,
        "other": OTHER[language],
        "other_name": home.words(project, OTHER[language])("language"),
        "words": {key: text[language] for key, text in read_catalogue(home.WORDS).entries.items()},
        "pages": facts,
    }
    _write(work / language / "source", {**sources, **linked, "site.json": json.dumps(site)})
    _write(work / language / "html", {**ready, **linked})
    return links.findings


def _facts(page: Page, language: str, repository: str) -> dict[str, Any]:
    """What the extension and the page's template need to know."""
    if not isinstance(page, LessonPage):
        return {
            "anchors": page.anchors,
            "paths": [""] * len(page.anchors),
            "english_only": language == "ko" and not page.translated,
        }
    return {
        "anchors": page.anchors,
        "paths": content.section_paths(page),
        "notebook": f"notebooks/{page.name}.ipynb",
        "colab": address(repository, language, page.name),
    }


def _sphinx(project: Project, pages: Sequence[Page], language: str, work: Path) -> list[Finding]:
    """In a process of its own, since Sphinx keeps its language in global state."""
    title, own = home.words(project, language)("short_name"), work / language
    command = [sys.executable, "-m", "sphinx", "-q", "--no-color", "-c", str(_HERE)]
    command += ["-D", f"language={language}", "-D", f"html_title={title}"]
    command += ["-d", str(own / "trees"), str(own / "source"), str(own / "html")]
    search_path = filter(None, [str(_HERE.parents[1]), os.environ.get("PYTHONPATH")])
    # LANGUAGE keeps the warnings in English, like every other message.
    settings = {"PYTHONPATH": os.pathsep.join(search_path), "PYTHONUTF8": "1", "LANGUAGE": "en"}
    result = subprocess.run(
        command, env=os.environ | settings, capture_output=True, encoding="utf-8", errors="replace"
    )
    if result.returncode:
        raise RuntimeError(f"Sphinx stopped:\n{result.stderr}")
    names = {page.name: project.name(page.files[language]) for page in pages}
    pattern = r"^(?:(.*?)(:\d+)?:*(?:None:)? )?(?:WARNING|ERROR|CRITICAL): (.*)"
    findings = []
    for file, line, problem in re.findall(pattern, result.stderr, re.MULTILINE):
        name = names.get(Path(file).name.partition(".")[0], "generator/site")
        place = name + line if name.endswith(".md") else name
        findings.append(Finding(place, problem, "Correct it, and build the site again."))
    return findings


def _write(folder: Path, files: dict[str, str | bytes]) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data.encode("utf-8") if isinstance(data, str) else data)
