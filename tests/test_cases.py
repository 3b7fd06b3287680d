"""Faults that users have reported against tools that read novels, each checked from a file to the finished book."""

import json

import polars as pl
import pytest

import inquit

START = "*** START OF THE PROJECT GUTENBERG EBOOK THE MILL ***\n\n"
END = "\n\n*** END OF THE PROJECT GUTENBERG EBOOK THE MILL ***\n"
PEOPLE = "Hester sat by the fire with her brother Giles.\n\n"


@pytest.fixture
def read(tmp_path):
    def analysed(content, name="book.txt"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return inquit.analyze(tmp_path / name)

    return analysed


def sentences(book):
    return book.sentences["text"].to_list()


def said(book, *columns):
    return book.quotations.select(columns or ("speaker", "addressees")).rows()


def meant(book, word):
    return book.mentions.filter(text=word)["character"].to_list()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
def test_any_encoding(read, encoding):
    assert said(read("“Come in, Zoë,” said Hester.".encode(encoding))) == [("Hester", ["Zoë"])]


def test_german_is_refused(read):
    page = "Als der Müller am Abend nach Hause kam, saß seine Schwester noch immer am Feuer und wartete auf ihn. "
    with pytest.raises(inquit.InquitError, match="English"):
        read(page * 20)


def test_a_licence_notice_inside_the_story(read):
    notice = "[This eBook is for the use of anyone anywhere under the terms of the Project Gutenberg License.]"
    book = read(f"{START}Hester woke.\n\n{notice}\n\nGiles slept.{END}")
    assert sentences(book) == ["Hester woke.", "Giles slept."]
    assert set(book.characters["name"]) == {"Hester", "Giles"}


def test_producers_and_illustrations_name_no_characters(read):
    book = read(f"{START}Produced by Ann Example.\n\nCHAPTER I\n\n[Illustration: Giles at\nthe gate]\n\nHester woke.")
    assert (sentences(book), book.characters["name"].to_list()) == (["Hester woke."], ["Hester"])


def test_an_old_header_and_small_print(read):
    book = read(
        "The Project Gutenberg Etext of The Mill, by Ann Example\n\n"
        "Copyright laws are changing all over the world, be sure to check the copyright laws for your country.\n\n"
        "Hester woke.\n\nGiles left.\n\nEnd of the Project Gutenberg Etext of The Mill\n\n"
        "***START**THE SMALL PRINT!**FOR PUBLIC DOMAIN ETEXTS**START***\n\nWhy is this statement here?\n\n"
        "*END*THE SMALL PRINT! FOR PUBLIC DOMAIN ETEXTS*Ver.04.29.93*END*\n"
    )
    assert sentences(book) == ["Hester woke.", "Giles left."]


def test_an_empty_body_is_no_success(read):
    with pytest.raises(inquit.InquitError):
        read(START + END)


def test_contents_are_not_chapters(read):
    book = read("CONTENTS\n Chapter 1\n Chapter 2\n\n   Chapter 1\n\nHester woke.\n\n   Chapter 2\n\nGiles left.")
    assert book.sentences["chapter", "text"].rows() == [(1, "Hester woke."), (2, "Giles left.")]
    assert book.chapters.height == 2


def test_chapters_within_books(read):
    book = read(
        "BOOK ONE\n\n1. The Mill\n\nHester woke.\n\n2. The Weir\n\nGiles left.\n\nBOOK TWO\n\n1. The Town\n\nRain fell."
    )
    assert book.chapters["chapter", "division"].rows() == [(1, "BOOK ONE"), (2, "BOOK ONE"), (3, "BOOK TWO")]
    assert set(book.characters["name"]) == {"Hester", "Giles"}


def test_a_drop_capital(read):
    book = read('<p><span class="dc">H</span>ester woke.</p><p>Giles left.</p>', "book.html")
    assert book.tables["paragraphs"].height == 2
    assert set(book.characters["name"]) == {"Hester", "Giles"}


def test_ocr_hyphens_and_a_running_head(read):
    book = read("Hes-\nter left the drawing-\nroom for the kit¬\n\n42 THE OLD MILL\n\nchen.")
    assert sentences(book) == ["Hester left the drawing-room for the kitchen."]
    assert book.characters["name"].to_list() == ["Hester"]


def test_a_question_stays_with_its_tag(read):
    book = read("The clock struck. “Who is there?” asked Hester. “Only me.”")
    assert sentences(book) == ["The clock struck.", "“Who is there?” asked Hester.", "“Only me.”"]


@pytest.mark.parametrize("before", ["", PEOPLE])
def test_one_turn_that_discusses_somebody_twice(read, before):
    book = read(before + '"Giles is gone. He took the mare. I am glad," said Hester.')
    assert said(book, "speaker", "mentions")[0][0] == "Hester"
    assert (book.quotations.height, book.sentences.filter(pl.col("start") >= len(before)).height) == (1, 3)
    assert book.significance().filter(character="Giles")["DC", "C"].rows() == [(2, 0)]


@pytest.mark.parametrize("before", ["", PEOPLE])
def test_names_take_in_no_punctuation(read, before):
    book = read(before + '"Gone?--Giles!--and _Hester_ too?"')
    assert book.mentions.filter(pl.col("start") >= len(before))["text"].to_list() == ["Giles", "Hester"]


def test_a_pronoun_tag(read):
    book = read('Hester came in. "It is late," she said.')
    assert said(book, "speaker", "type", "cue") == [("Hester", "pronominal", "she said")]


def test_an_interrupted_speech(read, tmp_path):
    book = read('"Sit," said Giles, "and eat."')
    assert said(book, "parts", "text", "speaker") == [([[1, 5], [20, 28]], "Sit, and eat.", "Giles")]
    script = json.loads(book.export("script", tmp_path / "script.json").read_bytes())
    assert [segment["kind"] for segment in script] == ["speech", "narration", "speech"]
    assert "".join(segment["text"] for segment in script) == book.text


def test_a_speech_over_two_paragraphs(read):
    book = read(
        '"The mill is sold," said Hester. "I signed on Monday.\n\n"We leave at Easter."\n\n'
        'Nobody stirred. "Where to?" asked Giles.'
    )
    assert said(book, "text", "speaker") == [
        ("The mill is sold, I signed on Monday. We leave at Easter.", "Hester"),
        ("Where to?", "Giles"),
    ]
    assert book.quotations["parts"].list.len().to_list() == [3, 1]


def test_an_apostrophe_does_not_close_a_quotation(read):
    book = read("‘The girls’ bonnets are wet,’ said Hester.")
    assert said(book, "text", "speaker") == [("The girls’ bonnets are wet,", "Hester")]


@pytest.mark.parametrize(
    "text", ["'Tis late, and Giles isn't comin' home.", 'Giles sailed in the "Petrel", a so-called "clipper".']
)
def test_marks_that_are_not_speech(read, text):
    book = read(text)
    assert (said(book), book.characters["name"].to_list()) == ([], ["Giles"])


def test_dashes(read):
    book = read("—Bolt the door, said Hester.\n\n—It is bolted, Giles said.")
    assert said(book, "text", "speaker") == [("Bolt the door,", "Hester"), ("It is bolted,", "Giles")]


@pytest.mark.parametrize("before", ["", PEOPLE])
def test_papa_never_speaks(read, before):
    book = read(before + '"Papa is out," said Hester.\n\n"Where has Papa gone?" asked Giles.\n\n"To the mill, Giles."')
    assert said(book, "speaker", "addressees", "type") == [
        ("Hester", ["Giles"], "explicit"),
        ("Giles", ["Hester"], "explicit"),
        ("Hester", ["Giles"], "implicit"),
    ]


def test_no_names_no_speakers(read):
    assert said(read('"Is it raining?"\n\n"It has not stopped all day."')) == [(None, []), (None, [])]


@pytest.mark.parametrize("before", ["", PEOPLE])
def test_a_bystander_is_not_addressed(read, before):
    book = read(before + 'Ruth sat sewing beside them. "Giles, fetch the lamp," said Hester.')
    assert said(book) == [("Hester", ["Giles"])]


def test_a_narrator_and_a_married_couple(read):
    book = read(
        'My name is Ruth Vane. Mr. Giles Orme called with Mrs. Orme.\n\n"Sit, Giles," I said.\n\n'
        '"Thank you, Miss Vane," said Mr. Orme.'
    )
    assert sorted(book.characters["name", "gender", "narrator"].rows()) == [
        ("Giles Orme", "male", False),
        ("Mrs. Orme", "female", False),
        ("Ruth Vane", "female", True),
    ]
    assert said(book) == [("Ruth Vane", ["Giles Orme"]), ("Giles Orme", ["Ruth Vane"])]


@pytest.mark.parametrize("heading", ["CHAPTER {0}\n\n{2}", "CHAPTER {0}. {2}", "Chapter {1}. {2}", "{2}"])
def test_each_chapter_has_its_own_writer(read, heading):
    first = heading.format("I", "One", "Ruth Vane's Journal")
    second = heading.format("II", "Two", "Giles Orme's Narrative")
    book = read(
        f'{first}\n\nI walked to the mill this morning. "It is cold," I said.\n\n'
        f'{second}\n\nI woke late and went out. "It is warm," I said.'
    )
    assert meant(book, "I") == ["Ruth Vane"] * 2 + ["Giles Orme"] * 2
    assert said(book, "chapter", "speaker") == [(1, "Ruth Vane"), (2, "Giles Orme")]


@pytest.mark.parametrize(
    "letter",
    [
        "Dear Giles,\n\nI have sold the mill, and I leave at Easter.\n\nYours truly,\n\nRuth Vane",
        '"Dear Giles,\n\n"I have sold the mill, and I leave at Easter.\n\n"Yours truly,\n\n"Ruth Vane."',
        "    Dear Giles,\n    I have sold the mill, and I leave at Easter.\n    Ruth Vane",
    ],
)
def test_a_letter_is_its_signers_communication(read, letter):
    book = read(f"Giles found a letter under the door.\n\n{letter}\n\nGiles put it in the fire.")
    assert meant(book, "I") == ["Ruth Vane"] * 2
    assert book.evidence("Ruth Vane", "C").height > 0
    assert not book.characters["narrator"].any()


def test_speech_inside_a_long_tale(read):
    tale = ["\"We walked on. 'Is it far?' asked Ruth.", "\"'Only a mile,' said the carrier, and he drove on."] * 25
    book = read(PEOPLE + '"Listen, Hester," said Giles. "I met Ruth at the ford.\n\n' + "\n\n".join(tale) + '"')
    assert book.quotations["speaker"].to_list() == ["Giles", *["Ruth", "the carrier"] * 25]


def test_too_few_words_for_an_arc(read):
    book = read('"Love, grief, war and joy," said Hester.')
    with pytest.raises(inquit.InquitError, match=r"\b4\b.*\b50\b"):
        book.emotion_arc("Hester", window=50)
