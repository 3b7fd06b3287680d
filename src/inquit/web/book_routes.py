"""A book's page, its data, its downloads and its corrections."""

import shutil
import tempfile
from pathlib import Path
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from inquit.book import Book
from inquit.corrections.history import CONSENSUS, tidy_name
from inquit.errors import InquitError, UsageError
from inquit.export.formats import Options, find_format
from inquit.report import resources as report_resources
from inquit.report.book import report
from inquit.web import replies, resources
from inquit.web.correcting import store_correction
from inquit.web.downloads import table_file
from inquit.web.open_book import OpenBook

MAX_LOG_BYTES = 50_000_000
# Never `lexicon`, `other_book` or `words`, which name a file to read.
OPTIONS = {
    **dict.fromkeys(("annotator", "by", "character", "component", "dimension", "kind", "part", "sample"), str),
    **dict.fromkeys(("kin", "other", "source", "speaker", "talk", "target", "theme", "unit", "word"), str),
    **dict.fromkeys(("first", "second", "item", "role", "said_by"), str),
    **dict.fromkeys(("chapter", "end", "limit", "start", "story", "top"), int),
    **dict.fromkeys(("against", "annotators", "chapters", "characters"), list),
    **dict.fromkeys(("all_pairs", "hyperbolicity"), bool),
}


def _open_book(request: Request) -> OpenBook:
    return request.app.state.library.open(request.path_params["slug"])


def _asked(request: Request) -> tuple[Book, dict[str, Any]]:
    """The book, or the `story` among the options, as their `annotator` sees it, and the other options."""
    options = replies.options_in(request, OPTIONS)
    book = _open_book(request).book(options.pop("annotator", None))
    story = options.pop("story", None)
    return book if story is None else book.story(story), options


def _exported(book: Book) -> Book:
    """What is taken away from an annotator's view holds their answers, and none of the model's."""
    return book if book.layer is None else book.as_gold(book.layer)


def book_page(request: Request) -> Response:
    return replies.page("Inquit", "workbench.js")


def resource(request: Request) -> Response:
    (book, options), name = _asked(request), request.path_params["resource"]
    answer = resources.answer if name in resources.RESOURCES else report_resources.answer
    return replies.data(answer(book, name, options))


def download(request: Request) -> Response:
    (book, options), name = _asked(request), request.path_params["table"]
    return table_file(_exported(book), name, options, request.path_params["form"])


def download_gold(request: Request) -> Response:
    """The gold quotations, passages or spans of the annotator among the options, or else of the consensus."""
    book, _ = _asked(request)
    kind, layer = request.path_params["kind"], book.layer or CONSENSUS
    stem = _open_book(request).path.stem
    whose = stem if layer == CONSENSUS else f"{stem}-{layer}"
    return replies.sheet(f"{whose}-gold-{kind}", request.path_params["form"], {f"gold-{kind}": book.gold(kind, layer)})


def export(request: Request) -> Response:
    """The report, the log, or an export, of the whole book. A format that is a folder comes as a zip file."""
    opened, form = _open_book(request), request.path_params["format"]
    book, stem = opened.book(replies.options_in(request, OPTIONS).get("annotator")), opened.path.stem
    if form == "report":
        return replies.attachment(f"{stem}.html", report(_exported(book)).encode())
    with tempfile.TemporaryDirectory(prefix="inquit-") as scratch:
        if form == "log":
            made = book.write_log(Path(scratch, f"{stem}-corrections.jsonl"))
        else:
            found = find_format(form, Options())
            path = Path(scratch, f"{stem}-{form}{found.suffix}")
            made = _exported(book).export(form, path, networks="all" if "networks" in found.options else ())
        if made.is_dir():
            made = Path(shutil.make_archive(str(made), "zip", made))
        return replies.attachment(made.name, made.read_bytes())


async def correct(request: Request) -> Response:
    """The body is a `SentCorrection`."""
    body = await replies.body_of(request)
    return replies.data(await run_in_threadpool(lambda: store_correction(_open_book(request), body)))


async def add_annotator(request: Request) -> Response:
    body = await replies.body_of(request)
    name, hidden = tidy_name(body.get("name")), body.get("hide_model") is not False
    await run_in_threadpool(lambda: _open_book(request).change(lambda book: book.annotator(name, hidden)))
    return replies.data({"name": name})


async def take_log(request: Request) -> Response:
    """The body is a colleague's log of corrections and annotations."""

    def taken(path: Path) -> int:
        opened = _open_book(request)
        before = len(opened.book().log)
        return len(opened.change(lambda book: book.read_log(path)).log) - before

    with tempfile.TemporaryDirectory(prefix="inquit-") as scratch:
        path = Path(scratch, "log.jsonl")
        await replies.receive(request, path, MAX_LOG_BYTES)
        try:
            return replies.data({"added": await run_in_threadpool(taken, path)})
        except InquitError as error:
            raise UsageError(str(error).replace(str(path), "that file")) from error


ROUTES = [
    Route("/books/{slug}/", book_page),
    Route("/books/{slug}/api/correct", correct, methods=["POST"]),
    Route("/books/{slug}/api/annotators", add_annotator, methods=["POST"]),
    Route("/books/{slug}/api/log", take_log, methods=["POST"]),
    Route("/books/{slug}/api/{resource:path}", resource),
    Route("/books/{slug}/download/{table}.{form}", download),
    Route("/books/{slug}/gold/{kind}.{form}", download_gold),
    Route("/books/{slug}/export/{format}", export),
]
