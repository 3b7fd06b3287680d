"""Checking what a user asks for against the book, and anchoring its people and places for the log."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from numbers import Integral
from typing import Any

import polars as pl

from inquit.core.marks import trimmed
from inquit.core.options import Names, several
from inquit.core.people import answering_to, find_by_part, name_key, name_words
from inquit.core.ranges import HOW, runs
from inquit.core.tables import Tables
from inquit.core.types import Span
from inquit.corrections.anchors import EXCERPT, Anchor, anchor, excerpt
from inquit.corrections.cast import Cast, Mask
from inquit.corrections.history import tidy_name
from inquit.corrections.references import Reference, refer_to
from inquit.corrections.state import State
from inquit.errors import UsageError
from inquit.measures.chapter_labels import chapters_by_label
from inquit.measures.selection import Chapters, select

Ids = int | Iterable[int]
Pair = Sequence[int]
Parts = Pair | Iterable[Pair]

# In how many places a person is anchored. A log may hold thousands of answers, but few changes to the cast.
ANSWER_PLACES, SUBJECT_PLACES = 1, 5


@dataclass
class Draft:
    """The book as it stands, while one operation is made. It collects a reference to each person who is named.

    `hide_model` is set for an annotator who does not see the model's answers.
    `from_page` is set where the names come from a page, which may have been drawn before the last correction.
    """

    tables: Tables
    state: State
    gender_of_name: Callable[[str], str | None]
    hide_model: bool = False
    from_page: bool = False
    references: dict[str, Reference] = field(default_factory=dict)

    @property
    def text(self) -> str:
        return self.tables.text

    @property
    def cast(self) -> Cast:
        return self.state.cast

    def fresh(self) -> "Draft":
        """A draft of the same book, for another operation."""
        return replace(self, references={})

    def knows(self, name: str) -> bool:
        """Whether this is anybody's name or alias, or part of one."""
        return bool(answering_to(self.tables["characters"], tidy_name(name)))

    def person(self, name: str) -> str:
        """The character who goes by this name."""
        found = self._find(name)
        if found not in self.references:
            self.references[found] = refer_to(self.cast, found, ANSWER_PLACES)
        return found

    def subject(self, name: str, without: Mask | None = None, removing: bool = False) -> str:
        """The character whom the operation changes. `without` marks the names that it takes from them.

        Once a minor name has been merged, it finds the major character. That is not whom a page meant by it, nor
        somebody to be taken out of the cast.
        """
        found = self._find(name)
        if (removing or self.from_page) and self._was_merged(name):
            raise UsageError(f"{name} has been merged into {found}.", f"Undo that first, or choose {found}.")
        self.references[found] = refer_to(self.cast, found, SUBJECT_PLACES, without)
        return found

    def _was_merged(self, typed: str) -> bool:
        """Whether the name, or part of a name, is that of somebody who has been merged, and of nobody else."""
        if typed in self.cast.present:
            return False
        words = name_words(typed)
        meant = [name for name in self.cast.ever_called if words <= name_words(name)]
        exact = [name for name in meant if name_key(name) == name_key(typed)]
        return bool(meant) and all(map(self.cast.was_merged, exact or meant))

    def _find(self, name: str) -> str:
        if isinstance(name, str) and name in self.cast.present:
            return name
        return find_by_part(self.tables["characters"], tidy_name(name), self.tables["names"])

    def anybody(self, name: str | None) -> str | None:
        return None if name is None else self.person(name)

    def people(self, names: Names | None) -> list[str]:
        return [] if names is None else list(dict.fromkeys(map(self.person, several(names))))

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

    def parts(self, parts: Parts) -> list[Anchor]:
        """One pair of offsets or several, cut where paragraphs end."""
        given = several(parts)
        is_several = given and all(len(several(part)) > 1 for part in given)
        return self.in_paragraphs(given if is_several else [given])

    def stretches(self, chapters: Chapters) -> list[Anchor] | None:
        """Each run of these chapters. `None` is the whole book."""
        numbers = select(self.tables, chapters).chapters
        if numbers is None:
            return None
        if not numbers:
            raise UsageError("No chapter was given.", HOW)
        starts, ends = self.tables["chapters"]["start"], self.tables["chapters"]["end"]
        return [anchor(self.text, starts[first - 1], ends[last - 1]) for first, last in runs(numbers)]

    def where(self, stretches: list[Anchor] | None) -> str:
        """Stretches as the end of a summary, such as " in chapters 1-18, 25"."""
        if stretches is None:
            return ""
        chapters, first = self.tables["chapters"], stretches[0]
        if first["start"] not in chapters["start"] or first["end"] not in chapters["end"]:
            return f" in the passage {self.words(first)}"
        found = [(self.chapter_at(place["start"]), self.chapter_at(place["end"] - 1)) for place in stretches]
        numbers = [number for low, high in found for number in range(low, high + 1)]
        return f" in {chapters_by_label(self.tables, numbers)}".replace("–", "-")

    def quotation_ids(self, ids: Ids) -> list[int]:
        wanted = several(ids)
        missing = [number for number in wanted if not _is_whole(number) or number not in self._quotation_spans]
        if missing or not wanted:
            cause = f"There is no quotation {missing[0]!r:.40}." if missing else "No id was given."
            raise UsageError(cause, "The `quotations` table gives their ids.")
        return list(dict.fromkeys(map(int, wanted)))

    def quotations(self, ids: Ids) -> list[Anchor]:
        spans = sorted(self._quotation_spans[number] for number in self.quotation_ids(ids))
        return [anchor(self.text, start, end) for start, end in spans]

    @property
    def _quotation_spans(self) -> dict[int, Span]:
        return self.tables.derived(_spans_by_id)

    def quoting(self, places: Sequence[Anchor]) -> str:
        return self.words(places[0]) if len(places) == 1 else f"{len(places)} quotations"

    def chapter(self, given: Any) -> int:
        """The key of the one chapter that a user means, by that key or by its label."""
        count = self.tables["chapters"].height
        numbers = select(self.tables, given).chapters if isinstance(given, str) else [given]
        if not numbers or len(numbers) > 1 or not _is_whole(numbers[0]) or not 1 <= numbers[0] <= count:
            raise UsageError(f"The book has no chapter {given!r:.40}.", f"Its chapters run from 1 to {count}.")
        return int(numbers[0])

    def chapter_opening(self, number: int) -> Anchor:
        return self.opening(self.tables["chapters"]["start"][number - 1])

    def chapter_label_at(self, offset: int) -> str:
        return chapters_by_label(self.tables, [self.chapter_at(offset)])

    def chapter_at(self, offset: int) -> int:
        return int((self.tables["chapters"]["start"] <= offset).sum())

    def boundary(self, offset: Any) -> Anchor:
        """The start of the paragraph or heading at this offset, or else of the next."""
        headings = self.tables["structure"].filter(pl.col("kind") == "heading").select("start", "end")
        later = pl.concat([self.tables["paragraphs"], headings]).filter(pl.col("end") > self.offset(offset))
        if self.tables["paragraphs"].filter(pl.col("end") > offset).is_empty():
            raise UsageError(f"The story has ended by offset {offset}.", "A chapter must begin before its last words.")
        return self.opening(later.sort("start")["start"][0])

    def opening(self, start: int) -> Anchor:
        return anchor(self.text, start, min(start + EXCERPT, len(self.text)))


def _spans_by_id(tables: Tables) -> dict[int, Span]:
    rows = tables["quotations"].select("id", "start", "end").iter_rows()
    return {number: (start, end) for number, start, end in rows}


def _is_whole(number: Any) -> bool:
    return isinstance(number, Integral) and not isinstance(number, bool)
