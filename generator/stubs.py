"""A stub: an English cell that holds a copy of its Korean, under a line that asks for English."""

from generator.source import Cell, prose_hash

TODO = "TODO: translate this cell, then delete this line."


def stub_for(korean: Cell) -> str:
    """It carries `src` already, so that translating it leaves nothing to accept."""
    marker = f'# %% [markdown] id="{korean.id}" src="{prose_hash(korean.text)}"'
    lines = [TODO, "", *korean.text.split("\n")]
    return "\n".join([marker, *(f"# {line}".rstrip() for line in lines)])


def is_stub(english: Cell) -> bool:
    return TODO.partition(",")[0] in english.text


def is_untouched(english: Cell) -> bool:
    """Whether it is a stub with nobody's work in it."""
    first, _, copy = english.text.partition("\n\n")
    return first == TODO and english.options.get("src") == prose_hash(copy)
