import numpy as np
import polars as pl
import pytest
from builder import build
from hypothesis import given
from hypothesis import strategies as st

from inquit.errors import UsageError
from inquit.measures.space.pooling import probabilities


def chapters(*lengths):
    return "\n\n".join(f"# Part\n\n{'Rain fell. ' * length}".strip() for length in lengths)


def sizes(passages):
    return [(chapter, text.count(".")) for chapter, text in passages.select("chapter", "text").rows()]


def test_passages_have_six_sentences_and_stop_at_a_chapter():
    assert sizes(build(chapters(8, 6, 1)).passages()) == [(1, 6), (1, 2), (2, 6), (3, 1)]


def test_overlapping_passages_stop_once_the_chapter_is_covered():
    assert sizes(build(chapters(7)).passages(size=4, stride=2)) == [(1, 4), (1, 4), (1, 3)]


@given(st.lists(st.integers(0, 9), min_size=1, max_size=4), st.integers(1, 8), st.integers(1, 8))
def test_passages_are_exact_spans_that_miss_no_sentence(lengths, size, stride):
    book = build(chapters(*lengths))
    passages = book.passages(size, stride).rows(named=True)
    assert all(book.text[p["start"] : p["end"]] == p["text"] and "#" not in p["text"] for p in passages)
    assert all(1 <= p["text"].count(".") <= size for p in passages)
    covered = [sum(p["start"] <= start < p["end"] for p in passages) for start in book.sentences["start"]]
    assert stride > size or all(covered)
    assert stride < size or all(count <= 1 for count in covered)


def test_a_passage_pools_its_sentences_in_log_odds(scored):
    assert scored(chapters(4), [0.9, 0.1, 0.8, 0.8]).passages(2)["domestic"].to_list() == pytest.approx([0.5, 0.8])


def test_a_short_passage_is_less_sure_than_a_long_one_with_the_same_evidence_per_token():
    length = np.array([3.0, 30.0, 300.0])
    found = probabilities(pl.DataFrame({"length": length, "trash": 8 * length, "cues": 0.0, "states": 2 * length}))
    assert found["domestic"].is_sorted() and found["domestic"][0] < 0.7 < found["domestic"][1]
    assert (found["trash"] > 0.5).to_list() == [False, True, True]


def test_thresholds_are_arguments(scored):
    book = scored(chapters(4), [0.9, 0.65, 0.35, 0.1])
    assert book.passages(1)["setting"].to_list() == ["domestic", "ambiguous", "ambiguous", "other"]
    assert book.passages(1, threshold=0.6)["setting"].to_list() == ["domestic", "domestic", "other", "other"]
    assert book.passages(1, low=0.4)["setting"].to_list() == ["domestic", "ambiguous", "other", "other"]
    assert book.passages(1, threshold=0.2)["setting"].to_list() == ["domestic", "domestic", "domestic", "other"]


@pytest.mark.parametrize("options", [{"size": 0}, {"stride": -1}, {"size": 2.5}, {"threshold": 70}, {"low": 0.8}])
def test_senseless_options_are_refused(options):
    with pytest.raises(UsageError):
        build(chapters(3)).passages(**options)


def test_a_label_replaces_the_scores_of_its_passage(scored):
    book = scored(chapters(6), [0.1] * 6, trash=[0, 1], labels=[(0, 1, "domestic"), (2, 3, "trash")])
    found = book.passages(2)
    assert found["setting"].to_list() == ["domestic", "trash", "other"]
    assert found["label"].to_list() == ["domestic", "trash", None]
    assert found.select("trash", "domestic").row(0) == (0, 1)
    assert book.passages(2, threshold=1)["setting"][0] == "domestic"


def test_a_label_counts_for_its_share_of_a_passage_of_another_size(scored):
    book = scored(chapters(4), [0.2] * 4, labels=[(0, 1, "domestic")])
    assert book.passages(4)["domestic"].item() == pytest.approx(0.5 + 0.5 * 0.2)
    assert book.passages(1)["domestic"].to_list() == pytest.approx([1, 1, 0.2, 0.2])


def test_a_book_without_scores_has_nulls_and_no_share():
    book = build(chapters(7))
    assert book.passages()["domestic"].to_list() == [None, None]
    assert book.domesticity().select("share", "passages").row(0) == (None, 0)
    assert book.scenes().is_empty() and book.at_home().is_empty() and book.domestic_words().is_empty()
