"""The tables of a book or a corpus as CSV, Parquet, JSON or a workbook."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import polars as pl

from inquit.errors import UsageError
from inquit.export.formats import Options, choose
from inquit.export.glossary import explain
from inquit.export.sheets import csv_bytes, workbook_bytes
from inquit.export.subject import Books, Exportable, attempts
from inquit.store.files import scratch_folder

ABOUT = "about"  # a row for each book
COLUMNS = "columns"  # what the columns mean
SHORT = (
    "characters",
    "chapters",
    "narrators",
    "relations",
    "quotations",
    "significance",
    "passages",
    "domesticity",
    "scenes",
    "places",
    "whereabouts",
    "emotion_dynamics",
    "style",
)
USUAL = (*SHORT, "sentences", "mentions", "reported", "point_of_view", "evidence", "characterisation", "emotion")
WORKBOOK_CELLS = 10_000_000


class Spool:
    """Tables that grow book by book. They wait on disk, so that a corpus takes no more memory than a book."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.text: str | None = None
        self.cells = 0
        self.headers: dict[str, pl.DataFrame] = {}
        self._files: dict[str, list[Path]] = {}

    def add(self, name: str, frame: pl.DataFrame) -> None:
        files = self._files.setdefault(name, [])
        files.append(self.folder / f"{name}-{len(files)}")
        with files[-1].open("wb") as file:
            frame.write_ipc(file, compression="lz4")
        self.headers[name] = pl.concat([self.headers.get(name, frame.clear()), frame.clear()], how="diagonal_relaxed")
        self.cells += frame.height * frame.width

    def parts(self, name: str) -> Iterator[pl.DataFrame]:
        """Each book's rows, with the columns of all the books."""
        for path in self._files[name]:
            yield pl.concat([self.headers[name], pl.read_ipc(path.read_bytes())], how="diagonal_relaxed")

    def scan(self, name: str) -> pl.LazyFrame:
        return pl.concat([pl.scan_ipc(path, glob=False) for path in self._files[name]], how="diagonal_relaxed")


def write_csv(books: Books, folder: Path, options: Options) -> None:
    with _gathered(books, folder, options, USUAL) as spool:
        for name in spool.headers:
            header = csv_bytes(spool.headers[name])
            with (folder / f"{name}.csv").open("wb") as file:
                file.write(header)
                file.writelines(csv_bytes(part)[len(header) :] for part in spool.parts(name))
        (folder / f"{COLUMNS}.csv").write_bytes(csv_bytes(explain(spool.headers, options.meanings)))


def write_parquet(books: Books, folder: Path, options: Options) -> None:
    with _gathered(books, folder, options, USUAL) as spool:
        for name in spool.headers:
            with (folder / f"{name}.parquet").open("wb") as file:
                spool.scan(name).sink_parquet(file)


def write_json(books: Books, path: Path, options: Options) -> None:
    """An object with a list of rows for each table, and the `text` of a book that is exported alone."""
    with _gathered(books, path.parent, options, USUAL) as spool, path.open("w", encoding="utf-8", newline="") as file:
        for number, name in enumerate(spool.headers):
            file.write(f'{"," if number else "{"}\n"{name}": [')
            for count, part in enumerate(part for part in spool.parts(name) if part.height):
                file.write(("," if count else "") + part.write_json()[1:-1])
            file.write("]")
        if spool.text is not None:
            file.write(f',\n"text": {json.dumps(spool.text, ensure_ascii=False)}')
        file.write("\n}\n")


def write_workbook(books: Books, path: Path, options: Options) -> None:
    with _gathered(books, path.parent, options, SHORT, WORKBOOK_CELLS) as spool:
        sheets = {name: pl.concat(spool.parts(name)) for name in spool.headers}
        path.write_bytes(workbook_bytes(sheets | {COLUMNS: explain(spool.headers, options.meanings)}))


@contextmanager
def _gathered(
    books: Books, folder: Path, options: Options, usual: Sequence[str], most_cells: float = float("inf")
) -> Iterator[Spool]:
    with scratch_folder(folder) as scratch:
        spool = Spool(scratch)
        for name, frame in options.findings.items():
            spool.add(name, frame)
        for slug, book in books:
            spool.text = book.tables.text if slug is None else None
            for name, frame in _tables(book, options.about(slug), usual):
                spool.add(name, frame if slug is None else with_slug(frame, slug))
            if spool.cells > most_cells:
                remedy = "Name fewer tables with --table, or export to csv or parquet."
                raise UsageError(f"The workbook would have more than {most_cells:,} cells.", remedy)
        if not spool.headers:
            raise UsageError("There is no book to export.", "Run `inquit analyze` first.")
        yield spool


def _tables(book: Exportable, options: Options, usual: Sequence[str]) -> Iterator[tuple[str, pl.DataFrame]]:
    yield from attempts(choose("table", options.tables, book.table_names, usual), book.table, options.warn)
    yield ABOUT, _about(book)


def _about(book: Exportable) -> pl.DataFrame:
    plain = {key: value for key, value in book.metadata.items() if isinstance(value, str | int | float)}
    known = {"title": pl.String, "author": pl.String, "year": pl.Int64}
    return pl.concat(
        [pl.DataFrame(schema=known), pl.DataFrame([plain | {"title": book.title}])], how="diagonal_relaxed"
    )


def with_slug(frame: pl.DataFrame, slug: str) -> pl.DataFrame:
    return frame.rename({"book": "book_label"}, strict=False).insert_column(
        0, pl.repeat(slug, frame.height, dtype=pl.String, eager=True).alias("book")
    )
