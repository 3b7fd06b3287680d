"""A correction changes only what it names, in real analyses too, and after analysing again."""

import json

import polars as pl
import pytest
from corrections.mill import RESOLVED, contents, mill, with_tables
from hypothesis import given, settings
from hypothesis import strategies as st

import inquit


def overruled():
    """The linker has taken a name for somebody else than the cast did, and found no speaker for an "I said"."""
    book = mill()
    tables = book.analysis.tables
    is_orme = pl.col("alias") == "Mrs. Orme"
    return with_tables(
        book,
        names=tables["names"].with_columns(character=pl.when(is_orme).then(pl.lit("Ruth")).otherwise("character")),
        quotations=tables["quotations"].with_columns(speaker=pl.when(pl.col("id") != 5).then("speaker")),
    )


def analysed_again(book, folder):
    book.save(folder, report=False)
    return inquit.analyze(folder, threads=1)


@pytest.fixture(scope="module", params=["invented", "analysed", "analysed with a corrected cast"])
def book(request, tmp_path_factory):
    if request.param == "invented":
        return overruled()
    story = request.getfixturevalue("story")
    if request.param == "analysed":
        return story
    minor, other = story.characters["name"][-2:]
    return analysed_again(story.merge(minor, into=other), tmp_path_factory.mktemp("again") / "story.inquit")


def somebody(book, data):
    return data.draw(st.sampled_from(book.characters["name"].to_list()))


def rows_without(book, *names):
    """The rows of every table in which none of these people appears."""
    quoted = [json.dumps(name) for name in names]
    rows = {(table, json.dumps(row)) for table in RESOLVED for row in book.tables[table].rows()}
    return {(table, row) for table, row in rows if not any(name in row for name in quoted)}


def spoken_of(book, name):
    """Every table but the cast, as text, with a mark in place of this name."""
    tables = {table: book.tables[table].drop("alias", strict=False) for table in RESOLVED if table != "characters"}
    tables["narrators"] = tables["narrators"].drop("confidence")  # naming a nameless narrator settles who tells
    return {table: json.dumps(frame.rows()).replace(json.dumps(name), "<>") for table, frame in tables.items()}


@settings(max_examples=6)
@given(st.data())
def test_a_correction_that_changes_nothing_leaves_every_table_equal(book, data):
    name, gender = data.draw(st.sampled_from(book.characters.select("name", "gender").rows()))
    start, meant = data.draw(st.sampled_from(book.mentions.filter(kind="name").select("start", "character").rows()))
    number, parts = data.draw(st.sampled_from(book.quotations.select("id", "parts").rows()))
    unchanged = [book.set_gender(name, gender), book.rename(name, name), book.resize_quotation(number, parts)]
    unchanged.append(book.move_chapter(2, book.chapters["start"][1]))
    if book.tables["names"].filter(start=start, character=meant).height:
        unchanged.append(book.reassign_mention(start, meant))
    for corrected in unchanged:
        assert contents(corrected) == contents(book)


@settings(max_examples=6)
@given(st.data())
def test_a_new_name_changes_nothing_but_the_name(book, data):
    name = somebody(book, data)
    assert spoken_of(book.rename(name, "Somebody New"), "Somebody New") == spoken_of(book, name)


@settings(max_examples=6)
@given(st.data())
def test_a_correction_to_some_people_leaves_every_row_of_the_others(book, data):
    one, other = data.draw(st.permutations(book.characters["name"].to_list()))[:2]
    untouched = rows_without(book, one, other)
    for corrected in (book.merge(one, other), book.not_a_person(one), book.set_gender(one, "male")):
        assert untouched <= rows_without(corrected)


@settings(max_examples=6)
@given(st.data())
def test_a_moved_name_leaves_every_row_of_the_others(book, data):
    names = book.mentions.filter(kind="name").join(book.tables["names"], on=["start", "character"])
    start, name = data.draw(st.sampled_from(names.select("start", "character").rows()))
    other = somebody(book, data)
    assert rows_without(book, name, other) <= rows_without(book.reassign_mention(start, other))


@settings(max_examples=6)
@given(st.data())
def test_a_speaker_changes_one_quotation(book, data):
    number = data.draw(st.sampled_from(book.quotations["id"].to_list()))
    corrected = book.set_speaker(number, somebody(book, data))
    others = pl.col("id") != number
    assert corrected.tables["quotations"].filter(others).equals(book.tables["quotations"].filter(others))
    assert all(corrected.tables[name].equals(book.tables[name]) for name in ("characters", "names", "narrators"))


def test_analysing_again_after_corrections_that_move_nobody_changes_no_table(story, tmp_path):
    name, gender = story.characters.select("name", "gender").row(0)
    corrected = story.set_gender(name, gender).rename(story.characters["name"][-1], "Somebody New")
    corrected = corrected.add_character("Tom").label_character(name, "class", "gentry").set_speaker(1, "Tom")
    assert contents(analysed_again(corrected, tmp_path / "story.inquit")) == contents(corrected)
