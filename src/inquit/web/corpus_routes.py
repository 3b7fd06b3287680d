"""A corpus's pages: its findings, their data and their downloads."""

from typing import TYPE_CHECKING, Any

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from inquit.batch.layout import is_corpus
from inquit.errors import UsageError
from inquit.web import replies
from inquit.web.downloads import table_file
from inquit.web.library import NotFoundError

if TYPE_CHECKING:
    from inquit.corpus.corpus import Corpus

# Never `words`, which names a file to read.
OPTIONS = dict.fromkeys(("authors", "by", "character", "dimension", "measure", "talk", "where"), str) | {"top": int}
OPTIONS |= dict.fromkeys(("first", "second", "item", "role", "part"), str)


def _corpus(request: Request) -> "Corpus":
    """One for the life of the server. It notices corrections and new books by itself."""
    from inquit.corpus.corpus import Corpus

    state = request.app.state
    if not is_corpus(state.library.root):
        raise NotFoundError("These books are not a corpus.", "Run `inquit serve` on a folder that has books/ in it.")
    if not hasattr(state, "corpus"):
        state.corpus = Corpus(state.library.root, warn=lambda message: None)
    return state.corpus.pinned()


def _options(request: Request, resource: str) -> dict[str, Any]:
    """The books' own tables, for a whole corpus, are too large for a browser."""
    from inquit.book.catalogue import offered
    from inquit.corpus.corpus import Corpus

    if resource.startswith("table/") and resource.removeprefix("table/") not in offered(Corpus, "table"):
        raise UsageError(f"A corpus's pages have no {resource}.", "`inquit export` writes the books' tables.")
    return replies.options_in(request, OPTIONS)


def corpus_page(request: Request) -> Response:
    return replies.page("Findings", "corpus.js")


def resource(request: Request) -> Response:
    from inquit.corpus.site import answer

    name = request.path_params["resource"]
    return replies.data(answer(_corpus(request), name, _options(request, name)))


def download(request: Request) -> Response:
    corpus, name = _corpus(request), request.path_params["table"]
    return table_file(corpus, name, _options(request, f"table/{name}"), request.path_params["form"])


ROUTES = [
    Route("/corpus/", corpus_page),
    Route("/corpus/api/{resource:path}", resource),
    Route("/corpus/download/{table}.{form}", download),
]
