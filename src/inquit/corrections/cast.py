"""The cast while corrections are applied to it.

People are numbers here, so that a new name or a merge changes one link. `NOBODY` stands for unknown.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import polars as pl
from numpy.typing import NDArray

from inquit.core.marks import has_words
from inquit.core.people import name_key
from inquit.core.schemas import make
from inquit.core.spans import lookup
from inquit.core.stretches import cover
from inquit.core.tables import Tables
from inquit.core.types import Span
from inquit.corrections.anchors import MisfitError
from inquit.corrections.levels import NarrationLevels

NOBODY = -1
Numbers = NDArray[np.int64]
Mask = NDArray[np.bool_]  # a flag for each row of the `names` table


@dataclass
class CorrectedPerson:
    name: str
    aliases: list[str] = field(default_factory=list)
    gender: str = "unknown"
    kind: str = "person"
    named: bool = True
    labels: dict[str, str] = field(default_factory=dict)
    introduced_as: str | None = None  # the name under which a correction brought them into the cast

    def add_aliases(self, aliases: Iterable[str]) -> None:
        self.aliases = list(dict.fromkeys([*self.aliases, *aliases]))

    @property
    def all_names(self) -> list[str]:
        """Their aliases, and their name unless it only stands in for one, as "Narrator" does."""
        return [*self.aliases, self.name] if self.named else self.aliases


def numbered(names: pl.Series, numbers: dict[str, int]) -> Numbers:
    found = names.replace_strict(numbers, default=NOBODY, return_dtype=pl.Int64)
    return found.fill_null(NOBODY).to_numpy(writable=True)


class Cast:
    """Everybody who has ever been in the cast, and the names and the narration that each now has."""

    def __init__(self, predictions: Tables) -> None:
        self.predictions = predictions
        rows = predictions["characters"].with_columns(pl.col("aliases").fill_null([])).iter_rows(named=True)
        self.people = [CorrectedPerson(**row) for row in rows]
        self.heirs = list(range(len(self.people)))  # whom each person has been merged into, or else themselves

        # People by name: in the predictions, now, at any time, and as corrections introduced them.
        self.predicted = {person.name: number for number, person in enumerate(self.people)}
        self.present = dict(self.predicted)
        self.ever_called = dict(self.predicted)
        self.introduced: dict[str, int] = {}

        # For each row of `names`: its span, its person in the predictions and now, and whether a user chose them.
        self.names = predictions["names"]
        self.starts = self.names["start"].to_numpy().astype(np.int64)
        self.ends = self.names["end"].to_numpy().astype(np.int64)
        self.first_owners = numbered(self.names["character"], self.predicted)
        self.owners = self.first_owners.copy()
        self.chosen: Mask = np.zeros(self.names.height, bool)

        stretches = predictions["narrators"].select("start", "end", "character").iter_rows()
        self.narrators = [(start, end, self.predicted.get(name, NOBODY)) for start, end, name in stretches]
        for name, key, value in predictions["character_labels"].iter_rows():
            if name in self.predicted:
                self.people[self.predicted[name]].labels[key] = value

    @cached_property
    def narration(self) -> NarrationLevels:
        return NarrationLevels(self.predictions)

    def now(self, person: int) -> int:
        """Who this person is after every merge so far."""
        while person != NOBODY and self.heirs[person] != person:
            person = self.heirs[person]
        return person

    def name(self, person: int) -> str | None:
        person = self.now(person)
        return None if person == NOBODY else self.people[person].name

    def called(self, people: Numbers) -> pl.Series:
        """The name of each of these people, or null."""
        names = [self.name(person) for person in range(len(self.people))]
        return pl.Series("character", [*names, None], pl.String).gather(people)  # NOBODY is the last

    def count(self, person: int) -> int:
        """How often a person is named."""
        return int(np.count_nonzero(self.owners == person))

    def bearers(self, alias: str) -> list[int]:
        """Everyone who has this name or alias."""
        key = name_key(alias)
        people = ((number, self.people[number]) for number in self.present.values())
        return [number for number, person in people if key in map(name_key, (person.name, *person.aliases))]

    def was_merged(self, name: str) -> bool:
        """Whether this was the name of somebody whom a correction has made part of another."""
        person = self.ever_called.get(name, NOBODY)
        return self.now(person) not in (person, NOBODY)

    def is_absent(self, person: int, without: Mask | None = None) -> bool:
        """Whether a person has no name in the text, apart from those that `without` marks, and narrates nothing."""
        own = self.owners == person
        is_named = own.any() if without is None else (own & ~without).any()
        return not is_named and all(teller != person for _, _, teller in self.narrators)

    def narrator_at(self, offset: int) -> int:
        return next((teller for start, end, teller in self.narrators if start <= offset < end), NOBODY)

    def narrators_at(self, offsets: pl.Series) -> Numbers:
        stretches = pl.DataFrame(self.narrators, dict.fromkeys(("start", "end", "teller"), pl.Int64), orient="row")
        return lookup(stretches, "teller", offsets).fill_null(NOBODY).to_numpy()

    def name_at(self, start: int, end: int) -> int | None:
        """The row of the name that overlaps this span."""
        row = int(np.searchsorted(self.ends, start, "right"))
        return row if row < len(self.starts) and self.starts[row] < end else None

    def uses(self, aliases: Iterable[str], spans: Sequence[Span] | None = None) -> Mask:
        """Which names are one of these aliases, in the whole book or in these spans."""
        keys = set(map(name_key, aliases))
        spellings = [alias for alias, key in self._alias_keys.items() if key in keys]
        inside = np.full(len(self.starts), spans is None)
        for span in spans or ():
            first, last = np.searchsorted(self.starts, span)
            inside[first:last] = True
        return inside & self.names["alias"].is_in(spellings).fill_null(False).to_numpy()

    @cached_property
    def _alias_keys(self) -> dict[str, str]:
        return {alias: name_key(alias) for alias in self.names["alias"].drop_nulls().unique()}

    def introduce(self, name: str, gender: str = "unknown", kind: str = "person", known_as: int | None = None) -> int:
        """Add a person, unless a later analysis has found them: under this name, or as the person `known_as`."""
        person = self.present.get(name, known_as)
        if person is None:
            person = len(self.people)
            self.people.append(CorrectedPerson(name, [name], gender, kind, introduced_as=name))
            self.heirs.append(person)
            self.present[name] = self.ever_called[name] = person
        self.introduced[name] = person
        return person

    def rename(self, person: int, name: str) -> None:
        if self.present.get(name, person) != person:
            raise MisfitError(f"Somebody else is called {name}.")
        renamed = self.people[person]
        del self.present[renamed.name]
        renamed.aliases = list(dict.fromkeys([name, *renamed.all_names]))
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
            kept.add_aliases(gone.all_names)
            kept.gender = gone.gender if kept.gender == "unknown" else kept.gender
            kept.labels = gone.labels | kept.labels

    def give(self, rows: Numbers, person: int, to: int, aliases: Sequence[str] = ()) -> None:
        """Pass some of a person's names to another. Somebody who is left with nothing goes along."""
        self.chosen[rows] = True
        if person == to:
            return
        moved = [*aliases, *self.names["alias"].gather(rows).drop_nulls().unique(maintain_order=True)]
        self.owners[rows] = to
        if to != NOBODY:
            self.people[to].add_aliases(moved)
        if person == NOBODY:
            return
        left = self.names["alias"].filter(self.owners == person).drop_nulls().unique()
        lost = set(map(name_key, moved)) - set(map(name_key, left))
        self.people[person].aliases = [alias for alias in self.people[person].aliases if name_key(alias) not in lost]
        if len(rows) and to != NOBODY and self.is_absent(person):
            self.merge(person, to)

    def narrate(self, person: int, spans: Sequence[Span], level: int | None = None) -> None:
        """Say who tells these stretches. A nameless "I" who is left with none was this person all along."""
        spans = [self._with_margins(start, end) for start, end in spans]
        for start, end in spans:
            around = {teller for first, last, teller in self.narrators if first < start and end < last}
            self.narration.settle(start, end, level, is_inset=bool(around - {person, NOBODY}))
        displaced = {old for start, end in spans for old in cover(self.narrators, start, end, person)}
        for old in sorted(displaced - {NOBODY, person}):
            if not self.people[old].named and self.is_absent(old):
                self.merge(old, person)

    def _with_margins(self, start: int, end: int) -> Span:
        """A span with whatever it would leave of a narrator's stretch on each side, if that has no word in it."""
        text = self.predictions.text
        for first, last, _ in self.narrators:
            if first < start < last and not has_words(text, first, start):
                start = first
            if first < end < last and not has_words(text, end, last):
                end = last
        return start, end

    def differs_in_more_than_names(self) -> bool:
        """Whether any name or narration has changed hands since the predictions, or anybody's gender has changed."""
        genders = self.predictions["characters"]["gender"].to_list()
        stretches = self.predictions["narrators"].select("start", "end", "character").iter_rows()
        narrators = [(start, end, self.predicted.get(name, NOBODY)) for start, end, name in stretches]
        return (
            not np.array_equal(self.owners, self.first_owners)
            or any(self.now(person) != person for person in self.predicted.values())
            or [person.gender for person in self.people[: len(genders)]] != genders
            or self.narrators != narrators
        )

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
        """A stretch from which a correction has taken the narrator has no row. One that never had one keeps it."""
        predicted = self.narration.predicted
        unknown = predicted.filter(pl.col("character").is_null()).select("start", "end").rows()
        rows = [
            {"start": start, "end": end, "character": self.name(teller)}
            for start, end, teller in self.narrators
            if teller != NOBODY or (start, end) in unknown
        ]
        told = make("narrators", rows)
        starts = told["start"]
        addressees = numbered(lookup(predicted, "addressee", starts), self.predicted)
        # A user who has merged or named a nameless narrator has said who tells, as surely as one who set the narrator.
        nameless = self.predictions["characters"].filter(~pl.col("named"))["name"]
        was = lookup(predicted, "character", starts)
        is_identified = was.is_in(nameless.implode()) & was.ne_missing(told["character"])
        is_sure = self.narration.is_settled(starts) | is_identified
        return told.with_columns(
            self.narration.levels(starts),
            confidence=pl.when(is_sure).then(pl.lit(1, pl.Float32)).otherwise(lookup(predicted, "confidence", starts)),
            addressee=self.called(addressees),
        )

    def labels_table(self) -> pl.DataFrame:
        people = (self.people[number] for number in sorted(self.present.values()))
        rows = [{"character": p.name, "key": key, "value": value} for p in people for key, value in p.labels.items()]
        return make("character_labels", rows)
