"""The shapes of row that TRL documents, each as a prompt and what follows it.

A text prompt with its responses is one exchange of a chat. Text whose prompt is implicit stays
plain text: it may part in the middle of a word, where no chat template can go.
"""

import re
from collections.abc import Sequence
from typing import Any

from rl_core.chats import Chat
from rl_core.errors import InputError, brief
from rl_core.tasks.rows.ledger import LeaveOut
from rl_core.tasks.rows.row import Cell, Row, listed

_COMPLETIONS = ("completion", "response", "messages", "conversations", "text")
SUPERVISED_COLUMNS = ("prompt", *_COMPLETIONS, "system")
PREFERENCE_COLUMNS = ("prompt", "chosen", "rejected", "system")
# ShareGPT's names are beside the usual ones.
_ROLES = {role: role for role in ("system", "user", "assistant")}
_ROLES |= {"human": "user", "gpt": "assistant"}
_MESSAGES_IN_A_CELL = re.compile(r"""\s*\[\s*\{\s*['"](role|content|from|value)['"]""")


def prompt(row: Row, column: str = "prompt") -> str | Chat:
    """A prompt alone. It stays text unless it is messages, or the row has a `system`."""
    value = _value(row, column)
    if isinstance(value, str) and not value.strip():
        raise LeaveOut(f"'{column}' is empty")
    if isinstance(value, str) and not _system(row):
        return value
    return _under_system(row, _ending(row, column, value, "user"))


def supervised(row: Row) -> dict[str, Any]:
    """`prompt` and `completion`. Of a whole chat, the completion is the last turn."""
    given = [name for name in _COMPLETIONS if row.has(name)] or ["completion"]
    column = next((name for name in given if row.get(name) is not None), given[0])
    if column == "text" and not row.has("prompt"):
        if not (text := row.text(column)).strip():
            raise LeaveOut("'text' is empty")
        return {"prompt": "", "completion": text}
    column = "completion" if column == "text" else column
    chat = _ending(row, column, _value(row, column), "assistant")
    before, start = _prompt_before(row, chat, len(chat) - 1)
    if any(turn["role"] == "assistant" for turn in chat[:start]):
        row.note("of a chat with several assistant turns, only the last is learned.")
    return {"prompt": before, "completion": chat[start:]}


def preference(row: Row) -> dict[str, Any]:
    """`prompt`, `chosen` and `rejected`. Without a prompt, it is what the two begin with."""
    chosen, rejected = _value(row, "chosen"), _value(row, "rejected")
    if chosen == rejected:
        row.note("'chosen' equals 'rejected'. Such pairs are kept, and teach nothing.")
    if isinstance(chosen, str) and isinstance(rejected, str) and not row.has("prompt"):
        start = _parting(chosen, rejected)
        if chosen[start : start + 1] != rejected[start : start + 1]:
            start -= chosen[:start].endswith(" ")  # a token begins with its space
        if not chosen[:start].strip():
            raise _no_prompt(row)
        return {"prompt": chosen[:start], "chosen": chosen[start:], "rejected": rejected[start:]}
    better = _ending(row, "chosen", chosen, "assistant")
    worse = _ending(row, "rejected", rejected, "assistant")
    # One response may repeat the prompt where the other is the answer alone.
    if len(worse) == 1 and better[0]["role"] != "assistant":
        worse = better[:-1] + worse
    elif len(better) == 1 and worse[0]["role"] != "assistant":
        better = worse[:-1] + better
    before, start = _prompt_before(row, better, _parting(better, worse))
    return {"prompt": before, "chosen": better[start:], "rejected": worse[start:]}


def _parting(one: Sequence[object], other: Sequence[object]) -> int:
    """Where the two first differ. Each keeps at least its last element, as in TRL."""
    last = max(min(len(one), len(other)) - 1, 0)
    return next((place for place in range(last) if one[place] != other[place]), last)


def _prompt_before(row: Row, response: Chat, shared: int) -> tuple[Chat, int]:
    """The whole prompt, and where the response starts: its first `shared` turns may be prompt."""
    inner = response[:shared]
    if inner and row.get("prompt") in (None, "", []):
        return _under_system(row, inner), shared
    if not row.has("prompt"):
        raise _no_prompt(row)
    value = _value(row, "prompt")
    if isinstance(value, str) and not value.strip():
        raise LeaveOut("'prompt' is empty")
    given = _turns(value, "user")
    # UltraFeedback, like many others, has the prompt in its own column and in each response too.
    if inner and given[-len(inner) :] == inner:
        return _under_system(row, given), shared
    if inner and response[0]["role"] != "assistant":
        if all(turn in inner for turn in given):
            return _under_system(row, inner), shared
        if isinstance(value, str):
            row.note("'prompt' is not used where the messages begin with another.")
            return _under_system(row, inner), shared
    return _under_system(row, given), 0


def _no_prompt(row: Row) -> InputError:
    return InputError(
        f"{row.place}: 'prompt' is missing, and the responses do not begin with one. The columns "
        f"are {listed(row.values)}. Add it, or rename one to prompt."
    )


def _system(row: Row) -> str:
    try:
        return row.text("system") if row.has("system") else ""
    except LeaveOut:
        return ""


def _under_system(row: Row, chat: Chat) -> Chat:
    turn = {"role": "system", "content": _system(row)}
    if not turn["content"].strip() or chat[0] == turn:
        return chat
    if chat[0]["role"] == "system":
        raise InputError(
            f"{row.place}: 'system' differs from the system message of the chat. Remove one."
        )
    return [turn, *chat]


def _value(row: Row, column: str) -> str | Chat:
    value = row.require(column)
    in_a_cell = isinstance(value, Cell) or column in ("messages", "conversations")
    if in_a_cell and isinstance(value, str) and _MESSAGES_IN_A_CELL.match(value):
        value = Row(row.place, {column: Cell(value)}).parsed(column)
        if isinstance(value, str):
            raise InputError(
                f"{row.place}: '{column}' holds messages that are not valid JSON. Write them with "
                "double quotes, or save the data as JSON Lines."
            )
    if not isinstance(value, list | dict):
        return row.text(column)
    if not value:
        raise LeaveOut(f"'{column}' is empty")
    return [_turn(row, column, turn) for turn in (value if isinstance(value, list) else [value])]


def _turn(row: Row, column: str, value: object) -> dict[str, str]:
    turn = {k.lower(): v for k, v in value.items()} if isinstance(value, dict) else {}
    role = str(turn.pop("role", None) or turn.pop("from", None)).strip().lower()
    content = turn.pop("content" if "content" in turn else "value", None)
    if role == "tool" or turn.get("tool_calls"):
        raise InputError(
            f"{row.place}: '{column}' has a tool call, which is not read. Write the call and its "
            "result as the text of the assistant's and the user's turns."
        )
    if role not in _ROLES or not isinstance(content, str):
        raise InputError(
            f"{row.place}: '{column}' must be text, or messages like "
            '{"role": "user", "content": "..."} from the system, the user or the assistant. '
            f"It has {brief(value)}."
        )
    if others := [key for key, other in turn.items() if other not in (None, "", [])]:
        row.note(f"these keys of a message are not used: {listed(others)}.")
    return {"role": _ROLES[role], "content": content}


def _turns(value: str | Chat, role: str) -> Chat:
    return [{"role": role, "content": value}] if isinstance(value, str) else value


def _ending(row: Row, column: str, value: str | Chat, role: str) -> Chat:
    if (chat := _turns(value, role))[-1]["role"] != role:
        raise InputError(
            f"{row.place}: '{column}' must end with the {role}'s turn. Add it, or remove the last."
        )
    return chat
