"""The book as a script: narration and speech in order, each with its speaker, joining to the exact text."""

import numpy as np
import polars as pl

from inquit.core.marks import with_marks
from inquit.core.spans import deepest, lookup, parts, texts, with_chapter
from inquit.core.tables import Tables
from inquit.export.sheets import csv_bytes, workbook_bytes
from inquit.export.subject import Exportable


def document(book: Exportable, suffix: str) -> bytes:
    script = segments(book.tables)
    if suffix == ".csv":
        return csv_bytes(script)
    if suffix == ".xlsx":
        return workbook_bytes({"script": script})
    return (script.write_ndjson() if suffix == ".jsonl" else script.write_json()).encode()


def segments(tables: Tables) -> pl.DataFrame:
    """No segment runs across paragraphs. Speech takes its quotation marks, and each segment the space after it."""
    spoken = with_marks(tables.text, parts(tables["quotations"].select("id", "depth", "parts")))
    spoken = spoken.select("id", "depth", start="outer_start", end="outer_end")
    starts = _cuts(tables.text, [spoken, tables["paragraphs"], tables["structure"], tables["narrators"]])
    found = pl.DataFrame({"start": starts, "quotation": deepest(spoken, starts)}).with_columns(
        aside=lookup(tables["structure"], "kind", starts),
        in_body=lookup(tables["paragraphs"], "start", starts).is_not_null(),
        narrator=lookup(tables["narrators"], "character", starts),
    )
    people = tables["quotations"].select("speaker", "addressees", "medium", "confidence", quotation="id")
    narrated = pl.col("quotation").is_null() & pl.col("aside").is_null() & pl.col("in_body")
    unspoken = pl.when(narrated).then(pl.lit("narration")).otherwise(pl.col("aside").fill_null("paratext"))
    script = with_chapter(found, tables["chapters"]).join(people, on="quotation", how="left", maintain_order="left")
    script = script.with_columns(
        pl.col("addressees").fill_null([]),
        start=pl.when(pl.int_range(pl.len()) > 0).then("start").otherwise(0),
        end=pl.col("start").shift(-1, fill_value=len(tables.text)),
        kind=pl.when(pl.col("quotation").is_null()).then(unspoken).otherwise(pl.col("medium").fill_null("speech")),
        speaker=pl.when(narrated).then("narrator").otherwise("speaker"),
    )
    text = texts(tables.text, script)
    return script.select("chapter", "kind", "speaker", text, "addressees", "quotation", "confidence", "start", "end")


def _cuts(text: str, layers: list[pl.DataFrame]) -> pl.Series:
    """The first printed character after each edge of each span."""
    offsets = [layer[edge] for layer in layers for edge in ("start", "end")]
    edges = np.unique(np.concatenate([[0, len(text)], *offsets]))
    between = pl.DataFrame({"start": edges[:-1], "end": edges[1:]})
    printed = texts(text, between).str.find(r"\S").is_not_null()
    space = texts(text, between).str.extract(r"^(\s*)").str.len_chars()
    return (between["start"] + space).filter(printed).cast(pl.Int32)
