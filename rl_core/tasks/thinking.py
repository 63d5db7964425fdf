"""A model's scratch work, which no verifier reads."""

import re

__all__ = ["outside_thinking"]

_TAG = re.compile(r"(</?think>)")


def outside_thinking(response: str) -> str:
    """The response without its thinking.

    An unclosed `<think>` hides all that follows it. A `</think>` that closes nothing hides all
    before it, since many chat templates put the opening tag in the prompt.
    """
    outside: list[str] = []
    thinking = False
    for piece in _TAG.split(response):
        if piece == "<think>":
            thinking = True
        elif piece == "</think>":
            outside, thinking = outside if thinking else [], False
        elif not thinking:
            outside.append(piece)
    return " ".join(outside)
