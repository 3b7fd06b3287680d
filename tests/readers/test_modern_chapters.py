"""Chapters as manuscripts, serials and commercial e-books show them."""

import pytest
from readers.books import (
    SCENES,
    STORY,
    TITLES,
    body,
    chapters,
    docx,
    epub,
    headed,
    labelled,
    tagged,
    word_paragraph,
    word_xml,
)

from inquit.readers import read_string

CENTRED = '<w:jc w:val="center"/>'
NEW_PAGE = '<w:p><w:r><w:br w:type="page"/></w:r></w:p>'
LISTED = '<w:numPr><w:ilvl w:val="0"/><w:numId w:val="4"/></w:numPr>'


def plain(*headings):
    return read_string(headed(f"{heading}\n\n" for heading in headings))


def word_numbering(style, pattern, start=1):
    level = f'<w:start w:val="{start}"/><w:numFmt w:val="{style}"/><w:lvlText w:val="{pattern}"/>'
    definition = f'<w:abstractNum w:abstractNumId="2"><w:lvl w:ilvl="0">{level}</w:lvl></w:abstractNum>'
    return {
        "word/numbering.xml": word_xml(
            "numbering", f'{definition}<w:num w:numId="4"><w:abstractNumId w:val="2"/></w:num>'
        )
    }


@pytest.mark.parametrize(
    ("numbering", "titles", "expected"),
    [
        (("upperRoman", "CHAPTER %1", 3), [""] * 3, ["CHAPTER III", "CHAPTER IV", "CHAPTER V"]),
        (
            ("cardinalText", "Chapter %1"),
            TITLES,
            ["Chapter One. The Lamp", "Chapter Two. Midnight", "Chapter Three. Low Water"],
        ),
        (("decimal", "%1."), TITLES, ["1. The Lamp", "2. Midnight", "3. Low Water"]),
    ],
)
def test_headings_that_word_numbers(opened, numbering, titles, expected):
    content = headed([word_paragraph(title, "Heading1", LISTED) for title in titles], word_paragraph)
    document = opened("a.docx", docx(content, word_numbering(*numbering)))
    assert chapters(document) == expected
    assert body(document) == STORY


def test_a_numbered_list_is_no_series_of_chapters(opened):
    content = "".join(word_paragraph(words, look=LISTED) for words in STORY)
    assert chapters(opened("a.docx", docx(content, word_numbering("decimal", "%1.")))) == [None]


@pytest.mark.parametrize(
    "heading",
    [
        lambda title: NEW_PAGE + word_paragraph(title.lower(), look=CENTRED),
        lambda title: word_paragraph(title.lower(), font="<w:b/>"),
        lambda title: word_paragraph(title.lower(), "Mine"),
        lambda title: word_paragraph(title.lower(), look='<w:outlineLvl w:val="0"/>'),
    ],
    ids=["centred on a new page", "bold", "based on a heading", "outline level"],
)
def test_word_headings_shown_by_formatting(opened, heading):
    styles = '<w:style w:styleId="Mine"><w:name w:val="Opening"/><w:basedOn w:val="Kop2"/></w:style>'
    styles += '<w:style w:styleId="Kop2"><w:name w:val="heading 2"/><w:basedOn w:val="Mine"/></w:style>'
    content = headed(map(heading, TITLES), word_paragraph)
    document = opened("a.docx", docx(content, {"word/styles.xml": word_xml("styles", styles)}))
    assert chapters(document) == [title.lower() for title in TITLES]
    assert body(document) == STORY


@pytest.mark.parametrize(
    "heading",
    [
        "<p><strong>{}</strong></p>",
        '<p class="opener">{}</p>',
        '<p align="center">{}</p>',
        '<h2><img src="a.png" alt="{}"></h2>',
        '<h2 hidden>{}</h2><img src="a.png">',
    ],
)
def test_html_headings_shown_by_formatting(opened, heading):
    page = "<html><style>p.opener { font-weight: 700 }</style>" + headed(map(heading.format, TITLES), tagged)
    document = opened("a.html", page)
    assert chapters(document) == TITLES
    assert body(document) == STORY


@pytest.mark.parametrize("heading", ["**{}**", "{}", "# {}"])
def test_titles_typed_in_a_plain_text(heading):
    assert chapters(plain(*map(heading.format, TITLES))) == TITLES


def test_pictures_take_their_titles_from_the_contents(opened):
    labels = {"p": "Prologue", "a": "One: Midnight", "b": "Two: Low Water", "z": "Acknowledgements"}
    points = "".join(
        f'<navPoint><navLabel><text>{label}</text></navLabel><content src="{key}%20.xhtml"/></navPoint>'
        for key, label in labels.items()
    )
    scenes = [*SCENES, ["My thanks go to the miller, who let me watch."]]
    pages = {key: '<img src="x.png"/>' + "".join(map(tagged, scene)) for key, scene in zip(labels, scenes, strict=True)}
    document = opened("a.epub", epub({"nav": f"<navMap>{points}</navMap>"} | pages))
    assert chapters(document) == ["Prologue", "One: Midnight", "Two: Low Water"]
    assert chapters(document, "kind") == ["prologue", "chapter", "chapter"]
    assert body(document) == STORY


def test_names_as_headings_and_labels():
    assert chapters(plain("Hester", "Giles", "Hester")) == ["Hester", "Giles", "Hester"]
    text = "Chapter 1\n\n" + headed(["Hester's POV\n\n", "(POV: Giles)\n\n", "~ Ruth's point of view ~\n\n"])
    assert body(read_string(text)) == STORY
    turns = headed(["Hester\n\n", "Giles\n\n", "Hester\n\n"]) + headed(["Giles\n\n", "Hester\n\n", "Giles\n\n"])
    document = read_string(f"Chapter 1\n\n{turns}Chapter 2\n\n{turns}")
    assert body(document) == STORY * 4
    assert labelled(document, "heading").count("Giles") == 6


@pytest.mark.parametrize("extra", ["INTERLUDE II", "Side Story: The Mare", "Intermission", "Bonus Chapter - Midnight"])
def test_an_interlude_is_a_unit(extra):
    document = plain("Chapter One", extra, "Chapter Two")
    assert chapters(document) == ["Chapter One", extra, "Chapter Two"]
    assert chapters(document, "kind") == ["chapter", "interlude", "chapter"]


def test_an_extra_at_the_end_and_a_half_chapter():
    assert chapters(plain("Chapter 1", "Chapter 1.5", "Extra: The Trap")) == [
        "Chapter 1",
        "Chapter 1.5",
        "Extra: The Trap",
    ]


def test_a_chapter_that_is_called_an_interlude():
    assert chapters(plain("Chapter 1", "Chapter 2\n\nAn Interlude", "Chapter 3"))[1] == "Chapter 2. An Interlude"


@pytest.mark.parametrize(
    "headings", [["1.1", "2.1", "2.2"], ["High Water 1.01", "High Water 1.02", "Ebb 2.01: The Trap"]]
)
def test_numbers_with_a_point(headings):
    assert chapters(plain(*headings)) == headings


@pytest.mark.parametrize(
    ("name", "links"),
    [
        ("a.md", "[Chapter 1](one.md) · [Chapter 3](three.md)"),
        ("a.txt", "<< Previous Chapter | Table of Contents | Next Chapter >>"),
        ("a.txt", "Chapter 1 | Index | Chapter 3"),
        ("a.txt", "Next Chapter"),
    ],
)
def test_links_between_chapters(opened, name, links):
    document = opened(name, headed(f"{links}\n\nChapter {number}\n\n" for number in (1, 2, 3)))
    assert chapters(document) == ["Chapter 1", "Chapter 2", "Chapter 3"]
    assert body(document) == STORY


@pytest.mark.parametrize(("sort", "opening"), [("toc", "Contents"), ("title-page", "THE WEIR")])
def test_a_page_that_the_guide_names_may_hold_chapters(opened, sort, opening):
    page = f"<h1>{opening}</h1>" + headed([f"<h2>Chapter {number}</h2>" for number in "I II III".split()], tagged)
    pages = {"a": page, "b": tagged("It was printed at the sign of the eel.")}
    guide = f'<reference type="{sort}" href="text/a%20.xhtml"/><reference type="colophon" href="text/b%20.xhtml"/>'
    document = opened("a.epub", epub(pages, guide=guide))
    assert len(chapters(document)) == 3
    assert body(document) == STORY


@pytest.mark.parametrize("headings", [["Chapter 1", "Chapter 2", "Chapter 3"], ["", "#", "#"]])
def test_the_title_page_of_a_manuscript(opened, headings):
    page = ["Ann Example", "4 Mill lane", "ann@example.org", "Approx. 82,500 words", "THE WEIR", "by Ann Example"]
    content = "".join(map(word_paragraph, page)) + headed(map(word_paragraph, headings), word_paragraph)
    document = opened("a.docx", docx(content))
    assert body(document) == STORY
    assert document.metadata == {"title": "THE WEIR", "author": "Ann Example"}
