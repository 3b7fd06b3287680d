"""All the annotators of a book, without their consensus."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Any, TypeVar

from inquit.agreement.answers import TeamAnswers
from inquit.agreement.comparison import Comparison
from inquit.agreement.layer_comparison import compare_layers
from inquit.agreement.layers import Layer
from inquit.agreement.questions import offsets_of
from inquit.core.tables import Tables
from inquit.core.types import Span
from inquit.corrections import history
from inquit.corrections.history import CONSENSUS, MODEL
from inquit.store.log import Record

T = TypeVar("T")


class Team:
    """`layers` are in the order of the annotators' names, so that nothing depends on who began first."""

    def __init__(self, predictions: Tables, log: Sequence[Record]) -> None:
        self.predictions = predictions
        self.log = log
        names = sorted(history.layers(log), key=str.casefold)
        self.layers = {name: Layer(predictions, log, name) for name in names}
        self.model = Layer(predictions, log, MODEL)
        self._comparisons: dict[frozenset[str], Comparison] = {}
        self._earlier_layers: dict[tuple[str, str], Layer] = {}

    @cached_property
    def answers(self) -> TeamAnswers:
        return TeamAnswers(list(self.layers.values()), self.model)

    def comparison(self, names: Iterable[str] | None = None) -> Comparison:
        """The answers of the annotators with these `names`, or of all, side by side."""
        chosen = frozenset(self.layers if names is None else names)
        if chosen not in self._comparisons:
            layers = [layer for name, layer in self.layers.items() if name in chosen]
            self._comparisons[chosen] = compare_layers(TeamAnswers(layers, self.model))
        return self._comparisons[chosen]

    def layer_until(self, name: str, time: str) -> Layer:
        """An annotator's layer without what they did after this time, on the book as it now is."""
        if (name, time) not in self._earlier_layers:
            later = {record["id"] for record in self._own_records[name] if record["time"] > time}
            layer = self.layers[name]
            if later:
                layer = Layer(self.predictions, [record for record in self.log if record["id"] not in later], name)
            self._earlier_layers[name, time] = layer
        return self._earlier_layers[name, time]

    def last_time(self, name: str, until: str) -> str:
        """The time of an annotator's last record `until` then. Empty if they had not begun."""
        records = self._own_records[name]
        made = bisect_right(records, until, key=lambda record: record["time"])
        return records[made - 1]["time"] if made else ""

    @cached_property
    def _own_records(self) -> dict[str, list[Record]]:
        return {name: history.of_layer(self.log, name) for name in self.layers}

    def place_of(self, item: str) -> Span:
        """An item's span: a quotation's as the book has it, if it does. The cast has an empty one."""
        for layer in (self.model, *self.layers.values()):
            if quotation := layer.quotations.get(item):
                return quotation["start"], quotation["end"]
        offsets = offsets_of(item) or [0]
        return offsets[0], offsets[-1]


def team_of(predictions: Tables, log: Sequence[Record]) -> Team:
    """The annotators in a log. The consensus does not change them, so one team serves while it grows."""
    records = [record for record in log if record.get("layer", "").casefold() != CONSENSUS]
    return kept_while_same(predictions, Team, records)


def kept_while_same(predictions: Tables, make: Callable[[Tables, Sequence[Record]], T], log: Sequence[Record]) -> T:
    """`make(predictions, log)`, which is kept with the predictions until it is asked for with another log."""
    latest = predictions.derived(_latest_made)
    earlier_log, made = latest.get(make, (None, None))
    if earlier_log != log:
        made = make(predictions, log)
        latest[make] = (log, made)
    return made


def _latest_made(predictions: Tables) -> dict[Any, Any]:
    return {}
