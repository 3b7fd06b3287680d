"""What Voices leaves out: doubtful speech, and the verbs of speech tags."""

from dataclasses import replace

import polars as pl
from builder import build

from inquit.book import Book
from inquit.charts import theme
from inquit.cli.analyze import summarise
from inquit.measures import doubt


def with_confidences(book, confidences):
    quotations = book.analysis.tables["quotations"].with_columns(confidence=pl.Series(confidences, dtype=pl.Float32))
    return Book(replace(book.analysis, tables=book.analysis.tables.replace(quotations=quotations)))


def test_doubtful_speech_counts_for_nobody_until_it_is_confirmed():
    book = with_confidences(build("{Hester: A happy day.}\n\n{Hester: Murder!}"), [0.5, 0.49])
    assert book.style()["words"].to_list() == [3]
    assert "murder" not in book.emotion_words("Hester")["word"]
    assert "murder" in book.emotion_words("(speech)")["word"]
    assert "1 of the book’s 4 spoken words (25%)" in " ".join(theme.spec(book.chart("themes"))["title"]["subtitle"])
    assert book.set_speaker(2, "Hester").style()["words"].to_list() == [4]


def test_analyze_warns_when_much_of_the_speech_is_doubtful(capsys, tmp_path):
    book = build("\n\n".join(["{Hester: Yes.}"] * 19 + ["{?: No.}"]))
    assert doubt.warnings(book.tables) == []
    summarise(with_confidences(book, [0.3] * 5 + [0.9] * 15), tmp_path, 1)
    assert "doubtful or unknown in 6 of 20 quotations (30%)" in " ".join(capsys.readouterr().err.split())


def test_no_verb_of_a_tag_is_an_emotion_word():
    book = build(
        "{Anne: Hurrah!} cried [Anne], laughing.\n\n[Tom] sobbed, {Tom: Go,} and then [he=Tom] moaned, {+: now.}\n\n"
        "{Anne: I cried.} [She=Anne] sighed all night."
    )
    counts = dict(book.emotion_words()["word", "count"].rows())
    assert (counts["cried"], counts["sighed"], counts["laughing"]) == (1, 1, 1)
    assert not {"sobbed", "moaned"} & set(counts)


def test_an_extreme_gives_every_chapter_of_its_window():
    book = build("# One\n\nHappy, lovely, murder.\n\n# Two\n\nGrief, joyful, delightful.")
    lowest = book.emotion_extremes("(book)", "valence", window=2).filter(extreme="lowest")
    assert lowest["chapter", "last_chapter"].row(0) == (1, 2)
