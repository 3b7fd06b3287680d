"""The tables that `inquit evaluate pdnc` prints. Shares are percentages."""

from collections.abc import Sequence

import polars as pl

from inquit.core.schemas import QUOTATION_TYPES
from inquit.evaluate.pdnc import JudgedQuotations

BINS = 10
THRESHOLDS = (0.0, 0.5, 0.7, 0.8, 0.9, 0.95)
_RIGHT, _CONFIDENCE = pl.col("right"), pl.col("confidence")


def _percent(flags: pl.Expr) -> pl.Expr:
    return (100 * flags.mean()).round(1)


def _quotations(judged: Sequence[JudgedQuotations]) -> pl.DataFrame:
    return pl.concat(one.quotations for one in judged)


def scores(judged: Sequence[JudgedQuotations]) -> pl.DataFrame:
    """A row for each novel and a mean over novels, for each thing given.

    `mentions` counts every gold mention of one person in speech. `pronouns` counts those that we took for a pronoun
    or a common noun, "you" among them.
    """
    quotations = (
        _quotations(judged)
        .group_by("given", "novel", maintain_order=True)
        .agg(
            quotations=pl.len(),
            found=100 * pl.col("match").is_not_null().mean(),
            speaker=100 * _RIGHT.mean(),
            **{kind: 100 * _RIGHT.filter(pl.col("type") == kind).mean() for kind in QUOTATION_TYPES},
            addressee=100 * pl.col("heard_right").mean(),
            type=100 * pl.col("found_type").eq_missing(pl.col("type")).filter(pl.col("type").is_not_null()).mean(),
        )
    )
    mentions = (
        pl.concat(one.mentions for one in judged)
        .group_by("given", "novel")
        .agg(
            mentions=100 * _RIGHT.mean(), pronouns=100 * _RIGHT.filter(pl.col("kind").is_in(["pronoun", "noun"])).mean()
        )
    )
    novels = quotations.join(mentions, on=["given", "novel"], how="left", maintain_order="left")
    shares = pl.col(pl.Float64)
    means = novels.group_by("given", maintain_order=True).agg(
        pl.col("quotations").sum(), shares.mean(), novel=pl.lit("mean")
    )
    table = pl.concat([novels, means], how="diagonal").with_columns(shares.round(1))
    return pl.concat(table.partition_by("given"))


def calibration(judged: Sequence[JudgedQuotations]) -> pl.DataFrame:
    """Confidence against accuracy, for the quotations that were given a speaker. The row `all` has the mean gap."""
    answered = _quotations(judged).drop_nulls("found").with_columns(bin=(_CONFIDENCE * BINS).floor().clip(0, BINS - 1))
    bins = answered.group_by("given", "bin").agg(
        quotations=pl.len(), confidence=100 * _CONFIDENCE.cast(pl.Float64).mean(), right=100 * _RIGHT.mean()
    )
    low = (pl.col("bin") * 100 / BINS).cast(pl.Int32)
    bins = bins.sort("bin").with_columns(
        bin=pl.format("{}-{}", low, low + 100 // BINS), gap=(_CONFIDENCE - _RIGHT).abs()
    )
    size = pl.col("quotations")
    whole = bins.group_by("given").agg(size.sum(), (pl.col(pl.Float64) * size).sum() / size.sum(), bin=pl.lit("all"))
    table = pl.concat([bins, whole], how="diagonal").with_columns(pl.col(pl.Float64).round(1))
    return table.sort("given", descending=True, maintain_order=True)


def mentions(judged: Sequence[JudgedQuotations]) -> pl.DataFrame:
    """For each sort of gold mention that was given to somebody: confidence, accuracy, and their mean gap in bins."""
    answered = pl.concat(one.mentions for one in judged).drop_nulls("found")
    answered = answered.with_columns(
        _CONFIDENCE.cast(pl.Float64),
        sort=pl.coalesce("role", "kind"),
        bin=(_CONFIDENCE * BINS).floor().clip(0, BINS - 1),
    )
    answered = answered.with_columns(gap=(_CONFIDENCE.mean() - _RIGHT.mean()).abs().over("given", "sort", "bin"))
    table = answered.group_by("given", "sort").agg(
        mentions=pl.len(), confidence=_percent(_CONFIDENCE), right=_percent(_RIGHT), gap=_percent(pl.col("gap"))
    )
    return table.sort("given", "mentions", "sort", descending=True)


def plurals(judged: Sequence[JudgedQuotations]) -> pl.DataFrame:
    """The gold's plural pronouns by the basis on which they were given members, with the share that are right."""
    gold = pl.concat(one.plurals for one in judged).with_columns(pl.col("basis").fill_null("none"))
    table = gold.group_by("given", "basis").agg(
        pronouns=pl.len(), right=_percent(_RIGHT), complete=_percent(pl.col("complete"))
    )
    return table.sort("given", "basis", descending=[True, False])


def coverage(judged: Sequence[JudgedQuotations]) -> pl.DataFrame:
    """How many gold quotations are kept, and how many of those are right, if less confident answers are dropped."""
    rows = []
    for (given,), quotations in _quotations(judged).group_by("given", maintain_order=True):
        for least in THRESHOLDS:
            kept = (pl.col("found").is_not_null() & (least <= _CONFIDENCE)).fill_null(False)
            rows.append(
                quotations.select(
                    given=pl.lit(given), least=least, kept=_percent(kept), right=_percent(_RIGHT.filter(kept))
                )
            )
    return pl.concat(rows)


def errors(judged: Sequence[JudgedQuotations]) -> pl.DataFrame:
    """The quotations whose speaker is wrong."""
    return (
        _quotations(judged)
        .filter(~_RIGHT)
        .select("given", "novel", "start", "type", "gold", "found", "confidence", "text")
    )


def confusions(judged: Sequence[JudgedQuotations]) -> pl.DataFrame:
    """Who is taken for whom, commonest first. A split or merged character stands at the top."""
    counted = errors(judged).group_by("given", "novel", "gold", "found").len("quotations")
    return counted.sort("quotations", "given", "novel", "gold", "found", descending=[True, False, False, False, False])


TABLES = {table.__name__: table for table in (scores, calibration, coverage, mentions, plurals, errors, confusions)}
