"""Point of view: whose mind the narration is in, measured by the words of thought that it gives them."""

import polars as pl

from inquit.core import views
from inquit.core.reported import thoughts
from inquit.core.schemas import IS_THOUGHT
from inquit.core.spans import containing, cut_to, lookup, merged, parts, texts
from inquit.core.tables import Tables

UNITS = ("chapter", "section", "slice", "book")
SLICES = 40  # of a book, each of about as many words
PASSAGE_GAP = 60  # words of paragraphs with nobody's thought, over which a passage goes on
LEAST_THOUGHT = 25  # words, for a passage

words = pl.col("words")


def point_of_view(tables: Tables, by: str) -> pl.DataFrame:
    """For each unit of the text and each character who thinks in it, the words of their thought. Most comes first.

    `share` is of the unit's words that are not uttered in quotations, and `of_thought` is of all the thought there.
    """
    spans = units(tables, by)
    thought = tables.derived(thoughts).drop_nulls("character")
    counted = thought.group_by(unit=lookup(spans, "unit", thought["start"]), character="character").agg(words.sum())
    rows = spans.join(counted, on="unit").sort("unit", "words", "character", descending=[False, True, False])
    return rows.with_columns(
        share=words / pl.max_horizontal("narration", words.sum().over("unit")),
        of_thought=words / words.sum().over("unit"),
        leads=pl.col("unit").is_first_distinct(),
    )


def units(tables: Tables, by: str) -> pl.DataFrame:
    """Each `unit` by its number, with what the book calls it, its span, and its words of `narration`."""
    paragraphs = tables.derived(_paragraphs)
    if by == "section":
        place, key = ["chapter", "section"], pl.col("section_start").rle_id()
    elif by == "slice":
        place, key = ["chapter"], ((words.cum_sum() - words) * SLICES // words.sum().clip(lower_bound=1)).rle_id()
    else:
        place, key = (["chapter"], pl.col("chapter").rle_id()) if by == "chapter" else ([], words * 0)
    grouped = paragraphs.group_by(unit=key.cast(pl.Int32) + 1, maintain_order=True)
    return grouped.agg(pl.col(*place, "start").first(), pl.col("end").last(), pl.col("narration").sum())


def viewpoint_passages(tables: Tables) -> pl.DataFrame:
    """Runs of paragraphs, within a section, in which one character's thought is the most that there is."""
    paragraphs = tables.derived(_paragraphs).with_columns(words_before=words.cum_sum() - words)
    thought = tables.derived(thoughts).drop_nulls("character")
    by_paragraph = thought.group_by("character", start=lookup(paragraphs, "start", thought["start"]))
    counted = by_paragraph.agg(thought_words=words.sum()).sort("start", "thought_words", "character")
    led = paragraphs.join(counted.unique("start", keep="last"), on="start", maintain_order="left")

    gap = pl.col("words_before") - (pl.col("words_before") + words).shift()
    is_same = [pl.col(name) == pl.col(name).shift() for name in ("character", "section_start")]
    begins = ~pl.all_horizontal(*is_same, gap <= PASSAGE_GAP).fill_null(False)
    runs = led.group_by(run=begins.cum_sum(), maintain_order=True).agg(
        pl.col("chapter", "character", "start").first(),
        pl.col("end").last(),
        pl.col("thought_words").sum(),
        words=(pl.col("words_before") + words).last() - pl.col("words_before").first(),
    )
    kept = runs.filter(pl.col("thought_words") >= LEAST_THOUGHT)
    return kept.select("chapter", "character", "start", "end", "words", "thought_words", texts(tables.text, kept))


def _paragraphs(tables: Tables) -> pl.DataFrame:
    """Each paragraph with its `chapter`, its `section`, its `words`, and how many of those are `narration`."""
    paragraphs, sections = views.with_text(tables, tables["paragraphs"]), tables.derived(views.sections)
    uttered = cut_to(merged(parts(tables["quotations"].filter(~IS_THOUGHT).select("depth", "parts"))), paragraphs)
    spoken = pl.DataFrame({"row": containing(paragraphs, uttered["start"]), "text": texts(tables.text, uttered)})
    spoken = spoken.group_by("row").agg(spoken=views.word_count(pl.col("text")).sum())
    rows = paragraphs.with_columns(
        row=pl.int_range(pl.len()),
        words=views.word_count(pl.col("text")),
        section=lookup(sections, "section", paragraphs["start"]),
        section_start=lookup(sections, "start", paragraphs["start"]),
    ).join(spoken, on="row", how="left", maintain_order="left")
    return rows.with_columns(narration=words - pl.col("spoken").fill_null(0)).drop("row", "text", "spoken")
