"""A corpus's metadata sheet: a row for each file, with its title, author, year and whatever else people keep."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath
from typing import Any

from inquit.core.types import Location
from inquit.readers import SUFFIXES
from inquit.readers.cast import gender_of
from inquit.readers.decoding import readable
from inquit.readers.metadata import known
from inquit.readers.sheets import header_key, read_sheet
from inquit.readers.structure.headings import parse_heading

FILE = {"file": ("file name", "path", "file path", "text file", "folder", "folder name", "source file", "book", "id")}
COLUMNS = {
    "title": ("novel title", "book title", "short title", "novel", "work"),
    "author": ("author name", "author's name", "writer", "novelist", "creator"),
    "author_gender": ("author's gender", "gender of author", "author sex", "author's sex", "gender", "sex"),
    "year": (
        *("publication year", "year of publication", "year of first publication", "first published", "pub year"),
        *("year published", "published", "publication date", "date of publication", "pub date", "date"),
    ),
    "volume": ("vol", "volume number", "vol no"),
}
_VOLUME_IN_TITLE = re.compile(r"(?i)[\s,.:;(\[–—-]+vol(?:ume\b|\.|\b)\s*(\w+)(?:\s*\(?of \w+)?[\s.)\]]*\Z")


@dataclass(frozen=True)
class Entry:
    """One row. `where` names it for messages, and `values` is what it adds to the book's metadata."""

    file: str
    where: str
    values: dict[str, Any]
    volume: int | None = None

    @property
    def work(self) -> tuple[str, str] | None:
        """What the volumes of one work have in common."""
        if self.volume is None or not self.values.get("title"):
            return None
        return header_key(self.values["title"]), header_key(self.values.get("author", ""))


@dataclass(frozen=True)
class MetadataSheet:
    entries: list[Entry] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)

    def match(self, files: Iterable[Path]) -> tuple[dict[Path, Entry], list[Entry], list[str]]:
        """The row of each file that has one, the rows that name no file, and a line for each doubtful row."""
        by_stem: dict[str, list[Path]] = {}
        for file in files:
            by_stem.setdefault(_stem(_parts(readable(file.name))), []).append(file)
        matched: dict[Path, Entry] = {}
        unmatched, problems = [], []
        for entry in self.entries:
            named = _parts(entry.file)
            fitting = _closest(named, by_stem.get(_stem(named), []))
            if not fitting:
                unmatched.append(entry)
            elif len(fitting) > 1:
                problems.append(f"{entry.where} is not used: {len(fitting)} files are called {entry.file}.")
            elif (first := matched.setdefault(fitting[0], entry)) is not entry:
                problems.append(f"{entry.where} is not used: {first.where} already describes {fitting[0].name}.")
        return matched, unmatched, problems


def read_metadata(path: Location) -> MetadataSheet:
    sheet = read_sheet(path, FILE, COLUMNS)
    entries: list[Entry] = []
    problems: list[str] = []
    for at, row in enumerate(sheet.frame.iter_rows(named=True)):
        file, where = row.pop("file"), sheet.where(at)
        if file is None:
            problems.append(f"{where} is not used: it names no file.")
            continue
        given = {column: value for column, value in row.items() if column not in COLUMNS or column in sheet.headers}
        entries.append(_entry(file, where, given, entries[-1] if entries else None, problems))
    return MetadataSheet(entries, problems)


def _entry(file: str, where: str, row: dict[str, Any], above: Entry | None, problems: list[str]) -> Entry:
    title, numbered = row.pop("title", None) or "", row.pop("volume", None) or ""
    volume = _number(numbered)
    if (in_title := _VOLUME_IN_TITLE.search(title)) and (number := _number(in_title[1])):
        title, volume = title[: in_title.start()], volume or number
    values = known(author=row.pop("author", None)) | row
    if title:
        values = {"title": " ".join(title.split())} | values
    if "year" in row:
        values["year"] = known(year=row["year"]).get("year")
        if row["year"] and not values["year"]:
            problems.append(f"{where}: {row['year']!r} holds no year.")
    if "author_gender" in row:
        values["author_gender"] = _gender(row["author_gender"])
    entry = _continued(Entry(file, where, values, volume), above)
    if numbered and entry.work is None:
        lack = "it has no title" if volume else f"{numbered!r} is not a volume's number"
        problems.append(f"{where} is not joined to other volumes: {lack}.")
    return entry


def _continued(entry: Entry, above: Entry | None) -> Entry:
    """People fill in a work's first volume and leave the cells below it blank."""
    if above is None or above.volume is None or entry.volume != above.volume + 1:
        return entry
    if any(entry.values.get(key) not in (None, above.values.get(key)) for key in ("title", "author")):
        return entry
    return replace(entry, values=above.values | {key: value for key, value in entry.values.items() if value})


def _gender(cell: str | None) -> str | None:
    """Female or male however they are written. Any other answer stays as it is, to make a group of its own."""
    if cell is None or header_key(cell) in ("", "u", "unknown", "na", "nk"):
        return None
    gender = gender_of(header_key(cell))
    return gender if gender in ("female", "male") else cell.casefold()


def _number(cell: str) -> int | None:
    """The number of a volume, however it is written: 2, II, Vol. 2, two or 2 of 3."""
    heading = parse_heading(re.sub(r"(?i)\Avol(?:ume)?\.?\s*|\Av\.?\s*(?=\d)|\s*(?:/|\bof\b).*", "", cell).upper())
    return heading.number if heading and heading.number > 0 else None


def _parts(path: str) -> tuple[str, ...]:
    return PurePosixPath(unicodedata.normalize("NFC", path).casefold().replace("\\", "/")).parts or ("",)


def _stem(parts: Sequence[str]) -> str:
    stem, dot, suffix = parts[-1].rpartition(".")
    return stem if dot + suffix in (*SUFFIXES, ".tokens", ".inquit") else parts[-1]


def _closest(named: Sequence[str], files: list[Path]) -> list[Path]:
    """Of files with one stem, those that agree best with a cell: in the folders that it names, then in the suffix."""

    def agreement(file: Path) -> tuple[int, bool, int]:
        parts = _parts(readable(file.as_posix()))
        shared = sum(a == b for a, b in zip(reversed(named[:-1]), reversed(parts[:-1]), strict=False))
        return shared, parts[-1] == named[-1], -len(parts)

    best = max(map(agreement, files), default=None)
    return [file for file in files if agreement(file) == best]
