"""Any OpenAI-compatible chat endpoint, as the judge's client."""

import json
import logging
import os
import re
import threading
import time
from collections.abc import Mapping, Sequence, Set
from contextlib import suppress
from dataclasses import replace
from typing import Any, Self

import httpx
import tenacity

from rl_core.adapters.chat_replies import (
    error_message,
    read_completion,
    refused_settings,
    retry_after,
)
from rl_core.errors import InputError
from rl_core.tasks.judge import ChatError, Reply
from rl_core.tasks.thinking import outside_thinking

__all__ = ["ChatEndpoint"]

_KEY_VARIABLE = "JUDGE_API_KEY"  # not OPENAI_API_KEY, which would then go to any server
_TOP_LOGPROBS = 20  # the most that OpenAI's interface gives
_NEWER_NAME = "max_completion_tokens"  # OpenAI's reasoning models refuse max_tokens
_USUAL_LIMIT, _LIMIT_FOR_THINKING = 1024, 8192  # tokens in a reply
_LONGEST_WAIT = 300  # seconds; a server that asks for more is out of quota, not busy
_BACK_OFF = tenacity.wait_exponential(0.5, max=30) + tenacity.wait_random(0, 0.25)


class _Transient(ChatError):
    """The same request may succeed later, though not for `wait` seconds."""

    def __init__(self, message: str, wait: float = 0.0) -> None:
        super().__init__(message)
        self.wait = wait


class _Unreachable(_Transient):
    """No connection could be made."""


class _Rejected(ChatError):
    """A more modest request may succeed."""


class ChatEndpoint:
    """Posts to `base_url`/chat/completions. Use it in a `with` block, or `close()` it.

    The key is read from the variable that `api_key_env` names, or from JUDGE_API_KEY if that is
    set. A request gets `timeout` seconds, and `attempts` tries if the failure may pass. Without
    `max_tokens` a reply may have 1,024 tokens, or 8,192 once the model has spent those on thinking.
    """

    def __init__(
        self,
        base_url: str,
        model: str,
        *,
        api_key_env: str | None = None,
        timeout: float = 120.0,
        attempts: int = 5,
        max_tokens: int | None = None,
    ) -> None:
        self._limit = _USUAL_LIMIT if max_tokens is None else max_tokens
        self._roomiest = max_tokens or _LIMIT_FOR_THINKING
        limits = {"timeout": timeout, "attempts": attempts, "max_tokens": self._limit}
        for name, value in limits.items():
            if not 0 < value <= 1_000_000:
                raise InputError(f"{name} is {value}. Give a number above 0, up to a million.")
        if not model.strip():
            raise InputError("The model's name is empty. Give the name that the server uses.")
        self._url, self._key = _completions_url(base_url), _read_key(api_key_env)
        self._timeout, self._attempts = timeout, attempts
        self._model = model
        self._largest_n: int | None = None
        self._refused: frozenset[str] = frozenset()  # keys that a request must not have
        self._learning = threading.Lock()
        self._reached: bool | None = None  # not known until a request has run its course
        self._http = _client(self._url, self._key, timeout)

    def complete(
        self, messages: Sequence[Mapping[str, str]], *, n: int, temperature: float, logprobs: bool
    ) -> list[Reply]:
        """Up to `n` replies. A server that rejects the request is asked for less."""
        wanted: dict[str, Any] = {"messages": list(map(dict, messages)), "temperature": temperature}
        wanted |= {"logprobs": True, "top_logprobs": _TOP_LOGPROBS} if logprobs else {}
        limit = self._limit  # another thread may change it meanwhile
        replies = self._negotiate(wanted, n, limit, self._refused)
        if limit < self._roomiest and any(map(_cut_off_while_thinking, replies)):
            with suppress(_Rejected):  # the server's context may have no such room
                replies = self._negotiate(wanted, n, self._roomiest, self._refused)
                self._limit = self._roomiest
        return replies

    def _negotiate(
        self, wanted: Mapping[str, Any], n: int, limit: int, refused: frozenset[str]
    ) -> list[Reply]:
        """Each lesson is kept only once it has worked: a prompt that is too long also gets 400."""
        n = min(n, self._largest_n or n)
        request = {"model": self._model, "n": n, "max_tokens": limit, **wanted}
        request |= {_NEWER_NAME: limit} if "max_tokens" in refused else {}
        request = {key: value for key, value in request.items() if key not in refused}
        try:
            return self._post_patiently(request)
        except _Rejected as error:
            if "output limit was reached" in str(error):  # OpenAI's, when reasoning used it all
                return [Reply("", truncated=True)]
            if keys := refused_settings(str(error)) & request.keys():
                replies = self._negotiate(wanted, n, limit, refused.union(keys))
                self._learn(keys)
            elif n > 1:
                n = (n + 1) // 2
                replies = self._negotiate(wanted, n, limit, refused)
                self._largest_n = min(n, self._largest_n or n)
            else:
                raise
            return replies

    def _learn(self, refused: Set[str]) -> None:
        with self._learning:
            if "temperature" in refused - self._refused:
                logging.getLogger(__name__).warning(
                    "%s refuses a temperature, so it samples at its own default.", self._model
                )
            self._refused = self._refused.union(refused)

    def close(self) -> None:
        self._http.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _post_patiently(self, request: Mapping[str, Any]) -> list[Reply]:
        # With a mistyped address, a thousand items should not each sit through the back-off.
        attempts = 1 if self._reached is False else self._attempts
        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception_type(_Transient),
            stop=tenacity.stop_after_attempt(attempts),
            wait=_pause,
            reraise=True,
        )
        try:
            return retrying(self._post, json.dumps(request))
        except _Unreachable:
            self._reached = bool(self._reached)
            raise

    def _post(self, request: str) -> list[Reply]:
        response, body = self._exchange(request)
        status = response.status_code
        if response.is_success:
            if not (replies := read_completion(body)):
                raise _Transient(f"The server sent no chat completion: {self._quote(body)}")
            # A server may echo headers. A placeholder key such as "x" is left, being in any text.
            secret = len(self._key) >= 8
            return [replace(r, text=self._hide(r.text)) if secret else r for r in replies]
        problem = f"The server answered {status}: {self._quote(body)}"
        if status in (408, 409, 425, 429) or status >= 500:
            if (wait := retry_after(response.headers)) > _LONGEST_WAIT:
                raise ChatError(f"{problem} It asks for a wait of {wait:.0f} s. Try again then.")
            raise _Transient(problem, wait)
        # OpenAI's reasoning models answer 403 to log-probs, whatever the key.
        if status in (400, 422) or (status == 403 and "logprobs" in refused_settings(problem)):
            raise _Rejected(problem)
        if status in (401, 403):
            raise ChatError(f"{problem} Check the key, which is {_KEY_VARIABLE} by default.")
        raise ChatError(f"{problem} Check the model's name, and the base URL (often .../v1).")

    def _exchange(self, request: str) -> tuple[httpx.Response, bytes]:
        deadline, body = time.monotonic() + self._timeout, bytearray()
        try:
            with self._http.stream("POST", self._url, content=request) as response:
                self._reached = True
                for chunk in response.iter_bytes():
                    body += chunk
                    if time.monotonic() > deadline:  # httpx times each read, and not their sum
                        raise httpx.ReadTimeout("too slow")
        except (httpx.ConnectError, httpx.ConnectTimeout) as error:
            place = self._url.netloc.decode()
            raise _Unreachable(f"Cannot connect to {place} ({error}). Is it running?") from None
        except httpx.TimeoutException:
            raise _Transient(f"The request timed out after {self._timeout:g} s.") from None
        except httpx.HTTPError as error:
            raise _Transient(f"The connection failed ({type(error).__name__}).") from None
        return response, bytes(body)

    def _quote(self, body: bytes) -> str:
        return repr(self._hide(error_message(body))[:300]) + "."

    def _hide(self, text: str) -> str:
        return text.replace(self._key, "[key]") if self._key else text


def _cut_off_while_thinking(reply: Reply) -> bool:
    return reply.truncated and not outside_thinking(reply.text).strip()


def _client(url: httpx.URL, key: str, timeout: float) -> httpx.Client:
    try:
        return httpx.Client(
            headers={"Content-Type": "application/json"}
            | ({"Authorization": f"Bearer {key}"} if key else {}),
            timeout=httpx.Timeout(timeout, connect=min(timeout, 10)),
            limits=httpx.Limits(max_connections=None),  # the judge's `workers` is the bound
            trust_env=url.host not in ("localhost", "127.0.0.1", "::1"),  # no proxy to here
        )
    except (ImportError, ValueError, httpx.InvalidURL):  # its words may hold a proxy's password
        raise InputError(
            "The proxy in HTTP_PROXY, HTTPS_PROXY or ALL_PROXY cannot be used. Correct or unset "
            "it. A socks5:// proxy needs: pip install 'httpx[socks]'"
        ) from None


def _pause(state: tenacity.RetryCallState) -> float:
    error = state.outcome.exception() if state.outcome else None
    return max(_BACK_OFF(state), error.wait if isinstance(error, _Transient) else 0.0)


def _completions_url(base_url: str) -> httpx.URL:
    """Errors do not repeat the URL, which may have a secret in it."""
    try:
        url = httpx.URL(base_url.strip())
        valid = url.scheme in ("http", "https") and url.host and 0 <= (url.port or 0) < 2**16
        url.raw_host.decode().encode("idna")  # as the socket will
    except (httpx.InvalidURL, UnicodeError):
        valid = False
    if not valid:
        raise InputError("The base URL is not valid. Write it like: http://127.0.0.1:8080/v1")
    if url.userinfo:
        raise InputError(f"The base URL holds a user or a password. Put a key in {_KEY_VARIABLE}.")
    path = url.path.rstrip("/").removesuffix("/chat/completions")
    return url.copy_with(path=f"{path}/chat/completions")


def _read_key(variable: str | None) -> str:
    """Errors do not repeat `variable`, in case the key itself was given in its place."""
    key = os.environ.get(variable or _KEY_VARIABLE, "").strip()
    if variable and not key:
        raise InputError("The key's variable is not set. Give its name, and not the key itself.")
    if not re.fullmatch(r"[!-~]*", key):
        raise InputError("The key holds a space or a character outside ASCII. Copy it again.")
    return key
