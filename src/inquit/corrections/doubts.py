"""The questions whose answers would change a book's results most.

A doubt's `impact` is the chance that the analysis is wrong, times the weight of what would then change.
"""

from collections.abc import Iterator

import polars as pl

from inquit.core import views
from inquit.core.schemas import NAMES, SPAN
from inquit.core.spans import containing, innermost
from inquit.core.tables import Tables
from inquit.corrections import cast_doubts
from inquit.corrections.answered import Question
from inquit.corrections.asking import MENTION, Doubt, cast_doubt, weighed, weights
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
        "narrator": _narrators,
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


def _narrators(tables: Tables) -> Iterator[Doubt]:
    """A nameless "I". A narrator is named in other people's speech, and hardly ever in the narration."""
    stretches, names = tables["narrators"], tables["names"].drop_nulls("character")
    for name in weighed(tables).filter("narrator", ~pl.col("named"))["name"]:
        own = stretches.filter(character=name)
        told = names.filter(containing(own, names["start"]) >= 0)
        spoken = told.select("character", spoken=innermost(tables["quotations"], told["start"]).is_not_null())
        ranked = spoken.group_by("character").agg(pl.len(), chance=0.5 * pl.col("spoken").mean() ** 4)
        ranked = ranked.filter(pl.col("chance") >= LIKELY).sort(pl.col("len") * pl.col("chance"), "character")
        likeliest = ranked.reverse().head(5)
        candidates = likeliest["character"].to_list()
        yield cast_doubt(
            tables,
            Question("narrator", [name]).key,
            f"Is the narrator {candidates[0]}?" if candidates else "Who is the narrator?",
            (likeliest["chance"][0] if candidates else LIKELY) * tables.derived(weights)[name],
            next(iter(tables["mentions"].filter(character=name, role="narrator")["start"]), own["start"][0]),
            character=name,
            candidates=candidates,
            operation="merge" if candidates else "rename",
            arguments={"name": name, "into": candidates[0]} if candidates else {"name": name, "to": name},
        )
