"""The books that a server offers. Nothing outside its folder is ever one of them."""

import threading
from collections.abc import Collection
from functools import lru_cache
from pathlib import Path
from typing import Any

from inquit.batch.layout import BOOKS, book_folder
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
        self._open: dict[str, OpenBook] = {}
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

    def listing(self) -> list[dict[str, Any]]:
        books = [{"slug": slug} | _card(path, _changed(path)) for slug, path in self.folders().items()]
        return sorted(books, key=lambda book: (book["title"].casefold(), book["slug"]))

    def open(self, slug: str) -> OpenBook:
        """The book, kept open. Those least recently used are closed."""
        with self._lock:
            path = self._folders.get(slug) or self.folders().get(slug)
            if path is None:
                raise NotFoundError(f"There is no book called {slug!r} here.", "Go back to the library.")
            opened = self._open[slug] = self._open.pop(slug) if slug in self._open else OpenBook(path)
            unused = [self._open.pop(name) for name in list(self._open)[:-OPEN_BOOKS]]
        for other in unused:
            other.close()
        return opened

    def new_folder(self, file_name: str, taken: Collection[Path]) -> Path:
        """A place for a new book, never that of another."""
        stem, known = folder_stem(hyphenated(ascii_only(Path(file_name).stem).lower())[:60]), self.folders()
        places = (book_folder(self.root, slug) for slug in numbered(stem) if slug not in known)
        return next(path for path in places if not path.exists() and path not in taken)

    def close(self) -> None:
        for opened in self._open.values():
            opened.close()


def _changed(path: Path) -> float:
    try:
        return (path / folder.MANIFEST).stat().st_mtime
    except OSError:
        return 0


@lru_cache(maxsize=20_000)
def _card(path: Path, changed: float) -> dict[str, Any]:
    """What the library page says of a book. A damaged one is listed with its trouble."""
    try:
        metadata, trouble = folder.read_manifest(path).get("metadata") or {}, None
    except StoreError as error:
        metadata, trouble = {}, str(error)
    card = {"author": metadata.get("author"), "year": metadata.get("year"), "changed": changed, "trouble": trouble}
    return card | {"title": str(metadata.get("title") or path.stem)}
