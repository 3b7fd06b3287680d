import json
from dataclasses import replace

import polars as pl
import pytest
from narrators.texts import OPENING, TALE, teller_at, told, with_tale

import inquit
from inquit.book import Book
from inquit.errors import UsageError


@pytest.fixture
def book(read):
    return read(with_tale(marks=True))


def with_narrators(book, change):
    tables = book.analysis.tables
    return Book(replace(book.analysis, tables=tables.replace(narrators=change(tables["narrators"]))))


def inner_lives(book):
    return dict(book.significance().group_by("character").agg(pl.col("I").sum()).iter_rows())


def test_correcting_the_teller_corrects_what_is_inside(book):
    corrected = book.set_narrator("Silas", chapters=2)
    assert told(corrected) == [("Mr. Orme", 0), ("Silas", 1), ("Mr. Orme", 0)]
    assert corrected.quotations.filter(chapter=2)["speaker"].to_list() == ["Hester", "Silas"]
    assert inner_lives(corrected)["Silas"] == inner_lives(book)["Abel"]
    assert corrected.narrators.filter(character="Silas")["confidence"].item() == 1


def test_the_narrator_of_a_whole_book_leaves_a_shorter_tale_alone(read):
    walk = "\nI looked at the river, and I thought of the road that I had come by." * 6
    book = read(with_tale(marks=True) + walk).set_narrator("Silas")
    assert told(book) == [("Silas", 0), ("Abel", 1), ("Silas", 0)]


def test_a_stretch_cut_out_of_anothers_is_one_level_further_in(book):
    start = book.text.index("I asked his name")
    assert told(book.set_narrator("Hester", start=start, end=start + 20))[:3] == [
        ("Mr. Orme", 0),
        ("Hester", 1),
        ("Mr. Orme", 0),
    ]
    assert told(book.set_narrator("Abel", chapters=2, level=0))[1] == ("Abel", 0)
    with pytest.raises(UsageError, match="not a level"):
        book.set_narrator("Abel", level=-1)


def test_a_tale_can_be_made_a_speech(book):
    speech = book.not_a_tale(book.text.index("I was bred"))
    assert speech.quotations.filter(chapter=2).select("speaker", "depth").rows() == [
        ("Abel", 0),
        ("Hester", 1),
        ("Abel", 1),
    ]
    assert teller_at(speech, "I was bred") == "Mr. Orme"
    assert told(speech.undo()) == told(book)
    with pytest.raises(UsageError, match="No tale"):
        book.not_a_tale(20)


def test_a_speech_can_be_made_a_tale(read):
    book = read(f'{OPENING}\n"{TALE[0]}\n\n"{TALE[1]}"\n\nI thanked him, and I went to bed.')
    tale = book.make_tale(book.quotations["id"][-1], "Abel")
    assert told(tale) == [("Mr. Orme", 0), ("Abel", 1), ("Mr. Orme", 0)]
    assert tale.mentions.filter(start=book.text.index("I was bred")).select("character", "role").row(0) == (
        "Abel",
        "narrator",
    )


def test_an_unsure_stretch_is_a_doubt_until_it_is_answered(book):
    unsure = with_narrators(book, lambda rows: rows.with_columns(confidence=1 - 0.4 * pl.col("level")))
    doubt = unsure.doubts(kind="narrator").row(0, named=True)
    assert (doubt["character"], doubt["chapter"]) == ("Abel", 2)
    answered = getattr(unsure, doubt["operation"])(**json.loads(doubt["arguments"]))
    assert answered.doubts(kind="narrator").is_empty()
    assert told(answered) == told(book)
    assert unsure.dismiss(doubt["doubt"]).doubts(kind="narrator").is_empty()


def test_a_book_without_levels_can_be_read_and_corrected(book):
    old = with_narrators(book, lambda rows: rows.select("start", "end", "character"))
    assert old.narrators["level"].null_count() == 3
    assert old.doubts(kind="narrator").is_empty()
    assert teller_at(old.set_narrator("Hester", chapters=2), "I was bred") == "Hester"


def test_levels_go_through_tei(book, tmp_path):
    book.export("tei", tmp_path / "book.xml")
    assert 'unit="narrator" corresp="#abel" n="1"' in (tmp_path / "book.xml").read_text(encoding="utf-8")
    assert told(inquit.analyze(tmp_path / "book.xml", threads=1)) == told(book)


def test_a_stage_run_again_sees_the_tales_as_they_were_printed(book, tmp_path):
    book.save(tmp_path / "book.inquit", report=False)
    manifest = tmp_path / "book.inquit" / "manifest.json"
    stored = json.loads(manifest.read_text(encoding="utf-8"))
    del stored["stages"]["tales"], stored["stages"]["narrators"]
    manifest.write_text(json.dumps(stored), encoding="utf-8")
    assert inquit.analyze(tmp_path / "book.inquit", threads=1).narrators.equals(book.narrators)
