"""One chat completion over HTTP. This is the only module that imports `openai`."""

import re
import time
from dataclasses import replace
from email.utils import parsedate_to_datetime
from typing import Any

from inquit.core.wording import printable
from inquit.errors import MissingExtraError
from inquit.llm.endpoint import EXAMPLE, Endpoint
from inquit.llm.request import CUT_OFF, REFUSED, TOO_LONG, BusyError, ChatRequest, LlmError, Reply, tokens_in
from inquit.version import __version__

try:
    import openai
except ImportError:
    raise MissingExtraError("Asking a language model", "llm") from None

CONNECT_SECONDS = 10
MESSAGE_LENGTH = 200
SHORTEST_SECRET = 8  # local servers take keys such as "none", which answers may hold by chance
FINISHES = {"length": CUT_OFF, "content_filter": REFUSED}
PADDING = "Ignore this sentence. " * 10
# The library adds headers from OpenAI's variables. It needs the last of these back, to hand us the raw response.
PLAIN_HEADERS = ("host", "content-length", "x-stainless-raw-response")


class Transport:
    """Sends to the endpoint and nowhere else: no redirect is followed, and a local server is never proxied."""

    def __init__(self, endpoint: Endpoint) -> None:
        self.endpoint = endpoint
        self.fixed_temperature = False
        self.limit_name = "max_completion_tokens" if endpoint.is_openai else "max_tokens"  # all that Ollama reads
        self.full_contexts: set[int] = set()  # counts of tokens at which the server is known to shorten a prompt
        self.client = openai.OpenAI(
            base_url=endpoint.url,
            api_key=endpoint.key() or "none",
            max_retries=0,
            timeout=openai.Timeout(endpoint.timeout, connect=min(CONNECT_SECONDS, endpoint.timeout)),
            http_client=openai.DefaultHttpxClient(
                follow_redirects=False,
                trust_env=not endpoint.is_local,
                event_hooks={"request": [] if endpoint.is_openai else [self._set_own_headers]},
            ),
        )

    def close(self) -> None:
        self.client.close()

    def send(self, request: ChatRequest) -> Reply:
        """The server's reply. An answer to only part of the prompt has the fault `TOO_LONG`."""
        reply = self._complete(request)
        counted = reply.input_tokens
        if counted in self.full_contexts:
            return replace(reply, fault=TOO_LONG)
        if not request.may_be_shortened(counted):
            return reply
        # If the context was full, a longer prompt counts no more tokens.
        longer = self._complete(replace(request, instructions=PADDING + request.instructions, limit=16))
        reply = replace(reply, input_tokens=counted + longer.input_tokens)
        if longer.input_tokens > counted or longer.fault == TOO_LONG:
            return reply
        self.full_contexts.add(counted)
        return replace(reply, fault=TOO_LONG)

    def _set_own_headers(self, request: Any) -> None:
        """Keep the user's OpenAI organisation, project and custom headers from any other host."""
        for name in list(request.headers):
            if name not in PLAIN_HEADERS:
                del request.headers[name]
        request.headers["Accept"] = request.headers["Content-Type"] = "application/json"
        request.headers["User-Agent"] = f"inquit/{__version__}"
        if key := self.endpoint.key():
            request.headers["Authorization"] = f"Bearer {key}"

    def _body(self, request: ChatRequest) -> dict[str, Any]:
        body = request.body(self.endpoint.model)
        body[self.limit_name] = body.pop("max_completion_tokens")
        if self.fixed_temperature:
            del body["temperature"]
        return body

    def _adapted(self, body: dict[str, Any], error: "openai.APIStatusError") -> bool:
        """Give up a parameter that OpenAI's reasoning models refuse, wherever they are served."""
        if error.param == "temperature" and "temperature" in body:
            self.fixed_temperature = True
            return True
        if "max_tokens" in body and "unsupported" in error.message.lower() and "max_tokens" in error.message:
            self.limit_name = "max_completion_tokens"
            return True
        return False

    def _complete(self, request: ChatRequest) -> Reply:
        body, url = self._body(request), self.endpoint.url
        began = time.perf_counter()
        try:
            response = self.client.chat.completions.with_raw_response.create(**body).http_response
        except openai.APITimeoutError:
            raise LlmError(
                f"{url} did not answer in time.", "Check the server, or allow it a longer timeout."
            ) from None
        except openai.APIConnectionError:
            raise BusyError(f"Cannot reach {url}.", "Check the address, and that the server is running.") from None
        except openai.APIStatusError as error:
            if self._adapted(body, error):
                return self._complete(request)
            return self._rejected(error, time.perf_counter() - began)
        try:
            return self._reply(response.json(), request, time.perf_counter() - began)
        except (ValueError, LookupError, TypeError, AttributeError):
            raise LlmError(f"{url} answered, but not with a chat completion.", EXAMPLE) from None

    def _reply(self, completion: Any, request: ChatRequest, seconds: float) -> Reply:
        choice, usage = completion["choices"][0], completion.get("usage") or {}
        content = self._without_key(choice["message"].get("content") or "")
        return Reply(
            content,
            int(usage.get("prompt_tokens") or request.tokens),
            int(usage.get("completion_tokens") or tokens_in(len(content))),
            seconds,
            REFUSED if choice["message"].get("refusal") else FINISHES.get(choice.get("finish_reason")),
            _reasoned(choice["message"], usage),
        )

    def _rejected(self, error: "openai.APIStatusError", seconds: float) -> Reply:
        """A fault of this one request, or an error if the others would fare no better."""
        status, url = error.status_code, self.endpoint.url
        detail = error.body.get("message", "") if isinstance(error.body, dict) else error.body or ""
        words = printable(" ".join(self._without_key(str(detail)).split()))
        said = f"HTTP {status}: {words[:MESSAGE_LENGTH]}" if words else f"HTTP {status}"
        if status in (401, 403):
            remedy = (
                f"Check {self.endpoint.key_variable}."
                if self.endpoint.is_private
                else "The key is never sent over plain HTTP: use https."
            )
            raise LlmError(f"{url} refused access (HTTP {status}).", remedy) from None
        if error.code == "content_filter":
            return Reply("", 0, 0, seconds, REFUSED)
        if status == 413 or (status == 400 and re.search("context.(length|size|window)", f"{error.code} {words}")):
            return Reply("", 0, 0, seconds, TOO_LONG)
        if (status in (408, 429) or status >= 500) and error.code != "insufficient_quota":
            busy = BusyError(f"{url} is busy or failing ({said}).", "Try again later, or send fewer requests a minute.")
            busy.limited, busy.wait = status == 429, _seconds(error.response.headers.get("retry-after"))
            raise busy from None
        if 300 <= status < 400:
            raise LlmError(f"{url} redirects elsewhere (HTTP {status}).", "Give the final address.") from None
        remedy = "Check the URL, the model's name and your credit, and that the server supports JSON schemas."
        raise LlmError(f"{url} rejected the request ({said}).", remedy) from None

    def _without_key(self, text: str) -> str:
        key = self.endpoint.key()
        return text.replace(key, "[key]") if len(key) >= SHORTEST_SECRET else text


def _reasoned(message: dict[str, Any], usage: dict[str, Any]) -> bool:
    """OpenAI counts a model's thinking, Ollama and llama.cpp set it apart, and others leave it in the answer."""
    counted = (usage.get("completion_tokens_details") or {}).get("reasoning_tokens")
    set_apart = message.get("reasoning") or message.get("reasoning_content")
    return bool(counted or set_apart or "<think>" in (message.get("content") or ""))


def _seconds(retry_after: str | None) -> float | None:
    """The header is a number of seconds or a date."""
    if retry_after is None:
        return None
    try:
        is_number = re.fullmatch(r"[\d.]+", retry_after)
        return float(retry_after) if is_number else parsedate_to_datetime(retry_after).timestamp() - time.time()
    except ValueError:
        return None
