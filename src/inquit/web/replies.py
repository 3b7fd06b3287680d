"""Reading requests and making responses, for the pages of a library, a book and a corpus alike."""

import json
from collections.abc import AsyncIterator, Mapping
from pathlib import Path
from typing import Any
from urllib.parse import quote

import polars as pl
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from inquit.errors import InquitError, UsageError
from inquit.export.sheets import csv_bytes, workbook_bytes
from inquit.report import document
from inquit.report.encoding import encode
from inquit.store.files import writing

MAX_JSON_BYTES = 2_000_000


class TooLargeError(InquitError):
    """A request is past its limit."""


def page(title: str, entry: str) -> Response:
    """A page that the module `entry`, in this package's `static`, draws."""
    return HTMLResponse(document.render(title=title, entry=entry))


def data(value: Any, status: int = 200) -> Response:
    return Response(encode(value).encode(errors="replace"), status, media_type="application/json")


def attachment(name: str, content: bytes) -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='')}"
    return Response(content, media_type="application/octet-stream", headers={"Content-Disposition": disposition})


def sheet(stem: str, form: str, sheets: Mapping[str, pl.DataFrame]) -> Response:
    """A download whose `form` is xlsx, with all the sheets, or csv, with the first alone."""
    if form not in ("csv", "xlsx"):
        raise UsageError(f"A table cannot be downloaded as {form!r}.", "Choose csv or xlsx.")
    first = next(iter(sheets.values()))
    return attachment(f"{stem}.{form}", csv_bytes(first) if form == "csv" else workbook_bytes(sheets))


def options_in(request: Request, allowed: Mapping[str, type | tuple[type, ...]]) -> dict[str, Any]:
    """The JSON object in the query's `options`. No option that takes a file's path may be among those `allowed`."""
    options = _object(request.query_params.get("options", "{}"))
    for name, value in options.items():
        if not isinstance(value, allowed.get(name, ())) or (isinstance(value, int) and abs(value) >= 2**31):
            raise UsageError(f"The option {name!r} cannot be set to that from the browser.", "Use `inquit show`.")
    return options


async def body_of(request: Request) -> dict[str, Any]:
    return _object(b"".join([chunk async for chunk in _chunks(request, MAX_JSON_BYTES)]))


async def receive(request: Request, path: Path, limit: int) -> None:
    """Write the request's body to a scratch file."""
    with writing(path), path.open("wb") as file:
        async for chunk in _chunks(request, limit):
            file.write(chunk)


async def _chunks(request: Request, limit: int) -> AsyncIterator[bytes]:
    """The request's body, refused as soon as it is known to be past the limit."""
    declared, received = request.headers.get("content-length", ""), 0
    too_large = TooLargeError(f"That is larger than the limit of {limit // 1_000_000:,} MB.")
    if declared.isdecimal() and int(declared) > limit:
        raise too_large
    async for chunk in request.stream():
        received += len(chunk)
        if received > limit:
            raise too_large
        yield chunk


def _object(text: str | bytes) -> dict[str, Any]:
    try:
        value = json.loads(text)
        json.dumps(value, ensure_ascii=False, allow_nan=False).encode()  # no NaN, and no half of a surrogate pair
    except (ValueError, RecursionError) as error:
        raise UsageError("The request is not valid JSON.") from error
    if not isinstance(value, dict):
        raise UsageError("The request must be a JSON object.")
    return value
