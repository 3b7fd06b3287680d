"""How a book or a corpus offers its tables, charts and corrections by name.

A decorator marks a method. What a class offers is read from the marks on its methods.
"""

import inspect
from collections.abc import Callable, Mapping
from functools import partial, wraps
from typing import Any, Literal, TypeVar, cast

from inquit.book.changes import as_one_action
from inquit.core.captions import Caption, chapters_in_words, scope
from inquit.core.options import at_least_one, no_such, several
from inquit.core.tables import Tables
from inquit.errors import UsageError
from inquit.measures.chapter_labels import chapters_by_label
from inquit.measures.selection import Chapters, select

F = TypeVar("F", bound=Callable[..., Any])
Kind = Literal["table", "chart", "correction"]
Offered = Mapping[str, Callable[..., Any]]
Note = Callable[[Any, Mapping[str, Any]], str]

ALWAYS_SAID = ("kind", "dimension", "measure")
NEVER_SAID = ("all_pairs", "hyperbolicity", "where")


def table(name: str, note: Note | None = None) -> Callable[[F], F]:
    """Offer a method as a table. Its arguments are the table's options, and all have defaults.

    `note` gives a sentence that is shown with the table.
    """
    return lambda method: _marked(method, "table", name, note)


def chart(name: str, note: Note | None = None) -> Callable[[F], F]:
    """Offer a method as a chart. Its arguments are the chart's options, and all have defaults.

    Its subtitle gains the sentence that `note` gives, and the book, the range and the filters.
    """
    return lambda method: _marked(captioned(name, note)(method), "chart", name, note)


def captioned(name: str, note: Note | None = None) -> Callable[[F], F]:
    """Have the chart that a method draws say what it is of."""

    def decorate(method: F) -> F:
        @wraps(method)
        def draw(subject: Any, *values: Any, **options: Any) -> Any:
            from inquit.charts import theme

            drawn = method(subject, *values, **options)
            given = dict(zip(options_of(method), values, strict=False)) | options
            return theme.with_caption(drawn, _caption(subject, method, name, given, note))

        return cast(F, draw)

    return decorate


def caption_of(subject: Any, kind: Kind, name: str, options: Mapping[str, Any]) -> Caption:
    """What a table or a chart of a book or a corpus is of, with these options."""
    method = method_offered(subject, kind, name)
    return _caption(subject, method, name, options, vars(method)["note"])


def _caption(subject: Any, method: Any, name: str, options: Mapping[str, Any], note: Note | None) -> Caption:
    """A default goes unsaid, unless it says which network or which feeling is meant."""
    parameters = list(inspect.signature(method).parameters.values())[1:]
    defaults = {parameter.name: parameter.default for parameter in parameters}
    said = {key: defaults[key] for key in ALWAYS_SAID if key in defaults}
    for key, value in options.items():
        is_default = type(value) is type(defaults.get(key)) and value == defaults.get(key)
        if not is_default and key not in NEVER_SAID:
            said[key] = value
    conditions = [*getattr(subject, "conditions", ()), *several(options.get("where") or ())]
    remark = note(subject, defaults | dict(options)) if note else ""
    return Caption(subject.title, name, (*conditions, *scope(said, partial(_chapters_in_words, subject))), remark)


def _chapters_in_words(subject: Any, chapters: Chapters) -> str:
    """By a book's own labels. The books of a corpus have only the keys in common."""
    tables = getattr(subject, "tables", None)
    if not isinstance(tables, Tables):
        return chapters_in_words(chapters)
    return chapters_by_label(tables, select(tables, chapters).chapters or ())


def operation(method: F) -> F:
    """Offer a method through `Book.correct`. It takes values that JSON can hold, and returns the new book.

    Whatever one call adds to the log is one action, which is listed and undone as a whole.
    """

    @wraps(method)
    def action(book: Any, /, *values: Any, **arguments: Any) -> Any:
        return as_one_action(book, method(book, *values, **arguments))

    return _marked(cast(F, action), "correction", method.__name__)


def _marked(method: F, kind: Kind, name: str, note: Note | None = None) -> F:
    vars(method)["note"] = note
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


def method_offered(subject: object, kind: Kind, name: str) -> Callable[..., Any]:
    methods = offered(type(subject), kind)
    if name not in methods:
        raise no_such(kind, name, sorted(methods))
    return methods[name]


def call_offered(subject: object, kind: Kind, name: str, options: Mapping[str, Any], *also_known: str) -> Any:
    """Make the table or chart of this name. `also_known` are options that the caller has already dealt with.

    Every table takes `limit`, the most rows to give.
    """
    method = method_offered(subject, kind, name)
    known = options_of(method)
    if kind == "table" and "limit" not in known:
        also_known = (*also_known, "limit")
        options = dict(options)
        limit = options.pop("limit", None)
    else:
        limit = None
    unknown = [option for option in options if option not in known]
    if unknown:
        listed = ", ".join([*known, *also_known])
        remedy = f"Its options are: {listed}." if listed else "It has no options."
        raise UsageError(f"The {name} {kind} has no option {unknown[0]!r}.", remedy)
    return first_rows(method(subject, **options), limit)


def first_rows(frame: Any, limit: int | None) -> Any:
    return frame if limit is None else frame.head(at_least_one("limit", limit))
