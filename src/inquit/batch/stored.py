"""What a corpus's books remember of their sources, and which of them a work is."""

import json
import os
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from inquit.batch import layout
from inquit.batch.sources import Stamp
from inquit.errors import StoreError
from inquit.store import folder
from inquit.store.files import locked, write_file

ORIGIN = "corpus"  # the key in a book's settings


@dataclass(frozen=True)
class StoredBook:
    """A book's folder and manifest. One that cannot be read has an empty manifest, and its `trouble`."""

    path: Path
    manifest: dict[str, Any]
    trouble: str | None = None

    @property
    def slug(self) -> str:
        return self.path.stem

    @property
    def settings(self) -> dict[str, Any]:
        return self.manifest.get("settings", {})

    @property
    def metadata(self) -> dict[str, Any]:
        return self.manifest.get("metadata", {})

    @property
    def origin(self) -> dict[str, Any]:
        """`sources` (stamps), `inputs` (a fingerprint), `log` (its stamp) and `metadata` (the file's own)."""
        return self.settings.get(ORIGIN, {})

    @property
    def sources(self) -> list[Stamp]:
        return self.origin.get("sources", [])

    def files(self, root: Path) -> list[Path]:
        """Its sources' paths. A book that was put into the corpus by other means knows at most a name."""
        paths = [each["path"] for each in self.sources] or [self.settings.get("source") or self.slug]
        return [layout.absolute(path, root) for path in paths]

    def lacks_source(self, root: Path) -> bool:
        return bool(self.sources) and not all(path.exists() for path in self.files(root))

    def is_whole(self) -> bool:
        """Whether its files are all there. Their contents are checked only if one is newer than the manifest."""
        try:
            times = {entry.name: entry.stat().st_mtime for entry in os.scandir(self.path / folder.TABLES)}
            named = [times[f"{name}-{code}.parquet"] for name, code in self.manifest["tables"].items()]
            if max(*named, (self.path / folder.TEXT).stat().st_mtime) > (self.path / folder.MANIFEST).stat().st_mtime:
                folder.read(self.path)
                with suppress(OSError):
                    os.utime(self.path / folder.MANIFEST)  # so that a copied corpus is read through only once
        except (OSError, KeyError, StoreError):
            return False
        return True


def stored_books(root: Path) -> dict[str, StoredBook]:
    return {slug: stored_book(path) for slug, path in layout.book_folders(root).items()}


def stored_book(path: Path) -> StoredBook:
    try:
        return StoredBook(path, folder.read_manifest(path))
    except StoreError as error:
        return StoredBook(path, {}, str(error))


def relabel(book: StoredBook, labels: Mapping[str, Any], sources: list[Stamp]) -> None:
    """Bring a book's metadata and the paths of its sources up to date, without touching its analysis."""
    own = book.origin.get("metadata", book.metadata)
    if own | dict(labels) == book.metadata and sources == book.sources:
        return
    with locked(book.path):
        manifest = folder.read_manifest(book.path)
        manifest["metadata"] = own | dict(labels)
        manifest["settings"][ORIGIN] = book.origin | {"sources": sources, "metadata": own}
        write_file(book.path / folder.MANIFEST, json.dumps(manifest, indent=2) + "\n")


def identify(
    works: Sequence[tuple[str, list[Stamp]]], books: Mapping[str, StoredBook], root: Path
) -> list[StoredBook | None]:
    """For each work, given as its slug and stamps, the stored book that it is.

    Contents count before paths, so that a renamed file finds its book and the corrections in it.
    """
    found: list[StoredBook | None] = [None] * len(works)
    free = dict(books)

    def pair(key: Callable[[str, list[Stamp]], Hashable], among: Iterable[StoredBook]) -> None:
        offered = {key(book.slug, book.sources): book for book in reversed(list(among))}
        for at, work in enumerate(works):
            if found[at] is None and (book := offered.pop(key(*work), None)):
                found[at] = free.pop(book.slug)

    def each(*fields: Any) -> Callable[[str, list[Stamp]], Hashable]:
        return lambda slug, stamps: tuple(dict(stamp)[field] for stamp in stamps for field in fields)

    for key in (each("path", "hash"), each("hash"), each("path")):
        pair(key, free.values())
    pair(lambda slug, _: slug.lower(), [book for book in free.values() if _can_pass_on(book, root)])
    return found


def _can_pass_on(book: StoredBook, root: Path) -> bool:
    """Whether a new work of the same name is this book: its volumes have changed, or its file has moved."""
    return len(book.sources) > 1 or not any(path.exists() for path in book.files(root))
