"""Where the requests go."""

import ipaddress
import os
from dataclasses import dataclass
from urllib.parse import urlsplit

from inquit.errors import UsageError

OPENAI_HOST = "api.openai.com"
OPENAI_KEY, OTHER_KEY = "OPENAI_API_KEY", "INQUIT_LLM_KEY"
EXAMPLE = "Give the API's base, such as http://localhost:8080/v1."


@dataclass(frozen=True)
class Endpoint:
    """An OpenAI-compatible server, a model on it, and how hard to press it. `timeout` is in seconds."""

    url: str
    model: str
    workers: int = 4
    requests_per_minute: float | None = None
    timeout: float = 300

    def __post_init__(self) -> None:
        object.__setattr__(self, "url", _base(self.url))
        if not self.model.strip():
            raise UsageError("No language model is named.", "Give the model's name as the server knows it.")
        if (
            self.workers < 1
            or not self.timeout > 0
            or not (self.requests_per_minute is None or self.requests_per_minute > 0)
        ):
            raise UsageError("The workers, requests a minute and timeout must be above 0.")

    @property
    def is_local(self) -> bool:
        host = urlsplit(self.url).hostname or ""
        try:
            return ipaddress.ip_address(host).is_loopback
        except ValueError:
            return host == "localhost"

    @property
    def is_private(self) -> bool:
        """Whether nobody on the way can read a request, and so whether the key may be sent."""
        return self.is_local or self.url.startswith("https:")

    @property
    def is_openai(self) -> bool:
        """Whether this is OpenAI's own API, or one of its regions such as `eu.api.openai.com`."""
        address = urlsplit(self.url)
        return address.scheme == "https" and f".{address.hostname}".endswith(f".{OPENAI_HOST}")

    @property
    def key_variable(self) -> str:
        """OpenAI's key is often set for other programs, and must not reach whatever other host is named."""
        return OPENAI_KEY if self.is_openai else OTHER_KEY

    def key(self) -> str:
        """The key from the environment, read at each use so that nothing holds it. Empty if none is to be sent."""
        key = os.environ.get(self.key_variable, "").strip() if self.is_private else ""
        if not (key.isascii() and key.isprintable()):
            raise UsageError(f"{self.key_variable} holds characters that no key has.", "Set it again.")
        return key


def _base(url: str) -> str:
    """The URL without `/chat/completions`; a bare host gains `/v1`. Messages never repeat it: it may hold a secret."""
    try:
        parts = urlsplit(url.strip())
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and " " not in parts.netloc
    except ValueError:
        valid = False
    if not valid:
        raise UsageError("The language model's address is not an http or https URL.", EXAMPLE)
    if "@" in parts.netloc or parts.query or parts.fragment:
        remedy = f"Put the key in {OTHER_KEY}, or in {OPENAI_KEY} for OpenAI itself."
        raise UsageError("The language model's URL holds a password or a query.", remedy)
    path = parts.path.rstrip("/").removesuffix("/chat/completions") if parts.path.strip("/") else "/v1"
    return f"{parts.scheme}://{parts.netloc}{path}"
