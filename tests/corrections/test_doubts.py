import json
from pathlib import Path

import polars as pl
import pytest
from builder import build
from corrections.mill import MARKUP, cast, mill, with_tables
from unsure import unsure_book, with_cast_doubts

import inquit
from inquit.book import Book
from inquit.cli.analyze import summarise
from inquit.core.schemas import make
from inquit.core.stories import stories_table
from inquit.errors import UsageError
from inquit.evaluate.corrections import simulate
from inquit.readers.pdnc import MENTIONS, Novel


def unsure(book, confidences):
    quotations = book.analysis.tables["quotations"].with_columns(confidence=pl.Series(confidences, dtype=pl.Float32))
    return with_tables(book, quotations=quotations)


def yes(book, kind):
    doubt = book.doubts(kind).row(0, named=True)
    return book.correct(doubt["operation"], **json.loads(doubt["arguments"]))


def test_the_least_certain_speakers_come_first_until_they_are_answered(book):
    doubtful = unsure(book, [0.7, 1, 1, 0.2, 1, 1, 1])
    assert doubtful.doubts("speaker")["quotation"].to_list() == [4, 1]
    assert yes(doubtful, "speaker").doubts("speaker")["quotation"].to_list() == [1]


def test_the_narrator_is_whoever_is_named_only_in_speech(book):
    assert book.doubts("narrator")["question"].item() == "Is the narrator Ruth?"
    assert yes(book, "narrator").narrators["character"].to_list() == ["Ruth"]
    assert book.set_narrator("Ruth").doubts("narrator").is_empty()


@pytest.mark.parametrize(("title", "named"), [("THE OLD MILL", "“The Old Mill”"), (None, "story 1")])
def test_a_collections_nameless_narrator_is_asked_about_by_story(book, title, named):
    stories = stories_table({0: title, book.chapters["start"][-1]: "The Weir"}, len(book.text))
    assert (
        with_tables(book, stories=stories).doubts("narrator")["question"][0].startswith(f"Is the narrator of {named} ")
    )


@pytest.fixture
def unsure_cast():
    return unsure_book()


def test_a_split_is_asked_with_every_name_that_it_moves(unsure_cast):
    assert unsure_cast.doubts("split")["question"].item() == (
        "Is Mrs. Orme (also called Dame Orme) somebody other than Giles?"
    )


def test_saying_yes_to_a_doubt_about_the_cast_mends_it_and_ends_it(unsure_cast):
    before = cast(unsure_cast)
    assert unsure_cast.doubts("merge")["question"].item() == "Is Miss Vane the same person as Ruth Vane?"
    assert before - cast(yes(unsure_cast, "merge")) == {"Miss Vane"}
    assert cast(yes(unsure_cast, "split")) - before == {"Mrs. Orme"}
    assert before - cast(yes(unsure_cast, "person")) == {"Petrel"}
    assert all(yes(unsure_cast, kind).doubts(kind).is_empty() for kind in ("merge", "split", "person"))


def test_a_name_that_two_people_share_is_not_offered_as_a_new_person():
    book = build("[Ruth Vane] rose. [Miss Vane=Ruth Vane] sang. [Ann] sat, and [Miss Vane=Ann] left.")
    assert with_cast_doubts(book, ("split", ["Miss Vane"], "Ruth Vane", 0.4)).doubts("split").is_empty()


def test_of_two_like_doubts_the_one_about_the_leading_character_comes_first():
    book = build("[Hetty] sang, and [Gil] and [Giles] rode. " * 5 + "[Hester] rose. " * 60)
    doubts = with_cast_doubts(book, ("merge", ["Gil"], "Giles", 0.3), ("merge", ["Hetty"], "Hester", 0.25)).doubts()
    assert doubts["candidates"].to_list() == [["Hester"], ["Giles"]]


def test_a_doubt_follows_its_people_through_a_rename(unsure_cast):
    renamed = unsure_cast.rename("Miss Vane", "Ruthie")
    assert renamed.doubts("merge")["question"].item() == "Is Ruthie the same person as Ruth Vane?"


def test_analyze_counts_the_weighty_doubts_about_the_cast(unsure_cast, capsys):
    summarise(unsure_cast, Path("mill.inquit"), 1)
    said = " ".join(capsys.readouterr().err.split())
    assert "3 weighty doubts about the cast. Is Miss Vane the same person as Ruth Vane?" in said
    assert "doubts --kind cast" in said


@pytest.mark.parametrize("kind", ["merge", "cast"])
def test_a_book_that_has_no_doubts_of_the_cast_stored_says_how_to_get_them(kind):
    older = inquit.load(Path(__file__).parent.parent / "fixtures" / "format-1.inquit")
    with pytest.raises(UsageError, match="inquit analyze"):
        older.doubts(kind)
    assert set(older.doubts()["kind"]) == {"speaker"}


def test_doubts_go_by_impact_and_a_dismissed_one_stays_away(book):
    doubts = book.doubts()
    assert doubts["impact"].is_sorted(descending=True)
    assert book.dismiss(doubts["doubt"][0]).doubts().equals(doubts[1:])


def test_the_simulated_reader_gains_more_from_the_queue_than_at_random(book):
    gold = book.split("Giles", "Mrs. Orme").set_speaker(1, "Ruth")
    people = make("given_cast", gold.characters)
    novel = Novel("Mill", book.text, people, gold.tables["quotations"], pl.DataFrame(schema=MENTIONS), ())
    scores = simulate(novel, unsure(doubtful_giles(book), [0.1, 1, 1, 1, 1, 1, 1]), [3], draws=3)
    assert scores["queue"].round(1).to_list() == [85.7, 100]
    assert scores["random"][0] <= scores["random"][1] <= 100


def twins():
    scene = "[Ruth Vane] rose. [Ruth Vane] sat. [Miss Vane] sang. [Mr. Vane] left. [Ann Orme] met [Ann].\n\n"
    book = build(scene * 12, female=["Ruth Vane", "Miss Vane"], male=["Mr. Vane"])
    return with_cast_doubts(book, ("merge", ["Miss Vane"], "Ruth Vane", 0.4))


def doubtful_giles(book):
    return with_cast_doubts(book, ("split", ["Mrs. Orme"], "Giles", 0.4))


@pytest.mark.parametrize("kind", ["merge", "split"])
def test_a_dismissed_doubt_stays_dismissed_under_a_new_name(book, kind):
    book = twins() if kind == "merge" else doubtful_giles(book)
    doubt = book.doubts(kind).row(0, named=True)
    new_name = f"{doubt['character']} Senior"
    asked_again = doubt["doubt"].replace(doubt["character"], new_name)
    assert asked_again in book.rename(doubt["character"], new_name).doubts(kind)["doubt"]
    assert asked_again not in book.dismiss(doubt["doubt"]).rename(doubt["character"], new_name).doubts(kind)["doubt"]


def test_a_dismissed_speaker_stays_dismissed_when_the_text_shifts(book):
    dismissed = book.dismiss(book.doubts("speaker").filter(quotation=2)["doubt"].item())
    shifted = Book(mill(MARKUP.replace("[Hester] <shut", "At dusk [Hester] <shut")).analysis, dismissed.log)
    assert sorted(shifted.doubts("speaker")["quotation"]) == [1, 3, 4, 5, 6, 7]


def test_a_pair_that_the_user_has_parted_or_joined_is_not_proposed_again(book):
    pair = "merge:Miss Vane|Ruth Vane"
    assert pair in twins().doubts("merge")["doubt"]
    assert pair not in twins().merge("Miss Vane", "Ruth Vane").split("Ruth Vane", "Miss Vane").doubts("merge")["doubt"]
    parted = doubtful_giles(book).split("Giles", "Mrs. Orme")
    assert parted.merge("Mrs. Orme", "Giles").doubts("split").is_empty()
