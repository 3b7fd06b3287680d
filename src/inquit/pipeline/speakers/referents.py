"""From the linker's votes, and the second opinion on those in speech, to the rows of `mentions`."""

import polars as pl

from inquit.core.schemas import make
from inquit.core.spans import containing, innermost
from inquit.core.tables import Tables
from inquit.measures.kin.clues import SURE
from inquit.pipeline import kinship
from inquit.pipeline.speakers import mention_opinions, weighing
from inquit.pipeline.speakers.mention_candidates import ask
from inquit.pipeline.speakers.mention_clues import mention_clues
from inquit.pipeline.speakers.mentions import find_mentions
from inquit.pipeline.speakers.profiles import person_numbers, unnamed
from inquit.pipeline.speakers.scripting import Level
from inquit.pipeline.speakers.talk import Talk
from inquit.runtime.script import NOBODY

# The least probability at which a mention is given to its likeliest person. Most nouns ("a man of sense") mean
# nobody in the cast, and nearly every name means somebody.
LEAST = {"pronoun": 0.15, "noun": 0.4, "name": 0.0, "description": 0.5}
_IS_LIKELY = pl.col("probability") > pl.col("kind").replace_strict(LEAST, return_dtype=pl.Float32)
YOU = "you"  # the entry of `weighing.FILE` that has the line from a turn's confidence in its addressee to that of "you"


def resolve_mentions(tables: Tables, level: Level, talk: Talk, quotations: pl.DataFrame) -> pl.DataFrame:
    """The linker's answers show the book's family, and the family helps with the mentions in speech."""
    linked = by_the_linker(tables, level, talk, quotations)
    read = kinship.as_read(tables, make("mentions", linked), quotations)
    settled = kinship.with_relatives(read, linked)
    is_open = linked["open"] & linked["character"].eq_missing(settled["character"])
    second = _second_opinions(tables, level, talk, numbered_ties(read))
    found = settled.join(second, on="start", how="left", maintain_order="left")

    is_weighed = pl.lit(is_open) & pl.col("probability").is_not_null()
    # A noun that the family has explained must not count as a clue to that family.
    most = pl.when("by_family").then(pl.col("confidence").clip(SURE)).otherwise(1)
    line = weighing.fitted()[YOU]
    confidence = (
        pl.when(is_weighed).then(pl.min_horizontal("probability", most))
        .when((pl.col("role") == "addressee") & (pl.col("confidence") > 0))
        .then(1 / (1 + (-line["slope"] * logit(pl.col("confidence")) - line["bias"]).exp()))
        .otherwise("confidence")
    )  # fmt: skip
    character = pl.when(is_weighed).then(pl.when(_IS_LIKELY).then("likeliest")).otherwise("character")
    return make("mentions", found.with_columns(character=character, confidence=confidence))


def by_the_linker(tables: Tables, level: Level, talk: Talk, quotations: pl.DataFrame) -> pl.DataFrame:
    """The columns of `mentions`, and whether each is `open`: no name, role or speech tag decides it.

    `quotations` still has its `turn`, since the subject of a speech tag is whoever was found to speak.
    """
    found = tables.derived(find_mentions)
    speakers = quotations.select("speaker", tags="turn", sure="confidence")
    around = quotations.select("heard", quotation="id", said="confidence", addressee=pl.col("addressees").list.first())
    found = (
        found.with_columns(
            innermost(quotations, found["start"]), told=containing(tables["narrators"], found["start"]) >= 0
        )
        .join(_likeliest(tables, level, talk), on="start", how="left", maintain_order="left")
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
    speaks = is_open & pl.col("sure").is_not_null()
    character = (
        pl.when(speaks).then("speaker")
        .when(is_open & _IS_LIKELY).then("likeliest")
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
    resolved = found.with_columns(role=role, character=character, confidence=confidence, open=is_open & ~speaks)
    return make("mentions", resolved).with_columns(resolved["open"])


def _with_turned_to(mentions: pl.DataFrame, sentences: pl.DataFrame) -> pl.DataFrame:
    """`turned_to` is the one person whom a mention's sentence calls by name, if they are not the chief addressee."""
    placed = mentions.with_columns(sentence=containing(sentences, mentions["start"]))
    sentence = ["quotation", "sentence"]
    called = placed.filter("vocative", kind="name").select(*sentence, "addressee", turned_to="character").drop_nulls()
    called = called.unique()
    calls_addressee = (pl.col("turned_to") == pl.col("addressee")).any().over("quotation")
    others = called.filter(calls_addressee, pl.len().over(sentence) == 1, pl.col("turned_to") != pl.col("addressee"))
    return placed.join(others.drop("addressee"), on=sentence, how="left", maintain_order="left")


def logit(probability: pl.Expr) -> pl.Expr:
    bounded = probability.clip(1e-3, 1 - 1e-3)
    return (bounded / (1 - bounded)).log()


def _likeliest(tables: Tables, level: Level, talk: Talk) -> pl.DataFrame:
    """For each mention, its likeliest person. `calls` is whether it more likely means somebody than nobody."""
    best = (
        talk.turns.meant.filter(pl.col("person") != NOBODY)
        .sort("item", "who", "person", descending=[False, True, False])
        .with_columns(calls=pl.col("who").sum().over("item") > 0.5)
        .unique("item", keep="first")
    )
    start, likeliest = level.items["start"].gather(best["item"]), tables["characters"]["name"].gather(best["person"])
    return best.select("calls", start=start, probability="who", likeliest=likeliest)


def numbered_ties(read: Tables) -> pl.DataFrame:
    """The book's family, as `Asked` has it."""
    found, numbers = kinship.ties(read), person_numbers(read)
    person, owner = (
        pl.Series([numbers[name] for name in found[end]], dtype=pl.Int64) for end in ("character", "other")
    )
    return found.select("relation", person=person, owner=owner, who="confidence")


def _second_opinions(tables: Tables, level: Level, talk: Talk, ties: pl.DataFrame) -> pl.DataFrame:
    """For each pronoun and noun in speech: its `likeliest` person, their `probability`, and if that is `by_family`."""
    asked = ask(tables, level, talk, ties)
    clues = mention_clues(level, talk, asked)
    people, chances = asked.choices.likeliest(mention_opinions.decide(asked, clues))
    likeliest = tables["characters"]["name"].gather(pl.Series(people).replace(NOBODY, None))
    by_family = clues["so_related"].sum(axis=1) > 0
    return asked.mentions.select("start", likeliest=likeliest, probability=chances, by_family=by_family)
