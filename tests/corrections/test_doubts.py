import json

import polars as pl
import pytest
from builder import build
from corrections.mill import MARKUP, cast, mill, with_tables

from inquit.book import Book
from inquit.core.schemas import make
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


def test_an_alias_of_the_other_gender_is_a_likely_split(book):
    assert cast(yes(book, "split")) - cast(book) == {"Mrs. Orme"}


def test_a_likely_merge_shares_a_name_and_is_never_met_with():
    book = twins()
    questions = book.doubts("merge")["question"].to_list()
    assert questions[0] == "Is Miss Vane the same person as Ruth Vane?"
    assert not [question for question in questions if "Mr." in question and "Ruth" in question]


def test_doubts_go_by_impact_and_a_dismissed_one_stays_away(book):
    doubts = book.doubts()
    assert doubts["impact"].is_sorted(descending=True)
    assert book.dismiss(doubts["doubt"][0]).doubts().equals(doubts[1:])


def test_the_simulated_reader_gains_more_from_the_queue_than_at_random(book):
    gold = book.split("Giles", "Mrs. Orme").set_speaker(1, "Ruth")
    people = make("given_cast", gold.characters)
    novel = Novel("Mill", book.text, people, gold.tables["quotations"], pl.DataFrame(schema=MENTIONS), ())
    scores = simulate(novel, unsure(book, [0.1, 1, 1, 1, 1, 1, 1]), [3], draws=3)
    assert scores["queue"].round(1).to_list() == [85.7, 100]
    assert scores["random"][0] <= scores["random"][1] <= 100


def twins():
    scene = "[Ruth Vane] rose. [Ruth Vane] sat. [Miss Vane] sang. [Mr. Vane] left. [Ann Orme] met [Ann].\n\n"
    return build(scene * 12, female=["Ruth Vane", "Miss Vane"], male=["Mr. Vane"])


@pytest.mark.parametrize("kind", ["merge", "split"])
def test_a_dismissed_doubt_stays_dismissed_under_a_new_name(book, kind):
    book = twins() if kind == "merge" else book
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
    assert "split:Giles|Miss Vane" not in book.merge("Miss Vane", "Giles").doubts("split")["doubt"]
