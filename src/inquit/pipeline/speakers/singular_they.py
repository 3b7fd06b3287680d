"""People whom the narration calls "they", and the pronouns that mean them."""

import polars as pl

from inquit.core.spans import containing, lookup
from inquit.core.tables import Tables
from inquit.english.names import PRONOUN_GENDER, UNKNOWN
from inquit.english.pronouns import THIRD_PERSON_PLURAL

LEAST_USES, LEAST_SHARE = 2, 0.75  # of the pronouns that come next after somebody's name, those that must be "they"
AGAINST_GENDER = 8  # the uses that are needed where the cast has guessed a gender
REACH = 4  # paragraphs over which "they said" may look back for the person


def singular_they(tables: Tables, tokens: pl.DataFrame, cues: pl.DataFrame) -> pl.DataFrame:
    """The `start`, `end`, `token`, `character` and `share` of each. `tokens` has every `word` of the story."""
    sequence = _names_and_pronouns(tables, tokens)
    shares = _people_called_they(sequence, tables["characters"])
    if not shares:
        return sequence.select("start", "end", "token", "character", share=0.0).clear()
    is_one = pl.col("character").is_in(list(shares)) & ~pl.col("joined")
    is_antecedent = is_one | pl.col("joined") | pl.col("plural")
    antecedent = {
        "character": pl.when(is_one).then("character").when(is_antecedent).then(pl.lit("")),
        "since": pl.when(is_antecedent).then("paragraph"),
        "teller": pl.when(is_one).then("character"),
        "teller_since": pl.when(is_one).then("paragraph"),
    }
    found = sequence.with_columns(value.forward_fill().alias(name) for name, value in antecedent.items())
    paragraph = pl.col("paragraph")
    in_tag = pl.col("start").is_in(cues["subject_head"].implode()) & (paragraph - pl.col("teller_since") <= REACH)
    character = pl.when(in_tag).then("teller").when(paragraph == pl.col("since")).then("character")
    found = found.filter("they").with_columns(character=character).filter(pl.col("character") != "")
    return found.select("start", "end", "token", "character", share=pl.col("character").replace_strict(shares))


def _names_and_pronouns(tables: Tables, tokens: pl.DataFrame) -> pl.DataFrame:
    """In the narration, in order: the last word of each name, each pronoun of the third person, and each plural noun.

    A name is `joined` if "and" stands beside it.
    """
    word, names = pl.col("word"), tables["names"]
    people = tables["characters"].filter(kind="person")["name"]
    quoted = tables["quoted"].filter(depth=0)
    found = tokens.with_columns(
        character=lookup(names, "character", tokens["start"]),
        name=containing(names, tokens["start"]),
        paragraph=containing(tables["paragraphs"], tokens["start"]),
        they=word.is_in(THIRD_PERSON_PLURAL),
        he_or_she=word.is_in(list(PRONOUN_GENDER)),
        plural=pl.col("xpos").is_in(["NNS", "NNPS"]) & ~pl.col("dep").is_in(["obj", "obl", "nmod"]),
        joined=(word.shift() == "and") | ((word.shift(-1) == "and") & (pl.col("upos").shift(-2) != "VERB")),
    ).filter(containing(quoted, tokens["start"]) < 0)
    is_name = (pl.col("name") >= 0) & pl.col("name").is_last_distinct()
    return found.filter(is_name | pl.col("they") | pl.col("he_or_she") | pl.col("plural")).with_columns(
        character=pl.when(pl.col("character").is_in(people.implode())).then("character"),
        joined=is_name & pl.col("joined").fill_null(False),
    )


def _people_called_they(sequence: pl.DataFrame, characters: pl.DataFrame) -> dict[str, float]:
    """Those whose name, where it is the first in its paragraph, is nearly always followed by "they" or "their"."""
    following = sequence.with_columns(pl.col("they", "he_or_she").shift(-1).over("paragraph"))
    opening = following.filter(pl.col("paragraph").is_first_distinct(), ~pl.col("joined")).drop_nulls("character")
    counts = opening.group_by("character").agg(pl.col("they", "he_or_she").sum())
    they, other = pl.col("they"), pl.col("he_or_she")
    is_open = pl.col("character").is_in(characters.filter(gender=UNKNOWN)["name"].implode())
    least = pl.when(is_open).then(LEAST_USES).otherwise(AGAINST_GENDER)
    chosen = counts.filter(they >= least, they >= LEAST_SHARE * (they + other))
    return dict(chosen.select("character", (they + 1) / (they + other + 2)).iter_rows())
