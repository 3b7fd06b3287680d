import itertools

import numpy as np
import polars as pl
import pytest
from narrators.texts import CLOSING, OPENING, TALE, teller_at, told, with_tale

from inquit.core.schemas import make
from inquit.pipeline.bearers import Bearers
from inquit.pipeline.narrators import chain
from inquit.pipeline.narrators.headings import named_in
from training.narrators.examples import read_labels
from training.narrators.priors import PRIORS

FRAMED = [("Mr. Orme", 0), ("Abel", 1), ("Mr. Orme", 0)]


@pytest.mark.parametrize("marks", [True, False])
def test_a_tale_is_narration_inside_its_frame(read, marks):
    book = read(with_tale(marks))
    assert told(book) == FRAMED
    inside = book.quotations.filter(chapter=2)
    assert inside.select("speaker", "depth").rows() == [("Hester", 0), ("Abel", 0)]


def test_marks_round_a_tale_change_no_count(read):
    marked, unmarked = (read(with_tale(marks)).significance() for marks in (True, False))
    assert marked.equals(unmarked)
    assert marked.filter(character="Abel")["I"].sum() >= 4


def test_a_frame_hands_over_and_takes_back_in_mid_chapter(read):
    tale = "\n\n".join(paragraph.format('"', '"') for paragraph in TALE)
    book = read(f"{OPENING}\n{tale}\n\n{CLOSING.removeprefix('CHAPTER III')}")
    assert told(book) == FRAMED
    assert [teller_at(book, words) for words in ("he began", "I was bred", "So ended")] == [
        "Mr. Orme",
        "Abel",
        "Mr. Orme",
    ]


def test_a_long_speech_that_tells_no_story_stays_a_quotation(read):
    sermon = '"Duty is the whole of life, and you must do yours. It is not easy, but it is plain. '
    book = read(f'{OPENING}\nCHAPTER II\n\n{sermon}\n\n{sermon}\n\n{sermon.strip()}"\n\nCHAPTER III\n\nI slept.')
    assert book.quotations.filter(chapter=2).height == 1


def test_a_name_that_answers_a_question_is_not_the_askers(read):
    book = read(
        'I came in late, and I hung up my cap. I sat down by my aunt.\n\n"He is gone," she said.\n\n"Who?" said I.\n\n'
        '"Doctor Hale."\n\n"When?" I asked.\n\nI went out again, and I walked to the bridge.'
    )
    assert told(book) == [("Narrator", 0)]


def test_letters_belong_to_whoever_signs_them(read):
    news = "I walked to the mill on Monday, and I found the wheel broken. I mended it, and I was tired. "
    book = read(
        f"LETTER I\n\nMy dear Giles,\n\n{news * 3}\n\nYours ever,\n\nRuth Vane\n\n"
        f"LETTER II\n\nMy dear Ruth,\n\n{news * 3}\n\nYours ever,\n\nGiles Orme\n\n"
        f"LETTER III\n\nMy dear Giles,\n\n{news * 3}\n\nR. V.\n"
    )
    assert book.narrators.select("character", "addressee", "level").rows() == [
        ("Ruth Vane", "Giles Orme", 0),
        ("Giles Orme", "Ruth Vane", 0),
        ("Ruth Vane", "Giles Orme", 0),
    ]


def test_a_quoted_letter_is_by_its_initials_and_to_its_salutation(read):
    book = read(
        "Giles Orme left at noon, and Hester Lane came in with Ruth Vane. Ruth sat down. Ruth opened the letter:\n\n"
        '"My dear Hester,\n\n"I can wait no longer. I have loved you for a year, and I must know whether I may hope, '
        'for without hope I cannot go on. Believe it of G. O.\n\n"I shall come back on Friday."\n\nRuth wept.'
    )
    letter = book.quotations.filter(medium="letter").row(0, named=True)
    assert (letter["speaker"], letter["addressees"][0]) == ("Giles Orme", "Hester Lane")


PEOPLE = {"Ruth Vane": ["Ruth", "Miss Vane"], "Dr. Hale": [], "Anders": []}


@pytest.mark.parametrize(
    ("heading", "writer", "addressee"),
    [
        ("CHAPTER X. Ruth Vane's Full Statement of the Case", "Ruth Vane", None),
        ("Anders's POV", "Anders", None),
        ("POV: Anders", "Anders", None),
        ("Chapter 2. Anders", "Anders", None),
        ("ANDERS", "Anders", None),
        ("Narrative Continued by the Doctor: The Flood", "Dr. Hale", None),
        ("LETTER IV. MISS VANE TO DR. HALE", "Ruth Vane", "Dr. Hale"),
        ("Letter, Dr. Hale to Ruth Vane.", "Dr. Hale", "Ruth Vane"),
        ("Mrs. Lane's Diary", "Mrs. Lane", None),
        ("The Miller's Tale", None, None),
        ("Chapter 3. Back to the Mill", None, None),
    ],
)
def test_whom_a_heading_names(heading, writer, addressee):
    cast = make("characters", [{"name": name, "aliases": aliases} for name, aliases in PEOPLE.items()])
    named = named_in([heading], Bearers(cast))
    assert (named.writers, named.addressees) == ([writer] * bool(writer), [addressee] * bool(addressee))


def test_a_signature_cut_short_may_mean_somebody_whose_full_name_is_never_written():
    people = [{"name": "Ruth", "aliases": ["Mrs. Giles Orme"]}, {"name": "Lady Ruth Oakes", "aliases": []}]
    assert Bearers(make("characters", people)).of("Ruth O---") == ["Ruth", "Lady Ruth Oakes"]


def test_a_name_that_heads_several_chapters_tells_them(read):
    chapter = "{0}\n\nI open the shop, and I count the till. I am tired.\n\n“You are late,” {1} says.\n\nI shrug.\n\n"
    book = read((chapter.format("RUTH", "Giles") + chapter.format("GILES", "Ruth")) * 2)
    assert told(book) == [("Ruth", 0), ("Giles", 0)] * 2


def test_the_chain_sums_over_every_path():
    rng = np.random.default_rng(0)
    telling, taking_over = rng.normal(size=(2, 4, 3))
    beliefs = chain.decode(chain.Chain({"a": telling}, {"b": taking_over}, np.ones((4, 3), bool)), {"a": 1, "b": 1})
    expected = np.zeros((4, 3))
    for path in itertools.product(range(3), repeat=4):
        changes = [at for at in range(4) if not at or path[at] != path[at - 1]]
        score = telling[range(4), path].sum() + sum(taking_over[at, path[at]] for at in changes)
        expected[range(4), path] += np.exp(score)
    assert beliefs.log_total == pytest.approx(np.log(expected[0].sum()))
    assert beliefs.tells == pytest.approx(expected / expected[0].sum())


def test_every_weight_is_fitted_and_no_labelled_book_is_scored():
    assert chain.fitted().keys() == PRIORS.keys()
    assert not [file for file in read_labels() if file.startswith(("canon/", "pdnc/"))]


def test_a_book_in_the_third_person_has_no_narrator(story):
    assert story.narrators.is_empty()
    assert story.narrators.schema["level"] == pl.Int8


def test_somebody_who_acts_is_never_the_narrators_other_name(read):
    talk = (
        '"Good morning, Mr. Orme," said Lane.\n\n"Good morning," I said.\n\nI rang, and Lane brought the tea.\n\n'
        '"You may go, Lane," said Hester.\n\n"Let him stay," I said.\n\n'
    )
    book = read(talk * 4)
    assert told(book) == [("Mr. Orme", 0)]
    assert book.person("Lane") != book.person("Mr. Orme")


def test_his_fathers_full_name_does_not_keep_a_narrators_names_apart(read):
    talk = (
        '"Good morning, Orme," said Lane.\n\n"Good morning," I said.\n\n'
        '"Sit down, Giles," said Hester.\n\n"I will stand," I said.\n\n'
    )
    book = read(f"{talk * 22}The letter was signed by Hugh Orme.")
    assert book.person("Orme") == book.person("Giles") == book.narrators["character"].item()
    assert "Hugh" not in book.person("Giles")


def test_a_tale_in_quotation_marks_is_told_to_the_frames_narrator(read):
    tellers = read(with_tale(True)).narrators.filter(level=1)
    assert tellers.select("character", "addressee").unique().rows() == [("Abel", "Mr. Orme")]
