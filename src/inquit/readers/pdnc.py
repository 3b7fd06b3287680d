"""A novel's folder in the Project Dialogism Novel Corpus: its text, cast, quotations and mentions."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from operator import itemgetter
from pathlib import Path
from typing import Any

import polars as pl

from inquit.core.people import name_key
from inquit.core.schemas import NAMES, SPAN, Schema, make
from inquit.errors import InputError
from inquit.readers.cast import read_cast
from inquit.readers.decoding import read_text
from inquit.readers.sheets import read_sheet

TEXT, QUOTATIONS, CHARACTERS = "novel_text.txt", "quotation_info.csv", "character_info.csv"
TYPES = {"explicit": "explicit", "anaphoric": "pronominal", "implicit": "implicit"}
MENTIONS: Schema = SPAN | {"quotation": pl.Int32, "characters": NAMES}
_REQUIRED = dict.fromkeys(("quoteByteSpans", "speaker"), ())
_OPTIONAL = dict.fromkeys(
    ("addressees", "quoteType", "referringExpression", "mentionSpansList", "mentionEntitiesList"), ()
)
_CUE_REACH = 300  # characters between a quotation and its referring expression


@dataclass(frozen=True)
class Novel:
    """`cast` is a `given_cast` table and `quotations` a `quotations` table, with people under their main names.

    `mentions` has the gold mentions inside quotations; one such as "we" has several `characters`. `problems` has
    a line for each row that could not be taken as it stands.
    """

    name: str
    text: str
    cast: pl.DataFrame
    quotations: pl.DataFrame
    mentions: pl.DataFrame
    problems: tuple[str, ...]


def is_novel(folder: Path) -> bool:
    return all((folder / name).is_file() for name in (TEXT, QUOTATIONS, CHARACTERS))


def read_novel(folder: Path) -> Novel:
    """The text is left exactly as it is, since the gold offsets point into it."""
    if not is_novel(folder):
        raise InputError(f"{folder} is not a PDNC novel.", f"Name a folder with {TEXT}, {QUOTATIONS} and {CHARACTERS}.")
    text, cast = read_text(folder / TEXT), read_cast(folder / CHARACTERS)
    sheet = read_sheet(folder / QUOTATIONS, _REQUIRED, _OPTIONAL)
    reader = _Rows(text, cast)
    rows = [reader.quotation(row, sheet.where(at)) for at, row in enumerate(sheet.frame.iter_rows(named=True))]
    kept = sorted((row for row in rows if row), key=itemgetter("start"))
    mentions = [mention | {"quotation": id_} for id_, row in enumerate(kept, 1) for mention in row.pop("found")]
    quotations = make("quotations", (row | {"id": id_} for id_, row in enumerate(kept, 1)))
    return Novel(
        folder.name, text, cast, quotations, pl.DataFrame(mentions, MENTIONS).sort("start"), (*reader.problems,)
    )


class _Rows:
    """Turns the rows of the quotation sheet into ours, and notes what is wrong with them."""

    def __init__(self, text: str, cast: pl.DataFrame) -> None:
        self.text = text
        self.problems: list[str] = []
        people = list(cast.select("name", "aliases").iter_rows())
        self.owners = {name_key(alias): name for name, aliases in reversed(people) for alias in aliases}
        self.owners |= {name_key(name): name for name, _ in people}

    def quotation(self, row: dict[str, Any], where: str) -> dict[str, Any] | None:
        try:
            parts = sorted(self._span(span) for span in _literal(row["quoteByteSpans"]))
            parts = [part for part in parts if part[0] < part[1]]
            start, end = parts[0][0], parts[-1][1]
        except (ValueError, TypeError, IndexError):
            self.problems.append(f"{where}: quoteByteSpans does not give spans of the text, so the row is left out.")
            return None
        speaker = next(iter(self._people([row["speaker"]], where, "speaker")), None)
        try:
            addressees = self._people(_literal(row["addressees"]), where, "addressee")
            found = list(self._mentions(row, where))
        except (ValueError, TypeError):
            self.problems.append(f"{where}: the addressees or mentions cannot be read, so they are left out.")
            addressees, found = [], []
        mentioned = dict.fromkeys(name for mention in found for name in mention["characters"] if name != speaker)
        return {
            **{"start": start, "end": end, "parts": parts, "depth": 0, "medium": "speech", "source": "gold"},
            **{"speaker": speaker, "addressees": addressees, "mentions": list(mentioned), "found": found},
            **{"type": TYPES.get((row["quoteType"] or "").lower()), "confidence": 1.0, "alternatives": []},
            **self._cue(row["referringExpression"], start, end),
        }

    def _span(self, span: Any) -> list[int]:
        start, end = map(int, span)
        if not 0 <= start <= min(end, len(self.text)):
            raise ValueError(span)
        return [start, min(end, len(self.text))]

    def _people(self, names: list[Any], where: str, role: str) -> list[str]:
        """PDNC's _group, _narr and _unknowable are nobody in particular."""
        real = [str(name) for name in names if name and not str(name).startswith("_")]
        unknown = [name for name in real if name_key(name) not in self.owners]
        self.problems += [f"{where}: the {role} {name!r} is not in the cast." for name in unknown]
        return list(dict.fromkeys(self.owners[name_key(name)] for name in real if name not in unknown))

    def _mentions(self, row: dict[str, Any], where: str) -> Iterator[dict[str, Any]]:
        by_part = zip(_literal(row["mentionSpansList"]), _literal(row["mentionEntitiesList"]), strict=True)
        for spans, referents in by_part:
            for span, names in zip(spans, referents, strict=True):
                start, end = self._span(span)
                end = start + len(self.text[start:end].rstrip())  # some take in the next space
                yield {"start": start, "end": end, "characters": self._people(names, where, "person mentioned")}

    def _cue(self, words: str | None, start: int, end: int) -> dict[str, int]:
        """PDNC gives the words of the referring expression but not its place: take the nearest."""
        if not words or words == "nan":
            return {}
        flat = " ".join(words.split())
        before = max(start - _CUE_REACH, 0)
        around = self.text[before : end + _CUE_REACH].replace("\n", " ")
        places = [around.find(flat, start - before), around.rfind(flat, 0, start - before)]
        at = min(
            (before + at for at in places if at >= 0),
            key=lambda at: max(start - at - len(flat), at - end),
            default=None,
        )
        return {} if at is None else {"cue_start": at, "cue_end": at + len(flat)}


def _literal(cell: str | None) -> list[Any]:
    """A list cell, which is Python and not JSON."""
    try:
        return list(ast.literal_eval(cell)) if cell and cell != "nan" else []
    except (SyntaxError, RecursionError, MemoryError):
        raise ValueError(cell) from None
