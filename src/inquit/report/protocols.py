"""What the views need of a book."""

from typing import Any, Protocol

import polars as pl

from inquit.core.tables import Tables
from inquit.corrections.resolve import Resolution
from inquit.store.folder import Analysis
from inquit.store.log import Record


class Tabulated(Protocol):
    """Anything with named tables and charts: a book or a corpus."""

    def table(self, name: str, **options: Any) -> pl.DataFrame: ...

    def chart(self, name: str, **options: Any) -> Any: ...


class BookLike(Tabulated, Protocol):
    @property
    def analysis(self) -> Analysis: ...
    @property
    def log(self) -> tuple[Record, ...]: ...

    @property
    def tables(self) -> Tables: ...

    @property
    def title(self) -> str: ...

    @property
    def warnings(self) -> tuple[str, ...]: ...

    @property
    def misfits(self) -> list[str]: ...

    @property
    def resolution(self) -> Resolution: ...

    def story(self, story: int | str) -> "BookLike": ...
