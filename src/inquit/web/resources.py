"""What the workbench's own pages ask of a book, beyond what a report holds."""

import inspect
import re
from collections.abc import Callable
from typing import Any

import polars as pl

from inquit.agreement.guidelines import guidelines
from inquit.book import Book
from inquit.book.catalogue import offered
from inquit.corrections import tree
from inquit.corrections.history import CONSENSUS, MODEL, layer_in_use
from inquit.errors import UsageError
from inquit.export.formats import FORMATS
from inquit.measures.words import body_words

STRETCH_WORDS = 24
NEED_OPTIONS = ("concordance",)
ABOUT_OTHERS = ("agreement", "disagreements", "annotators")


def stretch(
    book: Book, start: int, end: int, character: str | None = None, dimension: str = "valence", word: str | None = None
) -> pl.DataFrame:
    """The words that move a voice's arc most between two offsets, or one `word` there."""
    inside = book.tables.derived(body_words).filter(pl.col("start").is_between(start, end - 1))["position"]
    if inside.is_empty():
        raise UsageError(f"The story has no words from {start} to {end}.")
    rows = book.emotion_words(character, dimension, since=inside[0], until=inside[-1], top=inside.len())
    return rows.head(STRETCH_WORDS) if word is None else rows.filter(word=word)


def downloads(book: Book) -> dict[str, Any]:
    hidden = NEED_OPTIONS + (ABOUT_OTHERS if book.layer else ())
    meanings = {
        name: (inspect.getdoc(method) or "").partition("\n")[0] for name, method in offered(Book, "table").items()
    }
    return {
        "formats": [(name, form.summary) for name, form in FORMATS.items()],
        "tables": sorted((name, meaning) for name, meaning in meanings.items() if name not in hidden),
    }


def team(book: Book) -> dict[str, Any]:
    """The annotators, their samples, and whose layer drives the analysis."""
    samples = book.samples.group_by("sample", "kind", maintain_order=True).len("items")
    return {"annotators": book.annotators, "samples": samples, "used": layer_in_use(book.log)}


def task(book: Book, kind: str, sample: str | None = None) -> dict[str, Any]:
    """An annotator's items, and their answers for the passages.

    The items are those of `sample`; with none named, of the first; with another name, of the whole book.
    """
    samples = book.samples.filter(kind=kind)["sample"].unique(maintain_order=True).to_list()
    chosen = sample if sample in samples else samples[0] if samples and sample is None else None
    items = book.to_annotate(kind, chosen).drop("text")
    answers = book.answers().filter(kind="passage")
    return {"items": items, "answers": answers, "samples": samples, "questions": tree.QUESTIONS}


def guidance(book: Book, kind: str) -> list[list[tuple[int, str]]]:
    """The guidelines' paragraphs as runs of words, each with the number of asterisks around it."""
    blocks = re.split(r"\n\n|\n(?=- |\d\. )", guidelines(kind))[1:]
    lines = (" ".join(block.removeprefix("- ").split()) for block in blocks)
    return [[(len(stars), words) for stars, words in re.findall(r"(\**)([^*]+)\1", line)] for line in lines]


def differences(book: Book, annotators: list[str]) -> dict[str, Any]:
    """Each item that the annotators differ on, with all their answers for it and the consensus's."""
    rows = book.disagreements(annotators)
    open_fields = {(item, field): settled for item, field, settled in rows.select("item", "field", "settled").rows()}
    agreed = book.annotator(CONSENSUS).answers().select("start", "end", "field", "value")
    consensus = {(start, end, field): value for start, end, field, value in agreed.iter_rows()}
    places = rows.unique("item", keep="first", maintain_order=True).select("item", "kind", "chapter", "start", "end")
    items: dict[str, Any] = {place["item"]: place | {"fields": []} for place in places.iter_rows(named=True)}
    for (item, field), shown in book.comparison(annotators).shown.items():
        if (place := items.get(item)) and shown.keys() - {MODEL}:
            state = {"differs": (item, field) in open_fields, "settled": open_fields.get((item, field))}
            answers = {"answers": [shown.get(name) for name in annotators]}
            taken = {"consensus": consensus.get((place["start"], place["end"], field))}
            place["fields"].append({"field": field} | state | answers | taken)
    return {"items": list(items.values())}


RESOURCES: dict[str, Callable[..., Any]] = {
    function.__name__: function for function in (stretch, downloads, team, task, guidance, differences)
}


def answer(book: Book, resource: str, options: dict[str, Any]) -> Any:
    try:
        bound = inspect.signature(RESOURCES[resource]).bind(book, **options)
    except TypeError as error:
        raise UsageError(f"{resource}: {error}.") from None
    return RESOURCES[resource](*bound.args, **bound.kwargs)
