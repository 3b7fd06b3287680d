"""Which questions a record of the log answers."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property

import polars as pl

from inquit.agreement.layers import sentence_items
from inquit.agreement.questions import CAST, COMPONENTS, PARTS, REPORTED, Question, item_of
from inquit.agreement.team import Team
from inquit.core.schemas import SPAN
from inquit.core.spans import cut_to
from inquit.corrections.anchors import Anchor, MisfitError, anchor, locate
from inquit.corrections.replay import read_operation
from inquit.store.log import Record


class RecordReader:
    """Reads records, whether they are an annotator's, the consensus's or the book's."""

    def __init__(self, team: Team) -> None:
        self.team = team

    def by_question(self, record: Record) -> dict[Question, Record]:
        """For each question that a record answers, a record that answers that one alone.

        A record that is damaged, or whose words are no longer in the text, answers none.
        """
        try:
            read_operation(record)
            return dict(self._pieces(record))
        except MisfitError:
            return {}

    def _pieces(self, record: Record) -> Iterator[tuple[Question, Record]]:
        operation = record["operation"]
        if record.get("settles") == "cast":
            yield CAST, record
        elif operation == "keep" and "settles" in record and "field" in record:
            yield (self._kept_item(record), record["field"]), record
        elif operation in ("set_quotation", "remove_quotation"):
            for place in record["quotations"]:
                with suppress(MisfitError):
                    yield from self._quotation_pieces(record | {"quotations": [place]})
        elif operation in ("add_quotation", "resize_quotation"):
            places = [record.get("at"), record["parts"][0]]
            yield (self._quotation_at([place for place in places if place]), PARTS), record
        elif operation == "label_passage":
            item = item_of("passage", *locate(self.team.predictions, record["at"]))
            yield from _by_field(item, record)
        elif operation == "edit_evidence":
            yield (self._sentence_at(record["at"]), COMPONENTS), record
        elif operation == "set_reported":
            yield from self._reported_pieces(record)

    def _reported_pieces(self, record: Record) -> Iterator[tuple[Question, Record]]:
        predictions = self.team.predictions
        spans = pl.DataFrame([locate(predictions, place) for place in record["parts"]], SPAN, orient="row")
        by_sentence: dict[str, list[Anchor]] = {}
        for start, end in cut_to(spans, predictions["sentences"]).iter_rows():
            place = anchor(predictions.text, start, end)
            by_sentence.setdefault(self._sentence_at(place), []).append(place)
        for item, places in by_sentence.items():
            yield (item, REPORTED), record | {"parts": places}

    def _quotation_pieces(self, record: Record) -> Iterator[tuple[Question, Record]]:
        item = self._quotation_at(record["quotations"])
        if record["operation"] == "remove_quotation":
            yield (item, PARTS), record
        else:
            yield from _by_field(item, record)

    def _kept_item(self, record: Record) -> str:
        """A record that changes nothing names its item, and may also anchor it in case the offsets shift."""
        if "about" not in record:
            return record["settles"]
        if record["field"] == COMPONENTS:
            return self._sentence_at(record["about"])
        return self._quotation_at([record["about"]])

    def _sentence_at(self, place: Anchor) -> str:
        start, _ = locate(self.team.predictions, place)
        (item,) = sentence_items(self.team.predictions, [start])
        if item is None:
            raise MisfitError("Those words are in no sentence.")
        return item

    def _quotation_at(self, places: Sequence[Anchor]) -> str:
        """The quotation that starts at one of these places in any layer, or else is most like the first."""
        spans = [locate(self.team.predictions, place) for place in places]
        for start, _ in spans:
            if start in self._items_by_start:
                return self._items_by_start[start]
        try:
            return self._items_by_id[self.team.model.resolution.state.turns.find(*spans[0])]
        except MisfitError:
            return item_of("quotation", spans[0][0])

    @cached_property
    def _items_by_start(self) -> dict[int, str]:
        items = {start: item_of("quotation", start) for start in self.team.predictions["quotations"]["start"]}
        for layer in (self.team.model, *self.team.layers.values()):
            for item, quotation in layer.quotations.items():
                items.setdefault(quotation["start"], item)
        return items

    @cached_property
    def _items_by_id(self) -> dict[int, str]:
        return {quotation["id"]: item for item, quotation in self.team.model.quotations.items()}


def _by_field(item: str, record: Record) -> Iterator[tuple[Question, Record]]:
    for field, value in record["answers"].items():
        yield (item, field), record | {"answers": {field: value}}
