import random
import sys

import pytest
from readers.books import LONG, body, epub, pdf, tei, zipped

from inquit.errors import InputError, MissingExtraError
from inquit.readers import archive, limits, metadata, read

GERMAN = "Als der Müller am Abend nach Hause kam, war das Feuer aus, und die Kinder wollten nicht schlafen. " * 20
PAGE = {"a": "<p>Hester woke.</p>"}
ENCRYPTED = '<encryption><CipherReference URI="{}"/></encryption>'

BAD = {
    "empty.txt": (b"", "is empty"),
    "blank.txt": (" \n\n", "no story"),
    "numbers.txt": ("12 13\n\n14.5", "no story"),
    "binary.txt": (random.Random(0).randbytes(5000), "binary"),
    "zeros.txt": (bytes(5000), "binary"),
    "german.txt": (GERMAN, "not in English .*German"),
    "french.txt": ("Le meunier est rentré le soir, et la porte de la maison ne fermait pas.", "not in English"),
    "russian.txt": ("Мельник вернулся домой вечером.", "not in English"),
    "picture.txt": (b"\x89PNG\r\n", "OCR"),
    "old.doc": (b"\xd0\xcf\x11\xe0\xa1", r"save it as \.docx"),
    "rich.txt": (r"{\rtf1 Hester woke.}", "Rich Text"),
    "text.epub": ("Hester woke.", "is not an EPUB"),
    "cut.epub": (epub(PAGE)[:300], "damaged"),
    "short.epub": (epub(PAGE, ["a", "b"]), "page 'b' is missing"),
    "locked.epub": (epub(PAGE, extra={"META-INF/encryption.xml": ENCRYPTED.format("book/text/a%20.xhtml")}), "DRM"),
    "other.zip": (zipped({"a.txt": "Hester woke."}), "Unzip it"),
    "broken.xml": (tei("<p>Hester woke."), "not well-formed"),
    "other.xml": ("<list><item>Hester</item></list>", "not TEI"),
    "deep.xml": (tei("<div>" * 3000 + "Hester woke." + "</div>" * 3000), "nested deeper"),
    "deep.html": ("<div>" * 3000 + "Hester woke.", "nested deeper"),
    "broken.pdf": (b"%PDF-1.4 and no more", "damaged"),
    "scanned.pdf": (pdf([[], [], []]), "OCR"),
}


@pytest.mark.parametrize("name", BAD)
def test_one_line_gives_the_cause_and_the_remedy(opened, name):
    content, cause = BAD[name]
    with pytest.raises(InputError, match=cause) as raised:
        opened(name, content)
    assert name in raised.value.cause
    assert raised.value.remedy


def test_a_missing_file_and_a_folder(tmp_path):
    with pytest.raises(InputError, match="no file"):
        read(tmp_path / "absent.txt")
    with pytest.raises(InputError, match="a folder"):
        read(tmp_path)


def test_a_refusal_leaves_no_output(saved, run, tmp_path):
    result = run("analyze", saved("a.txt", GERMAN), "-o", tmp_path / "out.inquit")
    assert result.exit_code == 1
    assert [path.name for path in tmp_path.iterdir()] == ["a.txt"]


def test_english_with_some_german_is_read(opened):
    assert len(body(opened("a.txt", f"{LONG}\n\n{GERMAN[:300]}"))) == 9


def test_an_encrypted_font_is_no_lock(opened):
    extra = {"META-INF/encryption.xml": ENCRYPTED.format("book/font.otf")}
    assert body(opened("a.epub", epub(PAGE, extra=extra))) == ["Hester woke."]


def test_too_many_words(opened, monkeypatch):
    monkeypatch.setattr(limits, "MAX_WORDS", 100)
    with pytest.raises(InputError, match="limit of 100 words"):
        opened("a.txt", LONG)


def test_too_large_unzipped(opened, monkeypatch):
    monkeypatch.setattr(archive, "MAX_TEXT_BYTES", limits.MEGABYTE)
    with pytest.raises(InputError, match="unzipped, is 2 MB"):
        opened("a.epub", epub({"a": " " * limits.MEGABYTE, "b": " " * limits.MEGABYTE}))


def test_nothing_is_loaded_from_outside(opened, saved):
    outside, dtd = saved("outside.txt", "Giles").as_uri(), saved("outside.dtd", "not a DTD <!").as_uri()
    prolog = f'<!DOCTYPE TEI SYSTEM "{dtd}" [<!ENTITY out SYSTEM "{outside}"><!ENTITY name "Hester">]>'
    document = opened("a.xml", tei("<p>&name; woke&out;&mdash;late &amp; cold.</p>", prolog=prolog))
    assert document.tables.text == "Hester woke—late & cold."


def test_entities_do_not_multiply(opened):
    nested = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    document = opened("a.xml", tei("<p>Hester woke.&e9;</p>", prolog=f'<!DOCTYPE TEI [<!ENTITY e0 "ha">{nested}]>'))
    assert document.tables.text == "Hester woke."


def test_pdf_names_its_extra(opened, monkeypatch):
    monkeypatch.setitem(sys.modules, "pypdfium2", None)
    with pytest.raises(MissingExtraError, match=r"\[pdf\]"):
        opened("a.pdf", pdf([["Hester woke."]]))


@pytest.mark.parametrize("padding", [" ", "(", "["])
def test_a_field_that_runs_on_is_cut_before_it_is_searched(padding):
    field = "The Weir" + padding * 1_000_000 + "and more"
    assert len(metadata.from_title(field)["title"]) <= metadata.LONGEST_FIELD
    assert len(metadata.natural_order(field)) <= metadata.LONGEST_FIELD


def test_a_pdf_whose_letters_have_no_place_is_damaged(tmp_path, monkeypatch):
    monkeypatch.setattr("pypdfium2.PdfTextPage.get_charbox", lambda *_, **__: (float("nan"),) * 4)
    (tmp_path / "book.pdf").write_bytes(pdf([["Hester woke."]]))
    with pytest.raises(InputError, match="damaged PDF"):
        read(tmp_path / "book.pdf")
