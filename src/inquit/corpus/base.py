"""What every view of a corpus shares: its books and the choice among them."""

import copy
import threading
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import polars as pl

from inquit.batch import layout
from inquit.book import Book, load_book
from inquit.book.catalogue import call_offered, first_rows, offered
from inquit.book.conditions import column_named, condition
from inquit.core.options import one_of, several
from inquit.core.types import Progress, no_progress
from inquit.core.wording import counted, first_few
from inquit.corpus.duplicates import duplicate_notes
from inquit.corpus.measuring import MEASURES
from inquit.corpus.redacted import RedactedBook, alias
from inquit.corpus.snapshot import Snapshot, state_of
from inquit.errors import InquitError, StoreError, UsageError
from inquit.export.tables import with_slug
from inquit.store.folder import SUFFIX

if TYPE_CHECKING:
    import altair as alt

ABOUT = ("book", "title", "author", "year")


@dataclass
class _Shared:
    """The latest snapshot, which all the selections from one corpus use."""

    snapshot: Snapshot | None = None
    lock: threading.Lock = field(default_factory=threading.Lock)


class CorpusBase:
    """A corpus follows its folder: every finding is of the books and corrections that are stored when it is asked for.

    `progress` hears of summaries being made, and `warn` of books that are left out.
    """

    def __init__(
        self, root: Path, progress: Progress = no_progress, warn: Callable[[str], None] = warnings.warn
    ) -> None:
        layout.check_corpus(root)
        self.root = root.resolve()
        self.progress = progress
        self.warn = warn
        self.conditions: tuple[str, ...] = ()
        self.has_text = True
        self.has_names = True
        self._shared = _Shared()
        self._pinned = False

    @property
    def title(self) -> str:
        return self.root.name.removesuffix(SUFFIX)

    @property
    def slugs(self) -> list[str]:
        """The names of the books, as the `book` column has them. A duplicate is not among them."""
        if self.conditions:
            return self._books()["book"].to_list()
        snapshot = self.snapshot()
        return [slug for slug in snapshot.stored if slug not in snapshot.twins.duplicates]

    def __len__(self) -> int:
        return len(self.slugs)

    def __iter__(self) -> Iterator[str]:
        return iter(self.slugs)

    def __getitem__(self, name: str) -> Book:
        return load_book(self.folder(name))

    def folder(self, name: str) -> Path:
        """Where a book is stored, given its name in the corpus or its title. Save corrections there."""
        folders = layout.book_folders(self.root)
        if name not in folders:
            titled = self.snapshot().described.filter(pl.col("title").str.to_lowercase() == name.lower())["book"]
            if len(titled) > 1:
                raise UsageError(f"{name!r} could be {first_few(titled)}.", "Give one of those names.")
            if titled.is_empty():
                raise UsageError(f"There is no book called {name!r} here.", "The `books` table lists them.")
            name = titled.item()
        return folders[name]

    def items(self, failed: list[str] | None = None) -> Iterator[tuple[str, Book]]:
        """Each book in turn, with its name. One that cannot be opened is reported, and added to `failed`."""
        slugs = self.slugs
        for done, slug in enumerate(slugs):
            self.progress(slug, done / len(slugs))
            try:
                book = load_book(layout.book_folder(self.root, slug))
            except StoreError as error:
                self.warn(f"{slug} is left out. {error}")
                if failed is not None:
                    failed.append(slug)
            else:
                yield slug, book

    def where(self, *conditions: str, **values: Any) -> Self:
        """The books that meet every condition: `corpus.where("year<1850", first_person=False)`."""
        typed = [f"{name}={'|'.join(map(_typed, several(value)))}" for name, value in values.items()]
        return self._changed(conditions=(*self.conditions, *conditions, *typed))

    def without_text(self, keep_names: bool = False) -> Self:
        """The corpus with none of the books' words in its tables and charts. Characters are numbered, unless kept."""
        return self._changed(has_text=False, has_names=keep_names and self.has_names)

    def table(self, name: str, where: str | Sequence[str] = (), **options: Any) -> pl.DataFrame:
        """One of the corpus's own tables, or any table of a book for all the books, with a `book` column."""
        findings = offered(type(self), "table")
        name = one_of("table", name, [*findings, *sorted(offered(Book, "table"))])
        chosen = self.where(*several(where))
        if name in findings:
            return call_offered(chosen, "table", name, options, "where")
        return chosen._stacked(name, options)

    def chart(self, name: str, where: str | Sequence[str] = (), **options: Any) -> "alt.TopLevelMixin":
        """Any chart of the corpus's report, as an Altair chart."""
        name = one_of("chart", name, list(offered(type(self), "chart")))
        return call_offered(self.where(*several(where)), "chart", name, options, "where")

    def snapshot(self) -> Snapshot:
        with self._shared.lock:
            held = self._shared.snapshot
            if held is None or not (self._pinned or held.state == state_of(self.root)):
                held = self._shared.snapshot = Snapshot(self.root, self.progress)
                for slug, reason in held.left_out.items():
                    self.warn(f"{slug} is left out of the findings. {reason}")
                for line in duplicate_notes(held.twins.duplicates):
                    self.warn(line)
            return held

    def pinned(self) -> Self:
        """The corpus as it is now, which no longer looks at its folder: for many findings that must agree."""
        return self._changed(_shared=_Shared(self.snapshot()), _pinned=True)

    def _changed(self, **attributes: Any) -> Self:
        changed = copy.copy(self)
        vars(changed).update(attributes)
        return changed

    def _stacked(self, name: str, options: Mapping[str, Any]) -> pl.DataFrame:
        """A book that cannot give the table, as when it lacks the character asked for, is passed over."""
        frames, refusals = [], {}
        for slug, book in self.items():
            try:
                frames.append(with_slug(self.shown(book).table(name, **options), slug))
            except InquitError as error:
                refusals[slug] = error
        if not frames:
            raise next(iter(refusals.values()), UsageError("There is no book to show.", "See `inquit status`."))
        if refusals:
            first = next(iter(refusals.values()))
            self.warn(f"No rows from {counted(len(refusals), 'book')} ({first_few(refusals)}): {first.cause}")
        return first_rows(pl.concat(frames, how="diagonal_relaxed"), options.get("limit"))

    def shown(self, book: Book) -> Book | RedactedBook:
        """A book as this corpus shows it: whole, or without its words."""
        return book if self.has_text else RedactedBook(book, self.has_names)

    def _books(self) -> pl.DataFrame:
        """The chosen books, with their metadata and measures."""
        books = self.snapshot().books
        chosen = books.filter(*(condition(books, typed) for typed in self.conditions)) if self.conditions else books
        if self.conditions and chosen.is_empty():
            raise UsageError(f"No book has {' and '.join(self.conditions)}.", "The `books` table shows their columns.")
        return chosen

    def _part(self, name: str, *columns: str) -> pl.DataFrame:
        """A part of the chosen books' summaries, after `book`, `writer` and these columns of the book."""
        books = self._books().select(*dict.fromkeys(["book", "writer", *columns]))
        rows = books.join(self.snapshot().part(name), on="book", maintain_order="left_right")
        if not self.has_text:
            rows = rows.drop("text", strict=False)
        if not self.has_names and "number" in rows.columns:
            rows = rows.with_columns(character=alias(pl.col("number")))
        return rows

    def _values(self, keys: Sequence[str], measures: Mapping[str, Sequence[str]]) -> pl.DataFrame:
        """A `value` for each book and measure. Each measure is known by its values of the `keys`."""
        names = pl.DataFrame([(name, *key) for name, key in measures.items()], ["_name", *keys], orient="row")
        books = self._books().select("book", "writer", pl.col(list(measures)).cast(pl.Float64))
        rows = books.unpivot(index=["book", "writer"], variable_name="_name")
        return names.join(rows, on="_name", maintain_order="left_right").drop("_name")

    def _check_has_text(self) -> None:
        if not self.has_text:
            raise UsageError("Lists of words are not offered without the text.")

    def _word_counts(self, slugs: pl.Series, groups: Sequence[str]) -> pl.DataFrame:
        """`group`, `word` and `count` over these books."""
        self._check_has_text()
        counts = pl.DataFrame(schema={"group": pl.String, "word": pl.String, "count": pl.Int64})
        for batch in self.snapshot().words(slugs.to_list()):
            wanted = batch.filter(pl.col("group").is_in(groups)).drop("book")
            counts = pl.concat([counts, wanted], how="vertical_relaxed").group_by("group", "word").sum()
        return counts

    def _measure(self, name: str) -> str:
        return column_named(name, list(MEASURES), "measure")

    def _column(self, name: str) -> str:
        """A column of the sheet, `first_person`, or a measure. Years are grouped by decade, so that means `year`."""
        columns = [*self.snapshot().described.columns, "first_person", *MEASURES]
        is_year = name.lower() == "decade" and "decade" not in map(str.lower, columns)
        return "year" if is_year else column_named(name, columns)


def _typed(value: Any) -> str:
    return "" if value is None else str(value)
