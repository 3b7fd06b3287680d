"""The workbench as an ASGI application."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from inquit.errors import InquitError, StoreError
from inquit.web import assets, book_routes, corpus_routes, library_routes, replies
from inquit.web.guards import Guard
from inquit.web.jobs import JobQueue
from inquit.web.library import Library, NotFoundError

ROUTES = [*library_routes.ROUTES, *book_routes.ROUTES, *corpus_routes.ROUTES, *assets.ROUTES]
STATUSES = {NotFoundError: 404, replies.TooLargeError: 413, StoreError: 409}


def create_app(root: Path, token: str) -> Starlette:
    """The workbench for a book, a corpus or a library folder. A write must carry `token`."""
    app = Starlette(
        routes=ROUTES,
        middleware=[Middleware(Guard, token=token)],
        exception_handlers={InquitError: _refusal, ClientDisconnect: _refusal},
        lifespan=_lifespan,
    )
    app.state.library, app.state.jobs = Library(root), JobQueue()
    return app


def _refusal(request: Request, error: Exception) -> Response:
    status = next((code for kind, code in STATUSES.items() if isinstance(error, kind)), 400)
    return replies.data({"refusal": str(error)}, status)


@asynccontextmanager
async def _lifespan(app: Starlette) -> AsyncIterator[None]:
    yield
    await run_in_threadpool(app.state.jobs.close)
    await run_in_threadpool(app.state.library.close)
