"""The consensus: what the annotators agree on, and what has been decided where they differ.

Only decisions are stored. What is agreed is worked out from the annotators' layers whenever it is read, and so follows
them. It takes the form of records, which are applied like any others but are never written to the log.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import count

from inquit.agreement.answers import PREDICATE_COMPONENTS
from inquit.agreement.copying import Choice, Copier, adding_person, is_copy, unstamped
from inquit.agreement.decisions import Decisions
from inquit.agreement.layers import EvidenceMark, Layer
from inquit.agreement.questions import CAST, COMPONENTS, PARTS, QUOTATION_FIELDS, Question
from inquit.agreement.records import RecordReader
from inquit.agreement.team import kept_while_same, team_of
from inquit.core.tables import Tables
from inquit.core.wording import counted
from inquit.corrections import history
from inquit.corrections.anchors import MisfitError
from inquit.corrections.history import CONSENSUS, MODEL
from inquit.corrections.replay import read_operation
from inquit.store.log import Record

# Corrections to the cast that leave its names grouped as they were. Agreement on the grouping does not cover them.
LABELLING = ("rename", "set_gender", "add_character")


def shows_consensus(log: Sequence[Record], layer: str | None = None) -> bool:
    """Whether the view of a `layer`, or the book itself, is made from `Consensus.log` in place of the stored log."""
    shown = layer or history.layer_in_use(log) or ""
    return shown.casefold() == CONSENSUS


def consensus_of(predictions: Tables, log: Sequence[Record]) -> "Consensus":
    """The consensus in a log. Every view of one book shares it."""
    return kept_while_same(predictions, Consensus, log)


class Consensus:
    """The consensus of all the annotators in the `stored` log."""

    def __init__(self, predictions: Tables, stored: Sequence[Record]) -> None:
        self.predictions = predictions
        self.team = team_of(predictions, stored)
        self._standing = history.standing(stored)
        self._reader = RecordReader(self.team)
        self._numbers = count()

    @cached_property
    def layer(self) -> Layer:
        return Layer(self.predictions, self.log, CONSENSUS)

    @cached_property
    def decisions(self) -> Decisions:
        return Decisions(self.team, self._reader, history.of_layer(self._standing, CONSENSUS))

    def is_settled(self, question: Question) -> bool:
        """Whether the consensus has an answer, or needs none because it does not take the words for a quotation."""
        item, field = question
        if field in QUOTATION_FIELDS and item not in self.layer.quotations:
            return self.is_settled((item, PARTS))
        misfits = self.layer.resolution.state.misfits
        decided = any(record["id"] not in misfits for record in self.decisions.on.get(question, ()))
        return decided or question in self.layer.given

    @cached_property
    def open_questions(self) -> list[Question]:
        """The differences that are not settled."""
        differences = self.team.comparison().questions(agreed=False)
        return [question for question in differences if not self.is_settled(question)]

    def unsettled_speakers(self) -> set[int]:
        """The ids of the quotations whose speaker is still to settle."""
        items = (item for item, field in self.open_questions if field == "speaker")
        return {self.layer.quotations[item]["id"] for item in items if item in self.layer.quotations}

    def left_out(self) -> list[str]:
        """Sentences that say what the annotators have answered and the gold lacks."""
        lines = []
        if still_open := len(self.open_questions):
            lines.append(f"The gold has no answer for {counted(still_open, 'difference')} still to settle.")
        if alone := len(self._answered_once()):
            lines.append(f"The gold leaves out {counted(alone, 'item')} that only one annotator has answered.")
        return lines

    def _answered_once(self) -> set[str]:
        alone: set[str] = set()
        shared = {CAST[0]}
        for question, values in self.team.comparison().values.items():
            is_shared = len(values.keys() - {MODEL}) > 1 or self.is_settled(question)
            (shared if is_shared else alone).add(question[0])
        return alone - shared

    @cached_property
    def cast_log(self) -> list[Record]:
        """The records that stand, with those for the agreed cast among them."""
        others = [record for record in self._standing if record.get("layer", "").casefold() != CONSENSUS]
        records = _in_time([*others, *self._agreed_cast(), *self.decisions.records])
        return _in_time([*self._added_people(records), *records])

    @cached_property
    def log(self) -> list[Record]:
        """The records that stand, with those for what is agreed among them.

        The agreed cast and quotations come when the annotators made them, since later records may speak of them.
        The agreed answers come last, when everyone and everything that they name is there.
        """
        records = _in_time([*self.cast_log, *self._agreed_parts(self.cast_log)])
        return [*records, *self._agreed_answers(records)]

    def source_of(self, question: Question, annotators: Sequence[str]) -> Layer:
        """Whose form of an agreed answer to take: the fullest marks, or else the first by name."""
        layers = [self.team.layers[name] for name in annotators if name != MODEL]
        if question[1] != COMPONENTS:
            return layers[0]
        return max(layers, key=lambda layer: _extent(self.team.answers.of(layer, question) or ()))

    @cached_property
    def _agreed(self) -> dict[Question, Layer]:
        """The agreed answers that no decision has replaced, and whose form of each to take."""
        comparison = self.team.comparison()
        return {
            question: self.source_of(question, list(comparison.values[question]))
            for question in comparison.questions(agreed=True)
            if not self._is_replaced(question)
        }

    def _is_replaced(self, question: Question) -> bool:
        """A mark made in the consensus adds to a sentence's agreed ones, and a label leaves the agreed `ended_at`."""
        decisions = self.decisions.on.get(question, [])
        if question[1] in (COMPONENTS, "ended_at"):
            return any(is_copy(record) or _ends_a_walk(record) for record in decisions)
        return bool(decisions)

    def _agreed_cast(self) -> Iterator[Record]:
        """The corrections that everyone made, and those that regroup the names as everyone has them."""
        begun = [layer for layer in self.team.layers.values() if layer.records]
        if len(begun) < 2 or CAST in self.decisions.on:
            return
        source = begun[0]
        regrouped = CAST in self._agreed and source.cast_grouping != self.team.model.cast_grouping
        made_by_each = [{record["summary"] for record in layer.cast_records} for layer in begun]
        made_by_all = set.intersection(*made_by_each)
        for record in source.cast_records:
            if record["summary"] in made_by_all or (regrouped and record["operation"] not in LABELLING):
                yield self._stamped(unstamped(record), record["time"])

    def _added_people(self, records: Sequence[Record]) -> Iterator[Record]:
        """Somebody whom an annotator added stays in the consensus for as long as any record of it names them."""
        resolution = Layer(self.predictions, records, CONSENSUS).resolution
        present = set(resolution.state.cast.introduced)
        for record in resolution.records:
            if record["id"] not in resolution.state.misfits:
                continue
            for name in _introduced_people(record):
                knowing = [layer for layer in self.team.layers.values() if layer.has_added(name)]
                if knowing and name not in present:
                    present.add(name)
                    yield self._stamped(adding_person(knowing[0], name), record["time"])

    def _agreed_parts(self, records: Sequence[Record]) -> Iterator[Record]:
        copier = Copier(Layer(self.predictions, records, CONSENSUS), self.team)
        for (item, field), source in self._agreed.items():
            if field == PARTS:
                time = self._times[source.name].get((item, field)) or source.records[-1]["time"]
                yield self._stamped(copier.parts(item, source), time)

    def _agreed_answers(self, records: Sequence[Record]) -> Iterator[Record]:
        choices: list[Choice] = [
            (question, source) for question, source in self._agreed.items() if question != CAST and question[1] != PARTS
        ]
        overruled = self._overruled_marks()
        copier = Copier(Layer(self.predictions, records, CONSENSUS), self.team)
        entries = copier.answers(choices)
        entries += copier.rejections(mark for marks in overruled.values() for mark in marks)
        for entry in entries:
            yield self._stamped(entry, records[-1]["time"])
        yield from self._said_since({question for question, _ in choices} | overruled.keys())

    def _overruled_marks(self) -> dict[Question, list[EvidenceMark]]:
        """The model's marks in the sentences for which no annotator's are taken, in chapters that two have marked.

        Those are the sentences that they left unmarked, and those settled by marks made in the consensus itself.
        """
        answers = self.team.answers
        compared = self.team.comparison().values
        overruled = {}
        for item, marks in self.team.model.marks(self._annotated_components()).items():
            question = (item, COMPONENTS)
            given = [answers.of(layer, question) for layer in answers.layers]
            readers = [own for own in given if own is not None]
            if len(readers) < 2 or question in self._agreed or self._is_replaced(question):
                continue
            if question in compared and question not in self.decisions.on:
                continue
            kept = set.intersection(*({(mark.start, mark.end, mark.component) for mark in own} for own in readers))
            overruled[question] = [mark for mark in marks if (mark.start, mark.end, mark.component) not in kept]
        return overruled

    def _annotated_components(self) -> frozenset[str]:
        """One annotator's stray mark of a name or a speech does not make that a task of theirs."""
        markers: Counter[str] = Counter()
        for layer in self.team.layers.values():
            markers.update({mark.component for mark in layer.edited_marks})
        return frozenset(code for code, number in markers.items() if code in PREDICATE_COMPONENTS or number > 1)

    def _said_since(self, questions: set[Question]) -> Iterator[Record]:
        """The later of two answers wins, so whatever has been said since these questions were agreed is repeated."""
        corrections = history.of_layer(self._standing, None)
        for record in _in_time([*corrections, *self.decisions.records]):
            for question, piece in self._reader.by_question(record).items():
                if question not in questions:
                    continue
                if "layer" in record:
                    is_later = question[1] == COMPONENTS
                else:
                    is_later = all(times.get(question, "") < record["time"] for times in self._times.values())
                if is_later:
                    yield piece | {"id": f"again-{next(self._numbers)}"}

    @cached_property
    def _times(self) -> dict[str, dict[Question, str]]:
        """When each annotator last answered each question."""
        times: dict[str, dict[Question, str]] = {}
        for name, layer in self.team.layers.items():
            misfits = layer.resolution.state.misfits
            fitting = (record for record in layer.records if record["id"] not in misfits)
            times[name] = {
                question: record["time"] for record in fitting for question in self._reader.by_question(record)
            }
        return times

    def _stamped(self, entry: Record, time: str) -> Record:
        return {"id": f"agreed-{next(self._numbers)}", "time": time, "by": CONSENSUS, "layer": CONSENSUS} | entry


def _introduced_people(record: Record) -> list[str]:
    """The people in a record whom a correction brought into the cast, by the names that it gave them."""
    try:
        people = read_operation(record).people
    except MisfitError:
        return []
    return [name for reference in people.values() if (name := reference.get("introduced_as"))]


def _ends_a_walk(record: Record) -> bool:
    return record.get("answers", {}).get("ended_at") is not None


def _in_time(records: Sequence[Record]) -> list[Record]:
    return sorted(records, key=lambda record: record["time"])


def _extent(marks: Sequence[EvidenceMark]) -> tuple[int, list[tuple[int, int]]]:
    spans = sorted((mark.start, mark.end) for mark in marks)
    return sum(end - start for start, end in spans), spans
