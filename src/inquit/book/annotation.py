"""Comparing annotators, and reaching a consensus."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, Self

import polars as pl

from inquit.agreement import consensus, layers
from inquit.agreement.comparison import Comparison
from inquit.agreement.consensus import Choice, Copier
from inquit.agreement.layer_comparison import compare_layers
from inquit.agreement.layers import Layer
from inquit.book.annotators import AnnotatorViews
from inquit.book.base import table
from inquit.book.logged import operation
from inquit.core import views
from inquit.core.options import Names, several
from inquit.core.schemas import SPAN
from inquit.corrections import history
from inquit.corrections.history import CONSENSUS, MODEL
from inquit.errors import UsageError
from inquit.store.folder import Analysis
from inquit.store.log import Record


class AnnotationViews(AnnotatorViews):
    """`annotators` are the layers to compare: by default, all but the consensus."""

    @table("agreement")
    def agreement(self, annotators: Names | None = None) -> pl.DataFrame:
        """Krippendorff's alpha for each field: among all annotators, for each pair, and against the model."""
        return self.comparison(annotators).agreement()

    @table("disagreements")
    def disagreements(self, annotators: Names | None = None, with_model: bool = False) -> pl.DataFrame:
        """Each question that annotators have answered differently, and whether the consensus has `settled` it."""
        rows, compared = self.comparison(annotators).disagreements(with_model), self._compared(annotators)
        settled = consensus.settled(self._layers[CONSENSUS])
        places = [layers.place_of(item, [self._layers[MODEL], *compared]) for item in rows["item"]]
        rows = views.with_text(self.tables, rows.hstack(pl.DataFrame(places, SPAN, orient="row")))
        return rows.select(
            "item",
            pl.col("item").str.split(":").list.first().alias("kind"),
            *("field", "chapter", "start", "end", "text", "answers"),
            settled=pl.Series([key in settled for key in rows.select("item", "field").iter_rows()], dtype=pl.Boolean),
        ).sort("start", maintain_order=True)

    def comparison(self, annotators: Names | None = None) -> Comparison:
        """The annotators' answers side by side, with their casts aligned."""
        compared = self._compared(annotators)
        key = tuple(layer.name for layer in compared)
        if key not in self._compared_so_far:
            self._compared_so_far[key] = compare_layers(compared, self._layers[MODEL])
        return self._compared_so_far[key]

    @operation
    def accept_agreed(self, annotators: Names | None = None) -> Self:
        """Copy to the consensus every answer that two or more annotators gave and none contradicted."""
        compared = {layer.name: layer for layer in self._compared(annotators)}
        if len(compared) < 2:
            raise UsageError("A consensus needs two annotators.", "The `annotators` table shows who has begun.")
        comparison, settled = self.comparison(annotators), consensus.settled(self._layers[CONSENSUS])
        agreed = [question for question in comparison.questions(agreed=True) if question not in settled]
        return self._taking([(question, compared[next(iter(comparison.values[question]))]) for question in agreed])

    @operation
    def settle(self, item: str, field: str, take: str) -> Self:
        """Give the consensus one annotator's answer to a row of `disagreements`."""
        source = self._layers[self._known(take)]
        question = (str(item), str(field))
        if question not in source.given and source.name not in self.comparison().values.get(question, ()):
            raise UsageError(f"{source.name} has given no {field} for {item}.", "See the `disagreements` table.")
        if question[1] != "parts" and question[0] in source.quotations.keys() - self._layers[CONSENSUS].quotations:
            raise UsageError(f"The consensus has no {item}.", "Settle its parts first.")
        return self._taking([(question, source)])

    @operation
    def use_layer(self, annotator: str | None = CONSENSUS) -> Self:
        """Let the consensus, or one annotator's layer, drive the analysis. `None` stops it."""
        name = None if annotator is None else self._known(annotator)
        summary = f"Used the layer {name} in the analysis." if name else "Stopped using a layer in the analysis."
        entry = {"operation": "use_layer", "summary": summary, "annotator": name}
        return self._with(self.main._add(entry).log)

    @cached_property
    def _layers(self) -> dict[str, Layer]:
        names = [*(name for name in history.layers(self.log) if name != CONSENSUS), MODEL]
        kept = {name: self._compared_so_far.setdefault(name, self._layer(name)) for name in names}
        return kept | {CONSENSUS: self._layer(CONSENSUS)}

    @cached_property
    def _compared_so_far(self) -> dict[Any, Any]:
        """Layers and comparisons. The consensus does not change them, so they pass from book to book as it grows."""
        return {}

    def _with(self, records: Sequence[Record], analysis: Analysis | None = None) -> Self:
        book = super()._with(records, analysis)
        before, after = ([record for record in log if record.get("layer") != CONSENSUS] for log in (self.log, records))
        if analysis is None and before == after:
            book._compared_so_far = self._compared_so_far
        return book

    def _compared(self, annotators: Names | None) -> list[Layer]:
        if annotators is None:
            return [layer for name, layer in self._layers.items() if name not in (CONSENSUS, MODEL)]
        return [self._layers[name] for name in dict.fromkeys(map(self._known, several(annotators)))]

    def _taking(self, choices: Sequence[Choice]) -> Self:
        """The cast comes first and then the extent of quotations, since the other answers depend on them."""
        view, components = self._in_layer(CONSENSUS), layers.components_marked(self._compared(None))
        for source in [source for (_, field), source in choices if field == "cast"]:
            view = view._add(*consensus.undone_cast(view._own_layer()))._add(*consensus.copied_cast(source))
        if parts := [choice for choice in choices if choice[0][1] == "parts"]:
            view = view._add(*Copier(view._own_layer(), self._layers[MODEL], components).parts(parts))
        if rest := [choice for choice in choices if choice[0][1] not in ("cast", "parts")]:
            view = view._add(*Copier(view._own_layer(), self._layers[MODEL], components).answers(rest))
        return self._with(view.log)
