"""A scripted chat server on the loopback address, for the judge's tests and its benchmark."""

import json
import math
import re
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any


@dataclass(frozen=True)
class Request:
    path: str
    headers: dict[str, str]
    body: dict[str, Any]
    time: float


@dataclass(frozen=True)
class Answer:
    body: Any  # bytes are sent as they are, and anything else as JSON
    status: int = 200
    headers: Mapping[str, str] = field(default_factory=dict)
    delay: float = 0.0  # seconds before the first byte
    drip: float = 0.0  # seconds before each byte of the body


def choice(text: str, odds: Mapping[str, float] | None = None, finish: str = "stop") -> Any:
    """One choice of a completion. Each verdict word gets `odds`. No odds means no log-probs."""
    tokens = []
    for token in re.findall(r" ?\w+|\W", text) if odds else ():
        top = odds if odds and token in (" Yes", " In", " No") else {token: 1.0}
        rivals = [{"token": rival, "logprob": math.log(p)} for rival, p in top.items()]
        logprob = math.log(top.get(token, 0.01))
        tokens.append({"token": token, "logprob": logprob, "top_logprobs": rivals})
    return {
        "message": {"role": "assistant", "content": text},
        "logprobs": {"content": tokens} if odds else None,
        "finish_reason": finish,
    }


def reasoning_model(text: str, thinking: int = 0) -> Callable[[Request], Answer]:
    """A script that refuses what OpenAI's reasoning models refuse, in their words.

    It replies with `text`, if the limit leaves room after `thinking` hidden tokens.
    """

    def refusal(status: int, message: str, param: str | None = None) -> Answer:
        error = {"message": message, "type": "invalid_request_error", "param": param}
        return Answer({"error": error}, status)

    def script(request: Request) -> Answer:
        body = request.body
        if "max_tokens" in body:
            message = (
                "Unsupported parameter: 'max_tokens' is not supported with this model. "
                "Use 'max_completion_tokens' instead."
            )
            return refusal(400, message, "max_tokens")
        if body.get("temperature", 1) != 1:
            message = (
                f"Unsupported value: 'temperature' does not support {body['temperature']} with "
                "this model. Only the default (1) value is supported."
            )
            return refusal(400, message, "temperature")
        if "logprobs" in body or "top_logprobs" in body:
            return refusal(403, "You are not allowed to request logprobs from this model")
        room = body.get("max_completion_tokens", math.inf) > thinking
        reply = choice(text) if room else choice("", finish="length")
        return Answer({"choices": [reply] * body["n"]})

    return script


class _Server(ThreadingHTTPServer):
    request_queue_size = 128


@contextmanager
def serve(script: Callable[[Request], Answer]) -> Iterator[tuple[str, list[Request]]]:
    """Answer each request by `script`. Yields the base URL, and the growing list of requests."""
    requests: list[Request] = []

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def handle(self) -> None:
            with suppress(OSError):  # a client that timed out has gone
                super().handle()

        def do_POST(self) -> None:
            sent = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            requests.append(request := Request(self.path, dict(self.headers), sent, time.time()))
            answer = script(request)
            raw = isinstance(answer.body, bytes)
            body = answer.body if raw else json.dumps(answer.body).encode()
            time.sleep(answer.delay)
            self.send_response_only(answer.status)
            for name, value in {"Content-Length": str(len(body)), **answer.headers}.items():
                self.send_header(name, value)
            self.end_headers()
            for part in [bytes([byte]) for byte in body] if answer.drip else [body]:
                time.sleep(answer.drip)
                self.wfile.write(part)

    with _Server(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/v1", requests
        finally:
            server.shutdown()
