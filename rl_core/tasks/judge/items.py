"""What is judged: one action in its context, and the file that holds many."""

import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, StrictInt, StrictStr, ValidationError, field_validator

from rl_core.errors import InputError, brief
from rl_core.files import read_verbatim, tidied
from rl_core.tasks.rows import Ledger
from rl_core.tasks.rows.records import json_rows

_LARGEST_FILE = 200_000_000
_LONGEST_ITEM, _MOST_GOALS = 4_000_000, 1000
_FAULTS_SHOWN = 10
_STRING_OR_NO_BREAK_SPACE = re.compile(r'("(?:[^"\\]|\\.)*+"?)|\u00a0')
_EXPECTED = {
    "id": "text or a whole number",
    "trajectory": 'a list of text, such as ["go to desk 1"] or []',
    "checklist": f'a list of 1 to {_MOST_GOALS:,} goals, none blank, such as ["The mug is found"]',
}


class Item(BaseModel):
    """One action to judge. Other keys are ignored, so a file may carry its own labels."""

    model_config = ConfigDict(frozen=True)

    id: StrictStr | StrictInt
    instruction: str  # the task
    trajectory: tuple[str, ...]  # the steps before this one
    observation: str  # what the agent saw before it acted
    action: str
    checklist: tuple[str, ...]

    @field_validator("checklist")
    @classmethod
    def _has_goals(cls, checklist: tuple[str, ...]) -> tuple[str, ...]:
        if not 0 < len(checklist) <= _MOST_GOALS or not all(goal.strip() for goal in checklist):
            raise ValueError(f"must be {_EXPECTED['checklist']}")
        return checklist


def read_items(path: str | Path) -> list[Item]:
    """The items of a JSON Lines or JSON file. Faults are reported before a request is paid for."""
    text = read_verbatim(Path(path), limit=_LARGEST_FILE)
    text = _STRING_OR_NO_BREAK_SPACE.sub(lambda found: found[1] or " ", text)
    items: list[Item] = []
    faults: list[str] = []
    place_of: dict[str | int, str] = {}
    try:
        for row in json_rows(Path(path), text, Ledger()):
            try:
                items.append(item := _item(row.values))
                if item.id in place_of:
                    first = place_of[item.id]
                    raise InputError(f"the id {brief(item.id)} is also at {first}. Change one.")
                place_of[item.id] = row.place
            except InputError as error:
                faults.append(f"{row.place}: {error}")
            if len(faults) == _FAULTS_SHOWN:
                raise InputError(f"{row.place}: what follows was not checked.")
    except InputError as error:
        faults.append(str(error))
    if faults:
        raise InputError("\n".join(faults))
    if not items:
        raise InputError(f"{path}:1: there are no items. Write one JSON object on each line.")
    return items


def _item(record: dict[str, Any]) -> Item:
    try:
        item = Item.model_validate(record)
    except ValidationError as error:
        raise InputError(" ".join(_explain(error, record))) from None
    texts = {key: getattr(item, key) for key in ("instruction", "observation", "action")}
    lists = {key: getattr(item, key) for key in ("trajectory", "checklist")}
    if sum(map(len, chain(texts.values(), *lists.values()))) > _LONGEST_ITEM:
        raise InputError(f"over {_LONGEST_ITEM:,} characters. Shorten what the judge must read.")
    # The id is not tidied, since callers match results to their own records by it.
    return item.model_copy(
        update={key: tidied(text) for key, text in texts.items()}
        | {key: tuple(map(tidied, entries)) for key, entries in lists.items()}
    )


def _explain(error: ValidationError, record: dict[str, Any]) -> Iterator[str]:
    for key in dict.fromkeys(str(fault["loc"][0]) for fault in error.errors()):
        expected = _EXPECTED.get(key, "text")
        yield f"'{key}' {'must be' if key in record else 'is missing. Add it, as'} {expected}."
