import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from builder import build

from inquit.llm import batch
from inquit.llm.endpoint import Endpoint

MILL = (
    "# One\n\n[Hester] <shut:A> the gate. [Giles] was _very_\npale, and [he=Giles] <feared:I> the dark.\n\n"
    "{Hester>Giles: [Ruth] is gone. Come in,} said [Hester], {+: and sit.}\n\n"
    "{Hester>Giles: Where is she?} [she=Hester] said.\n\n"
    "# Two\n\n[Miss Vane=Ruth] <left:A> the mill. {?: Goodbye.}"
)


class Stub(ThreadingHTTPServer):
    """A chat completions server on loopback.

    `answer(question, instructions)` gives JSON or a string to be the message, or (status, body, headers).
    """

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.requests = []
        self.answer = lambda question, instructions: {"spans": []}

    def endpoint(self, **options):
        return Endpoint(self.url, "stub", **options)

    @staticmethod
    def completion(content, finish="stop", **message):
        choice = {"message": {"role": "assistant", "content": content, **message}, "finish_reason": finish}
        return 200, {"choices": [choice], "usage": {"prompt_tokens": 300, "completion_tokens": 20}}, {}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(
            body | {"key": self.headers["Authorization"], "headers": str(self.headers), "time": time.monotonic()}
        )
        answer = self.server.answer(body["messages"][1]["content"], body["messages"][0]["content"])
        if not isinstance(answer, tuple):
            answer = Stub.completion(answer if isinstance(answer, str) else json.dumps(answer))
        status, content, headers = answer
        data = (content if isinstance(content, str) else json.dumps(content)).encode()
        self.send_response(status)
        for name, value in ({"Content-Type": "application/json", "Content-Length": len(data)} | headers).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def stub(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.delenv("INQUIT_LLM_KEY", raising=False)
    monkeypatch.setattr(batch, "PAUSES", (0.01,) * 3)
    with Stub() as server:
        server.handle_error = lambda request, address: None  # a client that has timed out hangs up
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def book():
    return build(MILL, female=["Hester", "Ruth"], male=["Giles"])


@pytest.fixture
def folder(book, tmp_path):
    book.save(tmp_path / "mill.inquit", report=False)
    return tmp_path / "mill.inquit"
