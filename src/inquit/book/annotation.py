"""Comparing annotators, and reaching a consensus.

`annotators` are the layers to compare: by default, all but the consensus.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import polars as pl

from inquit.agreement import consensus, layers
from inquit.agreement.comparison import Comparison
from inquit.agreement.consensus import Choice, Copier
from inquit.agreement.layer_comparison import compare_layers
from inquit.agreement.layers import Layer
from inquit.book.annotators import known_layer, own_layer
from inquit.book.catalogue import operation, table
from inquit.book.changes import in_layer, record, with_log
from inquit.book.corrections import new_draft, perform
from inquit.core import views
from inquit.core.options import Names, several
from inquit.core.schemas import SPAN
from inquit.corrections.history import CONSENSUS, MODEL
from inquit.corrections.operations.notes import UseLayer
from inquit.errors import UsageError

if TYPE_CHECKING:
    from inquit.book import Book


@table("agreement")
def agreement(book: "Book", annotators: Names | None = None) -> pl.DataFrame:
    """Krippendorff's alpha for each field: among all annotators, for each pair, and against the model."""
    return book.comparison(annotators).agreement()


@table("disagreements")
def disagreements(book: "Book", annotators: Names | None = None, with_model: bool = False) -> pl.DataFrame:
    """Each question that annotators have answered differently, and whether the consensus has `settled` it."""
    rows, compared = book.comparison(annotators).disagreements(with_model), _compared(book, annotators)
    settled = consensus.settled(book.state.layers[CONSENSUS])
    places = [layers.place_of(item, [book.state.layers[MODEL], *compared]) for item in rows["item"]]
    rows = views.with_text(book.tables, rows.hstack(pl.DataFrame(places, SPAN, orient="row")))
    return rows.select(
        "item",
        pl.col("item").str.split(":").list.first().alias("kind"),
        *("field", "chapter", "start", "end", "text", "answers"),
        settled=pl.Series([key in settled for key in rows.select("item", "field").iter_rows()], dtype=pl.Boolean),
    ).sort("start", maintain_order=True)


def comparison(book: "Book", annotators: Names | None = None) -> Comparison:
    """The annotators' answers side by side, with their casts aligned."""
    compared = _compared(book, annotators)
    key = tuple(layer.name for layer in compared)
    if key not in book.state.compared:
        book.state.compared[key] = compare_layers(compared, book.state.layers[MODEL])
    return book.state.compared[key]


@operation
def accept_agreed(book: "Book", annotators: Names | None = None) -> "Book":
    """Copy to the consensus every answer that two or more annotators gave and none contradicted."""
    compared = {layer.name: layer for layer in _compared(book, annotators)}
    if len(compared) < 2:
        raise UsageError("A consensus needs two annotators.", "The `annotators` table shows who has begun.")
    comparison, settled = book.comparison(annotators), consensus.settled(book.state.layers[CONSENSUS])
    agreed = [question for question in comparison.questions(agreed=True) if question not in settled]
    return _taking(book, [(question, compared[next(iter(comparison.values[question]))]) for question in agreed])


@operation
def settle(book: "Book", item: str, field: str, take: str) -> "Book":
    """Give the consensus one annotator's answer to a row of `disagreements`."""
    source = book.state.layers[known_layer(book, take)]
    question = (str(item), str(field))
    if question not in source.given and source.name not in book.comparison().values.get(question, ()):
        raise UsageError(f"{source.name} has given no {field} for {item}.", "See the `disagreements` table.")
    if question[1] != "parts" and question[0] in source.quotations.keys() - book.state.layers[CONSENSUS].quotations:
        raise UsageError(f"The consensus has no {item}.", "Settle its parts first.")
    return _taking(book, [(question, source)])


@operation
def use_layer(book: "Book", annotator: str | None = CONSENSUS) -> "Book":
    """Let the consensus, or one annotator's layer, drive the analysis. `None` stops it."""
    name = None if annotator is None else known_layer(book, annotator)
    return with_log(book, perform(book.main, new_draft(book), UseLayer(name)).log)


def _compared(book: "Book", annotators: Names | None) -> list[Layer]:
    if annotators is None:
        return [layer for name, layer in book.state.layers.items() if name not in (CONSENSUS, MODEL)]
    return [book.state.layers[name] for name in dict.fromkeys(known_layer(book, each) for each in several(annotators))]


def _taking(book: "Book", choices: Sequence[Choice]) -> "Book":
    """The cast comes first and then the extent of quotations, since the other answers depend on them."""
    view, components = in_layer(book, CONSENSUS), layers.components_marked(_compared(book, None))
    for source in [source for (_, field), source in choices if field == "cast"]:
        view = record(view, *consensus.undone_cast(own_layer(view)))
        view = record(view, *consensus.copied_cast(source))
    if parts := [choice for choice in choices if choice[0][1] == "parts"]:
        view = record(view, *Copier(own_layer(view), book.state.layers[MODEL], components).parts(parts))
    if rest := [choice for choice in choices if choice[0][1] not in ("cast", "parts")]:
        view = record(view, *Copier(own_layer(view), book.state.layers[MODEL], components).answers(rest))
    return with_log(book, view.log)
