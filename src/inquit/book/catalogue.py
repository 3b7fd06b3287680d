"""How a book or a corpus offers its tables, charts and corrections by name.

A decorator marks a method. What a class offers is read from the marks on its methods.
"""

import inspect
from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any, Literal, TypeVar, cast

from inquit.book.changes import as_one_action
from inquit.core.options import no_such
from inquit.errors import UsageError

F = TypeVar("F", bound=Callable[..., Any])
Kind = Literal["table", "chart", "correction"]
Offered = Mapping[str, Callable[..., Any]]


def table(name: str) -> Callable[[F], F]:
    """Offer a method as a table. Its arguments are the table's options, and all have defaults."""
    return lambda method: _marked(method, "table", name)


def chart(name: str) -> Callable[[F], F]:
    """Offer a method as a chart. Its arguments are the chart's options, and all have defaults."""
    return lambda method: _marked(method, "chart", name)


def operation(method: F) -> F:
    """Offer a method through `Book.correct`. It takes values that JSON can hold, and returns the new book.

    Whatever one call adds to the log is one action, which is listed and undone as a whole.
    """

    @wraps(method)
    def action(book: Any, /, *values: Any, **arguments: Any) -> Any:
        return as_one_action(book, method(book, *values, **arguments))

    return _marked(cast(F, action), "correction", method.__name__)


def _marked(method: F, kind: Kind, name: str) -> F:
    vars(method)["offered_as"] = (kind, name)
    return method


def offered(owner: type, kind: Kind) -> Offered:
    """The methods of a class that are offered as this kind, by name, in the order of their definition."""
    found = {}
    for base in owner.__mro__:
        for member in vars(base).values():
            method: Any = member.fget if isinstance(member, property) else member
            marked_kind, name = getattr(method, "offered_as", (None, ""))
            if marked_kind == kind:
                found[name] = method
    return dict(sorted(found.items(), key=lambda item: item[1].__module__))


def options_of(method: Callable[..., Any]) -> list[str]:
    """The names of a method's arguments, after the book or corpus itself."""
    return list(inspect.signature(method).parameters)[1:]


def call_offered(subject: object, kind: Kind, name: str, options: Mapping[str, Any], *also_known: str) -> Any:
    """Make the table or chart of this name. `also_known` are options that the caller has already dealt with."""
    methods = offered(type(subject), kind)
    if name not in methods:
        raise no_such(kind, name, sorted(methods))
    known = options_of(methods[name])
    unknown = [option for option in options if option not in known]
    if unknown:
        listed = ", ".join([*known, *also_known])
        remedy = f"Its options are: {listed}." if listed else "It has no options."
        raise UsageError(f"The {name} {kind} has no option {unknown[0]!r}.", remedy)
    return methods[name](subject, **options)
