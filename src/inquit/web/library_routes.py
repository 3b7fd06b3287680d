"""The library page: the list of books, adding and removing one, and following analyses."""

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
    return replies.data(
        {"folder": str(library.root), "books": library.listing(), "removed": library.removed(), **rules}
    )


def remove(request: Request) -> Response:
    library, queue = request.app.state.library, request.app.state.jobs
    slug = request.path_params["slug"]
    path = library.folder_of(slug)
    if path in queue.targets():
        raise UsageError("That book is being analysed.", "Let it finish, or cancel it first.")
    name = library.remove(slug)
    for queued in queue.jobs(path):
        queue.dismiss(queued.id)
    return replies.data({"name": name})


def put_back(request: Request) -> Response:
    library, queue = request.app.state.library, request.app.state.jobs
    return replies.data({"slug": library.put_back(request.path_params["name"], queue.targets())})


def jobs(request: Request) -> Response:
    return replies.data({"jobs": [queued.summary() for queued in request.app.state.jobs.jobs()]})


def reanalyses(request: Request) -> Response:
    """One book's jobs, but for the one that added it."""
    path = request.app.state.library.folder_of(request.path_params["slug"])
    summaries = [queued.summary() for queued in request.app.state.jobs.jobs(path)]
    return replies.data({"jobs": [summary for summary in summaries if summary["again"]]})


def analyze_again(request: Request) -> Response:
    """Asking twice starts one analysis. It takes the place of what is said of the last."""
    queue = request.app.state.jobs
    opened = request.app.state.library.open(request.path_params["slug"])
    for queued in queue.jobs(opened.path):
        if queued.is_active:
            return replies.data(queued.summary(), 202)
        queue.dismiss(queued.id)
    queued = queue.add(LibraryJob(opened.path, opened.path), opened.book().title)
    return replies.data(queued.summary(), 202)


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
    queued = queue.add(LibraryJob(target, scratch / name), name, scratch)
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
    Route("/api/books/{slug}", remove, methods=["DELETE"]),
    Route("/api/removed/{name}", put_back, methods=["POST"]),
    Route("/books/{slug}/api/analyze", reanalyses),
    Route("/books/{slug}/api/analyze", analyze_again, methods=["POST"]),
    Route("/api/jobs", jobs),
    Route("/api/jobs", upload, methods=["POST"]),
    Route("/api/jobs/{job}", dismiss, methods=["DELETE"]),
]
