"""The log on disk: no acknowledged correction is ever lost."""

import errno
import json
import os
import subprocess
import sys

import pytest
from corrections.mill import cast, contents, mill, speakers, with_tables

import inquit
from inquit.errors import StoreError, UsageError
from inquit.store import log

WRITER = """
import sys
from pathlib import Path
from inquit.store import log

folder, who, count = Path(sys.argv[1]), sys.argv[2], int(sys.argv[3])
stored = ()
for number in range(count):
    record = {"id": f"{who}{number:06}", "time": "2020-01-01T00:00:00+00:00", "by": "editor", "operation": "keep"}
    stored = log.extend(folder, lambda seen: [record | {"summary": "é" * 3000, "seen": len(seen)}], stored)
    print(record["id"], flush=True)
"""


def writer(folder, who, count):
    return subprocess.Popen([sys.executable, "-c", WRITER, folder, who, str(count)], stdout=subprocess.PIPE, text=True)


def merge(book):
    return book.merge("Miss Vane", into="Hester")


def test_an_update_writes_a_readable_line_and_nothing_else(book, folder):
    before = {path: path.stat().st_mtime_ns for path in folder.rglob("[!.]*.*")}
    updated = book.signed("Zoë").update(folder, merge)
    (path,) = (folder / "corrections").iterdir()
    record = json.loads(path.read_bytes())
    assert (record["by"], record["summary"]) == ("Zoë", "Merged Miss Vane into Hester.")
    assert before == {path: path.stat().st_mtime_ns for path in before}
    assert contents(inquit.load(folder)) == contents(updated)


def test_a_stale_book_builds_on_what_others_have_stored(book, folder):
    book.signed("Ann").update(folder, merge)
    updated = book.update(folder, lambda current: current.set_speaker(2, "Miss Vane"))
    assert speakers(updated)[1] == "Hester"
    book.save(folder, report=False)
    assert book.refreshed(folder).log == inquit.load(folder).log == updated.log


def test_a_correction_comes_last_though_the_clock_is_behind(book, folder):
    (record,) = book.set_speaker(1, "Ruth").log
    log.append(folder, [record | {"time": "2999-01-01T00:00:00.000000+00:00"}])
    book.update(folder, lambda current: current.set_speaker(1, "Giles"))
    assert speakers(inquit.load(folder))[0] == "Giles"


def test_another_books_folder_is_refused(folder):
    with pytest.raises(StoreError, match="another text"):
        mill("[Ruth] woke.").update(folder, lambda current: current.rename("Ruth", "Ann"))
    assert not log.read(folder)


def test_a_write_cut_short_at_any_byte_loses_only_itself(book, folder):
    first, second, third = merge(book).set_narrator("Zoë").set_speaker(1, "Giles").log
    path, line = folder / "corrections" / "editor.jsonl", log.encode([second])
    path.parent.mkdir()
    for cut in [*range(12), line.index("ë".encode()) + 1, *range(len(line) - 4, len(line))]:
        for zeros in (b"", b"\0" * 9):
            path.write_bytes(log.encode([first]) + line[:cut] + zeros)
            kept = (first, second) if cut == len(line) - 1 else (first,)
            assert log.read(folder) == kept
            log.append(folder, [third])
            assert log.read(folder) == (*kept, third)


def test_killing_a_writer_loses_nothing_that_it_acknowledged(tmp_path):
    acknowledged = set()
    for who in "abc":
        with writer(tmp_path, who, 10**6) as process:
            acknowledged |= {process.stdout.readline().strip() for _ in range(7)}
            process.kill()
            acknowledged |= {line.strip() for line in process.stdout if line.endswith("\n")}
    assert len(acknowledged) >= 21
    assert acknowledged <= {record["id"] for record in log.read(tmp_path)}


def test_two_writers_take_turns(tmp_path):
    for process in [writer(tmp_path, who, 30) for who in "ab"]:
        process.communicate()
    assert sorted(record["seen"] for record in log.read(tmp_path)) == list(range(60))


def test_a_write_that_the_disk_refuses_is_not_acknowledged(book, folder, monkeypatch):
    def full(handle):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    stored = book.update(folder, merge)
    with monkeypatch.context() as patch, pytest.raises(StoreError, match="disk has room"):
        patch.setattr(os, "fsync", full)
        stored.update(folder, lambda current: current.not_a_person("Millbrook"))
    assert log.read(folder) == stored.log
    assert len(stored.update(folder, lambda current: current.not_a_person("Millbrook")).log) == 2


def test_a_disk_that_fills_in_the_middle_of_a_line(tmp_path):
    pytest.importorskip("resource")
    limited = f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000)){WRITER}"
    run = subprocess.run([sys.executable, "-B", "-c", limited, tmp_path, "a", "9"], capture_output=True, text=True)
    assert "StoreError" in run.stderr
    assert [record["id"] for record in log.read(tmp_path)] == run.stdout.split() == ["a000000", "a000001", "a000002"]
    assert (tmp_path / "corrections" / "editor.jsonl").read_bytes().endswith(b"}\n")


def test_a_log_saved_by_a_windows_editor(book, folder):
    stored = book.update(folder, lambda current: merge(current).not_a_person("Millbrook"))
    path = folder / "corrections" / "editor.jsonl"
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n\r\n").rstrip())
    assert inquit.load(folder).log == stored.log
    assert stored.update(folder, lambda current: current.undo()).log == log.read(folder)


def test_a_damaged_line_is_named_and_never_written_over(book, folder):
    book.update(folder, merge)
    path = folder / "corrections" / "editor.jsonl"
    damaged = path.read_bytes()[:50] + b"\n" + path.read_bytes()
    path.write_bytes(damaged)
    with pytest.raises(StoreError, match=r"Line 1 of .*editor.jsonl"):
        inquit.load(folder)
    assert path.read_bytes() == damaged


def test_file_names_are_safe_and_distinct():
    people = [
        "Ann",
        "Ann.",
        "Änn",
        "a b",
        "a-b",
        "../../x",
        "CON",
        "nul",
        "com1",
        "李",
        "王",
        "a:b*?",
        "x" * 200,
        "x" * 199,
    ]
    names = [log.file_name(person) for person in people]
    assert len(set(names)) == len(people)
    assert all(name.isascii() and name == name.lower() and len(name) < 60 for name in names)
    assert not {"con.jsonl", "nul.jsonl", "com1.jsonl"} & set(names)
    assert not set("".join(names)) & set('/\\:*?"<>| ')
    assert log.file_name("ANN") == "ann.jsonl"


def test_a_colleagues_log_is_taken_in_once(book, tmp_path):
    theirs = merge(book.signed("Ann")).write_log(tmp_path / "ann.jsonl")
    ours = book.not_a_person("Millbrook").read_log(theirs).read_log(theirs)
    assert cast(ours) == cast(book) - {"Miss Vane", "Millbrook"}
    assert ours.corrections["by"].to_list() == ["Ann", "editor"]
    with pytest.raises(UsageError, match="would be lost"):
        book.write_log(theirs)


def test_undo_walks_back_and_redo_forward(book):
    both = merge(book).not_a_person("Millbrook")
    assert contents(both.undo().undo()) == contents(book)
    assert contents(both.undo().undo().redo()) == contents(merge(book))
    assert cast(both.undo(1)) == cast(book) - {"Millbrook"}
    with pytest.raises(UsageError, match="already undone"):
        both.undo().undo(2)


def test_corrections_leave_the_large_tables_unread(book):
    def unread():
        raise AssertionError("read")

    light = with_tables(book, tokens=unread, encodings=unread)
    assert contents(merge(light).set_speaker(1, "Ruth"))
    assert not light.doubts().is_empty()
