"""Sections: the runs of paragraphs that no chapter's start, heading or break interrupts."""

from collections.abc import Mapping

import polars as pl

from inquit.core.schemas import make
from inquit.core.spans import texts
from inquit.core.tables import Tables

SEPARATOR, HEADING, STRAY_MARK = "separator", "heading", "stray mark"  # kinds of row in `structure`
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


def break_above(tables: Tables, start: int) -> bool:
    """Whether a separator lies between the paragraph with this start and the one before it."""
    return bool(_separates(tables, tables["structure"], [start]).any())


def _separates(tables: Tables, structure: pl.DataFrame, starts: list[int]) -> pl.Series:
    """For each row of `structure`, whether it is a separator above one of the paragraphs with these starts."""
    paragraph_starts = tables["paragraphs"]["start"]
    wanted = paragraph_starts.search_sorted(pl.Series(starts, dtype=pl.Int32))
    below = paragraph_starts.search_sorted(structure["start"])
    return (structure["kind"] == SEPARATOR) & below.is_in(wanted.implode())


def with_breaks_set(tables: Tables, breaks: Mapping[int, bool]) -> pl.DataFrame:
    """`structure`, with a break or none above each paragraph that starts at one of the keys of `breaks`.

    Asterisks that are no break stay in the table, as a stray mark.
    """
    structure = tables["structure"]
    goes = _separates(tables, structure, [start for start, present in breaks.items() if not present])
    is_blank = texts(tables.text, structure).str.strip_chars() == ""
    kept = structure.with_columns(kind=pl.when(goes).then(pl.lit(STRAY_MARK)).otherwise("kind")).filter(
        ~(goes & is_blank)
    )
    ends = pl.concat([tables["paragraphs"]["end"], structure["end"]]).sort()
    added = [
        {"start": ends[ends.search_sorted(start, "right") - 1], "end": start, "kind": SEPARATOR}
        for start, present in breaks.items()
        if present and start >= ends[0] and not break_above(tables, start)
    ]
    return pl.concat([kept, make("structure", added)]).sort("start")


def has_sections_as_chapters(tables: Tables) -> bool:
    """Whether the book has no chapters of its own."""
    chapters = tables["chapters"]
    return chapters["title"].is_null().all() and (chapters.height == 1 or (chapters["kind"] == SECTION).all())


def sections_as_chapters(tables: Tables) -> pl.DataFrame:
    """The units of a book that has no chapters: a row for each stretch between breaks, if it has any."""
    chapters = tables["chapters"]
    separators = tables["structure"].filter(kind=SEPARATOR)
    starts = section_starts(tables.replace(structure=separators, chapters=chapters.head(1)))
    starts = pl.concat([chapters["start"].head(1), starts.slice(1)])
    ends = starts.shift(-1, fill_value=chapters["end"][-1])
    kinds = [SECTION] * len(starts) if len(starts) > 1 else ["chapter"]
    return make("chapters", {"chapter": range(1, len(starts) + 1), "kind": kinds, "start": starts, "end": ends})
