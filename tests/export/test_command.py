import json

import openpyxl
import pandas as pd
import pytest

from inquit.export.formats import FORMATS
from inquit.export.run import FILES, FOLDERS, JOINED

READERS = {
    "csv": lambda path, name: pd.read_csv(path / f"{name}.csv"),
    "parquet": lambda path, name: pd.read_parquet(path / f"{name}.parquet"),
    "json": lambda path, name: pd.DataFrame(json.loads(path.read_bytes())[name]),
    "xlsx": lambda path, name: pd.read_excel(path, name),
}


def test_every_format_has_a_writer_and_is_in_the_help(run):
    assert set(FORMATS) == {*JOINED, *FILES, *FOLDERS}
    assert all(name in run("export", "--help").stdout for name in FORMATS)


def test_without_a_path_nothing_is_replaced(run, book, tmp_path, monkeypatch):
    book.save(tmp_path / "mill.inquit", report=False)
    monkeypatch.chdir(tmp_path)
    results = [run("export", "mill.inquit", "--to", "XLSX", "--table", "chapters") for _ in range(2)]
    assert [(r.exit_code, r.stdout, r.stderr) for r in results] == [
        (0, "", "Wrote mill-xlsx.xlsx.\n"),
        (0, "", "Wrote mill-xlsx-2.xlsx.\n"),
    ]
    assert openpyxl.load_workbook("mill-xlsx.xlsx").sheetnames == ["chapters", "about", "columns"]


def test_misuse_and_failure_have_their_exit_codes(run, corpus_folder, tmp_path):
    assert run("export", corpus_folder, "--to", "csv", "--table", "people", "-o", tmp_path / "out").exit_code == 2
    assert run("export", tmp_path / "missing", "--to", "csv", "-o", tmp_path / "out").exit_code == 1
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("form", READERS)
def test_a_corpus_gains_a_book_column(run, corpus_folder, tmp_path, form):
    path = tmp_path / f"out{FORMATS[form].suffix}"
    assert run("export", corpus_folder, "--to", form, "-o", path, "--table", "characters,narrators").exit_code == 0
    cast = READERS[form](path, "characters")
    assert cast.columns[0] == "book"
    assert cast.groupby("book").size().to_dict() == {"mill": 4, "ruth": 2}
    assert cast.dropna(subset="rank")["name"].tolist() == ["Ruth"]
    assert READERS[form](path, "narrators")["character"].tolist() == ["Nan"]
    assert READERS[form](path, "about")["year"].astype(str).tolist() == ["1853", "c. 1860"]


@pytest.mark.parametrize(("form", "file"), [("tei", "{}.xml"), ("script", "{}.json"), ("gexf", "{}/dialogue.gexf")])
def test_a_corpus_gives_a_file_or_a_folder_for_each_book(run, corpus_folder, tmp_path, form, file):
    assert run("export", corpus_folder, "--to", form, "-o", tmp_path / "out").exit_code == 0
    assert b"Hester" in (tmp_path / "out" / file.format("mill")).read_bytes()
    assert b"Ruth" in (tmp_path / "out" / file.format("ruth")).read_bytes()


def test_a_damaged_book_fails_alone(run, corpus_folder, tmp_path):
    (corpus_folder / "books" / "mill.inquit" / "text.txt").write_text("changed", "utf-8")
    result = run("export", corpus_folder, "--to", "csv", "--table", "chapters", "-o", tmp_path / "out")
    assert result.exit_code == 3 and "mill is left out" in result.stderr
    assert pd.read_csv(tmp_path / "out" / "chapters.csv")["book"].tolist() == ["ruth"]
