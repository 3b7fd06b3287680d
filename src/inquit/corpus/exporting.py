"""Exporting a corpus: its findings with its books' tables, and bundles that hold none of the books' words."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from inquit.book import Book
from inquit.book.catalogue import offered
from inquit.corpus import site
from inquit.corpus.findings.combined import Findings
from inquit.corpus.measuring import MEASURES
from inquit.corpus.redacted import RedactedBook
from inquit.errors import UsageError
from inquit.export import figures
from inquit.export.formats import ALL, Options, choose, find_format
from inquit.export.glossary import corpus_meanings
from inquit.export.run import JOINED, export_books
from inquit.export.subject import Exportable, attempts, stem
from inquit.store.outputs import many_files

BOOK_TABLES = offered(Book, "table")
BOOK_CHARTS = offered(Book, "chart")
ON_REQUEST = (
    *("domestic_markers", "gender_words", "gender_traits", "series", "corpus_contrast", "corpus_contrast_passages"),
    *("status", "measure_names"),
)
BUNDLE_REPORT = "findings.html"


def export(corpus: Findings, name: str, path: Path, options: Options, failed: list[str] | None = None) -> Path:
    """`failed` gains the books that could not be opened."""
    find_format(name, options)
    if name == "figures" and not _wants_book_charts(corpus, options):
        with many_files(path, options.overwrite) as scratch:
            for file, content in figures.files(corpus.pinned(), options):
                (scratch / file).write_bytes(content)
        return path
    books = ((slug, corpus.shown(book)) for slug, book in corpus.items(failed))
    if not corpus.has_text:
        _check_redacted(name, path)
    if name not in JOINED:
        return export_books(books, name, path, options)
    return _export_tables(corpus, books, name, path, options)


def _export_tables(
    corpus: Findings, books: Iterable[tuple[str, Exportable]], name: str, path: Path, options: Options
) -> Path:
    """The findings with the books' tables. With no table named, the usual ones of both."""
    named = choose("table", options.tables, corpus.table_names, [])
    own = [table for table in corpus.table_names if table not in BOOK_TABLES]
    usual = [table for table in own if table not in ON_REQUEST]
    wanted = [table for table in own if table in named] if named else usual
    findings = dict(attempts(wanted, corpus.pinned().table, options.warn)) if wanted else {}
    meanings = {table: corpus_meanings(table, MEASURES) for table in findings}
    names_all = set(named) >= set(BOOK_TABLES)
    book_tables = [ALL] if names_all else [table for table in named if table not in own]
    only_findings = named and not book_tables
    options = replace(options, tables=book_tables, findings=findings, meanings=meanings)
    written = export_books(() if only_findings else books, name, path, options)
    if not corpus.has_text and not named and written.is_dir():
        page = site.report(corpus, written / BUNDLE_REPORT)
        with many_files(written, options.overwrite) as scratch:
            (scratch / BUNDLE_REPORT).write_bytes(page.encode())
    return written


def export_redacted(book: Book, keep_names: bool, name: str, path: Path, options: Options) -> Path:
    """A single book's tables, without its words."""
    _check_redacted(name, path)
    return export_books([(stem(book), RedactedBook(book, keep_names))], name, path, options)


def _wants_book_charts(corpus: Findings, options: Options) -> bool:
    named = choose("chart", options.charts, [*corpus.chart_names, *sorted(BOOK_CHARTS)], [])
    return bool(named) and set(named) <= set(BOOK_CHARTS)


def _check_redacted(name: str, path: Path) -> None:
    """A bundle is passed on whole, so it must not share a folder with an export that has the text."""
    if name not in JOINED:
        raise UsageError(f"The {name} format holds the books' words.", f"Choose from: {', '.join(JOINED)}.")
    if not find_format(name, Options()).suffix and path.is_dir() and any(path.iterdir()):
        raise UsageError(f"{path} already holds files, which may have the books' words.", "Name a new folder.")
