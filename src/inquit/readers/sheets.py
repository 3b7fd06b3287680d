"""Users' tables: delimited text and workbooks, as people really save them."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from inquit.core.types import Location
from inquit.errors import InputError
from inquit.readers.decoding import decode, read_bytes, tidy
from inquit.readers.limits import MAX_COLUMNS, MAX_TEXT_BYTES

WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
SHEET_SUFFIXES = (".csv", ".tsv", ".tab", *WORKBOOKS)
SEPARATORS = ",\t;|"
HEADER_REACH = 30  # filled rows in which the header is looked for
# A letter, then a small accented letter or an apostrophe of Mac Roman. UTF-8 never has these bytes there, and in
# Windows-1252 they are signs that do not follow a letter: "RenŽe", "Zo‘", "OÕBrien".
_MAC_WORD = re.compile(rb"[A-Za-z]{1,20}(?:[\x87-\x89\x8b-\x91\x98\x9d\x9f]|\xd5(?=[A-Z]?[a-z]))[A-Za-z]{0,20}")

Wanted = Mapping[str, Sequence[str]]
Row = tuple[int, list[str]]


@dataclass(frozen=True)
class Sheet:
    """A table whose cells are stripped text, or null where empty.

    In `frame`, the wanted columns have the names asked for, and are all null if optional and absent. The
    others keep their headers. `headers` gives the file's own header for each wanted column that it has,
    and `rows` the number that a spreadsheet shows for each row.
    """

    name: str
    frame: pl.DataFrame
    original: pl.DataFrame
    headers: dict[str, str]
    rows: list[int]

    def where(self, index: int) -> str:
        """Words for a message about the frame's row `index`: "cast.csv, row 7"."""
        return f"{self.name}, row {self.rows[index]}"


@dataclass(frozen=True)
class _Reading:
    """One way to read a file. `found` gives the position of each wanted column."""

    header: list[str]
    found: dict[str, int]
    body: list[Row]

    def overflowing(self) -> list[int]:
        return [number for number, cells in self.body if any(cells[len(self.header) :])]


def header_key(header: str) -> str:
    """A header without its case, spacing and punctuation."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", header).casefold())


def label_key(label: str) -> str:
    """A label without its case, spacing and final full stop."""
    return " ".join(unicodedata.normalize("NFKC", label).casefold().split()).removesuffix(".") or label


def read_sheet(
    path: Location, required: Wanted | None = None, optional: Wanted | None = None, *, headerless: Sequence[str] = ()
) -> Sheet:
    """Read a CSV, TSV or workbook.

    `required` and `optional` map each wanted column to its synonyms, best first. If no row holds the required
    headers, the columns are taken to be `headerless`, in that order; without that, it is an error.
    """
    path, required = Path(path), required or {}
    wanted = {**required, **(optional or {})}
    grids = [rows for rows in (_worksheets(path) if path.suffix.lower() in WORKBOOKS else _splits(path)) if rows]
    if not grids:
        raise InputError(f"{path.name} has no rows.", "Fill in the table, and save it again.")
    readings = [reading for rows in grids if (reading := _under_header(rows, wanted, required))]
    if not readings and headerless:
        is_headed = any(any(_match(rows[0][1], wanted).values()) for rows in grids)  # but a required column is missing
        readings = [r for rows in grids if not is_headed and (r := _without_header(rows, headerless, required))]
    if not readings:
        raise _no_header(path.name, grids, required)
    if path.suffix.lower() in WORKBOOKS:
        best = max(readings, key=lambda reading: (bool(reading.body), len(reading.found)))
    else:
        best = max(readings, key=lambda r: (len(r.found), len(r.header), -len(r.overflowing())))
    if overflowing := best.overflowing():
        raise InputError(
            f"{path.name}, row {overflowing[0]} has more cells than the header.",
            "Put double quotation marks around a cell that contains the separator, or save the table as .xlsx.",
        )
    return _sheet(path.name, best, wanted)


def _filled(rows: Iterable[Sequence[str | None]]) -> list[Row]:
    stripped = ([(cell or "").strip() for cell in row] for row in rows)
    return [(number, cells) for number, cells in enumerate(stripped, 1) if any(cells)]


def _refuse_mac_roman(data: bytes, name: str) -> None:
    """Older Excel for Mac saves tables so. Read as Windows-1252, their names would be misspelt in silence."""
    is_wide = b"\0" in data  # UTF-16 or UTF-32, where any two bytes may meet
    if not is_wide and (found := _MAC_WORD.search(data)):
        word = found[0].decode("mac_roman")
        raise InputError(
            f"{name} seems to be in the old Mac Roman encoding (at {word!r}).", "Save it as CSV UTF-8, or as .xlsx."
        )


def _splits(path: Path) -> Iterator[list[Row]]:
    """The rows of a text file under each separator that can make sense of it."""
    data = read_bytes(path)
    _refuse_mac_roman(data, path.name)
    text = re.sub(r"\Asep=.\n|(?m:^```\w*$)", "", tidy(decode(data, path.name)))
    csv.field_size_limit(MAX_TEXT_BYTES)
    for separator in [s for s in SEPARATORS if s in text[:100_000] or s == "\t"]:
        rows: list[list[str]] = []
        try:
            rows.extend(csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True))
        except csv.Error:
            if separator == "\t":  # Many programs write tab-separated text with no quoting.
                rows = [line.split("\t") for line in text.split("\n")]
            elif _is_separator(separator, text):
                raise InputError(
                    f"{path.name}, row {len(rows) + 1} has a stray or unclosed quotation mark.",
                    'Double it (""), or save the table as .xlsx.',
                ) from None
            else:
                continue
        yield _filled(rows)


def _is_separator(separator: str, text: str) -> bool:
    """Whether it is the commonest separator in the first line that has any, which is usually the header."""
    line = next(line for line in io.StringIO(text) if any(other in line for other in SEPARATORS))
    return max(SEPARATORS, key=line.count) == separator and not re.search(r"[,;] \w+ \w|[.!?\"]", line)


def _worksheets(path: Path) -> list[list[Row]]:
    import fastexcel

    from inquit.readers.archive import Archive

    data = read_bytes(path)
    if data.startswith(b"PK"):
        archive = Archive(data, path.name)
        archive.check_size(archive)
    try:
        workbook = fastexcel.read_excel(data)
        sheets = [
            workbook.load_sheet(name, header_row=None, skip_rows=0, dtypes="string") for name in workbook.sheet_names
        ]
        return [_filled(sheet.to_polars().iter_rows()) for sheet in sheets if sheet.width]
    except fastexcel.FastExcelError:
        raise InputError(
            f"{path.name} is damaged, has a password, or is not a workbook.", "Save it again as .xlsx or .csv."
        ) from None


def _match(cells: list[str], wanted: Wanted) -> dict[str, int]:
    keys = [header_key(cell) for cell in cells]
    found = {name: keys.index(header_key(name)) for name in wanted if header_key(name) in keys}
    for name, synonyms in wanted.items():
        for key in map(header_key, synonyms):
            if name not in found and key in keys and keys.index(key) not in found.values():
                found[name] = keys.index(key)
    return found


def _under_header(rows: list[Row], wanted: Wanted, required: Wanted) -> _Reading | None:
    """The header is the first row with the most wanted columns or, if none is found, the most cells."""
    matches = [(at, _match(cells, wanted)) for at, (_, cells) in enumerate(rows[:HEADER_REACH])]
    matches = [(at, found) for at, found in matches if found.keys() >= required.keys()]
    if not matches:
        return None
    at, found = max(matches, key=lambda m: (len(m[1]), 0 if m[1] else sum(map(bool, rows[m[0]][1]))))
    header = rows[at][1]
    repeated = header if sum(map(bool, header)) > 1 else None
    return _Reading(header, found, [row for row in rows[at + 1 :] if row[1] != repeated])


def _without_header(rows: list[Row], names: Sequence[str], required: Wanted) -> _Reading | None:
    width = max(len(cells) for _, cells in rows)
    found = {name: at for at, name in enumerate(names[:width])}
    header = [*found, *[""] * (width - len(found))]
    return _Reading(header, found, rows) if found.keys() >= required.keys() else None


def _no_header(name: str, grids: list[list[Row]], required: Wanted) -> InputError:
    rows = [cells for grid in grids for _, cells in grid[:HEADER_REACH]]
    nearest = max(rows, key=lambda cells: (len(_match(cells, required)), cells in [grid[0][1] for grid in grids]))
    missing = next(column for column in required if column not in _match(nearest, required))
    seen = ", ".join(cell for cell in nearest if cell)[:120]
    choices = " or ".join(f"'{header}'" for header in dict.fromkeys([missing, *required[missing][:3]]))
    return InputError(f"{name} has no column '{missing}' (its header reads: {seen}).", f"Head a column {choices}.")


def _unique(header: str, taken: Mapping[str, object]) -> str:
    name, copy = header, 1
    while name in taken:
        copy += 1
        name = f"{header} ({copy})"
    return name


def _sheet(name: str, reading: _Reading, wanted: Wanted) -> Sheet:
    names = {at: column for column, at in reading.found.items()}
    original: dict[str, list[str | None]] = {}
    renamed: dict[str, list[str | None]] = {column: [None] * len(reading.body) for column in wanted}
    headers = {}
    filled = {at for _, row in ((0, reading.header), *reading.body) for at, cell in enumerate(row) if cell}
    if len(filled) > MAX_COLUMNS:
        cause = f"{name} has {len(filled):,} columns, and the limit is {MAX_COLUMNS:,}."
        raise InputError(cause, "Put the entries down the rows, or delete the columns that are not needed.")
    for at in sorted(filled):
        cells = [(row[at] or None) if at < len(row) else None for _, row in reading.body]
        header = _unique(reading.header[at] or f"column {at + 1}", original)
        original[header] = cells
        renamed[names.get(at) or _unique(header, renamed)] = cells
        if at in names:
            headers[names[at]] = header
    frame, as_typed = (pl.DataFrame(columns, dict.fromkeys(columns, pl.String)) for columns in (renamed, original))
    return Sheet(name, frame, as_typed, headers, [number for number, _ in reading.body])
