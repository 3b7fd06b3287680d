"""What a corpus's books remember of their sources."""

import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from inquit.batch import layout
from inquit.batch.sources import Stamp
from inquit.errors import StoreError
from inquit.store import folder
from inquit.store.files import locked
from inquit.store.paths import absolute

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
        """`sources` (stamps), `inputs` (a fingerprint), `log` (its stamp) and `metadata` (without the sheet's)."""
        return self.settings.get(ORIGIN, {})

    @property
    def sources(self) -> list[Stamp]:
        return self.origin.get("sources", [])

    def files(self, root: Path) -> list[Path]:
        """Its sources' paths. A book that was put into the corpus by other means knows at most a name."""
        paths = [each["path"] for each in self.sources] or [self.settings.get("source") or self.slug]
        return [absolute(path, root) for path in paths]

    def lacks_source(self, root: Path) -> bool:
        return bool(self.sources) and not all(path.exists() for path in self.files(root))

    def is_whole(self) -> bool:
        """Whether its files are all there. Their contents are checked only if one is newer than the manifest."""
        manifest = self.path / folder.MANIFEST
        try:
            tables = [folder.table_path(self.path, name, code) for name, code in self.manifest["tables"].items()]
            if folder.new_text_path(self.path, self.manifest["text_hash"]).exists():
                return False  # its writer stopped before the last step
            last_change = max(path.stat().st_mtime for path in (*tables, self.path / folder.TEXT))
            if last_change > manifest.stat().st_mtime:
                folder.read(self.path)
                with suppress(OSError):
                    os.utime(manifest)  # so that a copied corpus is read through only once
        except (OSError, KeyError, StoreError):
            return False
        return True


def stored_books(root: Path, part: str = layout.BOOKS) -> dict[str, StoredBook]:
    return {slug: stored_book(path) for slug, path in layout.book_folders(root, part).items()}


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
        folder.write_manifest(book.path, manifest)
