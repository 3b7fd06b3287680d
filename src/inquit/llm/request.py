"""What is asked of a language model, what comes back, and how that can go wrong."""

import hashlib
import json
import math
from dataclasses import dataclass
from typing import Any

from inquit.errors import InquitError

CHARACTERS_IN_TOKEN = 4
TEMPLATE_TOKENS = 12  # what a chat template adds to two messages
LEAST_SHARE = 0.75  # of our estimate, that a server counts in a prompt which it has read whole
SMALLEST_CONTEXT = 512  # tokens; contexts come in multiples of this
CONTEXT_SLACK = 4  # tokens that a server may keep back from its context


def tokens_in(characters: int) -> int:
    """An estimate for English: each model has its own tokenizer."""
    return math.ceil(characters / CHARACTERS_IN_TOKEN)


@dataclass(frozen=True)
class ChatRequest:
    """A question whose answer must fit `schema`. It should take `expected` tokens, and is cut off at `limit`."""

    instructions: str
    question: tuple[str, ...]  # in pieces, so that the many questions about one passage share its text
    schema: dict[str, Any]
    expected: int
    limit: int

    @property
    def tokens(self) -> int:
        return tokens_in(len(self.instructions) + sum(map(len, self.question))) + TEMPLATE_TOKENS

    def may_be_shortened(self, counted: int) -> bool:
        """Whether a server that `counted` so many tokens in the prompt may have read only part of it.

        Ollama drops what its context cannot hold, with no error. The count is then far below our estimate, or
        at the least it is the size of a context.
        """
        if counted < SMALLEST_CONTEXT - CONTEXT_SLACK:
            return False
        short_of_a_context = -counted % SMALLEST_CONTEXT
        return counted < LEAST_SHARE * self.tokens or short_of_a_context <= CONTEXT_SLACK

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
    """An answer's text, and what it cost.

    `fault` says why it is no answer. `reasoned` says that the model spent tokens on thinking before it answered.
    """

    content: str
    input_tokens: int
    output_tokens: int
    seconds: float
    fault: str | None = None
    reasoned: bool = False


REFUSED, CUT_OFF, NOT_JSON, WRONG_SHAPE = "refused", "cut off", "invalid JSON", "JSON of the wrong shape"
TOO_LONG, NOT_SENT = "too long for the model's context", "not sent"
REMEDIES = {
    TOO_LONG: "Give the model a longer context (in Ollama, set OLLAMA_CONTEXT_LENGTH), or ask for counts-chunk.",
    CUT_OFF: "A new run gives the answers that were cut off more room, up to a limit.",
}


class LlmError(InquitError):
    """A language model could not be asked, or its answers cannot be used."""


class BusyError(LlmError):
    """A failure that may pass. `limited` marks a rate limit; `wait` is the seconds that the server asked for."""

    limited: bool = False
    wait: float | None = None


class UnusableError(Exception):
    """One answer cannot be used. The argument is the kind of fault."""
