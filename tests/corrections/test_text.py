"""Corrections to quotations, evidence, passages and chapters."""

import pytest
from corrections.mill import meant, span, speakers

from inquit.errors import UsageError


def quotation(book, number):
    return book.quotations.filter(id=number).row(0, named=True)


def test_a_speaker_changes_every_count(book):
    fixed = book.set_speaker(1, "Ruth")
    row = quotation(fixed, 1)
    assert (row["speaker"], row["confidence"], row["source"]) == ("Ruth", 1, "person")
    assert [each["character"] for each in row["alternatives"]] == ["Ruth", "Hester"]
    assert (meant(fixed, "I", "I am cold"), meant(fixed, "she said")) == ("Ruth", "Ruth")
    assert fixed.network("discussion").has_edge("Ruth", "Giles")
    assert fixed.evidence("Hester", "C").is_empty()


def test_the_addressee_who_turns_out_to_speak_changes_places(book):
    assert quotation(book.set_speaker(4, "Giles"), 4)["addressees"] == ["Miss Vane"]


def test_many_at_once_and_unknown(book):
    assert speakers(book.set_speaker([1, 2], None))[:3] == [None, None, "Giles"]


def test_the_other_fields(book):
    answers = {"addressees": ["Ruth", "Hester"], "mentions": "Giles", "type": "Pronominal"}
    fixed = book.set_quotation(4, **answers, cue=span(book, "Miss Vane rose")).set_quotation(1, cue=None, addressees=[])
    fields = [quotation(fixed, 4)[field] for field in (*answers, "cue", "source")]
    assert fields == [["Ruth", "Hester"], ["Giles"], "pronominal", "Miss Vane rose", "model"]
    assert meant(fixed, "you", "Will you") == "Ruth"
    assert (quotation(fixed, 1)["cue"], quotation(fixed, 1)["addressees"]) == (None, [])


def test_confirming_changes_no_answer(book):
    fields = ["speaker", "addressees", "mentions", "type", "cue"]
    confirmed = book.confirm_quotation(range(1, 8))
    assert confirmed.quotations[fields].equals(book.quotations[fields])
    assert set(confirmed.quotations["source"]) == {"person"}


def test_added_speech_has_its_own_first_person_and_keeps_other_ids(book):
    added = book.add_quotation(span(book, "I watched them"), "Ruth")
    assert added.quotations["id"].to_list() == [1, 2, 8, 3, 4, 5, 6, 7]
    assert meant(added, "I", "I watched") == "Ruth"
    assert added.tables["quoted"].select("start", "end").rows() == [span(book, "I watched them")]


def test_removed_speech_becomes_narration(book):
    removed = book.remove_quotation(1)
    assert (removed.quotations["id"][0], meant(removed, "I", "I am cold")) == (2, "Narrator")


def test_a_quotation_is_cut_at_paragraphs_and_nests(book):
    start, end = span(book, "Nobody")[0], span(book, "Good day to you.”")[1]
    added = book.add_quotation([start, end])
    assert [book.text[s:e][:6] for s, e in quotation(added, 8)["parts"]] == ["Nobody", "Mrs. O", "“Good "]
    assert (quotation(added, 8)["depth"], quotation(added, 3)["depth"]) == (0, 1)
    assert quotation(added.remove_quotation(8), 3)["depth"] == 0


def test_resizing_keeps_the_answers(book):
    resized = book.set_speaker(2, "Ruth").resize_quotation(2, [span(book, "Then come in,")])
    assert [quotation(resized, 2)[field] for field in ("text", "speaker")] == ["Then come in,", "Ruth"]
    assert speakers(resized.set_speaker(2, "Hester"))[1] == "Hester"


def test_quotations_may_not_cross(book):
    with pytest.raises(UsageError, match="overlaps quotation 1"):
        book.add_quotation(span(book, "cold, Giles.” she"))


def test_evidence_edits_compose_and_follow_a_merge(book):
    def components(changed, name):
        return changed.evidence(name).filter(start=rose[0])["component"].to_list()

    rose = span(book, "rose")
    twice = book.relabel_evidence(*rose, "Miss Vane", "A", "i").relabel_evidence(*rose, "Miss Vane", "I", "DN")
    merged = twice.merge("Miss Vane", "Hester")
    assert components(merged, "Hester") == ["DN"]
    assert components(merged.reject_evidence(*rose, "Hester", "DN"), "Hester") == []
    assert components(book.add_evidence(*rose, "Ruth", "A"), "Ruth") == ["A"]
    back = book.reject_evidence(*rose, "Miss Vane", "A").add_evidence(*rose, "Miss Vane", "A")
    assert components(back, "Miss Vane") == ["A"]


@pytest.mark.parametrize(
    ("answers", "label", "ended_at"),
    [
        (["no"], "trash", "usable"),
        (["yes", "no"], "other", "set"),
        ([True] * 5 + [False], "other", "home"),
        (["yes"] * 6, "domestic", "home"),
        (["y", "y", "y", "I don't know"], "unsure", "indoors"),
    ],
)
def test_the_decision_tree(book, answers, label, ended_at):
    labelled = book.label_passage(*span(book, "Hester shut the gate."), answers=answers)
    assert labelled.log[-1]["answers"] == {"label": label, "ended_at": ended_at}
    assert labelled.tables["passage_labels"]["label"].to_list() == [label] * (label != "unsure")


def test_ground_truth_outranks_the_label_and_later_labels_cover_earlier(book):
    passage = book.passages().select("start", "end").row(0)
    labelled = book.label_passage(*passage, ground_truth="domestic").label_passage(*passage, "other")
    assert labelled.passages()["domestic"][0] == 1
    covered = labelled.label_passage(*span(book, "She feared"), "trash").tables["passage_labels"]
    assert covered["label"].to_list() == ["domestic", "trash", "domestic"]


def test_chapter_boundaries(book):
    def openings(changed):
        return [changed.text[start : start + 9] for start in changed.chapters["start"]]

    added = book.add_chapter(span(book, "the loft")[0], "The Loft")
    assert openings(added) == ["# The Mil", "I watched", "# The Wei", "# The Tow"]
    assert added.quotations["chapter"].to_list() == [1, 1, 3, 3, 3, 3, 4]
    assert added.chapters["words"].sum() == book.chapters["words"].sum()
    assert added.remove_chapter(2).chapters.equals(book.chapters)
    moved = book.move_chapter(3, span(book, "Thank you")[0])
    assert (openings(moved)[2], moved.chapters["title"][2]) == ("“Thank yo", "The Town")


@pytest.mark.parametrize(
    ("operation", "arguments", "message"),
    [
        ("set_speaker", {"ids": 99, "speaker": "Ruth"}, "no quotation 99"),
        ("set_speaker", {"ids": 10**30, "speaker": "Ruth"}, "no quotation"),
        ("set_speaker", {"ids": [[1]], "speaker": "Ruth"}, "no quotation"),
        ("set_quotation", {"ids": 1}, "Nothing was given"),
        ("set_quotation", {"ids": 1, "colour": "red"}, "no 'colour'"),
        ("set_quotation", {"ids": [1, 2], "cue": [12, 18]}, "one quotation"),
        ("add_quotation", {"parts": [30, 20]}, "no words"),
        ("add_quotation", {"parts": [2, 9]}, "not in the body"),
        ("add_quotation", {"parts": [[12, 30], [20, 40]]}, "overlap"),
        ("add_quotation", {"parts": [12, 10**6]}, "not an offset"),
        ("reject_evidence", {"start": 12, "end": 18, "character": "Ruth", "component": "N"}, "no N evidence"),
        ("label_passage", {"start": 12, "end": 30, "answers": ["yes", "yes"]}, "do not reach"),
        ("label_passage", {"start": 12, "end": 30, "answers": ["no"], "label": "other"}, "lead to trash"),
        ("label_passage", {"start": 12, "end": 30}, "No label"),
        ("add_chapter", {"start": 0}, "already begins"),
        ("move_chapter", {"chapter": 3, "start": 20}, "past the next"),
        ("remove_chapter", {"chapter": 1}, "none before"),
        ("undo", {}, "nothing to undo"),
    ],
)
def test_refusals(book, operation, arguments, message):
    with pytest.raises(UsageError, match=message):
        book.correct(operation, **arguments)
