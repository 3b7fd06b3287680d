"""The books that a server offers. Nothing outside its folder is ever one of them."""

import threading
from collections import defaultdict
from collections.abc import Collection
from functools import lru_cache
from pathlib import Path
from typing import Any

from inquit.batch.layout import BOOKS, REMOVED, book_folder, book_folders, move_book
from inquit.errors import InquitError, StoreError, UsageError
from inquit.store import folder
from inquit.store.folder import SUFFIX
from inquit.store.names import ascii_only, folder_stem, hyphenated, numbered
from inquit.web.open_book import OpenBook

OPEN_BOOKS = 4


class NotFoundError(InquitError):
    """An address names nothing that is here."""


class Library:
    """One book, or a folder that holds `NAME.inquit` or, as a corpus does, `books/NAME.inquit`."""

    def __init__(self, root: Path) -> None:
        if root.is_file():
            raise UsageError(f"{root} is a file.", "Run `inquit serve` alone, and drop the file on the page.")
        self.root = root.resolve()
        self.single = folder.is_book(root)
        self._folders: dict[str, Path] = {}
        self._open_books: dict[Path, OpenBook] = {}
        self._lock = threading.Lock()

    def folders(self) -> dict[str, Path]:
        """Each book's folder, by the name that it has in addresses."""
        found: dict[str, Path] = {}
        for path in [self.root] if self.single else [*self.root.glob(f"{BOOKS}/[!.]*"), *self.root.glob("[!.]*")]:
            if folder.is_book(path) and path.resolve().is_relative_to(self.root):
                slug = path.name.removesuffix(SUFFIX)
                found[f"{slug}~" if slug in found else slug] = path
        self._folders = found
        return found

    def folder_of(self, slug: str) -> Path:
        path = self._folders.get(slug)
        if path is None or not folder.is_book(path):
            path = self.folders().get(slug)
        if path is None:
            raise NotFoundError(f"There is no book called {slug!r} here.", "Go back to the library.")
        return path

    def listing(self) -> list[dict[str, Any]]:
        """A card for each book. `twin` names another with the very same text."""
        cards = _cards(self.folders())
        by_text = defaultdict(list)
        for card in cards:
            by_text[card["text"] or card["slug"]].append(card["slug"])
        for card in cards:
            same = by_text[card["text"] or card["slug"]]
            card["twin"] = next((slug for slug in same if slug != card["slug"]), None)
        return cards

    def removed(self) -> list[dict[str, Any]]:
        """A card for each book that has been moved aside."""
        return [] if self.single else _cards(book_folders(self.root, REMOVED))

    def open(self, slug: str) -> OpenBook:
        """The book, kept open. Those least recently used are closed."""
        with self._lock:
            path = self.folder_of(slug)
            opened = self._open_books.pop(path, None) or OpenBook(path)
            self._open_books[path] = opened
            unused = [self._open_books.pop(other) for other in list(self._open_books)[:-OPEN_BOOKS]]
        for other in unused:
            other.close()
        return opened

    def remove(self, slug: str) -> str:
        """Move a book, with its corrections, to `removed/`. Returns its name there."""
        if self.single:
            raise UsageError("This server shows one book.", "To remove books, run `inquit serve` on their folder.")
        with self._lock:
            path = self.folder_of(slug)
            opened = self._open_books.pop(path, None)
        if opened:
            opened.close()
        return move_book(path, self.root / REMOVED).stem

    def put_back(self, name: str, taken: Collection[Path]) -> str:
        """Return a removed book to the library, in the place of no other. Returns its slug."""
        path = book_folders(self.root, REMOVED).get(name)
        if path is None:
            raise NotFoundError(f"No book called {name!r} has been removed.", "Reload the library.")
        return move_book(path, self.root / BOOKS, [*self.folders(), *(place.stem for place in taken)]).stem

    def new_folder(self, file_name: str, taken: Collection[Path]) -> Path:
        """A place for a new book, never that of another."""
        words = hyphenated(ascii_only(Path(file_name).stem).lower())
        known = self.folders()
        places = (book_folder(self.root, slug) for slug in numbered(folder_stem(words[:60])) if slug not in known)
        return next(path for path in places if not path.exists() and path not in taken)

    def close(self) -> None:
        for opened in self._open_books.values():
            opened.close()


def _cards(folders: dict[str, Path]) -> list[dict[str, Any]]:
    cards = [{"slug": slug} | _card(path, _changed(path)) for slug, path in folders.items()]
    return sorted(cards, key=lambda card: (card["title"].casefold(), card["slug"]))


def _changed(path: Path) -> float:
    try:
        return (path / folder.MANIFEST).stat().st_mtime
    except OSError:
        return 0


@lru_cache(maxsize=20_000)
def _card(path: Path, changed: float) -> dict[str, Any]:
    """What the library page says of a book. A damaged one is listed with its trouble."""
    try:
        manifest, trouble = folder.read_manifest(path), None
    except StoreError as error:
        manifest, trouble = {}, str(error)
    metadata = manifest.get("metadata") or {}
    return {
        "title": str(metadata.get("title") or path.stem),
        "author": metadata.get("author"),
        "year": metadata.get("year"),
        "text": manifest.get("text_hash"),
        "changed": changed,
        "trouble": trouble,
    }
