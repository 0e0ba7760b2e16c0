"""How OpenAI-compatible servers behave, and what must come of it."""

import contextlib
import json
import threading
from email.utils import formatdate
from pathlib import Path

import pytest
from stub import DROP, Response, Stub, completion, error

from evalkit import InputError, msqa
from evalkit.llm import CallFailed, Session
from evalkit.llm.providers import resolve
from evalkit.options import Calls

IMAGE = [{"role": "user", "content": [{"type": "image_url", "image_url": {"url": "data:image/png;base64,AA"}}]}]


def run(stub, **options):
    return msqa.run(**{"model": "m", "base_url": stub.url, "limit": 1} | options)


def ask(stub, messages):
    with Session(Calls()) as session:
        model = session.model("m", "solver", base_url=stub.url)

        async def work(messages):
            with contextlib.suppress(CallFailed):
                await model(messages)

        session.map(work, [messages], "test")
    return session.notes


NO_REPLY = [
    *(error(status, "later") for status in (408, 409, 429, 500, 503)),
    DROP,
    {"choices": []},
    {"error": {"message": "overloaded"}},
    {"choices": [{"message": {"content": "YES"}, "finish_reason": "error"}]},
    completion(None),
    Response(200, b"<html>"),
    Response(200, [1]),
    Response(503, [{"error": {"message": "as Gemini sends it"}}]),
]


@pytest.mark.parametrize("fault", NO_REPLY)
def test_a_passing_fault_is_retried_a_bounded_number_of_times_and_never_stored(stub, fault):
    stub.script(fault)
    assert (run(stub, retries=2).summary["failed"], len(stub.requests)) == (1, 3)
    stub.script(fault, "YES")
    assert (run(stub).items[0]["reply"], len(stub.requests)) == ("YES", 5)


@pytest.mark.parametrize(
    ("headers", "seconds"),
    [({"retry-after-ms": "1500", "Retry-After": "9"}, 1.5), ({"Retry-After": "7"}, 7), ({"Retry-After": None}, 100)],
)
def test_the_wait_that_a_server_asks_for_is_obeyed(stub, monkeypatch, headers, seconds):
    waits = []

    async def pause(self, wait):
        waits.append(wait)

    monkeypatch.setattr(Session, "_pause", pause)
    monkeypatch.setattr("evalkit.llm.faults.time", type("Clock", (), {"time": lambda: 0}))
    stub.script(
        error(429, "slow down", {name: value or formatdate(100, usegmt=True) for name, value in headers.items()}), "NO"
    )
    run(stub)
    assert max(waits) == seconds


@pytest.mark.parametrize(
    ("fault", "status", "cause"),
    [
        (error(429, "You exceeded it", code="insufficient_quota"), 3, "quota"),
        (error(402, "Insufficient Balance"), 3, "credit"),
        (error(401, "no"), 2, "API key"),
        (Response(400, [{"error": {"message": "API key not valid"}}]), 2, "API key"),
        (error(404, "unknown"), 2, "no model 'm'"),
    ],
)
def test_a_lasting_fault_stops_the_run_at_once(cli, stub, fault, status, cause):
    stub.script(fault)
    done = cli("run", "msqa-binary", "--model", "m", "--base-url", stub.url, "--concurrency", 2)
    assert (done.status, cause in done.stdout + done.stderr) == (status, True)
    assert len(stub.requests) <= 2


def test_a_server_that_is_not_there_stops_the_run():
    gone = Stub()
    gone.close()
    summary = run(gone, limit=None).summary
    assert summary["failed"] == 42 and "cannot connect" in summary["notes"][0]


def test_a_server_that_hangs_times_out(stub):
    released = threading.Event()
    stub.reply = lambda request: released.wait(30) and DROP
    [item] = run(stub, timeout=0.05, retries=0).items
    released.set()
    assert item["outcome"] == "failed" and "timed out" in item["reason"]


def test_the_token_limit_holds_where_its_usual_name_is_refused(stub):
    refusal = error(
        400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.", param="max_tokens"
    )
    stub.reply = lambda request: refusal if "max_tokens" in request else "YES"
    assert run(stub, max_tokens=7, limit=3, concurrency=1).complete
    assert [request.get("max_completion_tokens") for request in stub.requests] == [None, 7, 7, 7]


def test_the_token_limit_has_the_name_that_ollama_reads(stub):
    run(stub, extra={"max_completion_tokens": 7})
    assert (stub.requests[0]["max_tokens"], stub.requests[0]["temperature"]) == (7, 0)


def test_a_prompt_too_long_for_the_limit_changes_no_other_request(stub):
    stub.script(error(400, "'max_tokens' is too large: the context has 10 tokens"), "YES")
    assert run(stub, max_tokens=7, limit=2, concurrency=1).summary["failed"] == 1
    assert [request["max_tokens"] for request in stub.requests] == [7, 7]


@pytest.mark.parametrize("field", ["temperature", "seed"])
def test_a_refused_field_is_dropped_once_and_recorded(stub, field):
    stub.reply = lambda request: error(400, f"Unsupported value: '{field}'") if field in request else "YES"
    for _ in ("asked", "from the store"):
        manifest = run(stub, extra={"seed": 1}, limit=3, concurrency=1).manifest
        assert (manifest["usage"]["solver"]["dropped"], len(stub.requests)) == ([field], 4)


THINKING_PARTS = [{"type": "thinking", "thinking": [{"type": "text", "text": "NO"}]}, {"type": "text", "text": "YES"}]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (completion("YES, sin", "length"), {"truncated": True, "extracted": "YES"}),
        (completion(None, "length"), {"truncated": True, "outcome": "unanswered"}),
        (completion(None, refusal="No, I cannot."), {"outcome": "unanswered", "refusal": "No, I cannot."}),
        (completion("YES", "eos_token", usage=None), {"extracted": "YES"}),
        (completion("", reasoning="YES"), {"reasoning": "YES", "outcome": "unanswered", "keyword": "unanswered"}),
        (completion("YES", reasoning_content="NO"), {"reasoning": "NO", "extracted": "YES"}),
        (completion("NO</think>YES"), {"reasoning": "NO", "reply": "YES"}),
        (completion(THINKING_PARTS), {"reasoning": "NO", "reply": "YES"}),
        (completion("YES \ud83d"), {"reply": "YES \ufffd", "extracted": "YES"}),
    ],
)
def test_a_reply_of_any_shape_is_stored_and_read(stub, body, expected):
    stub.script(body)
    first, again = run(stub).items, run(stub)
    assert first[0].items() >= expected.items()
    assert (again.items, len(stub.requests)) == (first, 1)
    assert again.summary["truncated"] == expected.get("truncated", False)


def test_tokens_only_in_the_total_count_as_output(stub):
    stub.script(completion("YES") | {"usage": {"prompt_tokens": 10, "completion_tokens": 1, "total_tokens": 511}})
    usage = run(stub).manifest["usage"]["solver"]
    assert (usage["input_tokens"], usage["output_tokens"], usage["served_models"]) == (10, 501, ["stub-2025"])


def test_a_prompt_that_ollama_cut_is_warned_of(stub):
    stub.script(completion("ok", usage=(4096, 1)) | {"system_fingerprint": "fp_ollama"})
    assert "OLLAMA_CONTEXT_LENGTH" in ask(stub, "word " * 9000)[0]
    stub.script(completion("ok", usage=(10_100, 1)) | {"system_fingerprint": "fp_ollama"})
    assert not ask(stub, "other " * 9000)


def test_images_are_not_sent_to_an_ollama_model_that_would_drop_them(stub):
    capabilities = ["completion"]
    stub.routes = {
        "GET /api/version": lambda *_: {"version": "1"},
        "POST /api/show": lambda *_: {"capabilities": capabilities},
    }
    with pytest.raises(InputError, match="--no-figures"):
        ask(stub, IMAGE)
    assert not stub.requests
    capabilities.append("vision")
    ask(stub, IMAGE)
    assert len(stub.requests) == 1


def test_loopback_is_reached_past_a_proxy(stub, monkeypatch):
    proxy = Stub()
    for name in ("HTTP_PROXY", "http_proxy", "ALL_PROXY"):
        monkeypatch.setenv(name, proxy.url.removesuffix("/v1"))
    for name in ("NO_PROXY", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
    run(stub)
    proxy.close()
    assert (len(stub.requests), len(proxy.requests)) == (1, 0)


def test_another_temperature_endpoint_or_cache_is_another_call(stub):
    for change in ({}, {}, {"temperature": 0}, {"temperature": 1}, {"base_url": f"{stub.url}/b"}, {"cache": "new"}):
        run(stub, **change)
    assert len(stub.requests) == 4


@pytest.mark.parametrize(
    ("name", "base_url", "model", "key_env"),
    [
        ("gpt-4o", None, "gpt-4o", "OPENAI_API_KEY"),
        ("anthropic/claude-x", None, "claude-x", "ANTHROPIC_API_KEY"),
        ("openrouter/meta/llama", None, "meta/llama", "OPENROUTER_API_KEY"),
        ("ollama/qwen3:8b", "http://localhost:1/v1", "qwen3:8b", None),
        ("openai/gpt-oss", "http://localhost:1/v1", "openai/gpt-oss", None),
        ("anthropic/claude-x", "https://openrouter.ai/api/v1", "anthropic/claude-x", "OPENROUTER_API_KEY"),
        ("gpt-4o", "https://api.openai.com.example/v1", "gpt-4o", None),
    ],
)
def test_a_providers_key_belongs_to_its_url(name, base_url, model, key_env):
    endpoint = resolve(name, base_url)
    assert (endpoint.model, endpoint.key_env) == (model, key_env)


def test_a_key_goes_only_where_it_is_meant_and_into_no_file(stub, monkeypatch):
    for name in ("OPENAI_API_KEY", "OPENAI_ORG_ID", "MY_KEY"):
        monkeypatch.setenv(name, f"secret-{name}")
    run(stub)
    assert "secret" not in str(stub.headers[-1])
    stub.script(error(400, "bad request from secret-MY_KEY"))
    summary = run(stub, api_key_env="MY_KEY", temperature=1).summary
    assert stub.headers[-1]["Authorization"] == "Bearer secret-MY_KEY"
    assert "secret" not in json.dumps(summary)
    assert not any(b"secret" in path.read_bytes() for path in Path().rglob("*") if path.is_file())


@pytest.mark.parametrize("options", [{"api_key_env": "sk-secret"}, {"base_url": "http://me:secret@localhost/v1"}])
def test_a_key_given_in_the_wrong_place_is_refused_unrepeated(stub, options):
    with pytest.raises(InputError) as refusal:
        run(stub, **options)
    assert "secret" not in str(refusal.value)


def test_gpt_4o_needs_only_its_key(stub, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "k1")
    monkeypatch.setenv("OPENAI_BASE_URL", stub.url)
    msqa.run(model="gpt-4o", limit=1, max_tokens=5)
    assert (stub.headers[0]["Authorization"], stub.requests[0]["max_completion_tokens"]) == ("Bearer k1", 5)
