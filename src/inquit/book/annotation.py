"""Comparing annotators, and reaching a consensus.

`annotators` are the layers to compare: by default, all but the consensus.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import polars as pl

from inquit.agreement.comparison import Comparison
from inquit.agreement.copying import Choice, Copier, copied_cast
from inquit.agreement.layers import Layer
from inquit.agreement.questions import CAST, FIELD_ORDER, PARTS, QUOTATION_FIELDS, Question, kind_of
from inquit.book.annotators import known_layer
from inquit.book.catalogue import operation, table
from inquit.book.changes import in_layer, record, with_log
from inquit.book.corrections import new_draft, perform
from inquit.core import views
from inquit.core.options import Names, one_of, several
from inquit.core.schemas import SPAN
from inquit.corrections import history
from inquit.corrections.history import CONSENSUS
from inquit.corrections.operations.notes import UseLayer
from inquit.errors import UsageError
from inquit.store.log import Record

if TYPE_CHECKING:
    from inquit.book import Book


@table("agreement")
def agreement(book: "Book", annotators: Names | None = None) -> pl.DataFrame:
    """Krippendorff's alpha for each field: among all annotators, for each pair, and against the model."""
    return book.comparison(annotators).agreement()


@table("disagreements")
def disagreements(book: "Book", annotators: Names | None = None, with_model: bool = False) -> pl.DataFrame:
    """Each question that annotators have answered differently, and whether the consensus has `settled` it.

    `with_model` counts a difference from the model too.
    """
    consensus = book.state.consensus
    rows = book.comparison(annotators).disagreements(with_model)
    questions = rows.select("item", "field").rows()
    places = pl.DataFrame([consensus.team.place_of(item) for item, _ in questions], SPAN, orient="row")
    rows = views.with_text(book.tables, rows.hstack(places)).with_columns(
        kind=pl.Series([kind_of(item) for item, _ in questions], dtype=pl.String),
        settled=pl.Series([consensus.is_settled(question) for question in questions], dtype=pl.Boolean),
    )
    return rows.select("item", "kind", "field", "chapter", "start", "end", "text", "answers", "settled")


def comparison(book: "Book", annotators: Names | None = None) -> Comparison:
    """The annotators' answers side by side, with their casts aligned."""
    names = None if annotators is None else [_annotator_named(book, name).name for name in several(annotators)]
    return book.state.consensus.team.comparison(names)


@operation
def accept_agreed(book: "Book", annotators: Names | None = None) -> "Book":
    """Settle every open difference on which these `annotators` agree among themselves, whatever the others say.

    What all the annotators agree on is in the consensus already.
    """
    consensus = book.state.consensus
    compared = book.comparison(annotators)
    names = consensus.team.layers if annotators is None else {known_layer(book, name) for name in several(annotators)}
    if len(names) < 2:
        raise UsageError("A consensus needs two annotators.", "The `annotators` table shows who has begun.")
    agreed = set(compared.questions(agreed=True))
    choices = [
        (question, consensus.source_of(question, list(compared.values[question])))
        for question in consensus.open_questions
        if question in agreed
    ]
    return _taking(book, choices)


@operation
def settle(book: "Book", item: str, field: str, take: str) -> "Book":
    """Give the consensus the answer of the annotator `take` to the `item` and `field` of a row of `disagreements`."""
    source = _annotator_named(book, take)
    item, field = str(item), one_of("field", field, FIELD_ORDER)
    if source.name not in book.comparison().values.get((item, field), ()):
        raise UsageError(f"{source.name} has given no {field} for {item}.", "See the `disagreements` table.")
    if field in QUOTATION_FIELDS and item not in book.state.consensus.layer.quotations:
        raise UsageError(f"The consensus has no {item}.", "Settle its parts first.")
    questions = [(item, field), *_going_along(book, (item, field), source)]
    return _taking(book, [(question, source) for question in questions])


@operation
def use_layer(book: "Book", annotator: str | None = CONSENSUS) -> "Book":
    """Let the consensus, or one annotator's layer, drive the analysis. `None` stops it."""
    name = None if annotator is None else known_layer(book, annotator)
    return with_log(book, perform(book.main, new_draft(book), UseLayer(name)).log)


def _annotator_named(book: "Book", name: str) -> Layer:
    name = known_layer(book, name)
    if name == CONSENSUS:
        raise UsageError("The consensus is not an annotator.", "The `annotators` table shows who has begun.")
    return book.state.consensus.team.layers[name]


def _going_along(book: "Book", settled: Question, source: Layer) -> list[Question]:
    """The answers that are taken with this one.

    A label comes with the question that decided it. A quotation comes with its answers, if only this annotator took it
    for one.
    """
    item, field = settled
    if field == "label":
        fields: Sequence[str] = ["ended_at"]
    elif field == PARTS:
        holders = [layer for layer in book.state.consensus.team.layers.values() if layer.parts(item)]
        fields = QUOTATION_FIELDS if len(holders) == 1 else ()
    else:
        fields = ()
    return [(item, other) for other in fields if (item, other) in source.given]


def _taking(book: "Book", choices: Sequence[Choice]) -> "Book":
    """The cast comes first and then the extent of quotations, since the other answers depend on them."""
    view = in_layer(book, CONSENSUS)
    sources = dict(choices)
    if CAST in sources:
        view = record(view, *_undoing_cast(view), *copied_cast(sources.pop(CAST)))
    extents = [(item, source) for (item, field), source in sources.items() if field == PARTS]
    extents.sort(key=lambda extent: len(extent[1].parts(extent[0])))  # removals first, to make room
    if extents:
        copier = _copier(view)
        view = record(view, *(copier.parts(item, source) for item, source in extents))
    answers = [(question, source) for question, source in sources.items() if question[1] != PARTS]
    if answers:
        view = record(view, *_copier(view).answers(answers))
    return with_log(book, view.log)


def _copier(book: "Book") -> Copier:
    return Copier(book.state.consensus.layer, book.state.consensus.team)


def _undoing_cast(book: "Book") -> list[Record]:
    """The entries that take back a cast that was taken earlier."""
    decisions = history.standing(history.of_layer(book.log, CONSENSUS))
    taken = [decision for decision in decisions if decision.get("settles") == "cast"]
    return [history.undoing(each["id"], f"Undid: {each['summary']}") for each in taken]
