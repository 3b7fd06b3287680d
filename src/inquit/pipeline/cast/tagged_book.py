"""The book as the cast stage reads it: its words, its turns of speech, and their tags."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl
from numpy.typing import ArrayLike, NDArray

from inquit.core.spans import containing, texts
from inquit.core.tables import Tables
from inquit.core.tokens import token_texts
from inquit.pipeline.cues import find_cues


@dataclass
class TaggedBook:
    """A book's tables, with what every step of the cast stage looks up in them."""

    tables: Tables

    @property
    def text(self) -> str:
        return self.tables.text

    @cached_property
    def tokens(self) -> pl.DataFrame:
        """The tokens, each with its `row`, its text as `written`, and its `word` in lower case."""
        tokens = self.tables["tokens"]
        written = token_texts(self.tables).str.replace_all("’", "'", literal=True)
        return tokens.with_columns(written=written, word=written.str.to_lowercase()).with_row_index("row")

    @cached_property
    def cues(self) -> pl.DataFrame:
        """The speech tags. The subject of "said J." ends after its full stop, as the name does."""
        cues = self.tables.derived(find_cues)
        end = pl.col("subject_end")
        around = texts(self.text, cues.select(start=(end - 2).clip(0), end=end + 1))
        is_initial = around.str.contains(r"^\s[A-HJ-Z]\.$")
        return cues.with_columns(end + is_initial.cast(pl.Int32))

    @cached_property
    def speech(self) -> pl.DataFrame:
        """The outermost stretches of speech and writing. A long tale is narration by now."""
        return self.tables["quoted"].filter(pl.col("depth") == 0, pl.col("medium") != "term")

    def token_rows(self, offsets: ArrayLike) -> NDArray[np.int64]:
        """For each offset, the row of the token that holds it, or else of the token before."""
        return (np.searchsorted(self.tokens["start"].to_numpy(), offsets, "right") - 1).clip(0)

    def in_speech(self, offsets: ArrayLike | pl.Series) -> NDArray[np.bool_]:
        return containing(self.speech, offsets) >= 0
