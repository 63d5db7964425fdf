"""What a cell's Markdown holds, as a renderer would parse it."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

PLACEHOLDER = re.compile(r"\{\{ *([A-Za-z_][A-Za-z0-9_]*) *(?::([^{}|]*))?\}\}")
_CODE_SPAN = r"`(?:[^`\n]|\n(?! *\n))*`"  # it may wrap, but ends with its paragraph
_LITERAL = re.compile(rf"(```.*?```|{_CODE_SPAN}|\$\$.*?\$\$|(?<!\\)\$[^$\n]*\$)", re.DOTALL)
_QUOTATION = re.compile(r'<span lang="\w+">.*?</span>', re.DOTALL)
# Not \b or \w, to which Hangul is a letter: they would hide the number in 8개.
_NUMBER = re.compile(r"(?:(?<![A-Za-z0-9가-힣])[-−])?[0-9]+(?:,[0-9]{3})*(?:\.[0-9]+)?%?")
_URL = re.compile(r"https?://[!#-'*-;=?-~]+[A-Za-z0-9/]")
_MATHS = {"math_inline", "math_inline_double", "math_block", "math_block_label", "amsmath"}
_BLOCKS = {"paragraph_open", "heading_open", "list_item_open", "blockquote_open"}
_BLOCKS |= {"tr_open", "th_open", "ordered_list_open"}
_PARSER = (
    MarkdownIt("commonmark")
    .enable(["table", "strikethrough"])
    .use(dollarmath_plugin, double_inline=True)
    .use(amsmath_plugin)
)


@dataclass(frozen=True)
class Prose:
    tokens: tuple[Token, ...]  # blocks and the inline tokens inside them, in order

    def contents(self, *types: str) -> list[str]:
        return [token.content for token in self.tokens if token.type in types]

    @property
    def equations(self) -> list[str]:
        return [*self.contents(*_MATHS), *self._inside_html(r"\$([^$]+)\$")]

    @property
    def code_spans(self) -> list[str]:
        tagged = self._inside_html(r"<code>(.*?)</code>")
        return [*self.contents("code_inline", "fence", "code_block"), *tagged]

    @property
    def headings(self) -> list[str]:
        """The text of each, without its markup."""
        inline = [b for a, b in pairwise(self.tokens) if a.type == "heading_open"]
        return ["".join(child.content for child in token.children or []) for token in inline]

    def _inside_html(self, pattern: str) -> list[str]:
        """The parser does not look into a block such as <summary>."""
        return re.findall(pattern, "\n".join(self.contents("html_block")))

    @property
    def html(self) -> list[str]:
        return self.contents("html_block", "html_inline")

    @property
    def words(self) -> str:
        """The running text, without code, equations or tags."""
        inside_html = [re.sub(r"<[^>]*>", " ", block) for block in self.contents("html_block")]
        return "\n".join([*self.contents("text"), *inside_html])

    @property
    def links(self) -> list[str]:
        marked = [str(t.attrs["href"]) for t in self.tokens if t.type == "link_open"]
        in_html = re.findall(r"href=[\"']([^\"']*)", " ".join(self.html))
        return [*marked, *in_html, *_URL.findall(self.words)]

    def facts(self) -> dict[str, Counter[str]]:
        """What a translation must keep, in any order."""
        words = _URL.sub(" ", self.words)
        blocks = [f"<{t.tag}>" for t in self.tokens if t.type in _BLOCKS and not t.hidden]
        return {
            "equations": Counter(map(_bare_equation, self.equations)),
            "numbers": Counter(numbers(PLACEHOLDER.sub(" ", words))),
            "measured values": Counter(found[0] for found in PLACEHOLDER.finditer(words)),
            "links": Counter(map(_bare_link, self.links)),
            "images": Counter(str(t.attrs["src"]) for t in self.tokens if t.type == "image"),
            "code spans": Counter(self.code_spans),
            "blocks": Counter([*blocks, *re.findall("<details", " ".join(self.html))]),
        }


@cache
def parse(text: str) -> Prose:
    def flatten(tokens: list[Token]) -> Iterator[Token]:
        for token in tokens:
            yield token
            yield from flatten(token.children or [])

    return Prose(tuple(flatten(_PARSER.parse(text))))


def numbers(words: str) -> list[str]:
    return [found.replace(",", "").replace("−", "-") for found in _NUMBER.findall(words)]


def without_quotations(text: str) -> str:
    """`<span lang="ko">…</span>` marks words quoted in the other language."""
    return _QUOTATION.sub("Q", text)


def outside_literals(text: str) -> str:
    """The text with code and equations blanked, where braces and tildes mean something else."""
    return _LITERAL.sub(lambda found: re.sub(r"[^\n]", "x", found[0]), text)


def fill(text: str, values: Mapping[str, float]) -> str:
    """Replace each `{{name:format}}` that has a value."""

    def filled(found: re.Match[str]) -> str:
        return format(values[found[1]], found[2] or "") if found[1] in values else found[0]

    parts = _LITERAL.split(text)
    return "".join(p if index % 2 else PLACEHOLDER.sub(filled, p) for index, p in enumerate(parts))


def _bare_link(link: str) -> str:
    """A heading's anchor is translated, so the check of links compares where each lands."""
    return link if "://" in link else link.partition("#")[0] or "#"


def _bare_equation(equation: str) -> str:
    """Spacing does not matter, and the words in \\text{...} are translated."""
    return re.sub(r"\s+", "", re.sub(r"\\text\{[^{}]*\}", r"\\text{}", equation))
