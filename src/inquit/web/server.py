"""Running the workbench on this machine's loopback address."""

import secrets
import socket
import threading
from importlib import import_module
from pathlib import Path
from urllib.parse import quote

import uvicorn

from inquit.errors import InquitError
from inquit.report import scripts
from inquit.web.app import create_app

HOST = "127.0.0.1"
USUAL_PORT = 8765
SLOW_IMPORTS = ("charts.significance", "charts.networks", "charts.emotion", "charts.space", "measures.centrality")


class Workbench:
    """A server that is already listening: a browser may open `address` before `run` is called.

    With no `port`, it takes the usual one, or any other if that is in use.
    """

    def __init__(self, root: Path, port: int | None = None) -> None:
        self.token = secrets.token_urlsafe(24)
        self.app = create_app(root, self.token)
        self.socket = _listen(port)
        self.origin = f"http://{HOST}:{self.socket.getsockname()[1]}"
        config = uvicorn.Config(self.app, log_level="warning", ws="none", proxy_headers=False, server_header=False)
        self._server = uvicorn.Server(config)

    @property
    def address(self) -> str:
        """The first page, with the token that lets it make changes."""
        library = self.app.state.library
        path = f"/books/{quote(next(iter(library.folders())), safe='')}/" if library.single else "/"
        return f"{self.origin}{path}?token={self.token}"

    def run(self) -> None:
        """Serve until `stop` or Ctrl+C."""
        threading.Thread(target=_warm_up, daemon=True).start()
        self._server.run([self.socket])

    def stop(self) -> None:
        self._server.should_exit = True


def _listen(port: int | None) -> socket.socket:
    try:
        listener = socket.create_server((HOST, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return _listen(0)
        cause = f"Cannot use port {port}: {str(error.strerror).partition(' (while')[0].rstrip('.')}."
        raise InquitError(cause, "Choose another with --port, or leave it out.") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # asyncio sets it only on sockets that it made
    return listener


def _warm_up() -> None:
    """Load what the charts need while the user is still on the first page."""
    for name in SLOW_IMPORTS:
        import_module(f"inquit.{name}")
    scripts.vega()
