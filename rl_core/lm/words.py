"""A tokenizer whose vocabulary is the words of some text, in any script."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Self

from rl_core.lm.tokenizer import END, PAD, Tokenizer

UNKNOWN = "<unknown>"
_UNSPACED = "\u3040-\u30ff\u4e00-\u9fff"  # kana and Han have no spaces, so each is a token
_TAG = rf"(?!{PAD}|{END}|{UNKNOWN})</?[a-z]+>"
_JSON = r'(?:\{|", ?)"\w+": ?"|"\}'  # all that stands between the values of a call to a tool
_WORD = re.compile(rf" ?(?:{_TAG}|{_JSON}|[^\W\d_{_UNSPACED}]+|\d{{1,3}}|\S)|\s")


class WordTokenizer(Tokenizer):
    """A token is a word, tag, JSON key, sign or up to three digits, with the space before it.

    Decoding gives back the very text. A word outside the vocabulary reads as `<unknown>`.
    """

    def __init__(self, pieces: Sequence[str], writable: int) -> None:
        super().__init__(pieces)
        self.writable, self._unknown_id = writable, self._ids[UNKNOWN]

    @classmethod
    def of(cls, read: Iterable[str], written: Iterable[str]) -> Self:
        """A model reads every word, but chooses only among those of `written`.

        It starts by guessing, and would never hit a right answer among thousands of words.
        """
        answers = sorted({word for text in written for word in _words(text)})
        others = sorted({word for text in read for word in _words(text)} - {*answers})
        return cls([END, *answers, PAD, UNKNOWN, *others], 1 + len(answers))

    def encode(self, text: str) -> list[int]:
        return [self._ids.get(word, self._unknown_id) for word in _words(text)]

    def unknown(self, text: str) -> list[str]:
        """A word that is only spaced otherwise than it is known comes with the one before it."""

        def shown(before: str, word: str) -> str:
            respaced = word[1:] if word.startswith(" ") else " " + word
            return (before + word if respaced in self._ids else word).strip() or word

        pairs = pairwise(["", *_words(text)])
        return [shown(before, word) for before, word in pairs if word not in self._ids]

    def decode(self, ids: Iterable[int]) -> str:
        return "".join(self.pieces[t] for t in ids if t != self.end_id).removeprefix(" ")


def _words(text: str) -> list[str]:
    """The added space makes a word the same token at the start of a text as inside it."""
    return _WORD.findall(" " + text) if text else []
