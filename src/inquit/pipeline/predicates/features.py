"""What the model is told that judges whether the parse tied a word to the right person."""

from collections.abc import Iterable

import polars as pl

from inquit.english.pronouns import NOMINATIVE
from inquit.pipeline.predicates.roles import ROLE_OF_TIE
from inquit.pipeline.predicates.subjects import FINITE
from inquit.pipeline.predicates.syntax import SUBJECTS, Parse

OWNED = ("owner", "of")  # the ties whose phrase may be that of the thing's own predicate
WORD, UPOS, XPOS, DEP = (pl.col(name) for name in ("word", "upos", "xpos", "dep"))


def among(column: pl.Expr, values: Iterable[str]) -> pl.Expr:
    return column.is_in(sorted(values))


# Tokens that are counted between a word and its person. Each makes it likelier that the word is somebody else's.
BETWEEN = {
    "subjects": among(DEP, SUBJECTS) | among(WORD, NOMINATIVE),
    "finite_verbs": among(XPOS, FINITE),
    "nouns": among(UPOS, ("NOUN", "PROPN", "PRON")),
    "prepositions": UPOS == "ADP",
    "marks": UPOS == "PUNCT",
    "stops": among(WORD, (";", ":", "--", "—")),
    "conjunctions": UPOS == "CCONJ",
}


def at(parse: Parse, rows: pl.Series, **columns: pl.Expr) -> pl.DataFrame:
    """Expressions of single tokens, for the tokens in these rows."""
    return parse.frame[rows.clip(0, parse.frame.height - 1)].select(**columns)


def role_features(parse: Parse, found: pl.DataFrame) -> pl.DataFrame:
    """A row of features for each of the `candidates`."""
    word, person, head = found["word"], found["person"], found["head"]
    anchor = found.select(pl.when(among(pl.col("tie"), OWNED)).then("word").otherwise("head")).to_series()
    first, last = anchor.clip(upper_bound=person), anchor.clip(lower_bound=person)
    so_far = parse.frame.select(**{name: test.cast(pl.Int32).cum_sum() for name, test in BETWEEN.items()})
    between = so_far[(last - 1).clip(lower_bound=first)] - so_far[first]
    of_word = at(
        parse,
        word,
        is_noun=UPOS == "NOUN",
        is_gerund=XPOS == "VBG",
        is_participle=XPOS == "VBN",
        is_past=XPOS == "VBD",
        is_event=pl.col("event"),
        is_of_time=pl.col("sense").str.ends_with("noun.time"),
        is_of_person=pl.col("sense").str.ends_with("noun.person"),
        is_of_speech=pl.col("sense").str.ends_with("verb.communication"),
    )
    of_head = at(parse, head, is_joined=DEP == "conj", is_adverbial=DEP == "advcl", is_relative=DEP == "acl:relcl")
    of_person = at(parse, person, is_subject=BETWEEN["subjects"], is_reflexive=WORD.str.ends_with("self"))
    ties = found.select(
        *((pl.col("tie") == tie).alias(f"tie_{tie}") for tie in ROLE_OF_TIE),
        distance=(anchor - person).abs(),
        is_before=anchor < person,
        is_attached=parse.frame["head"].gather(person) == anchor,
    )
    return pl.concat([ties, between, of_word, of_head, of_person], how="horizontal").fill_null(False).cast(pl.Float32)
