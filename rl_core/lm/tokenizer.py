"""A tokenizer with a fixed list of pieces: one token for each number, word, tag and sign."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from torch import Tensor

from rl_core.chats import Messages, as_text
from rl_core.errors import brief

PAD, END = "<pad>", "<end>"
OPEN, CLOSE = "<tool>", "</tool>"  # around a tool's reply, so that the model knows its turn
_PIECE = re.compile(r"</?[a-z]+>|[0-9]+|[a-z]+|\S")
_TOUCHING_SIGNS = frozenset("+-*/()=:")


Schemas = Sequence[Mapping[str, Any]]  # of the calls that a model may make


class BaseTokenizer:
    """What sampling needs. The defaults suit a model that has no chat template."""

    pad_id: int
    end_id: int
    cue = ""  # what a template puts just before a response

    def encode(self, text: str) -> list[int]:
        raise NotImplementedError

    def decode(self, ids: Iterable[int]) -> str:
        """The text, without any token that ends a response."""
        raise NotImplementedError

    def encode_prompt(self, prompt: str | Messages, tools: Schemas = ()) -> list[int]:
        """All that the model reads before it responds."""
        return self.encode(as_text(prompt))

    def encode_response(self, text: str) -> list[int]:
        """The text as a model would write it, with its `<end>`."""
        return [*self.encode(text), self.end_id]

    def encode_reply(self, observation: str, last_written: int) -> list[int]:
        """All that the model reads between its call to a tool and its next turn."""
        return self.encode(OPEN + observation + CLOSE)

    def ends(self, tokens: Tensor) -> Tensor:
        """Whether each token ends a response."""
        return tokens == self.end_id

    def unknown(self, text: str) -> list[str]:
        """The parts of the text that are not in the vocabulary."""
        return []


class Tokenizer(BaseTokenizer):
    """Turns text into token IDs and back. Spaces are not tokens, unless it is `verbatim`."""

    def __init__(self, pieces: Sequence[str], *, verbatim: bool = False) -> None:
        """`pieces` is the whole vocabulary, in ID order. It includes `<pad>` and `<end>`.

        A `verbatim` tokenizer takes the longest piece that fits at each place, and decodes by
        joining pieces. It adds and drops no character, which JSON needs.
        """
        self.pieces, self.verbatim = tuple(pieces), verbatim
        self._ids = {piece: index for index, piece in enumerate(self.pieces)}
        if len(self._ids) != len(self.pieces) or not {PAD, END} <= self._ids.keys():
            raise ValueError(f"A vocabulary lists each piece once, with {PAD} and {END}.")
        self.pad_id, self.end_id = self._ids[PAD], self._ids[END]
        self.writable = len(self.pieces)  # a model can write the first so many pieces
        self._pattern = _longest_first(self.pieces) if verbatim else _PIECE

    def __len__(self) -> int:
        return len(self.pieces)

    def encode(self, text: str) -> list[int]:
        try:
            return [self._ids[piece] for piece in self._pattern.findall(text)]
        except KeyError as error:
            raise ValueError(
                f"{error} in {brief(text)} is not in this model's vocabulary; see tokenizer.pieces."
            ) from None

    def encode_response(self, text: str) -> list[int]:
        tokens = super().encode_response(text)
        if max(tokens) >= self.writable:
            raise ValueError(f"{brief(text)} has a word that this model cannot write.")
        return tokens

    def unknown(self, text: str) -> list[str]:
        return [piece for piece in self._pattern.findall(text) if piece not in self._ids]

    def decode(self, ids: Iterable[int]) -> str:
        """The text without `<end>`. Unless `verbatim`, 1 then 2 reads as `1 2`, never as 12."""
        if self.verbatim:
            return "".join(self.pieces[token] for token in ids if token != self.end_id)
        text, previous_is_word = [], False
        for token in ids:
            if token == self.end_id:
                continue
            piece = self.pieces[token]
            is_word = piece not in _TOUCHING_SIGNS and not piece.startswith("<")
            text.append(" " + piece if is_word and previous_is_word else piece)
            previous_is_word = is_word
        return "".join(text)


def _longest_first(pieces: Sequence[str]) -> re.Pattern[str]:
    """Any other character matches alone, so that `encode` can name it."""
    known = map(re.escape, sorted(pieces, key=len, reverse=True))
    return re.compile("|".join([*known, "."]), re.DOTALL)
