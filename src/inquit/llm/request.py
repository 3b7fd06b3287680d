"""What is asked of a language model, what comes back, and how that can go wrong."""

import hashlib
import json
import math
from dataclasses import dataclass
from typing import Any

from inquit.errors import InquitError

CHARACTERS_IN_TOKEN = 4
TEMPLATE_TOKENS = 12  # what a chat template adds to two messages


def tokens_in(characters: int) -> int:
    """An estimate for English: each model has its own tokenizer."""
    return math.ceil(characters / CHARACTERS_IN_TOKEN)


@dataclass(frozen=True)
class Request:
    """A question whose answer must fit `schema`. It should take `expected` tokens, and is cut off at `limit`."""

    instructions: str
    question: tuple[str, ...]  # in pieces, so that the many questions about one passage share its text
    schema: dict[str, Any]
    expected: int
    limit: int

    @property
    def tokens(self) -> int:
        return tokens_in(len(self.instructions) + sum(map(len, self.question))) + TEMPLATE_TOKENS

    def body(self, model: str) -> dict[str, Any]:
        """The request as the chat completions API takes it."""
        return {
            "model": model,
            "messages": [
                {"role": "system", "content": self.instructions},
                {"role": "user", "content": "".join(self.question)},
            ],
            "response_format": {
                "type": "json_schema",
                "json_schema": {"name": "answer", "strict": True, "schema": self.schema},
            },
            "temperature": 0,
            "max_completion_tokens": self.limit,
        }

    def key(self, url: str, model: str) -> str:
        """A hash of the whole request, and of where it goes."""
        return hashlib.sha256(json.dumps([url, self.body(model)], sort_keys=True).encode()).hexdigest()[:32]


@dataclass(frozen=True)
class Reply:
    """An answer's text, and what it cost. `fault` says why the server itself marked it as no answer."""

    content: str
    input_tokens: int
    output_tokens: int
    seconds: float
    fault: str | None = None


REFUSED, CUT_OFF, NOT_JSON, WRONG_SHAPE = "refused", "cut off", "invalid JSON", "JSON of the wrong shape"
TOO_LONG, NOT_SENT = "too long for the model's context", "not sent"


class LlmError(InquitError):
    """A language model could not be asked, or its answers cannot be used."""


class BusyError(LlmError):
    """A failure that may pass. `limited` marks a rate limit; `wait` is the seconds that the server asked for."""

    limited: bool = False
    wait: float | None = None


class UnusableError(Exception):
    """One answer cannot be used. The argument is the kind of fault."""
