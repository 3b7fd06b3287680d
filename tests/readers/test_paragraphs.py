"""Layouts in which blank lines or <p> elements do not show the paragraphs."""

import textwrap
from html import escape
from itertools import zip_longest

import pytest
from readers.books import (
    LONG,
    SCENES,
    STORY,
    body,
    chapters,
    docx,
    epub,
    flat,
    headed,
    labelled,
    pdf,
    tagged,
    word_paragraph,
)

HEADINGS = ["CHAPTER 1", "CHAPTER 2", "CHAPTER 3"]


@pytest.mark.parametrize("indent", ["  ", "     ", "\t", ""])
@pytest.mark.parametrize("width", [45, 500])
def test_blank_lines_only_round_the_headings(opened, indent, width):
    text = headed([f"\n\n{heading}\n\n" for heading in HEADINGS], lambda p: f"{indent}{textwrap.fill(p, width)}\n")
    document = opened("a.txt", text)
    assert flat(document) == STORY
    assert chapters(document) == HEADINGS


def test_verse_stays_whole_in_an_ordinary_book(opened):
    verse = "The wheel goes round.\n    The race runs brown.\nThe corn is ground.\n    The sun goes down."
    assert verse in body(opened("a.txt", f"{LONG}\n\n{verse}\n\n{LONG}"))


@pytest.mark.parametrize(
    ("name", "heading", "paragraph"),
    [("a.html", "<h3>{}</h3>", "{}<br>\n"), ("a.md", "\n## {}\n\n", "{}\n"), ("a.md", "\n## {}\n\n", "{}  \n")],
)
def test_a_single_line_break_ends_a_paragraph(opened, name, heading, paragraph):
    assert body(opened(name, headed(map(heading.format, HEADINGS), paragraph.format))) == STORY


def test_wrapped_markdown_keeps_its_paragraphs(opened):
    assert body(opened("a.md", "\n\n".join(textwrap.fill(paragraph, 40) for paragraph in STORY))) == STORY


@pytest.mark.parametrize("form", ["epub", "html", "docx"])
def test_a_paragraph_for_each_printed_line(opened, form):
    lines = []
    for heading, scene in zip(HEADINGS, SCENES, strict=True):
        lines += [heading, *(line for paragraph in scene for line in textwrap.wrap(paragraph, 33))]
    page = "".join(map(tagged, lines))
    content = {"epub": epub({"a": page}), "html": page, "docx": docx("".join(map(word_paragraph, lines)))}
    document = opened(f"a.{form}", content[form])
    assert flat(document) == STORY
    assert chapters(document) == HEADINGS


def test_running_heads_in_an_epub_made_from_a_pdf(opened):
    lines = textwrap.wrap(" ".join(LONG.split()), 50)
    pages = [["THE OLD MILL", *lines[at : at + 12], str(at // 12 + 1)] for at in range(0, len(lines), 12)]
    document = opened("a.epub", epub({"a": "".join(tagged(line) for page in pages for line in page)}))
    assert " ".join(flat(document)) == " ".join(lines)
    assert labelled(document, "running head")


def test_a_pdf_in_two_columns(opened):
    pytest.importorskip("pypdfium2")
    lines = [line for paragraph in STORY for line in textwrap.wrap(paragraph, 44, initial_indent=" ")]
    rows = [f"{left}|{right}" for left, right in zip_longest(lines[:9], lines[9:], fillvalue="")]
    document = opened("a.pdf", pdf([["CHAPTER 1", "", *rows, "", "", "|1"], ["CHAPTER 2", "", *rows, "", "", "|2"]]))
    assert flat(document) == STORY * 2
    assert chapters(document) == HEADINGS[:2]


def test_entities_left_in_a_plain_text(opened):
    text = "\n\n".join(STORY)
    damaged = escape(text.replace("“", '"')).replace("”", "&amp;#8221;")
    assert opened("a.txt", damaged).tables.text == text.replace("“", '"')


def test_an_ampersand_is_no_entity(opened):
    text = "Orme &amp; Son sold flour, bran, &c; and meal."
    assert opened("a.txt", text).tables.text == text
