"""Many requests at once: paced, tried again, and remembered so that none is paid for twice."""

import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import asdict, dataclass, replace
from typing import Any, Protocol

from inquit.llm import prompts
from inquit.llm.endpoint import Endpoint
from inquit.llm.parsers import fits, parse
from inquit.llm.request import CUT_OFF, NOT_JSON, NOT_SENT, WRONG_SHAPE, BusyError, ChatRequest, Reply, UnusableError

PAUSES = (0.5, 1, 2, 4, 8, 16, 32)  # seconds before each new try at a busy server
FIRST_CONTACT_TRIES = 3  # at a server that has never answered, unless it reports a rate limit
LONGEST_PAUSE = 300
HOPELESS = 12  # unusable answers, with no usable one, after which the rest are not sent
MORE_ROOM = 3  # times the limit at which an answer was cut off
REASONING_TOKENS = 16_000  # the least limit for a model that thinks first; only what it uses is paid for
MOST_TOKENS = 48_000  # an answer that was cut off at this limit is not asked for again
OVER_BUDGET = "over the budget"


class Cache(Protocol):
    def get(self, key: str) -> dict[str, Any] | None: ...

    def put(self, key: str, value: dict[str, Any]) -> None: ...


@dataclass(frozen=True)
class Outcome:
    """A usable `answer` or a `fault`, with what all the tries cost, whether now or in an earlier run.

    `limit` is the room, in tokens, that the last try had. Answers stored with none were never checked for a
    shortened prompt.
    """

    answer: dict[str, Any] | None = None
    fault: str | None = None
    input_tokens: int = 0
    output_tokens: int = 0
    seconds: float = 0.0
    limit: int = 0


def remembered(cache: Cache, endpoint: Endpoint, request: ChatRequest) -> Outcome | None:
    """The usable answer that an earlier run had."""
    outcome = _stored(cache, request.key(endpoint.url, endpoint.model))
    if not outcome.limit and request.may_be_shortened(outcome.input_tokens):
        return None
    return outcome if fits(outcome.answer, request.schema) else None


def _stored(cache: Cache, key: str) -> Outcome:
    try:
        return Outcome(**cache.get(key) or {})
    except TypeError:
        return Outcome()


class Batch:
    """`budget` caps the tokens that are newly spent; requests already under way may pass it."""

    def __init__(self, endpoint: Endpoint, cache: Cache, budget: int | None = None) -> None:
        from inquit.llm.transport import Transport

        self.endpoint, self.cache, self.budget = endpoint, cache, budget
        self.transport = Transport(endpoint)
        self.lock, self.stopped = threading.Lock(), threading.Event()
        self.next_start, self.spent, self.usable, self.unusable = 0.0, 0, 0, 0
        self.least_limit = 0

    def run(self, requests: Sequence[ChatRequest], progress: Callable[[float], None]) -> list[Outcome]:
        """An outcome for each request. An error or an interruption stops the rest; what has come is kept."""
        keys = [request.key(self.endpoint.url, self.endpoint.model) for request in requests]
        pool = ThreadPoolExecutor(self.endpoint.workers)
        try:
            distinct = dict(zip(keys, requests, strict=True))
            futures = {key: pool.submit(self._settle, key, request) for key, request in distinct.items()}
            for done, future in enumerate(as_completed(futures.values()), 1):
                future.result()
                progress(done / len(futures))
        finally:
            self.stopped.set()
            pool.shutdown(cancel_futures=True)
            self.transport.close()
        return [futures[key].result() for key in keys]

    def _settle(self, key: str, request: ChatRequest) -> Outcome:
        try:
            outcome = remembered(self.cache, self.endpoint, request)
            if outcome is None:
                outcome = self._ask(request, _stored(self.cache, key))
                if outcome.fault in (None, CUT_OFF):
                    self.cache.put(key, asdict(outcome))
        except BaseException:
            self.stopped.set()
            raise
        with self.lock:
            self.usable += outcome.fault is None
            self.unusable += outcome.fault is not None
        return outcome

    def _ask(self, request: ChatRequest, earlier: Outcome) -> Outcome:
        """A cut-off answer gets one more try with more room, and a malformed one with a reminder.

        If an `earlier` run's answer was cut off, this run takes up where it stopped.
        """
        first = earlier if earlier.fault == CUT_OFF else self._try(request, Outcome())
        if first.fault == CUT_OFF and first.limit < MOST_TOKENS:
            return self._try(replace(request, limit=min(MORE_ROOM * first.limit, MOST_TOKENS)), first)
        if first.fault in (NOT_JSON, WRONG_SHAPE):
            return self._try(replace(request, question=(*request.question, prompts.REMINDER)), first)
        return first

    def _try(self, request: ChatRequest, before: Outcome) -> Outcome:
        if self.budget is not None and self.spent >= self.budget:
            return replace(before, fault=before.fault or OVER_BUDGET)
        request = replace(request, limit=max(request.limit, self.least_limit))
        reply = None if self.unusable >= HOPELESS and not self.usable else self._send(request)
        if reply is None:
            return replace(before, fault=before.fault or NOT_SENT)
        with self.lock:
            self.spent += reply.input_tokens + reply.output_tokens
            if reply.reasoned:
                self.least_limit = REASONING_TOKENS
        cost = Outcome(
            input_tokens=before.input_tokens + reply.input_tokens,
            output_tokens=before.output_tokens + reply.output_tokens,
            seconds=before.seconds + reply.seconds,
            limit=request.limit,
        )
        try:
            return replace(cost, answer=parse(reply, request.schema))
        except UnusableError as error:
            return replace(cost, fault=str(error))

    def _send(self, request: ChatRequest) -> Reply | None:
        """None if the run stops first. When the server is busy, every worker waits."""
        tries = 0
        while self._await_turn():
            try:
                return self.transport.send(request)
            except BusyError as error:
                tries += 1
                most = len(PAUSES) + 1 if self.spent or error.limited else FIRST_CONTACT_TRIES
                if tries >= most or (error.wait or 0) > LONGEST_PAUSE:
                    raise
                pause = PAUSES[tries - 1] if error.wait is None else error.wait
                with self.lock:
                    self.next_start = max(self.next_start, time.monotonic() + pause)
        return None

    def _await_turn(self) -> bool:
        rate = self.endpoint.requests_per_minute
        while not self.stopped.is_set():
            with self.lock:
                now = time.monotonic()
                wait = self.next_start - now
                if wait <= 0:
                    self.next_start = now + (60 / rate if rate else 0)
                    return True
            self.stopped.wait(wait)
        return False
