import json
from pathlib import Path

import polars as pl
import pytest
from corrections.mill import cast, span, speakers

import inquit
from inquit.errors import UsageError

RELEASED = Path(__file__).parents[1] / "fixtures" / "format-1-consensus"


def says(book, name, **speaker_of):
    """`says(book, "Ann", q1="Ruth")`."""
    view = book.annotator(name)
    for quotation, speaker in speaker_of.items():
        view = view.set_speaker(int(quotation[1:]), speaker)
    return view.main


def marks(book, name, *marked, character="Hester"):
    view = book.annotator(name)
    for words, component in marked:
        view = view.add_evidence(*span(book, words), character, component)
    return view.main


def gold_speakers(book):
    return dict(book.gold().select("id", "speaker").iter_rows())


def still_open(book):
    return book.disagreements().filter(settled=False)["field"].to_list()


def settle(book, take):
    item, field = book.disagreements().filter(settled=False).select("item", "field").row(0)
    return book.settle(item, field, take)


def counted(book, component, chapter=1):
    return book.evidence().filter(component=component, chapter=chapter)["text"].to_list()


@pytest.fixture(scope="module")
def differing(book):
    return says(says(book, "Ann", q1="Ruth", q2="Ruth"), "Ben", q1="Ruth", q2="Giles")


@pytest.fixture(scope="module")
def settled(differing):
    return settle(differing, "Ben")


def test_what_is_agreed_is_the_consensus_and_follows_the_annotators(differing):
    assert gold_speakers(differing) == {1: "Ruth"}
    driven = says(differing.use_layer(), "Ann", q1="Giles")
    assert (gold_speakers(driven), speakers(driven)[0]) == ({}, "Hester")
    driven = says(driven, "Ben", q1="Giles")
    assert (gold_speakers(driven), speakers(driven)[0]) == ({1: "Giles"}, "Giles")


@pytest.mark.parametrize("name", ["Ann", "Ben", "Cy"])
def test_a_settled_difference_opens_when_its_answers_change(settled, name):
    changed = says(settled, name, q2="Hester")
    assert (still_open(changed), gold_speakers(changed)) == (["speaker"], {1: "Ruth"})
    assert gold_speakers(settle(changed, name))[2] == "Hester"
    assert gold_speakers(changed.annotator(name).undo().main)[2] == "Giles"


@pytest.mark.parametrize(
    "change",
    [
        lambda book: says(book, "Ann", q2="Ruth", q3="Hester"),
        lambda book: says(book, "Cy", q2="Giles"),
        lambda book: book.annotator("Ann").set_quotation(2, type="explicit").main,
        lambda book: book.annotator("Ann").rename("Ruth", "Ruth Vane").main,
        lambda book: says(book.rename("Ruth", "Ruth Vane"), "Ben", q3="Giles"),
    ],
)
def test_it_stays_settled_through_other_work(settled, change):
    assert (still_open(change(settled)), gold_speakers(change(settled))[2]) == ([], "Giles")


def test_an_earlier_change_that_arrives_later_opens_it_too(differing, tmp_path):
    says(differing, "Ben", q2="Hester").annotator("Ben").write_log(tmp_path / "ben.jsonl")
    assert still_open(settle(differing, "Ben").read_log(tmp_path / "ben.jsonl")) == ["speaker"]


def test_one_records_answers_lapse_singly(differing):
    overruled = differing.annotator("consensus").set_speaker([1, 2], "Hester").main
    assert gold_speakers(says(overruled, "Ann", q2="Giles")) == {1: "Hester", 2: "Giles"}


def test_a_later_correction_of_the_book_outranks_the_consensus_but_leaves_the_gold(differing):
    corrected = differing.use_layer().set_speaker(1, "Giles").rename("Hester", "Hester Lorne")
    corrected = says(corrected, "Ann", q3="Ruth")
    assert (speakers(corrected)[0], gold_speakers(corrected)) == ("Giles", {1: "Ruth"})


def test_somebody_whom_only_the_annotators_added_can_be_given_in_the_consensus(book):
    added = book.annotator("Ann").add_character("A boy").annotator("Ben").add_character("A boy")
    agreed = says(says(added, "Ann", q1="A boy"), "Ben", q1="A boy")
    answered = agreed.annotator("consensus").set_speaker(2, "A boy")
    assert gold_speakers(says(answered, "Ann", q1="Ruth")) == {2: "A boy"}


def test_what_one_annotator_alone_did_to_the_cast_is_not_agreed(differing):
    changed = differing.annotator("Ann").rename("Ruth", "Ruth Vane").set_gender("Giles", "female").use_layer().main
    assert (
        changed.characters.select("name", "gender")
        .sort("name")
        .equals(differing.characters.select("name", "gender").sort("name"))
    )


def test_a_correction_that_everyone_made_holds_while_the_casts_differ(book):
    merged = book.annotator("Ann").merge("Miss Vane", "Hester").annotator("Ben").merge("Miss Vane", "Hester")
    differing = merged.not_a_person("Millbrook").use_layer().main
    assert (still_open(differing), cast(differing)) == (["cast"], cast(book) - {"Miss Vane"})
    assert cast(settle(differing, "Ben")) == cast(book) - {"Miss Vane", "Millbrook"}


def test_the_consensus_reaches_a_colleague_whole(book, settled, tmp_path):
    sent = settled.annotator("consensus").write_log(tmp_path / "consensus.jsonl")
    assert gold_speakers(book.read_log(sent)) == {1: "Ruth", 2: "Giles"}


def test_a_damaged_decision_is_named_and_settles_nothing(settled):
    damaged = inquit.Book(settled.analysis, [*settled.log[:-1], settled.log[-1] | {"quotations": 3}])
    assert (still_open(damaged), len(damaged.misfits)) == (["speaker"], 1)


def test_a_quotation_that_one_annotator_found_comes_with_their_answers(differing):
    found = settle(differing, "Ann").annotator("Ben").add_quotation(span(differing, "Nobody stirred."), "Giles").main
    assert gold_speakers(settle(found, "Ben")) == {1: "Ruth", 2: "Ruth", 8: "Giles"}


def test_a_speaker_in_dispute_is_not_exported_as_unknown(differing):
    typed = differing.annotator("Ann").set_quotation(2, type="explicit")
    typed = typed.annotator("Ben").set_quotation(2, type="explicit").main
    assert speakers(typed.as_gold()) == ["Ruth"]


def test_a_label_of_ones_own_leaves_the_agreed_question(book):
    passage = span(book, "Nobody stirred.")
    labelled = book.annotator("Ann").label_passage(*passage, answers=["yes", "no"])
    labelled = labelled.annotator("Ben").label_passage(*passage, answers=["yes", "unsure"])
    gold = labelled.annotator("consensus").label_passage(*passage, "other").gold("passage")
    assert gold.select("label", "ended_at", "dialogue").rows() == [("other", "set", False)]


def test_marks_on_other_words_differ(book):
    assert still_open(marks(marks(book, "Ann", ("shut", "A")), "Ben", ("the gate", "A"))) == ["components"]


@pytest.mark.parametrize("names", [("Ann", "Ben"), ("Ben", "Ann")])
def test_the_fuller_of_two_matching_marks_is_taken(book, names):
    marked = marks(marks(book, names[0], ("shut", "A")), names[1], ("shut the gate", "A"))
    assert marked.gold("span")["text"].to_list() == ["shut the gate"]


def test_the_models_spans_go_from_a_chapter_that_two_have_marked(book):
    marked = marks(marks(book, "Ann", ("feared", "I")), "Ben", ("feared", "I")).use_layer()
    assert (counted(book, "I"), counted(marked, "I")) == (["feared", "watched"], ["feared"])
    assert counted(marked, "A") == counted(book, "A") != []
    rejected = marked.reject_evidence(*span(book, "feared"), "Hester", "I")
    assert counted(rejected, "I") == []


def test_a_mark_made_in_the_consensus_adds_to_agreed_ones_and_replaces_the_models(book):
    agreed = marks(marks(book, "Ann", ("shut", "A")), "Ben", ("shut", "A"))
    assert marks(agreed, "consensus", ("gate", "A")).gold("span")["text"].to_list() == ["shut", "gate"]
    differing = marks(marks(book, "Ann", ("shut", "A")), "Ben", ("the gate", "A"))
    assert counted(marks(differing, "consensus", ("gate", "A")).use_layer(), "A") == ["gate"]


def test_settling_again_takes_back_the_first_choice(book):
    differing = marks(marks(book, "Ann", ("shut", "A")), "Ben", ("the gate", "A"))
    item = differing.disagreements()["item"].item()
    resettled = differing.settle(item, "components", "Ann").settle(item, "components", "Ben").use_layer()
    assert counted(resettled, "A") == resettled.gold("span")["text"].to_list() == ["the gate"]


def test_the_models_spans_that_one_annotator_let_stand_are_a_difference(book):
    shown = book.annotator("Ann", hide_model=False).main
    marked = marks(marks(shown, "Ann", ("the rain", "I")), "Ben", ("the rain", "I"))
    assert marked.disagreements()["text"].to_list() == ["She feared the rain.", "I watched them from the loft."]


def test_words_count_once_however_they_were_selected(book):
    start, end = span(book, "I am cold, Giles.")
    assert counted(book.add_evidence(start - 1, end + 1, "Hester", "C"), "C") == counted(book, "C")
    assert counted(marks(book, "Ann", ("shut the gate", "A")).use_layer("Ann"), "A") == ["shut the gate"]


def test_who_has_seen_the_models_answers_is_never_blind_again(book):
    hidden_again = book.annotator("Ann", hide_model=False).annotator("Ann", hide_model=True)
    assert set(speakers(hidden_again)) == {None}
    assert hidden_again.annotators["hide_model"].to_list() == [False]


def test_one_annotator_makes_no_consensus(book):
    with pytest.raises(UsageError, match="needs two annotators"):
        says(book, "Ann", q1="Ruth").gold()


def test_an_agreed_cast_is_used_by_a_new_analysis(tmp_path):
    story = tmp_path / "story.txt"
    story.write_text('"Come in," said Hester Lorne.\n\n"No," said Miss Vane.\n\n' * 3, encoding="utf-8")
    book = inquit.analyze(story, threads=1)
    for name in ("Ann", "Ben"):
        book = book.annotator(name).merge("Miss Vane", "Hester Lorne")
    book.main.use_layer().save(tmp_path / "story.inquit", report=False)
    again = inquit.analyze(tmp_path / "story.inquit", threads=1)
    assert again.analysis.tables["used_characters"]["name"].to_list() == ["Hester Lorne"]


def test_the_first_releases_log_gives_the_gold_that_was_settled(book):
    """The log has the records of Accept, of settled differences, and of an answer given in the consensus."""
    opened = book.read_log(RELEASED / "log.jsonl")
    expected = json.loads((RELEASED / "gold.json").read_text(encoding="utf-8"))
    assert (opened.misfits, still_open(opened)) == ([], [])
    for kind in ("quotation", "passage", "span"):
        assert opened.gold(kind).select(pl.exclude("dialogue")).to_dicts() == expected[kind]
    assert (speakers(opened), sorted(cast(opened))) == (expected["speakers"], expected["cast"])
    assert gold_speakers(says(says(opened, "Ann", q2="Ruth"), "Ben", q2="Ruth"))[2] == "Ruth"
