"""Writing the records that give the consensus an annotator's answers."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from inquit.agreement.layers import EvidenceMark, Layer
from inquit.agreement.questions import COMPONENTS, PARTS, PEOPLE_FIELDS, REPORTED, Question, kind_of, offsets_of
from inquit.agreement.team import Team
from inquit.corrections.anchors import anchor, excerpt
from inquit.corrections.references import refer_to
from inquit.store.log import Record

TOOK = "Took "  # how the summary of every copied answer begins, in logs of any age
NOT_COPIED = ("id", "time", "by", "layer", "action")

Choice = tuple[Question, Layer]  # a question, and whose answer to take


def is_copy(record: Record) -> bool:
    """Whether a record of the consensus takes an annotator's answer, rather than giving one of its own."""
    return "settles" in record or record["summary"].startswith(TOOK)


def unstamped(record: Record) -> Record:
    return {key: value for key, value in record.items() if key not in NOT_COPIED}


def copied_cast(source: Layer) -> list[Record]:
    """The annotator's own corrections to the cast."""
    entries = [unstamped(record) for record in source.cast_records]
    if not entries:
        entries = [{"operation": "keep", "summary": f"{TOOK}{source.name}'s cast."}]
    return [entry | {"settles": "cast"} for entry in entries]


def adding_person(source: Layer, name: str) -> Record:
    """The entry that adds to the consensus somebody whom an annotator has, or once had, by this name."""
    cast = source.resolution.state.cast
    gender = cast.people[cast.ever_called[name]].gender
    return {"operation": "add_character", "summary": f"Added {name} to the cast.", "name": name, "gender": gender}


class Copier:
    """Makes the records that change `consensus` as it now is. People whom it lacks are added to its cast."""

    def __init__(self, consensus: Layer, team: Team) -> None:
        self.consensus = consensus
        self.team = team
        self.text = team.predictions.text
        self._names: dict[tuple[str, str], str] = {}
        self._references: dict[str, Any] = {}
        self._added_people: dict[str, Record] = {}

    def parts(self, item: str, source: Layer) -> Record:
        """The record that adds, resizes or removes a quotation, or leaves it be, as the annotator did."""
        present = self.consensus.parts(item)
        wanted = source.parts(item)
        at = anchor(self.text, *self.team.place_of(item))
        if present:
            at = anchor(self.text, present[0][0], present[-1][1])
        places = [anchor(self.text, *span) for span in wanted]
        change: Record
        if present == wanted:
            change = {"operation": "keep", "about": at}
        elif not wanted:
            change = {"operation": "remove_quotation", "quotations": [at]}
        elif present:
            change = {"operation": "resize_quotation", "at": at, "parts": places}
        else:
            change = {"operation": "add_quotation", "parts": places, "answers": {}}
        summary = self._summary(source, "extent of a quotation", at["start"], at["end"])
        return change | {"summary": summary, "settles": item, "field": PARTS}

    def answers(self, choices: Iterable[Choice]) -> list[Record]:
        """The records for answers about quotations, passages and sentences, after any that add people."""
        fields_taken: dict[tuple[str, str], list[str]] = {}
        for (item, field), source in choices:
            fields_taken.setdefault((item, source.name), []).append(field)
        entries: list[Record] = []
        for (item, annotator), fields in fields_taken.items():
            source = self.team.layers[annotator]
            if kind_of(item) == "passage":
                entries.append(self._passage(item, fields, source))
            elif kind_of(item) == "span":
                entries.extend(self._sentence(item, source) if COMPONENTS in fields else ())
                entries.extend(self._reports(item, source) if REPORTED in fields else ())
            elif item in self.consensus.quotations:
                entries.append(self._quotation(item, fields, source))
        return self._after_added_people(entries)

    def rejections(self, marks: Iterable[EvidenceMark]) -> list[Record]:
        """The records that stop these marks of the model's from counting."""
        model = self.team.model
        entries = [self._mark_edit(mark, model, wanted=False) for mark in self._renamed(marks, model)]
        return self._after_added_people(entries)

    def _after_added_people(self, entries: list[Record]) -> list[Record]:
        return [*self._added_people.values(), *entries]

    def _quotation(self, item: str, fields: list[str], source: Layer) -> Record:
        theirs = source.quotations[item]
        answers: dict[str, Any] = {}
        people: list[str] = []
        for field in fields:
            given = source.given[item, field]
            if field in PEOPLE_FIELDS:
                given = [self._name(source, name) for name in given]
                people += given
            if field in ("addressees", "mentions"):
                answers[field] = given
            elif not given:
                answers[field] = None
            elif field == "cue":
                answers[field] = anchor(self.text, theirs["cue_start"], theirs["cue_end"])
            else:
                answers[field] = given[0]
        start, end = (self.consensus.quotations[item][edge] for edge in ("start", "end"))
        return {
            "operation": "set_quotation",
            "summary": self._summary(source, ", ".join(fields), start, end),
            "answers": answers,
            "quotations": [anchor(self.text, start, end)],
            "people": self._identified(people),
        }

    def _passage(self, item: str, fields: list[str], source: Layer) -> Record:
        start, end = offsets_of(item)
        return {
            "operation": "label_passage",
            "summary": self._summary(source, ", ".join(fields).replace("_", " "), start, end),
            "answers": {field: source.given[item, field][0] for field in fields},
            "at": anchor(self.text, start, end),
        }

    def _sentence(self, item: str, source: Layer) -> Iterator[Record]:
        """The annotator's marks in a sentence replace the model's, and any that the consensus had."""
        wanted = self._marks(source, item)
        # A mark that both have is rejected twice: once to take back the consensus's, and once for the model's.
        unwanted = [*self._marks(self.consensus, item) - wanted, *self._marks(self.team.model, item) - wanted]
        for mark in sorted(unwanted):
            yield self._mark_edit(mark, source, wanted=False)
        for mark in sorted(wanted):
            yield self._mark_edit(mark, source, wanted=True)
        if not wanted and not unwanted:
            start, end = offsets_of(item)
            summary = self._summary(source, COMPONENTS, start, end)
            about = anchor(self.text, start, end)
            yield {"operation": "keep", "summary": summary, "settles": item, "field": COMPONENTS, "about": about}

    def _reports(self, item: str, source: Layer) -> Iterator[Record]:
        """The sentence is cleared, and then marked as the annotator has it."""
        start, end = offsets_of(item)
        entry = {
            "operation": "set_reported",
            "summary": self._summary(source, "reported speech and thought", start, end),
        }
        yield entry | {"parts": [anchor(self.text, start, end)]}
        for mark in source.reports.get(item, ()):
            name = mark.character and self._name(source, mark.character)
            said = {
                "parts": [anchor(self.text, mark.start, mark.end)],
                "name": name,
                "mode": mark.mode,
                "form": mark.form,
            }
            yield entry | said | {"people": self._identified([name] if name else [])}

    def _marks(self, layer: Layer, item: str) -> set[EvidenceMark]:
        marks = layer.marks(self.team.answers.components).get(item, ())
        return set(self._renamed(marks, layer))

    def _renamed(self, marks: Iterable[EvidenceMark], source: Layer) -> list[EvidenceMark]:
        return [mark._replace(character=self._name(source, mark.character)) for mark in marks]

    def _mark_edit(self, mark: EvidenceMark, source: Layer, wanted: bool) -> Record:
        return {
            "operation": "edit_evidence",
            "summary": self._summary(source, COMPONENTS, mark.start, mark.end),
            "name": mark.character,
            "component": None if wanted else mark.component,
            "to": mark.component if wanted else None,
            "at": anchor(self.text, mark.start, mark.end),
            "people": self._identified([mark.character]),
        }

    def _summary(self, source: Layer, what: str, start: int, end: int) -> str:
        return f"{TOOK}{source.name}'s {what} for {excerpt(self.text[start:end])}."

    def _identified(self, people: Sequence[str]) -> dict[str, Any]:
        """What identifies each of these people of the consensus, should a new analysis call them otherwise."""
        cast = self.consensus.resolution.state.cast
        for name in people:
            if name not in self._references:
                self._references[name] = {} if name in self._added_people else refer_to(cast, name, 1)
        return {name: self._references[name] for name in people}

    def _name(self, source: Layer, name: str) -> str:
        """What the consensus calls one of an annotator's people."""
        if (source.name, name) not in self._names:
            found = self.consensus.name_for(name, source, whole=True)
            if found is None:
                self._added_people[name] = adding_person(source, name)
            self._names[source.name, name] = found or name
        return self._names[source.name, name]
