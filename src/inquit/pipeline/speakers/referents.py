"""From the linker's votes to the rows of `mentions`."""

import numpy as np
import polars as pl

from inquit.core.schemas import make
from inquit.core.spans import containing, innermost
from inquit.core.tables import Tables
from inquit.pipeline.kinship import with_relatives
from inquit.pipeline.speakers.choices import fitted_weights
from inquit.pipeline.speakers.mentions import find_mentions
from inquit.pipeline.speakers.profiles import unnamed
from inquit.pipeline.speakers.pronoun_clues import pronoun_clues
from inquit.pipeline.speakers.scripting import Level
from inquit.pipeline.speakers.talk import Talk
from inquit.runtime.linker import Links
from inquit.runtime.script import NOBODY, QUOTATION

# The least probability at which a mention is given to its likeliest person. Most nouns ("a man of sense") mean
# nobody in the cast, and nearly every name means somebody.
LEAST = {"pronoun": 0.15, "noun": 0.4, "name": 0.0, "description": 0.5}
CALIBRATED = ("pronoun", "noun", "addressee")  # kinds and roles of mention, in speech


def resolve_mentions(tables: Tables, level: Level, links: Links, talk: Talk, quotations: pl.DataFrame) -> pl.DataFrame:
    """`quotations` still has its `turn`, since the subject of a speech tag is whoever was found to speak."""
    found = tables.derived(find_mentions)
    speakers = quotations.select("speaker", tags="turn", sure="confidence")
    around = quotations.select("heard", quotation="id", said="confidence", addressee=pl.col("addressees").list.first())
    found = (
        found.with_columns(
            innermost(quotations, found["start"]), told=containing(tables["narrators"], found["start"]) >= 0
        )
        .join(_likeliest(tables, level, links, talk), on="start", how="left", maintain_order="left")
        .join(speakers, on="tags", how="left", maintain_order="left")
        .join(around, on="quotation", how="left", maintain_order="left")
    )
    found = _with_turned_to(found, tables["sentences"])
    kind, grammar, spoken = pl.col("kind"), pl.col("grammar"), pl.col("quotation").is_not_null()
    addresses = (grammar == 2) | ((kind == "noun") & pl.col("vocative") & pl.col("calls"))
    turns_away = (grammar == 2) & pl.col("turned_to").is_not_null()
    role = (
        pl.when(spoken & (grammar == 1)).then(pl.lit("speaker"))
        .when(spoken & addresses & ~turns_away).then(pl.lit("addressee"))
        .when((grammar == 1) & pl.col("told")).then(pl.lit("narrator"))
    )  # fmt: skip
    unsure = pl.col("character").is_null() | pl.col("character").is_in(unnamed(tables).implode())
    is_open = unsure & role.is_null() & (grammar == 0)
    speaks = is_open & pl.col("speaker").is_not_null()
    likely = is_open & (pl.col("probability") > kind.replace_strict(LEAST, return_dtype=pl.Float32))
    character = (
        pl.when(speaks).then("speaker")
        .when(likely).then("likeliest")
        .when(turns_away).then("turned_to")
        .otherwise("character")
    )  # fmt: skip
    confidence = (
        pl.when(speaks).then("sure")
        .when(is_open).then(pl.col("probability").fill_null(0))
        .when(role == "speaker").then("said")
        .when(spoken & addresses).then("heard")
        .otherwise(pl.col("share").fill_null(1.0))
    )  # fmt: skip
    resolved = found.with_columns(role=role, character=character, confidence=confidence)
    return with_relatives(tables, make("mentions", resolved), quotations)


def _with_turned_to(mentions: pl.DataFrame, sentences: pl.DataFrame) -> pl.DataFrame:
    """`turned_to` is the one person whom a mention's sentence calls by name, if they are not the chief addressee."""
    placed = mentions.with_columns(sentence=containing(sentences, mentions["start"]))
    sentence = ["quotation", "sentence"]
    called = placed.filter("vocative", kind="name").select(*sentence, "addressee", turned_to="character").drop_nulls()
    called = called.unique()
    calls_addressee = (pl.col("turned_to") == pl.col("addressee")).any().over("quotation")
    others = called.filter(calls_addressee, pl.len().over(sentence) == 1, pl.col("turned_to") != pl.col("addressee"))
    return placed.join(others.drop("addressee"), on=sentence, how="left", maintain_order="left")


def calibration_group(mentions: pl.DataFrame, quotations: pl.DataFrame) -> pl.Series:
    """For each mention, the one of CALIBRATED that it belongs to, or null."""
    group = pl.coalesce("role", "kind")
    is_spoken = pl.lit(innermost(quotations, mentions["start"]).is_not_null())
    return mentions.select(group=pl.when(is_spoken & group.is_in(CALIBRATED)).then(group)).to_series()


def calibrated(mentions: pl.DataFrame, quotations: pl.DataFrame) -> pl.DataFrame:
    """The mentions, with each confidence in speech moved to how often such answers are right."""
    groups, confidence = calibration_group(mentions, quotations), pl.col("confidence")
    for group in CALIBRATED:
        fitted = fitted_weights(f"{group} confidence")
        moved = 1 / (1 + (-fitted["slope"] * logit(confidence) - fitted["bias"]).exp())
        moves = pl.lit(groups == group) & (confidence > 0)
        mentions = mentions.with_columns(confidence=pl.when(moves).then(moved).otherwise(confidence).cast(pl.Float32))
    return mentions


def logit(probability: pl.Expr) -> pl.Expr:
    bounded = probability.clip(1e-3, 1 - 1e-3)
    return (bounded / (1 - bounded)).log()


def _likeliest(tables: Tables, level: Level, links: Links, talk: Talk) -> pl.DataFrame:
    """For each mention, its likeliest person. `calls` is whether it more likely means somebody than nobody."""
    best = (
        links.votes.filter(pl.col("person") != NOBODY)
        .sort("item", "who", "person", descending=[False, True, False])
        .with_columns(calls=pl.col("who").sum().over("item") > 0.5)
        .unique("item", keep="first")
        .update(_spoken_pronouns(level, links, talk), on="item")
    )
    items = level.items.select("start", "kind")[best["item"]]
    return best.select(
        "calls", start=items["start"], probability="who", likeliest=tables["characters"]["name"].gather(best["person"])
    ).filter(items["kind"] != QUOTATION)


def _spoken_pronouns(level: Level, links: Links, talk: Talk) -> pl.DataFrame:
    """The `item` of each "he" or "she" in speech, with its likeliest `person` and their probability, `who`."""
    pronouns, choices, clues = pronoun_clues(level, links, talk)
    chances = choices.chances(clues, fitted_weights("pronoun"))
    rows, best = np.arange(len(pronouns)), chances[:, 1:].argmax(axis=1) + 1
    found = pl.DataFrame({"item": pronouns["item"], "person": choices.people[rows, best], "who": chances[rows, best]})
    return found.filter(pl.col("person") != NOBODY).cast({"item": pl.Int32, "person": pl.Int32, "who": pl.Float32})
