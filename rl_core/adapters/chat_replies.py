"""Reading what an OpenAI-compatible server sends back, which may be anything."""

import json
import math
import re
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any

import httpx

from rl_core.tasks.judge import Reply, Token

__all__: list[str] = []

_MISSHAPEN = (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError)
# Some servers spell tokens as their vocabulary does, with signs for a space and a new line.
_WHITESPACE = str.maketrans("Ġ▁Ċ", "  \n")
_REFUSALS = {
    r"use .?max_completion_tokens": {"max_tokens"},
    r"log.?probs": {"logprobs", "top_logprobs"},
    # Not a temperature out of range, which says nothing against the next one.
    r"temperature.*(?:support|only|deprecated)|(?:unsupported|not support).*temperature": {
        "temperature"
    },
}


def read_completion(body: bytes) -> list[Reply]:
    """The replies of a chat completion. None at all means that the body was something else."""
    try:
        return [_reply(choice) for choice in json.loads(body)["choices"]]
    except _MISSHAPEN:
        return []


def error_message(body: bytes) -> str:
    """The server's own explanation: its JSON's message, or else the whole body."""
    with suppress(*_MISSHAPEN):
        error = json.loads(body)
        error = error.get("error", error)
        return str(error if isinstance(error, str) else error.get("message", error))
    return body.decode(errors="replace")


def refused_settings(message: str) -> set[str]:
    """The keys of a request that an error's message says the model does not take."""
    named = (keys for words, keys in _REFUSALS.items() if re.search(words, message, re.IGNORECASE))
    return set().union(*named)


def retry_after(headers: httpx.Headers) -> float:
    """The seconds that Retry-After asks for, as a number or a date (RFC 9110). 0 if it does not."""
    value = headers.get("Retry-After", "")
    with suppress(ValueError):
        return max(0.0, float(value))
    # Measured on the server's clock where it gives one, since ours may differ.
    until, now = _date(value), _date(headers.get("Date", "")) or datetime.now(UTC)
    return max(0.0, (until - now).total_seconds()) if until else 0.0


def _date(text: str) -> datetime | None:
    try:
        date = parsedate_to_datetime(text)
    except (ValueError, OverflowError):
        return None
    return date if date.tzinfo else date.replace(tzinfo=UTC)


def _reply(choice: dict[str, Any]) -> Reply:
    message = choice["message"]
    content = message.get("content") or ""
    text = content if isinstance(content, str) else "".join(p.get("text", "") for p in content)
    if reasoning := message.get("reasoning_content") or message.get("reasoning"):
        text = f"<think>{reasoning}</think>\n{text}"
    try:
        tokens = [_token(entry) for entry in choice["logprobs"]["content"]]
    except _MISSHAPEN:  # the text is still worth reading
        tokens = []
    return Reply(text, tokens, truncated=choice.get("finish_reason") == "length")


def _token(entry: dict[str, Any]) -> Token:
    top = {_spelling(rival): _logprob(rival) for rival in entry.get("top_logprobs") or ()}
    return Token(_spelling(entry), _logprob(entry), top)


def _spelling(entry: dict[str, Any]) -> str:
    return str.translate(entry["token"], _WHITESPACE)


def _logprob(entry: dict[str, Any]) -> float:
    value = entry["logprob"]
    if value is None:  # JSON has no minus infinity
        return -math.inf
    if not value <= 1e-3:  # rounding aside, this is NaN or a logit
        raise ValueError("not a log-probability")
    return float(value)
