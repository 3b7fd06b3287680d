import polars as pl
import pytest
from builder import build

from inquit.errors import UsageError
from inquit.measures.space.sample import draw

LINES = [f"Day {day} passed in the {'Drawing-Rooms' if day % 10 == 0 else 'roomy dark'}." for day in range(60)]
BOOK = build(" ".join(LINES))


def test_a_sample_is_part_seeded_part_random_and_has_no_repeats():
    sample = BOOK.sample(8, size=1)
    assert sample["start"].n_unique() == 8
    assert sample.filter(drawn="seed")["seed_word"].to_list() == ["drawing room"] * 4
    assert sample.filter(drawn="random")["seed_word"].to_list() == [None] * 4
    assert not {"domestic", "trash"} & set(sample.columns)


def test_the_seed_decides_the_sample():
    assert BOOK.sample(8, seed=1, size=1).equals(BOOK.sample(8, seed=1, size=1))
    assert not BOOK.sample(8, seed=1, size=1).equals(BOOK.sample(8, seed=2, size=1))


def test_seed_words_match_whole_words_and_are_not_patterns():
    assert (
        BOOK.sample(10, seed_words=["room.*(", "ark"], seeded=1, size=1)["seed_word"].drop_nulls().to_list()
        == ["room"] * 6
    )


def test_a_small_book_gives_all_it_has_with_context():
    sample = BOOK.sample(1000, size=1).sort("start")
    assert sample["text"].to_list() == LINES
    assert sample.select("before", "after").row(1) == (LINES[0], LINES[2])


def test_a_corpus_is_sampled_the_same_in_any_order():
    books = [("a", BOOK.tables), ("b", build(" ".join(reversed(LINES))).tables)]
    sample = draw(books, 20, size=1)
    assert set(sample["book"]) == {"a", "b"}
    assert sample.equals(draw(reversed(books), 20, size=1))


@pytest.mark.parametrize("options", [{"count": 0}, {"seed": -1}, {"seeded": 50}, {"seed_words": ["?"]}])
def test_senseless_options_are_refused(options):
    with pytest.raises(UsageError):
        BOOK.sample(**options)


def test_the_command_reads_a_word_list_and_never_overwrites_labels(run, tmp_path):
    BOOK.save(tmp_path / "days.inquit", report=False)
    (tmp_path / "words.txt").write_text("Dark\n", encoding="utf-8")
    sheet = tmp_path / "sample.csv"
    arguments = ("sample", tmp_path / "days.inquit", "-n", 4, "--words", tmp_path / "words.txt", "-o", sheet)
    assert run(*arguments).exit_code == 0
    assert pl.read_csv(sheet).filter(drawn="seed").select("book", "seed_word").rows() == [("days", "dark")] * 2
    assert BOOK.read_sample(sheet).samples.height == 4
    sheet.write_text("my labels", encoding="utf-8")
    assert run(*arguments).exit_code == 1
    assert sheet.read_text(encoding="utf-8") == "my labels"
