"""A model's scratch work, which no verifier reads."""

import re

__all__ = ["outside_thinking", "with_opening_tag"]

_TAG = re.compile(r"<(/?)(?:think|thinking|thought)>|\[(/?)THINK\]")


def outside_thinking(response: str) -> str:
    """The response without its thinking.

    An unclosed `<think>` hides all that follows it. A `</think>` that closes nothing hides all
    before it, since many chat templates put the opening tag in the prompt.
    """
    return " ".join(response[part] for part in parts_outside_thinking(response))


def parts_outside_thinking(response: str) -> list[slice]:
    parts: list[slice] = []
    start: int | None = 0  # None while the model thinks
    for tag in _TAG.finditer(response):
        if _closes(tag):
            parts, start = parts if start is None else [], tag.end()
        elif start is not None:
            parts.append(slice(start, tag.start()))
            start = None
    return parts if start is None else [*parts, slice(start, len(response))]


def with_opening_tag(response: str, prompt: str) -> str:
    """The response, after the `<think>` that ends its prompt, if one does.

    Cut off in mid-thought, such a response has no tag of its own, and would pass for an answer.
    """
    ending = prompt.rstrip()[-20:]
    opened = (tag for tag in _TAG.finditer(ending) if tag.end() == len(ending) and not _closes(tag))
    return "".join(tag[0] for tag in opened) + response


def _closes(tag: re.Match[str]) -> bool:
    return bool(tag[1] or tag[2])
