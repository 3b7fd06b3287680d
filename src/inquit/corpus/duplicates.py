"""The books that are in a corpus twice: a conflict copy, an export read back, a file dropped again."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from inquit.batch.stored import StoredBook
from inquit.core.spans import texts
from inquit.core.tables import Tables
from inquit.readers.sheets import header_key
from inquit.store import log

SKETCH_SENTENCES = 32
SKETCH_LETTERS = 30  # a shorter sentence could be in any book
DUPLICATE = 0.75  # the share of their sketches that two copies of a work have in common
OVERLAP = 0.5
EDITION = "edition"  # the column of the metadata sheet that says that two copies are both wanted


@dataclass(frozen=True)
class Twins:
    """`duplicates` gives the book that is counted in place of each copy. `overlaps` are both counted."""

    duplicates: dict[str, str] = field(default_factory=dict)
    overlaps: dict[str, str] = field(default_factory=dict)


def sketch(tables: Tables) -> list[int]:
    """The lowest hashes of the sentences' letters. Two editions of one work share most of theirs."""
    letters = texts(tables.text, tables["sentences"]).str.to_lowercase().str.replace_all(r"\P{L}+", "")
    long = letters.filter(letters.str.len_bytes() >= SKETCH_LETTERS)
    hashes = {zlib.crc32(sentence.encode()) for sentence in (long if len(long) else letters)}
    return sorted(hashes)[:SKETCH_SENTENCES]


def find_twins(sketches: Mapping[str, list[int]], books: Mapping[str, StoredBook]) -> Twins:
    """Each book is looked up by its hashes among those counted so far, so the work grows only with the corpus."""
    twins = Twins()
    counted: dict[tuple[str | None, int], list[str]] = defaultdict(list)  # by edition, or None for any, and hash
    for slug in sorted(sketches, key=lambda slug: _precedence(books[slug])):
        own, edition = sketches[slug], _edition(books[slug])
        shared = Counter(other for code in own for other in counted[edition, code])
        for other, number in shared.most_common(1):
            if number >= DUPLICATE * max(len(own), len(sketches[other])):
                twins.duplicates[slug] = other
            elif number >= OVERLAP * len(own):
                twins.overlaps.update({slug: other, other: slug})
        if slug not in twins.duplicates:
            for key in {(name, code) for name in (edition, None) for code in own}:
                counted[key].append(slug)
    return twins


def duplicate_notes(duplicates: Mapping[str, str]) -> list[str]:
    return [f"{slug} is left out of the findings: it is a duplicate of {other}." for slug, other in duplicates.items()]


def _edition(book: StoredBook) -> str | None:
    named = (value for key, value in book.metadata.items() if header_key(key) == EDITION and value)
    return next((str(value).casefold() for value in named), None)


def _precedence(book: StoredBook) -> tuple[object, ...]:
    """Of two copies, the one counted is the more corrected, the better described, or the one that looks original."""
    corrections = sum(path.stat().st_size for path in log.log_files(book.path))
    is_described = book.metadata != book.origin.get("metadata", book.metadata)
    is_imported = "quotations" in book.settings.get("given", ())
    return _edition(book) is None, -corrections, not is_described, is_imported, len(book.slug), book.slug
