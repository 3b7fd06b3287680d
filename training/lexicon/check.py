"""How well a lexicon's words predict the ratings of whole sentences, which it was not fitted to."""

from pathlib import Path

import polars as pl

from inquit.core.schemas import make
from inquit.core.tables import Tables
from inquit.measures.emotion import emotion_words, means
from inquit.readers.lexicon import DIMENSIONS, Lexicon


def emobank_correlations(data: Path, lexicon: Lexicon, negation: bool) -> dict[str, float]:
    """Pearson's r between the mean of each EmoBank sentence's words and its readers' rating."""
    rated = pl.read_csv(data / "lexicons" / "emobank.csv").with_row_index("sentence")
    size = pl.col("text").str.len_chars()
    spans = rated.select(start=(size + 1).cum_sum() - size - 1, end=(size + 1).cum_sum() - 1)
    tables = Tables("\n".join(rated["text"]), {name: make(name, spans) for name in ("paragraphs", "sentences")})
    both = means(emotion_words(tables, lexicon, negation), "sentence").join(
        rated.cast({"sentence": pl.Int64}), on="sentence"
    )
    scores = [pl.corr(name, name[0].upper()).alias(name) for name in DIMENSIONS]
    return both.select(*scores, sentences=pl.len()).row(0, named=True)
