"""The terms that the space classifiers weigh. Training reads them from here too."""

from typing import TYPE_CHECKING

import numpy as np
import polars as pl
from numpy.typing import NDArray

from inquit.english.grammar import ARTICLES

if TYPE_CHECKING:
    from scipy import sparse

TOKEN = r"\p{L}[\p{L}\p{M}]*|\p{N}+|[^\s_]"
QUOTATION_MARKS = "\"'“”‘’„«»`"
_SHAPES = {
    "X": r"^[A-Z]$",
    "x": r"^[a-z]$",
    "xx": r"^[a-z]+$",
    "Xx": r"^[A-Z][a-z]+$",
    "IV": r"^[IVXL]+$",
    "XX": r"^[A-Z]+$",
    "xX": r"^[A-Za-z]+$",
    "é": r"^[\p{Latin}\p{M}]+$",
    "ж": r"^\p{L}",
    "0": r"^\p{N}",
    "'": f"^[{QUOTATION_MARKS}]",
    "-": r"^[-–—―]",
    "#": r"^[^.,;:!?()\[\]*&£$/…]",
}


def tokens(texts: pl.Series) -> pl.DataFrame:
    """Each word, number and mark of the texts: the text's `row`, the `token`, and in lower case its `word`."""
    split = texts.str.replace_all("--+", "—").str.extract_all(TOKEN).alias("token").to_frame().with_row_index("row")
    found = split.filter(pl.col("token").list.len() > 0).explode("token")
    return found.with_columns(word=pl.col("token").str.to_lowercase())


def lengths(found: pl.DataFrame, rows: int) -> NDArray[np.float64]:
    """The number of tokens in each text."""
    return np.bincount(found["row"].to_numpy(), minlength=rows).astype(np.float64)


def setting_terms(found: pl.DataFrame) -> pl.DataFrame:
    """`row` and `term` for each word, and each pair of neighbours. Articles are skipped, as in `left room`."""
    word = pl.col("word")
    kept = found.filter(~word.is_in([*ARTICLES, "-"])).select(
        "row", word=pl.when(word.str.contains(r"^[\p{L}?!]")).then(word)
    )
    pairs = kept.select("row", term=word + " " + _next(word))
    return pl.concat([kept.rename({"word": "term"}), pairs]).drop_nulls()


def trash_terms(found: pl.DataFrame, english: pl.Series) -> pl.DataFrame:
    """`row` and `term` for each word, each shape and pair of shapes, and the ending of each word not in `english`."""
    token, word, shape = pl.col("token"), pl.col("word"), pl.col("shape")
    shapes = pl.coalesce(
        *(pl.when(token.str.contains(test)).then(pl.lit(name)) for name, test in _SHAPES.items()), token
    )
    is_word = word.str.contains(r"^\p{L}")
    kinds = found.unique("token").select(
        "token", shape=shapes, is_word=is_word, strange=is_word & ~word.is_in(english.implode())
    )
    shaped = found.join(kinds, on="token", maintain_order="left")
    strange = shaped.filter("strange")
    kinds_of_term = [
        shaped.filter("is_word").select("row", term=word),
        shaped.select("row", term="<" + shape + ">"),
        shaped.select("row", term="<" + shape + " " + _next(shape) + ">"),
        strange.select("row", term="<strange " + shape + ">"),
        strange.filter(shape == "xx").select("row", term="-" + word.str.tail(2)),
    ]
    return pl.concat(kinds_of_term).drop_nulls()


def count_matrix(listed: pl.DataFrame, vocabulary: pl.Series, rows: int) -> "sparse.csr_array":
    """[rows, vocabulary]: how often each `row` of `listed` has each `term`."""
    from scipy import sparse

    known = listed.join(vocabulary.alias("term").to_frame().with_row_index("column"), on="term")
    cells = (known["row"].to_numpy(), known["column"].to_numpy())
    return sparse.csr_array((np.ones(known.height, np.float32), cells), shape=(rows, len(vocabulary)))


def _next(column: pl.Expr) -> pl.Expr:
    return pl.when(pl.col("row").shift(-1) == pl.col("row")).then(column.shift(-1))
