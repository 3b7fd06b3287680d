"""The questions whose answers would change a book's results most.

A doubt's `impact` is the chance that the analysis is wrong, times the weight of what would then change. For a
speaker or a merge the chance is a model's; for a split or a narrator it is a rule of thumb.
"""

import json
from collections.abc import Iterator
from typing import Any

import polars as pl

from inquit.core import views
from inquit.core.schemas import NAMES, SPAN
from inquit.core.spans import containing, innermost
from inquit.core.tables import Tables
from inquit.corrections.answered import Question
from inquit.corrections.likeness import MENTION, NameReader, likely_pairs, weighed
from inquit.corrections.state import State

KINDS = ("speaker", "merge", "split", "narrator")
LEAST_CHANCE = 0.02  # for a speaker to be asked about
LIKELY = 0.1  # the same, for the cast
COLUMNS = (
    dict.fromkeys(("doubt", "kind", "question"), pl.String)
    | {"impact": pl.Float64, **SPAN, "quotation": pl.Int32, "character": pl.String, "candidates": NAMES}
    | dict.fromkeys(("operation", "arguments"), pl.String)
)

Doubt = dict[str, Any]


def doubts(tables: Tables, kinds: tuple[str, ...], read_name: NameReader) -> pl.DataFrame:
    """Every doubt of these kinds, the greatest first. `operation` and `arguments` make the likeliest correction."""
    finders = {"merge": _merges, "split": _splits, "narrator": _narrators}
    rows = [row for kind in kinds if kind in finders for row in finders[kind](tables, read_name)]
    found = [pl.DataFrame(rows, COLUMNS)]
    found += [_speakers(tables)] if "speaker" in kinds else []
    return pl.concat(found, how="diagonal_relaxed").sort("impact", "start", "doubt", descending=[True, False, False])


def unanswered(tables: Tables, state: State, kinds: tuple[str, ...], read_name: NameReader) -> pl.DataFrame:
    """The doubts that no correction has dismissed or settled."""
    return tables.derived(doubts, kinds, read_name).filter(~pl.col("doubt").is_in(state.answered.keys(state.cast)))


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


def _doubt(tables: Tables, key: str, question: str, impact: float, at: int, **details: Any) -> Doubt:
    """A doubt about the cast, shown with the sentence at an offset."""
    row = containing(tables["sentences"], [at])[0]
    start, end = tables["sentences"].row(row) if row >= 0 else (at, at)
    place = {"doubt": key, "kind": key.partition(":")[0], "question": question, "start": start, "end": end}
    return place | details | {"impact": impact, "arguments": json.dumps(details["arguments"], ensure_ascii=False)}


def _weights(tables: Tables) -> dict[str, float]:
    return dict(weighed(tables).select("name", "weight").iter_rows())


def _merges(tables: Tables, read_name: NameReader) -> Iterator[Doubt]:
    firsts = pl.concat([tables[name].select("character", "start") for name in ("names", "narrators")])
    first = dict(firsts.unique("character", keep="first").iter_rows())
    for name, other, chance in likely_pairs(tables, read_name).filter(pl.col("chance") >= LIKELY).iter_rows():
        yield _doubt(
            tables,
            Question("merge", [name, other]).key,
            f"Is {name} the same person as {other}?",
            chance * tables.derived(_weights)[name],
            first.get(name, 0),
            character=name,
            candidates=[other],
            operation="merge",
            arguments={"name": name, "into": other},
        )


def _splits(tables: Tables, read_name: NameReader) -> Iterator[Doubt]:
    """An alias of the other gender, or one that often shares a sentence with the character's usual name."""
    names = tables["names"].filter(kind="name").drop_nulls(["character", "alias"])
    is_usual = pl.col("alias") == pl.col("alias").mode().sort().first().over("character")
    uses = (
        names.with_columns(sentence=containing(tables["sentences"], names["start"]), usual=is_usual)
        .with_columns(beside=pl.col("usual").any().over("character", "sentence"), all=pl.len().over("character"))
        .filter(~pl.col("usual"), pl.col("alias") != pl.col("character"))
        .group_by("character", "alias")
        .agg(pl.col("start").min(), pl.col("beside").sum(), pl.len(), share=pl.len() / pl.col("all").first())
        .join(tables["characters"].select("gender", character="name"), on="character")
    )
    for name, alias, start, beside, count, share, gender in uses.iter_rows():
        differs = {read_name(alias)[2], gender} == {"female", "male"}
        if differs or beside / (count + 10) >= LIKELY:
            yield _doubt(
                tables,
                Question("split", [name], alias).key,
                f"Is {alias} somebody other than {name}?",
                (0.6 if differs else LIKELY) * share * tables.derived(_weights)[name],
                start,
                character=name,
                candidates=[alias],
                operation="split",
                arguments={"name": name, "aliases": [alias]},
            )


def _narrators(tables: Tables, read_name: NameReader) -> Iterator[Doubt]:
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
        yield _doubt(
            tables,
            Question("narrator", [name]).key,
            f"Is the narrator {candidates[0]}?" if candidates else "Who is the narrator?",
            (likeliest["chance"][0] if candidates else LIKELY) * tables.derived(_weights)[name],
            next(iter(tables["mentions"].filter(character=name, role="narrator")["start"]), own["start"][0]),
            character=name,
            candidates=candidates,
            operation="merge" if candidates else "rename",
            arguments={"name": name, "into": candidates[0]} if candidates else {"name": name, "to": name},
        )
