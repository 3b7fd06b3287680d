"""Which passages are set at home, and who is there.

A passage is domestic above `threshold`, and other below `low`, which defaults to `1 - threshold`.
People's shares at home are taken from scenes, unless a `threshold` asks for the passages.
"""

from typing import TYPE_CHECKING

import polars as pl

from inquit.agreement.questions import PASSAGE_FIELDS
from inquit.book.catalogue import chart, table
from inquit.book.choosing import chosen_people
from inquit.core.options import Names, one_of, whole_number
from inquit.core.schemas import PERSISTENCE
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
    if character is None:
        return found
    is_present = people.with_present(book.tables, found)["characters"].list.contains(book.person(character))
    return found.filter(is_present)


@table("domesticity")
def domesticity(
    book: "Book",
    threshold: float = THRESHOLD,
    by: str = "book",
    low: float | None = None,
    size: int = SIZE,
    stride: int | None = None,
) -> pl.DataFrame:
    """The shares of domestic and of undecided passages, the most and least domestic, and the scenes' share at home."""
    by_chapter = one_of("grouping", by, ("book", "chapter")) == "chapter"
    groups = book.tables["chapters"].select("chapter") if by_chapter else None
    of_passages = summary.domesticity(book.passages(size, stride, threshold, low), groups)
    return of_passages.hstack(summary.scene_shares(scene_measures.usual(book.tables), groups))


@table("scenes")
def scenes(
    book: "Book",
    persistence: float = PERSISTENCE,
    size: int = SIZE,
    character: str | None = None,
    place: str | None = None,
) -> pl.DataFrame:
    """Stretches of one place, time and company, with their setting, their place, and who is there.

    A higher `persistence` gives longer scenes. `character` keeps those where that person is, and `place` those
    that are set in that place.
    """
    found = book.tables.derived(scene_measures.scenes, persistence, size).clone()
    if character is not None:
        found = found.filter(pl.col("characters").list.contains(book.person(character)))
    if place is not None:
        found = found.filter(pl.any_horizontal(pl.col(scene_measures.PLACES) == book.place(place)))
    return found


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
def at_home(book: "Book", by: str = "character", threshold: float | None = None, size: int = SIZE) -> pl.DataFrame:
    """How much of each character's presence and speech, or each gender's, is in scenes that are set at home."""
    key = one_of("grouping", by, ("character", "gender"))
    if threshold is None:
        return people.at_home(book.tables, scene_measures.placed(book.scenes(size=size)), key)
    found = legible(book.passages(size, None, threshold)).with_columns(passages=1)
    return people.at_home(book.tables, people.with_present(book.tables, found), key)


def domestic_spans(book: "Book", threshold: float | None = None, size: int = SIZE) -> pl.DataFrame:
    """The stretches that are set at home, to give to any measure that takes `within`."""
    found = book.scenes(size=size) if threshold is None else book.passages(size, None, threshold)
    return passage_measures.domestic_spans(found)


def domestic_network(
    book: "Book", kind: str = "cooccurrence", threshold: float | None = None, chapters: Chapters = None
) -> "nx.Graph":
    """A network of only the ties that are made at home."""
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
    book: "Book", top: int = 15, threshold: float | None = None, *, characters: Names | None = None
) -> "alt.TopLevelMixin":
    """The share of presence and of speech at home, for these `characters` or for the `top` who are present most."""
    from inquit.charts import space

    rows, chosen = book.at_home(threshold=threshold), chosen_people(book, characters)
    shown = rows.filter(pl.col("character").is_in(chosen)) if chosen else rows.head(whole_number("top", top, 1))
    if threshold is None:
        return space.at_home(shown, book.domesticity()["at_home"].item())
    return space.at_home(shown, *book.domesticity(threshold).select("share", "undecided").row(0))
