import csv
import io

import polars as pl
import pytest
from builder import build
from hypothesis import given
from hypothesis import strategies as st

from inquit.core.flat import csv_text
from inquit.core.spans import containing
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
