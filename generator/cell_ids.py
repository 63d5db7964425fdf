"""IDs for the cells that an editor leaves without one of their own.

A cell added in JupyterLab has none. A copy, or either part of a split, has the original's.
"""

import json
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher
from itertools import count
from typing import Any

from generator.source import PATHS, Cell, prose_hash
from rl_core.files import sha256


def new_markers(
    cells: Sequence[Cell], built: Mapping[str, str], translated: Mapping[str, str]
) -> dict[int, str]:
    """By line, the new marker of each cell that needs an ID.

    `built` is the last notebook's text by ID, in order, and `translated` each English cell's `src`.
    """
    uses = Counter(cell.id for cell in cells)
    settled = [cell for cell in cells if uses[cell.id] == 1 and cell.id in built]
    order = {cell_id: index for index, cell_id in enumerate(built)}

    def claim(cell: Cell) -> tuple[int, bool, float, int]:
        """To being the original. Of equals, the first has it."""
        words, before = (text.split() for text in (cell.text, built.get(cell.id, "")))
        in_place = sum(
            (other.line < cell.line) == (order[other.id] < order[cell.id])
            for other in settled
            if cell.id in built
        )
        return (
            len(_marks(_own_options(cell))),
            translated.get(cell.id) == prose_hash(cell.text),
            SequenceMatcher(None, words, before, autojunk=False).ratio(),
            in_place,
        )

    repeated = [cell_id for cell_id, times in uses.items() if cell_id and times > 1]
    originals = [max((c for c in cells if c.id == key), key=claim) for key in repeated]
    taken, markers = set(uses), {}
    for cell in cells:
        if not cell.id or (cell.id in repeated and cell not in originals):
            fresh = _fresh_id(cell, taken)
            taken.add(fresh)
            markers[cell.line] = _marker(cell, fresh)
    return markers


def _fresh_id(cell: Cell, taken: set[str]) -> str:
    """From the text, not a counter, which would hand on a deleted cell's ID to a stranger."""
    word = "text" if cell.kind == "markdown" else "code"
    candidates = (f"{word}-{sha256(f'{attempt} {cell.text}')[:6]}" for attempt in count())
    return next(candidate for candidate in candidates if candidate not in taken)


def _marker(cell: Cell, cell_id: str) -> str:
    options = _own_options(cell) if cell.id else cell.options
    written = [f"{key}={json.dumps(value)}" for key, value in options.items() if value != []]
    kind = " [markdown]" if cell.kind == "markdown" else ""
    return " ".join([f'# %%{kind} id="{cell_id}"', *written])


def _own_options(cell: Cell) -> dict[str, Any]:
    """Without those that belong to the other part of a split, such as the heading's minutes."""
    signs = {
        **dict.fromkeys([*PATHS, "minutes"], r"\A## "),
        "needs": r"\A# ",
        "parameters": r"^LANG = ",
        "exercise": r"# *exercise$",
        "map": r"\.show_map\(",
    }

    def holds(mark: str) -> bool:
        return bool(re.search(signs.get(mark, ""), cell.text, re.MULTILINE))

    options = {key: value for key, value in cell.options.items() if holds(key)}
    return options | {"tags": list(filter(holds, cell.tags))}


def _marks(options: Mapping[str, Any]) -> list[str]:
    return [*options, *options["tags"]]
