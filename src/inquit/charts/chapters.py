"""Chapters on a chart's axis and in its tooltips, by the labels that the book gives them."""

import json
import math
from collections.abc import Mapping
from typing import Any

import altair as alt
import polars as pl

from inquit.measures.chapter_labels import ChapterLabel

Labels = Mapping[int, ChapterLabel]  # by the chapter's key

LETTER_WIDTH, LINE_HEIGHT = 6, 14  # pixels
LONGEST_LEVEL = 8  # letters; an axis with many longer labels slants them
TOOLTIP = alt.Tooltip("chapter_label:N", title="chapter")


def labelled(rows: pl.DataFrame, labels: Labels) -> pl.DataFrame:
    """The rows with the column that TOOLTIP shows."""
    whole = {number: str(label) for number, label in labels.items()}
    return rows.with_columns(
        chapter_label=pl.col("chapter").replace_strict(whole, default=None, return_dtype=pl.String)
    )


def axis(places: Mapping[int, ChapterLabel], width: int, **options: Any) -> alt.Axis:
    """An axis that names as many chapters as fit. `places` has each label by its value on the axis."""
    names = {place: label.short for place, label in places.items()}
    lengths = sorted(map(len, names.values())) or [0]
    usual = lengths[len(lengths) * 3 // 4]
    is_slanted = usual > LONGEST_LEVEL
    room = LINE_HEIGHT * 1.5 if is_slanted else LETTER_WIDTH * (usual + 2)
    step = max(math.ceil(len(names) * room / width), 1)
    shown = dict(list(names.items())[::step])
    words = {label.word for label in places.values()}
    return alt.Axis(
        title="Section" if words == {"Section"} else "Chapter",
        values=list(shown),
        labelExpr=f"{json.dumps(shown)}[datum.value]",
        labelAngle=-40 if is_slanted else 0,
        labelOverlap="greedy" if not is_slanted else False,
        labelSeparation=4,
        **options,
    )
