import ast
import csv

import polars as pl
import pytest

import inquit
from inquit.errors import InputError
from inquit.readers.annotated import find_annotated, read_annotated


def answers(book):
    return book.quotations.select("parts", "speaker", "addressees", pl.col("mentions").list.sort(), "type").rows()


def rows(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def test_the_files_are_read_as_the_corpus_is(book, tmp_path):
    book.export("pdnc", tmp_path)
    text = (tmp_path / "novel_text.txt").read_bytes().decode()
    first, _, _, unknown = rows(tmp_path / "quotation_info.csv")
    lists = {key: ast.literal_eval(cell) for key, cell in first.items() if cell.startswith("[")}
    assert (first["quoteID"], first["speaker"], first["quoteType"]) == ("Q0", "Hester", "Implicit")
    assert [text[start:end] for start, end in lists["quoteByteSpans"]] == lists["subQuotationList"]
    assert lists["mentionTextsList"] == [[], ["Orme & Son", "your", "brother"]]
    assert lists["mentionEntitiesList"] == [[], [["Orme & Son"], ["Zoë"], ["Giles"]]]
    assert unknown["speaker"] == "_unknowable"
    hester = rows(tmp_path / "character_info.csv")[0]
    assert list(hester.values()) == ["0", "Hester", "['Hester', 'Miss Vane']", "F", "major"]


def test_the_files_round_trip(story, tmp_path):
    corrected = story.set_quotation([1], mentions=[story.characters["name"][-1]])
    back = inquit.analyze(corrected.export("pdnc", tmp_path / "first"), annotated_by="pdnc")
    assert back.text == story.text
    assert answers(back) == answers(corrected)
    assert set(back.quotations["source"]) == {"gold"}
    assert set(back.characters["name"]) >= set(story.characters["name"])
    back.export("pdnc", tmp_path / "second")
    assert rows(tmp_path / "second" / "quotation_info.csv") == rows(tmp_path / "first" / "quotation_info.csv")


def test_gold_speakers_and_labels_follow_a_correction_through_a_new_run(book, tmp_path):
    folder, out = book.export("pdnc", tmp_path / "gold"), tmp_path / "out.inquit"
    inquit.analyze(folder, annotated_by="pdnc").rename("Zoë", "Miss Hale").save(out, report=False)
    again = inquit.analyze(folder, out, annotated_by="pdnc")
    assert again.quotations["speaker"].to_list() == ["Hester", "Miss Hale", "Giles", None]
    assert dict(again.characters["name", "category"].rows())["Miss Hale"] == "major"


def test_an_alias_resolves_and_a_stranger_is_reported_with_the_row(book, tmp_path):
    path = book.export("pdnc", tmp_path) / "quotation_info.csv"
    path.write_text(
        path.read_text("utf-8").replace(",Hester,", ",Miss Vane,").replace(",Zoë,", ",Mr. Nobody,"), "utf-8"
    )
    document = read_annotated(tmp_path, "pdnc")
    assert document.tables["quotations"]["speaker"].to_list() == ["Hester", None, "Giles", None]
    assert [warning for warning in document.warnings if "row 3" in warning and "Mr. Nobody" in warning]


def test_novels_are_found_below_a_folder(book, tmp_path):
    folders = [book.export("pdnc", tmp_path / "data" / name) for name in ("A", "B")]
    assert find_annotated(tmp_path, "pdnc") == folders
    with pytest.raises(InputError, match="not a PDNC novel"):
        read_annotated(tmp_path, "pdnc")


def test_a_real_novel_comes_with_its_gold_and_its_author(shared):
    folder = shared("pdnc") / "data" / "AlicesAdventuresInWonderland"
    document = read_annotated(folder, "pdnc")
    assert document.tables.text == (folder / "novel_text.txt").read_text("utf-8")
    assert document.tables["quotations"].height == len(rows(folder / "quotation_info.csv"))
    assert (document.metadata["author"], document.metadata["year"]) == ("Lewis Carroll", 1865)
