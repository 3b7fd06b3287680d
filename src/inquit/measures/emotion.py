"""The words of a book that carry emotion, and their values."""

import polars as pl

from inquit.core.tables import Tables
from inquit.errors import UsageError
from inquit.measures import voices
from inquit.measures.tags import tag_verbs
from inquit.measures.vocabulary import NEGATION_ENDS, NEGATION_ENDS_AFTER_NEVER, NEGATORS
from inquit.measures.words import BARE_GAP, body_words, find_terms
from inquit.readers.lexicon import DIMENSIONS, Lexicon

NEUTRAL = 0.5
NEGATION_REACH = 4  # words
NEGATION_WEIGHT = 0.5  # "not happy" is less sad than "happy" is glad
NEGATED_DIMENSIONS = ("valence", "dominance")
BEFORE_BODY = ("any", "every", "no", "some")  # "every body" is the older spelling of a pronoun, and counts as a name


def emotion_words(tables: Tables, lexicon: Lexicon, negation: bool) -> pl.DataFrame:
    """The rows of `body_words` that the lexicon lists, with a value for each dimension.

    Names, and the verbs of speech tags, are left out.
    With `negation`, a negated word is mirrored in the middle of the scale, and the negator does not count.
    """
    pronoun = (pl.col("word") == "body") & pl.col("word").shift(fill_value="").is_in(BEFORE_BODY)
    words = tables.derived(body_words).with_columns(
        negated=negated() if negation else pl.lit(False), name=pl.col("name") | pronoun, tag=tag_verbs(tables)
    )
    found = find_terms(words, lexicon.entries["term"]).filter(~pl.col("name"), ~pl.col("tag"))
    if negation:
        found = found.filter(~_is_negator(pl.col("term")))
    found = found.drop("word", "gap", "name", "tag").join(lexicon.entries, on="term", maintain_order="left")
    values = pl.selectors.by_name(NEGATED_DIMENSIONS, require_all=False).as_expr()
    return found.with_columns(values - pl.col("negated") * (1 + NEGATION_WEIGHT) * (values - NEUTRAL))


def _is_negator(word: pl.Expr) -> pl.Expr:
    return word.is_in(sorted(NEGATORS)) | (word.str.ends_with("n't") & ~word.str.contains(" ", literal=True))


def negated() -> pl.Expr:
    """Whether each of `body_words` closely follows a negator, with no punctuation or conjunction between them."""
    word, index = pl.col("word"), pl.col("index").cast(pl.Int64)
    last_negator = pl.when(_is_negator(word)).then(index).forward_fill().shift()
    after_never = pl.when(_is_negator(word)).then(word == "never").forward_fill()
    ends = (
        word.is_in(sorted(NEGATION_ENDS))
        | (word.is_in(sorted(NEGATION_ENDS_AFTER_NEVER)) & after_never)
        | ~pl.col("gap").shift().str.contains(BARE_GAP)
        | (pl.col("turn") != pl.col("turn").shift())
    )
    last_end = pl.when(ends).then(index).forward_fill().fill_null(-1)
    return ((last_negator >= last_end) & (index - last_negator <= NEGATION_REACH)).fill_null(False)


def dimensions(lexicon: Lexicon, wanted: str | None) -> tuple[str, ...]:
    """The dimension that was asked for, or all that the lexicon has."""
    if wanted is None:
        return lexicon.dimensions
    name = wanted.strip().lower()
    if name not in lexicon.dimensions:
        cause = f"{lexicon.name} has no {name}." if name in DIMENSIONS else f"There is no dimension {wanted!r}."
        raise UsageError(cause, f"Choose from: {', '.join(lexicon.dimensions)}.")
    return (name,)


def words_behind(words: pl.DataFrame, dimension: str, since: float, until: float) -> pl.DataFrame:
    """One voice's emotion words between two positions, those that move it most first.

    `pull` is a word's share in the gap between the stretch's mean and the voice's: the pulls add up to that gap.
    """
    value = pl.col(dimension)
    return (
        words.with_columns(pull=value - value.mean())
        .filter(voices.between(since, until))
        .with_columns(pl.col("pull") / pl.len())
        .group_by("negated", word="term")
        .agg(
            pl.col("pull").sum(),
            count=pl.len().cast(pl.Int32),
            value=value.first(),
            spans=pl.concat_list("start", "end"),
        )
        .sort(pl.col("pull").abs(), "word", "negated", descending=[True, False, False])
        .select("word", "negated", "count", "value", "pull", "spans")
    )


def means(words: pl.DataFrame, *keys: str) -> pl.DataFrame:
    """The number of emotion words and their mean values, for each value of the keys."""
    values = [pl.col(name).mean() for name in DIMENSIONS if name in words.columns]
    return words.group_by(*keys).agg(pl.len().cast(pl.Int32).alias("emotion_words"), *values)


def pairs(tables: Tables, words: pl.DataFrame) -> pl.DataFrame:
    """The mean emotion of each character's words to, and about, each other character."""
    owned = words.drop_nulls("character")
    talk = [
        owned.join(voices.addressed(tables), on="turn").with_columns(relation=pl.lit("to")),
        owned.join(tables.derived(voices.discussed), on=["turn", "sentence"]).with_columns(relation=pl.lit("about")),
    ]
    keys = ("character", "relation", "counterpart")
    return means(pl.concat(talk).sort("index"), *keys).sort(
        "emotion_words", *keys, descending=[True, False, False, False]
    )
