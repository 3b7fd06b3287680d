import socket
import time
from pathlib import Path

import pytest
from pretend_jobs import PretendJob, let_workers_import
from starlette.testclient import TestClient
from web.sample import sample_book

from inquit.errors import InquitError
from inquit.web import book_routes, library_routes
from inquit.web.app import create_app
from inquit.web.library import Library
from inquit.web.server import Workbench


@pytest.fixture
def pretend(monkeypatch):
    """The workers only pretend to analyse."""
    let_workers_import(monkeypatch)
    for module in (library_routes, book_routes):
        monkeypatch.setattr(module, "LibraryJob", PretendJob)


def job_when(client, test):
    for _ in range(1200):
        found = client.get("/api/jobs").json()["jobs"]
        if found and test(found[-1]):
            return found[-1]
        time.sleep(0.05)
    pytest.fail(f"the job is still {found}")


def ended(client):
    return job_when(client, lambda job: job["state"] in ("done", "failed"))


def test_a_library_lists_its_books_and_says_which_are_damaged(client, library):
    sample_book(title="A Second").save(library / "second.inquit", report=False)
    (library / "books" / "torn.inquit").mkdir()
    (library / "books" / "torn.inquit" / "manifest.json").write_bytes(b"{")
    books = client.get("/api/books").json()["books"]
    assert [(book["slug"], book["title"], book["author"]) for book in books] == [
        ("second", "A Second", "Ann Example"),
        ("mill", "The Old Mill", "Ann Example"),
        ("torn", "torn", None),
    ]
    assert "damaged" in books[2]["trouble"]
    assert "damaged" in client.get("/books/torn/api/outline").json()["refusal"]


def test_one_book_is_served_alone(mill):
    sample_book().save(mill.parent / "other.inquit", report=False)
    with TestClient(create_app(mill, "t"), "http://localhost", headers={"X-Inquit-Token": "t"}) as client:
        assert [book["slug"] for book in client.get("/api/books").json()["books"]] == ["mill"]
        assert client.get("/books/other/api/text").status_code == 404
        assert client.post("/api/jobs?name=a.txt", content=b"Hester woke.").status_code == 400


@pytest.mark.parametrize(
    ("name", "slug"), [("Mill.txt", "mill-2"), ("Zoë & Co.epub", "zoe-co"), ("CON.txt", "con-book"), ("雨.txt", "book")]
)
def test_a_new_book_never_takes_the_place_of_another(library, name, slug):
    first = Library(library).new_folder(name, ())
    assert first == library.resolve() / "books" / f"{slug}.inquit"
    assert Library(library).new_folder(name, [first]) != first


def test_an_upload_keeps_only_its_own_name_and_is_deleted_afterwards(client, pretend):
    client.post("/api/jobs", params={"name": "..\\../up/A: tale?.TXT"}, content=b"Hester woke.")
    job = ended(client)
    source, _, held = job["doing"].split("|")
    assert (job["state"], job["name"], held) == ("done", "A_ tale_.TXT", "Hester woke.")
    assert not Path(source).parent.exists()


def test_a_file_of_another_kind_is_refused_at_once(client):
    reply = client.post("/api/jobs?name=tale.exe", content=b"MZ")
    assert reply.status_code == 400
    assert ".epub" in reply.json()["refusal"]


def test_a_bad_book_fails_with_its_reason_and_adds_nothing(client):
    client.post("/api/jobs?name=empty.txt", content=b"")
    job = ended(client)
    assert job["state"] == "failed"
    assert job["reason"].startswith("empty.txt")
    assert len(client.get("/api/books").json()["books"]) == 1


def test_a_crash_of_the_child_leaves_the_server_running(client, pretend):
    client.post("/api/jobs?name=crash.txt", content=b"Hester woke.")
    assert "ended unexpectedly" in ended(client)["reason"]
    assert client.get("/books/mill/api/outline").status_code == 200


def test_cancelling_stops_the_child_and_lets_the_next_book_run(client, pretend):
    slow = client.post("/api/jobs?name=hang.txt", content=b"Hester woke.").json()
    job_when(client, lambda job: job.get("share") == 0.5)
    assert client.post("/api/jobs?name=quick.txt", content=b"Giles left.").json()["state"] == "waiting"
    client.delete(f"/api/jobs/{slow['id']}")
    assert ended(client)["name"] == "quick.txt"


def test_the_server_listens_on_loopback_and_opens_a_single_book(mill):
    workbench = Workbench(mill, port=0)
    with workbench.socket:
        host, port = workbench.socket.getsockname()
    assert host == "127.0.0.1"
    assert workbench.address == f"http://127.0.0.1:{port}/books/mill/?token={workbench.token}"


def test_a_port_in_use_is_an_error_only_if_it_was_asked_for(library, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(InquitError, match=f"Cannot use port {port}"):
            Workbench(library, port)
        monkeypatch.setattr("inquit.web.server.USUAL_PORT", port)
        with Workbench(library).socket as other:
            assert other.getsockname()[1] != port


def test_serve_prints_its_address_and_opens_a_browser_unless_told_not_to(run, library, monkeypatch):
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)
    monkeypatch.setattr(Workbench, "run", lambda self: (time.sleep(0.1), self.socket.close()))
    assert run("serve", library, "--port", 0, "--no-open").stdout.startswith("http://127.0.0.1:")
    assert opened == []
    assert [run("serve", library, "--port", 0).stdout.strip()] == opened


def test_serve_refuses_what_is_not_a_folder(run, story_file, tmp_path):
    missing, file = run("serve", tmp_path / "typo.inquit"), run("serve", story_file)
    assert (missing.exit_code, file.exit_code) == (1, 2)
    assert "does not exist" in missing.stderr
    assert "drop the file" in file.stderr


def test_analysing_again_works_on_the_books_own_folder_and_leaves_it_there(client, pretend, mill):
    client.post("/books/mill/api/analyze")
    assert ended(client)["doing"].split("|")[:2] == [str(mill.resolve())] * 2
    assert (mill / "manifest.json").exists()
