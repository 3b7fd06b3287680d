"""A book that is in a corpus twice is counted once, and the user is told."""

import pytest
from builder import build
from saving.tales import FERRY, QUARRY, write

import inquit
from inquit.corpus.status import suspicions

pytestmark = pytest.mark.filterwarnings("ignore:.* is left out of the findings")
LINES = [f"[Hester] counted the barges on the river until number {'ba' * n}rge had gone by." for n in range(1, 41)]


def shelve(out, **books):
    for slug, book in books.items():
        book.save(out / "books" / f"{slug}.inquit", report=False)
    return inquit.load(out)


def tale(lines=LINES, **metadata):
    return build("\n\n".join(lines), **metadata)


def test_a_conflict_copy_and_an_export_are_left_out_everywhere(run, ferry, out):
    write(ferry.with_name("ferry (conflicted copy).txt"), FERRY.replace("old oar", "old boot").replace("\n", "\r\n"))
    write(ferry.with_name("quarry.txt"), QUARRY)
    inquit.analyze(ferry).export("tei", ferry.with_name("f.xml"))
    for _ in range(2):
        said = run("analyze", ferry.parent, "-o", out).stderr
        assert said.count("is left out of the findings: it is a duplicate of ferry.") == 2
    corpus = inquit.load(out)
    assert corpus.slugs == corpus.books["book"].to_list() == ["ferry", "quarry"]
    assert set(corpus.table("quotations")["book"]) == {"ferry", "quarry"}
    assert "conflicted" not in run("score", out).stdout
    assert corpus["ferry-conflicted-copy"].text.count("old boot") == 1


def test_the_corrected_copy_is_the_one_that_counts(out):
    corpus = shelve(out, a=tale(), second=tale().rename("Hester", "Hetty"))
    with pytest.warns(UserWarning, match="a is left out of the findings: it is a duplicate of second"):
        assert corpus.books["book", "protagonist"].rows() == [("second", "Hetty")]


def test_two_named_editions_both_count_but_no_third_copy(out):
    corpus = shelve(out, first=tale(Edition="1818"), third=tale(Edition="1831"), copy=tale())
    assert corpus.slugs == ["first", "third"]


def test_books_that_only_overlap_both_count_and_hide_no_duplicate(out):
    corpus = shelve(out, a=tale(LINES[:20]), whole=tale(LINES[:30]), whole2=tale(LINES[:30]))
    assert corpus.slugs == ["a", "whole"]
    assert suspicions(corpus.snapshot())["whole"][0] == "Much of its text is also in a."
