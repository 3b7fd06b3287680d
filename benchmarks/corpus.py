"""How a corpus run scales: `python -m benchmarks.corpus NOVEL... [--stored CORPUS]`. Run it on an idle machine.

Each novel is analysed twice over, by one worker on one core and then by two workers on two. The stored books are
then copied, by hard links, into a corpus of thousands. Pinning cores and measuring memory need Linux.
"""

import argparse
import json
import os
import random
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.harness import usage_of
from inquit.batch import layout
from inquit.batch.stored import ORIGIN, StoredBook, stored_book, stored_books
from inquit.corpus import summary
from inquit.pipeline.runner import recipe
from inquit.store.folder import MANIFEST, TEXT

BOOKS_AN_AUTHOR = 4


def timed(what: str, cores: int, *arguments: object) -> float:
    """Run the command line on so many cores, and print its time and the peak memory of its largest process."""
    usage = usage_of(*arguments, cores=cores, quiet=True)
    print(f"| {what} | {usage.seconds:.1f} | {usage.cpu_seconds:.1f} | {usage.peak_mib:,.0f} |", flush=True)
    return usage.seconds


def copy_book(book: StoredBook, root: Path, number: int, metadata: dict[str, object]) -> None:
    """A copy that counts as a different book: its log is a number of blank lines, so it has a summary of its own."""
    copy = layout.book_folder(root, f"copy-{number:04}")
    shutil.copytree(book.path / "tables", copy / "tables", copy_function=os.link)
    os.link(book.path / TEXT, copy / TEXT)
    (copy / "corrections").mkdir()
    (copy / "corrections" / "editor.jsonl").write_bytes(b"\n" * (number + 1))
    settings = book.settings | {"recipe": recipe(), ORIGIN: {"log": layout.log_stamp(copy)}}
    manifest = book.manifest | {"metadata": metadata, "settings": settings}
    (copy / MANIFEST).write_text(json.dumps(manifest), encoding="utf-8")
    made = summary.file_of(book.path.parent.parent, summary.fingerprint(book))
    os.link(made, summary.file_of(root, summary.fingerprint(stored_book(copy))))


def copy_corpus(source: Path, root: Path, size: int) -> None:
    """So many copies of a corpus's books, under invented authors and years."""
    books, chance = list(stored_books(source).values()), random.Random(0)
    for book in books:
        summary.ensure(book)
    (root / layout.SUMMARY).mkdir(parents=True)
    for number in range(size):
        author = number // BOOKS_AN_AUTHOR
        metadata = {"title": f"Copy {number}", "author": f"Author {author}", "year": chance.randrange(1790, 1900)}
        metadata["edition"] = number  # or the copies would be left out as duplicates
        copy_book(
            books[number % len(books)], root, number, metadata | {"author_gender": ("female", "male")[author % 2]}
        )


def two_against_one(novels: list[Path], scratch: Path) -> Path:
    folder = scratch / "novels"
    folder.mkdir()
    for novel in novels:
        for twin in "ab":
            shutil.copy(novel, folder / f"{twin}-{novel.name}")
    one, two = (
        timed(
            f"{2 * len(novels)} novels, {n} worker{'s' * (n > 1)}", n, "analyze", folder, "-o", scratch / f"{n}.inquit"
        )
        for n in (1, 2)
    )
    timed("The same again, with nothing to do", 2, "analyze", folder, "-o", scratch / "2.inquit")
    words = sum(len(novel.read_bytes().split()) for novel in folder.iterdir())
    print(f"| Speed-up {one / two:.2f}, from {words / one:,.0f} to {words / two:,.0f} words a second | | | |")
    return scratch / "2.inquit"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("novels", nargs="*", type=Path, help="plain-text novels to analyse")
    parser.add_argument("--stored", type=Path, help="a corpus whose books are copied, in place of the novels")
    parser.add_argument("--copies", type=int, default=3000)
    given = parser.parse_args()
    if not given.novels and not given.stored:
        parser.error("name some novels, or a stored corpus")
    print("| Run | Seconds | CPU seconds | MB |\n|---|--:|--:|--:|")
    with TemporaryDirectory(dir=given.stored and given.stored.parent) as name:
        scratch, many = Path(name), Path(name) / "many.inquit"
        analysed = two_against_one(given.novels, scratch) if given.novels else None
        copy_corpus(given.stored or analysed, many, given.copies)
        timed(f"{given.copies:,} stored books: the findings and the report", 2, "analyze", many)
        timed("The same again, with nothing to do", 2, "analyze", many)
        timed("Their status", 2, "status", many)
        timed("One table of findings", 2, "show", many, "inequality")


if __name__ == "__main__":
    main()
