"""Speech in corner brackets, messages, and the warnings about speech that is not found."""

import pytest
from readers.books import LONG, STORY, docx, stretches, tei, turns, word_paragraph

import inquit
from inquit.pipeline.quoted.warnings import speech_warnings
from inquit.readers import read_string

PHONE = "Ruth's phone lit up on the table.\n\n"
SPEECH = "“Who is it?” asked Hester.\n\n"


def test_corner_brackets():
    text = "「Sit,」said Giles,「and eat.」\n\n「He said, 『Go home,』 and I went.」"
    assert turns(text) == [["Sit,", "and eat."], ["He said, 『Go home,』 and I went."]]
    assert turns(text, depth=1) == [["Go home,"]]


@pytest.mark.parametrize(
    "exchange",
    [
        PHONE + "Giles: Gate is shut.\n\nRuth: Climb it.",
        PHONE + "Giles Orme: Gate is shut.\nMe: Climb it.",
        PHONE + "[21:04] Giles: Gate is shut.\n\nShe sighed.\n\n[21:06] Ruth: Climb it.",
        PHONE + "**Giles (9:04 pm):** Gate is shut.\n\n**Ruth (9:06 pm):** Climb it.",
        PHONE + "_Gate is shut._\n\n_Climb it._",
        "He texted Ruth: *Gate is shut.*\n\n*Climb it.*",
    ],
)
def test_text_messages(exchange):
    assert turns(SPEECH + exchange, "message") == [["Gate is shut."], ["Climb it."]]


def test_a_chat_needs_no_phone():
    assert len(turns("eel_trap: u up\n\nmiller99: no\n\neel_trap: liar", "message")) == 3


@pytest.mark.parametrize(
    "text",
    [
        "HESTER: You are late.\n\nGILES: I met the carrier.\n\nHESTER: And then?",
        PHONE + "Note: the gate is shut.",
        PHONE + "Giles: “The gate is shut.”",
        PHONE + "She read _The Mill_ until it was _quite_ dark.",
        "_I shall be late,_ Giles thought.",
        "_Be calm,_ she told herself.",
        "_Not again._ Giles said nothing.",
        "“It is _late,_ she said, and so it was,” said Giles.",
    ],
)
def test_what_is_no_message(text):
    assert turns(SPEECH + text, "message") == []


def test_italics_in_every_format(opened):
    line = "<p>“Where?” asked Ruth.</p><p><{0}>By the weir,</{0}> Giles answered. <{0}>Come now.</{0}></p>"
    runs = "<w:p><w:r><w:rPr><w:i/></w:rPr><w:t>By the weir,</w:t></w:r><w:r><w:t> Giles answered. </w:t></w:r>"
    runs += "<w:r><w:rPr><w:i/></w:rPr><w:t>Come </w:t></w:r><w:r><w:rPr><w:i/></w:rPr><w:t>now.</w:t></w:r></w:p>"
    files = {
        "a.html": line.format("i"),
        "a.xml": tei(f"<body>{line.format('hi')}</body>"),
        "a.docx": docx(word_paragraph("“Where?” asked Ruth.") + runs),
        "a.txt": "“Where?” asked Ruth.\n\n_By the weir,_ Giles answered. _Come now._",
    }
    for name, content in files.items():
        assert turns(opened(name, content), "message") == [["By the weir,", "Come now."]], name


def test_italics_are_speech_where_nothing_else_marks_it():
    assert turns("_Sit down,_ said Giles.") == [["Sit down,"]]


def warnings_for(text):
    document = read_string(text)
    return speech_warnings(document.tables.replace(quoted=stretches(document)))


@pytest.mark.parametrize("form", ["{}: {}", "{}. {}", "{}\n{}", "_{}._ {}", "{} (rising): {}"])
def test_a_play_gets_a_warning(form):
    speeches = [form.format("RUTH", "The wheel has stopped."), form.format("Mr. Orme", "Then start it.")]
    [warning] = warnings_for("\n\n".join(speeches * 4))
    assert "play" in warning


def test_speech_with_no_marks_gets_a_warning():
    [warning] = warnings_for("\n\n".join(STORY).replace("“", "").replace("”", ""))
    assert "no quotation was found" in warning


@pytest.mark.parametrize("text", ["\n\n".join(STORY), LONG])
def test_an_ordinary_book_gets_none(text):
    assert warnings_for(text) == []


def test_who_sends_and_who_is_spoken_to(saved):
    text = f"""Chapter 1

Giles and Ruth stood in the yard with old Mrs. Orme. Giles held the bucket.

“Stand back,” he said to Ruth.

“I can carry it myself,” she told Giles.

“Mind the step,” Mrs. Orme called.

* * *

That night Ruth was in bed. {PHONE}Giles: sorry about the bucket

Ruth: So you should be.
"""
    book = inquit.analyze(saved("a.txt", text), threads=1)
    found = book.quotations
    assert found["speaker"].to_list() == ["Giles", "Ruth", "Mrs. Orme", "Giles", "Ruth"]
    assert found["addressees"].to_list()[:2] == [["Ruth"], ["Giles"]]
    assert found["medium"].to_list() == ["speech"] * 3 + ["message"] * 2
    assert found["type"].to_list()[3:] == ["explicit"] * 2
