import json

import pytest
from starlette.testclient import TestClient
from web.sample import sample_book

import inquit
from inquit.web import library_routes
from inquit.web.app import ROUTES, create_app

RENAME = {"operation": "rename", "arguments": {"name": "Giles", "to": "Giles Orme"}}
WRITES = [(method, route.path) for route in ROUTES for method in route.methods - {"GET", "HEAD"}]


@pytest.mark.parametrize("host", ["example.test", "127.0.0.1.example.test", "localhost:80@example.test", ""])
def test_a_foreign_host_is_refused(client, host):
    assert client.get("/api/books", headers={"Host": host}).status_code == 403


@pytest.mark.parametrize("host", ["127.0.0.1:8765", "localhost:9000", "LOCALHOST"])
def test_loopback_is_answered_on_any_port(client, host):
    assert client.get("/api/books", headers={"Host": host, "Origin": f"http://{host}"}).status_code == 200


@pytest.mark.parametrize("origin", ["http://example.test", "null", "http://127.0.0.1:9999", "https://127.0.0.1:8765"])
def test_a_foreign_origin_is_refused_even_with_the_token(client, mill, origin):
    assert client.get("/books/mill/api/text", headers={"Origin": origin}).status_code == 403
    assert client.post("/books/mill/api/correct", json=RENAME, headers={"Origin": origin}).status_code == 403
    assert inquit.load(mill).log == ()


def test_another_site_may_link_to_a_page_but_not_load_one(client):
    foreign = {"Sec-Fetch-Site": "cross-site"}
    assert client.get("/", headers=foreign | {"Sec-Fetch-Dest": "document"}).status_code == 200
    assert client.get("/books/mill/api/text", headers=foreign | {"Sec-Fetch-Dest": "script"}).status_code == 403


@pytest.mark.parametrize(("method", "path"), WRITES)
@pytest.mark.parametrize("token", [b"", b"wrong", "tökén".encode()])
def test_every_write_needs_the_token(client, mill, method, path, token):
    address = path.format(slug="mill", job="1", name="mill")
    reply = client.request(method, address, json=RENAME, headers={"X-Inquit-Token": token})
    assert (reply.status_code, inquit.load(mill).log) == (403, ())
    assert "inquit serve" in reply.json()["refusal"]


def test_no_page_gives_the_token_away(library):
    with TestClient(create_app(library, "the-secret"), "http://localhost") as client:
        pages = [client.get(path) for path in ("/", "/books/mill/", "/static/workbench.js", "/api/books")]
    assert all(page.status_code == 200 and "the-secret" not in page.text for page in pages)


@pytest.mark.parametrize("path", ["/", "/books/mill/", "/books/nothing/api/text"])
def test_the_policy_allows_only_the_servers_own_scripts(client, path):
    policy = client.get(path).headers["Content-Security-Policy"]
    assert {"default-src 'none'", "script-src 'self'", "frame-ancestors 'none'"} <= set(policy.split("; "))
    assert "unsafe" not in policy


@pytest.mark.parametrize(
    "path",
    [
        "/static/..%2Fapp.py",
        "/static/..%5Capp.py",
        "/books/..%2F..%2Foutside/api/text",
        "/books/%2E%2E/api/text",
        "/books/outside/api/text",
        "/books/mill/api/..%2Ftext.txt",
        "/books/mill/manifest.json",
        "/books/mill/export/..%2F..%2Fx",
    ],
)
def test_no_address_reaches_a_file(client, library, path):
    sample_book().save(library.parent / "outside.inquit", report=False)
    assert client.get(path).status_code in (400, 404)


def test_a_link_to_a_book_elsewhere_is_not_followed(client, library):
    sample_book().save(library.parent / "outside.inquit", report=False)
    try:
        (library / "books" / "linked.inquit").symlink_to(library.parent / "outside.inquit")
    except OSError:
        pytest.skip("this system does not allow links")
    assert [book["slug"] for book in client.get("/api/books").json()["books"]] == ["mill"]
    assert client.get("/books/linked/api/text").status_code == 404


@pytest.mark.parametrize(("table", "option"), [("themes", "words"), ("emotion", "lexicon")])
@pytest.mark.parametrize("route", ["api/table/{}", "download/{}.csv"])
def test_an_option_cannot_name_a_file(client, tmp_path, table, option, route):
    (tmp_path / "private.txt").write_text("gate\n", encoding="utf-8")
    options = json.dumps({option: str(tmp_path / "private.txt")})
    reply = client.get(f"/books/mill/{route.format(table)}", params={"options": options})
    assert reply.status_code == 400
    assert option in reply.json()["refusal"]


@pytest.mark.parametrize("content", [b"x" * 2000, iter([b"x" * 600] * 3)], ids=["declared", "streamed"])
def test_an_upload_past_the_limit_is_refused_and_leaves_nothing(client, tmp_path, monkeypatch, content):
    monkeypatch.setattr(library_routes, "MAX_UPLOAD_BYTES", 1000)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    assert client.post("/api/jobs?name=long.txt", content=content).status_code == 413
    assert client.get("/api/jobs").json()["jobs"] == []
    assert list(tmp_path.glob("inquit-*")) == []


def test_a_correction_past_the_limit_is_refused(client):
    assert client.post("/books/mill/api/correct", content=b" " * 2_000_001).status_code == 413
