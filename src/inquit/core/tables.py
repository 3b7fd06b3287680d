"""One immutable text and the standoff tables that point into it."""

import threading
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Any, TypeVar

import polars as pl

from inquit.core.schemas import make

T = TypeVar("T")
Source = pl.DataFrame | Callable[[], pl.DataFrame]


class Tables:
    """A text with its tables, by name. A table that is absent reads as empty.

    A table may be given as a function, which is called when the table is first read.
    """

    def __init__(self, text: str, tables: Mapping[str, Source] | None = None) -> None:
        self.text = text
        self._tables = {name: cache(t) if callable(t) else t for name, t in (tables or {}).items()}
        self._derived: dict[Any, Any] = {}
        self._deriving: dict[Any, threading.Lock] = {}

    def __getitem__(self, name: str) -> pl.DataFrame:
        if name not in self._tables:
            return make(name)
        table = self._tables[name]
        return table() if callable(table) else table

    def __contains__(self, name: str) -> bool:
        return name in self._tables

    def __iter__(self) -> Iterator[str]:
        return iter(self._tables)

    def __reduce__(self) -> tuple[Any, ...]:
        return Tables, (self.text, {name: self[name] for name in self})

    def replace(self, **tables: Source) -> "Tables":
        """The same text, with these tables added or replaced."""
        changed = Tables(self.text, tables)
        changed._tables = self._tables | changed._tables
        return changed

    def only(self, *names: str) -> "Tables":
        """The same text, with no tables but these."""
        kept = Tables(self.text)
        kept._tables = {name: self._tables[name] for name in names if name in self._tables}
        return kept

    def derived(self, function: Callable[..., T], *arguments: Any) -> T:
        """`function(self, *arguments)`, worked out once, even if two threads ask. The arguments must be hashable."""
        key = (function, arguments)
        with self._deriving.setdefault(key, threading.Lock()):
            if key not in self._derived:
                self._derived[key] = function(self, *arguments)
        return self._derived[key]
