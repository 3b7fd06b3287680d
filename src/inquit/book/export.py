"""Writing a book in other tools' formats, and showing it in a notebook."""

from pathlib import Path
from typing import TYPE_CHECKING

from inquit.core.options import Names
from inquit.core.types import Location
from inquit.errors import UsageError
from inquit.export.formats import Options

if TYPE_CHECKING:
    from inquit.book import Book

OF_THE_WHOLE_TEXT = ("tei", "pdnc", "booknlp")


def export(
    book: "Book",
    format: str,
    path: Location,
    *,
    tables: Names = (),
    networks: Names = (),
    charts: Names = (),
    image: Names = (),
    overwrite: bool = False,
) -> Path:
    """Write the book, with its corrections, and return the file or folder.

    The formats are xlsx, csv, parquet and json (which take `tables`), graphml and gexf (`networks`), figures
    (`charts`, and `image`: svg, pdf or png), tei, pdnc, booknlp and script. Each choice is a name, a list of
    names, or "all". Only `overwrite` replaces a file that Inquit did not write, or that has been changed since.
    """
    from inquit.export.run import export_book

    check_exportable(book, format)
    return export_book(book, format.lower(), Path(path), Options(tables, networks, charts, image, overwrite))


def check_exportable(book: "Book", format: str) -> None:
    if book.state.story is not None and format.lower() in OF_THE_WHOLE_TEXT:
        raise UsageError(f"The {format} format holds the whole book, and not one story.", "Export the book itself.")


def _repr_html_(book: "Book") -> str:
    from inquit.export.notebook import book_html

    return book_html(book)
