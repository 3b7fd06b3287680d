"""The text of a book's tokens."""

from functools import lru_cache

import numpy as np
import polars as pl

from inquit.core.spans import texts
from inquit.core.tables import Tables


def token_texts(tables: Tables) -> pl.Series:
    """The text of each token, exactly. Nearly every stage asks for it, so the last book's is kept."""
    starts, ends = (tables["tokens"][edge].cast(pl.Int32).to_numpy().tobytes() for edge in ("start", "end"))
    return _texts(tables.text, starts, ends).clone()


@lru_cache(maxsize=1)
def _texts(text: str, starts: bytes, ends: bytes) -> pl.Series:
    """The offsets come as bytes, which can be the key of a cache."""
    return texts(text, pl.DataFrame({"start": np.frombuffer(starts, np.int32), "end": np.frombuffer(ends, np.int32)}))
