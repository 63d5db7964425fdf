"""The chat endpoint and `rl-core judge`, against a misbehaving server on the loopback address."""

import json
import logging
import math
import socket
import subprocess
import sys
import time
from email.utils import formatdate

import httpx
import pytest
import tenacity

from benchmarks.chat_server import Answer, choice, reasoning_model, serve
from rl_core.adapters import chat
from rl_core.adapters.chat import ChatEndpoint
from rl_core.adapters.chat_replies import read_completion, retry_after
from rl_core.errors import InputError
from rl_core.tasks.judge import Item, Judge

KEY = "made-up-key-0123456789"
RECORD = {
    "id": "a",
    "instruction": "Find a mug.",
    "observation": "A desk.",
    "action": "go to desk 1",
    "trajectory": [],
    "checklist": ["The mug is found"],
}
ITEM = Item(**RECORD)
YES = choice("Yes, it is there.\nChecklist 1: Yes", {" Yes": 0.6, " In": 0.2, " No": 0.2})
GOOD = Answer({"choices": [YES]})  # worth 0.6 + 0.2 / 2


@pytest.fixture(autouse=True)
def no_back_off_and_no_key(monkeypatch):
    monkeypatch.setattr(chat, "_BACK_OFF", tenacity.wait_none())
    monkeypatch.delenv("JUDGE_API_KEY", raising=False)


def refusal(status, message="No.", **headers):
    return Answer({"error": {"message": message}}, status, headers)


def in_turn(*answers):
    """A script that gives these answers, and then repeats the last."""
    waiting = list(answers)
    return lambda request: waiting.pop(0) if waiting[1:] else waiting[0]


def judged(script, items=1, endpoint=(), **settings):
    with serve(script) as (url, requests), ChatEndpoint(url, "m", **dict(endpoint)) as client:
        return Judge(client, workers=1, **settings).judge_all([ITEM] * items)[-1], requests


def test_the_request_has_openais_shape_and_no_key_unless_one_is_set(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    judgement, (request,) = judged(in_turn(GOOD), endpoint={"max_tokens": 77})
    assert (judgement.reward, judgement.scoring) == (pytest.approx(0.7), "logprobs")
    assert request.path == "/v1/chat/completions"
    assert [message["role"] for message in request.body.pop("messages")] == ["system", "user"]
    wanted = {"n": 1, "temperature": 0, "logprobs": True, "top_logprobs": 20}
    assert request.body == {"model": "m", "max_tokens": 77} | wanted
    assert "Authorization" not in request.headers
    assert "logprobs" not in judged(in_turn(GOOD), scoring="text")[1][0].body


@pytest.mark.parametrize(
    "headers",
    [
        {"Retry-After": "1"},
        {"Retry-After": "Sun, 06 Nov 1994 08:49:38 GMT", "Date": "Sun, 06 Nov 1994 08:49:37 GMT"},
    ],
)
def test_a_429_is_tried_again_no_sooner_than_it_asks(headers):
    judgement, (first, second) = judged(in_turn(refusal(429, **headers), GOOD))
    assert judgement.status == "ok"
    assert second.time - first.time > 0.95


def test_retry_after_uses_our_clock_without_the_servers_and_ignores_nonsense():
    def wait(value):
        return retry_after(httpx.Headers({"Retry-After": value}))

    assert 3500 < wait(formatdate(time.time() + 3600, usegmt=True)) <= 3600
    assert [wait(v) for v in ("soon", "", "-5", "nan", "Sun Nov  6 08:49:37 1994")] == [0] * 5


def test_a_wait_of_an_hour_is_reported_and_not_sat_through():
    judgement, requests = judged(in_turn(refusal(429, **{"Retry-After": "3600"}), GOOD))
    assert (judgement.reward, len(requests)) == (None, 1)
    assert "3600 s" in judgement.reason


@pytest.mark.parametrize(
    ("failure", "reason"),
    [
        (refusal(429), "429"),
        (refusal(500, "Out of memory"), "500: 'Out of memory'"),
        (Answer(b"<html>Bad gateway</html>", 502), "Bad gateway"),
        (Answer(b'{"choices": [{"mess'), "no chat completion"),
        (Answer({"choices": []}), "no chat completion"),
        (Answer({"choices": [{"message": 3}]}), "no chat completion"),
        (Answer(b"{", headers={"Content-Length": "99", "Connection": "close"}), "connection"),
    ],
)
def test_a_passing_failure_is_tried_again_a_bounded_number_of_times(failure, reason):
    assert judged(in_turn(failure, failure, GOOD))[0].reward == pytest.approx(0.7)
    judgement, requests = judged(in_turn(failure), endpoint={"attempts": 3})
    assert (judgement.reward, judgement.status, len(requests)) == (None, "failed", 3)
    assert reason in judgement.reason


@pytest.mark.parametrize("slowness", [{"delay": 5}, {"drip": 0.02}])
def test_a_slow_reply_times_out_and_is_tried_again(slowness):
    slow = Answer(GOOD.body, **slowness)
    assert "timed out" in judged(in_turn(slow), endpoint={"timeout": 0.2, "attempts": 1})[0].reason
    judgement, requests = judged(in_turn(slow, GOOD), endpoint={"timeout": 0.3})
    assert judgement.status == "ok"
    assert len(requests) >= 2


@pytest.mark.parametrize("status", [307, 400, 401, 404])
def test_a_lasting_refusal_is_not_tried_again(status):
    judgement, requests = judged(in_turn(refusal(status, Location="/elsewhere"), GOOD))
    assert (judgement.reward, len(requests)) == (None, 1)
    assert str(status) in judgement.reason


def test_an_address_that_never_answered_gets_the_back_off_only_once(monkeypatch):
    pauses = []
    monkeypatch.setattr(chat, "_BACK_OFF", lambda state: pauses.append(state) or 0.0)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        with ChatEndpoint(url, "m", attempts=2, timeout=0.5) as client:
            assert "Cannot connect" in Judge(client).judge(ITEM).reason
            assert pauses
            pauses.clear()
            assert Judge(client).judge(ITEM).reward is None
    assert all(state.attempt_number == 1 for state in pauses)


def test_a_server_that_ignores_n_is_asked_again_for_the_rest():
    judgement, requests = judged(in_turn(GOOD), samples=3)
    assert [(r.body["n"], r.body["temperature"]) for r in requests] == [(n, 0.7) for n in (3, 2, 1)]
    assert (judgement.samples, judgement.reason) == (3, None)


def test_too_large_an_n_is_split_and_the_limit_remembered():
    def two_slots(request):
        n = request.body["n"]
        return refusal(400, "Too many") if n > 2 else Answer({"choices": [YES] * n})

    judgement, requests = judged(two_slots, items=2, samples=5)
    assert [request.body["n"] for request in requests] == [5, 3, 2, 2, 1, 2, 2, 1]
    assert (judgement.samples, judgement.reward) == (5, pytest.approx(0.7))


def test_a_prompt_that_is_too_long_does_not_lower_n_for_the_others():
    long = refusal(400, "The prompt exceeds the context")
    _, requests = judged(in_turn(long, long, Answer({"choices": [YES] * 2})), items=2, samples=2)
    assert [request.body["n"] for request in requests] == [2, 1, 2]


def test_a_server_that_refuses_log_probs_is_scored_from_its_text():
    def plain(request):
        if "logprobs" in request.body:
            return refusal(400, "logprobs is not supported")
        return Answer({"choices": [choice("Checklist 1: In Progress")]})

    judgement, requests = judged(plain, items=2)
    assert (judgement.reward, judgement.scoring, len(requests)) == (0.5, "text", 3)


@pytest.mark.parametrize(
    "logprobs",
    [None, {"content": None}, "x", {"content": [{"token": "Yes", "logprob": math.nan}]}],
)
def test_missing_or_broken_log_probs_leave_the_text(logprobs):
    judgement, _ = judged(in_turn(Answer({"choices": [YES | {"logprobs": logprobs}]})))
    assert (judgement.reward, judgement.scoring) == (1.0, "text")


@pytest.mark.parametrize(
    "short", [choice("Checklist 1: No", finish="length"), {"message": {"content": None}}]
)
def test_a_cut_off_or_empty_reply_is_asked_for_again_warmer(short):
    judgement, requests = judged(in_turn(Answer({"choices": [short]}), GOOD))
    assert judgement.reward == pytest.approx(0.7)
    assert [request.body["temperature"] for request in requests] == [0, 0.25]


def test_other_servers_spellings_are_understood():
    top = [{"token": "ĠYes", "logprob": -0.1}, {"token": "▁No", "logprob": None}]
    message = {"content": [{"type": "text", "text": "Yes"}], "reasoning_content": "Hm."}
    sent = {"message": message, "logprobs": {"content": [top[0] | {"top_logprobs": top}]}}
    (reply,) = read_completion(json.dumps({"choices": [sent]}).encode())
    assert reply.text == "<think>Hm.</think>\nYes"
    assert reply.tokens[0].top_logprobs == {" Yes": -0.1, " No": -math.inf}


@pytest.mark.parametrize(
    "echo",
    [
        lambda text: refusal(401, text),
        lambda text: refusal(500, "x" * 280 + text),
        lambda text: Answer(text.encode()),
        lambda text: Answer({"choices": [choice(f"{text}\nChecklist 1: No")]}),
    ],
)
def test_the_key_is_sent_but_never_logged_or_shown(echo, monkeypatch, caplog):
    monkeypatch.setenv("MY_KEY", f"{KEY}\n")
    with caplog.at_level(logging.DEBUG):
        judgement, requests = judged(
            lambda request: echo(request.headers["Authorization"]),
            endpoint={"api_key_env": "MY_KEY"},
        )
    assert requests[0].headers["Authorization"] == f"Bearer {KEY}"
    assert "Bearer [key]" in repr(judgement)
    assert "HTTP Request" in caplog.text
    assert KEY[:10] not in repr(judgement) + caplog.text


@pytest.mark.parametrize(
    "settings",
    [
        {"base_url": "127.0.0.1:8080"},
        {"base_url": "http://127.0.0.1:99999"},
        {"base_url": "http://a..b/v1"},
        {"base_url": f"http://me:{KEY}@127.0.0.1/v1"},
        {"api_key_env": KEY},
        {"api_key_env": "TORN_KEY"},
        {"model": " "},
        {"timeout": math.nan},
        {"attempts": 0},
    ],
)
def test_a_bad_setting_is_refused_without_showing_a_secret(settings, monkeypatch):
    monkeypatch.setenv("TORN_KEY", f"{KEY}\nmore")
    with pytest.raises(InputError) as error:
        ChatEndpoint(**{"base_url": "http://127.0.0.1/v1", "model": "m"} | settings)
    assert KEY not in str(error.value)


def command(tmp_path, actions, *options, python=()):
    lines = [json.dumps(RECORD | {"id": f"i{n}", "action": a}) for n, a in enumerate(actions)]
    (path := tmp_path / "items.jsonl").write_text("\n".join(lines))
    program = [sys.executable, *python, "-m", "rl_core", "judge", path, "--model", "m", *options]
    return subprocess.run(program, capture_output=True, text=True)


def test_the_command_keeps_order_and_the_other_items_when_one_fails(tmp_path, monkeypatch):
    def script(request):
        prompt = request.body["messages"][1]["content"]
        if "doomed" in prompt:
            return refusal(403, request.headers["Authorization"])
        return Answer(GOOD.body, delay=0.3 * ("dawdle" in prompt))

    monkeypatch.setenv("JUDGE_API_KEY", KEY)
    with serve(script) as (url, _):
        result = command(tmp_path, ["dawdle", "doomed", "look"], "--base-url", url, "--json")
    lines = [json.loads(line) for line in result.stdout.splitlines()]
    assert [(line["id"], line["reward"], line["status"]) for line in lines] == [
        ("i0", pytest.approx(0.7), "ok"),
        ("i1", None, "failed"),
        ("i2", pytest.approx(0.7), "ok"),
    ]
    assert lines[0]["rationale"] == YES["message"]["content"]
    assert "403" in lines[1]["reason"]
    assert result.returncode == 1
    assert "1 of 3 items" in result.stderr
    assert KEY not in result.stdout + result.stderr


def test_the_command_prints_plain_text_and_needs_no_torch(tmp_path):
    reply = Answer({"choices": [choice("\x1b[2JSeen.\nChecklist 1: Yes")]})
    with serve(in_turn(reply)) as (url, requests):
        options = ["--base-url", f"{url}/", "--samples", "2", "--temperature", "0.4"]
        result = command(tmp_path, ["look"], *options, python=["-X", "importtime"])
    assert result.returncode == 0
    assert result.stdout.startswith("i0  1.000\n     [2JSeen.\n")
    assert (requests[0].body["n"], requests[0].body["temperature"]) == (2, 0.4)
    assert "tenacity" in result.stderr
    assert "torch" not in result.stderr


def test_the_command_sends_nothing_without_a_url_or_with_a_bad_line(tmp_path):
    with serve(in_turn(GOOD)) as (url, requests):
        results = command(tmp_path, ["look"]), command(tmp_path, ["look", 3], "--base-url", url)
    assert [result.returncode for result in results] == [2, 2]
    assert "items.jsonl:2: 'action' must be text" in results[1].stderr
    assert not requests


def test_a_server_that_wants_max_completion_tokens_gets_it_from_then_on():
    refused = refusal(400, "'max_tokens' is not supported. Use 'max_completion_tokens' instead.")
    judgement, requests = judged(lambda r: refused if "max_tokens" in r.body else GOOD, items=2)
    assert judgement.reward == pytest.approx(0.7)
    assert [r.body.get("max_completion_tokens") for r in requests] == [None, 1024, 1024]


def test_a_reasoning_model_judges_and_its_refusals_are_met_only_once(caplog):
    judgement, requests = judged(reasoning_model("Checklist 1: In Progress"), items=3, samples=2)
    assert (judgement.reward, judgement.samples, judgement.scoring) == (0.5, 2, "text")
    assert len(requests) == 3 + 3
    assert requests[-1].body.keys() == {"model", "messages", "n", "max_completion_tokens"}
    assert caplog.text.count("refuses a temperature") == 1


def test_thinking_gets_more_room_unless_the_user_set_the_limit():
    script = reasoning_model("Checklist 1: Yes", thinking=3000)
    judgement, requests = judged(script, items=2)
    assert judgement.reward == 1
    assert [r.body["max_completion_tokens"] for r in requests[-3:]] == [1024, 8192, 8192]
    judgement, requests = judged(script, endpoint={"max_tokens": 2000})
    assert judgement.reward is None
    assert "--max-tokens" in judgement.reason
    assert {r.body["max_completion_tokens"] for r in requests[1:]} == {2000}


def test_a_limit_that_is_reached_may_be_reported_as_an_error():
    spent = refusal(400, "Could not finish because max_tokens or model output limit was reached.")
    judgement, _ = judged(lambda r: GOOD if r.body["max_tokens"] > 1024 else spent, retries=0)
    assert judgement.reward == pytest.approx(0.7)


def test_a_server_with_no_room_for_more_thinking_keeps_the_usual_limit():
    cut = Answer({"choices": [choice("<think>Checklist 1: No", finish="length")]})
    judgement, requests = judged(in_turn(cut, refusal(400, "Beyond the context"), GOOD))
    assert judgement.reward == pytest.approx(0.7)
    assert [r.body["max_tokens"] for r in requests] == [1024, 8192, 1024]


@pytest.mark.parametrize(
    "answer", [refusal(401, "Incorrect API key provided"), refusal(403, "This key has no access")]
)
def test_a_bad_key_is_named_at_once(answer):
    judgement, requests = judged(in_turn(answer), samples=4)
    assert (judgement.reward, len(requests)) == (None, 1)
    assert "Check the key" in judgement.reason


def test_a_proxy_that_cannot_be_used_is_named_without_its_password(monkeypatch):
    """No request is made."""
    monkeypatch.setenv("https_proxy", "socks4://me:secret@127.0.0.2:1")
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    with pytest.raises(InputError, match="HTTPS_PROXY") as caught:
        ChatEndpoint("http://127.0.0.2/v1", "m")
    assert "secret" not in str(caught.value)
