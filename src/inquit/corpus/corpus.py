"""A corpus as users meet it."""

import json
import warnings
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

from inquit.book import Book
from inquit.book.base import TABLES as BOOK_TABLES
from inquit.book.base import options_of
from inquit.book.report import report_file
from inquit.core.options import Names
from inquit.core.types import Location, Progress, no_progress
from inquit.core.wording import counted
from inquit.corpus import layout, summary
from inquit.corpus.base import CHARTS, TABLES
from inquit.corpus.findings.significance import SignificanceViews
from inquit.corpus.findings.space import SpaceViews
from inquit.corpus.findings.voices import VoiceViews
from inquit.corpus.job import Limits
from inquit.corpus.request import Request
from inquit.corpus.run import Listeners, Means, run_corpus
from inquit.corpus.snapshot import state_of
from inquit.export.formats import Options
from inquit.store import folder
from inquit.store.files import write_file
from inquit.store.folder import REPORT

CONCLUSION = "conclusion.json"


class Corpus(SpaceViews, SignificanceViews, VoiceViews):
    """Analysed novels and their findings. Get one from `inquit.analyze_corpus` or `inquit.load`."""

    def __getattr__(self, name: str) -> Any:
        """A book's tables go by the same names here, with a `book` column: `quotations`, `significance(by="book")`."""
        table = next((table for table, method in BOOK_TABLES.items() if method.__name__ == name), None)
        if table is None:
            raise AttributeError(f"'Corpus' object has no attribute {name!r}")
        if isinstance(getattr(Book, name), property):
            return self.table(table)

        def stacked(*values: Any, **options: Any) -> Any:
            named = dict(zip(options_of(BOOK_TABLES[table])[: len(values)], values, strict=True))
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

    @property
    def table_names(self) -> list[str]:
        """The names that `table` takes: the corpus's own, and then a book's."""
        return [*TABLES, *sorted(BOOK_TABLES)]

    @property
    def chart_names(self) -> list[str]:
        return list(CHARTS)

    def report(self, path: Location | None = None) -> Path:
        """Write the findings as one HTML file that needs no network: by default, `report.html` in the corpus."""
        from inquit.corpus.site import report

        target = report_file(self.root if path is None else Path(path))
        write_file(target, report(self, target))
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
        from inquit.corpus.exporting import export

        return export(self, format.lower(), Path(path), Options(tables, networks, charts, image, overwrite, self.warn))


def analyze_corpus(
    paths: Location | Iterable[Location],
    out: Location | None = None,
    *,
    metadata: Location | None = None,
    cast: Location | None = None,
    chapters: str | None = None,
    annotated_by: str | None = None,
    workers: int | None = None,
    dask: str | None = None,
    device: str = "auto",
    timeout: float = Limits.timeout,
    progress: Progress = no_progress,
) -> Corpus:
    """Analyse a folder of novels, or a list of files, into the folder `out`. Only what is out of date is redone.

    `metadata` is a sheet with a row for each file. `cast` is one table of names, or a folder with one for each book.
    `workers` is the number of cores to use, or `dask` a scheduler's address. A book that fails, or makes no progress
    for `timeout` seconds, gives a warning and a row of `status()`; the others go on.
    """
    asked = Request.of(paths, out, metadata=metadata, cast=cast, chapters=chapters, annotated_by=annotated_by)
    run = run_corpus(asked, Means(workers, dask, device, timeout), Listeners(progress, warn=warnings.warn))
    for outcome in run.failed:
        warnings.warn(f"{outcome.book} failed. {outcome.reason}", stacklevel=2)
    corpus = Corpus(asked.root, progress)
    conclude(corpus)
    return corpus


def conclude(corpus: Corpus) -> dict[str, Any]:
    """Bring the report up to date, and give the `statuses` and the `undated` books.

    All this is kept with a fingerprint of what it rests on, so a run with nothing to do reads no summary.
    """
    record, report = corpus.root / layout.SUMMARY / CONCLUSION, corpus.root / REPORT
    basis = [summary.method(), state_of(corpus.root), asdict(layout.read_register(corpus.root))]
    key = folder.digest(json.dumps(basis).encode())
    with suppress(OSError, ValueError, KeyError, TypeError):
        kept = json.loads(record.read_bytes())
        if kept["key"] == key and report.is_file():
            return kept
    corpus = corpus.pinned()
    corpus.report()
    books = corpus.books
    found: dict[str, Any] = {"key": key, "statuses": dict(corpus.status()["status"].value_counts().rows())}
    found |= {"undated": books.filter(books["year"].is_null())["book"].to_list()}
    write_file(record, json.dumps(found))
    return found
