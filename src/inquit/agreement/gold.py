"""A layer's answers as gold: a row for each item that has any, and none of the model's answers."""

from collections.abc import Callable, Sequence

import numpy as np
import polars as pl

from inquit.agreement.layers import Layer
from inquit.agreement.questions import PASSAGE_FIELDS, QUOTATION_FIELDS
from inquit.core import views
from inquit.core.schemas import COMPONENTS
from inquit.core.spans import merged, parts

LIST_FIELDS = ("addressees", "mentions")


def quotations(layer: Layer) -> pl.DataFrame:
    answered = _by_item(layer, "quotation", QUOTATION_FIELDS)
    spoken = layer.tables.derived(views.quotations).select("id", "chapter", "start", "end", "parts", "text")
    return spoken.join(answered, on=["start", "end"], maintain_order="left")


def passages(layer: Layer) -> pl.DataFrame:
    """`dialogue` says whether a passage holds any speech, whether or not that has been annotated."""
    answered = views.with_text(layer.tables, _by_item(layer, "passage", PASSAGE_FIELDS))
    speech = merged(parts(layer.tables["quotations"].filter(medium="speech").select("depth", "parts")))
    begun = np.searchsorted(speech["start"], answered["end"])
    ended = np.searchsorted(speech["end"], answered["start"], "right")
    return answered.select("chapter", "start", "end", "text", *PASSAGE_FIELDS, dialogue=pl.Series(begun > ended))


def spans(layer: Layer) -> pl.DataFrame:
    marks = layer.answers().filter(pl.col("field").is_in(COMPONENTS), kind="span")
    named = marks.select("start", "end", character=pl.col("value").list.first(), component="field")
    return views.with_text(layer.tables, named)


GOLD_TABLES: dict[str, Callable[[Layer], pl.DataFrame]] = {"quotation": quotations, "passage": passages, "span": spans}


def _by_item(layer: Layer, kind: str, fields: Sequence[str]) -> pl.DataFrame:
    """A row for each item, and a column for each field."""
    columns = []
    for field in fields:
        value = pl.col("value") if field in LIST_FIELDS else pl.col("value").list.first()
        columns.append(value.filter(pl.col("field") == field).first().alias(field))
    return layer.answers().filter(kind=kind).group_by("start", "end", maintain_order=True).agg(columns)
