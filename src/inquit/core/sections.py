"""Sections: the runs of paragraphs that no chapter's start, heading or break interrupts."""

import polars as pl

from inquit.core.schemas import make
from inquit.core.tables import Tables

SEPARATOR, HEADING = "separator", "heading"  # kinds of row in `structure`
SECTION = "section"  # a kind of chapter


def section_starts(tables: Tables) -> pl.Series:
    """The offset of each section's first paragraph. It reads `structure`, `paragraphs` and `chapters`."""
    return tables["paragraphs"]["start"].gather(_first_paragraphs(tables))


def section_spans(tables: Tables) -> pl.DataFrame:
    """The `start` of each section's first paragraph, and the `end` of its last."""
    paragraphs, firsts = tables["paragraphs"], _first_paragraphs(tables)
    lasts = firsts.shift(-1, fill_value=paragraphs.height) - 1
    return pl.DataFrame({"start": paragraphs["start"].gather(firsts), "end": paragraphs["end"].gather(lasts)})


def _first_paragraphs(tables: Tables) -> pl.Series:
    starts = tables["paragraphs"]["start"]
    breaks = tables["structure"].filter(pl.col("kind").is_in([SEPARATOR, HEADING]))
    offsets = pl.concat([starts.head(1), tables["chapters"]["start"], breaks["start"]])
    rows = starts.search_sorted(offsets).unique().sort()
    return rows.filter(rows < len(starts))


def sections_as_chapters(tables: Tables) -> pl.DataFrame:
    """The units of a book that has no chapters: a row for each stretch between breaks, if it has any."""
    whole = tables["chapters"]
    starts = section_starts(tables.replace(structure=tables["structure"].filter(kind=SEPARATOR)))
    if len(starts) < 2:
        return whole
    starts = pl.concat([whole["start"].head(1), starts.slice(1)])
    ends = starts.shift(-1, fill_value=whole["end"][-1])
    numbers = range(1, len(starts) + 1)
    return make("chapters", {"chapter": numbers, "kind": [SECTION] * len(starts), "start": starts, "end": ends})
