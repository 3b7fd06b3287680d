"""A book's summary: all that the findings need of it, in one small file.

The file is named after a fingerprint of the book's tables and logs, so a correction or a new analysis makes
another, and a change of metadata does not.
"""

import json
from collections.abc import Mapping
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from inquit.batch import layout
from inquit.batch.stored import StoredBook
from inquit.book import Book, load_book
from inquit.core.schemas import SPAN, Schema
from inquit.corpus.duplicates import sketch
from inquit.corpus.measuring import MEASURES, measure
from inquit.measures import voices
from inquit.measures.characterisation import WORDED, traits_with_gender
from inquit.measures.space.markers import word_counts
from inquit.measures.space.passages import legible
from inquit.readers.lexicon import SHIPPED
from inquit.store.files import write_file
from inquit.store.folder import digest
from inquit.version import __version__

VERSION = 4  # raise it when a summary's contents change
EXTREME_PASSAGES = 3
ARC_POSITIONS = np.linspace(0, 1, 41)
DYNAMICS = ("mean", "variability", "peak_distance", "length", "rise_rate", "recovery_rate")

_PERSON: Schema = {"character": pl.String, "number": pl.Int32}
PARTS: dict[str, Schema] = {
    "facts": _PERSON | {"paragraphs": pl.Int32, "misfits": pl.Int32, "sketch": pl.List(pl.UInt32)},
    "measures": {"measure": pl.String, "value": pl.Float64},
    "passages": {"extreme": pl.String, "domestic": pl.Float64, "chapter": pl.Int32} | SPAN | {"text": pl.String},
    "speakers": _PERSON
    | {"gender": pl.String, "dimension": pl.String, "emotion_words": pl.Int32}
    | dict.fromkeys((*DYNAMICS, "lowest", "highest"), pl.Float64)
    | SPAN
    | {"arc": pl.List(pl.Float32)},
    "labels": {"character": pl.String, "key": pl.String, "value": pl.String},
    "themes": {"gender": pl.String, "theme": pl.String, "count": pl.Int32, "words": pl.Int32},
    "words": {"group": pl.String, "word": pl.String, "count": pl.Int32},
}
SCHEMA: Schema = {name: pl.List(pl.Struct(schema)) for name, schema in PARTS.items()}


def fingerprint(book: StoredBook) -> str:
    contents = [book.manifest.get("text_hash"), book.manifest.get("tables"), layout.log_stamp(book.path)]
    return digest(json.dumps([method(), contents]).encode())


@cache
def method() -> list[Any]:
    return [VERSION, __version__, digest(SHIPPED.read_bytes()), digest(" ".join(MEASURES).encode())]


def file_of(root: Path, key: str) -> Path:
    return root / layout.SUMMARY / f"{key}.parquet"


def make(book: StoredBook) -> pl.DataFrame:
    """One row, with each of `PARTS` as a list."""
    parts = summarise(load_book(book.path))
    return pl.DataFrame([parts[name].select(*PARTS[name]).to_struct(name).implode() for name in PARTS]).cast(
        pl.Schema(SCHEMA)
    )


def keep(file: Path, summary: pl.DataFrame) -> None:
    buffer = BytesIO()
    summary.write_parquet(buffer, statistics=False)
    write_file(file, buffer.getvalue())


def ensure(book: StoredBook) -> None:
    """Make a corpus's book's summary, unless it has one."""
    file = file_of(book.path.parent.parent, fingerprint(book))
    if not file.is_file():
        keep(file, make(book))


def summarise(book: Book) -> Mapping[str, pl.DataFrame]:
    cast = book.characters.with_row_index("number", 1).select("number", "gender", character="name")
    return {
        "facts": _facts(book, cast),
        "measures": pl.DataFrame(list(measure(book).items()), PARTS["measures"], orient="row"),
        "passages": _passages(book),
        "speakers": _speakers(book).join(cast, on="character", maintain_order="left"),
        "labels": book.tables["character_labels"],
        "themes": book.themes(by="gender").rename({"voice": "gender"}),
        "words": _words(book),
    }


def _facts(book: Book, cast: pl.DataFrame) -> pl.DataFrame:
    """`character` is the one with the highest total."""
    leader = book.significance("book").head(1).join(cast, on="character")
    row = {name: leader[name].first() for name in _PERSON}
    row |= {"paragraphs": book.tables["paragraphs"].height, "misfits": len(book.misfits)}
    return pl.DataFrame([row | {"sketch": sketch(book.tables)}], PARTS["facts"])


def _passages(book: Book) -> pl.DataFrame:
    ranked = legible(book.passages()).sort("domestic", descending=True, maintain_order=True)
    count = min(EXTREME_PASSAGES, (ranked.height + 1) // 2)
    ends = {"most": ranked.head(count), "least": ranked.slice(count).tail(count).reverse()}
    return pl.concat(rows.with_columns(extreme=pl.lit(name)) for name, rows in ends.items())


def _speakers(book: Book) -> pl.DataFrame:
    """Each character who has an arc. `start` and `end` are those of its lowest stretch."""
    value, keys = pl.col("value"), ["character", "dimension"]
    points = book.emotion_arc().drop_nulls("character").sort("position", maintain_order=True)
    arcs = points.group_by(keys).agg(
        "position", value, pl.col("start", "end").get(value.arg_min()), lowest=value.min(), highest=value.max()
    )
    even = [
        np.interp(ARC_POSITIONS, xs, ys, np.nan, np.nan).tolist() for xs, ys in arcs["position", "value"].iter_rows()
    ]
    arcs = arcs.with_columns(arc=pl.Series(even, dtype=pl.List(pl.Float32)))
    return book.emotion_dynamics().join(arcs, on=keys, maintain_order="left")


def _words(book: Book) -> pl.DataFrame:
    """The words of each gender's speech and of each setting, without names, and each gender's traits in each role."""
    spoken = book.tables.derived(voices.grouped, "speech", "gender").filter(~pl.col("name"))
    by_gender = spoken.group_by(pl.col("voice").alias("group"), "word").len("count")
    drawn = (
        traits_with_gender(book.tables).group_by(group=pl.format("{} {}", "gender", "role"), word=WORDED).len("count")
    )
    return pl.concat([by_gender, drawn, word_counts(book.tables, book.passages()).rename({"setting": "group"})])
