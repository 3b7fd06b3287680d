"""Copying annotators' answers into the consensus layer."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from inquit.agreement.comparison import Question
from inquit.agreement.layers import PEOPLE, Layer, offsets_of
from inquit.corrections import references
from inquit.corrections.anchors import MisfitError, anchor, excerpt
from inquit.corrections.replay import changes
from inquit.store.log import Record

STAMP = ("id", "time", "by", "layer", "action")
Choice = tuple[Question, Layer]


def copied_cast(source: Layer) -> list[Record]:
    """The annotator's own corrections to the cast."""
    records = (r for r in source.records if changes(r) == "cast" and r["id"] not in source.own.state.misfits)
    copies = [{key: value for key, value in record.items() if key not in STAMP} for record in records]
    kept = {"operation": "keep", "summary": f"Took {source.name}'s cast."}
    return [entry | {"settles": "cast"} for entry in copies or [kept]]


def undone_cast(consensus: Layer) -> list[Record]:
    """Takes back a cast that was copied earlier."""
    copied = (record for record in consensus.records if record.get("settles") == "cast")
    return [{"operation": "undo", "summary": f"Undid: {r['summary']}", "undoes": r["id"]} for r in copied]


def settled(consensus: Layer) -> set[Question]:
    marked = {(r["settles"], r.get("field", "cast")) for r in consensus.records if "settles" in r}
    spans = {(item, "components") for item in consensus.marked_items}
    return set(consensus.given) | marked | spans | {(item, "parts") for item in consensus.reshaped}


class Copier:
    """Makes the records that give `consensus` an annotator's answers. People whom it lacks are added to its cast."""

    def __init__(self, consensus: Layer, model: Layer, components: frozenset[str]) -> None:
        self.consensus, self.model, self.components = consensus, model, components
        self.text = consensus.predictions.text
        self.names: dict[tuple[str, str], str] = {}
        self.references: dict[str, Any] = {}
        self.added: dict[str, Record] = {}

    def parts(self, choices: Sequence[Choice]) -> Iterator[Record]:
        """Removals come first, to make room."""
        for (item, _), source in sorted(choices, key=lambda choice: len(choice[1].parts(choice[0][0]))):
            now, wanted = self.consensus.parts(item), source.parts(item)
            at = now and anchor(self.text, now[0][0], now[-1][1])
            places = [anchor(self.text, *span) for span in wanted]
            if now == wanted:
                change: Record = {"operation": "keep"}
            elif not wanted:
                change = {"operation": "remove_quotation", "quotations": [at]}
            else:
                change = {"operation": "resize_quotation" if now else "add_quotation", "at": at, "parts": places}
            yield self._entry(change, source, "extent of a quotation") | {"settles": item, "field": "parts"}

    def answers(self, choices: Sequence[Choice]) -> list[Record]:
        asked: dict[tuple[str, str], list[str]] = defaultdict(list)
        sources = {source.name: source for _, source in choices}
        for (item, field), source in choices:
            asked[item, source.name].append(field)
        makers = {"quotation": self._quotation, "passage": self._passage, "span": self._spans}
        entries = [
            entry
            for (item, who), fields in asked.items()
            for entry in makers[item.partition(":")[0]](item, fields, sources[who])
        ]
        return [*self.added.values(), *entries]

    def _quotation(self, item: str, fields: list[str], source: Layer) -> Iterator[Record]:
        if item in self.consensus.quotations:
            row, own = source.quotations[item], self.consensus.quotations[item]
            people = {f: [self._name(source, name) for name in source.given[item, f]] for f in fields if f in PEOPLE}
            cue = anchor(self.text, row["cue_start"], row["cue_end"]) if row["cue"] else None
            values = people | {"speaker": next(iter(people.get("speaker", ())), None), "type": row["type"], "cue": cue}
            change: Record = {"operation": "set_quotation", "answers": {field: values[field] for field in fields}}
            change["quotations"] = [anchor(self.text, own["start"], own["end"])]
            yield self._entry(change, source, ", ".join(fields), [name for names in people.values() for name in names])

    def _passage(self, item: str, fields: list[str], source: Layer) -> Iterator[Record]:
        answers = {field: source.given[item, field][0] for field in fields}
        change = {"operation": "label_passage", "answers": answers, "at": anchor(self.text, *offsets_of(item))}
        yield self._entry(change, source, ", ".join(fields).replace("_", " "))

    def _spans(self, item: str, fields: list[str], source: Layer) -> Iterator[Record]:
        """The annotator's spans in the sentence replace the model's, and any that the consensus had."""
        wanted = {(s, e, self._name(source, name), c) for s, e, name, c in source.spans(self.components).get(item, ())}
        ours = set(self.consensus.spans(self.components).get(item, ()))
        models = {
            (s, e, self._name(self.model, n), c) for s, e, n, c in self.model.spans(self.components).get(item, ())
        }
        edits: list[tuple] = [(*span, span[3], None) for span in sorted((ours | models) - wanted)]
        edits += [(*span, None, span[3]) for span in sorted(wanted - ours)]
        for start, end, name, _, component, to in edits:
            change = {"operation": "edit_evidence", "name": name, "component": component, "to": to}
            yield self._entry(change | {"at": anchor(self.text, start, end)}, source, "components", [name])
        if not edits:
            yield self._entry({"operation": "keep", "settles": item, "field": "components"}, source, "components")

    def _entry(self, change: Record, source: Layer, what: str, people: Sequence[str] = ()) -> Record:
        for name in set(people) - self.references.keys() - self.added.keys():
            self.references[name] = references.refer_to(self.consensus.own.state.cast, name, 1)
        places = [change.get("at"), *change.get("quotations", ()), *change.get("parts", ())]
        where = next((f" for {excerpt(self.text[place['start'] : place['end']])}" for place in places if place), "")
        known = {"people": {name: self.references.get(name, {}) for name in people}} if people else {}
        return {"operation": change["operation"], "summary": f"Took {source.name}'s {what}{where}."} | change | known

    def _name(self, source: Layer, name: str) -> str:
        if (source.name, name) not in self.names:
            theirs, cast = source.own.state.cast, self.consensus.own.state.cast
            reference = references.refer_to(theirs, name, 5)
            try:
                person = references.find(cast, name, reference)
                references.check_whole(cast, person, name, reference)
                self.names[source.name, name] = cast.people[person].name
            except MisfitError:
                gender = theirs.people[theirs.present[name]].gender
                summary = f"Added {name} to the cast."
                self.added[name] = {"operation": "add_character", "summary": summary, "name": name, "gender": gender}
                self.names[source.name, name] = name
        return self.names[source.name, name]
