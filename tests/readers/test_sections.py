"""Breaks inside a chapter, in every format."""

import textwrap

import pytest
from readers.books import (
    LONG,
    SCENES,
    STORY,
    body,
    chapters,
    docx,
    flat,
    headed,
    pdf,
    section_openings,
    tagged,
    tei,
    word_paragraph,
)

from inquit.readers import read_string

OPENINGS = ["Hester", "Giles", "In"]


@pytest.mark.parametrize("mark", ["* * *\n\n", "#\n\n", "-----\n\n", "⁂\n\n", "~xXx~\n\n", "oOo\n\n", "\n\n"])
@pytest.mark.parametrize("name", ["a.txt", "a.md"])
def test_typed_breaks(opened, name, mark):
    document = opened(name, headed(["Chapter 1\n\n", mark, mark]))
    assert section_openings(document) == OPENINGS
    assert body(document) == STORY
    assert chapters(document) == ["Chapter 1"]


def test_a_blank_line_among_indented_paragraphs():
    text = headed(["Chapter 1\n\n", "\n", "\n"], lambda words: f"   {textwrap.fill(words, 50)}\n")
    assert section_openings(read_string(text)) == OPENINGS


@pytest.mark.parametrize(
    "mark",
    [
        "<hr>",
        "<p>&nbsp;</p>",
        "<br><br><br>",
        '<div class="scene-break"></div>',
        '<img src="a.png" alt="* * *">',
        "<p>•</p>",
    ],
)
def test_html_breaks(opened, mark):
    document = opened("a.html", headed(["<h1>Chapter 1</h1><hr>", mark, mark], tagged) + "<hr>")
    assert section_openings(document) == OPENINGS
    assert document.tables["structure"]["kind"].to_list() == ["heading", "separator", "separator"]


def test_a_margin_is_a_break(opened):
    page = headed(["<h1>Chapter 1</h1>", "", ""], tagged).replace("<p>Giles", '<p class="x">Giles')
    rules = "<html><style>p {margin: 1em 0} .x {margin-top: 36pt}</style>"
    assert section_openings(opened("a.html", rules + page)) == OPENINGS[:2]


@pytest.mark.parametrize(
    "mark", ["<w:p/>", word_paragraph("#"), word_paragraph("", look='<w:pBdr><w:bottom w:val="single"/></w:pBdr>')]
)
@pytest.mark.parametrize("spacing", ["", "<w:p/>"])
def test_word_breaks(opened, mark, spacing):
    content = headed([word_paragraph("Chapter 1"), mark, mark], lambda words: word_paragraph(words) + spacing)
    assert section_openings(opened("a.docx", docx(content))) == OPENINGS


@pytest.mark.parametrize(
    "mark", ['<milestone unit="section"/>', '<space dim="vertical"/>', '</div><div type="section">']
)
def test_tei_breaks(opened, mark):
    content = f'<body><div type="chapter"><div>{headed(["", mark, mark], tagged)}</div></div></body>'
    assert section_openings(opened("a.xml", tei(content))) == OPENINGS


def test_a_gap_in_a_pdf(opened):
    pytest.importorskip("pypdfium2")
    lines = ["Chapter 1"]
    for scene in SCENES:
        lines += ["", *(line for words in scene for line in textwrap.wrap(words, 60, initial_indent=" "))]
    document = opened("a.pdf", pdf([lines]))
    assert flat(document) == STORY
    assert section_openings(document) == OPENINGS


@pytest.mark.parametrize("inset", ["    The wheel goes round,\n    The race runs brown.", "“RUTH VANE.”", "]"])
def test_the_space_round_an_inset_is_no_break(inset):
    assert len(section_openings(read_string(f"{LONG}\n\n\n{inset}\n\n\n{LONG}"))) == 1


def test_a_book_with_no_chapters_has_its_sections_as_units():
    document = read_string(headed(["", "* * *\n\n", "\n"]))
    assert chapters(document, "kind") == ["section"] * 3
    assert [document.tables.text[start:].split()[0] for start in chapters(document, "start")] == OPENINGS
    assert "3 sections" in document.warnings[0]
