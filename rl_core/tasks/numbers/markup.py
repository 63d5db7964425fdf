"""A response without its LaTeX and Markdown, and where its emphasis was."""

import re
import unicodedata

_CHARACTERS = str.maketrans("０１２３４５６７８９％：＝−–－⁄·", "0123456789%:=---/×", "$€£₩￦¥₹`\r")
_STYLED = r"\{((?:[^{}]|\{[^{}]{0,40}\}){0,200}+)\}"
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"<<[^<>\n]{0,200}>>", ""),  # GSM8K's notes for a calculator
        (r"(?<=[0-9])(?:\\[, ]|[\u00a0\u2009\u202f'])(?=[0-9]{3}(?![0-9]))|\{,\}", ","),
        (r"(?<=[0-9)])\*\*(?=[0-9]|\([0-9])", "^"),
        (r"\\(?:textbf|mathbf|boldsymbol|underline)" + _STYLED, r"**\1**"),
        (r"\\(?:text|textrm|textit|mathrm|mbox)" + _STYLED, r"\1"),
        (r"\\(?:begin|end)\{[a-z*]{1,12}\}|\\\\", "\n"),
        (r"\\[!()\[\]$]|\\(?:left|right|displaystyle|[lL]arge)\b|&", ""),
        (r"\^(?:\\circ|\{\\circ\})", "°"),
        (r"\\(?:times|cdot)(?![a-z])", "×"),
        (r"\\div(?![a-z])", "÷"),
        (r"\\(?:approx|[rR]ightarrow|implies)|[≈→⇒]|[-=]>", "="),
        (r"\\%", "%"),
        (r"\\[dt]frac", r"\\frac"),
        (r"(?:\\[,;: ]|\\q?quad|[^\S\n])+", " "),
        (r"(?<![A-Za-z])([ckm]?m|ft|in|units?) ?(?:\^\{[23]\}|\^[23]|[²³])", r"\1"),
        (r"(\{|#### )[-−] (?=[0-9])", r"\1-"),
        (r"(\\boxed\{[0-9,.]{1,20})\}(?:\$| )?([천만억]{1,2})(?= ?원)", r"\1\2}"),
        (r"</?(?:b|strong)>|\*\*\*|(?<!_)__(?!_)", "**"),
    )
]
# A single star between two operands is a product.
_EMPHASIS = re.compile(
    r"\*\*([^\n]{1,200}?)\*\*|(?<![\w)*])[*_]([^\s*_][^*_\n]{0,80}+)(?<! )[*_](?![0-9A-Za-z(])"
)


def plain(text: str) -> tuple[str, list[range]]:
    """The text that a reader would see, less currency signs, and its emphasised parts."""
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    text = _composed(text).translate(_CHARACTERS)
    pieces, emphasised, length = [], [], 0
    for index, piece in enumerate(_EMPHASIS.split(text)):
        if piece:
            pieces.append(piece := piece.replace("**", ""))
            if index % 3:
                emphasised.append(range(length, length + len(piece)))
            length += len(piece)
    return "".join(pieces), emphasised


def _composed(text: str) -> str:
    """Hangul as whole syllables. Normalising all of a text can take quadratic time."""
    return re.sub("[\u1100-\u11ff]+", lambda run: unicodedata.normalize("NFC", run[0]), text)
