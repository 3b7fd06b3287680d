"""A corpus's metadata sheet, with the rows that earlier sheets gave its files."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from inquit.batch.layout import Register
from inquit.readers.metadata_sheet import Entry, MetadataSheet, read_metadata
from inquit.store.paths import absolute, relative


@dataclass(frozen=True)
class SheetMatch:
    """The row of each file that has one, the rows that name no file, and a line for each doubt."""

    rows: dict[Path, Entry]
    absent: list[Entry]
    problems: list[str]


class KeptSheet:
    """The sheet that is `given`, or else the last one, so that leaving it out never takes volumes apart."""

    def __init__(self, register: Register, root: Path, given: Path | None, forget: bool) -> None:
        self._register = register
        self._root = root
        self._is_given = given is not None
        if forget:
            register.sheet, register.entries, register.rows = None, [], {}
        if given:
            register.sheet = relative(given, root)
        self.path = absolute(register.sheet, root) if register.sheet else None
        if self.path and (given or self.path.is_file()):
            self._sheet = read_metadata(self.path)
            register.entries = [asdict(entry) for entry in self._sheet.entries]
        else:
            self._sheet = MetadataSheet([Entry(**entry) for entry in register.entries])

    def match(self, in_run: Sequence[Path], others: Sequence[Path]) -> SheetMatch:
        """Find the rows of this run's files and of the corpus's others, and note them in the register.

        A file that an earlier sheet described keeps that row, unless this sheet has one to spare for it.
        """
        files = [*in_run, *others]
        kept, described_elsewhere = self._kept_rows(files)
        if self._is_given:
            described_elsewhere -= set(in_run)
        rows, spare, doubts = self._sheet.match(file for file in files if file not in described_elsewhere)
        more_rows, absent, _ = MetadataSheet(spare).match(sorted(described_elsewhere))
        rows |= more_rows
        noted = self._register.rows
        for file in files:
            key = relative(file, self._root)
            if file in rows:
                noted[key] = {"sheet": self._register.sheet, "entry": asdict(rows[file])}
            elif file not in kept:
                noted.pop(key, None)
        return SheetMatch(kept | rows, absent, [*self._sheet.problems, *doubts])

    def _kept_rows(self, files: Sequence[Path]) -> tuple[dict[Path, Entry], set[Path]]:
        """The rows that files had before and that still stand, and the files whose rows came from another sheet."""
        current = {entry.file: entry for entry in reversed(self._sheet.entries)}
        kept, described_elsewhere = {}, set()
        for file in files if self._register.rows else ():
            noted = self._register.rows.get(relative(file, self._root))
            if noted is None:
                continue
            if noted["sheet"] != self._register.sheet:
                kept[file] = Entry(**noted["entry"])
                described_elsewhere.add(file)
            elif noted["entry"]["file"] in current:  # a namesake that comes later does not take the row away
                kept[file] = current[noted["entry"]["file"]]
        return kept, described_elsewhere
