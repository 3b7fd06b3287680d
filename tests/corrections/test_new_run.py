"""Corrections under another analysis: other names, other offsets, and a cast that is already corrected."""

import pytest
from corrections.mill import MARKUP, cast, contents, meant, mill, rerun, span, speakers, with_tables

import inquit
from inquit.book import Book
from inquit.core.schemas import make
from inquit.corrections.resolve import corrected_cast
from inquit.errors import InputError


def under(corrected, markup):
    return Book(mill(markup).analysis, corrected.log)


def called(markup, old, new):
    """The same text, from a model that has another name for this character."""
    for before, after in [("[{}]", f"[{old}={new}]"), ("={}]", "={}]"), ("{{{}>", "{{{}>"), (">{}:", ">{}:")]:
        markup = markup.replace(before.format(old), after.format(new))
    return markup


def test_people_are_found_under_other_names(book):
    corrected = book.merge("Miss Vane", into="Hester").set_speaker(2, "Ruth").label_character("Ruth", "type", "flat")
    again = under(corrected, called(called(MARKUP, "Miss Vane", "Vane"), "Ruth", "R. Vane"))
    assert not again.misfits
    assert speakers(again)[:4] == ["Hester", "R. Vane", "Giles", "Hester"]
    assert again.tables["character_labels"].rows() == [("R. Vane", "type", "flat")]


def test_a_model_that_already_agrees_is_left_alone(book):
    corrected = book.merge("Miss Vane", into="Hester").not_a_person("Millbrook").split("Giles", "Mrs. Orme")
    better = called(MARKUP, "Miss Vane", "Hester").replace("[Millbrook]", "Millbrook").replace("Orme=Giles", "Orme")
    again = under(corrected, better)
    assert not again.misfits
    assert cast(again) == cast(corrected)


def test_a_correction_to_a_minor_name_does_not_fall_on_its_new_bearer(book):
    again = under(book.not_a_person("Millbrook"), called(MARKUP, "Millbrook", "Giles"))
    assert "Giles" in cast(again)
    assert again.misfits == [
        "Correction 1 does not fit. Took Millbrook out of the cast. Millbrook is now part of Giles."
    ]


def test_undoing_a_split_does_not_pass_later_corrections_to_the_other(book):
    undone = book.split("Giles", "Mrs. Orme").rename("Mrs. Orme", "Ann Orme").undo(1)
    assert cast(undone) == cast(book)
    assert undone.corrections["status"].to_list() == ["undone", "does not fit"]


@pytest.mark.parametrize(
    "reread",
    [
        lambda markup: markup.replace("# The Mill\n\n", "# The Mill\n\n𝔄 new first paragraph.\n\n"),
        lambda markup: markup.replace(" the ", "\nthe  ").replace("in,", "in--").replace("loft", "_loft_"),
    ],
)
def test_places_are_found_after_the_offsets_shift(book, reread):
    corrected = (
        book.set_speaker(2, "Ruth")
        .add_quotation(span(book, "Nobody stirred."), "Giles")
        .relabel_evidence(*span(book, "sold"), "Giles", "A", "I")
        .move_alias("Miss Vane", "Hester", chapters=3)
        .reassign_mention(span(book, "He had")[0], "Ruth")
        .label_passage(span(book, "Giles walked")[0], span(book, "done, Ruth.")[1], "other")
        .remove_chapter(2)
    )
    again = under(corrected, reread(MARKUP))
    assert again.text != book.text
    assert not again.misfits
    assert again.significance().equals(corrected.significance())
    assert again.quotations.filter(id=8)["text"].item() == "Nobody stirred."
    assert again.tables["passage_labels"].row(0)[:2] == (span(again, "Giles walked")[0], span(again, "done, Ruth.")[1])


def test_a_repeated_word_is_found_by_its_context(book):
    corrected = book.reassign_mention(span(book, "Ruth", "done,")[0], "Hester")
    again = under(corrected, MARKUP.replace("Nobody stirred.", "Nobody at all stirred, not even the cat."))
    assert (meant(again, "Ruth"), meant(again, "Ruth", "done,")) == ("Ruth", "Hester")


def test_what_is_gone_is_reported_and_comes_back(book):
    corrected = book.set_speaker([4, 6], "Hester").relabel_evidence(*span(book, "sold"), "Giles", "A", "I")
    worse = MARKUP.replace("{Miss Vane>Narrator: Thank [you], [Ruth].}", "All was still.").replace("<sold:A>", "sold")
    again = under(corrected, worse)
    assert again.corrections["status"].to_list() == ["does not fit"] * 2
    assert speakers(again)[3:] == ["Hester", "Narrator", "Giles"]
    assert contents(under(again, MARKUP)) == contents(corrected)


def test_an_annotators_misfits_are_reported(book):
    annotated = book.annotator("Ann").set_speaker(6, "Hester").main
    again = under(annotated, MARKUP.replace("{Miss Vane>Narrator: Thank [you], [Ruth].}", "All was still."))
    assert ["Ann" in line for line in again.misfits] == [True]


def test_a_record_that_cannot_be_read_is_reported_and_the_rest_apply(book):
    first, second = book.set_gender("Ruth", "female").merge("Miss Vane", "Hester").log
    for broken in (first | {"operation": "transmute"}, first | {"gender": 5}, first | {"people": []}):
        loaded = Book(book.analysis, [broken, second])
        assert loaded.corrections["status"].to_list() == ["does not fit", "applied"]


def test_the_pipeline_is_given_the_corrected_cast_alone(book):
    assert corrected_cast(book.analysis.tables, book.set_speaker(1, "Ruth").label_character("Ruth", "a", "b").log) == {}
    used = corrected_cast(book.analysis.tables, book.not_a_person("Millbrook").set_narrator("Ruth").log)
    assert not {"Millbrook", "Narrator", None} & {*used["characters"]["name"], *used["names"]["character"]}
    assert used["narrators"]["character"].to_list() == ["Ruth"]


@pytest.mark.parametrize(
    "correct",
    [
        lambda book: book.merge("Miss Vane", into="Hester"),
        lambda book: book.split("Giles", "Mrs. Orme"),
        lambda book: book.rename("Hester", "Hester Vane"),
        lambda book: book.rename("Narrator", "Ann"),
        lambda book: book.set_narrator("Ruth"),
        lambda book: book.not_a_person("Millbrook"),
    ],
)
def test_undo_after_a_new_run_restores_the_earlier_cast(book, correct):
    again = rerun(correct(book))
    assert contents(again) == contents(correct(book))
    assert contents(again.undo()) == contents(book)


def test_a_book_with_no_cast_can_be_given_one(book):
    empty = with_tables(
        book, **{name: make(name) for name in ("characters", "names", "narrators", "mentions", "quotations")}
    )
    filled = empty.set_narrator("Ruth").add_quotation(span(book, "Nobody stirred."), "Ruth")
    assert filled.significance()["character"].to_list() == ["Ruth"]
    assert empty.doubts().is_empty()


def test_a_log_of_another_novel_is_refused(book, tmp_path):
    book.set_speaker(1, "Ruth").write_log(tmp_path / "mill.jsonl")
    with pytest.raises(InputError, match="different text"):
        mill("[Ruth] went to sea. {Ruth: Land!}").read_log(tmp_path / "mill.jsonl")


def test_a_real_second_analysis_uses_and_keeps_the_corrections(story, story_file, tmp_path):
    first, second = story.characters["name"][:2]
    story.merge(second, into=first).set_speaker(1, first).save(tmp_path / "out", report=False)
    again = inquit.analyze(story_file, tmp_path / "out")
    assert not again.misfits
    assert second not in again.analysis.tables["quotations"]["speaker"]
    assert again.quotations.select("speaker", "source").row(0) == (first, "person")
    assert again.undo(1).tables["names"].equals(story.tables["names"])
    assert second in speakers(again.undo(1))
