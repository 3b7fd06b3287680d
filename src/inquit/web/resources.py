"""What the workbench's own pages ask of a book, beyond what a report holds."""

import inspect
from collections.abc import Callable
from typing import Any

import polars as pl

from inquit.book import Book
from inquit.errors import UsageError
from inquit.measures.voices import Part
from inquit.measures.words import body_words
from inquit.web import annotation
from inquit.web.downloads import downloads

STRETCH_WORDS = 24


def stretch(
    book: Book,
    start: int,
    end: int,
    character: str | None = None,
    dimension: str = "valence",
    word: str | None = None,
    part: Part = "all",
) -> pl.DataFrame:
    """The words that move a voice's arc most between two offsets, or one `word` there."""
    inside = book.tables.derived(body_words).filter(pl.col("start").is_between(start, end - 1))["position"]
    if inside.is_empty():
        raise UsageError(f"The story has no words from {start} to {end}.")
    rows = book.emotion_words(character, dimension, since=inside[0], until=inside[-1], top=inside.len(), part=part)
    return rows.head(STRETCH_WORDS) if word is None else rows.filter(word=word)


RESOURCES: dict[str, Callable[..., Any]] = {
    function.__name__: function for function in (stretch, downloads, *annotation.RESOURCES)
}


def answer(book: Book, resource: str, options: dict[str, Any]) -> Any:
    try:
        bound = inspect.signature(RESOURCES[resource]).bind(book, **options)
    except TypeError as error:
        raise UsageError(f"{resource}: {error}.") from None
    return RESOURCES[resource](*bound.args, **bound.kwargs)
