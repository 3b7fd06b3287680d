"""Exporting a book or a corpus: from a format's name to its writer, and from a path to a safe place to write."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from pathlib import Path

from inquit.export import booknlp, figures, gexf, graphml, pdnc, script, tables, tei
from inquit.export.formats import Format, Options, find_format
from inquit.export.subject import Books, Exportable, stem
from inquit.store.outputs import many_files, one_file

# The books' tables are joined, and written to the file or into the folder at the path.
JOINED: dict[str, Callable[[Books, Path, Options], None]] = {
    "csv": tables.write_csv,
    "parquet": tables.write_parquet,
    "json": tables.write_json,
    "xlsx": tables.write_workbook,
}
# A book gives the contents of one file with this suffix.
FILES: dict[str, Callable[[Exportable, str], bytes]] = {"tei": tei.document, "script": script.document}
# A book gives the name and contents of each file of a folder.
FOLDERS: dict[str, Callable[[Exportable, Options], Iterator[tuple[str, bytes]]]] = {
    "graphml": graphml.files,
    "gexf": gexf.files,
    "pdnc": pdnc.files,
    "booknlp": booknlp.files,
    "figures": figures.files,
}


def export_book(book: Exportable, name: str, path: Path, options: Options) -> Path:
    """Write one book, and return where. A format of one file, sent to a folder, is named after the book."""
    form = find_format(name, options)
    path = _named(path, form, stem(book))
    with _target(path, form, options) as scratch:
        if name in JOINED:
            JOINED[name]([(None, book)], scratch, options)
        else:
            _write_alone(book, name, scratch, path.suffix.lower(), options)
    return path


def export_books(books: Iterable[tuple[str, Exportable]], name: str, path: Path, options: Options) -> Path:
    """Write a corpus, one book in memory at a time: tables gain a `book` column, and the rest is named by slug."""
    form = find_format(name, options)
    if name in JOINED:
        path = _named(path, form, "corpus")
        with _target(path, form, options) as scratch:
            JOINED[name](books, scratch, options)
        return path
    with many_files(path, options.overwrite) as scratch:
        for slug, book in books:
            _write_alone(book, name, scratch / f"{slug}{form.suffix}", form.suffix, options.about(slug))
    return path


def _named(path: Path, form: Format, default: str) -> Path:
    return path / f"{default}{form.suffix}" if form.suffix and path.is_dir() else path


def _target(path: Path, form: Format, options: Options) -> AbstractContextManager[Path]:
    return one_file(path, options.overwrite) if form.suffix else many_files(path, options.overwrite)


def _write_alone(book: Exportable, name: str, path: Path, suffix: str, options: Options) -> None:
    if name in FILES:
        path.write_bytes(FILES[name](book, suffix))
        return
    path.mkdir(exist_ok=True)
    for file, content in FOLDERS[name](book, options):
        (path / file).write_bytes(content)
