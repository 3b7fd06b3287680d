"""Annotation by several people: their layers, and the samples that they work on."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import polars as pl

from inquit.agreement import samples as sampling
from inquit.agreement.gold import GOLD_TABLES
from inquit.agreement.layers import Layer
from inquit.book.catalogue import operation, table
from inquit.book.changes import in_layer, with_log, with_state
from inquit.book.corrections import new_draft, perform
from inquit.core import views
from inquit.core.options import one_of, whole_number
from inquit.core.types import Location
from inquit.corrections import history
from inquit.corrections.draft import Ids, Pair
from inquit.corrections.history import CONSENSUS, MODEL, tidy_name
from inquit.corrections.operations.notes import AddSample, Begin
from inquit.errors import InputError, UsageError
from inquit.measures.selection import Chapters, select
from inquit.measures.space.passages import windows

if TYPE_CHECKING:
    from inquit.book import Book

KINDS = ("quotation", "passage", "span")
PLURALS = {f"{kind}s": kind for kind in KINDS} | {"components": "span"}
ANNOTATORS = {"annotator": pl.String, "hide_model": pl.Boolean} | {f"{kind}s": pl.Int32 for kind in KINDS}


def annotator(book: "Book", name: str, hide_model: bool | None = None) -> "Book":
    """The book as the annotator called `name` sees it, blind to the others. Every correction goes to their layer.

    The model's answers are hidden unless `hide_model` is false. The choice is remembered.
    """
    name = tidy_name(name)
    if name.casefold() == MODEL:
        raise UsageError(f"An annotator cannot be called {name}.", "Choose another name.")
    if hide_model not in (None, True, False):
        raise UsageError(f"`hide_model` cannot be {hide_model!r}.", "Give true or false.")
    name = _as_spelt(name, [CONSENSUS, *history.layers(book.log)]) or name
    view = in_layer(book, name)
    begun = any(each["operation"] == "begin" for each in history.of_layer(book.log, name))
    if hide_model is None or (begun and hide_model == history.hides_model(book.log, name)):
        return view
    return perform(view, new_draft(view), Begin(bool(hide_model)))


@table("annotators")
def annotators(book: "Book") -> pl.DataFrame:
    """Each annotator, and how many quotations, passages and spans they have annotated."""
    rows = []
    for name in history.layers(book.log):
        items = layer_named(book, name).answers().unique(["kind", "start", "end"])
        counts = [items.filter(kind=kind).height for kind in KINDS]
        rows.append((name, history.is_blind(book.log, name), *counts))
    return pl.DataFrame(rows, ANNOTATORS, orient="row")


def answers(book: "Book") -> pl.DataFrame:
    """What this view's annotator has answered: a row for each field of each item."""
    if book.layer is None:
        raise UsageError("This is the book itself, not an annotator's view.", "Call `annotator(name)` first.")
    return layer_named(book, book.layer).answers()


def to_annotate(book: "Book", kind: str = "quotation", sample: str | None = None) -> pl.DataFrame:
    """The items of a `sample`, or else of the whole book, and which are `done`. `kind` is quotation or passage."""
    kind = one_of("kind of item", kind, ("quotation", "passage"), {"quotations": "quotation", "passages": "passage"})
    if sample is not None:
        names = list(book.resolution.state.samples)
        if not names:
            raise UsageError("The book has no samples.", "Draw one first.")
        items = book.samples.filter(sample=one_of("sample", sample, names), kind=kind)
    elif kind == "quotation":
        items = views.with_text(book.tables, book.tables["quotations"].select("start", "end", quotation="id"))
    else:
        spans = windows(book.tables).select("start", "end", quotation=pl.lit(None, pl.Int32))
        items = views.with_text(book.tables, spans)
    answered = book.answers().filter(pl.col("field").is_in(["speaker", "label"]), kind=kind)
    done = answered.select("start", "end", done=True).unique()
    items = items.join(done, on=["start", "end"], how="left", maintain_order="left")
    return items.select("chapter", "start", "end", "quotation", "text", pl.col("done").fill_null(False))


def gold(book: "Book", kind: str = "quotation", annotator: str = CONSENSUS) -> pl.DataFrame:
    """The answers of the consensus, or of one `annotator`, and none of the model's.

    `kind` is quotation, passage or span.
    """
    kind = one_of("kind of item", kind, KINDS, PLURALS)
    return GOLD_TABLES[kind](layer_named(book, known_layer(book, annotator)))


def as_gold(book: "Book", annotator: str = CONSENSUS) -> "Book":
    """A view to export: only the quotations that this layer has answered, with none of the model's answers."""
    return with_state(book, layer=known_layer(book, annotator), gold=True)


@table("samples")
def samples(book: "Book") -> pl.DataFrame:
    """The passages and quotations that have been chosen for annotation."""
    return sampling.items(book.resolution)


@operation
def add_sample(book: "Book", name: str, passages: Iterable[Pair] = (), quotations: Ids = ()) -> "Book":
    """Choose passages, as [start, end], and quotations, by id, for every annotator to work on."""
    draft = new_draft(book)
    return with_log(book, perform(book.main, draft, AddSample.of(draft, name, passages, quotations)).log)


@operation
def draw_sample(
    book: "Book", name: str, passages: int = 0, quotations: int = 0, seed: int = 0, chapters: Chapters = None
) -> "Book":
    """Make a sample called `name` of so many `passages` and `quotations`, drawn at random.

    The same `seed` draws the same items. They come from these `chapters`; with no numbers, all of theirs are taken.
    """
    seed = whole_number("seed", seed) % 2**63
    chosen = select(book.tables, chapters)
    runs = chosen.keep(windows(book.tables))
    spoken = chosen.keep(views.quotations(book.tables))
    if chapters is None or passages or quotations:
        passages = min(whole_number("passages", passages), runs.height)
        quotations = min(whole_number("quotations", quotations), spoken.height)
        runs = runs.sample(passages, shuffle=True, seed=seed)
        spoken = spoken.sample(quotations, seed=seed)
    return book.add_sample(name, runs.select("start", "end").rows(), spoken["id"].to_list())


def read_sample(book: "Book", path: Location, name: str | None = None) -> "Book":
    """Make a sample of the passages in a sheet, such as `inquit sample` writes, that are from this book."""
    sheet = sampling.read_sample_sheet(Path(path))
    if not (found := sampling.found_in(book.tables, sheet)):
        raise InputError(f"No passage of {sheet.name} is in {book.title}.", "Name a new folder for the sample.")
    return book.add_sample(name or Path(path).stem, found)


def layer_named(book: "Book", name: str) -> Layer:
    if name == CONSENSUS:
        return book.state.consensus.layer
    layers = book.state.consensus.team.layers
    return layers[name] if name in layers else Layer(book.analysis.tables, book.log, name)


def known_layer(book: "Book", name: str) -> str:
    """A layer's name as the log spells it. There is a consensus as soon as there are two annotators."""
    known = history.layers(book.log)
    if len(known) > 1 and CONSENSUS not in known:
        known.append(CONSENSUS)
    if found := _as_spelt(tidy_name(name), known):
        return found
    remedy = f"The layers are: {', '.join(known)}." if known else "Nobody has annotated this book."
    if name == CONSENSUS:
        raise UsageError("A consensus needs two annotators.", remedy)
    raise UsageError(f"There is no layer called {name}.", remedy)


def _as_spelt(name: str, known: Iterable[str]) -> str | None:
    return next((other for other in known if other.casefold() == name.casefold()), None)
