"""From the linker's votes to the rows of `mentions`."""

import polars as pl

from inquit.core.schemas import make
from inquit.core.spans import containing, innermost
from inquit.core.tables import Tables
from inquit.pipeline.kinship import with_relatives
from inquit.pipeline.speakers.mentions import find_mentions
from inquit.pipeline.speakers.profiles import unnamed
from inquit.pipeline.speakers.scripting import Level
from inquit.runtime import bundle
from inquit.runtime.linker import Links
from inquit.runtime.script import NOBODY, QUOTATION

FILE = "pronouns.json"
# The least probability at which a mention is given to its likeliest person. Most nouns ("a man of sense") mean
# nobody in the cast, and nearly every name means somebody.
LEAST = {"pronoun": 0.15, "noun": 0.4, "name": 0.0, "description": 0.5}


def resolve_mentions(tables: Tables, level: Level, links: Links, quotations: pl.DataFrame) -> pl.DataFrame:
    """`quotations` still has its `turn`, since the subject of a speech tag is whoever was found to speak."""
    found = tables.derived(find_mentions)
    speakers = quotations.select("speaker", tags="turn", sure="confidence")
    found = (
        found.with_columns(
            innermost(quotations, found["start"]), told=containing(tables["narrators"], found["start"]) >= 0
        )
        .join(_likeliest(tables, level, links), on="start", how="left", maintain_order="left")
        .join(speakers, on="tags", how="left", maintain_order="left")
    )
    kind, grammar, spoken = pl.col("kind"), pl.col("grammar"), pl.col("quotation").is_not_null()
    addresses = (grammar == 2) | ((kind == "noun") & pl.col("vocative") & pl.col("calls"))
    role = (
        pl.when(spoken & (grammar == 1)).then(pl.lit("speaker"))
        .when(spoken & addresses).then(pl.lit("addressee"))
        .when((grammar == 1) & pl.col("told")).then(pl.lit("narrator"))
    )  # fmt: skip
    unsure = pl.col("character").is_null() | pl.col("character").is_in(unnamed(tables).implode())
    is_open = unsure & role.is_null() & (grammar == 0)
    speaks = is_open & pl.col("speaker").is_not_null()
    likely = is_open & (pl.col("probability") > kind.replace_strict(LEAST, return_dtype=pl.Float32))
    probability = pl.when(spoken & (kind == "pronoun")).then(_calibrated()).otherwise("probability").fill_null(0)
    resolved = found.with_columns(
        role=role,
        character=pl.when(speaks).then("speaker").when(likely).then("likeliest").otherwise("character"),
        confidence=pl.when(speaks).then("sure").when(is_open).then(probability).otherwise(1.0),
    )
    return with_relatives(tables, make("mentions", resolved), quotations)


def logit(probability: pl.Expr) -> pl.Expr:
    bounded = probability.clip(1e-3, 1 - 1e-3)
    return (bounded / (1 - bounded)).log()


def _calibrated() -> pl.Expr:
    """The linker is too sure of "he" and "she" in speech. The correction is fitted on novels that it has not seen."""
    fitted = bundle.read_json(FILE)
    return 1 / (1 + (-fitted["slope"] * logit(pl.col("probability")) - fitted["bias"]).exp())


def _likeliest(tables: Tables, level: Level, links: Links) -> pl.DataFrame:
    """For each mention, its likeliest person. `calls` is whether it more likely means somebody than nobody."""
    best = (
        links.votes.filter(pl.col("person") != NOBODY)
        .sort("item", "who", "person", descending=[False, True, False])
        .with_columns(calls=pl.col("who").sum().over("item") > 0.5)
        .unique("item", keep="first")
    )
    items = level.items.select("start", "kind")[best["item"]]
    return best.select(
        "calls", start=items["start"], probability="who", likeliest=tables["characters"]["name"].gather(best["person"])
    ).filter(items["kind"] != QUOTATION)
