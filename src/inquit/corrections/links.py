"""Carrying changes to the cast through to the pronouns and quotations.

These name a character of the cast that the speakers were attributed with. Each hangs on a name of that
character: the one in its speech tag, or else the nearest. Wherever that name has gone, it goes too.
"""

import numpy as np
import polars as pl

from inquit.core.schemas import USED
from inquit.core.spans import containing, lookup
from inquit.core.tables import Tables
from inquit.corrections.cast import NOBODY, Cast, Numbers, numbered
from inquit.english.pronouns import PRONOUNS

FAR = 2**32  # more than any offset


def was_rerun(predictions: Tables) -> bool:
    """Whether the speakers were attributed with a corrected cast, which is then stored beside the model's."""
    return USED + "characters" in predictions


class Links:
    """From a character's name in the predictions, and a place, to a person of the corrected `cast`."""

    def __init__(self, predictions: Tables, cast: Cast) -> None:
        prefix = USED if was_rerun(predictions) else ""
        self.cast, self.chapters = cast, predictions["chapters"]
        self.narrators = predictions[prefix + "narrators"]
        self.codes = {name: code for code, name in enumerate(predictions[prefix + "characters"]["name"])}
        names = predictions[prefix + "names"]
        self.owners = np.append(cast.owners, NOBODY)[containing(cast.names, names["start"])]
        self.keys = numbered(names["character"], self.codes) * FAR + names["start"].to_numpy()
        known = dict(cast.predicted)
        if prefix:
            tellers = self._narrator_at(self.narrators["start"]).tolist()
            known = dict(zip(self.narrators["character"], tellers, strict=True)) | cast.ever_called
        self.otherwise = np.array([*(cast.now(known.get(name, NOBODY)) for name in self.codes), NOBODY])

    def mentioned(self, mentions: pl.DataFrame, text: str) -> Numbers:
        """The person of each pronoun and noun. "He" does not follow a name to a woman."""
        people = self._by_name(mentions)
        moved = np.flatnonzero(np.isin(numbered(mentions["character"], self.codes), self._divided()))
        spans = mentions.select("start", "end")[moved].iter_rows()
        words = np.array([text[start:end].lower() for start, end in spans], dtype=str)
        genders = np.array([*(person.gender for person in self.cast.people), "unknown"])
        for gender, pronouns in PRONOUNS.items():
            rows = moved[np.isin(words, pronouns)]
            people[rows] = self._by_name(mentions[rows], np.isin(genders, (gender, "unknown"))[self.owners])
        return people

    def present(self, turns: pl.DataFrame) -> Numbers:
        """The person of each speaker or addressee, given as `character`, `start` and `end`."""
        narrates = (lookup(self.narrators, "character", turns["start"]) == turns["character"]).fill_null(False)
        narrator = self._narrator_at(turns["start"])
        return np.where(narrates.to_numpy() & (narrator != NOBODY), narrator, self._by_name(turns))

    def _narrator_at(self, offsets: pl.Series) -> Numbers:
        stretches = pl.DataFrame(self.cast.narrators, dict.fromkeys(("start", "end", "who"), pl.Int64), orient="row")
        return lookup(stretches, "who", offsets).fill_null(NOBODY).to_numpy()

    def _divided(self) -> Numbers:
        """The codes of the characters whose names now belong to more than one person."""
        codes, counts = np.unique(np.unique(self.keys // FAR * FAR + self.owners + 1) // FAR, return_counts=True)
        return codes[counts > 1]

    def _by_name(self, rows: pl.DataFrame, suitable: np.ndarray | bool = True) -> Numbers:
        codes = numbered(rows["character"], self.codes)
        usable = np.flatnonzero((self.owners != NOBODY) & (self.keys >= 0) & suitable)
        if not len(usable):
            return self.otherwise[codes]
        usable = usable[np.argsort(self.keys[usable])]
        keys, starts, ends = self.keys[usable], rows["start"].to_numpy(), rows["end"].to_numpy()
        after = np.searchsorted(keys, codes * FAR + starts)
        sides = np.clip([after - 1, after], 0, len(keys) - 1)
        at = keys[sides] % FAR
        # A name that comes later, or in another chapter, is less likely to be the one meant.
        distance = np.maximum(starts - at, 0) + 3 * np.maximum(at - ends, 0)
        distance += FAR * (containing(self.chapters, at.ravel()).reshape(at.shape) != containing(self.chapters, starts))
        distance += 8 * FAR * (keys[sides] // FAR != codes)
        nearest = np.where(distance[0] <= distance[1], sides[0], sides[1])
        return np.where(keys[nearest] // FAR == codes, self.owners[usable][nearest], self.otherwise[codes])
