"""Turning what a person asks for into a record: their arguments checked, and their people and places anchored."""

from collections.abc import Iterable, Sequence
from numbers import Integral
from typing import Any

import polars as pl

from inquit.core.marks import trimmed
from inquit.core.options import Names, several
from inquit.core.people import find_person, name_key
from inquit.core.ranges import HOW, runs
from inquit.core.types import Span
from inquit.corrections.anchors import Anchor, anchor, excerpt
from inquit.corrections.cast import Reference
from inquit.corrections.history import tidy_name
from inquit.corrections.resolve import Resolution
from inquit.errors import UsageError
from inquit.measures.selection import Chapters, select
from inquit.store.log import Record

Ids = int | Iterable[int]
Pair = Sequence[int]


class Draft:
    """Collects what one record needs. A change to the cast anchors each person in more `places` than an answer."""

    def __init__(self, resolution: Resolution, places: int = 1) -> None:
        self.tables, self.cast, self.places = resolution.tables, resolution.state.cast, places
        self.text = self.tables.text
        self.references: dict[str, Reference] = {}

    def entry(self, operation: str, summary: str, **fields: Any) -> Record:
        people = {"people": self.references} if self.references else {}
        return {"operation": operation, "summary": summary} | fields | people

    def person(self, name: str, without: Sequence[str] = ()) -> str:
        """The character who goes by this name. `without` lists aliases that are not to identify them."""
        if not isinstance(name, str) or name not in self.cast.present:
            name = find_person(self.tables["characters"], tidy_name(name), self.tables["names"])
        self.references[name] = self.cast.reference(name, self.places, without)
        return name

    def anybody(self, name: str | None) -> str | None:
        return None if name is None else self.person(name)

    def people(self, names: Names | None) -> list[str]:
        return [] if names is None else list(dict.fromkeys(map(self.person, several(names))))

    def bearers(self, alias: str) -> list[str]:
        """Everyone who has this name or alias."""
        key, people = name_key(tidy_name(alias)), (self.cast.people[n] for n in self.cast.present.values())
        return [person.name for person in people if key in map(name_key, (person.name, *person.aliases))]

    def aliases(self, name: str, wanted: Names) -> list[str]:
        """These aliases of a character, as the cast spells them."""
        known = {name_key(alias): alias for alias in (name, *self.cast.people[self.cast.present[name]].aliases)}
        given = [tidy_name(alias) for alias in several(wanted)]
        strange = [alias for alias in given if name_key(alias) not in known]
        if strange or not given:
            cause = f"{name} is never called {strange[0]!r}." if strange else "No alias was given."
            raise UsageError(cause, f"The aliases are: {', '.join(known.values())}.")
        return list(dict.fromkeys(known[name_key(alias)] for alias in given))

    def new_name(self, name: str, but_for: str | None = None) -> str:
        """A name that no character has, but for one who is giving it up."""
        name = tidy_name(name)
        if taken := [other for other in self.cast.present if name_key(other) == name_key(name) and other != but_for]:
            raise UsageError(f"There is already a character called {taken[0]}.", "Choose another name, or merge them.")
        return name

    def offset(self, offset: Any) -> int:
        if not _is_whole(offset) or not 0 <= offset <= len(self.text):
            raise UsageError(f"{offset!r:.40} is not an offset in the text.", f"Give 0 to {len(self.text)}.")
        return int(offset)

    def span(self, pair: Any) -> Span:
        """The span without any space at its ends."""
        if len(edges := several(pair)) != 2:
            raise UsageError(f"{pair!r:.40} is not a span.", "Give its start and its end.")
        start, end = map(self.offset, edges)
        if not self.text[start:end].strip():
            raise UsageError(f"There are no words from {start} to {end}.", "Give a start, and then a later end.")
        return trimmed(self.text, start, end)

    def place(self, pair: Any) -> Anchor:
        return anchor(self.text, *self.span(pair))

    def words(self, place: Anchor) -> str:
        return excerpt(self.text[place["start"] : place["end"]])

    def in_paragraphs(self, pairs: Iterable[Pair]) -> list[Anchor]:
        """The spans in order, cut where paragraphs end."""
        pieces: list[Span] = []
        for start, end in sorted(map(self.span, several(pairs))):
            if pieces and start < pieces[-1][1]:
                raise UsageError("The parts overlap.", "Give each stretch of text once.")
            touched = self.tables["paragraphs"].filter(pl.col("start") < end, pl.col("end") > start)
            pieces += [(max(start, first), min(end, last)) for first, last in touched.iter_rows()]
        if not pieces:
            raise UsageError("That is not in the body of the book.", "Choose words of the story itself.")
        return list(map(self.place, pieces))

    def stretches(self, chapters: Chapters) -> tuple[list[Anchor] | None, str]:
        """Runs of chapters as spans, and as words for a summary. `None` is the whole book."""
        numbers = select(self.tables, chapters).chapters
        if numbers is None:
            return None, ""
        if not numbers:
            raise UsageError("No chapter was given.", HOW)
        found, table = runs(numbers), self.tables["chapters"]
        spans = [anchor(self.text, table["start"][first - 1], table["end"][last - 1]) for first, last in found]
        named = ", ".join(str(first) if first == last else f"{first}-{last}" for first, last in found)
        return spans, f" in chapter{'s' * (len(numbers) > 1)} {named}"

    def quotations(self, ids: Ids) -> list[Anchor]:
        wanted, table = several(ids), self.tables["quotations"]
        usable = [int(number) for number in wanted if _is_whole(number) and 0 <= number < 2**31]
        rows = table.select("id", "start", "end").filter(pl.col("id").is_in(usable)).iter_rows()
        found = {number: anchor(self.text, start, end) for number, start, end in rows}
        missing = [number for number in wanted if not _is_whole(number) or number not in found]
        if missing or not wanted:
            cause = f"There is no quotation {missing[0]!r:.40}." if missing else "No id was given."
            raise UsageError(cause, "The `quotations` table gives their ids.")
        return list(found.values())

    def quoting(self, places: Sequence[Anchor]) -> str:
        return self.words(places[0]) if len(places) == 1 else f"{len(places)} quotations"

    def chapter(self, number: Any) -> dict[str, Any]:
        table = self.tables["chapters"]
        if not _is_whole(number) or not 1 <= number <= table.height:
            raise UsageError(f"The book has no chapter {number!r:.40}.", f"Its chapters run from 1 to {table.height}.")
        return table.row(int(number) - 1, named=True)

    def boundary(self, offset: Any) -> Anchor:
        """The start of the paragraph or heading at this offset, or else of the next."""
        headings = self.tables["structure"].filter(pl.col("kind") == "heading").select("start", "end")
        later = pl.concat([self.tables["paragraphs"], headings]).filter(pl.col("end") > self.offset(offset))
        if self.tables["paragraphs"].filter(pl.col("end") > offset).is_empty():
            raise UsageError(f"The story has ended by offset {offset}.", "A chapter must begin before its last words.")
        return self.opening(later.sort("start")["start"][0])

    def opening(self, start: int) -> Anchor:
        return anchor(self.text, start, min(start + 40, len(self.text)))


def _is_whole(number: Any) -> bool:
    return isinstance(number, Integral) and not isinstance(number, bool)
