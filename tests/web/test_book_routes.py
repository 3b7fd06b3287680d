import csv
import io
import json
import zipfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import openpyxl
import pytest
from starlette.testclient import TestClient
from web.sample import sample_book

import inquit
from inquit.book import Book
from inquit.web.app import create_app


def get(client, path, **options):
    return client.get(f"/books/mill/{path}", params={"options": json.dumps(options)})


def correct(client, operation, annotator=None, **arguments):
    body = {"operation": operation, "arguments": arguments, "annotator": annotator}
    return client.post("/books/mill/api/correct", json=body)


def column(table, name):
    levels = table["levels"].get(name)
    return [value if levels is None or value is None else levels[value] for value in table["columns"][name]]


def speakers(client, **options):
    return column(get(client, "api/spans/quotations", chapter=1, **options).json(), "speaker")


def test_a_correction_is_on_the_disk_when_it_is_acknowledged(client, mill):
    reply = correct(client, "set_speaker", ids=3, speaker="Hester").json()
    assert reply["undoable"]
    assert "speaker Hester" in reply["summary"]
    assert inquit.load(mill).quotations["speaker"][2] == "Hester"
    assert speakers(client) == ["Hester", "Giles", "Hester"]


def test_corrections_made_elsewhere_show_and_are_kept(client, mill):
    assert speakers(client) == ["Hester", "Giles", "Giles"]
    inquit.load(mill).rename("Giles", "Giles Orme").save(mill, report=False)
    assert speakers(client) == ["Hester", "Giles Orme", "Giles Orme"]
    correct(client, "set_gender", name="Petrel", gender="female")
    assert inquit.load(mill).corrections["operation"].to_list() == ["rename", "set_gender"]


def test_corrections_at_the_same_moment_are_all_kept(client, mill):
    with ThreadPoolExecutor(4) as pool:
        replies = pool.map(lambda number: correct(client, "add_character", name=f"Extra {number}"), range(8))
    assert [reply.status_code for reply in replies] == [200] * 8
    assert inquit.load(mill).corrections.height == 8


def test_a_page_from_before_a_new_analysis_cannot_correct_the_wrong_quotation(client, mill):
    edition = get(client, "api/outline").json()["edition"]
    Book(replace(inquit.load(mill).analysis, stages={"speakers": "new"})).save(mill, report=False)
    body = {"operation": "set_speaker", "arguments": {"ids": 3, "speaker": "Ruth"}, "edition": edition}
    reply = client.post("/books/mill/api/correct", json=body)
    assert (reply.status_code, inquit.load(mill).log) == (409, ())
    assert "Reload" in reply.json()["refusal"]


@pytest.mark.parametrize(
    "body",
    [
        b"not JSON",
        b"[]",
        b'{"operation": 3}',
        b'{"operation": "save", "arguments": {"path": "elsewhere"}}',
        b'{"operation": "merge", "arguments": []}',
        b'{"operation": "merge", "arguments": {"name": "Nobody", "into": "Ruth"}}',
        b'{"operation": "rename", "arguments": {"name": "Ruth", "to": "\\ud800"}}',
        b'{"operation": "undo", "annotator": 5}',
    ],
)
def test_a_bad_correction_gets_a_reason_and_changes_nothing(client, mill, body):
    reply = client.post("/books/mill/api/correct", content=body)
    assert (reply.status_code, inquit.load(mill).log) == (400, ())
    assert reply.json()["refusal"]


@pytest.mark.parametrize(
    ("path", "options"),
    [
        ("api/table/nothing", {}),
        ("api/spans/nothing", {}),
        ("api/table/evidence", {"character": 5}),
        ("api/table/evidence", {"chapters": [99]}),
        ("api/spans/mentions", {"chapter": 2**70}),
        ("api/stretch", {}),
        ("api/guidance", {"kind": "../tree"}),
        ("download/characters.exe", {}),
        ("export/nothing", {}),
    ],
)
def test_a_bad_question_gets_a_reason(client, path, options):
    reply = get(client, path, **options)
    assert reply.status_code == 400
    assert reply.json()["refusal"]


def test_annotators_are_blind_to_the_model_and_to_each_other(client):
    correct(client, "set_speaker", "Ann", ids=1, speaker="Ruth")
    assert speakers(client, annotator="Ann") == ["Ruth", None, None]
    assert speakers(client, annotator="Ben") == [None, None, None]
    assert speakers(client) == ["Hester", "Giles", "Giles"]
    client.post("/books/mill/api/annotators", json={"name": "Cat", "hide_model": False})
    assert speakers(client, annotator="Cat") == ["Hester", "Giles", "Giles"]


def test_every_table_on_offer_downloads(client):
    names = [table["name"] for table in get(client, "api/downloads").json()["tables"]]
    replies = {name: get(client, f"download/{name}.csv") for name in names}
    assert {"characters", "quotations", "significance", "passages", "emotion"} <= replies.keys()
    assert {name: reply.text for name, reply in replies.items() if reply.status_code != 200} == {}


def test_a_name_stays_text_in_a_download(client):
    correct(client, "rename", name="Ruth", to="=1+1")
    assert "'=1+1" in get(client, "download/characters.csv").text
    sheet = openpyxl.load_workbook(io.BytesIO(get(client, "download/characters.xlsx").content)).active
    assert (sheet["A2"].value, sheet["A2"].data_type) == ("=1+1", "s")


def test_an_export_that_is_a_folder_comes_as_a_zip_file(client):
    reply = get(client, "export/pdnc")
    assert reply.headers["Content-Disposition"].endswith("mill-pdnc.zip")
    assert "quotation_info.csv" in zipfile.ZipFile(io.BytesIO(reply.content)).namelist()


def test_the_report_catches_up_when_the_server_stops(library, mill):
    with TestClient(create_app(library, "t"), "http://localhost", headers={"X-Inquit-Token": "t"}) as client:
        correct(client, "rename", name="Giles", to="Giles Orme")
    assert "Giles Orme" in (mill / "report.html").read_text(encoding="utf-8")


def test_an_annotators_download_has_only_their_own_answers(client):
    client.post("/books/mill/api/annotators", json={"name": "Ann", "hide_model": False})
    correct(client, "set_speaker", "Ann", ids=2, speaker="Ruth")
    rows = csv.DictReader(
        io.StringIO(get(client, "download/quotations.csv", annotator="Ann").content.decode("utf-8-sig"))
    )
    assert [(row["id"], row["speaker"]) for row in rows] == [("2", "Ruth")]


def test_a_colleagues_log_is_taken_in_once(client, mill, tmp_path):
    log = sample_book().annotator("Ann").set_speaker(1, "Ruth").write_log(tmp_path / "ann.jsonl").read_bytes()
    assert [client.post("/books/mill/api/log", content=log).json() for _ in range(2)] == [{"added": 1}, {"added": 0}]
    assert speakers(client, annotator="Ann")[0] == "Ruth"
    assert client.post("/books/mill/api/log", content=b"Dear Ann\n").json()["refusal"].startswith("Line 1 of that file")


def send(client, **body):
    return client.post("/books/mill/api/correct", json=body)


def test_the_way_back_names_its_own_correction_through_undo_and_redo(client, mill):
    back = correct(client, "set_speaker", ids=3, speaker="Hester").json()["back"]
    correct(client, "rename", name="Giles", to="Giles Orme")
    forward = send(client, **back).json()["back"]
    assert inquit.load(mill).corrections["status"].to_list() == ["undone", "applied"]
    assert "already undone" in send(client, **back).json()["refusal"]
    assert send(client, **forward).json()["back"] == back
    assert inquit.load(mill).corrections["status"].to_list() == ["applied", "applied"]


def test_a_request_that_arrives_twice_is_stored_once(client, mill):
    for operation, arguments in {"set_speaker": {"ids": 3, "speaker": "Ruth"}, "add_chapter": {"start": 200}}.items():
        for _ in range(2):
            correct(client, operation, **arguments)
    replies = [send(client, operation="remove_chapter", arguments={"chapter": 2}, revision=2) for _ in range(2)]
    assert [reply.status_code for reply in replies] == [200, 409]
    assert inquit.load(mill).corrections.height == 3


def test_a_newcomer_is_added_with_their_first_correction_or_not_at_all(client, mill):
    send(client, operation="set_speaker", arguments={"ids": 99, "speaker": "Tom"}, newcomer="Tom")
    assert inquit.load(mill).log == ()
    send(client, operation="set_speaker", arguments={"ids": 3, "speaker": "Tom"}, newcomer="Tom")
    book = inquit.load(mill)
    assert (book.quotations["speaker"][2], book.corrections.height) == ("Tom", 1)
    assert "Tom" not in book.undo().characters["name"]


def test_an_undo_says_what_it_has_left_with_no_place(client):
    correct(client, "split", name="Ruth", aliases="Miss Vane")
    correct(client, "set_speaker", ids=3, speaker="Miss Vane")
    assert "leaves 1 correction with no place" in correct(client, "undo", number=1).json()["summary"]
