import json

import polars as pl
import pytest
from builder import build
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from inquit.book import Book
from inquit.core.schemas import make
from inquit.errors import InquitError, UsageError
from inquit.measures.words import body_words
from inquit.readers.lexicon import Lexicon
from inquit.store.folder import Analysis

RATINGS = {"glad": 0.9, "sad": 0.1, "calm": 0.6, "hope": 0.8, "bath": 0.7, "bad": 0.2, "bad blood": 0.0, "no": 0.3}
LEXICON = Lexicon("test.tsv", pl.DataFrame({"term": RATINGS.keys(), "valence": RATINGS.values(), "arousal": 0.3}))
TOLD = (
    "# One\n\n[I] was sad and sad. {Ruth>Giles: I am glad, glad.} said [I].\n\n"
    "# Two\n\n{Giles>Ruth: Be calm. [Hester] is bad.}\n\n{Giles>Hester: [Hester], I hope.} [Hester] was glad."
)


def counted(book, character=None, **options):
    words = book.emotion_words(character, lexicon=LEXICON, **options)
    return dict(words.group_by("word").agg(pl.col("count").sum()).iter_rows())


def changed(book, **tables):
    return Book(Analysis(book.tables.replace(**tables)))


@given(st.text("ab É𝔄'’-_.“\n1", max_size=40))
def test_each_word_is_the_text_of_its_span(text):
    book = build("# Title\n\n" + text + " end")
    words = body_words(book.tables)
    assert [book.text[s:e].lower().replace("’", "'") for s, e in words["start", "end"].rows()] == list(words["word"])
    assert words.height == book.chapters["words"].sum()


def test_an_arc_is_a_rolling_mean_placed_in_the_book():
    book = build("# One\n\n{Hester: glad glad sad sad}\n\n# Two\n\nRain fell all day.")
    arc = book.emotion_arc("hester", "Valence", window=2, lexicon=LEXICON)
    assert arc["value"].to_list() == approx([0.9, 0.5, 0.1])
    assert arc["position"].to_list() == approx([1 / 8, 2 / 8, 3 / 8])
    assert [book.text[s:e] for s, e in arc["start", "end"].rows()] == ["glad glad", "glad sad", "sad sad"]
    assert arc["character", "chapter"].unique().rows() == [("Hester", 1)]


def test_a_narrator_has_the_narration_unless_it_is_split_off():
    book = build(TOLD, narrator="Ruth")
    assert counted(book, "Ruth") == {"sad": 2, "glad": 3}
    assert counted(book, "Ruth", part="speech") == {"glad": 2}
    assert counted(book, "Ruth", part="narration") == counted(book, "narration") == {"sad": 2, "glad": 1}
    voices = book.emotion_dynamics(dimension="valence", lexicon=LEXICON)["voice", "character", "emotion_words"]
    assert voices.rows() == [("Ruth", "Ruth", 5), ("Giles", "Giles", 3), ("(narration)", None, 3), ("(book)", None, 8)]


def test_talk_to_and_about_somebody():
    book = build(TOLD, narrator="Ruth")
    assert counted(book, "Giles", to="Ruth") == {"calm": 1, "bad": 1}
    assert counted(book, "Giles", about="Hester") == {"bad": 1}
    assert counted(book, about="Hester", part="narration") == {"glad": 1}
    pairs = book.emotion_pairs("Giles", lexicon=LEXICON)["relation", "counterpart", "valence"].rows()
    assert pairs == [("to", "Ruth", approx(0.4)), ("about", "Hester", approx(0.2)), ("to", "Hester", approx(0.8))]


def test_listed_mentions_override_the_predicted_ones():
    book = build("[Ruth] sat. {Giles: Be calm. [Hester] is bad.}")
    book = changed(book, quotations=book.tables["quotations"].with_columns(mentions=pl.lit(["Ruth"])))
    assert counted(book, "Giles", about="Hester") == {}
    assert counted(book, "Giles", about="Ruth") == {"calm": 1, "bad": 1}


def test_nested_speech_belongs_to_its_own_speaker():
    book = build("[Ruth] listened. {Giles: I was calm, and she said, ‘I am sad.’}")
    start = book.text.index("I am")
    inner = {"id": 2, "start": start, "end": start + 9, "parts": [[start, start + 9]], "depth": 1, "speaker": "Ruth"}
    book = changed(book, quotations=pl.concat([book.tables["quotations"], make("quotations", [inner])]))
    assert (counted(book, "Giles"), counted(book, "Ruth")) == ({"calm": 1}, {"sad": 1})


def test_names_never_count():
    book = build("[Hope] had some hope. Hope’s aunt lived in Bath. HOPE was glad. Glad too was the aunt.")
    assert counted(book) == {"hope": 1, "glad": 2}


def test_the_old_spelling_of_everybody_is_no_emotion_word():
    assert build("Every body saw the body.").emotion_words().filter(word="body")["count"].item() == 1


def test_the_taggers_proper_nouns_never_count():
    book = build("Bath is no place for a bath.")
    book = changed(book, tokens=make("tokens", [{"start": 0, "end": 4, "upos": "PROPN"}]))
    assert book.emotion_words(lexicon=LEXICON)["spans"].to_list() == [[[23, 27]]]


@pytest.mark.parametrize(
    ("text", "valence"),
    [
        ("I am not glad.", 0.3),
        ("I wasn’t at all _glad_.", 0.3),
        ("It is never\nsad.", 0.7),
        ("I am not so glad.", 0.3),
        ("No, glad.", 0.9),
        ("I was never so glad.", 0.9),
        ("She was not only glad.", 0.9),
        ("I cannot help being glad.", 0.9),
        ("It is not for us to be glad.", 0.9),
        ("She did not\n\nglad", 0.9),
    ],
)
def test_negation_mirrors_valence_and_leaves_arousal(text, valence):
    book = build(text)
    assert book.emotion_words(lexicon=LEXICON)["value"].to_list() == approx([valence])
    assert book.emotion_words(dimension="arousal", lexicon=LEXICON)["value"].to_list() == approx([0.3])


def test_the_published_method_takes_every_word_at_face_value():
    words = build("There is no hope.").emotion_words(lexicon=LEXICON, negation=False)
    assert dict(words["word", "value"].rows()) == {"no": 0.3, "hope": 0.8}


def test_a_phrase_counts_in_place_of_its_words():
    book = build("There was bad\nblood. It was bad, blood and all. The calm’s end.")
    words = book.emotion_words(lexicon=LEXICON)
    found = {word: book.text[slice(*spans[0])] for word, spans in words["word", "spans"].rows()}
    assert found == {"bad blood": "bad\nblood", "bad": "bad", "calm": "calm’s"}
    assert words["count"].sum() == 3


def test_too_little_text_gives_the_reason_with_the_count():
    book = build("{Hester: glad glad sad sad}")
    with pytest.raises(InquitError, match="Hester: 4 emotion words, and a window of 50 needs 100"):
        book.emotion_arc("Hester", window=50, lexicon=LEXICON)
    row = book.emotion_dynamics("Hester", "valence", lexicon=LEXICON).row(0, named=True)
    assert (row["mean"], row["word_mean"]) == (None, approx(0.5))
    assert "4 emotion words" in row["reason"]
    assert book.emotion_arc(lexicon=LEXICON).is_empty()


def test_the_words_of_a_trough_account_for_its_depth():
    book = build("{Hester: " + "glad calm " * 200 + "sad sad bad " * 20 + "glad calm " * 70 + "}")
    low = book.emotion_extremes("Hester", "valence", lexicon=LEXICON).row(0, named=True)
    assert (low["extreme"], low["window"], book.text[low["start"] : low["end"]]) == (
        "lowest",
        60,
        ("sad sad bad " * 20)[:-1],
    )
    words = book.emotion_words("Hester", since=low["since"], until=low["until"], lexicon=LEXICON)
    assert words["word", "count"].rows() == [("sad", 40), ("bad", 20)]
    mean = book.emotion_dynamics("Hester", "valence", lexicon=LEXICON)["word_mean"].item()
    assert words["pull"].sum() == approx(low["value"] - mean)
    assert book.emotion_arc("Hester", "valence", lexicon=LEXICON)["value"].min() == low["value"]
    (run,) = book.emotion_displacements("Hester", "valence", lexicon=LEXICON).iter_rows(named=True)
    assert run["side"] == "low"
    assert run["start"] < low["start"] < low["end"] < run["end"]


@pytest.mark.parametrize(
    ("table", "options", "message"),
    [
        ("emotion", {"dimension": "joy"}, "no dimension 'joy'"),
        ("emotion", {"dimension": "dominance"}, "test.tsv has no dominance"),
        ("emotion", {"window": 0}, "cannot hold 0"),
        ("emotion", {"step": 0}, "step cannot"),
        ("emotion", {"part": "song"}, "no part"),
        ("emotion", {"to": "Nobody"}, "Nobody in the cast"),
        ("emotion_words", {"since": 76, "until": 87}, "from 0 to 1"),
        ("emotion_words", {"top": -1}, "1 or more"),
    ],
)
def test_senseless_options_are_refused(table, options, message):
    with pytest.raises(UsageError, match=message):
        build(TOLD).table(table, lexicon=LEXICON, **options)


def test_show_prints_arcs_from_a_users_lexicon(run, tmp_path):
    build("{Hester: glad glad not sad sad}").save(tmp_path / "b.inquit", report=False)
    (tmp_path / "mine.csv").write_text("word,valence\nglad,1\nsad,0\n", encoding="utf-8")
    options = ("--character", "Hester", "--lexicon", tmp_path / "mine.csv", "--format", "json")
    shown = run("show", tmp_path / "b.inquit", "emotion", "--window", 2, "--no-negation", *options)
    assert [(r["dimension"], r["value"]) for r in json.loads(shown.stdout)] == [("valence", v) for v in (1, 0.5, 0)]
    refused = run("show", tmp_path / "b.inquit", "emotion", *options)
    assert (refused.exit_code, refused.stdout) == (1, "")
    assert "4 emotion words" in refused.stderr
