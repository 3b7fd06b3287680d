"""A book's correcting methods. Each is made from a request of `corrections.operations`."""

import inspect
from collections.abc import Callable, Mapping
from functools import wraps
from typing import TYPE_CHECKING, Any, TypeVar

from inquit.book.catalogue import offered, operation, options_of
from inquit.book.changes import as_one_action, record
from inquit.core.options import no_such
from inquit.corrections.draft import Draft
from inquit.corrections.operations import REQUESTS, Operation, Request
from inquit.errors import UsageError

if TYPE_CHECKING:
    from inquit.book import Book

C = TypeVar("C", bound=type)


def with_correcting_methods(book_class: C) -> C:
    """Give the class `merge`, `set_speaker` and a method for every other request."""
    for name, request in REQUESTS.items():
        setattr(book_class, name, operation(_method(request)))
    return book_class


def correct(book: "Book", operation: str, /, **arguments: Any) -> "Book":
    """Make any correction by the name of its method: `book.correct("merge", name="Lizzy", into="Elizabeth")`."""
    return _checked_method(book, operation, arguments)(book, **arguments)


def correct_from_page(book: "Book", operation: str, arguments: Mapping[str, Any]) -> "Book":
    """The same, for a page that may still show names which have since been merged."""
    method = _checked_method(book, operation, arguments)
    if operation not in REQUESTS:
        return method(book, **arguments)
    draft = new_draft(book, from_page=True)
    return as_one_action(book, perform(book, draft, REQUESTS[operation].make(draft, **arguments)))


def new_draft(book: "Book", from_page: bool = False) -> Draft:
    resolution = book.resolution
    return Draft(resolution.tables, resolution.state, _gender_of_name, resolution.hide_model, from_page)


def perform(book: "Book", draft: Draft, made: Operation | list[Operation]) -> "Book":
    """The book with these operations in its log."""
    operations = made if isinstance(made, list) else [made]
    return record(book, *(each.entry(draft) for each in operations))


def _method(request: Request) -> Callable[..., "Book"]:
    @wraps(request.make)
    def method(book: "Book", /, *values: Any, **arguments: Any) -> "Book":
        draft = new_draft(book)
        return perform(book, draft, request.make(draft, *values, **arguments))

    # For `help`, and for a notebook's hints: the method takes a book where the request takes a draft.
    receiver = inspect.Parameter("book", inspect.Parameter.POSITIONAL_ONLY)
    vars(method)["__signature__"] = inspect.Signature([receiver, *request.parameters], return_annotation="Book")
    return method


def _checked_method(book: "Book", operation: str, arguments: Mapping[str, Any]) -> Callable[..., "Book"]:
    """The correcting method of this name, provided that it takes these arguments."""
    methods = offered(type(book), "correction")
    if not isinstance(operation, str) or operation not in methods:
        raise no_such("correction", operation, methods)
    method = methods[operation]
    try:
        inspect.signature(method).bind(book, **arguments)
    except TypeError as error:
        raise UsageError(f"{operation}: {error}.", f"It takes: {', '.join(options_of(method))}.") from None
    return method


def _gender_of_name(name: str) -> str | None:
    """The gender that a name's title, noun or given name suggests."""
    from inquit.english.given_names import GIVEN
    from inquit.english.name_forms import parse
    from inquit.english.names import NOUN_GENDER

    form = parse(name)
    if form.title or not form.words:
        return NOUN_GENDER.get(form.title)
    return NOUN_GENDER.get(form.words[-1]) if form.described else GIVEN.get(form.words[0])
