"""The library page: the list of books, and adding one."""

import re
import shutil
import tempfile
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from inquit.batch.layout import is_corpus
from inquit.errors import UsageError
from inquit.readers import SUFFIXES
from inquit.store.files import writing
from inquit.store.names import WINDOWS_DEVICES
from inquit.web import replies
from inquit.web.jobs import LibraryJob

MAX_UPLOAD_BYTES = 200_000_000


def library_page(request: Request) -> Response:
    return replies.page("Inquit", "library.js")


def books(request: Request) -> Response:
    library = request.app.state.library
    rules = {"suffixes": sorted(SUFFIXES), "limit": MAX_UPLOAD_BYTES, "single": library.single}
    rules["corpus"] = is_corpus(library.root)
    return replies.data({"folder": str(library.root), "books": library.listing(), **rules})


def jobs(request: Request) -> Response:
    return replies.data({"jobs": request.app.state.jobs.summaries()})


def dismiss(request: Request) -> Response:
    request.app.state.jobs.dismiss(request.path_params["job"])
    return replies.data({})


async def upload(request: Request) -> Response:
    """The body is the file itself, and the query gives its `name`."""
    library, queue = request.app.state.library, request.app.state.jobs
    if library.single:
        raise UsageError("This server shows one book.", "To add books, run `inquit serve` with no folder.")
    name = _safe_name(request.query_params.get("name", ""))
    with writing(Path(tempfile.gettempdir())):
        scratch = Path(tempfile.mkdtemp(prefix="inquit-"))
    try:
        await replies.receive(request, scratch / name, MAX_UPLOAD_BYTES)
    except BaseException:
        shutil.rmtree(scratch, ignore_errors=True)
        raise
    target = library.new_folder(name, queue.targets())
    queued = queue.add(LibraryJob(target, scratch / name), scratch)
    return replies.data(queued.summary(), 202)


def _safe_name(given: str) -> str:
    """The file's own name, which may become the book's title, as one that any system can hold."""
    name = Path(re.sub(r'[<>:"|?*\x00-\x1f]', "_", re.split(r"[\\/]", given)[-1]).strip(". ") or "book")
    if name.suffix.lower() not in SUFFIXES:
        raise UsageError(f"Inquit cannot read {name}.", f"It reads: {', '.join(sorted(SUFFIXES))}.")
    stem = name.stem[:60]
    return ("_" if WINDOWS_DEVICES.fullmatch(stem.partition(".")[0].lower()) else "") + stem + name.suffix


ROUTES = [
    Route("/", library_page),
    Route("/api/books", books),
    Route("/api/jobs", jobs),
    Route("/api/jobs", upload, methods=["POST"]),
    Route("/api/jobs/{job}", dismiss, methods=["DELETE"]),
]
