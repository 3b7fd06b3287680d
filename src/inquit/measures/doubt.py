"""How much is in doubt: speech whose speaker is unsure, and weighty questions about the cast."""

from typing import NamedTuple

import polars as pl

from inquit.core.tables import Tables
from inquit.store.folder import Analysis

LIKELY = 0.5
# A user is warned past this share of doubtful quotations, which about one novel in twenty reaches.
MUCH_SHARE, MUCH_COUNT = 0.15, 5
# A doubt about the cast is weighty if it is expected to change so many quotations, or this share of a short book's.
WEIGHTY, WEIGHTY_SHARE = 3.0, 0.02
# Of a row of `quotations`: the model names a speaker, but thinks it less likely than not that this is right.
IS_DOUBTFUL = (
    pl.col("speaker").is_not_null() & (pl.col("source") == "model") & (pl.col("confidence") < LIKELY)
).fill_null(False)
# The same, of a row of `reported`.
HAS_DOUBTFUL_OWNER = (pl.col("character_confidence") < LIKELY).fill_null(False)


class SpeakerCounts(NamedTuple):
    quotations: int
    doubtful: int
    unknown: int


def speaker_counts(tables: Tables) -> SpeakerCounts:
    """How many quotations there are, how many have a doubtful speaker, and how many have none."""
    counts = tables["quotations"].select(pl.len(), doubtful=IS_DOUBTFUL.sum(), unknown=pl.col("speaker").null_count())
    return SpeakerCounts(*counts.row(0))


def warnings(tables: Tables) -> list[str]:
    """A warning, if much of the speech has a doubtful speaker or none."""
    quotations, doubtful, unknown = speaker_counts(tables)
    unsure = doubtful + unknown
    if unsure < max(MUCH_SHARE * quotations, MUCH_COUNT):
        return []
    return [
        f"The speaker is doubtful or unknown in {unsure:,} of {quotations:,} quotations "
        f"({unsure / quotations:.0%}), so the figures for speech are rough. "
        "Check the cast and the narrator first, and then answer the doubts in Review."
    ]


def has_older_cast(analysis: Analysis) -> bool:
    """Whether the cast was found by an earlier release, which had no fitted model of it and kept no doubts."""
    return "cast" in analysis.stages and "cast_doubts" not in analysis.tables


def weighty(tables: Tables, doubts: pl.DataFrame) -> pl.DataFrame:
    """Those of the rows of `doubts` that a reader should answer before trusting the counts."""
    in_short_book = max(WEIGHTY_SHARE * tables["quotations"].height, 1)
    return doubts.filter(pl.col("impact") >= min(WEIGHTY, in_short_book))
