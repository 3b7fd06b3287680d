"""The cast while corrections are applied to it.

People are numbers here, so that a new name or a merge changes one link. `NOBODY` stands for unknown.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from inquit.core.people import name_key
from inquit.core.schemas import make
from inquit.core.tables import Tables
from inquit.core.types import Span
from inquit.corrections.anchors import MisfitError, anchor, locate
from inquit.corrections.stretches import cover

NOBODY = -1
Numbers = NDArray[np.int64]
Reference = dict[str, Any]


@dataclass
class Person:
    name: str
    aliases: list[str] = field(default_factory=list)
    gender: str = "unknown"
    kind: str = "person"
    named: bool = True
    labels: dict[str, str] = field(default_factory=dict)


def numbered(names: pl.Series, numbers: dict[str, int]) -> Numbers:
    found = names.replace_strict(numbers, default=NOBODY, return_dtype=pl.Int64)
    return found.fill_null(NOBODY).to_numpy(writable=True)


class Cast:
    """`owners` has the person of each row of the `names` table, and `heirs` who each person has become."""

    def __init__(self, predictions: Tables) -> None:
        self.predictions, self.names = predictions, predictions["names"]
        rows = predictions["characters"].with_columns(pl.col("aliases").fill_null([])).iter_rows(named=True)
        self.people = [Person(**row) for row in rows]
        self.heirs = list(range(len(self.people)))
        self.predicted = {person.name: number for number, person in enumerate(self.people)}
        for name, key, value in predictions["character_labels"].iter_rows():
            if name in self.predicted:
                self.people[self.predicted[name]].labels[key] = value
        self.present, self.ever_called = dict(self.predicted), dict(self.predicted)
        self.starts, self.ends = (self.names[edge].to_numpy().astype(np.int64) for edge in ("start", "end"))
        self.owners = numbered(self.names["character"], self.predicted)
        stretches = predictions["narrators"].iter_rows()
        self.narrators = [(start, end, self.predicted.get(name, NOBODY)) for start, end, name in stretches]

    def now(self, person: int) -> int:
        """Who this person is after every merge so far."""
        while person != NOBODY and self.heirs[person] != person:
            person = self.heirs[person]
        return person

    def name(self, person: int) -> str | None:
        person = self.now(person)
        return None if person == NOBODY else self.people[person].name

    def called(self, people: Numbers) -> pl.Series:
        names = pl.Series("character", [None, *map(self.name, range(len(self.people)))], pl.String)
        return names.gather(people + 1)

    def name_at(self, start: int, end: int) -> int | None:
        """The row of the name that overlaps this span."""
        row = int(np.searchsorted(self.ends, start, "right"))
        return row if row < len(self.starts) and self.starts[row] < end else None

    def bearing(self, aliases: Iterable[str]) -> NDArray[np.bool_]:
        """Which names are one of these aliases."""
        keys = set(map(name_key, aliases))
        spellings = [alias for alias, key in self._alias_keys.items() if key in keys]
        return self.names["alias"].is_in(spellings).fill_null(False).to_numpy()

    @cached_property
    def _alias_keys(self) -> dict[str, str]:
        return {alias: name_key(alias) for alias in self.names["alias"].drop_nulls().unique()}

    def reference(self, name: str, places: int, without: Sequence[str] = ()) -> Reference:
        """What identifies a person under any name: their usual alias, and where it stands."""
        person, text = self.present[name], self.predictions.text
        own = self.owners == person
        telling = own & ~self.bearing(without) if without else own
        rows = np.flatnonzero(telling if telling.any() else own)
        if not len(rows):
            told = [anchor(text, start, min(end, start + 40)) for start, end, who in self.narrators if who == person]
            return {"narrates": told[0]} if told else {}
        aliases = self.names["alias"].gather(rows)
        usual = aliases.mode().sort()[0]
        rows = rows[aliases.eq_missing(usual).to_numpy()]
        chosen = np.unique(rows[(np.arange(places) * 2 + 1) * len(rows) // (2 * places)])
        at = [anchor(text, int(self.starts[row]), int(self.ends[row])) for row in chosen]
        return {"alias": usual, "names": int(own.sum()), "at": at}

    def find(self, name: str, reference: Reference) -> int:
        """The person whom a correction calls `name`, whatever this analysis calls them."""
        namesake, usual = self.present.get(name), reference.get("alias")
        if namesake is not None and (usual is None or usual in self.people[namesake].aliases):
            return namesake
        if votes := Counter(person for person in self._anchored(reference) if person != NOBODY):
            return namesake if namesake is not None and namesake in votes else votes.most_common(1)[0][0]
        if namesake is not None:
            return namesake
        keys = {name_key(name), name_key(usual or name)}
        bearers = [n for n in self.present.values() if keys & set(map(name_key, self.people[n].aliases))]
        if len(bearers) != 1:
            raise MisfitError(f"{name} is not in the cast.")
        return bearers[0]

    def _anchored(self, reference: Reference) -> list[int]:
        found = []
        for place in reference.get("at", ()):
            with suppress(MisfitError):
                row = self.name_at(*locate(self.predictions, place))
                found += [] if row is None else [int(self.owners[row])]
        if "narrates" in reference:
            end = locate(self.predictions, reference["narrates"])[1]
            found += [person for first, last, person in self.narrators if first < end <= last]
        return found

    def check_whole(self, person: int, name: str, reference: Reference) -> None:
        """Refuse to treat a major character as the minor one whom a new analysis has put among their aliases."""
        found = self.people[person].name
        if found != name and (self.owners == person).sum() > 2 * reference.get("names", 0):
            raise MisfitError(f"{name} is now part of {found}.")

    def add(self, name: str, gender: str = "unknown", kind: str = "person") -> int:
        number = len(self.people)
        self.people.append(Person(name, [name], gender, kind))
        self.heirs.append(number)
        self.present[name] = self.ever_called[name] = number
        return number

    def rename(self, person: int, name: str) -> None:
        if self.present.get(name, person) != person:
            raise MisfitError(f"Somebody else is called {name}.")
        renamed = self.people[person]
        del self.present[renamed.name]
        renamed.aliases = list(dict.fromkeys([name, *renamed.aliases, *[renamed.name] * bool(renamed.named)]))
        renamed.name, renamed.named = name, True
        self.present[name] = self.ever_called[name] = person

    def merge(self, person: int, into: int) -> None:
        """Make two people one. Merging into `NOBODY` takes a person out of the cast."""
        if person == into:
            return
        gone = self.people[person]
        del self.present[gone.name]
        self.heirs[person] = into
        self.owners[self.owners == person] = into
        self.narrators = [(start, end, self.now(who)) for start, end, who in self.narrators]
        if into != NOBODY:
            kept = self.people[into]
            kept.aliases = list(dict.fromkeys([*kept.aliases, *gone.aliases, *[gone.name] * bool(gone.named)]))
            kept.gender = gone.gender if kept.gender == "unknown" else kept.gender
            kept.labels = gone.labels | kept.labels

    def within(self, spans: Sequence[Span] | None) -> NDArray[np.bool_]:
        """Which names start in one of these spans. `None` is the whole book."""
        inside = np.full(len(self.starts), spans is None)
        for span in spans or ():
            inside[slice(*np.searchsorted(self.starts, span))] = True
        return inside

    def give(self, rows: Numbers, person: int, to: int, aliases: Sequence[str] = ()) -> None:
        """Pass some of a person's names to another. Somebody who is left with nothing goes along."""
        if person == to:
            return
        moved = [*aliases, *self.names["alias"].gather(rows).drop_nulls().unique(maintain_order=True)]
        self.owners[rows] = to
        if to != NOBODY:
            self.people[to].aliases = list(dict.fromkeys([*self.people[to].aliases, *moved]))
        if person == NOBODY:
            return
        left = self.names["alias"].filter(self.owners == person).drop_nulls().unique()
        lost = set(map(name_key, moved)) - set(map(name_key, left))
        self.people[person].aliases = [alias for alias in self.people[person].aliases if name_key(alias) not in lost]
        if len(rows) and to != NOBODY and self._is_absent(person):
            self.merge(person, to)

    def narrate(self, person: int, spans: Sequence[Span]) -> None:
        """Say who tells these stretches. A nameless "I" who is left with none was this person all along."""
        displaced = {old for start, end in spans for old in cover(self.narrators, start, end, person)}
        for old in sorted(displaced - {NOBODY, person}):
            if not self.people[old].named and self._is_absent(old):
                self.merge(old, person)

    def _is_absent(self, person: int) -> bool:
        return not (self.owners == person).any() and all(who != person for _, _, who in self.narrators)

    def characters_table(self) -> pl.DataFrame:
        people = [self.people[number] for number in sorted(self.present.values())]
        columns = ("name", "aliases", "gender", "kind", "named")
        return make("characters", {column: [getattr(person, column) for person in people] for column in columns})

    def names_table(self) -> pl.DataFrame:
        return self.names.with_columns(self.called(self.owners))

    def moved_names_table(self) -> pl.DataFrame:
        """The names on which a person has overruled the pipeline, and so any language model too."""
        expected = {name: self.now(person) for name, person in self.predicted.items()}
        return self.names.filter(numbered(self.names["character"], expected) != self.owners).select("start", "end")

    def narrators_table(self) -> pl.DataFrame:
        told = [stretch for stretch in self.narrators if stretch[2] != NOBODY]
        untold = self.predictions["narrators"].filter(pl.col("character").is_null()).select("start", "end").rows()
        told += [stretch for stretch in self.narrators if stretch[2] == NOBODY and stretch[:2] in untold]
        return make("narrators", [{"start": s, "end": e, "character": self.name(who)} for s, e, who in sorted(told)])

    def labels_table(self) -> pl.DataFrame:
        people = (self.people[number] for number in sorted(self.present.values()))
        rows = [{"character": p.name, "key": key, "value": value} for p in people for key, value in p.labels.items()]
        return make("character_labels", rows)
