"""The tables of a resolved book as people read them: with text, chapters and counts."""

import polars as pl

from inquit.core.schemas import make
from inquit.core.sections import HEADING, section_spans
from inquit.core.spans import innermost, lookup, parts, texts, with_chapter
from inquit.core.stories import home_stories
from inquit.core.tables import Tables

WORD = r"[\p{L}\p{N}]+(?:['’-][\p{L}\p{N}]+)*"
CAST_COLUMNS = ("name", "aliases", "gender", "narrator", "kind", "named", "mentions", "quotations", "story")
QUOTATION_COLUMNS = (
    *("id", "chapter", "parts", "text", "speaker", "addressees", "mentions", "type", "cue", "confidence"),
    *("alternatives", "start", "end", "medium", "depth", "source"),
)


def word_count(text: pl.Expr) -> pl.Expr:
    return text.str.count_matches(WORD).cast(pl.Int32)


def with_text(tables: Tables, spans: pl.DataFrame) -> pl.DataFrame:
    """`spans` with the `chapter` and the `text` of each."""
    return with_chapter(spans, tables["chapters"]).with_columns(texts(tables.text, spans))


def chapters(tables: Tables) -> pl.DataFrame:
    body = with_text(tables, tables["paragraphs"])
    words = body.group_by("chapter").agg(words=word_count(pl.col("text")).sum())
    counted = tables["chapters"].join(words, on="chapter", how="left", maintain_order="left")
    return counted.select("chapter", "kind", "title", "start", "end", pl.col("words").fill_null(0), "division")


def stories(tables: Tables) -> pl.DataFrame:
    units = tables.derived(chapters)
    units = units.with_columns(story=lookup(tables["stories"], "story", units["start"]))
    totals = units.group_by("story").agg(
        first_chapter=pl.col("chapter").min(), last_chapter=pl.col("chapter").max(), words=pl.col("words").sum()
    )
    return tables["stories"].join(totals, on="story", how="left", maintain_order="left")


def sections(tables: Tables) -> pl.DataFrame:
    """`section` counts from 1 in each chapter. `title` is the heading above one that does not open its chapter."""
    spans = with_chapter(section_spans(tables), tables["chapters"])
    spans = spans.with_columns(section=pl.int_range(1, pl.len() + 1, dtype=pl.Int32).over("chapter"))
    body = with_text(tables, tables["paragraphs"])
    words = body.group_by(start=lookup(spans, "start", body["start"])).agg(words=word_count(pl.col("text")).sum())
    headings = tables["structure"].filter(kind=HEADING)
    titled = pl.DataFrame([spans["start"].search_sorted(headings["start"]).alias("row"), texts(tables.text, headings)])
    titles = titled.group_by("row").agg(title=pl.col("text").last().str.replace_all(r"[\s_]+", " ").str.strip_chars())
    rows = spans.with_row_index("row").join(titles, on="row", how="left", maintain_order="left")
    rows = rows.join(words, on="start", how="left", maintain_order="left")
    return rows.select("chapter", "section", pl.when(pl.col("section") > 1).then("title"), "start", "end", "words")


def structure(tables: Tables) -> pl.DataFrame:
    spans = tables["structure"].with_columns(texts(tables.text, tables["structure"]))
    return spans.select("kind", "start", "end", word_count(pl.col("text")).alias("words"), "text")


def spans_with_text(tables: Tables, name: str) -> pl.DataFrame:
    return with_text(tables, tables[name]).select("chapter", "start", "end", "text")


def mentions(tables: Tables) -> pl.DataFrame:
    found = with_text(tables, tables["mentions"])
    inside = innermost(tables["quotations"], found["start"])
    columns = ("chapter", "start", "end", "text", "kind", "character", "role", "quotation", "confidence")
    return found.with_columns(inside).select(columns)


def quotations(tables: Tables) -> pl.DataFrame:
    """`mentions` lists everyone referred to in the quotation, as PDNC does: all but the speaker."""
    stored = with_chapter(tables["quotations"], tables["chapters"])
    pieces = parts(stored.select("id", "depth", "parts"))
    spoken = pieces.with_columns(texts(tables.text, pieces)).group_by("id").agg(pl.col("text").str.join(" "))
    meant = (
        tables.derived(mentions)
        .join(stored.select("speaker", quotation="id"), on="quotation", maintain_order="left")
        .filter(pl.col("character").is_not_null(), pl.col("character").ne_missing(pl.col("speaker")))
        .group_by(id="quotation")
        .agg(meant=pl.col("character").unique(maintain_order=True))
    )
    cues = stored.select(start=pl.col("cue_start").fill_null(0), end=pl.col("cue_end").fill_null(0))
    return (
        stored.with_columns(cue=texts(tables.text, cues).str.replace_all(r"\s+", " ").replace("", None))
        .join(spoken, on="id", how="left", maintain_order="left")
        .join(meant, on="id", how="left", maintain_order="left")
        .with_columns(pl.col("addressees").fill_null([]), mentions=pl.coalesce("mentions", "meant").fill_null([]))
        .select(QUOTATION_COLUMNS)
    )


def characters(tables: Tables) -> pl.DataFrame:
    """The cast, most mentioned first, with a column for each kind of label that the user has given."""
    counts = {
        "mentions": tables["mentions"].group_by(name="character").len("mentions"),
        "quotations": tables["quotations"].group_by(name="speaker").len("quotations"),
    }
    cast = tables["characters"].with_columns(
        home_stories(tables), narrator=pl.col("name").is_in(tables["narrators"]["character"].drop_nulls().implode())
    )
    for column, counted in counts.items():
        cast = cast.join(counted, on="name", how="left", maintain_order="left")
        cast = cast.with_columns(pl.col(column).fill_null(0).cast(pl.Int32))
    cast = cast.select(CAST_COLUMNS)
    for (key,), labels in tables["character_labels"].group_by("key", maintain_order=True):
        labelled = labels.select(pl.col("character").alias("name"), pl.col("value").alias(str(key)))
        cast = cast.join(labelled, on="name", how="left", maintain_order="left", suffix="_label")
    return cast.sort("mentions", descending=True, maintain_order=True)


def narrators(tables: Tables) -> pl.DataFrame:
    stretches = make("narrators", tables["narrators"])  # a book of format 1 has no levels
    return stretches.select(
        *("character", "start", "end", "level", "confidence", "addressee"),
        first_chapter=lookup(tables["chapters"], "chapter", stretches["start"]),
        last_chapter=lookup(tables["chapters"], "chapter", stretches["end"] - 1),
    )
