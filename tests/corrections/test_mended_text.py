"""A correction stays in place when the user mends a word of the text and analyses it again."""

import re

import pytest
from builder import build
from corrections.mill import speakers

from inquit.book import Book

SPEECHES = [
    "Yes.",
    "I doubt it.",
    "The ferry will not cross tonight, whatever the miller may have promised your father.",
]


def story(speeches, preface=""):
    said = [
        f"{{Ruth: {speech}}} {tag}"
        for speech, tag in zip(speeches, ("she said at last.", "came the answer.", "was all."), strict=True)
        if speech
    ]
    return build(
        f"{preface}[Ruth] and [Giles] stood on the landing.\n\n" + "\n\n".join(said) + "\n\nThe lamp went out."
    )


def mendings():
    for number, speech in enumerate(SPEECHES):
        for word in re.finditer(r"\w+", speech):
            for mended in (f"{word[0]}e", f"t{word[0][1:]}", "nevertheless"):
                yield number, speech[: word.start()] + mended + speech[word.end() :]


@pytest.mark.parametrize("preface", ["", "A long preface has been added. " * 10], ids=["in place", "shifted"])
def test_an_answer_survives_the_mending_of_any_one_word(preface):
    corrections = [story(SPEECHES).set_speaker(number, "Giles").log for number in (1, 2, 3)]
    for number, speech in mendings():
        mended = story([*SPEECHES[:number], speech, *SPEECHES[number + 1 :]], preface)
        expected = ["Giles" if place == number else "Ruth" for place in range(3)]
        assert speakers(Book(mended.analysis, corrections[number])) == expected, speech


def test_an_added_quotation_takes_in_the_whole_of_a_mended_word():
    book = story(SPEECHES)
    start = book.text.index("The lamp")
    added = book.add_quotation([start, len(book.text)])
    mended = build(
        f"[Ruth] and [Giles] stood on the landing.\n\n{{Ruth: {SPEECHES[2]}}} was all.\n\nThen lamp went out."
    )
    assert Book(mended.analysis, added.log).quotations["text"][-1] == "Then lamp went out."


def test_a_deleted_reply_is_not_taken_for_one_like_it():
    replies = [
        "What is it that you call it?",
        "An illusion.",
        "Religion?",
        "I trust you.",
        "I wish I could trust myself.",
    ]
    markup = [f"{{Ruth: {reply}}}" for reply in replies]
    whole = build("\n\n".join(["[Ruth] met [Giles].", *markup]))
    for number in range(len(replies)):
        shortened = build("\n\n".join(["[Ruth] met [Giles].", *markup[:number], *markup[number + 1 :]]))
        assert "Giles" not in speakers(Book(shortened.analysis, whole.set_speaker(number + 1, "Giles").log))


@pytest.mark.parametrize("number", range(3))
def test_the_answer_for_a_deleted_quotation_falls_on_no_other(number):
    corrected = story(SPEECHES).set_speaker(number + 1, "Giles")
    shortened = Book(story([*SPEECHES[:number], None, *SPEECHES[number + 1 :]]).analysis, corrected.log)
    assert (speakers(shortened), len(shortened.misfits)) == (["Ruth", "Ruth"], 1)
