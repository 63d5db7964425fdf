"""What the site adds to Sphinx: MathML, shared anchors, and a search index of sections."""

import json
from functools import cache
from pathlib import Path
from typing import Any

from docutils import nodes
from math_core import LatexError
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.writers.html5 import HTML5Translator

from generator.site import search
from rl_core.lesson import equations

_LOG = logging.getLogger(__name__)


def setup(app: Sphinx) -> None:
    app.add_html_math_renderer("mathml", (_write_equation, None), (_write_equation, None))
    app.connect("builder-inited", lambda app: setattr(app.builder, "search", False))
    app.connect("doctree-read", _name_sections, priority=100)  # before the contents are collected
    app.connect("html-page-context", _add_facts)
    app.connect("build-finished", _write_sections)


@cache
def _site(source: Path) -> dict[str, Any]:
    """What building.py says about this language's pages."""
    site: dict[str, Any] = json.loads(Path(source, "site.json").read_text("utf-8"))
    return site


def _write_equation(writer: HTML5Translator, node: nodes.Element) -> None:
    try:
        writer.body.append(equations.as_html(node.astext(), isinstance(node, nodes.math_block)))
    except LatexError as error:
        _LOG.warning("cannot draw the equation %s (%s)", node.astext(), error, location=node)
    raise nodes.SkipNode


def _name_sections(app: Sphinx, document: nodes.document) -> None:
    if facts := _site(app.srcdir)["pages"].get(app.env.docname):
        sections = document.findall(nodes.section)
        for section, anchor, path in zip(sections, facts["anchors"], facts["paths"], strict=False):
            section["ids"] = [anchor]
            section["classes"] += [path] if path else []
        search.mark_definitions(document, glossary=app.env.docname == "glossary")


def _add_facts(app: Sphinx, name: str, _: str, context: dict[str, Any], __: Any) -> None:
    site = _site(app.srcdir)
    context.update(site=site, facts=site["pages"].get(name, {"paths": []}))
    context["_"] = context["gettext"] = lambda text: site["words"].get(text, text)


def _write_sections(app: Sphinx, error: Exception | None) -> None:
    """As a script, since a page opened from a folder may not fetch a JSON file."""
    if error:
        return
    entries = [
        entry
        for name, facts in _site(app.srcdir)["pages"].items()
        for entry in search.entries(app.env.get_doctree(name), name, facts["title"])
    ]
    script = f"const SECTIONS = {json.dumps(entries, ensure_ascii=False)};\n"
    Path(app.outdir, "sections.js").write_text(script, "utf-8")
