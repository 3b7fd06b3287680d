"""What the writers need of a book."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Protocol, TypeVar

import polars as pl

from inquit.core.people import name_key
from inquit.core.tables import Tables
from inquit.errors import InquitError
from inquit.store.names import hyphenated

T = TypeVar("T")


class Charted(Protocol):
    """A book or a corpus."""

    @property
    def chart_names(self) -> list[str]: ...

    def chart(self, name: str, **options: Any) -> Any: ...


class Exportable(Charted, Protocol):
    @property
    def tables(self) -> Tables: ...

    @property
    def title(self) -> str: ...

    @property
    def metadata(self) -> dict[str, Any]: ...

    @property
    def table_names(self) -> list[str]: ...

    def table(self, name: str, **options: Any) -> pl.DataFrame: ...


# Each book with its slug, read once and in order. A book exported alone has no slug.
Books = Iterable[tuple[str | None, Exportable]]


def slug(name: str) -> str:
    """A name as lower-case ASCII words joined by hyphens, fit for a file's name or an XML id. It may be empty."""
    return hyphenated(name_key(name).replace("'", ""))[:60].rstrip("-")


def stem(book: Exportable) -> str:
    """What to call a book's files."""
    return slug(book.title) or "book"


def attempts(names: Sequence[str], make: Callable[[str], T], warn: Callable[[str], None]) -> Iterator[tuple[str, T]]:
    """Each thing that can be made. One that cannot is left out with its reason, unless it was the only one."""
    for name in names:
        try:
            yield name, make(name)
        except InquitError as error:
            if len(names) == 1:
                raise
            warn(f"{name} is left out. {error}")
