"""A corpus's cast sheet: which characters of its books are one person, and any other labels of theirs.

Each cell becomes a correction in its book, so it follows merges and new analyses, and can be undone there.
"""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import polars as pl

from inquit.book import Book
from inquit.core.people import name_key
from inquit.corpus.base import CorpusBase
from inquit.errors import InputError, UsageError
from inquit.readers.cast import split_aliases
from inquit.readers.sheets import header_key, read_sheet

PERSON = "person"  # the label that characters share when they are one
NO_LABEL = "-"
PLACE = {"book": ("title", "novel"), "character": ("name", "alias", "aliases")}
CHANGES = dict.fromkeys(("book", "character", "label", "value"), pl.String)

Labels = dict[tuple[str, str, str], str | None]  # the value for each book, character and label


def apply_sheet(corpus: CorpusBase, path: Path) -> pl.DataFrame:
    """Label the books' characters, and list the changes. Nothing is stored unless every row can be used."""
    wanted = _wanted(corpus.pinned(), path)
    books: dict[str, Book] = {}
    changes = []
    for (slug, name, key), value in wanted.items():
        book = books[slug] if slug in books else corpus[slug]
        if _label_of(book, name, key) != value:
            books[slug] = book.label_character(name, key, value)
            changes.append((slug, name, key, value))
    for slug, book in books.items():
        book.save(corpus.folder(slug))
    return pl.DataFrame(changes, CHANGES, orient="row")


def _wanted(corpus: CorpusBase, path: Path) -> Labels:
    sheet = read_sheet(path, {"book": PLACE["book"]}, {"character": PLACE["character"], PERSON: ()})
    keys = [column.name for column in sheet.frame.drop(*PLACE) if column.count()]
    if not keys:
        raise InputError(f"{sheet.name} says nothing of anybody.", "Give it the columns book, character and person.")
    casts = _Casts(corpus)
    wanted: Labels = {}
    spellings: dict[str, str] = {}  # of each person, the first
    for at, row in enumerate(sheet.frame.iter_rows(named=True)):
        given = {key: None if row[key] == NO_LABEL else row[key] for key in keys if row[key]}
        if person := given.get(PERSON):
            given[PERSON] = spellings.setdefault(name_key(person), person)
        try:
            for slug, name in casts.meant(row, sheet.where(at)):
                for key, value in given.items():
                    if wanted.setdefault((slug, name, key), value) != value:
                        raise UsageError(f"An earlier row gives {name} in {slug} another {key}.", "Keep one of them.")
        except UsageError as error:
            raise InputError(f"{sheet.where(at)}: {error.cause}", error.remedy) from error
    return wanted


class _Casts:
    """Finds the characters whom a row means. A book is opened once."""

    def __init__(self, corpus: CorpusBase) -> None:
        self._corpus = corpus
        self._books: dict[str, Book] = {}

    def meant(self, row: Mapping[str, Any], where: str) -> list[tuple[str, str]]:
        """Each book and name. With no book, a row means whoever has exactly that name or alias in any."""
        names = split_aliases(row["character"], where) or [row[PERSON]]
        if names == [None]:
            raise UsageError("The row names nobody.", "Fill in its character or its person.")
        if row["book"]:
            slug = self._corpus.folder(row["book"]).stem
            return [(slug, self._book(slug).person(name)) for name in names]
        found = [(slug, bearer) for slug in self._corpus for bearer in self._bearers(slug, names)]
        if not found:
            raise UsageError(f"Nobody in any book is called {names[0]!r}.", "The `characters` table lists the casts.")
        return found

    def _bearers(self, slug: str, names: list[str]) -> Iterator[str]:
        book = self._book(slug)
        cast = book.tables["characters"]
        known = {name_key(alias) for alias in (*cast["name"], *cast["aliases"].explode().drop_nulls())}
        return (book.person(name) for name in names if name_key(name) in known)

    def _book(self, slug: str) -> Book:
        if slug not in self._books:
            self._books[slug] = self._corpus[slug]
        return self._books[slug]


def _label_of(book: Book, name: str, key: str) -> str | None:
    own = book.tables["character_labels"].filter(character=name)
    return next((value for _, each, value in own.iter_rows() if header_key(each) == header_key(key)), None)
