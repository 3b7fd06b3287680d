"""What every request must satisfy, so that no other site or user of the machine can act through the server."""

import secrets
from collections.abc import Mapping

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from inquit.report.document import policy

TOKEN_HEADER = "x-inquit-token"
LOOPBACK = ("127.0.0.1", "localhost")
READS = ("GET", "HEAD")
HEADERS = {
    "Content-Security-Policy": policy("'self'", "'self'", "'self'") + "; frame-ancestors 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def objection(method: str, headers: Mapping[str, str], token: str) -> str | None:
    """Why a request is refused, if it is. The port is free, since a tunnel may change it."""
    host = headers.get("host", "").lower()
    name, _, port = host.partition(":")
    if name not in LOOPBACK or (port and not port.isdecimal()):
        return "This server answers only at 127.0.0.1 and localhost."
    foreign = (
        headers.get("sec-fetch-site") in ("cross-site", "same-site") and headers.get("sec-fetch-dest") != "document"
    )
    if foreign or headers.get("origin", f"http://{host}").lower() != f"http://{host}":
        return "This server answers only its own pages."
    if method not in READS and not secrets.compare_digest(headers.get(TOKEN_HEADER, "").encode(), token.encode()):
        return "Nothing was changed. To make changes, open the full address that `inquit serve` printed."
    return None


class Guard:
    """Refuses a foreign Host or Origin, and a write without the token; adds the headers that confine a page."""

    def __init__(self, app: ASGIApp, token: str) -> None:
        self.app, self.token = app, token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def confined(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        reason = scope["type"] == "http" and objection(scope["method"], Headers(scope=scope), self.token)
        await (JSONResponse({"refusal": reason}, 403) if reason else self.app)(scope, receive, confined)
