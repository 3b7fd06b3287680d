"""All that a book holds. The views hold nothing of their own."""

from dataclasses import dataclass, replace
from functools import cached_property

import polars as pl

from inquit.agreement.consensus import Consensus, consensus_of, shows_consensus
from inquit.core.stories import story_tables
from inquit.core.tables import Tables
from inquit.corrections import history
from inquit.corrections.history import CONSENSUS
from inquit.corrections.resolve import Resolution
from inquit.measures.selection import only_chapters
from inquit.pipeline import places
from inquit.pipeline.predicates import with_traits
from inquit.store.folder import Analysis
from inquit.store.log import Record


@dataclass(frozen=True, eq=False)
class BookState:
    """An analysis, its log, and whose view of them this is. The rest is worked out once, when asked for."""

    analysis: Analysis
    log: tuple[Record, ...] = ()
    # The annotator whose view this is, and to whose layer every change goes. `None` is the book itself.
    layer: str | None = None
    # Whose name the next corrections are recorded under.
    signer: str = history.EDITOR
    # Show only the quotations that the layer has answered, with none of the model's answers.
    gold: bool = False
    # Show only this story of a collection.
    story: int | None = None
    # Leave out the text of every other chapter.
    chapters: tuple[int, ...] | None = None

    @cached_property
    def consensus(self) -> Consensus:
        return consensus_of(self.analysis.tables, self.log)

    @cached_property
    def resolution(self) -> Resolution:
        hide_model = self.gold or (self.layer is not None and history.hides_model(self.log, self.layer))
        log = self.consensus.log if shows_consensus(self.log, self.layer) else self.log
        records = history.in_force(log, self.layer, hide_model)
        predictions = self.analysis.tables.derived(with_traits).derived(places.completed)
        return Resolution(predictions, records, hide_model)

    def of_story(self, story: int) -> "BookState":
        """The state of one story. It is kept, with all that has been worked out from it."""
        if story not in self._stories:
            self._stories[story] = replace(self, story=story)
            vars(self._stories[story])["resolution"] = self.resolution  # the same, and slow to work out again
        return self._stories[story]

    @cached_property
    def _stories(self) -> dict[int, "BookState"]:
        return {}

    @cached_property
    def with_every_quotation(self) -> Tables:
        """`tables`, and in a gold view the unanswered quotations too."""
        tables = self.resolution.tables
        if self.story is not None:
            tables = story_tables(tables, self.story)
        return tables if self.chapters is None else only_chapters(tables, self.chapters)

    @cached_property
    def tables(self) -> Tables:
        tables = self.with_every_quotation
        if self.gold:
            return tables.replace(quotations=tables["quotations"].filter(pl.col("id").is_in(self._gold_quotations)))
        return tables

    @property
    def _gold_quotations(self) -> list[int]:
        """An export would give a speaker who is still in dispute as unknown, so such quotations are left out."""
        answered = set(self.resolution.state.turns.answers)
        if self.layer == CONSENSUS:
            answered -= self.consensus.unsettled_speakers()
        return list(answered)
