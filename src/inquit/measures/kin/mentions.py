"""A book's mentions in a row, with the words between them."""

import re
from bisect import bisect_left

import polars as pl

from inquit.core.spans import innermost, lookup, texts
from inquit.core.tables import Tables
from inquit.english import kin
from inquit.english.pronouns import POSSESSIVES

LOOK_BACK = 24  # characters


class Mentions:
    """Each attribute has an item for each row of `mentions`, and a last one that is nobody's.

    So the rows before the first and after the last can be asked about too.
    """

    def __init__(self, tables: Tables) -> None:
        self.text = tables.text
        rows = _with_speakers(tables)
        last = pl.DataFrame({"start": [len(self.text)], "end": [len(self.text)]})
        rows = pl.concat([rows, last], how="diagonal_relaxed")
        gaps = rows.select(start="end", end=pl.col("start").shift(-1).fill_null(pl.col("end")))
        self.words = texts(self.text, rows).str.to_lowercase()
        self.gaps = texts(self.text, gaps)  # from each mention to the next

        self.starts: list[int] = rows["start"].to_list()
        self.ends: list[int] = rows["end"].to_list()
        self.kinds: list[str | None] = rows["kind"].to_list()
        self.roles: list[str | None] = rows["role"].to_list()
        self.people: list[str | None] = rows["character"].to_list()
        self.confidences: list[float] = rows["confidence"].fill_null(1).to_list()
        self.speakers: list[str | None] = rows["speaker"].to_list()
        self.addressees: list[str | None] = rows["addressee"].to_list()
        self.speaker_confidences: list[float] = rows["speaker_confidence"].fill_null(1).to_list()

        names = rows.with_row_index().filter(pl.col("character").is_not_null(), kind="name")
        self._names: list[int] = names["index"].to_list()
        self.first_named: dict[str, int] = dict(names.group_by("character").agg(pl.col("index").min()).iter_rows())

    def names_within(self, start: int, end: int) -> list[int]:
        """The rows of the names that begin in a span."""
        first, last = (bisect_left(self._names, offset, key=self.starts.__getitem__) for offset in (start, end))
        return self._names[first:last]

    def word(self, row: int) -> str:
        return self.text[self.starts[row] : self.ends[row]].lower()

    def is_name(self, row: int) -> bool:
        return self.kinds[row] == "name"

    def preceding(self, row: int, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """The pattern in the few words before a mention."""
        return pattern.search(self.text, max(self.starts[row] - LOOK_BACK, 0), self.starts[row])

    def is_followed_by(self, row: int, pattern: re.Pattern[str]) -> bool:
        return bool(pattern.match(self.text, self.ends[row]))

    def is_possessor(self, row: int) -> bool:
        """Whether the mention is "Ruth's" or "his", and so not the one who is spoken of."""
        return self.is_followed_by(row, kin.POSSESSING) or self.word(row) in ("my", "your", "thy", "his")

    def owns(self, row: int) -> bool:
        """Whether the mention may be possessive. "Her" may, though it is no sure possessor."""
        return self.is_followed_by(row, kin.POSSESSING) or self.word(row) in POSSESSIVES

    def are_joined(self, row: int, pattern: re.Pattern[str]) -> bool:
        """Whether the pattern is all that stands between a mention and the next."""
        return bool(pattern.fullmatch(self.text, self.ends[row], self.starts[row + 1]))


def _with_speakers(tables: Tables) -> pl.DataFrame:
    """The mentions, each with who says or narrates it, and to whom. "I" and "you" are as sure as the speaker."""
    mentions = tables["mentions"]
    quotations = tables["quotations"].select(
        "speaker", quotation="id", addressee=pl.col("addressees").list.first(), speaker_confidence="confidence"
    )
    placed = mentions.with_columns(innermost(tables["quotations"], mentions["start"]))
    placed = placed.join(quotations, on="quotation", how="left", maintain_order="left")
    narrator = lookup(tables["narrators"], "character", mentions["start"])
    placed = placed.with_columns(speaker=pl.when(pl.col("quotation").is_null()).then(narrator).otherwise("speaker"))
    follows_speaker = pl.col("role").is_in(["speaker", "addressee"])
    return placed.with_columns(confidence=pl.when(follows_speaker).then("speaker_confidence").otherwise("confidence"))
