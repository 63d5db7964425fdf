"""The index that static/search.js reads: the text of each section, and of each glossary row.

Sphinx's own search matches whole words, so it misses a Korean word with a particle attached.
It also leads only to the top of a page, and a lesson is a long one.
"""

import re
from collections.abc import Iterator
from html import unescape
from typing import Any

from docutils import nodes
from math_core import LatexError

from rl_core.lesson import equations


def mark_definitions(document: nodes.document) -> None:
    """Give an anchor to each table row that opens with a term in bold, as the glossary's do."""
    taken = set()
    for row in document.findall(nodes.row):
        bold = row.children[0].next_node(nodes.strong)
        if bold and bold.astext() not in taken and row.astext().startswith(bold.astext()):
            taken.add(bold.astext())
            row["ids"].append("term-" + re.sub(r"\W", "-", bold.astext()))


def entries(document: nodes.document, name: str, page: str) -> Iterator[dict[str, Any]]:
    for place in document.findall(_has_own_entry):
        title, *rest = (part for part in place.children if not _has_own_entry(part))
        bold = [term for part in (title, *rest) for term in part.findall(nodes.strong)]
        terms = [term.astext() for term in bold if _place_of(term) is place]
        yield {
            "address": f"{name}.html#{place['ids'][0]}",
            "page": page,
            "title": " ".join(_words(title).split()),
            "terms": terms,
            "text": " ".join(" ".join(map(_words, rest)).split()),
        }


def _has_own_entry(node: nodes.Node) -> bool:
    return isinstance(node, nodes.section | nodes.row) and bool(node["ids"])


def _place_of(node: nodes.Node) -> nodes.Node:
    return node if _has_own_entry(node) else _place_of(node.parent)


def _words(node: nodes.Node) -> str:
    """What a reader sees."""
    if _has_own_entry(node):
        return ""
    if isinstance(node, nodes.raw):
        markup = re.sub(r'<p class="section-label">.*?</p>', "", node.astext())
        return unescape(re.sub(r"<[^>]*>", " ", markup))
    if isinstance(node, nodes.math | nodes.math_block):
        return _symbols(node.astext())
    if isinstance(node, nodes.Text):
        return str(node.astext())
    separator = "" if isinstance(node, nodes.TextElement) else " "
    return separator.join(map(_words, node.children))


def _symbols(latex: str) -> str:
    """An equation on one line, unless that would change its meaning."""
    try:
        mathml = equations.as_html(latex, display=False)
    except LatexError:  # already reported
        return "…"
    if re.search("<(mfrac|msup|msubsup|msqrt|mover|mtable)", mathml):
        return "…"
    return unescape(re.sub(r"<[^>]*>", "", mathml))
