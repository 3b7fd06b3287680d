"""Quotations that came with a file, as the tables that the stages would have made."""

from collections.abc import Iterable, Mapping
from typing import Any

import polars as pl

from inquit.core.marks import with_marks
from inquit.core.schemas import make
from inquit.core.spans import cut_to, parts


def speech_tables(text: str, paragraphs: pl.DataFrame, rows: Iterable[Mapping[str, Any]]) -> dict[str, pl.DataFrame]:
    """`quotations` and `quoted`, from rows that have `parts` and any other columns of a quotation but `id`."""
    ordered = sorted((row for row in rows if row["parts"]), key=lambda row: (row["parts"][0][0], -row["parts"][-1][1]))
    quotations = make("quotations", [_quotation(row, number) for number, row in enumerate(ordered, 1)])
    pieces = cut_to(parts(quotations.select("depth", "medium", "parts", turn="id")), paragraphs)
    return {"quotations": quotations, "quoted": make("quoted", with_marks(text, pieces).sort("start", "depth"))}


def _quotation(row: Mapping[str, Any], number: int) -> dict[str, Any]:
    usual = {"depth": 0, "medium": "speech", "addressees": [], "type": "implicit", "source": "gold"}
    found = usual | {"confidence": float(bool(row.get("speaker")))} | {k: v for k, v in row.items() if v is not None}
    ranked = [{"character": row["speaker"], "probability": found["confidence"]}] if row.get("speaker") else []
    return found | {"id": number, "start": row["parts"][0][0], "end": row["parts"][-1][1], "alternatives": ranked}
