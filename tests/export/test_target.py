import pytest

import inquit
from inquit.errors import StoreError, UsageError
from inquit.export import run


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_an_export_can_be_repeated_beside_other_files(book, tmp_path):
    (tmp_path / "notes.txt").write_text("mine", "utf-8")
    book.export("pdnc", tmp_path)
    book.rename("Giles", "Mr. Orme").export("pdnc", tmp_path)
    assert "Mr. Orme" in (tmp_path / "character_info.csv").read_text("utf-8")
    assert (tmp_path / "notes.txt").read_text("utf-8") == "mine"
    assert not [path for path in tmp_path.iterdir() if path.is_dir()]


@pytest.mark.parametrize(
    ("exported", "cause"), [(False, "is not a file that Inquit wrote"), (True, "has been changed")]
)
def test_somebodys_own_file_is_not_replaced_unasked(book, tmp_path, exported, cause):
    if exported:
        book.export("csv", tmp_path, tables="characters")
    (tmp_path / "characters.csv").write_text("name\nHester\n", "utf-8")
    before = contents(tmp_path)
    with pytest.raises(StoreError, match=cause):
        book.export("csv", tmp_path, tables="chapters,characters")
    assert contents(tmp_path) == before
    book.export("csv", tmp_path, tables="characters", overwrite=True)
    assert "Giles" in (tmp_path / "characters.csv").read_text("utf-8")


@pytest.mark.parametrize(
    ("form", "place"),
    [
        ("json", "manifest.json"),
        ("script", "text.txt"),
        ("parquet", "tables"),
        ("csv", "."),
        ("json", "corrections/a"),
        ("script", "annotations/ann.jsonl"),
    ],
)
def test_a_stored_book_is_never_written_over(book, tmp_path, form, place):
    book.save(tmp_path, report=False)
    before = contents(tmp_path)
    with pytest.raises(StoreError, match="stored book"):
        book.export(form, tmp_path / place, overwrite=True)
    assert contents(tmp_path) == before


def test_an_export_may_lie_in_the_books_folder(book, tmp_path):
    book.save(tmp_path, report=False)
    assert book.export("tei", tmp_path) == tmp_path / "the-old-mill.xml"
    assert book.export("pdnc", tmp_path / "pdnc").is_dir()
    assert inquit.load(tmp_path).text == book.text


@pytest.mark.parametrize(("form", "name"), [("xlsx", "novel.txt"), ("csv", "novel.txt"), ("tei", "edition.xml")])
def test_a_novel_is_not_replaced_by_its_export(book, tmp_path, form, name):
    (tmp_path / name).write_text("<TEI>Hester woke.</TEI>", "utf-8")
    with pytest.raises(StoreError, match=name):
        book.export(form, tmp_path / name)
    assert (tmp_path / name).read_text("utf-8") == "<TEI>Hester woke.</TEI>"


@pytest.mark.parametrize("form", ["tei", "json", "script"])
def test_a_file_can_be_exported_again(book, tmp_path, form):
    path = book.export(form, tmp_path)
    book.rename("Giles", "Mr. Orme").export(form, path)
    assert b"Mr. Orme" in path.read_bytes()


@pytest.mark.parametrize("exists", [False, True])
def test_a_failure_leaves_nothing_half_written(book, tmp_path, monkeypatch, exists):
    def fills_the_disk(book, options):
        yield "novel_text.txt", b"half"
        raise OSError(28, "No space left on device")

    if exists:
        book.export("pdnc", tmp_path / "out")
    before = set(tmp_path.rglob("*")), contents(tmp_path)
    monkeypatch.setitem(run.FOLDERS, "pdnc", fills_the_disk)
    with pytest.raises(StoreError, match="No space left"):
        book.export("pdnc", tmp_path / "out")
    assert (set(tmp_path.rglob("*")), contents(tmp_path)) == before


def test_a_wrong_format_or_option_names_the_right_ones(book, tmp_path):
    with pytest.raises(UsageError, match="xlsx, csv"):
        book.export("excel", tmp_path / "out")
    with pytest.raises(UsageError, match="graphml, gexf"):
        book.export("csv", tmp_path / "out", networks="address")
