"""The records that people have made in the consensus, and whether each still holds.

A decision is about the answers that were there to be seen when it was made. It lapses when one of them changes, or
when somebody else gives an answer that is none of them. It holds again if they change back.
"""

from collections.abc import Hashable, Sequence
from typing import Any

from inquit.agreement.answers import plain
from inquit.agreement.layers import Layer
from inquit.agreement.questions import CAST, COMPONENTS, PARTS, PEOPLE_FIELDS, REPORTED, Question
from inquit.agreement.records import RecordReader
from inquit.agreement.team import Team
from inquit.corrections.history import MODEL
from inquit.store.log import Record


class Decisions:
    """`records` are those that hold, and `on` has them by question. `lapsed` are the questions of the others."""

    def __init__(self, team: Team, reader: RecordReader, made: Sequence[Record]) -> None:
        self.team = team
        self.records: list[Record] = []
        self.on: dict[Question, list[Record]] = {}
        self.lapsed: set[Question] = set()
        self._names_now: dict[tuple[int, str], str | None] = {}
        for record in made:
            self._take_in(record, reader.by_question(record))

    def _take_in(self, record: Record, pieces: dict[Question, Record]) -> None:
        seen = {name: self._seen_layer(name, record) for name in self.team.layers}
        holding = {question: piece for question, piece in pieces.items() if self._holds(question, seen)}
        self.lapsed.update(pieces.keys() - holding.keys())
        for question, piece in holding.items():
            self.on.setdefault(question, []).append(piece)
        if len(holding) == len(pieces):
            self.records.append(record)
        else:
            self.records.extend(holding.values())

    def _seen_layer(self, name: str, record: Record) -> Layer:
        """A record's `seen` has the time of each layer's last record. Without it, all earlier ones count as seen."""
        seen = record.get("seen")
        until = seen.get(name.casefold(), "") if isinstance(seen, dict) else record["time"]
        return self.team.layer_until(name, self.team.last_time(name, str(until)))

    def _holds(self, question: Question, seen: dict[str, Layer]) -> bool:
        if all(then is self.team.layers[name] for name, then in seen.items()):
            return True
        considered = []
        for name, then in seen.items():
            now = self.team.layers[name]
            answer = self._answer(then, question, now)
            if answer is None:
                continue
            if answer != self._answer(now, question, now):
                return False
            considered.append(name)
        values = self.team.comparison().values.get(question, {})
        given = [value for name, value in values.items() if name != MODEL]
        if len(given) < 2:
            return True
        return set(given) <= {values[name] for name in considered}

    def _answer(self, layer: Layer, question: Question, now: Layer) -> Hashable:
        """An answer, with its people called as the annotator `now` calls them."""
        answer: Sequence[Any] | None = self.team.answers.of(layer, question)
        field = question[1]
        if answer is None:
            return None
        if question == CAST or field == PARTS:
            return tuple(answer)
        if field in (COMPONENTS, REPORTED):
            return frozenset(mark._replace(character=self._name_now(mark.character, layer, now)) for mark in answer)
        if field in PEOPLE_FIELDS:
            return frozenset(self._name_now(name, layer, now) for name in answer)
        return frozenset(map(plain, answer))

    def _name_now(self, name: str | None, then: Layer, now: Layer) -> str | None:
        if name is None:
            return None
        key = (id(then), name)
        if key not in self._names_now:
            self._names_now[key] = name if then is now else now.name_for(name, then)
        return self._names_now[key]
