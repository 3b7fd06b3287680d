import re

import polars as pl
import pytest
from builder import build

from inquit.book import Book
from inquit.pipeline.thoughts import with_thoughts
from inquit.store.folder import Analysis


def judged(markup, cue):
    """The book, with `cue` as the tag of its last quotation and the thoughts found."""
    tables = build(markup).analysis.tables
    start, end = list(re.finditer(cue, tables.text))[-1].span()
    is_last = pl.col("id") == pl.col("id").max()
    tagged = tables["quotations"].with_columns(
        cue_start=pl.when(is_last).then(start).cast(pl.Int32), cue_end=pl.when(is_last).then(end).cast(pl.Int32)
    )
    return Book(Analysis(tables.replace(quotations=with_thoughts(tables, tagged)), {}))


@pytest.mark.parametrize(
    ("markup", "cue", "medium"),
    [
        ("{Ruth>Giles: Never,} thought Ruth.", "thought Ruth", "thought"),
        ("{Ruth>Giles: Never,} she said to herself, and rose.", "she said", "thought"),
        ("{Ruth>Giles: Never,} she told herself.", "she told", "thought"),
        ("She thought: {Ruth>Giles: Never.}", "She thought", "thought"),
        ("{Ruth>Giles: Why?} she wondered.", "she wondered", "thought"),
        ("{Giles>Ruth: He left.}\n\n{Ruth>Giles: Why?} she wondered.", "she wondered", "speech"),
        ("{Ruth>Giles: Never,} she thought aloud.", "she thought", "speech"),
        ("{Ruth>Giles: Never,} she said, half to herself.", "she said", "speech"),
        ("{Ruth>Giles: Never,} she said, thinking hard.", "she said", "speech"),
        ("{Ruth>Giles: Never!} She thought for a moment.", "She thought", "speech"),
        ("{Ruth>Giles: Never.} She mused.", "She mused", "speech"),
    ],
)
def test_the_tag_says_whether_a_quotation_is_thought(markup, cue, medium):
    last = judged(markup, cue).quotations.row(-1, named=True)
    assert (last["medium"], last["addressees"]) == (medium, [] if medium == "thought" else ["Giles"])


def test_a_thought_is_interiority_and_no_edge():
    book = judged("{Giles>Ruth: Good night.}\n\n{Ruth>Giles: [Hester] is a fool,} thought Ruth.", "thought Ruth")
    counts = book.significance("book").rows_by_key("character", named=True, unique=True)
    assert (counts["Ruth"]["I"], counts["Ruth"]["C"], counts["Hester"]["DC"]) == (1, 0, 0)
    assert book.edges("dialogue").is_empty() and book.edges("discussion").is_empty()
    assert book.edges("address").select("source", "target").rows() == [("Giles", "Ruth")]
