"""Samples: the passages and quotations that every annotator is asked about."""

from pathlib import Path

import polars as pl

from inquit.core.document import Document
from inquit.core.schemas import SPAN, make
from inquit.core.tables import Tables
from inquit.core.types import Span
from inquit.core.views import with_text
from inquit.corrections.anchors import find_words
from inquit.corrections.resolve import Resolution
from inquit.errors import InputError
from inquit.readers.sheets import Sheet, read_sheet

COLUMNS = {"sample": pl.String, "kind": pl.String, **SPAN, "quotation": pl.Int32}


def items(resolution: Resolution) -> pl.DataFrame:
    quotations = resolution.tables["quotations"].select("id", "start", "end").iter_rows()
    spans = {number: (start, end) for number, start, end in quotations}
    rows: list[tuple] = []
    for name, sample in resolution.state.samples.items():
        rows += [(name, "passage", *span, None) for span in sample["passages"]]
        rows += [(name, "quotation", *spans[number], number) for number in sample["quotations"] if number in spans]
    return with_text(resolution.tables, pl.DataFrame(rows, COLUMNS, orient="row"))


def read_sample_sheet(path: Path) -> Sheet:
    optional = {"book": ("novel", "title"), "start": (), "before": (), "after": ()}
    sheet = read_sheet(path, {"text": ("passage", "passages", "segment")}, optional)
    if sheet.frame["text"].drop_nulls().is_empty():
        raise InputError(f"{sheet.name} has no passages.", "Fill in its text column.")
    return sheet


def found_in(tables: Tables, sheet: Sheet) -> list[Span]:
    """The sheet's passages that are in this text. Those of other books are passed over."""
    rows = sheet.frame.drop_nulls("text").select("text", pl.col("start").cast(pl.Int64, strict=False).fill_null(0))
    return [span for words, near in rows.iter_rows() if (span := find_words(tables, words, max(near, 0)))]


def as_document(sheet: Sheet) -> tuple[Document, list[Span]]:
    """A text with a chapter for each passage, set between whatever context the sheet gives; and the passages."""
    pieces: list[str] = []
    paragraphs, chapters, passages, at = [], [], [], 0
    for number, row in enumerate(sheet.frame.drop_nulls("text").iter_rows(named=True), 1):
        first = at
        for column in ("before", "text", "after"):
            begun = at
            for paragraph in filter(None, map(str.strip, (row[column] or "").replace("\r", "").split("\n\n"))):
                pieces.append(paragraph)
                paragraphs.append({"start": at, "end": at + len(paragraph)})
                at += len(paragraph) + 2
            passages += [(begun, at - 2)] if column == "text" else []
        chapters.append({"chapter": number, "kind": "chapter", "title": row["book"], "start": first, "end": at - 2})
    layout = {"structure": [], "paragraphs": paragraphs, "chapters": chapters}
    tables = Tables("\n\n".join(pieces), {name: make(name, rows) for name, rows in layout.items()})
    return Document(tables, {"title": Path(sheet.name).stem}), passages
