"""Which passages are set at home, and who is there.

A passage is domestic above `threshold`, and other below `low`, which defaults to `1 - threshold`.
"""

from typing import TYPE_CHECKING

import polars as pl

from inquit.agreement.questions import PASSAGE_FIELDS
from inquit.book.catalogue import chart, table
from inquit.book.choosing import chosen_people
from inquit.core.options import Names, one_of, whole_number
from inquit.core.types import Location
from inquit.measures.chapter_labels import chapter_labels
from inquit.measures.selection import Chapters
from inquit.measures.space import markers, people, summary
from inquit.measures.space import passages as passage_measures
from inquit.measures.space import sample as sampling
from inquit.measures.space import scenes as scene_measures
from inquit.measures.space.passages import SIZE, THRESHOLD, Thresholds, legible
from inquit.readers.wordlists import WordSource

if TYPE_CHECKING:
    import altair as alt
    import networkx as nx

    from inquit.book import Book


@table("passages")
def passages(
    book: "Book",
    size: int = SIZE,
    stride: int | None = None,
    threshold: float = THRESHOLD,
    low: float | None = None,
    character: str | None = None,
) -> pl.DataFrame:
    """Runs of sentences, with the probabilities that each is trash and that it is set at home.

    A passage starts every `stride` sentences (by default, where the last one ends). `character` keeps
    those in which that person is present.
    """
    found = passage_measures.passages(book.state.with_every_quotation, Thresholds(threshold, low), size, stride)
    if book.state.gold and book.layer:
        answers = book.gold("passage", book.layer).select("start", "end", *PASSAGE_FIELDS)
        found = found.drop("label").join(answers, on=["start", "end"], how="left", maintain_order="left")
    return found if character is None else people.with_character(book.tables, found, book.person(character))


@table("domesticity")
def domesticity(
    book: "Book",
    threshold: float = THRESHOLD,
    by: str = "book",
    low: float | None = None,
    size: int = SIZE,
    stride: int | None = None,
) -> pl.DataFrame:
    """The share of confidently domestic passages, the mean score, and the most and least domestic passage."""
    by_chapter = one_of("grouping", by, ("book", "chapter")) == "chapter"
    groups = book.tables["chapters"].select("chapter") if by_chapter else None
    return summary.domesticity(book.passages(size, stride, threshold, low), groups)


@table("scenes")
def scenes(book: "Book", persistence: float = scene_measures.PERSISTENCE, size: int = SIZE) -> pl.DataFrame:
    """Runs of passages in one setting, with the characters present."""
    found = book.passages(size)
    return scene_measures.scenes(found, people.presence(book.tables, found), persistence)


@table("dialogue_space")
def dialogue_space(
    book: "Book", threshold: float = THRESHOLD, low: float | None = None, size: int = SIZE
) -> pl.DataFrame:
    """Passages with and without speech, in each setting."""
    return summary.dialogue_table(book.passages(size, None, threshold, low))


@table("dialogue_ratios")
def dialogue_ratios(
    book: "Book", threshold: float = THRESHOLD, low: float | None = None, size: int = SIZE
) -> pl.DataFrame:
    """How much likelier a passage with dialogue is to be domestic, and a domestic one to have dialogue."""
    return summary.dialogue_ratios(book.dialogue_space(threshold, low, size))


@table("domestic_words")
def domestic_words(
    book: "Book", top: int = 30, threshold: float = THRESHOLD, low: float | None = None, names: bool = False
) -> pl.DataFrame:
    """The words that mark domestic passages, and those that mark passages set elsewhere."""
    counts = markers.word_counts(book.tables, book.passages(threshold=threshold, low=low), names)
    return markers.markers(counts, whole_number("top", top, 1))


@table("at_home")
def at_home(book: "Book", by: str = "character", threshold: float = THRESHOLD, size: int = SIZE) -> pl.DataFrame:
    """How much of each character's presence and speech, or each gender's, is in domestic passages."""
    return people.at_home(
        book.tables, book.passages(size, None, threshold), one_of("grouping", by, ("character", "gender"))
    )


def domestic_spans(book: "Book", threshold: float = THRESHOLD, size: int = SIZE) -> pl.DataFrame:
    """The stretches of domestic passages, to give to any measure that takes `within`."""
    return passage_measures.domestic_spans(book.passages(size, None, threshold))


def domestic_network(
    book: "Book", kind: str = "cooccurrence", threshold: float = THRESHOLD, chapters: Chapters = None
) -> "nx.Graph":
    """A network of only the ties that are made in domestic passages."""
    return book.network(kind, chapters, book.domestic_spans(threshold))


def sample(
    book: "Book",
    count: int = 100,
    seed: int = 0,
    seed_words: WordSource | None = None,
    seeded: float = 0.5,
    size: int = SIZE,
) -> pl.DataFrame:
    """Passages to annotate: the share `seeded` for a seed word in them, and the rest at random."""
    return sampling.draw([(book.title, book.tables)], count, seed, seed_words, seeded, size).drop("book")


def classify(book: "Book", model: Location, size: int = SIZE, stride: int | None = None) -> pl.DataFrame:
    """The passages, scored by a file of classes from `inquit train space`. No network has to run again."""
    from inquit.pipeline.space.classes import Classes

    return Classes.load(model).score_book(book.tables, size, stride)


@chart("domesticity")
def domesticity_chart(
    book: "Book", threshold: float = THRESHOLD, low: float | None = None, size: int = SIZE
) -> "alt.TopLevelMixin":
    """Each passage's probability of being domestic along the book, with the chapters marked."""
    from inquit.charts import space

    found = legible(book.passages(size, None, threshold, low))
    labels = book.tables.derived(chapter_labels)
    return space.domesticity(found, book.tables["chapters"], labels, threshold, Thresholds(threshold, low).floor)


@chart("dialogue_space")
def dialogue_space_chart(book: "Book", threshold: float = THRESHOLD, low: float | None = None) -> "alt.TopLevelMixin":
    """Passages with and without dialogue in each setting."""
    from inquit.charts import space

    counts = book.dialogue_space(threshold, low)
    return space.dialogue_space(counts, summary.dialogue_ratios(counts))


@chart("at_home")
def at_home_chart(
    book: "Book", top: int = 15, threshold: float = THRESHOLD, *, characters: Names | None = None
) -> "alt.TopLevelMixin":
    """The share of presence and of speech at home, for these `characters` or for the `top` who are present most."""
    from inquit.charts import space

    rows, chosen = book.at_home(threshold=threshold), chosen_people(book, characters)
    shown = rows.filter(pl.col("character").is_in(chosen)) if chosen else rows.head(whole_number("top", top, 1))
    return space.at_home(shown, book.domesticity(threshold)["share"].item())
