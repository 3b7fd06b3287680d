"""All that a book holds. The views hold nothing of their own."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import polars as pl

from inquit.agreement.layers import Layer
from inquit.core.tables import Tables
from inquit.corrections import history
from inquit.corrections.history import CONSENSUS, MODEL
from inquit.corrections.resolve import Resolution
from inquit.measures.selection import only_chapters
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
    # Leave out the text of every other chapter.
    chapters: tuple[int, ...] | None = None
    # Layers and their comparisons. The consensus does not change them, so they pass from state to state as it grows.
    compared: dict[Any, Any] = field(default_factory=dict, repr=False)

    @cached_property
    def resolution(self) -> Resolution:
        hide_model = self.gold or (self.layer is not None and history.hides_model(self.log, self.layer))
        records = history.in_force(self.log, self.layer, hide_model)
        return Resolution(self.analysis.tables, records, hide_model)

    @cached_property
    def tables(self) -> Tables:
        tables = self.resolution.tables
        if self.chapters is not None:
            tables = only_chapters(tables, self.chapters)
        if self.gold:
            answered = list(self.resolution.state.turns.answers)
            return tables.replace(quotations=tables["quotations"].filter(pl.col("id").is_in(answered)))
        return tables

    @cached_property
    def layers(self) -> dict[str, Layer]:
        """Each annotator's layer, the model's and the consensus, by name."""
        annotators = [name for name in history.layers(self.log) if name != CONSENSUS]
        layers = {}
        for name in [*annotators, MODEL]:
            layers[name] = self.compared.setdefault(name, Layer(self.analysis.tables, self.log, name))
        layers[CONSENSUS] = Layer(self.analysis.tables, self.log, CONSENSUS)
        return layers
