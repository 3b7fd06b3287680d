import math
import random

import polars as pl
import pytest
from builder import build
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from inquit.errors import UsageError
from inquit.measures.keyness import log_odds
from inquit.measures.style import richness

TALK = (
    "The money was gone. {Hester: Is the bonnet new? Oh, [Giles]! It is.}\n\n"
    "{Giles: Money,} said [Giles], {+: money, money.}\n\n"
    "{Hester: Bonnets, a bonnet, the bonnet!}\n\n{Ruth: [Penny], a penny in the drawing room.}\n\n{?: Hush.}"
)


@pytest.fixture(scope="module")
def book():
    return build(TALK, female=["Hester", "Ruth"], male=["Giles"])


def test_style_counts_turns_questions_and_exclamations(book):
    rows = book.style()["voice", "words", "turns", "turn_length", "questions", "exclamations", "richness"].rows()
    assert rows == [
        ("Hester", 13, 2, 6.5, 0.25, 0.5, None),
        ("Ruth", 7, 1, 7, 0, 0, None),
        ("Giles", 3, 1, 3, 0, 0, None),
    ]
    assert book.style(part="narration")["voice", "words"].rows() == [("(narration)", 6)]


def test_speakers_are_grouped_by_gender_or_as_the_user_says(book):
    assert book.style("gender")["voice", "speakers", "words"].rows() == [("female", 2, 20), ("male", 1, 3)]
    assert book.style({"mill": ["giles", "Ruth"]})["voice", "words"].rows() == [("mill", 10)]
    with pytest.raises(UsageError, match="Ruth is in both"):
        book.style({"mill": ["Ruth"], "town": ["Ruth"]})
    with pytest.raises(UsageError, match="Choose from: character, gender"):
        book.style("class")


def test_speakers_are_grouped_by_a_label(book):
    assert book.label_character("Giles", "class", "trade").style("class")["voice", "words"].rows() == [("trade", 3)]


def test_a_corrected_speaker_takes_the_words(book):
    assert dict(book.set_speaker(5, "Giles").style()["voice", "words"].rows())["Giles"] == 4


@given(st.lists(st.tuples(st.sampled_from("xy"), st.sampled_from("abcde")), min_size=1, max_size=40), st.integers(1, 8))
def test_richness_is_the_mean_over_every_window(uses, window):
    for voice, found in richness(pl.DataFrame(uses, ["voice", "word"], orient="row"), window).rows():
        words = [word for owner, word in uses if owner == voice]
        shares = [len(set(words[at : at + window])) / window for at in range(len(words) - window + 1)]
        assert found == (approx(sum(shares) / len(shares)) if shares else None)


def test_log_odds_follow_the_formula():
    counts = pl.DataFrame({"g": [*"aabb"], "word": [*"xyxy"], "count": [30, 70, 10, 190]})
    row = log_odds(counts, "g", prior=30).filter(g="a").row(0, named=True)
    difference = math.log(34 / 96) - math.log(14 / 216)
    assert (row["g"], row["word"], row["elsewhere"]) == ("a", "x", 10)
    assert (row["log_odds"], row["z"]) == approx((difference, difference / math.sqrt(1 / 34 + 1 / 14)))
    assert log_odds(counts.filter(g="a"), "g")["z"].to_list() == [0, 0]


def test_distinctive_words_leave_out_names():
    book = build("{Hester: [Ruth], the rain, the rain.}\n\n{Giles: The mill, the mill.}\n\n" * 4)
    assert book.distinctive_words(top=1)["voice", "word", "count"].rows() == [
        ("Giles", "mill", 8),
        ("Hester", "rain", 8),
    ]
    assert "ruth" not in book.distinctive_words("Hester")["word"]
    assert "ruth" in book.distinctive_words("Hester", names=True)["word"]


def test_theme_rates_count_endings_and_phrases_but_not_names(book):
    rates = book.themes({"dress": ["Bonnet*"], "other": ["penny", "drawing room", "money"]})
    assert rates.filter(pl.col("count") > 0)["voice", "theme", "count", "rate"].rows() == [
        ("Hester", "dress", 4, approx(4000 / 13)),
        ("Ruth", "other", 2, approx(2000 / 7)),
        ("Giles", "other", 3, 1000),
    ]
    assert rates.height == 6
    assert book.themes("bonnet, bonnets")["count"].to_list() == [4, 0, 0]


def test_each_count_of_a_theme_opens_in_context(book):
    for voice, theme, count in book.themes()["voice", "theme", "count"].rows():
        assert book.concordance(character=voice, theme=theme).height == count
    line = book.concordance("MONEY", "(narration)").row(0, named=True)
    assert (line["before"], line["text"], line["after"][:9]) == ("The ", "money", " was gone")


def test_female_against_male_speakers(book):
    rows = {measure: values for _, measure, *values in book.gender_voices().rows()}
    assert rows["words"] == [20, 3, 17]
    assert rows["dress"] == approx([200, 0, 200])
    assert 0 < rows["valence"][0] < 1


def conversation(hester, giles):
    draw = random.Random(1)
    turns = [
        (name, draw.choices(words, k=draw.randint(3, 30)))
        for name, words in [("Hester", hester), ("Giles", giles)] * 60
    ]
    return build("\n\n".join(f"{{{name}: {' '.join(words)}.}}" for name, words in turns))


def test_voices_are_distinct_only_when_their_words_differ():
    same, apart = conversation("abcdef", "abcdef").distinctness(), conversation("abcdef", "aabcde").distinctness()
    assert same["voice"][0] == "(book)"
    assert same["p"][0] > 0.05
    assert apart["p"][0] == 1 / 200
    assert apart["ratio"][0] > 10
    assert apart.equals(conversation("abcdef", "aabcde").distinctness())
    assert conversation("a", "b").distinctness()["divergence"].to_list() == approx([1, 1, 1])


def test_one_voice_cannot_be_compared(book):
    assert (
        book.distinctness(least=10)["reason"].item() == "A comparison needs two voices of 10 words, and there is one."
    )
