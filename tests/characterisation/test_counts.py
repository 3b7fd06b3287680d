"""The tables of characterisation, and their corrections."""

import json

import polars as pl
import pytest
from characterisation.drawn import drawn, with_tables

import inquit
from inquit.book import Book
from inquit.errors import UsageError
from inquit.store.folder import Analysis

BOOK = drawn()
GRIM = BOOK.text.index("grim")


def counts(book, *chosen, **options):
    return book.characterisation(*chosen, **options).select("character", "role", "word", "count", "negated").rows()


def test_a_denied_word_is_counted_apart():
    assert counts(BOOK, "Hester", "agent") == [
        ("Hester", "agent", "laugh", 2, False),
        ("Hester", "agent", "weep", 2, False),
        ("Hester", "agent", "laugh", 1, True),
    ]


def test_each_count_says_who_says_it():
    merry = BOOK.characterisation("Hester", "attribute").select("count", "by_narrator", "by_self", "by_others")
    assert merry.rows() == [(3, 0, 2, 1)]
    assert counts(BOOK, "Giles", said_by="Hester") == [("Giles", "attribute", "kind", 1, True)]
    assert counts(BOOK, "Giles", "attribute", said_by="Narrator") == [("Giles", "attribute", "grim", 1, False)]


def test_every_count_opens_its_passages():
    for character, role, word, count, negated in counts(BOOK):
        uses = BOOK.traits(character, role, word).filter(negated=negated)
        assert uses["text"].to_list() == [word] * count
        assert all(word in sentence for sentence in uses["sentence"])


def test_a_range_of_chapters_is_counted_alone():
    assert BOOK.table("characterisation", character="Hester", role="agent", chapters=1)["count"].to_list() == [2]


def test_distinctive_traits_go_by_character_or_by_group():
    assert BOOK.distinctive_traits("Giles")["word"].to_list() == ["ride"]
    assert BOOK.distinctive_traits("male", by="gender")["word"].to_list() == ["ride"]
    groups = {"merry": ["Hester"], "grim": ["Giles"]}
    assert BOOK.distinctive_traits(by=groups, top=1).select("group", "word").rows() == [
        ("merry", "merry"),
        ("grim", "ride"),
    ]


def test_counts_follow_a_corrected_speaker_and_a_merge():
    assert counts(BOOK.set_speaker(1, "Giles"), "Giles", "attribute")[0] == ("Giles", "attribute", "merry", 2, False)
    assert BOOK.merge("Giles", "Hester").characterisation()["character"].unique().to_list() == ["Hester"]


def test_a_doubtful_pronoun_counts_only_once_it_is_corrected():
    she = BOOK.text.index("She")
    confidence = pl.when(pl.col("start") == she).then(pl.lit(0.55, pl.Float32)).otherwise("confidence")
    unsure = with_tables(BOOK, mentions=BOOK.analysis.tables["mentions"].with_columns(confidence=confidence))
    assert unsure.traits(word="laugh").height == 2
    assert unsure.reassign_mention(she, "Giles").traits("Giles", word="laugh").height == 1


def test_rejecting_a_description_takes_its_dn_too():
    rejected = BOOK.reject_trait(GRIM, "Giles", "attribute")
    assert (rejected.traits(word="grim").height, rejected.evidence(component="DN").height) == (0, 0)
    assert (BOOK.traits(word="grim").height, rejected.undo().evidence(component="DN").height) == (1, 1)


def test_a_description_needs_a_surer_mention_than_a_trait_does():
    book = drawn("[Giles] rode. [He=Giles] <was grim/attribute:DN>.")
    unsure = with_tables(book, mentions=book.analysis.tables["mentions"].with_columns(confidence=0.9))
    assert (unsure.traits()["describes"].to_list(), unsure.evidence(component="DN").height) == ([False], 0)
    assert (book.traits()["describes"].to_list(), book.evidence(component="DN").height) == ([True], 1)


def test_a_rejected_description_stays_out_when_a_later_analysis_marks_more_of_its_sentence():
    start, end = BOOK.evidence(component="DN").select("start", "end").row(0)
    rejected = BOOK.reject_evidence(start, end, "Giles", "DN")
    wider = BOOK.tables["predicates"].with_columns(start="mention")
    assert with_tables(BOOK, predicates=wider).evidence(component="DN")["text"].to_list() == ["Giles was grim"]
    assert with_tables(rejected, predicates=wider).evidence(component="DN").is_empty()


def test_a_trait_is_changed_in_one_action_that_outlives_a_new_name():
    changed = BOOK.change_trait(GRIM, "Giles", "attribute", to="Hester", negated=True).rename("Hester", "Hetty")
    assert changed.traits(word="grim").select("character", "negated").rows() == [("Hetty", True)]
    assert changed.corrections.height == 2


def test_a_trait_is_added_under_its_lemma_from_the_command_line(run, tmp_path):
    BOOK.save(tmp_path / "b.inquit", report=False)
    start = BOOK.text.index("shook")
    result = run("correct", tmp_path / "b.inquit", "add-trait", start, start + 5, "Hester", "Agent", "--negated", "yes")
    assert result.exit_code == 0
    added = inquit.load(tmp_path / "b.inquit").traits(word="shake")
    assert added.select("character", "role", "negated").rows() == [("Hester", "agent", True)]


def test_a_row_that_is_not_there_is_refused():
    with pytest.raises(UsageError, match="Hester has no trait"):
        BOOK.reject_trait(GRIM, "Hester", "attribute")


def test_a_book_stored_without_traits_finds_them_from_its_tokens(story):
    tables = story.analysis.tables
    older = Book(Analysis(tables.only(*(name for name in tables if name != "traits"))))
    assert older.characterisation().equals(story.characterisation())
    assert set(story.characterisation()["role"]) == {"agent", "patient", "attribute", "possession", "body"}


def test_booknlps_file_has_the_same_words_and_follows_corrections(story, tmp_path):
    first = story.traits(story.characters["name"][0], "agent").row(0, named=True)
    book = story.reject_trait(first["start"], first["character"], "agent")
    lead = json.loads(next(book.export("booknlp", tmp_path).glob("*.book")).read_bytes())["characters"][0]
    assert [use["w"] for use in lead["agent"]] == story.traits(first["character"], "agent")["text"].to_list()[1:]
