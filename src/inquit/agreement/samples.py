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

BREAK = "\n\n"
COLUMNS = {"sample": pl.String, "kind": pl.String, **SPAN, "quotation": pl.Int32}


def items(resolution: Resolution) -> pl.DataFrame:
    """A row for each passage and quotation of each sample."""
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
    starts = pl.col("start").cast(pl.Int64, strict=False).fill_null(0).clip(lower_bound=0)
    rows = sheet.frame.drop_nulls("text").select("text", starts)
    spans = (find_words(tables, words, near) for words, near in rows.iter_rows())
    return [span for span in spans if span]


def as_document(sheet: Sheet) -> tuple[Document, list[Span]]:
    """A text with a chapter for each passage, set between whatever context the sheet gives; and the passages."""
    text = _TextBuilder()
    chapters, passages = [], []
    for number, row in enumerate(sheet.frame.drop_nulls("text").iter_rows(named=True), 1):
        start, _ = text.add(row["before"])
        passages.append(text.add(row["text"]))
        _, end = text.add(row["after"])
        chapters.append({"chapter": number, "kind": "chapter", "title": row["book"], "start": start, "end": end})
    layout = {"structure": [], "paragraphs": text.spans, "chapters": chapters}
    tables = Tables(BREAK.join(text.paragraphs), {name: make(name, rows) for name, rows in layout.items()})
    return Document(tables, {"title": Path(sheet.name).stem}), passages


class _TextBuilder:
    """Paragraphs, and the span that each has when they are joined by `BREAK`."""

    def __init__(self) -> None:
        self.paragraphs: list[str] = []
        self.spans: list[dict[str, int]] = []
        self._next_start = 0

    def add(self, cell: str | None) -> Span:
        """Add a cell's paragraphs. Returns where the first begins, and where the text now ends."""
        start = self._next_start
        pieces = (cell or "").replace("\r", "").split(BREAK)
        for paragraph in filter(None, map(str.strip, pieces)):
            end = self._next_start + len(paragraph)
            self.paragraphs.append(paragraph)
            self.spans.append({"start": self._next_start, "end": end})
            self._next_start = end + len(BREAK)
        return start, self._next_start - len(BREAK)
