"""Quotations that came with a file, as the tables that the stages would have made."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

import polars as pl

from inquit.core.schemas import make
from inquit.core.spans import parts

OPENING_MARKS, CLOSING_MARKS = "“\"‘'«‹„`", "”\"’'»›"
_OPENING = re.compile(rf"(?:[“‘«‹„] ?|[{OPENING_MARKS}]|(?<![^\n])(?:[—–]|--) ?)\Z")
_CLOSING = re.compile(rf" ?[”»›]|[{CLOSING_MARKS}]")


def with_marks(text: str, spans: pl.DataFrame) -> pl.DataFrame:
    """`spans` with `outer_start` and `outer_end`, which take in the quotation marks where there are any."""
    opened = [_OPENING.search(text, max(start - 3, 0), start) for start in spans["start"]]
    closed = [_CLOSING.match(text, end) for end in spans["end"]]
    return spans.with_columns(
        outer_start=pl.Series([mark and mark.start() for mark in opened], dtype=pl.Int32).fill_null(spans["start"]),
        outer_end=pl.Series([mark and mark.end() for mark in closed], dtype=pl.Int32).fill_null(spans["end"]),
    )


def without_marks(text: str, start: int, end: int) -> tuple[int, int]:
    """A span without the space and the one mark at each end."""
    start, end = trimmed(text, start, end)
    if start < end and text[start] in OPENING_MARKS + "—–":
        start += 1
        end -= start < end and text[end - 1] in CLOSING_MARKS + "—–" * (text[start - 1] in "—–")
    return trimmed(text, start, end)


def trimmed(text: str, start: int, end: int) -> tuple[int, int]:
    inside = text[start:end]
    start += len(inside) - len(inside.lstrip())
    return start, start + len(inside.strip())


def within(spans: pl.DataFrame, blocks: pl.DataFrame) -> pl.DataFrame:
    """A row for each piece of each span that lies in one of the sorted, disjoint `blocks`."""
    reached = pl.int_ranges(
        pl.lit(blocks["end"].search_sorted(spans["start"], "right")),
        pl.lit(blocks["start"].search_sorted(spans["end"], "left")),
    )
    pieces = spans.with_columns(block=reached).filter(pl.col("block").list.len() > 0).explode("block")
    return pieces.with_columns(
        start=pl.max_horizontal("start", pl.lit(blocks["start"].gather(pieces["block"]))),
        end=pl.min_horizontal("end", pl.lit(blocks["end"].gather(pieces["block"]))),
    ).drop("block")


def speech_tables(text: str, paragraphs: pl.DataFrame, rows: Iterable[Mapping[str, Any]]) -> dict[str, pl.DataFrame]:
    """`quotations` and `quoted`, from rows that have `parts` and any other columns of a quotation but `id`."""
    ordered = sorted((row for row in rows if row["parts"]), key=lambda row: (row["parts"][0][0], -row["parts"][-1][1]))
    quotations = make("quotations", [_quotation(row, number) for number, row in enumerate(ordered, 1)])
    pieces = within(parts(quotations.select("depth", "medium", "parts", turn="id")), paragraphs)
    return {"quotations": quotations, "quoted": make("quoted", with_marks(text, pieces).sort("start", "depth"))}


def _quotation(row: Mapping[str, Any], number: int) -> dict[str, Any]:
    usual = {"depth": 0, "medium": "speech", "addressees": [], "type": "implicit", "source": "gold"}
    found = usual | {"confidence": float(bool(row.get("speaker")))} | {k: v for k, v in row.items() if v is not None}
    ranked = [{"character": row["speaker"], "probability": found["confidence"]}] if row.get("speaker") else []
    return found | {"id": number, "start": row["parts"][0][0], "end": row["parts"][-1][1], "alternatives": ranked}
