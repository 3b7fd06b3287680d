from xml.etree import ElementTree

import pytest
from builder import build
from hypothesis import given
from hypothesis import strategies as st
from polars.testing import assert_frame_equal

import inquit
from inquit import readers
from inquit.book import Book
from inquit.export import tei
from inquit.export.markup import Element, marked_up
from inquit.store.folder import Analysis

ID = "{http://www.w3.org/XML/1998/namespace}id"
EDITION = """<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><profileDesc><particDesc><listPerson>
  <person xml:id="hv" sex="F"><persName><forename>Hester</forename><surname>Vane</surname></persName></person>
</listPerson></particDesc></profileDesc></teiHeader><text><body>
  <div type="chapter"><head>Chapter 1</head>
    <p>The lamp was lit, and they were all at the table. <said xml:id="a" who="#hv" toWhom="#Giles" next="#b">“Sit
       down,”</said> said <persName ref="#hv">Hester</persName>,<note>A later reading.</note>
       <said xml:id="b">“and <hi>eat</hi>.”</said></p>
    <said who="Giles"><p>I will not.</p><p>It is late.</p></said>
  </div></body></text></TEI>"""


def read_back(book, tmp_path):
    document = readers.read(book.export("tei", tmp_path / "book.xml"))
    return Book(Analysis(document.tables, document.metadata))


def test_the_markup_is_read_by_another_parser(book):
    root = ElementTree.fromstring(tei.document(book))
    people = {f"#{person.get(ID)}": person[0].text for person in root.iterfind(".//{*}listPerson/{*}person")}
    said = root.findall(".//{*}said")
    assert "".join(root.find("{*}text").itertext()) == book.text
    assert [people.get(one.get("who")) for one in said] == ["Hester", "Hester", "Zoë", "Giles", "Giles", None]
    assert [people[pointer] for pointer in said[3].get("toWhom").split()] == ["Hester", "Zoë"]
    assert (said[3].get("next"), said[4].get("prev")) == (f"#{said[4].get(ID)}", f"#{said[3].get(ID)}")
    assert {one.text: people[one.get("ref")] for one in root.iterfind(".//{*}rs")}["Miss Vane"] == "Hester"


def test_every_pointer_has_one_target(story):
    nodes = list(ElementTree.fromstring(tei.document(story)).iter())
    ids = [f"#{node.get(ID)}" for node in nodes if node.get(ID)]
    pointers = {word for node in nodes for value in node.attrib.values() for word in value.split() if word[0] == "#"}
    assert len(ids) == len(set(ids))
    assert set() < pointers <= set(ids)


def test_names_that_look_alike_or_cannot_be_ids_stay_apart(tmp_path):
    book = build("{Zoë: A.}\n\n{Zoe!: B.}\n\n{1st Man: C.}\n\n{李: D.}")
    assert read_back(book, tmp_path).quotations["speaker"].to_list() == ["Zoë", "Zoe!", "1st Man", "李"]


@pytest.mark.parametrize("name", ["book", "other_book", "story"])
def test_reading_it_back_gives_the_same_book(request, name, tmp_path):
    book = request.getfixturevalue(name)
    back = read_back(book, tmp_path)
    assert (back.text, back.title) == (book.text, book.title)
    for table in ("paragraphs", "structure", "narrators"):
        assert_frame_equal(back.table(table), book.table(table))
    assert_frame_equal(back.chapters.drop("end"), book.chapters.drop("end"))
    assert_frame_equal(back.characters, book.characters)
    assert_frame_equal(back.quotations.drop("alternatives"), book.quotations.drop("alternatives"), abs_tol=1e-3)
    assert_frame_equal(*(one.mentions.drop_nulls("character").drop("confidence") for one in (back, book)))


def test_analysing_an_export_keeps_its_corrected_speakers(story, tmp_path):
    corrected = story.add_character("A Stranger").set_speaker([1, 2], "A Stranger")
    again = inquit.analyze(corrected.export("tei", tmp_path / "story.xml"))
    assert again.quotations["speaker", "addressees"].equals(corrected.quotations["speaker", "addressees"])


def test_characters_that_xml_cannot_hold_keep_their_places(tmp_path):
    book = build("A\x0c\x00 note.\r\n{Hester: 𝔄 & <b>]]>}")
    back = read_back(book, tmp_path)
    assert back.text == book.text.replace("\x0c\x00", "  ")
    assert back.quotations["text"].to_list() == ["𝔄 & <b>]]>"]


def test_an_editions_own_speakers_are_kept(tmp_path):
    (tmp_path / "edition.xml").write_text(EDITION, "utf-8")
    book = inquit.analyze(tmp_path / "edition.xml")
    assert book.quotations.select("text", "speaker", "addressees", "source").rows() == [
        ("Sit down, and eat.", "Hester Vane", ["Giles"], "gold"),
        ("I will not. It is late.", "Giles", [], "gold"),
    ]
    assert dict(book.characters["name", "gender"].rows())["Hester Vane"] == "female"


@given(st.lists(st.tuples(st.integers(0, 9), st.integers(0, 9)).map(sorted)))
def test_crossing_spans_still_give_well_formed_markup(spans):
    written = marked_up("a<b&c\rdef", [Element(start, end, "<e>", "</e>") for start, end in spans])
    root = ElementTree.fromstring(f"<root>{written}</root>")
    assert "".join(root.itertext()) == "a<b&c\rdef"
    assert len(root.findall(".//e")) == len(spans)
