"""What the text says that somebody does, thinks or feels, or is like."""

import polars as pl

from inquit.core.schemas import make
from inquit.core.spans import containing
from inquit.core.tables import Tables
from inquit.pipeline.predicates.phrases import phrase
from inquit.pipeline.predicates.rules import claims
from inquit.pipeline.predicates.subjects import all_subjects
from inquit.pipeline.predicates.syntax import Parse
from inquit.pipeline.predicates.traits import (
    DESCRIPTION_MODEL,
    ROLE_MODEL,
    likely_traits,
    traits_table,
    with_descriptions,
)
from inquit.pipeline.stage import Context, Stage

FOUND = {"first": pl.Int32, "last": pl.Int32, "component": pl.String, "who": pl.Int32, "quoted": pl.Boolean}


def find_predicates(tables: Tables, context: Context) -> dict[str, pl.DataFrame]:
    """Mentions that mean nobody keep their predicates, which count as soon as a correction says who is meant."""
    parse, tokens, mentions = Parse(tables), tables["tokens"], tables["mentions"]
    subjects = all_subjects(parse)
    traits = with_descriptions(parse, likely_traits(parse, subjects))
    said = [
        (row, who, component)
        for row, nouns in subjects.items()
        for component, people in claims(parse, row, nouns)
        for who in people
    ]
    said += [(row, who, "DN") for row, who in traits.filter("describes").select("head", "person").iter_rows()]
    rows = [
        (*phrase(parse, row, who), component, parse.mention[who], parse.quoted[row]) for row, who, component in said
    ]
    found = pl.DataFrame(rows, FOUND, orient="row")
    found = found.with_columns(
        start=tokens["start"].gather(found["first"]),
        end=tokens["end"].gather(found["last"]),
        mention=mentions["start"].gather(found["who"]),
    )
    found = found.unique(["start", "mention", "component"], keep="first", maintain_order=True).sort("start", "mention")
    predicates = make("predicates", _voiced_once(found, tables["paragraphs"]))
    return {"predicates": predicates, "traits": traits_table(parse, traits, mentions)}


def with_traits(tables: Tables) -> Tables:
    """A book that was stored without `traits` gains `unstored_traits`, found from its tokens when first read."""
    if "traits" in tables or "tokens" not in tables or "mentions" not in tables:
        return tables

    def traits() -> pl.DataFrame:
        parse = Parse(tables)
        found = likely_traits(parse, all_subjects(parse)).with_columns(describes=False)
        return traits_table(parse, found, tables["mentions"])

    return tables.replace(unstored_traits=traits)


def _voiced_once(found: pl.DataFrame, paragraphs: pl.DataFrame) -> pl.DataFrame:
    """Speakers say how they feel at length, so a paragraph of speech counts once."""
    voiced = pl.col("quoted") & (pl.col("component") == "I")
    placed = found.with_columns(paragraph=containing(paragraphs, found["start"]))
    return placed.filter(~voiced | pl.when(voiced).then("paragraph").is_first_distinct())


STAGE = Stage(
    name="predicates",
    label="Finding actions, thoughts and descriptions",
    version=9,
    needs=("paragraphs", "sentences", "tokens", "mentions", "quotations"),
    makes=("predicates", "traits"),
    models=(ROLE_MODEL, DESCRIPTION_MODEL),
    run=find_predicates,
    cost=2,
    runs_aside=True,
)
