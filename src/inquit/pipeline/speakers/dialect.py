"""Pronouns and forms of address as dialect spells them."""

import polars as pl

_SPELLINGS = {
    "you": "ye yer yo yuh youse tha",
    "yours": "yourn",
    "yourself": "yerself yersel yoursel yo'self thysen thysel",
    "myself": "meself mysel mysen",
    "his": "hisn",
    "himself": "hisself hissel himsel hissen",
    "herself": "hersel hersen",
    "sir": "suh sah",
    "ma'am": "marm m'm",
}
STANDARD = {spelling: word for word, spellings in _SPELLINGS.items() for spelling in spellings.split()}
# These need the apostrophe that stands for their first letters.
CLIPPED = {
    "e": "he", "im": "him", "is": "his", "imself": "himself", "isself": "himself",
    "er": "her", "erself": "herself", "ee": "you",
}  # fmt: skip


def standard_words(tokens: pl.DataFrame, quoted: pl.DataFrame) -> pl.Series:
    """Each token's `word`, in the standard spelling if it is one of these. A mark that opens speech clips nothing."""
    word, start = pl.col("word"), pl.col("start")
    touches = start == pl.col("end").shift()
    is_apostrophe = word.is_in(["'", "‘"]) & ~touches & ~start.is_in(quoted["outer_start"].implode())
    hyphenated = (word == "-") & touches
    standard = (
        pl.when(hyphenated.shift(-1) | hyphenated.shift()).then(word)  # "yo-heave-ho"
        .when(is_apostrophe.shift() & touches).then(word.replace(STANDARD | CLIPPED))
        .otherwise(word.replace(STANDARD))
    )  # fmt: skip
    return tokens.select(standard.alias("word")).to_series()
