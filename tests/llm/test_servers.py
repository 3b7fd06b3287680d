"""What particular servers and models do: OpenAI's own, Ollama, and models that reason."""

import json

import pytest
from builder import build

from inquit.llm import batch
from inquit.llm.endpoint import Endpoint
from inquit.llm.request import LlmError

EMPTY = {"spans": []}
NO_COUNTS = json.dumps({"characters": []})
OPENAI_SETTINGS = {
    "OPENAI_API_KEY": "sk-private-key",
    "OPENAI_ORG_ID": "private-organisation",
    "OPENAI_PROJECT_ID": "private-project",
    "OPENAI_CUSTOM_HEADERS": "X-Team: private-team\nUser-Agent: private-agent",
}


@pytest.fixture
def openai_settings(monkeypatch):
    for name, value in OPENAI_SETTINGS.items():
        monkeypatch.setenv(name, value)


@pytest.mark.parametrize("own_key", [None, "the-host's-own-key"])
def test_nothing_of_openais_goes_to_another_host(book, stub, monkeypatch, openai_settings, own_key):
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Team: private-team\nAuthorization: Bearer private-token")
    if own_key:
        monkeypatch.setenv("INQUIT_LLM_KEY", own_key)
    book.ask_llm(stub.endpoint(), chapters=1, components="A")
    [request] = stub.requests
    assert "private" not in request["headers"]
    assert request["key"] == (own_key and f"Bearer {own_key}")


def test_openai_itself_gets_its_settings(book, stub, monkeypatch, openai_settings):
    monkeypatch.setattr(Endpoint, "is_openai", True)
    book.ask_llm(stub.endpoint(), chapters=1, components="A")
    [request] = stub.requests
    assert request["key"] == "Bearer sk-private-key"
    assert "private-project" in request["headers"]
    assert "max_completion_tokens" in request
    assert "max_tokens" not in request


def test_only_openais_own_addresses_have_its_key(openai_settings):
    own = ("https://api.openai.com/v1", "https://EU.api.openai.com")
    others = ("http://api.openai.com", "https://api.openai.com.invalid", "https://llm.invalid/api.openai.com")
    assert {Endpoint(url, "m").key() for url in own} == {"sk-private-key"}
    assert {Endpoint(url, "m").key() for url in others} == {""}


def test_a_server_that_refuses_max_tokens_gets_the_other_name(book, stub):
    refusal = {"message": "Unsupported parameter: 'max_tokens'.", "param": "max_tokens"}
    stub.answer = lambda *prompt: (400, {"error": refusal}, {}) if "max_tokens" in stub.requests[-1] else EMPTY
    book.ask_llm(stub.endpoint(workers=1), components="A")
    assert ["max_completion_tokens" in request for request in stub.requests] == [False, True, True]


def long_chapter(sentences):
    return build("# One\n\n" + "[Hester] went down to the weir again. " * sentences)


def counting(stub, count):
    """Have the stub report `count(tokens)` for a prompt of that many."""

    def answer(question, instructions):
        status, completion, headers = stub.completion(NO_COUNTS)
        completion["usage"]["prompt_tokens"] = count(len(question + instructions) // 4)
        return status, completion, headers

    stub.answer = answer


@pytest.mark.parametrize(("sentences", "context"), [(440, 4096), (900, 4096), (900, 3000)])
def test_an_answer_to_a_shortened_prompt_is_never_kept(stub, sentences, context):
    book = long_chapter(sentences)
    counting(stub, lambda tokens: min(tokens, context))
    with pytest.raises(LlmError, match=r"too long for the model's context.*OLLAMA_CONTEXT_LENGTH"):
        book.ask_llm(stub.endpoint(), "counts")
    assert book.llm_estimate(stub.endpoint(), "counts")["cached"].item() == 0


def test_a_thrifty_tokenizer_is_not_taken_for_a_full_context(stub):
    book = long_chapter(440)
    counting(stub, lambda tokens: tokens // 3)
    book.ask_llm(stub.endpoint(), "counts")
    assert book.llm_estimate(stub.endpoint(), "counts")["cached"].item() == 1


def test_a_stored_answer_that_was_never_checked_is_asked_again(stub, tmp_path):
    book = long_chapter(900)
    counting(stub, lambda tokens: tokens)
    book.ask_llm(stub.endpoint(), "counts", cache=tmp_path / "answers")
    [stored] = (tmp_path / "answers").rglob("*.json")
    stored.write_text(json.dumps({"answer": {"characters": []}, "input_tokens": 4096}), encoding="utf-8")
    assert book.llm_estimate(stub.endpoint(), "counts", cache=tmp_path / "answers")["cached"].item() == 0


@pytest.mark.parametrize("thought", [{"content": "", "reasoning": "Hm"}, {"content": "<think>Hm"}])
def test_a_model_that_reasons_is_given_room_from_then_on(book, stub, thought):
    def answer(question, instructions):
        return EMPTY if stub.requests[-1]["max_tokens"] > 8000 else stub.completion(finish="length", **thought)

    stub.answer = answer
    asked = book.ask_llm(stub.endpoint(workers=1))
    assert len(stub.requests) == asked.llm_runs()["requests"].item() + 1


def test_running_again_never_pays_for_the_same_cut_off_answer(book, stub):
    stub.answer = lambda *prompt: stub.completion("{", "length")
    for _ in range(7):
        with pytest.raises(LlmError, match="1 cut off"):
            book.ask_llm(stub.endpoint(), chapters=1, components="A")
    limits = [request["max_tokens"] for request in stub.requests]
    assert limits == sorted(set(limits))
    assert limits[-1] == batch.MOST_TOKENS
