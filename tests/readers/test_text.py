import re
import textwrap
import unicodedata

import pytest
from readers.books import PROSE, body, chapters, labelled, split, turns

from inquit.readers import read, read_string

LINE = "“Come in, Zoë,” said Hester."
PARAGRAPHS = [
    f"{PROSE} {PROSE} It was late.",
    '"Who is there?" asked Hester.',
    '"Only me."',
    f"{PROSE} Giles came in.",
] * 12


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "mac_roman", "utf-16", "utf-32"])
def test_encodings(tmp_path, encoding):
    path = tmp_path / "A B" / "Romans é" / "the weir.txt"
    path.parent.mkdir(parents=True)
    path.write_bytes(LINE.encode(encoding))
    document = read(path)
    assert document.tables.text == LINE
    assert turns(document) == [["Come in, Zoë,"]]
    assert document.metadata == {"title": "the weir"}


def test_one_bad_byte_does_not_spoil_utf8(opened):
    assert opened("a.txt", LINE.encode() + b" \xff").tables.text.startswith(LINE)


@pytest.mark.parametrize("odd", ["\xad", "\u2060", "\u200b"])
def test_untidy_utf8_is_still_utf8(opened, odd):
    assert opened("a.txt", odd.join(LINE)).tables.text == LINE


def test_a_name_has_one_spelling(opened):
    assert (
        opened("a.txt", unicodedata.normalize("NFD", LINE) + " Hes\u00adter ﬂed.").tables.text == LINE + " Hester fled."
    )


def test_garbled_punctuation_is_mended_or_reported(opened):
    assert opened("a.txt", LINE.encode().decode("mac_roman")).tables.text == LINE
    assert "garbled" in opened("a.txt", "â€œCome in,â€ said Hester. â€œSit.â€").warnings[-1]


@pytest.mark.parametrize("end", ["\r\n", "\r", "\r\r\n"])
def test_line_ends(opened, end):
    assert opened("a.txt", f"Hester{end}woke.{end}{end}Giles left.").tables.text == "Hester\nwoke.\n\nGiles left."


def test_a_string_is_left_as_it_is():
    text = "\ufeff Hes-\nter woke.\r\n\r\nGiles ﬂed. "
    document = read_string(text)
    assert document.tables.text == text
    assert len(body(document)) == 2


@pytest.mark.parametrize(
    "lay_out",
    [
        lambda paragraphs: "\n\n".join(paragraphs),
        lambda paragraphs: "\n".join(paragraphs),
        lambda paragraphs: "\n \n".join(textwrap.fill(p, 70) for p in paragraphs),
        lambda paragraphs: "\n".join(textwrap.fill(p, 70, initial_indent="    ") for p in paragraphs),
        lambda paragraphs: "\n".join(textwrap.fill(p, 70) for p in paragraphs),
        lambda paragraphs: "\n\n".join(textwrap.fill(p, 50) for p in paragraphs).replace("\n", "\n\n"),
    ],
    ids=["unwrapped", "a line each", "wrapped", "indented", "solid", "double-spaced"],
)
def test_layouts_give_the_same_paragraphs(opened, lay_out):
    document = opened("a.txt", lay_out(["CHAPTER I", *PARAGRAPHS, "CHAPTER II", *PARAGRAPHS]))
    assert [" ".join(paragraph.split()) for paragraph in body(document)] == PARAGRAPHS * 2
    assert len(chapters(document)) == 2


def test_a_text_with_no_line_breaks():
    text = "Hester shut the gate. " * 60_000
    assert split(text) == ["Hester shut the gate."] * 60_000
    assert any("No paragraphs" in warning for warning in read_string(text).warnings)


def test_ocr_hyphens_and_running_heads(opened):
    document = opened("a.txt", "Hes-\nter left the drawing-\nroom for the kit¬\n\n42 THE OLD MILL\n\nchen.")
    assert body(document) == ["Hester left the drawing-room for the kitchen."]
    assert labelled(document, "running head") == ["42 THE OLD MILL"]


def test_the_book_decides_its_own_hyphens(opened):
    document = opened("a.txt", "To-day the bedroom was cold. To-\nday she left the bed-\nroom.")
    assert body(document) == ["To-day the bedroom was cold. To-day she left the bedroom."]


def test_marks_repeated_on_every_line_are_dropped(opened):
    document = opened("a.txt", '" I will not sell the\n" mill to any man liv-\n" ing," said Hes-\nter.')
    assert turns(document) == [["I will not sell the\nmill to any man living,"]]


@pytest.mark.parametrize("head", ["{} THE OLD MILL", "The Old Mill {}", "{}\n\nTHE OLD MILL", "{}"])
def test_pages_of_ocr(opened, head):
    page = textwrap.fill(f"and so it was. {PROSE} {PROSE[:-1]}", 45)
    pages = [f"{head.format(n)}\n\n{page}" + f".\n\nCHAPTER {n // 15 + 1}\n\n{PROSE}" * (n == 15) for n in range(1, 31)]
    document = opened("a.txt", "\n\n".join(["CHAPTER 1", page.capitalize(), *pages]))
    assert chapters(document) == ["CHAPTER 1", "CHAPTER 2"]
    assert not re.search(r"\d|(?i:old mill)", " ".join(body(document)))
    assert " ".join(body(document)).count("wheel") == 63
