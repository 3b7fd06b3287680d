"""Stretches set off as speech or writing."""

import re

import polars as pl

from inquit.annotate.stage import Context, Stage
from inquit.core.schemas import SCHEMAS
from inquit.core.tables import Tables

_PAIR = re.compile(r'["“]([^"“”]+)["”]?')


def find_quoted(tables: Tables, context: Context) -> dict[str, pl.DataFrame]:
    rows, turn = [], 0
    for start, end in tables["paragraphs"].iter_rows():
        found = [(*m.span(1), *m.span(), turn, 0, "speech") for m in _PAIR.finditer(tables.text, start, end)]
        rows += found
        turn += bool(found)
    return {"quoted": pl.DataFrame(rows, SCHEMAS["quoted"], orient="row")}


STAGE = Stage("quoted", "Finding quotations", 1, ("paragraphs", "structure"), ("quoted",), find_quoted, cost=0.2)
