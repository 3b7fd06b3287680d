"""The stretches of `narrators` as a reader thinks of them: a tale is one telling, though its frame breaks in."""

import polars as pl

from inquit.core.people import UNSURE_NARRATOR
from inquit.core.schemas import make
from inquit.core.spans import cut_to
from inquit.core.tables import Tables

LONGEST_INTERRUPTION = 300  # characters


def tellings(tables: Tables) -> pl.DataFrame:
    """The columns of `narrators`, and `quoted` for a tale in quotation marks. Brief interruptions are taken in."""
    stretches = make("narrators", tables["narrators"]).with_row_index("row")
    in_marks = cut_to(stretches, tables["tales"])["row"]
    stretches = stretches.with_columns(quoted=pl.col("row").is_in(in_marks.implode())).drop("row")
    joined: list[dict] = []
    for stretch in stretches.iter_rows(named=True):
        resumed = next((back for back in (1, 2) if back <= len(joined) and _resumes(joined[-back], stretch)), None)
        if resumed:
            stretch["start"] = joined[-resumed]["start"]
            del joined[-resumed:]
        joined.append(stretch)
    return pl.DataFrame(joined, stretches.schema)


def shares_told(tables: Tables) -> dict[str, float]:
    """Each narrator's share of the text."""
    length = (pl.col("end") - pl.col("start")).sum().alias("length")
    whole = tables["chapters"].select(length).item()
    told = tables["narrators"].drop_nulls("character").group_by("character", maintain_order=True).agg(length)
    return {name: own / whole for name, own in told.iter_rows()}


def _resumes(earlier: dict, later: dict) -> bool:
    is_near = later["quoted"] and later["start"] - earlier["end"] <= LONGEST_INTERRUPTION
    is_same = all(earlier[key] == later[key] for key in ("character", "level", "quoted"))
    return is_near and is_same and _is_unsure(earlier) == _is_unsure(later)


def _is_unsure(stretch: dict) -> bool:
    return stretch["confidence"] is not None and stretch["confidence"] < UNSURE_NARRATOR
