"""One chat completion over HTTP. This is the only module that imports `openai`."""

import re
import time
from email.utils import parsedate_to_datetime
from typing import Any

from inquit.core.wording import printable
from inquit.errors import MissingExtraError
from inquit.llm.endpoint import EXAMPLE, KEY_VARIABLE, Endpoint
from inquit.llm.request import CUT_OFF, REFUSED, TOO_LONG, BusyError, LlmError, Reply, Request, tokens_in

try:
    import openai
except ImportError:
    raise MissingExtraError("Asking a language model", "llm") from None

CONNECT_SECONDS = 10
MESSAGE_LENGTH = 200
SHORTEST_SECRET = 8  # local servers take keys such as "none", which answers may hold by chance
FINISHES = {"length": CUT_OFF, "content_filter": REFUSED}


class Transport:
    """Sends to the endpoint and nowhere else: no redirect is followed, and a local server is never proxied."""

    def __init__(self, endpoint: Endpoint) -> None:
        self.endpoint = endpoint
        self.fixed_temperature = False
        self.client = openai.OpenAI(
            base_url=endpoint.url,
            api_key=endpoint.key() or "none",
            max_retries=0,
            timeout=openai.Timeout(endpoint.timeout, connect=min(CONNECT_SECONDS, endpoint.timeout)),
            http_client=openai.DefaultHttpxClient(follow_redirects=False, trust_env=not endpoint.is_local),
        )

    def close(self) -> None:
        self.client.close()

    def send(self, request: Request) -> Reply:
        body, began, url = request.body(self.endpoint.model), time.perf_counter(), self.endpoint.url
        if self.fixed_temperature:
            del body["temperature"]
        try:
            response = self.client.chat.completions.with_raw_response.create(**body).http_response
        except openai.APITimeoutError:
            raise LlmError(
                f"{url} did not answer in time.", "Check the server, or allow it a longer timeout."
            ) from None
        except openai.APIConnectionError:
            raise BusyError(f"Cannot reach {url}.", "Check the address, and that the server is running.") from None
        except openai.APIStatusError as error:
            if error.param == "temperature" and "temperature" in body:  # reasoning models allow only their own
                self.fixed_temperature = True
                return self.send(request)
            return self._rejected(error, time.perf_counter() - began)
        try:
            return self._reply(response.json(), request, time.perf_counter() - began)
        except (ValueError, LookupError, TypeError, AttributeError):
            raise LlmError(f"{url} answered, but not with a chat completion.", EXAMPLE) from None

    def _reply(self, completion: Any, request: Request, seconds: float) -> Reply:
        choice, usage = completion["choices"][0], completion.get("usage") or {}
        content = self._without_key(choice["message"].get("content") or "")
        return Reply(
            content,
            int(usage.get("prompt_tokens") or request.tokens),
            int(usage.get("completion_tokens") or tokens_in(len(content))),
            seconds,
            REFUSED if choice["message"].get("refusal") else FINISHES.get(choice.get("finish_reason")),
        )

    def _rejected(self, error: "openai.APIStatusError", seconds: float) -> Reply:
        """A fault of this one request, or an error if the others would fare no better."""
        status, url = error.status_code, self.endpoint.url
        detail = error.body.get("message", "") if isinstance(error.body, dict) else error.body or ""
        words = printable(" ".join(self._without_key(str(detail)).split()))
        said = f"HTTP {status}: {words[:MESSAGE_LENGTH]}" if words else f"HTTP {status}"
        if status in (401, 403):
            remedy = (
                f"Check {KEY_VARIABLE}."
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


def _seconds(retry_after: str | None) -> float | None:
    """The header is a number of seconds or a date."""
    if retry_after is None:
        return None
    try:
        is_number = re.fullmatch(r"[\d.]+", retry_after)
        return float(retry_after) if is_number else parsedate_to_datetime(retry_after).timestamp() - time.time()
    except ValueError:
        return None
