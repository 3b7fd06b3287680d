"""What is not the story: authors' notes, teasers, hidden text, and rejected changes and readings."""

import pytest
from readers.books import (
    LONG,
    STORY,
    body,
    chapters,
    docx,
    epub,
    headed,
    labelled,
    tagged,
    tei,
    word_paragraph,
    word_xml,
)

from inquit.readers import read_string

HEADINGS = ["Chapter 1", "Chapter 2", "Chapter 3"]
BOOK = headed(f"{heading}\n\n" for heading in HEADINGS)


@pytest.mark.parametrize(
    "note",
    [
        "AN: Sorry for the wait, my cat was ill.",
        "(Author's note - this one fought me.)",
        "**A/N:** Back again.\n\nMy cat is better now.\n\n* * *",
        "Author's Note\n\nI have never seen a mill.",
        "Notes:\n\nFor my sister.",
        "A/N: Back again.\n\nThanks to all of you who left reviews!",
        "Disclaimer: I own none of them.",
        "A/N: Two things.\n\nI asked her, and “Go on,” she said.\n\nEnd of A/N",
    ],
)
@pytest.mark.parametrize("place", ["head", "foot"])
def test_authors_notes(note, place):
    if place == "head":
        text = headed(f"{heading}\n\n{note}\n\n" for heading in HEADINGS)
    else:
        text = BOOK.replace("Chapter 2", f"{note}\n\nChapter 2") + note
    document = read_string(text)
    assert body(document) == STORY
    assert chapters(document) == HEADINGS


def test_a_note_inside_a_paragraph():
    document = read_string("Hester lit the lamp. (A/N: it is an oil lamp) The lane was empty.")
    assert body(document) == ["Hester lit the lamp.", "The lane was empty."]


def test_a_note_does_not_take_a_first_scene_without_speech():
    assert len(body(read_string(f"Chapter 1\n\nA/N: Enjoy!\n\n{LONG}\n\n* * *\n\n{LONG}"))) == 16


def test_the_page_of_an_archive_of_fan_fiction(opened):
    note = '<div class="end notes module"><h3>Notes:</h3><blockquote><p>I blame Ann.</p></blockquote></div>'
    opening = '<div class="userstuff module"><h3 class="landmark heading">Chapter Text</h3>'
    page = headed([f"</div>{note}<h3>{heading}</h3>{note}{opening}" for heading in HEADINGS], tagged)
    document = opened("a.html", f"<div>{page}</div>{note}")
    assert body(document) == STORY
    assert chapters(document) == HEADINGS


@pytest.mark.parametrize(
    "opening",
    [
        "Turn the page for an excerpt from Ann Example's next novel.\n\nChapter 1",
        "SPECIAL PREVIEW\n\nTHE FORGE\n\nPrologue",
        "Coming Soon: The Forge",
        "About the Author\n\nShe lives by a river.\n\nTHE FORGE\n\nChapter One",
    ],
)
def test_another_books_teaser(opening):
    document = read_string(f"{BOOK}{opening}\n\nPiers blew up the fire.\n\n“More coal,” said Piers.")
    assert body(document) == STORY
    assert chapters(document) == HEADINGS


def test_a_chapter_that_is_called_a_preview():
    assert body(read_string(BOOK.replace("Chapter 3", "Chapter 3\n\nA Preview"))) == STORY


@pytest.mark.parametrize(
    "hidden",
    [
        "hidden",
        'style="color: red; DISPLAY : none !important"',
        'class="a b"',
        'id="gone"',
        'class="c"',
        'class="linked"',
    ],
)
def test_hidden_text(opened, hidden):
    rules = "/* .d {display: none} */ .a.b, #gone {display: none} p > .c {visibility: hidden} .d:what? {display: none}"
    rules += "@media print { .d {display: none} } .e {display: none} span.e {display: inline} .d::after {display: none}"
    head = f'<style>{rules}</style><link rel="stylesheet" href="../s.css"/>'
    page = (
        f'<p>Hester <span {hidden}>Stolen <b>copy</b>. </span><span class="d">woke</span><span class="e">.</span></p>'
    )
    book = epub({"a": page}, head=head, extra={"book/s.css": "@media screen { .linked { display: none } }"})
    assert opened("a.epub", book).tables.text == "Hester woke."


def test_a_story_that_a_script_reveals_is_kept(opened):
    assert len(body(opened("a.html", f"<p>It is loading.</p><div hidden>{tagged(LONG) * 2}</div>"))) == 3


def run(words, font=""):
    return f"<w:r><w:rPr>{font}</w:rPr><w:t>{words}</w:t></w:r>"


def boxed(words):
    return f"<w:txbxContent>{word_paragraph(words)}</w:txbxContent>"


WORD = {
    "deleted mark": word_paragraph("Hester ", look="<w:rPr><w:del/></w:rPr>") + word_paragraph("woke."),
    "moved mark": word_paragraph("Hester ", look="<w:rPr><w:moveFrom/></w:rPr>") + word_paragraph("woke."),
    "deleted row": f"<w:tbl><w:tr><w:trPr><w:del/></w:trPr><w:tc>{word_paragraph('No.')}</w:tc></w:tr></w:tbl>"
    + word_paragraph("Hester woke."),
    "old style": word_paragraph(
        "Hester woke.", look='<w:pPrChange><w:pPr><w:pStyle w:val="Title"/></w:pPr></w:pPrChange>'
    ),
    "once hidden": word_paragraph("Hester woke.", font="<w:rPrChange><w:rPr><w:vanish/></w:rPr></w:rPrChange>"),
    "drop capital": word_paragraph("H", look='<w:framePr w:dropCap="margin"/>') + word_paragraph("ester woke."),
    "hidden": "<w:p>" + run("Check this. ", "<w:vanish/>") + run("Hester woke.", '<w:vanish w:val="0"/>') + "</w:p>",
    "hidden by style": word_paragraph("Check this.", "Memo") + word_paragraph("Hester woke."),
    "text box": '<w:p><w:r><m:AlternateContent xmlns:m="urn:m">'
    f"<m:Choice>{boxed('Hester woke.')}</m:Choice><m:Fallback>{boxed('Hester woke.')}</m:Fallback>"
    "</m:AlternateContent></w:r></w:p>",
}


@pytest.mark.parametrize("content", WORD.values(), ids=WORD)
def test_word_as_its_reader_sees_it(opened, content):
    styles = word_xml("styles", '<w:style w:styleId="Memo"><w:name w:val="Memo"/><w:rPr><w:vanish/></w:rPr></w:style>')
    document = opened("a.docx", docx(content + word_paragraph("Giles left."), {"word/styles.xml": styles}))
    assert body(document) == ["Hester woke.", "Giles left."]
    assert document.tables["structure"].is_empty()


def test_changes_in_words_notes(opened):
    note = f"<w:p><w:moveFrom>{run('At six. ')}</w:moveFrom>{run('Early. ')}<w:moveTo>{run('At six.')}</w:moveTo></w:p>"
    document = opened("a.docx", docx(word_paragraph("Hester woke."), {"word/endnotes.xml": word_xml("endnotes", note)}))
    assert labelled(document, "note") == ["Early. At six."]


@pytest.mark.parametrize(
    "readings",
    [
        "<app><rdg>woke</rdg> <rdg>rose</rdg></app>",
        "<app><rdg>rose</rdg><lem>woke</lem><wit>1853</wit></app>",
        "<app><rdgGrp><rdg>rose</rdg></rdgGrp><rdgGrp><rdg>wept</rdg><lem>woke</lem></rdgGrp></app>",
        "<choice>\n <unclear>woke</unclear>\n <unclear>wove</unclear>\n</choice>",
        "<choice><sic>woke</sic><orig>wooke</orig></choice>",
        "<choice><abbr>w.</abbr><expan>woke</expan><expan>wept</expan></choice>",
    ],
)
def test_tei_gives_one_reading(opened, readings):
    assert body(opened("a.xml", tei(f"<body><p>Hester {readings}.</p></body>"))) == ["Hester woke."]
