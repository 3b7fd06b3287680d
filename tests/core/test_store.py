import errno
import json
import os
from pathlib import Path

import pytest
from builder import build

import inquit
from inquit.errors import StoreError

OLD = "[Hester] <woke:A>. {Hester>Giles: Good morning, [Giles].}"
NEW = "[Hester] <woke:A>. {Giles>Hester: Good morning, [Giles].}"


@pytest.fixture
def folder(tmp_path):
    build(OLD).save(tmp_path / "A B" / "é.inquit", report=False)
    return tmp_path / "A B" / "é.inquit"


def test_a_saved_book_loads_whole(folder):
    book, loaded = build(OLD), inquit.load(folder)
    assert (loaded.text, loaded.metadata) == (book.text, book.metadata)
    assert all(loaded.analysis.tables[name].equals(book.analysis.tables[name]) for name in book.analysis.tables)


def test_a_disk_that_fills_at_any_point_leaves_the_old_book_or_the_new(folder, monkeypatch):
    sync, speakers = os.fsync, []
    for room in range(len(list(build(NEW).analysis.tables)) + 6):
        left = iter(range(room))

        def filling(file, left=left):
            if next(left, None) is None:
                raise OSError(errno.ENOSPC, "No space left on device")
            sync(file)

        monkeypatch.setattr(os, "fsync", filling)
        try:
            build(NEW).save(folder, report=False)
        except StoreError as error:
            assert "No space left" in str(error)
        speakers.append(inquit.load(folder).quotations["speaker"].item())
    assert speakers == sorted(speakers, reverse=True)
    assert set(speakers) == {"Hester", "Giles"}
    assert not list(folder.rglob("*.partial"))


def test_a_first_save_that_fails_leaves_nothing(tmp_path, monkeypatch):
    def full(file):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(StoreError):
        build(OLD).save(tmp_path / "new.inquit")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("pattern", ["tables/quotations*", "text.txt", "manifest.json"])
def test_damage_is_named_and_a_new_save_mends_it(folder, pattern):
    path = next(folder.glob(pattern))
    path.write_bytes(path.read_bytes()[:-9])
    with pytest.raises(StoreError, match="damaged"):
        inquit.load(folder)
    build(OLD).save(folder, report=False)
    assert inquit.load(folder).quotations.height == 1


def test_a_newer_format_is_neither_read_nor_overwritten(folder):
    manifest = json.loads((folder / "manifest.json").read_bytes())
    (folder / "manifest.json").write_text(json.dumps(manifest | {"format": 99}), encoding="utf-8")
    for attempt in (lambda: inquit.load(folder), lambda: build(NEW).save(folder)):
        with pytest.raises(StoreError, match="newer Inquit"):
            attempt()


@pytest.mark.parametrize("name", ["text.txt", "manifest.json", "tables/notes.csv"])
def test_a_folder_of_other_files_is_left_alone(tmp_path, name):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("mine", encoding="utf-8")
    with pytest.raises(StoreError, match="other files"):
        build(OLD).save(tmp_path)
    assert (tmp_path / name).read_text(encoding="utf-8") == "mine"


def test_another_work_does_not_replace_a_corrected_book(folder):
    inquit.load(folder).rename("Hester", "Hester Lorne").save(folder, report=False)
    with pytest.raises(StoreError, match="different text"):
        build("[Ruth] <sold:A> eggs in the market all that day.").save(folder)
    assert inquit.load(folder).person("Hester") == "Hester Lorne"


def test_a_full_disk_never_pairs_a_new_text_with_old_tables(folder, monkeypatch):
    sync, longer = os.fsync, build(OLD + " Rain fell.")

    def no_room_for_the_manifest(file):
        if any(path.is_file() and path.read_bytes().startswith(b"{") for path in folder.glob(".*.partial")):
            raise OSError(errno.ENOSPC, "No space left on device")
        sync(file)

    monkeypatch.setattr(os, "fsync", no_room_for_the_manifest)
    with pytest.raises(StoreError, match=r"manifest\.json: No space"):
        longer.save(folder, report=False)
    assert inquit.load(folder).text == build(OLD).text


def test_two_first_saves_at_once_both_succeed(tmp_path, monkeypatch):
    sync, target = os.fsync, tmp_path / "new.inquit"

    def overtaken(file):
        monkeypatch.setattr(os, "fsync", sync)
        build(OLD).rename("Hester", "Hester Lorne").save(target, report=False)

    monkeypatch.setattr(os, "fsync", overtaken)
    build(NEW).save(target, report=False)
    assert inquit.load(target).quotations["speaker", "addressees"].rows() == [("Giles", ["Hester Lorne"])]
    assert list(tmp_path.iterdir()) == [target]


def test_a_book_that_is_replaced_while_it_is_read(folder, monkeypatch):
    read = Path.read_bytes

    def overtaken(path):
        if path.name == "text.txt":
            monkeypatch.undo()
            build(NEW).save(folder, report=False)
        return read(path)

    monkeypatch.setattr(Path, "read_bytes", overtaken)
    assert inquit.load(folder).quotations["speaker"].item() == "Giles"


def test_a_file_that_is_open_elsewhere_for_a_moment_is_still_replaced(folder, monkeypatch):
    def in_use(source, target):
        monkeypatch.undo()
        raise PermissionError(errno.EACCES, "Access is denied")

    monkeypatch.setattr(Path, "replace", in_use)
    build(NEW).save(folder, report=False)
    assert inquit.load(folder).quotations["speaker"].item() == "Giles"


def test_a_save_clears_away_only_what_a_dead_writer_left(folder):
    dead, live, mine = (folder.parent / f".{name}.partial" for name in ("0" * 12, "1" * 12, "notes"))
    for path in (dead, live, mine):
        path.mkdir()
    for path in (dead, mine):
        os.utime(path, (0, 0))
    build(NEW).save(folder, report=False)
    assert set(folder.parent.iterdir()) == {folder, live, mine}
