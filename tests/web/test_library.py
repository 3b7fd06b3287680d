import socket
import time
from pathlib import Path

import pytest
from builder import build
from pretend_jobs import PretendJob, let_workers_import
from starlette.testclient import TestClient
from web.sample import sample_book

import inquit
from inquit.errors import InquitError
from inquit.web import library_routes
from inquit.web.app import create_app
from inquit.web.library import Library
from inquit.web.reanalysis import what_changed
from inquit.web.server import Workbench


@pytest.fixture
def pretend(monkeypatch):
    """The workers only pretend to analyse."""
    let_workers_import(monkeypatch)
    monkeypatch.setattr(library_routes, "LibraryJob", PretendJob)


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


def test_a_removed_book_is_moved_aside_with_its_corrections_and_can_be_put_back(client, library, mill):
    inquit.load(mill).rename("Hester", "Hetty").save(mill, report=False)
    for name in ("mill", "mill-2"):
        assert client.get("/books/mill/api/outline").status_code == 200
        assert client.delete("/api/books/mill").json() == {"name": name}
        assert client.get("/books/mill/api/outline").status_code == 404
        sample_book().save(mill, report=False)
    assert [book["slug"] for book in client.get("/api/books").json()["removed"]] == ["mill", "mill-2"]
    assert client.post("/api/removed/mill").json() == {"slug": "mill-2"}
    assert inquit.load(library / "books" / "mill-2.inquit").person("Hester") == "Hetty"
    assert [book["twin"] for book in client.get("/api/books").json()["books"]] == ["mill-2", "mill"]
    assert client.post("/api/removed/mill").status_code == 404


def test_a_book_that_is_being_analysed_is_neither_removed_nor_analysed_twice(client, pretend, library):
    sample_book().save(library / "books" / "hang.inquit", report=False)
    assert len({client.post("/books/hang/api/analyze").json()["id"] for _ in range(2)}) == 1
    assert client.get("/books/mill/api/analyze").json() == {"jobs": []}
    assert "being analysed" in client.delete("/api/books/hang").json()["refusal"]


def test_a_book_put_in_the_place_of_another_gets_none_of_its_corrections(client, mill, tmp_path):
    def rename(name, new):
        body = {"operation": "rename", "arguments": {"name": name, "to": new}}
        assert client.post("/books/mill/api/correct", json=body).status_code == 200

    rename("Hester", "Hetty")
    mill.rename(tmp_path / "aside.inquit")
    sample_book().save(mill, report=False)
    assert "Hetty" not in client.get("/books/mill/api/outline").text
    rename("Giles", "Mr. Orme")
    assert len(inquit.load(mill).log) == 1


def test_what_a_new_analysis_changed_is_put_into_words():
    before = build(
        "[Hester] met [Giles] and [Ruth]. {Hester>Giles: One.} {Hester>Giles: Two.} {?: Ten.} [She=Ruth] left."
    )
    after = build(
        "[Hester] met [Giles] and [Ruth=Nan]. {Giles>Hester: One.} {Giles>Hester: Two.} {Nan: Ten.} She left."
    )
    assert what_changed(before, after) == [
        "Another speaker for 3 quotations of 3: 2 from Hester to Giles, 1 from unknown to Nan.",
        "Other addressees for 2 quotations.",
        "New in the cast: Nan.",
        "No longer in the cast: Ruth.",
        "Another character for 1 mention.",
    ]
    assert what_changed(before, before) == ["No speaker, addressee or character has changed."]
