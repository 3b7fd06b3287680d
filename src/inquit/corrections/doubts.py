"""The questions whose answers would change a book's results most.

A doubt's `impact` is the chance that the analysis is wrong, times the weight of what would then change.
"""

import polars as pl

from inquit.core import views
from inquit.core.schemas import NAMES, SPAN
from inquit.core.tables import Tables
from inquit.corrections import cast_doubts
from inquit.corrections.asking import MENTION
from inquit.corrections.narrator_doubts import narrator_doubts
from inquit.corrections.state import State

OF_CAST = ("merge", "split", "person", "narrator")
KINDS = ("speaker", *OF_CAST)
LEAST_CHANCE = 0.02  # for a speaker to be asked about
LIKELY = 0.1  # the same, for the cast
COLUMNS = (
    dict.fromkeys(("doubt", "kind", "question"), pl.String)
    | {"impact": pl.Float64, **SPAN, "quotation": pl.Int32, "character": pl.String, "candidates": NAMES}
    | dict.fromkeys(("operation", "arguments"), pl.String)
)


def doubts(tables: Tables, kinds: tuple[str, ...]) -> pl.DataFrame:
    """Every doubt of these kinds, the greatest first. `operation` and `arguments` make the likeliest correction."""
    finders = {
        "merge": cast_doubts.merges,
        "split": cast_doubts.splits,
        "person": cast_doubts.nobodies,
        "narrator": narrator_doubts,
    }
    rows = [row for kind in kinds if kind in finders for row in finders[kind](tables)]
    found = [pl.DataFrame(rows, COLUMNS)]
    found += [_speakers(tables)] if "speaker" in kinds else []
    return pl.concat(found, how="diagonal_relaxed").sort("impact", "start", "doubt", descending=[True, False, False])


def unanswered(tables: Tables, state: State, kinds: tuple[str, ...]) -> pl.DataFrame:
    """The doubts that no correction has dismissed or settled."""
    return tables.derived(doubts, kinds).filter(~pl.col("doubt").is_in(state.answered.keys(state.cast)))


def with_passages(tables: Tables, rows: pl.DataFrame) -> pl.DataFrame:
    placed = views.with_text(tables, rows)
    first = ("kind", "question", "impact", "chapter", "start", "end", "text")
    return placed.select(*first, pl.exclude(*first, "doubt"), "doubt").cast({"start": pl.Int32, "end": pl.Int32})


def _speakers(tables: Tables) -> pl.DataFrame:
    open_ = tables.derived(views.quotations).filter(~pl.col("source").is_in(["person", "gold"]).fill_null(False))
    chance = pl.when(pl.col("speaker").is_null()).then(1.0).otherwise(1 - pl.col("confidence").fill_null(0))
    ranked = pl.col("alternatives").list.eval(pl.element().struct.field("character")).fill_null([])
    likeliest = pl.coalesce("speaker", ranked.list.first())
    return open_.filter(chance >= LEAST_CHANCE).select(
        "start",
        "end",
        doubt=pl.format("speaker:{}", "start"),
        kind=pl.lit("speaker"),
        question=pl.coalesce(pl.format("Is it {} who says this?", likeliest), pl.lit("Who says this?")),
        impact=(chance * (1 + MENTION * pl.col("mentions").list.len())).cast(pl.Float64),
        quotation="id",
        character="speaker",
        candidates=ranked,
        operation=pl.lit("set_speaker"),
        arguments=pl.struct(ids="id", speaker=likeliest).struct.json_encode(),
    )
