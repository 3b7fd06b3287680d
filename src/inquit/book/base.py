"""The state that every view of a book shares, and how views offer their tables and charts."""

import copy
import inspect
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

import polars as pl

from inquit.core.options import no_such
from inquit.core.people import find_person
from inquit.core.tables import Tables
from inquit.corrections import history
from inquit.corrections.resolve import Resolution
from inquit.errors import UsageError
from inquit.store.folder import Analysis
from inquit.store.log import Record

if TYPE_CHECKING:
    import altair as alt

F = TypeVar("F", bound=Callable[..., Any])
TABLES: dict[str, Callable[..., pl.DataFrame]] = {}
CHARTS: dict[str, Callable[..., "alt.TopLevelMixin"]] = {}


def offer(registry: dict[str, Any], name: str) -> Callable[[F], F]:
    def register(method: F) -> F:
        registry[name] = method
        return method

    return register


def table(name: str) -> Callable[[F], F]:
    """Offer a method as a table. Its arguments are the table's options, and all have defaults."""
    return offer(TABLES, name)


def chart(name: str) -> Callable[[F], F]:
    """Offer a method as a chart. Its arguments are the chart's options, and all have defaults."""
    return offer(CHARTS, name)


def options_of(method: Callable[..., Any]) -> list[str]:
    return list(inspect.signature(method).parameters)[1:]


class BookBase:
    """An analysis and its corrections. Nothing changes a book: a correction returns a new one.

    `layer` is the annotator whose view this is, and to whose layer every change goes; `None` is the book itself.
    """

    layer: str | None = None

    def __init__(self, analysis: Analysis, log: Sequence[Record] = ()) -> None:
        self.analysis = analysis
        self.log = tuple(log)

    @cached_property
    def resolution(self) -> Resolution:
        hidden = self.layer is not None and history.hides_model(self.log, self.layer)
        return Resolution(self.analysis.tables, history.in_force(self.log, self.layer, hidden), hidden)

    @cached_property
    def tables(self) -> Tables:
        """The predictions with the corrections applied."""
        return self.resolution.tables

    @property
    def text(self) -> str:
        return self.analysis.tables.text

    @property
    def metadata(self) -> dict[str, Any]:
        """Title, author and year where they are known, and whatever else the user gave."""
        return copy.deepcopy(self.analysis.metadata)

    @property
    def title(self) -> str:
        return str(self.analysis.metadata.get("title") or "Untitled")

    @property
    def warnings(self) -> tuple[str, ...]:
        return self.analysis.warnings

    @property
    def table_names(self) -> list[str]:
        """The names that `table` takes."""
        return sorted(TABLES)

    @property
    def chart_names(self) -> list[str]:
        """The names that `chart` takes."""
        return sorted(CHARTS)

    def person(self, name: str) -> str:
        """The name of the character who goes by this name or alias."""
        return find_person(self.tables["characters"], name, self.tables["mentions"])

    def table(self, name: str, **options: Any) -> pl.DataFrame:
        """Any table that `inquit show` prints."""
        return self._offered(TABLES, "table", name, options)

    def chart(self, name: str, **options: Any) -> "alt.TopLevelMixin":
        """Any chart of the report, as an Altair chart."""
        return self._offered(CHARTS, "chart", name, options)

    def _offered(self, registry: dict[str, Any], kind: str, name: str, options: dict[str, Any]) -> Any:
        if name not in registry:
            raise no_such(kind, name, sorted(registry))
        known = options_of(registry[name])
        if unknown := [option for option in options if option not in known]:
            remedy = f"Its options are: {', '.join(known)}." if known else "It has no options."
            raise UsageError(f"The {name} {kind} has no option {unknown[0]!r}.", remedy)
        return registry[name](self, **options)
