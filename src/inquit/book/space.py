"""Which passages are set at home, and who is there."""

from typing import TYPE_CHECKING

import polars as pl

from inquit.book.base import chart, table
from inquit.book.networks import NetworkViews
from inquit.core.options import one_of, whole_number
from inquit.core.types import Location
from inquit.measures.selection import Chapters
from inquit.measures.space import markers, people, sample, scenes, summary
from inquit.measures.space.passages import SIZE, THRESHOLD, Thresholds, domestic_spans, legible, passages
from inquit.readers.wordlists import WordSource

if TYPE_CHECKING:
    import altair as alt
    import networkx as nx


class SpaceViews(NetworkViews):
    """A passage is domestic above `threshold`, and other below `low`, which defaults to `1 - threshold`."""

    @table("passages")
    def passages(
        self,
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
        found = passages(self.tables, Thresholds(threshold, low), size, stride)
        return found if character is None else people.with_character(self.tables, found, self.person(character))

    @table("domesticity")
    def domesticity(
        self,
        threshold: float = THRESHOLD,
        by: str = "book",
        low: float | None = None,
        size: int = SIZE,
        stride: int | None = None,
    ) -> pl.DataFrame:
        """The share of confidently domestic passages, the mean score, and the most and least domestic passage."""
        by_chapter = one_of("grouping", by, ("book", "chapter")) == "chapter"
        groups = self.tables["chapters"].select("chapter") if by_chapter else None
        return summary.domesticity(self.passages(size, stride, threshold, low), groups)

    @table("scenes")
    def scenes(self, persistence: float = scenes.PERSISTENCE, size: int = SIZE) -> pl.DataFrame:
        """Runs of passages in one setting, with the characters present."""
        found = self.passages(size)
        return scenes.scenes(found, people.presence(self.tables, found), persistence)

    @table("dialogue_space")
    def dialogue_space(self, threshold: float = THRESHOLD, low: float | None = None, size: int = SIZE) -> pl.DataFrame:
        """Passages with and without speech, in each setting."""
        return summary.dialogue_table(self.passages(size, None, threshold, low))

    @table("dialogue_ratios")
    def dialogue_ratios(self, threshold: float = THRESHOLD, low: float | None = None, size: int = SIZE) -> pl.DataFrame:
        """How much likelier a passage with dialogue is to be domestic, and a domestic one to have dialogue."""
        return summary.dialogue_ratios(self.dialogue_space(threshold, low, size))

    @table("domestic_words")
    def domestic_words(
        self, top: int = 30, threshold: float = THRESHOLD, low: float | None = None, names: bool = False
    ) -> pl.DataFrame:
        """The words that mark domestic passages, and those that mark passages set elsewhere."""
        counts = markers.word_counts(self.tables, self.passages(threshold=threshold, low=low), names)
        return markers.markers(counts, whole_number("top", top, 1))

    @table("at_home")
    def at_home(self, by: str = "character", threshold: float = THRESHOLD, size: int = SIZE) -> pl.DataFrame:
        """How much of each character's presence and speech, or each gender's, is in domestic passages."""
        return people.at_home(
            self.tables, self.passages(size, None, threshold), one_of("grouping", by, ("character", "gender"))
        )

    def domestic_spans(self, threshold: float = THRESHOLD, size: int = SIZE) -> pl.DataFrame:
        """The stretches of domestic passages, to give to any measure that takes `within`."""
        return domestic_spans(self.passages(size, None, threshold))

    def domestic_network(
        self, kind: str = "cooccurrence", threshold: float = THRESHOLD, chapters: Chapters = None
    ) -> "nx.Graph":
        """A network of only the ties that are made in domestic passages."""
        return self.network(kind, chapters, self.domestic_spans(threshold))

    def sample(
        self,
        count: int = 100,
        seed: int = 0,
        seed_words: WordSource | None = None,
        seeded: float = 0.5,
        size: int = SIZE,
    ) -> pl.DataFrame:
        """Passages to annotate: the share `seeded` for a seed word in them, and the rest at random."""
        return sample.draw([(self.title, self.tables)], count, seed, seed_words, seeded, size).drop("book")

    def classify(self, model: Location, size: int = SIZE, stride: int | None = None) -> pl.DataFrame:
        """The passages, scored by a file of classes from `inquit train space`. No network has to run again."""
        from inquit.pipeline.space.classes import Classes

        return Classes.load(model).score_book(self.tables, size, stride)

    @chart("domesticity")
    def domesticity_chart(
        self, threshold: float = THRESHOLD, low: float | None = None, size: int = SIZE
    ) -> "alt.TopLevelMixin":
        """Each passage's probability of being domestic along the book, with the chapters marked."""
        from inquit.charts import space

        found = legible(self.passages(size, None, threshold, low))
        return space.domesticity(found, self.tables["chapters"], threshold, Thresholds(threshold, low).floor)

    @chart("dialogue_space")
    def dialogue_space_chart(self, threshold: float = THRESHOLD, low: float | None = None) -> "alt.TopLevelMixin":
        """Passages with and without dialogue in each setting."""
        from inquit.charts import space

        counts = self.dialogue_space(threshold, low)
        return space.dialogue_space(counts, summary.dialogue_ratios(counts))

    @chart("at_home")
    def at_home_chart(self, top: int = 15, threshold: float = THRESHOLD) -> "alt.TopLevelMixin":
        """The share of presence and of speech at home, for the characters who are present most."""
        from inquit.charts import space

        leading = self.at_home(threshold=threshold).head(whole_number("top", top, 1))
        return space.at_home(leading, self.domesticity(threshold)["share"].item())
