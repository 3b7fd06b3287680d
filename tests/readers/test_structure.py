import pytest
from readers.books import END, LONG, PROSE, START, body, chapters, labelled

from inquit.errors import InputError, UsageError
from inquit.readers import read_string


def book(*headings, text=LONG):
    return "\n\n\n".join(f"{heading}\n\n{text}" for heading in headings)


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_notice_between_the_markers_is_not_body(gap):
    notice = "[This etext is distributed under licence.\nDo not remove this notice.]"
    document = read_string(gap.join([START, "Hester woke.", notice, "Giles slept.", END]))
    assert body(document) == ["Hester woke.", "Giles slept."]
    assert labelled(document, "licence") == [START, notice, END]


def test_credits_and_captions_are_not_body():
    text = f"{START}\n\nProduced by Ann Example.\n\nCHAPTER I\n\n[Illustration: Giles at\nthe gate]\n\nHester woke."
    document = read_string(text)
    assert body(document) == ["Hester woke."]
    assert labelled(document, "caption") == ["[Illustration: Giles at\nthe gate]"]
    assert labelled(document, "front matter") == ["Produced by Ann Example."]


@pytest.mark.parametrize(
    "small_print",
    [
        "***START**THE SMALL PRINT!**FOR PUBLIC DOMAIN ETEXTS**START***\nWe have lawyers.\n\nYou may not sue.\n\n"
        "*END*THE SMALL PRINT! FOR PUBLIC DOMAIN ETEXTS*Ver.04.29.93*END*",
        "*END*THE SMALL PRINT! FOR PUBLIC DOMAIN ETEXTS*Ver.04.29.93*END*",
        "End of Project Gutenberg Etext of The Weir\n\nYou may not sue.",
    ],
)
def test_a_story_before_the_small_print_is_kept(small_print):
    header = (
        "The Project Gutenberg Etext of The Weir, by Ann Example\n\nCopyright laws are changing all over the world."
    )
    document = read_string(f"{header}\n\nHester woke.\n\nGiles slept.\n\n{small_print}\n")
    assert body(document) == ["Hester woke.", "Giles slept."]
    assert document.metadata == {"title": "The Weir", "author": "Ann Example"}


def test_small_print_before_the_story_is_set_aside():
    text = "Please read this.\n\n*END*THE SMALL PRINT! FOR PUBLIC DOMAIN ETEXTS*END*\n\nHester woke."
    assert body(read_string(text)) == ["Hester woke."]


def test_each_book_of_a_joined_file_is_kept():
    text = "\n\n".join(["Header.", START, "Hester woke.", END, "Licence.", START, "Giles slept.", END])
    assert body(read_string(text)) == ["Hester woke.", "Giles slept."]


def test_an_empty_body_is_never_a_success():
    with pytest.raises(InputError, match="no story"):
        read_string(f"{START}\n\n[Illustration]\n\n{END}")


def test_contents_are_not_chapters():
    document = read_string(
        "CONTENTS\n Chapter 1\n Chapter 2\n\n   Chapter 1\n\nHester woke.\n\n   Chapter 2\n\nGiles left."
    )
    assert chapters(document) == ["Chapter 1", "Chapter 2"]
    assert body(document) == ["Hester woke.", "Giles left."]


@pytest.mark.parametrize("summary", ["", "In which the mill is sold, and somebody is sorry for it.\n\n"])
def test_spaced_contents_with_no_heading_and_a_preface(summary):
    headings = ["CHAPTER I", "CHAPTER II", "CHAPTER III", "CHAPTER IV"]
    contents = "".join(f"{heading}\n\n{summary}" for heading in headings)
    document = read_string(f"{contents}PREFACE\n\nI thank my readers.\n\n{book(*headings)}")
    assert chapters(document) == headings
    assert "I thank my readers." not in body(document)


def test_an_entry_with_a_page_number_is_no_chapter():
    document = read_string(f"CHAPTER I. The Mill . . . 1\n\n{LONG[:1500]}\n\n{book('CHAPTER I', 'CHAPTER II')}")
    assert chapters(document) == ["CHAPTER I", "CHAPTER II"]


def test_a_publishers_list_is_not_story():
    document = read_string(book("I", "II") + "\n\nTHE TOWN. A novel, in cloth, 8vo.\n\nIt will please everybody.")
    assert len(body(document)) == 16


def test_chapters_in_books():
    document = read_string(
        "BOOK ONE\n\n1. The Mill\n\nHester woke.\n\n2. The Weir\n\nGiles left.\n\nBOOK TWO\n\n1. The Town\n\nRain fell."
    )
    assert chapters(document) == ["1. The Mill", "2. The Weir", "1. The Town"]
    assert chapters(document, "division") == ["BOOK ONE", "BOOK ONE", "BOOK TWO"]
    assert body(document) == ["Hester woke.", "Giles left.", "Rain fell."]


@pytest.mark.parametrize(
    "headings",
    [
        ("CHAPTER I.", "CHAPTER II.", "CHAPTER THE LAST."),
        ("Chapter Twenty", "Chapter Twenty-One", "Chapter Twenty-Two"),
        ("CHAP. I.", "CHAP. II.", "CHAP. III."),
        ("THE FIRST CHAPTER", "THE SECOND CHAPTER", "THE THIRD CHAPTER"),
        ("Chapter 1: In which the mill is sold", "Chapter 2: In which it rains", "Chapter 3: The end of it"),
        ("CHAPTER I", "II", "CHAPTER III"),
        ("CHAPTER I.", "CHAPTEE Il.", "CHAPTER III."),
        ("I", "II", "III"),
        ("1.", "2.", "3."),
        ("- 1 -", "- 2 -", "- 3 -"),
        ("One", "Two", "Three"),
        ("01 The Mill", "02 The Weir", "03 The Town"),
        ("1--A mill is sold", "2--It rains", "3--They go"),
        ("STAVE ONE", "STAVE TWO", "STAVE THREE"),
        ("LETTER I", "LETTER II", "LETTER III"),
        ("Part First", "Part Second", "Part Third"),
        ("THE MILL", "THE WEIR", "THE TOWN"),
        ("The Old Mill", "A Walk to the Weir", "Market Day"),
    ],
)
def test_heading_styles(headings):
    document = read_string(book(*headings))
    assert chapters(document) == list(headings)
    assert set(chapters(document, "kind")) == {"chapter"}
    assert len(body(document)) == 24


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_title_under_the_number(gap):
    document = read_string(book(f"CHAPTER I{gap}THE MILL", f"CHAPTER II{gap}_The Weir_"))
    assert chapters(document) == ["CHAPTER I. THE MILL", "CHAPTER II. The Weir"]


def test_a_heading_directly_above_its_text():
    document = read_string("BOOK I\nCHAPTER I\nHester woke.\n\nCHAPTER II\nGiles left.")
    assert body(document) == ["Hester woke.", "Giles left."]
    assert chapters(document, "division") == ["BOOK I", "BOOK I"]


def test_two_chance_numbers_are_no_series():
    assert len(chapters(read_string(f"{LONG}\n\n9 P.M.\n\n{LONG}\n\n10 P.M.\n\n{LONG}"))) == 1


def test_numbered_sections_are_not_chapters():
    document = read_string(book("CHAPTER I\n\nI", "II", "CHAPTER II\n\nI", "II", "III"))
    assert chapters(document) == ["CHAPTER I", "CHAPTER II"]
    assert len(labelled(document, "heading")) == 7


@pytest.mark.parametrize(
    "line",
    [
        "Chapter one of her life was over.",
        "1. Buy flour.\n\n2. Mend the gate.",
        "I.",
        "Part of her wished to stay.",
        "The end of the road was near.",
        "NO ADMITTANCE",
        "Contents of the box lay on the floor.",
        "Notes were passed from hand to hand.",
        "Introduction was needless.",
        "[She did not answer.]",
    ],
)
def test_story_that_looks_like_a_heading_ends_nothing(line):
    document = read_string(book("CHAPTER I", "CHAPTER II", text=f"{LONG}\n\n{line}\n\nHester woke.\n\n{LONG}"))
    assert len(chapters(document)) == 2
    assert body(document).count("Hester woke.") == 2
    assert line == "I." or line.split("\n")[0] in body(document)


def test_prologues_and_frame_letters_are_body_and_a_preface_is_not():
    text = "PREFACE\n\nI thank my readers.\n\n" + book("PROLOGUE", "Letter 1", "Chapter 1", "Chapter 2", "EPILOGUE")
    document = read_string(f"{text}\n\nTHE END\n\nPrinted for the author, and sold at the mill.")
    assert chapters(document, "kind") == ["prologue", "letter", "chapter", "chapter", "epilogue"]
    assert chapters(document, "chapter") == [1, 2, 3, 4, 5]
    assert len(body(document)) == 40


def test_story_outside_any_chapter_is_kept():
    tale = "\n\n".join([f'"Come in," said Hester. {PROSE}'] * 30)
    document = read_string(f"{LONG}\n\n{book('I', 'II', 'III')}\n\nTHE END\n\nANOTHER TALE\n\n{tale}")
    assert chapters(document, "kind") == ["prologue", "chapter", "chapter", "chapter", "section"]


def test_a_preface_does_not_swallow_an_undivided_story():
    assert len(body(read_string(f"PREFACE\n\n{LONG}"))) == 8


def test_writers_of_chapters_come_through():
    document = read_string("Ruth Vane's Journal\n\nI woke early.\n\nGiles Orme's Narrative\n\nI slept late.")
    assert chapters(document) == ["Ruth Vane's Journal", "Giles Orme's Narrative"]


def test_writers_inside_a_chapter_are_headings():
    document = read_string(
        book("CHAPTER I", "_Ruth Vane's Journal._", "_Letter, Giles Orme to Ruth Vane._", "CHAPTER II")
    )
    assert labelled(document, "heading")[1:3] == ["_Ruth Vane's Journal._", "_Letter, Giles Orme to Ruth Vane._"]
    assert len(chapters(document)) == 2


def test_mottoes_footnotes_and_separators():
    text = f"   The wheel goes round,\n   The corn is ground.\n\nHester woke.[1]\n\n[1] At six.\n\n* * *\n\n{LONG}"
    document = read_string(book("I", "II", "III", text=text))
    assert [len(labelled(document, kind)) for kind in ("epigraph", "note", "separator")] == [3, 3, 3]


def test_a_text_without_headings_is_one_chapter_with_a_warning():
    document = read_string("Hester woke.")
    assert document.tables["chapters"].select("chapter", "start", "end").rows() == [(1, 0, 12)]
    assert "No chapter headings" in document.warnings[0]


@pytest.mark.parametrize("text", ["Hester Vane.", "Yes", "I", '"Go!"', "THE END", "Hester\n\nGiles left."])
def test_the_shortest_texts_are_accepted(text):
    assert body(read_string(text))[-1] == text.split("\n")[-1]


@pytest.mark.parametrize("opening", ["", "CHAPTER I\n\n", f"{START}\n\n"])
@pytest.mark.parametrize(
    "line",
    ["Hester saw Giles.", "Mr. Giles Orme met Ruth Vane.", "Prepared by habit, she rose.", "By Monday he had gone."],
)
def test_a_short_first_sentence_is_no_title(opening, line):
    assert body(read_string(f"{opening}{line}\n\nRain fell.")) == [line, "Rain fell."]


@pytest.mark.parametrize("line", ["NOTES", "The transcriber of this tale is old.", "[Illustration: The mill"])
def test_no_stray_line_takes_the_rest_of_the_story(line):
    assert body(read_string(f"Hester woke.\n\n{line}\n\n{LONG}\n\nGiles left.]"))[-9:-1] == LONG.split("\n\n")


def test_a_short_last_part_is_kept():
    assert body(read_string(book("PART ONE\n\nI", "II", "III") + "\n\n\nPART TWO\n\nRain fell."))[-1] == "Rain fell."


def test_a_pattern_overrides_the_finder():
    text = "Day 1\nHester woke.\n\nCHAPTER I\n\nShe rose.\n\nDay 2\n\nGiles left."
    assert chapters(read_string(text, chapters=r"^Day \d")) == ["Day 1", "Day 2"]
    with pytest.raises(InputError, match="matches"):
        read_string(text, chapters="^Night")
    with pytest.raises(UsageError, match="not a regular expression"):
        read_string(text, chapters="(")


def test_a_release_date_is_no_year():
    header = "Title: The Weir\n\nAuthor: Ann Example\n\nRelease Date: March 1, 2004 [EBook #1]\n\n"
    assert read_string(f"{header}{START}\n\nHester woke.").metadata == {"title": "The Weir", "author": "Ann Example"}


@pytest.mark.parametrize(
    ("page", "year"),
    [("(1853)", 1853), ("1853", 1853), ("First published in 1853", 1853), ("LONDON: ORME AND SON\n\n1905", None)],
)
def test_the_title_page(page, year):
    found = read_string(f"THE WEIR\n\nby\n\nAnn Example\n\n{page}\n\n{book('Chapter 1', 'Chapter 2')}").metadata
    assert (found["title"], found["author"], found.get("year")) == ("THE WEIR", "Ann Example", year)
