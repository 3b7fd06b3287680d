"""A book's tables without any of its words, for sharing results about licensed texts.

A column of text is kept only if it is listed here as one of Inquit's own terms, so a new column cannot leak.
"""

from typing import Any

import polars as pl

from inquit.book import Book
from inquit.core.tables import Tables
from inquit.errors import UsageError
from inquit.measures.voices import WHOLES

TERMS = {"kind", "type", "gender", "medium", "dimension", "setting", "component", "role", "network", "measure"}
TERMS |= {"theme", "extreme", "side", "relation", "outcome", "among", "against", "term", "kin", "mode", "form"}
NAMES = {"name", "character", "speaker", "addressees", "mentions", "counterpart", "voice", "top", "present", "other"}
ENDS = ("source", "target")  # characters in a network, and otherwise terms
TABLES = (
    *("characters", "chapters", "narrators", "quotations", "significance", "concentration", "edges", "centrality"),
    *("networks", "gender_representation", "gender_attention", "passages", "domesticity", "dialogue_space"),
    *("dialogue_ratios", "at_home", "emotion", "emotion_dynamics", "emotion_extremes", "emotion_pairs", "home_bases"),
    *("style", "themes", "gender_voices", "prominence", "relations", "reported", "point_of_view", "mobility"),
)


def alias(number: pl.Expr) -> pl.Expr:
    """What stands for a name: the character's place in the cast."""
    return pl.format("Character {}", number)


class RedactedBook:
    """Stands in for a book in an export."""

    tables = Tables("")

    def __init__(self, book: Book, keep_names: bool) -> None:
        self._book = book
        self.title, self.metadata = book.title, book.metadata
        self.table_names, self.chart_names = list(TABLES), list[str]()
        cast = book.characters.with_row_index("number", 1)
        shown = cast["name"] if keep_names else cast.select(alias(pl.col("number"))).to_series()
        self._names = dict(zip(cast["name"], shown, strict=True)) | {whole: whole for whole in WHOLES}

    def table(self, name: str, **options: Any) -> pl.DataFrame:
        if name not in TABLES:
            raise UsageError(f"The {name} table is not offered without the text.", f"Choose from: {', '.join(TABLES)}.")
        frame = self._book.table(name, **options)
        names, terms = (NAMES | set(ENDS), TERMS) if name == "edges" else (NAMES, TERMS | set(ENDS))
        kept = []
        for column, kind in frame.schema.items():
            inner = kind
            while isinstance(inner, pl.List):
                inner = inner.inner  # type: ignore[assignment]
            if inner.is_numeric() or inner == pl.Boolean or (column in terms and _is_ours(name, column)):
                kept.append(pl.col(column))
            elif column in names and _is_ours(name, column):
                kept.append(self._renamed_column(column, is_list=isinstance(kind, pl.List)))
        return frame.select(kept)

    def chart(self, name: str, **options: Any) -> Any:
        raise UsageError("A single book's charts are not offered without the text.", "Export the corpus's charts.")

    def _renamed_column(self, column: str, is_list: bool) -> pl.Expr:
        if is_list:
            return pl.col(column).list.eval(self._renamed(pl.element()))
        return self._renamed(pl.col(column))

    def _renamed(self, names: pl.Expr) -> pl.Expr:
        return names.replace_strict(self._names, default=None, return_dtype=pl.String)


def _is_ours(table: str, column: str) -> bool:
    """The cast has a column for each of a user's labels, which could be named anything."""
    return table != "characters" or column in ("name", "gender", "kind")
