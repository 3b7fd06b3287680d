"""The model-labelled sheets, and whom each use of a name in a book means by them."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from inquit.core.people import name_key
from inquit.evaluate.cast_sheet import Name, SheetNovel, read_novels
from inquit.pipeline.cast.candidates import find_uses, plurals
from inquit.pipeline.cast.clues import Clues, read_clues
from inquit.pipeline.cast.encounters import with_encounters
from inquit.pipeline.cast.joining import Model
from inquit.pipeline.cast.tagged_book import TaggedBook
from inquit.pipeline.cast.uses import Use

SHEETS = Path(__file__).parent / "sheets"
UNLABELLED, NOT_A_PERSON, SEVERAL = -1, -2, -3  # in place of a person's number


@dataclass(frozen=True)
class Labelled:
    """A book's clues, and the number of the person whom each use means."""

    title: str
    clues: Clues
    people: NDArray[np.int64]  # [uses]

    def only(self, kept: NDArray[np.bool_]) -> "Labelled":
        return Labelled(self.title, self.clues.only(kept), self.people[kept])

    def with_encounters(self, model: Model) -> "Labelled":
        """This comes after any change of names, which changes the encounters."""
        return Labelled(self.title, with_encounters(self.clues, model), self.people)


def labelled_novels() -> list[SheetNovel]:
    return [novel for sheet in sorted(SHEETS.glob("*.txt")) for novel in read_novels(sheet)]


def label(book: TaggedBook, novel: SheetNovel) -> Labelled:
    found = find_uses(book)
    plural = plurals(book, found)
    uses = [use for use in found if use.form not in plural]
    lines = [*enumerate(novel.people), (NOT_A_PERSON, novel.not_people), (SEVERAL, novel.several)]
    meanings = defaultdict(list)
    for person, names in lines:
        for name in names:
            meanings[name_key(name.spelling)].append((name, person))
    people = np.array([_meant(use, meanings, len(book.text)) for use in uses], np.int64)
    return Labelled(novel.title, read_clues(book, uses), _filled(uses, people))


def _meant(use: Use, meanings: dict[str, list[tuple[Name, int]]], length: int) -> int:
    """Of the entries that hold here, the one with the narrowest stretch."""
    entries = [entry for entry in meanings.get(name_key(use.alias), ()) if entry[0].holds_at(use.start / length)]
    return min(entries, key=lambda entry: entry[0].last - entry[0].first)[1] if entries else UNLABELLED


def _filled(uses: list[Use], people: NDArray[np.int64]) -> NDArray[np.int64]:
    """A sheet gives one spelling of a form. Its other spellings mean the same, if that one always means the same."""
    meant = defaultdict(set)
    for use, person in zip(uses, people.tolist(), strict=True):
        meant[use.form] |= {person} - {UNLABELLED}
    known = {form: min(found) for form, found in meant.items() if len(found) == 1}
    return np.array([known.get(use.form, person) for use, person in zip(uses, people, strict=True)], np.int64)
