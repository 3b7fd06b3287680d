import csv
import io
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import polars as pl
import pytest
from builder import build
from hypothesis import given
from hypothesis import strategies as st

from inquit.core.flat import csv_text
from inquit.core.spans import containing
from inquit.core.tables import Tables
from inquit.core.tokens import token_texts
from inquit.errors import UsageError


@given(st.sets(st.integers(0, 60)), st.lists(st.integers(0, 60)))
def test_containing_agrees_with_a_plain_search(cuts, offsets):
    spans = list(zip(sorted(cuts)[::2], sorted(cuts)[1::2], strict=False))
    frame = pl.DataFrame(spans, {"start": pl.Int32, "end": pl.Int32}, orient="row")
    expected = [next((row for row, (a, b) in enumerate(spans) if a <= at < b), -1) for at in offsets]
    assert containing(frame, offsets).tolist() == expected


@given(st.text('=+-@ \tab,"', min_size=1))
def test_no_csv_cell_starts_a_formula(text):
    header, row = csv.reader(io.StringIO(csv_text(pl.DataFrame({"=name": [text]}))))
    assert header == ["'=name"]
    assert row[0] in (text, "'" + text)
    assert not row[0].lstrip().startswith(("=", "+", "-", "@"))


def test_a_quotation_shows_its_parts_and_whom_it_mentions():
    book = build("{Hester>Giles: [I] told [you],} [she=Hester] said, {+: and [Ruth].}")
    row = book.quotations.row(0, named=True)
    assert row["text"] == "I told you, and Ruth."
    assert row["mentions"] == ["Giles", "Ruth"]


def test_any_spelling_of_an_alias_finds_the_person():
    book = build("[Miss Vane=Zoë Vane] met [Mr. Orme].")
    assert [book.person(name) for name in ("miss vane", "Zoe Vane", "MR ORME")] == ["Zoë Vane", "Zoë Vane", "Mr. Orme"]
    with pytest.raises(UsageError, match=r"Did you mean Mr\. Orme"):
        book.person("Mr. Orne")


def test_two_threads_that_ask_for_a_derived_value_share_one():
    tables, both_ask = Tables(""), threading.Barrier(2)

    def slow(tables):
        time.sleep(0.02)
        return object()

    def ask(_):
        both_ask.wait()
        return tables.derived(slow)

    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(ask, range(2))
    assert first is second


def test_the_texts_of_tokens_follow_both_the_text_and_the_tokens():
    def words(text, *spans):
        tokens = pl.DataFrame(spans, ["start", "end"], orient="row")
        return token_texts(Tables(text, {"tokens": tokens})).to_list()

    assert words("Zoë ran", (0, 3), (4, 7)) == ["Zoë", "ran"]
    assert words("Zoë sat", (0, 3), (4, 7)) == ["Zoë", "sat"]
    assert words("Zoë sat", (0, 2), (4, 7)) == ["Zo", "sat"]
