"""From clauses that are judged to be reported, to stretches with a form and a mode."""

import polars as pl

from inquit.english import reporting
from inquit.pipeline.reported.narration import KINDS, THAT, row, upos, word

SHORTEST = 2  # words of a report that has a reporting word
ENDINGS = (".", "?", "!")


def join_clauses(words: pl.DataFrame, clauses: pl.DataFrame) -> pl.DataFrame:
    """The stretches of `clauses` that are `reported`, each with the `chance` that it is.

    A stretch lies in one paragraph, and takes in no tag and no quotation. It is indirect as far as the end of the
    sentence in which a reporting word opens it. `cue` is the row of that word, or of the verb of a tag beside it.
    """
    kept = _numbered(clauses)
    inside = words.join(
        kept.select("clause", "stretch", "chance", "form", "own_cue"), on="clause", maintain_order="left"
    )
    is_first = pl.col("stretch").is_first_distinct()
    inside = inside.filter(~(is_first & pl.col("opening").eq_missing(THAT)), (upos != "PUNCT") | word.is_in(ENDINGS))
    stretches = inside.group_by("stretch", maintain_order=True).agg(
        pl.col("start", "form", "paragraph").first(),
        end=pl.col("end").last(),
        first_row=row.first(),
        last_row=row.last(),
        cue=pl.col("own_cue").drop_nulls().first(),
        confidence=pl.col("chance").mean(),
        words=(upos != "PUNCT").sum(),
    )
    least = pl.when(pl.col("form") == "indirect").then(SHORTEST).otherwise(1)
    return _with_modes(stretches.filter(pl.col("words") >= least), words).drop("stretch", "words")


def _numbered(clauses: pl.DataFrame) -> pl.DataFrame:
    """The reported clauses, each with its `stretch`, its `form` and its `own_cue`."""
    is_reported = pl.col("reported") & ~pl.col("in_tag")
    # A passage that follows a quotation is numbered at least two higher than the one before it.
    runs_on = (pl.col("paragraph").diff() == 0) & (pl.col("passage").diff() <= 1) & is_reported.shift()
    tag = pl.when("in_tag").then("tag_verb").max().over("passage")
    kept = clauses.with_columns(run=(~runs_on).fill_null(True).cum_sum(), tag=tag).filter(is_reported)
    is_governed = pl.col("cue").is_not_null() & ((pl.col("clauses_since") == 0) | (pl.col("strong_marks_since") == 0))
    is_indirect = is_governed.first().over("run") & (pl.col("passage") == pl.col("passage").first().over("run"))
    return kept.with_columns(
        form=pl.when(is_indirect).then(pl.lit("indirect")).otherwise(pl.lit("free")),
        own_cue=pl.when(is_indirect).then("cue").otherwise("tag"),
        stretch=pl.col("run") * 2 + ~is_indirect,
    )


def _with_modes(stretches: pl.DataFrame, words: pl.DataFrame) -> pl.DataFrame:
    """A stretch with no cue goes on as the one before it did, if it follows at once. Otherwise it is thought."""
    to_self = pl.any_horizontal(word.shift(-step).is_in(reporting.REFLEXIVES) for step in (1, 2, 3))
    is_spoken = pl.col("kind").is_in([KINDS.index(kind) for kind in reporting.SPOKEN_KINDS]) & ~to_self.fill_null(False)
    cues = words.select(cue=row, spoken=is_spoken).filter(pl.col("cue").is_in(stretches["cue"].implode()))
    stretches = stretches.join(cues, on="cue", how="left", maintain_order="left")
    follows = (pl.col("paragraph").diff() == 0) & (pl.col("first_row") - pl.col("last_row").shift() <= 2)
    spoken = pl.coalesce("spoken", pl.when(follows).then(pl.col("spoken").shift()))
    return stretches.with_columns(mode=pl.when(spoken).then(pl.lit("speech")).otherwise(pl.lit("thought"))).drop(
        "spoken"
    )
