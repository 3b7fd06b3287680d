"""Annotation by several people: their layers, and the samples that they work on."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import polars as pl

from inquit.agreement import samples as sampling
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
from inquit.corrections.turns import FIELDS
from inquit.errors import InputError, UsageError
from inquit.measures.selection import Chapters, select
from inquit.measures.space.passages import windows

if TYPE_CHECKING:
    from inquit.book import Book

KINDS = ("quotation", "passage", "span")
PLURALS = {f"{kind}s": kind for kind in KINDS} | {"components": "span"}
ANNOTATORS = {"annotator": pl.String, "hide_model": pl.Boolean} | {f"{kind}s": pl.Int32 for kind in KINDS}


def annotator(book: "Book", name: str, hide_model: bool | None = None) -> "Book":
    """The book as one annotator sees it, blind to the others. Every correction of it goes to their layer.

    The model's answers are hidden unless `hide_model` is false. The choice is remembered.
    """
    name = tidy_name(name)
    if name.casefold() == MODEL:
        raise UsageError(f"An annotator cannot be called {name}.", "Choose another name.")
    if hide_model not in (None, True, False):
        raise UsageError(f"`hide_model` cannot be {hide_model!r}.", "Give true or false.")
    name = next((n for n in (CONSENSUS, *history.layers(book.log)) if n.casefold() == name.casefold()), name)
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
        done = layer_named(book, name).answers().unique(["kind", "start", "end"])["kind"].to_list()
        rows.append((name, history.hides_model(book.log, name), *map(done.count, KINDS)))
    return pl.DataFrame(rows, ANNOTATORS, orient="row")


def answers(book: "Book") -> pl.DataFrame:
    """What this view's annotator has answered: a row for each field of each item."""
    return own_layer(book).answers()


def to_annotate(book: "Book", kind: str = "quotation", sample: str | None = None) -> pl.DataFrame:
    """The quotations or passages of a sample, or else of the whole book, and which of them are `done`."""
    kind = one_of("kind of item", kind, KINDS[:2], {plural: one for plural, one in PLURALS.items() if one != "span"})
    if sample is not None:
        if not book.resolution.state.samples:
            raise UsageError("The book has no samples.", "Draw one first.")
        items = book.samples.filter(sample=one_of("sample", sample, [*book.resolution.state.samples]), kind=kind)
    elif kind == "quotation":
        items = views.with_text(book.tables, book.tables["quotations"].select("start", "end", quotation="id"))
    else:
        spans = windows(book.tables).select("start", "end", quotation=pl.lit(None, pl.Int32))
        items = views.with_text(book.tables, spans)
    done = book.answers().filter(pl.col("field").is_in(["speaker", "label"]), kind=kind)
    done = done.select("start", "end", done=True).unique()
    return items.join(done, on=["start", "end"], how="left", maintain_order="left").select(
        "chapter", "start", "end", "quotation", "text", pl.col("done").fill_null(False)
    )


def gold(book: "Book", kind: str = "quotation", annotator: str = CONSENSUS) -> pl.DataFrame:
    """The quotations, passages or spans of the consensus, or of one annotator. No answer is the model's."""
    kind, layer = one_of("kind of item", kind, KINDS, PLURALS), layer_named(book, known_layer(book, annotator))
    given = layer.answers().filter(kind=kind).with_columns(single=pl.col("value").list.first())
    if kind == "span":
        spans = given.filter(pl.col("field") != "rejected")
        return views.with_text(book.tables, spans.select("start", "end", character="single", component="field"))
    fields = FIELDS if kind == "quotation" else ("label", "ended_at", "ground_truth")
    answered = given.group_by("start", "end", maintain_order=True).agg(
        pl.col("value" if name in ("addressees", "mentions") else "single")
        .filter(pl.col("field") == name)
        .first()
        .alias(name)
        for name in fields
    )
    if kind == "passage":
        return views.with_text(book.tables, answered).select("chapter", "start", "end", "text", *fields)
    quotations = layer.own.tables.derived(views.quotations).select("id", "chapter", "start", "end", "parts", "text")
    return quotations.join(answered, on=["start", "end"], maintain_order="left")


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
    """Make a sample of so many passages and quotations, drawn at random. `chapters` alone takes all of theirs."""
    seed = whole_number("seed", seed) % 2**63
    chosen = select(book.tables, chapters)
    runs, spoken = chosen.keep(windows(book.tables)), chosen.keep(views.quotations(book.tables))
    if chapters is not None and not passages and not quotations:
        return book.add_sample(name, runs.select("start", "end").rows(), spoken["id"].to_list())
    runs = runs.sample(min(whole_number("passages", passages), runs.height), shuffle=True, seed=seed)
    spoken = spoken.sample(min(whole_number("quotations", quotations), spoken.height), seed=seed)
    return book.add_sample(name, runs.select("start", "end").rows(), spoken["id"].to_list())


def read_sample(book: "Book", path: Location, name: str | None = None) -> "Book":
    """Make a sample of the passages in a sheet, such as `inquit sample` writes, that are from this book."""
    sheet = sampling.read_sample_sheet(Path(path))
    if not (found := sampling.found_in(book.tables, sheet)):
        raise InputError(f"No passage of {sheet.name} is in {book.title}.", "Name a new folder for the sample.")
    return book.add_sample(name or Path(path).stem, found)


def layer_named(book: "Book", name: str) -> Layer:
    return Layer(book.analysis.tables, book.log, name)


def own_layer(book: "Book") -> Layer:
    if book.layer is None:
        raise UsageError("This is the book itself, not an annotator's view.", "Call `annotator(name)` first.")
    return layer_named(book, book.layer)


def known_layer(book: "Book", name: str) -> str:
    known = history.layers(book.log)
    found = [layer for layer in known if layer.casefold() == tidy_name(name).casefold()]
    if not found:
        remedy = f"The layers are: {', '.join(known)}." if known else "Nobody has annotated this book."
        raise UsageError(f"There is no layer called {name}.", remedy)
    return found[0]
