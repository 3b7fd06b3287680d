"""Chapters by the labels that a book gives them."""

import pytest

from inquit.core.schemas import make
from inquit.core.tables import Tables
from inquit.errors import UsageError
from inquit.measures.chapter_labels import chapter_labels, chapters_by_label
from inquit.measures.selection import select


def book(*units):
    """Each unit is a title, or a kind, a title and a division."""
    rows = [("chapter", unit, None) if not isinstance(unit, tuple) else unit for unit in units]
    keys = ("kind", "title", "division")
    chapters = [dict(zip(keys, row, strict=True), chapter=n, start=n, end=n + 1) for n, row in enumerate(rows, 1)]
    return Tables("", {"chapters": make("chapters", chapters)})


SHIFTED = book(
    ("prologue", "PROLOGUE. THE FLOOD", None), "CHAPTER I. The Mill", "CHAPTER II", "Chapter III: Rain, at Last"
)
VOLUMES = book(
    *[("chapter", f"Chapter {number}", "BOOK THE FIRST. SOWING, AND RAIN") for number in (1, 2)],
    *[("chapter", f"Chapter {number}", "BOOK THE SECOND") for number in (1, 2, 3)],
)
SERIAL = book("Salt 1.1", "Salt 1.2", ("interlude", "Interlude: Ruth", None), "Wind 2.1")


@pytest.mark.parametrize(
    ("tables", "labels"),
    [
        (SHIFTED, ["Prologue", "Chapter I", "Chapter II", "Chapter III"]),
        (
            VOLUMES,
            ["Book 1: Chapter 1", "Book 1: Chapter 2", "Book 2: Chapter 1", "Book 2: Chapter 2", "Book 2: Chapter 3"],
        ),
        (SERIAL, ["Salt 1.1", "Salt 1.2", "Interlude", "Wind 2.1"]),
        (book("RUTH", "THE END OF THE LANE", "RUTH"), ["Ruth", "The End of the Lane", "Ruth (2)"]),
        (book(("prologue", None, None), None, None), ["Prologue", "Chapter 1", "Chapter 2"]),
        (book("IV. The Mill", None, "TWENTY-ONE"), ["Chapter IV", "Chapter IV (2)", "Chapter Twenty-One"]),
        (book("I", "II", "I", "II", "III"), [f"Chapter {name}" for name in ("I", "II", "I (2)", "II (2)", "III (2)")]),
        (book("STAVE ONE", ("letter", "Letter 2", None)), ["Stave One", "Letter 2"]),
    ],
)
def test_labels_and_each_chooses_its_chapter(tables, labels):
    assert list(map(str, chapter_labels(tables).values())) == labels
    assert [select(tables, label).chapters for label in labels] == [(n,) for n in range(1, len(labels) + 1)]


@pytest.mark.parametrize(
    ("tables", "typed", "keys"),
    [
        (SHIFTED, "2-3", (2, 3)),
        (SHIFTED, "ii-iii", (3, 4)),
        (SHIFTED, "ch. 1-2", (2, 3)),
        (SHIFTED, "prologue to Chapter One, III", (1, 2, 4)),
        (SHIFTED, "rain, at last", (4,)),
        (VOLUMES, "Book II", (3, 4, 5)),
        (VOLUMES, "book 2 chapter 2-3", (4, 5)),
        (VOLUMES, "Chapter 3", (5,)),
        (SERIAL, "1.2-2.1", (2, 3, 4)),
    ],
)
def test_choosing_by_label(tables, typed, keys):
    assert select(tables, typed).chapters == keys


@pytest.mark.parametrize(
    ("typed", "message"), [("Chapter 1", "Book 2: Chapter 1"), ("IX", "does not name"), ("III-I", "called")]
)
def test_a_label_that_names_no_one_chapter(typed, message):
    with pytest.raises(UsageError, match=message):
        select(VOLUMES, typed)


def test_captions():
    assert chapters_by_label(SHIFTED, [2, 3, 4]) == "chapters I–III"
    assert chapters_by_label(SHIFTED, [1, 2, 4]) == "Prologue to Chapter I, Chapter III"
