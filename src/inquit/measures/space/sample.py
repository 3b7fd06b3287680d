"""Drawing passages to annotate: some for the seed words in them, the rest at random."""

import re
import zlib
from collections.abc import Iterable, Sequence

import numpy as np
import polars as pl

from inquit.core.spans import texts
from inquit.core.tables import Tables
from inquit.errors import UsageError
from inquit.measures.space.passages import SIZE, windows
from inquit.readers.wordlists import WordSource, as_themes

# Places of both kinds, so that a place word alone does not give the label away.
SEED_WORDS = (
    *("attic", "bedchamber", "bedroom", "boudoir", "breakfast room", "chamber", "cottage", "dining room"),
    *("drawing room", "dressing room", "fireside", "garret", "hearth", "kitchen", "lodgings", "nursery", "pantry"),
    *("parlor", "parlour", "scullery", "sitting room", "sofa", "staircase", "tea table", "upstairs"),
    *("carriage", "churchyard", "counting house", "deck", "garden", "inn", "market", "moor", "office", "prison"),
    *("shop", "street", "tavern", "theatre"),
)


def seed_pattern(words: Sequence[str]) -> str:
    """Matches any of the words or its plural, in any case, with a space or a hyphen inside a compound."""
    spelt = {tuple(re.findall(r"\w+", word.lower())) for word in words} - {()}
    if not spelt:
        raise UsageError("The list of seed words is empty.", "Give one word or phrase a line.")
    choices = sorted((r"[\s'’-]+".join(word) for word in spelt), key=lambda choice: (-len(choice), choice))
    return rf"(?i)\b({'|'.join(choices)})(?:e?s)?\b"


def draw(
    books: Iterable[tuple[str, Tables]],
    count: int,
    seed: int = 0,
    seed_words: WordSource | None = None,
    seeded: float = 0.5,
    size: int = SIZE,
) -> pl.DataFrame:
    """`count` different passages of the named books, shuffled. Up to the share `seeded` is drawn by seed word."""
    if count < 1 or seed < 0:
        raise UsageError(f"Cannot draw {count} passages with the seed {seed}.", "Ask for 1 or more, from seed 0 up.")
    if not 0 <= seeded <= 1:
        raise UsageError(f"The seeded share is {seeded}.", "Give a share from 0 to 1.")
    lists = as_themes(SEED_WORDS if seed_words is None else seed_words)
    pattern = seed_pattern([word for words in lists.values() for word in words])
    pool = pl.DataFrame()
    for name, tables in books:
        pool = _contenders(pl.concat([pool, _lots(name, tables, pattern, seed, size)], how="diagonal"), count)
    by_word = pool.drop_nulls("seed_word").sort("seed_lot").head(round(count * seeded))
    by_chance = pool.join(by_word, on=["book", "start"], how="anti").sort("random_lot").head(count - by_word.height)
    drawn = [by_word.with_columns(drawn=pl.lit("seed")), by_chance.with_columns(seed_word=None, drawn=pl.lit("random"))]
    sample = pl.concat(drawn, how="vertical_relaxed").sort("order").with_columns(label=pl.lit(None, pl.String))
    return sample.select("book", "chapter", "start", "end", "text", "label", "drawn", "seed_word", "before", "after")


def _lots(name: str, tables: Tables, pattern: str, seed: int, size: int) -> pl.DataFrame:
    """Every passage with its lots. They depend on the book's own text, not on the order of the books."""
    runs = windows(tables, size)
    lots = np.random.default_rng([seed, zlib.crc32(tables.text.encode())]).random((3, runs.height))
    return runs.select("chapter", "start", "end", texts(tables.text, runs)).with_columns(
        book=pl.lit(name),
        seed_word=pl.col("text").str.extract(pattern).str.to_lowercase().str.replace_all(r"[\s-]+", " "),
        before=pl.col("text").shift(1).over("chapter"),
        after=pl.col("text").shift(-1).over("chapter"),
        seed_lot=lots[0],
        random_lot=lots[1],
        order=lots[2],
    )


def _contenders(pool: pl.DataFrame, count: int) -> pl.DataFrame:
    """Only the passages that can still be drawn, so that a corpus needs no more memory than a book."""
    by_word = pl.when(pl.col("seed_word").is_not_null()).then("seed_lot").rank("ordinal")
    return pool.filter((by_word <= count) | (pl.col("random_lot").rank("ordinal") <= count))
