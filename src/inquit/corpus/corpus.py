"""A corpus as users meet it."""

from pathlib import Path
from typing import Any

import polars as pl

from inquit.book import Book
from inquit.book.catalogue import offered, options_of
from inquit.book.report import report_file
from inquit.core.options import Names
from inquit.core.types import Location
from inquit.core.wording import counted
from inquit.corpus import cast_sheet, exporting, site
from inquit.corpus.findings.combined import Findings
from inquit.export.formats import Options
from inquit.store.files import write_file
from inquit.store.folder import REPORT
from inquit.store.outputs import write_output


class Corpus(Findings):
    """Analysed novels and their findings. Get one from `inquit.analyze_corpus` or `inquit.load`."""

    def __getattr__(self, name: str) -> Any:
        """A book's tables go by the same names here, with a `book` column: `quotations`, `significance(by="book")`."""
        table = next((table for table, method in offered(Book, "table").items() if method.__name__ == name), None)
        if table is None:
            raise AttributeError(f"'Corpus' object has no attribute {name!r}")
        if isinstance(getattr(Book, name), property):
            return self.table(table)

        def stacked(*values: Any, **options: Any) -> Any:
            named = dict(zip(options_of(offered(Book, "table")[table])[: len(values)], values, strict=True))
            return self.table(table, **named, **options)

        return stacked

    def __repr__(self) -> str:
        return f"<Corpus {self.title!r}: {counted(len(self), 'book')}>"

    def _repr_html_(self) -> str:
        from inquit.export.notebook import card

        books = self.books.select("book", "title", "author", "year", "protagonist", "words")
        counts = {"book": books.height, "word": int(books["words"].sum())}
        return card(
            self.title,
            ", ".join(self.conditions),
            counts,
            books,
            {"table": self.table_names, "chart": self.chart_names},
        )

    def read_cast_sheet(self, path: Location) -> pl.DataFrame:
        """Label the books' characters from a sheet, store the labels as corrections, and list those that changed.

        Args:
            path: A table with the columns `book` and `character`, and one for each label. Characters who share the
                label `person` are one, whom `series` follows from book to book.
        """
        return cast_sheet.apply_sheet(self, Path(path))

    def report(self, path: Location | None = None, *, overwrite: bool = False) -> Path:
        """Write the findings as one HTML file that needs no network: by default, `report.html` in the corpus.

        Only `overwrite` replaces a file that Inquit did not write, or that has been changed since.
        """
        target = report_file(self.root if path is None else Path(path))
        page = site.report(self, target)
        if target.resolve() == self.root / REPORT:
            write_file(target, page)
        else:
            write_output(target, page, overwrite)
        return target

    def export(
        self,
        format: str,
        path: Location,
        *,
        tables: Names = (),
        networks: Names = (),
        charts: Names = (),
        image: Names = (),
        overwrite: bool = False,
    ) -> Path:
        """As `Book.export`. Tables gain a `book` column and are joined by the findings; other files are named by book.

        The figures are the corpus's own, unless a book's are named.
        """
        options = Options(tables, networks, charts, image, overwrite, self.warn)
        return exporting.export(self, format.lower(), Path(path), options)
