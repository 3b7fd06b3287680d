"""Carrying changes to the cast through to the pronouns and quotations.

These name a character of the cast that the speakers were attributed with, which is called the used cast here. Nearly
every such character is still one person, and all that was theirs goes to that person. But where a character's names
have been divided between several people, each pronoun or turn goes wherever the nearest of those names has gone.
"""

from collections import Counter, defaultdict

import numpy as np
import polars as pl

from inquit.core.schemas import USED
from inquit.core.spans import containing, lookup
from inquit.core.tables import Tables
from inquit.corrections.cast import NOBODY, Cast, Mask, Numbers, numbered
from inquit.english.pronouns import PRONOUNS

# A name that comes after a pronoun is less likely to be the one meant: its distance counts this many times.
LATER_NAME_PENALTY = 3


def was_rerun(predictions: Tables) -> bool:
    """Whether the speakers were attributed with a corrected cast, which is then stored beside the model's."""
    return USED + "characters" in predictions


class CastLinks:
    """From a character of the used cast, and a place, to a person of the corrected `cast`."""

    def __init__(self, predictions: Tables, cast: Cast) -> None:
        prefix = USED if was_rerun(predictions) else ""
        self.cast = cast
        self._chapters = predictions["chapters"]
        self._used_narrators = predictions[prefix + "narrators"]

        # For each row of `cast.names`, the character that the used cast gave it.
        self.used_owners = lookup(predictions[prefix + "names"], "character", cast.starts)

        heirs: dict[str, Counter[int]] = defaultdict(Counter)
        for character, person in zip(self.used_owners, cast.owners.tolist(), strict=True):
            if character is not None and person != NOBODY:
                heirs[character][person] += 1
        self._divided = [character for character, people in heirs.items() if len(people) > 1]

        # The person whom each character has become, or has mostly become.
        self._people = {name: cast.now(person) for name, person in self._namesakes(bool(prefix)).items()}
        for character, people in heirs.items():
            if self._people.get(character) not in people:
                self._people[character] = people.most_common(1)[0][0]

    def mentioned(self, mentions: pl.DataFrame, text: str) -> Numbers:
        """The person of each mention, going by its `character`. "He" does not follow a name to a woman."""
        people = self._by_nearest_name(mentions)
        divided = np.flatnonzero(mentions["character"].is_in(self._divided).fill_null(False))
        spans = mentions.select("start", "end")[divided].iter_rows()
        words = np.array([text[start:end].lower() for start, end in spans], dtype=str)
        for gender, pronouns in PRONOUNS.items():
            rows = divided[np.isin(words, pronouns)]
            possible = [
                number for number, person in enumerate(self.cast.people) if person.gender in (gender, "unknown")
            ]
            people[rows] = self._by_nearest_name(mentions[rows], np.isin(self.cast.owners, possible))
        return people

    def present(self, turns: pl.DataFrame) -> Numbers:
        """The person of each speaker or addressee, given as `character`, `start` and `end`."""
        was_narrator = lookup(self._used_narrators, "character", turns["start"]) == turns["character"]
        narrator = self.cast.narrators_at(turns["start"])
        follows_narrator = was_narrator.fill_null(False).to_numpy() & (narrator != NOBODY)
        return np.where(follows_narrator, narrator, self._by_nearest_name(turns))

    def new_narrators(self, offsets: pl.Series) -> Numbers:
        """For each offset, the narrator if a correction has put them there, or else `NOBODY`."""
        before = numbered(lookup(self._used_narrators, "character", offsets), self._people)
        now = self.cast.narrators_at(offsets)
        return np.where(now != before, now, NOBODY)

    def _namesakes(self, rerun: bool) -> dict[str, int]:
        """The person who had each name of the used cast. A narrator's name may have been undone since."""
        if not rerun:
            return self.cast.predicted
        tellers = self.cast.narrators_at(self._used_narrators["start"]).tolist()
        stretches = zip(self._used_narrators["character"], tellers, strict=True)
        return {name: teller for name, teller in stretches if name is not None} | self.cast.ever_called

    def _by_nearest_name(self, rows: pl.DataFrame, suitable: Mask | bool = True) -> Numbers:
        """The person of each row. `suitable` marks the names that a row may follow."""
        people = numbered(rows["character"], self._people)
        for character in self._divided:
            was_theirs = self.used_owners.eq_missing(character).to_numpy()
            names = np.flatnonzero(was_theirs & (self.cast.owners != NOBODY) & suitable)
            theirs = np.flatnonzero(rows["character"].eq_missing(character))
            if len(names):
                nearest = self._nearest(self.cast.starts[names], rows[theirs])
                people[theirs] = self.cast.owners[names[nearest]]
        return people

    def _nearest(self, offsets: Numbers, rows: pl.DataFrame) -> Numbers:
        """For each row, the index of the sorted offset that is nearest to it. One in its own chapter comes first."""
        starts, ends = rows["start"].to_numpy(), rows["end"].to_numpy()
        following = np.searchsorted(offsets, starts)
        before, after = np.maximum(following - 1, 0), np.minimum(following, len(offsets) - 1)

        chapters = containing(self._chapters, starts)
        before_is_in_chapter = containing(self._chapters, offsets[before]) == chapters
        after_is_in_chapter = containing(self._chapters, offsets[after]) == chapters
        before_is_closer = starts - offsets[before] <= LATER_NAME_PENALTY * np.maximum(offsets[after] - ends, 0)

        takes_before = np.where(before_is_in_chapter == after_is_in_chapter, before_is_closer, before_is_in_chapter)
        return np.where(takes_before, before, after)
