import threading
import time
from itertools import count, pairwise

import pytest
from builder import build

from inquit.book.llm import UnusableAnswersError
from inquit.errors import UsageError
from inquit.llm.endpoint import Endpoint
from inquit.llm.request import LlmError

EMPTY = {"spans": []}
KEY = "sk-invented-for-this-test"


def error(status, message="", headers=None, **fields):
    return status, {"error": {"message": message, **fields}}, headers or {}


@pytest.mark.parametrize(
    ("answer", "fault"),
    [
        (lambda stub: stub.completion(None, refusal="No."), "refused"),
        (lambda stub: stub.completion("", "content_filter"), "refused"),
        (lambda stub: "I'm sorry, but I can't help with that.", "refused"),
        (lambda stub: stub.completion('{"spans": []}', "length"), "cut off"),
        (lambda stub: '{"spans": [', "invalid JSON"),
        (lambda stub: stub.completion(None), "invalid JSON"),
        (lambda stub: {}, "JSON of the wrong shape"),
        (lambda stub: {"spans": [{"sentence": 1, "text": None, "character": "Ruth"}]}, "JSON of the wrong shape"),
        (lambda stub: error(400, "the request exceeds the available context size"), "too long"),
    ],
)
def test_an_unusable_answer_is_reported_and_never_a_zero(book, stub, answer, fault):
    stub.answer = lambda question, instructions: answer(stub) if "left the mill" in question else EMPTY
    with pytest.raises(UnusableAnswersError, match=rf"1 of 2 answers cannot be used \(1 {fault}.*chapter 2") as raised:
        book.ask_llm(stub.endpoint(), components="A")
    assert raised.value.book.evidence(component="A")["text", "source"].rows() == [("left", "model")]
    stub.answer, sent = lambda question, instructions: EMPTY, len(stub.requests)
    assert book.ask_llm(stub.endpoint(), components="A").evidence(component="A").is_empty()
    assert len(stub.requests) == sent + 1


@pytest.mark.parametrize("answer", [{"N": 1}, {"N": -1}, {"N": True}, {"N": "2"}])
def test_one_unusable_count_leaves_its_chapter_without_counts(book, stub, answer):
    stub.answer = lambda question, instructions: answer if "N. Name" in instructions else {}
    with pytest.raises(UnusableAnswersError, match="wrong shape") as raised:
        book.ask_llm(stub.endpoint(), "counts-character-component", chapters=2)
    assert raised.value.book.llm_counts().is_empty()


def test_a_cut_off_or_malformed_answer_is_tried_once_more(book, stub):
    answers = iter(
        [stub.completion("{", "length"), EMPTY, "Certainly!", '<think>Hm.</think>\n```json\n{"spans": []}\n```']
    )
    stub.answer = lambda question, instructions: next(answers)
    asked = book.ask_llm(stub.endpoint(workers=1), components="A")
    assert stub.requests[1]["max_tokens"] == 3 * stub.requests[0]["max_tokens"]
    assert "JSON object alone" in stub.requests[3]["messages"][1]["content"]
    assert asked.llm_runs()["input_tokens"].item() == 1200


def test_a_hopeless_model_is_not_sent_the_whole_book(stub):
    book = build("\n\n".join(f"# {n}\n\n[Hester] had {n} hens." for n in range(10)))
    stub.answer = lambda question, instructions: stub.completion(None, refusal="No.")
    with pytest.raises(LlmError, match="48 not sent, 12 refused"):
        book.ask_llm(stub.endpoint(workers=1))
    assert len(stub.requests) == 12


@pytest.mark.parametrize(
    ("answer", "message", "tries"),
    [
        (error(401, f"Incorrect key {KEY}"), "refused access.*INQUIT_LLM_KEY", 1),
        (error(404, f"No model for {KEY}\x1b[2J"), r"HTTP 404: No model for \[key\]\[2J", 1),
        (error(429, "No credit", code="insufficient_quota"), "No credit", 1),
        (error(429, headers={"Retry-After": 86400}), "busy", 1),
        (error(429), "busy", 4),
        (error(500), "failing", 3),
        ((307, "", {"Location": "/elsewhere"}), "redirects", 1),
        ((200, "<html>Welcome</html>", {"Content-Type": "text/html"}), "not with a chat completion", 1),
        ((200, {"choices": []}, {}), "not with a chat completion", 1),
    ],
)
def test_a_failing_server_stops_the_run(book, stub, monkeypatch, answer, message, tries):
    monkeypatch.setenv("INQUIT_LLM_KEY", KEY)
    stub.answer = lambda question, instructions: answer
    with pytest.raises(LlmError, match=message) as raised:
        book.ask_llm(stub.endpoint(workers=1))
    assert KEY not in str(raised.value)
    assert len(stub.requests) == tries


def test_a_dead_server(book, stub):
    stub.shutdown()
    stub.server_close()
    with pytest.raises(LlmError, match=f"Cannot reach {stub.url}"):
        book.ask_llm(stub.endpoint())


def test_a_server_that_hangs(book, stub):
    released = threading.Event()
    stub.answer = lambda question, instructions: released.wait(10)
    with pytest.raises(LlmError, match="did not answer in time"):
        book.ask_llm(stub.endpoint(timeout=0.1))
    released.set()


def test_requests_run_together(book, stub):
    together = threading.Barrier(4, timeout=20)
    stub.answer = lambda question, instructions: (together.wait(), EMPTY)[1]
    assert book.ask_llm(stub.endpoint(workers=4)).llm_runs()["requests"].item() == len(stub.requests) == 12


def test_the_pause_that_a_server_asks_for_is_kept(book, stub):
    answers = iter([error(429, headers={"Retry-After": "0.3"}), EMPTY])
    stub.answer = lambda question, instructions: next(answers)
    book.ask_llm(stub.endpoint(), chapters=1, components="A")
    assert all(later["time"] - first["time"] >= 0.3 for first, later in pairwise(stub.requests))


def test_requests_keep_to_the_rate(book, stub):
    began = time.monotonic()
    book.ask_llm(stub.endpoint(requests_per_minute=600), chapters=1)
    assert all(request["time"] - began >= 0.1 * number for number, request in enumerate(stub.requests))


def test_a_model_with_a_fixed_temperature_is_asked_without_one(book, stub):
    stub.answer = lambda *prompt: error(400, param="temperature") if "temperature" in stub.requests[-1] else EMPTY
    book.ask_llm(stub.endpoint(workers=1), components="A")
    assert ["temperature" in request for request in stub.requests] == [True, False, False]


def test_an_interrupted_run_resumes_without_asking_twice(book, stub, tmp_path):
    calls = count(1)

    def interrupt(doing, share):
        if next(calls) == 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        book.ask_llm(stub.endpoint(workers=2), progress=interrupt)
    assert book.llm_estimate(stub.endpoint())["cached"].item() == len(stub.requests) >= 3
    book.ask_llm(stub.endpoint(workers=3)).ask_llm(stub.endpoint())
    assert len(stub.requests) == 12
    next((tmp_path / "cache").rglob("*.json")).write_bytes(b"{")
    book.ask_llm(stub.endpoint())
    assert len(stub.requests) == 13


def test_the_estimate_comes_first_and_a_budget_holds(book, stub):
    said = []
    with pytest.raises(LlmError, match="nothing was sent"):
        book.ask_llm(stub.endpoint(), budget=100, announce=said.append)
    assert "12 requests, about" in said[0]
    assert stub.requests == []
    stub.answer = lambda *prompt: (200, stub.completion('{"spans": []}')[1] | {"usage": {"prompt_tokens": 3000}}, {})
    with pytest.raises(LlmError, match="10 over the budget"):
        book.ask_llm(stub.endpoint(workers=1), budget=5000)


def test_the_key_is_for_private_connections_only(monkeypatch):
    monkeypatch.setenv("INQUIT_LLM_KEY", KEY + "\n")
    urls = ("https://llm.invalid/v1", "http://localhost:1", "http://[::1]:1", "http://llm.invalid/v1")
    assert [Endpoint(url, "m").key() for url in urls] == [KEY, KEY, KEY, ""]


def test_addresses_are_read_as_people_paste_them():
    for url in ("http://localhost:1", " http://localhost:1/v1/", "http://localhost:1/v1/chat/completions"):
        assert Endpoint(url, "m").url == "http://localhost:1/v1"
    for url in (
        "localhost:1",
        "http://",
        "http://localhost:port",
        "https://ann:secret@llm.invalid",
        "https://llm.invalid?secret",
    ):
        with pytest.raises(UsageError) as raised:
            Endpoint(url, "m")
        assert "secret" not in str(raised.value)
