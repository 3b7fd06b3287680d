"""How right the relations are in labelled books, and whether their confidence can be believed."""

from collections.abc import Sequence

import polars as pl

from inquit.core.relations import CLOSE, Tie
from inquit.measures.kin.family import Family
from training.kin.labels import Labelled

BANDS = (0.5, 0.7, 0.9)  # where each band of confidence begins


def scores(books: Sequence[Labelled], families: Sequence[Family]) -> pl.DataFrame:
    """For each kind of tie and each band of confidence, the percentages that are `right` and that are `found`."""
    asserted, true = [], []
    for book, family in zip(books, families, strict=True):
        for tie, confidence in family.ties.items():
            if (holds := book.holds(tie)) is not None:
                band = f"confidence from {max(least for least in BANDS if least <= confidence)}"
                asserted += [{"ties": group, "right": holds, "confidence": confidence} for group in (_kind(tie), band)]
        ours = set(map(book.among_people, family.ties))
        true += [{"ties": _kind(tie), "found": tie in ours} for tie in book.findable()]
    precision = (
        pl.DataFrame(asserted).group_by("ties").agg(pl.col("confidence", "right").mean() * 100, asserted=pl.len())
    )
    recall = pl.DataFrame(true).group_by("ties").agg(pl.col("found").mean() * 100, labelled=pl.len())
    return precision.join(recall, on="ties", how="left").with_columns(pl.selectors.float().round(1)).sort("ties")


def _kind(tie: Tie) -> str:
    return tie.relation if tie.relation in CLOSE else "wider kin"
