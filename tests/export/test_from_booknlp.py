"""Reading a folder laid out as BookNLP 1.0.8 writes it."""

import json
import re

import pytest

import inquit
from inquit.errors import InputError
from inquit.readers.annotated import find_annotated, read_annotated

TEXT = """CHAPTER I

I went to the mill with Hester and\nher brother.

"Sit," said Hester, "and I will feed you."

"No," said the miller.

"Who is there?"
"""
WORDS = list(re.finditer(r"\w+|\S", TEXT))
ENTITIES = [
    (0, 2, 2, "PRON", "PER"),
    (9, 5, 6, "NOM", "FAC"),
    (1, 8, 8, "PROP", "PER"),
    (1, 10, 10, "PRON", "PER"),
    (2, 10, 11, "NOM", "PER"),
    (1, 18, 18, "PROP", "PER"),
    (1, 22, 22, "PRON", "PER"),
    (3, 25, 25, "PRON", "PER"),
    (3, 33, 34, "NOM", "PER"),
]
QUOTES = [
    (13, 16, 18, 18, "Hester", 1),
    (20, 27, 18, 18, "Hester", 1),
    (28, 31, 33, 34, "the miller", 3),
    (36, 41, *[None] * 4),
]
HEADS = {10: ("poss", 11), 11: ("conj", 8), 18: ("nsubj", 17), 33: ("det", 34), 34: ("nsubj", 32)}


def write(path, header, rows):
    path.write_text("".join("\t".join(map(str, row)) + "\n" for row in [header.split(), *rows]), "utf-8")


@pytest.fixture
def folder(tmp_path):
    tokens = [
        (TEXT.count("\n\n", 0, word.start()), at, word[0], *word.span(), *HEADS.get(at, ("ROOT", at)))
        for at, word in enumerate(WORDS)
    ]
    columns = "paragraph_ID token_ID_within_document word byte_onset byte_offset dependency_relation syntactic_head_ID"
    write(tmp_path / "mill.tokens", columns, tokens)
    write(tmp_path / "mill.entities", "COREF start_token end_token prop cat", ENTITIES)
    write(tmp_path / "mill.quotes", "quote_start quote_end mention_start mention_end mention_phrase char_id", QUOTES)
    cast = [{"id": 1, "g": {"argmax": "she/her"}}, {"id": 3, "g": None}]
    (tmp_path / "mill.book").write_text(json.dumps({"characters": cast}), "utf-8")
    return tmp_path


def test_an_old_run_goes_through_the_measures(folder):
    book = inquit.analyze(folder, annotated_by="booknlp")
    assert book.text == TEXT.replace("and\nher", "and her").rstrip()
    assert book.characters["name", "gender", "narrator"].rows() == [
        ("Hester", "female", False),
        ("the miller", "unknown", False),
        ("Narrator", "unknown", True),
    ]
    assert book.quotations["text", "speaker", "addressees", "type", "cue"].rows() == [
        ("Sit, and I will feed you.", "Hester", ["the miller"], "explicit", "said Hester"),
        ("No,", "the miller", [], "pronominal", "said the miller"),
        ("Who is there?", *book.quotations["speaker", "addressees"].row(2), "implicit", None),
    ]
    assert book.quotations["source"].to_list() == ["gold", "gold", "model"]
    assert book.mentions["text"].to_list() == ["I", "Hester", "her", "brother", "Hester", "I", "you", "miller"]
    assert book.significance(by="book").filter(character="Hester")["N"].item() == 2
    assert book.set_speaker([1], "Narrator").mentions["character"][5] == "Narrator"


def test_the_original_text_is_used_if_it_is_there(folder):
    (folder / "mill.txt").write_text(TEXT, "utf-8")
    assert read_annotated(folder, "booknlp").tables.text == TEXT
    (folder / "mill.txt").write_text("Another book.", "utf-8")
    assert read_annotated(folder, "booknlp").tables.text.startswith("CHAPTER I")


def test_windows_line_ends_change_nothing(folder):
    before = read_annotated(folder, "booknlp").tables
    for path in folder.iterdir():
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert read_annotated(folder, "booknlp").tables["quotations"].equals(before["quotations"])


def test_a_run_that_found_nobody_is_read(folder):
    for name in ("mill.entities", "mill.quotes"):
        (folder / name).write_bytes((folder / name).read_bytes().splitlines()[0])
    assert inquit.analyze(folder, annotated_by="booknlp").characters.is_empty()


def test_one_of_several_books_must_be_named(folder):
    (folder / "weir.tokens").touch()
    with pytest.raises(InputError, match="2 books"):
        read_annotated(folder, "booknlp")
    assert read_annotated(find_annotated(folder, "booknlp")[0], "booknlp").metadata["title"] == "mill"


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        ("mill.tokens", "byte_onset", "onset", "no column byte_onset"),
        ("mill.tokens", "CHAPTER\t0\t7", "CHAPTER\t0\t9", "line 2"),
        ("mill.tokens", "CHAPTER\t0\t7", "CHAPTER\t2000000000\t2000000007", "line 2"),
        ("mill.entities", "\t33\t34", "\t33\t3400", "points at tokens"),
        ("mill.quotes", "13", "thirteen", "not a table"),
        ("mill.book", "{", "[", "not the JSON"),
    ],
)
def test_a_damaged_file_is_named(folder, name, old, new, cause):
    (folder / name).write_text((folder / name).read_text("utf-8").replace(old, new), "utf-8")
    with pytest.raises(InputError, match=f"{name}.*{cause}"):
        read_annotated(folder, "booknlp")


def written_as_booknlp_does(folder, text, people, speakers=()):
    """Tokens part only at spaces and quotation marks. `people` has an id, a kind, a category and words, in order."""
    words = list(re.finditer(r'"|[^\s"]+', text))
    tokens = [(text.count("\n\n", 0, w.start()), w[0], *w.span(), "ROOT", at) for at, w in enumerate(words)]
    write(folder / "a.tokens", "paragraph_ID word byte_onset byte_offset dependency_relation syntactic_head_ID", tokens)
    starts, entities, reached = [word.start() for word in words], [], 0
    for number, prop, category, phrase in people:
        reached = text.index(phrase, reached)
        first = starts.index(reached)
        entities.append((number, first, first + phrase.count(" "), prop, category))
        reached += len(phrase)
    write(folder / "a.entities", "COREF start_token end_token prop cat", entities)
    marks = [at for at, word in enumerate(words) if word[0] == '"']
    quotes = [
        (*pair, None, None, None, who)
        for pair, who in zip(zip(marks[::2], marks[1::2], strict=True), speakers, strict=True)
    ]
    write(folder / "a.quotes", "quote_start quote_end mention_start mention_end mention_phrase char_id", quotes)
    return folder


def test_names_are_parted_from_what_clings_to_them(tmp_path):
    text = "Mr. Orme came to Aldwick , and met Ruth . Poor Ruth sat . She saw Mr. Orme.--It was late.--Ruth rose ."
    text += " Mr. Nobody knew . Aldwick slept . Aldwick woke . Hope was gone , for hope is hope ."
    people = [(1, "PER", "Mr. Orme"), (2, "GPE", "Aldwick"), (3, "PER", "Ruth"), (3, "PER", "Poor Ruth")]
    people += [(4, "PER", "Mr. Orme.--It"), (5, "PER", "late.--Ruth"), (6, "PER", "Mr.")]
    people += [(2, "GPE", "Aldwick"), (7, "PER", "Aldwick"), (8, "PER", "Hope")]
    folder = written_as_booknlp_does(tmp_path, text, [(number, "PROP", *rest) for number, *rest in people])
    tables = read_annotated(folder, "booknlp").tables
    assert tables["characters"]["name", "aliases"].rows() == [("Ruth", ["Ruth"]), ("Mr. Orme", ["Mr. Orme"])]
    assert [text[start:end] for start, end in tables["names"]["start", "end"].rows()].count("Ruth") == 3


def test_an_i_in_a_riddle_makes_no_narrator(tmp_path):
    text = "Ruth read it . I am round and wet .\n\n" + "The wheel went on turning in the dark . " * 60
    tables = read_annotated(
        written_as_booknlp_does(tmp_path, text, [(1, "PROP", "PER", "Ruth"), (0, "PRON", "PER", "I")]), "booknlp"
    ).tables
    assert tables["narrators"].is_empty()
    assert tables["characters"]["name"].to_list() == ["Ruth"]


def test_the_model_finds_the_speakers_that_were_only_pronouns(tmp_path):
    text = 'Ruth met Giles .\n\n"Is it late ?" asked Ruth .\n\n"I think so ," said Giles .'
    people = [(1, "PROP", "PER", "Ruth"), (2, "PROP", "PER", "Giles"), (1, "PROP", "PER", "Ruth")]
    people += [(9, "PRON", "PER", "I"), (2, "PROP", "PER", "Giles")]
    (tmp_path / "in").mkdir()
    folder = written_as_booknlp_does(tmp_path / "in", text, people, speakers=[1, 9])
    book = inquit.analyze(folder, tmp_path / "a.inquit", annotated_by="booknlp")
    assert book.quotations["speaker", "source"].rows() == [("Ruth", "gold"), ("Giles", "model")]
    assert book.mentions.filter(text="I")["character"].to_list() == ["Giles"]
    assert inquit.analyze(tmp_path / "a.inquit").quotations.equals(book.quotations)
