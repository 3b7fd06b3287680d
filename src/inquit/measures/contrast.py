"""Two parts of a book or a corpus, side by side: how their people are drawn, their style, and their words."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import polars as pl

from inquit.measures import style
from inquit.measures.characterisation import WORDED, with_keyness

ASPECTS = ("characterisation", "style", "words")
SIDES = ("first", "second")
COUNTS = {"aspect": pl.String, "role": pl.String, "word": pl.String, "count": pl.Int64}
SCHEMA = {
    **dict.fromkeys(("aspect", "role", "item", "marks"), pl.String),
    **dict.fromkeys(SIDES, pl.Float64),
    **{f"{side}_count": pl.Int64 for side in SIDES},
    "z": pl.Float64,
}
LEAST_USES = 2


@dataclass(frozen=True)
class Material:
    """What one book gives to a side: some rows of `traits`, and some of `body_words`."""

    traits: pl.DataFrame
    words: pl.DataFrame

    def items(self) -> pl.DataFrame:
        """Each use of a trait or of a word other than a name, with its place."""
        place = ("chapter", "start", "end", "character")
        drawn = self.traits.select(*place, "role", word=WORDED, aspect=pl.lit("characterisation"))
        used = self.words.filter(~pl.col("name")).select(*place, "word", aspect=pl.lit("words"))
        return pl.concat([drawn, used], how="diagonal")


def contrast(sides: Sequence[Iterable[Material]], aspects: Sequence[str], top: int) -> pl.DataFrame:
    """The measures of style, and the `top` traits and words of each side. A side is read a book at a time."""
    totals = [_totals(materials) for materials in sides]
    counts = pl.concat(
        counted.with_columns(side=pl.lit(side)) for side, (counted, _) in zip(SIDES, totals, strict=True)
    )
    parts = [pl.DataFrame(schema=SCHEMA)]
    for aspect in aspects:
        if aspect == "style":
            rows = _side_by_side([_pooled(styles) for _, styles in totals])
        else:
            rows = _marked(counts.filter(aspect=aspect), top)
        parts.append(rows.with_columns(aspect=pl.lit(aspect)))
    return pl.concat(parts, how="diagonal_relaxed").select(list(SCHEMA))


def _totals(materials: Iterable[Material]) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The count of each item over the books, and a row of style for each book that has words."""
    counts, styles = pl.DataFrame(schema=COUNTS), []
    for material in materials:
        own = material.items().group_by("aspect", "role", "word").len("count")
        counts = pl.concat([counts, own], how="vertical_relaxed").group_by("aspect", "role", "word").sum()
        styles.append(style.style(material.words.with_columns(voice=pl.lit(""))))
    return counts, pl.concat(styles)


def _pooled(styles: pl.DataFrame) -> pl.DataFrame:
    """The style of several books' words together."""
    words = pl.col("words").cast(pl.Int64)
    sentences = words / pl.col("sentence_length")

    def mean(name: str, weight: pl.Expr) -> pl.Expr:
        return (pl.col(name) * weight).sum() / weight.filter(pl.col(name).is_not_null()).sum()

    pooled = styles.select(
        books=pl.len(),
        speakers=pl.col("speakers").sum(),
        words=words.sum(),
        turns=pl.col("turns").sum(),
        turn_length=mean("turn_length", pl.col("turns")),
        sentence_length=mean("sentence_length", sentences),
        word_length=mean("word_length", words),
        richness=mean("richness", words),
        questions=mean("questions", sentences),
        exclamations=mean("exclamations", sentences),
    )
    return pooled.cast(pl.Float64).fill_nan(None)


def _side_by_side(styles: Sequence[pl.DataFrame]) -> pl.DataFrame:
    return pl.concat(styles).transpose(include_header=True, header_name="item", column_names=SIDES)


def _marked(counts: pl.DataFrame, top: int) -> pl.DataFrame:
    """The items that mark each side most, with their count on both and their rate in a thousand."""
    scored = with_keyness(counts.with_columns(pl.col("role").fill_null("")), "side")
    marked = scored.filter(pl.col("z") > 0, pl.col("count") >= LEAST_USES)
    best = marked.group_by("side", maintain_order=True).head(top).sort("side", maintain_order=True)
    columns: dict[str, pl.Expr] = {}
    for side in SIDES:
        count = pl.when(pl.col("side") == side).then("count").otherwise("elsewhere")
        columns |= {side: 1000 * count / counts.filter(side=side)["count"].sum(), f"{side}_count": count}
    return best.select(pl.col("role").replace("", None), "z", item="word", marks="side", **columns)
