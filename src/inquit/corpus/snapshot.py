"""A corpus's books at one moment: their metadata, and the parts of their summaries stacked as tables."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

import polars as pl

from inquit.batch import layout
from inquit.batch.stored import stored_books
from inquit.core.people import name_key
from inquit.core.types import Progress
from inquit.corpus import summary
from inquit.corpus.duplicates import Twins, find_twins
from inquit.corpus.measuring import MEASURES, WHOLE_NUMBERS
from inquit.errors import InquitError, StoreError
from inquit.readers.metadata import natural_order
from inquit.store import folder, log

FIRST_PERSON = 0.25  # the share of a book that an I must tell
DESCRIBED = {"book": pl.String, "title": pl.String, "author": pl.String, "author_gender": pl.String, "year": pl.Int32}
LIGHT = [name for name in summary.PARTS if name != "words"]
BATCH = 200  # books whose word counts are in memory at once


def state_of(root: Path) -> list[Any]:
    """Changes whenever a book is added, removed, stored again or corrected, and is quick to take."""
    state = []
    for book in _entries(str(root / layout.BOOKS)):
        for file in _changing_files(book.path):
            with suppress(OSError):
                status = file.stat()
                state.append((file.path, status.st_size, status.st_mtime_ns))
    return sorted(state)


def _changing_files(book: str) -> Iterator[os.DirEntry[str]]:
    """A book's manifest and its logs."""
    for entry in _entries(book):
        if entry.name == folder.MANIFEST:
            yield entry
        elif entry.name in (log.CORRECTIONS, log.ANNOTATIONS):
            yield from _entries(entry.path)


def _entries(path: str) -> list[os.DirEntry[str]]:
    try:
        return list(os.scandir(path))
    except OSError:
        return []


class Snapshot:
    """Summaries that are missing are made and kept. `left_out` gives the reason for each book that has none.

    A duplicate has a summary, but is in none of the tables.
    """

    def __init__(self, root: Path, progress: Progress) -> None:
        self.root = root
        self.state = state_of(root)
        self.stored = stored_books(root)
        self.left_out = {slug: book.trouble for slug, book in self.stored.items() if book.trouble}
        self.keys: dict[str, str] = {}
        self._unkept: dict[str, pl.DataFrame] = {}
        self._parts: dict[str, pl.DataFrame] = {}
        self._complete(progress)
        try:
            self._summaries = self._read(list(self.keys), LIGHT)
        except (pl.exceptions.PolarsError, OSError):
            self._complete(progress, check=True)
            self._summaries = self._read(list(self.keys), LIGHT)
        self.twins = self._leave_out_duplicates()

    def part(self, name: str) -> pl.DataFrame:
        """One of `summary.PARTS`, for all the books."""
        if name not in self._parts:
            self._parts[name] = _unpacked(self._summaries, name)
        return self._parts[name]

    def words(self, slugs: Sequence[str]) -> Iterator[pl.DataFrame]:
        """The word counts of these books, a batch at a time."""
        for at in range(0, len(slugs), BATCH):
            yield _unpacked(self._read(slugs[at : at + BATCH], ["words"]), "words")

    @cached_property
    def described(self) -> pl.DataFrame:
        """Each book with its metadata. A column that holds only numbers is numeric."""
        rows = [_plain(self.stored[slug].metadata) | {"book": slug} for slug in self.keys]
        names = dict.fromkeys([*DESCRIBED, *(name for row in rows for name in row)])
        columns = [pl.Series(name, [row.get(name) for row in rows], pl.String) for name in names]
        return pl.DataFrame([_typed(column) for column in columns]).with_columns(
            pl.col("title").fill_null(pl.col("book"))
        )

    @property
    def own_columns(self) -> list[str]:
        """The columns of `described` that the user has added."""
        return [name for name in self.described.columns if name not in DESCRIBED]

    @cached_property
    def books(self) -> pl.DataFrame:
        """`described`, with `writer` (the unit of the bootstrap), `first_person` and every measure."""
        values = self.part("measures")["value"].to_numpy().reshape(len(self.keys), len(MEASURES))
        measures = pl.DataFrame(values, dict.fromkeys(MEASURES, pl.Float64), orient="row").fill_nan(None)
        authors = self.described["book", "author"].iter_rows()
        writers = [_writer(slug, author) for slug, author in authors]
        return self.described.hstack(measures).with_columns(
            pl.col(WHOLE_NUMBERS).cast(pl.Int64),
            writer=pl.Series(writers, dtype=pl.String),
            first_person=pl.col("first_person_share").fill_null(0) >= FIRST_PERSON,
        )

    def _leave_out_duplicates(self) -> Twins:
        sketches = _unpacked(self._summaries, "facts").select("book", "sketch")
        twins = find_twins(dict(sketches.iter_rows()), self.stored)
        self.keys = {slug: key for slug, key in self.keys.items() if slug not in twins.duplicates}
        self._summaries = self._summaries.filter(pl.col("book").is_in(list(self.keys)))
        return twins

    def _complete(self, progress: Progress, check: bool = False) -> None:
        kept = {entry.name for entry in _entries(str(self.root / layout.SUMMARY))}
        self.keys = {}
        for done, (slug, book) in enumerate(self.stored.items()):
            if slug in self.left_out:
                continue
            try:
                key = summary.fingerprint(book)
                file = summary.file_of(self.root, key)
                is_kept = file.name in kept and (not check or _is_readable(file))
                if not is_kept and key not in self._unkept:
                    progress(f"Summarising {slug}", done / len(self.stored))
                    self._keep(key, summary.make(book))
                    kept.add(file.name)
                self.keys[slug] = key
            except InquitError as error:
                self.left_out[slug] = str(error)

    def _keep(self, key: str, made: pl.DataFrame) -> None:
        try:
            summary.keep(summary.file_of(self.root, key), made)
        except StoreError:  # a corpus that may only be read still has its findings
            self._unkept[key] = made.with_columns(key=pl.lit(key))

    def _read(self, slugs: Sequence[str], parts: Sequence[str]) -> pl.DataFrame:
        order = pl.DataFrame(
            [slugs, [self.keys[slug] for slug in slugs]], {"book": pl.String, "key": pl.String}, orient="col"
        )
        files = [summary.file_of(self.root, key) for key in order["key"].unique() if key not in self._unkept]
        frames = [pl.DataFrame(schema=summary.SCHEMA | {"key": pl.String}), *self._unkept.values()]
        if files:
            scan = pl.scan_parquet(files, glob=False, hive_partitioning=False, include_file_paths="key")
            frames.append(scan.select(pl.col("key").str.extract(r"(\w+)\.parquet$"), *parts).collect())
        found = pl.concat(frame.select("key", *parts) for frame in frames)
        return order.join(found, on="key", maintain_order="left").drop("key")


def _unpacked(summaries: pl.DataFrame, name: str) -> pl.DataFrame:
    return summaries.select("book", name).filter(pl.col(name).list.len() > 0).explode(name).unnest(name)


def _is_readable(file: Path) -> bool:
    try:
        return pl.read_parquet(file.read_bytes()).schema == summary.SCHEMA
    except (pl.exceptions.PolarsError, OSError):
        return False


def _plain(metadata: Mapping[str, Any]) -> dict[str, str | None]:
    """The values as text. A column of the sheet that is named like one of ours is renamed."""
    ours = {"book", "writer", "first_person", "protagonist", "rank", *MEASURES}
    return {
        f"{key} (sheet)" if key in ours else key: None if value is None else str(value)
        for key, value in metadata.items()
        if not isinstance(value, list | dict)
    }


def _writer(slug: str, author: str | None) -> str:
    """One key for every spelling of an author's name. A book with no author is a writer of its own."""
    return name_key(natural_order(author) or author) if author else f"({slug})"


def _typed(column: pl.Series) -> pl.Series:
    """A column of the user's is numeric if it holds only numbers. Codes with leading zeros stay text."""
    if column.name in DESCRIBED:
        return column.cast(DESCRIBED[column.name], strict=False)
    values = column.drop_nulls()
    if values.is_empty() or not values.str.contains(r"^-?(?:0|[1-9][0-9]{0,14})(?:\.[0-9]+)?$").all():
        return column
    return column.cast(pl.Float64 if values.str.contains(".", literal=True).any() else pl.Int64)
