"""Characterisation: the words that are likely to be said of a person, and those of them that describe."""

import polars as pl

from inquit.core.schemas import make
from inquit.english.lemmas import with_lemmas
from inquit.pipeline.predicates.descriptions import PHRASE, description_chances, description_cues, possible_descriptions
from inquit.pipeline.predicates.features import role_features
from inquit.pipeline.predicates.roles import Subjects, candidates
from inquit.pipeline.predicates.syntax import Parse
from inquit.runtime import bundle
from inquit.runtime.classifier import Classifier

ROLE_MODEL, DESCRIPTION_MODEL = "trait-roles.onnx", "trait-descriptions.json"
# The least chance at which a row is kept. A wrong word misleads more than a missing one does.
LIKELY_ROLE, LIKELY_DESCRIPTION = 0.7, 0.65


def likely_traits(parse: Parse, subjects: Subjects) -> pl.DataFrame:
    """The `candidates` that the parse has probably got right."""
    found = candidates(parse, subjects)
    features = {column.name: column.to_numpy() for column in role_features(parse, found)}
    return found.filter(Classifier(ROLE_MODEL)(features) >= LIKELY_ROLE)


def with_descriptions(parse: Parse, found: pl.DataFrame) -> pl.DataFrame:
    """Some `likely_traits`, each with whether it `describes` its person."""
    found = found.with_columns(possible=possible_descriptions(parse, found))
    cues = description_cues(parse, found.filter("possible"))
    phrases = description_chances(cues, bundle.read_json(DESCRIPTION_MODEL))
    found = found.join(phrases, on=PHRASE, how="left", maintain_order="left")
    return found.with_columns(describes=pl.col("possible") & (pl.col("chance") >= LIKELY_DESCRIPTION))


def traits_table(parse: Parse, found: pl.DataFrame, mentions: pl.DataFrame) -> pl.DataFrame:
    """The stored table, from the rows of `likely_traits`."""
    words = _whole_words(parse, found["word"])
    is_participle = (pl.col("role") == "attribute") & pl.col("xpos").str.starts_with("V")  # "distressed"
    rows = words.hstack(found.select("role", "negated", "describes")).with_columns(
        xpos=pl.when(~is_participle).then("xpos").otherwise(pl.lit("JJ")),  # left as it is
        mention=mentions["start"].gather(parse.frame["mention"].gather(found["person"])),
    )
    rows = with_lemmas(rows).with_columns(
        word=pl.format("{}{}{}", "before", pl.col("lemma").str.to_lowercase(), "after")
    )
    rows = rows.filter(~pl.col("mention").is_between("start", "end", closed="left"), pl.col("word").str.contains(r"\w"))
    rows = rows.filter(pl.col("word") != "be")
    once = rows.unique(["start", "mention", "role"], keep="first", maintain_order=True)
    return make("traits", once.sort("start", "mention", maintain_order=True))


def _whole_words(parse: Parse, rows: pl.Series) -> pl.DataFrame:
    """Each of these tokens, widened over its hyphens: "good-natured" has "good-" `before` the `word` "natured"."""
    is_hyphen = (pl.col("word") == "-") & (pl.col("start") == pl.col("end").shift())
    is_hyphen &= pl.col("end") == pl.col("start").shift(-1)
    continues = (is_hyphen | is_hyphen.shift()).fill_null(False)
    tokens = parse.frame.select("row", "start", "end", "word", "xpos", whole=(~continues).cum_sum())
    chosen = tokens[rows]
    pieces = tokens.filter(pl.col("whole").is_duplicated()).select(
        "whole", piece="row", text="word", opens="start", closes="end"
    )
    around = (
        chosen.select("row", "whole")
        .unique()
        .join(pieces, on="whole")
        .sort("piece")
        .group_by("row")
        .agg(
            pl.col("opens").min(),
            pl.col("closes").max(),
            before=pl.col("text").filter(pl.col("piece") < pl.col("row")).str.join(),
            after=pl.col("text").filter(pl.col("piece") > pl.col("row")).str.join(),
        )
    )
    return chosen.join(around, on="row", how="left", maintain_order="left").select(
        "word",
        "xpos",
        pl.col("before", "after").fill_null(""),
        start=pl.coalesce("opens", "start"),
        end=pl.coalesce("closes", "end"),
    )
