"""Component counts against the gold of Mian and others (2026), by the paper's own measures."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from inquit.book import Book
from inquit.core.schemas import COMPONENTS
from inquit.errors import InputError
from inquit.evaluate.gold_names import match_names
from inquit.readers.sheets import read_sheet

GOLD, TEXT, PREDICTIONS = "gold.csv", "text.txt", "pred_"
KEYS = ["chapter", "character"]
COUNTS = {"chapter": pl.Int32, "character": pl.String} | dict.fromkeys(COMPONENTS, pl.Int32)
PARTS = ("all", "odd", "even")
POOLED = "All"


@dataclass(frozen=True)
class CountedNovel:
    """A folder with the novel as `text.txt`, its `gold.csv`, and any `pred_<system>.csv`."""

    folder: Path
    gold: pl.DataFrame

    @property
    def name(self) -> str:
        return self.folder.resolve().name

    @property
    def text(self) -> Path:
        return self.folder / TEXT

    def baselines(self) -> dict[str, pl.DataFrame]:
        """The counts of each system in the folder, and of predicting nothing at all."""
        files = sorted(self.folder.glob(f"{PREDICTIONS}*.csv"))
        published = {path.stem.removeprefix(PREDICTIONS): read_counts(path) for path in files}
        return published | {"zeros": self.gold.clear()}

    def names(self, book: Book) -> dict[str, str]:
        """The gold's name for each character of the book who is on the gold list."""
        return match_names(
            self.gold["character"].unique().sort().to_list(), book.tables, self.gold["chapter"].to_list()
        )

    def as_gold(self, book: Book, counts: pl.DataFrame | None = None) -> pl.DataFrame:
        """Counts by chapter, the book's own by default, under the gold's names and for its people alone."""
        counts = book.significance() if counts is None else counts
        renamed = pl.col("character").replace_strict(self.names(book), default=None, return_dtype=pl.String)
        return counts.with_columns(renamed).drop_nulls("character").select(list(COUNTS))


def find_novels(data: Path) -> list[CountedNovel]:
    """The novel in this folder, or those in the folders inside it."""
    found = [path.parent for pattern in (GOLD, f"*/{GOLD}") for path in sorted(data.glob(pattern))]
    if not found:
        raise InputError(f"{data} holds no {GOLD}.", "Give the folder of the significance data set, or of one novel.")
    return [CountedNovel(folder, read_counts(folder / GOLD)) for folder in found]


def read_counts(path: Path) -> pl.DataFrame:
    """A table of chapter, character and the six components. An empty cell is 0."""
    sheet = read_sheet(path, required=dict.fromkeys(COUNTS, ()))
    typed = sheet.frame.select(list(COUNTS)).with_columns(pl.col(COMPONENTS).fill_null("0"))
    numbers = pl.exclude("character").str.replace(r"[.,]0+$", "").cast(pl.Int32, strict=False)
    counts = typed.with_columns(numbers)
    for column in counts:
        faulty = column.is_null() if column.name == "character" else (column < 0).fill_null(True)
        if faulty.any():
            wanted = "a name" if column.name == "character" else "a whole number"
            raise InputError(
                f"{sheet.where(faulty.arg_true()[0])}: '{column.name}' is not {wanted}.", "Mend that cell."
            )
    return counts


def paired(gold: pl.DataFrame, predicted: pl.DataFrame, part: str = "all") -> pl.DataFrame:
    """A row for each chapter, character and component, with its `gold` and `predicted` counts.

    Only the gold's chapters count. A character with nothing in a chapter, on either side, has no rows there.
    """
    chapters = gold["chapter"].unique()
    if part != "all":
        chapters = chapters.filter(chapters % 2 == (part == "odd"))
    sides = [
        counts.cast({"chapter": pl.Int32})
        .filter(pl.col("chapter").is_in(chapters.implode()))
        .unpivot(list(COMPONENTS), index=KEYS, variable_name="component")
        .group_by(*KEYS, "component")
        .agg(pl.col("value").cast(pl.Float64).sum().alias(side))
        for side, counts in (("gold", gold), ("predicted", predicted))
    ]
    both = sides[0].join(sides[1], on=[*KEYS, "component"], how="full", coalesce=True).fill_null(0)
    return both.filter((pl.col("gold") + pl.col("predicted")).sum().over(KEYS) > 0).sort(*KEYS, "component")


def score(gold: pl.DataFrame, predicted: pl.DataFrame, part: str = "all") -> pl.DataFrame:
    """MAE, Pearson's r and bias for each component and for all pooled: each within a chapter, then averaged.

    `total_bias` is over the whole novel, as the paper's appendix defines it; its tables print `bias`.
    """
    pairs = paired(gold, predicted, part)
    pairs = pl.concat([pairs, pairs.with_columns(component=pl.lit(POOLED))])
    truth, guess = pl.col("gold"), pl.col("predicted")
    bias = pl.when(truth.sum() > 0).then(guess.sum() / truth.sum() - 1)
    varies = (truth.n_unique() > 1) & (guess.n_unique() > 1)
    chapters = pairs.group_by("component", "chapter").agg(
        truth.sum(),
        guess.sum(),
        mae=(truth - guess).abs().mean(),
        r=pl.when(varies).then(pl.corr(truth, guess)),
        bias=bias,
    )
    means = chapters.group_by("component").agg(pl.col("mae", "r", "bias").mean(), total_bias=bias)
    order = pl.DataFrame({"component": [*COMPONENTS, POOLED]})
    return order.join(means, on="component", how="left", maintain_order="left")


def compare(
    novel: CountedNovel, systems: Mapping[str, pl.DataFrame], parts: tuple[str, ...] = ("all",)
) -> pl.DataFrame:
    """The scores of several systems, whose counts are under the gold's names."""

    def rows() -> Iterator[pl.DataFrame]:
        for part in parts:
            for system, counts in systems.items():
                labels = {"novel": novel.name, "chapters": part, "system": system}
                scores = score(novel.gold, counts, part)
                yield scores.select(*(pl.lit(value).alias(name) for name, value in labels.items()), pl.all())

    return pl.concat(rows())
