"""Which of a corpus's stored books a work is, so that it finds its corrections and takes no other book's place."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from inquit.batch import layout
from inquit.batch.sources import Stamp, source_hashes
from inquit.batch.stored import StoredBook
from inquit.batch.works import Work
from inquit.book.kept_options import BookOptions
from inquit.book.preparing import read_volumes
from inquit.book.saving import holds_same_work
from inquit.errors import InquitError
from inquit.store.salvage import salvage


@dataclass(frozen=True)
class Candidate:
    """A work of this run, with its files' stamps and its options."""

    work: Work
    stamps: list[Stamp]
    options: BookOptions

    @property
    def slug(self) -> str:
        return layout.slug_of(self.work.name)


def _paths(stamps: list[Stamp]) -> tuple[str, ...]:
    return tuple(stamp["path"] for stamp in stamps)


# The surest sign first. Contents count before paths, so that a renamed file finds its book.
SIGNS: tuple[Callable[[list[Stamp]], Hashable], ...] = (
    lambda stamps: (_paths(stamps), source_hashes(stamps)),
    source_hashes,
    _paths,
)


def identify(candidates: Sequence[Candidate], books: Mapping[str, StoredBook], root: Path) -> list[StoredBook | None]:
    """For each candidate, the stored book that it is."""
    found: list[StoredBook | None] = [None] * len(candidates)
    free = dict(books)
    for sign in SIGNS:
        by_sign = {sign(book.sources): book for book in reversed(free.values())}
        for at, candidate in enumerate(candidates):
            if found[at] is None and (book := by_sign.pop(sign(candidate.stamps), None)):
                found[at] = free.pop(book.slug)
    by_name = {slug.lower(): book for slug, book in free.items()}
    for at, candidate in enumerate(candidates):
        namesake = by_name.get(candidate.slug.lower())
        if found[at] is None and namesake and _is_successor(candidate, namesake, root):
            found[at] = by_name.pop(candidate.slug.lower())
    return found


def _is_successor(candidate: Candidate, book: StoredBook, root: Path) -> bool:
    """Whether a work of the same name is this book, with other volumes, or in a file that has moved and changed."""
    if set(_paths(book.sources)) & set(_paths(candidate.stamps)):
        return len(book.sources) > 1
    if len(book.sources) <= 1 and any(path.exists() for path in book.files(root)):
        return False
    try:
        text = read_volumes(candidate.work.files, candidate.options.reading).tables.text
        stored = salvage(book.path, text)
    except InquitError:
        return False
    return stored is None or holds_same_work(stored, text)
