"""What a user asks of a corpus, completed by what the corpus remembers of earlier runs."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from inquit.batch import layout
from inquit.batch.layout import Register
from inquit.batch.plan import CorpusPlan, make_plan
from inquit.batch.sources import Reading
from inquit.batch.stored import stored_book
from inquit.core.reading import USUAL_READING, ReadingOptions
from inquit.core.types import Location
from inquit.errors import UsageError
from inquit.readers.annotated import READERS, find_annotated
from inquit.readers.cast import read_cast
from inquit.readers.metadata_sheet import Entry, MetadataSheet, read_metadata
from inquit.store import folder
from inquit.store.folder import SUFFIX


@dataclass(frozen=True)
class CorpusRequest:
    """All paths are absolute. To name the corpus itself among `paths` is to repeat its earlier runs."""

    root: Path
    paths: Sequence[Path]
    metadata: Path | None = None
    cast: Path | None = None
    reading: ReadingOptions = USUAL_READING

    @classmethod
    def of(
        cls,
        paths: Location | Iterable[Location],
        out: Location | None,
        *,
        metadata: Location | None = None,
        cast: Location | None = None,
        reading: ReadingOptions = USUAL_READING,
    ) -> "CorpusRequest":
        given = [_whole(path) for path in ([paths] if isinstance(paths, str | PathLike) else paths)]
        if not given:
            raise UsageError("No book was named.", "Give a folder of novels, or a list of files.")
        sheet, names = (None if path is None else _whole(path) for path in (metadata, cast))
        return cls(_whole(out or _default_out(given)), given, sheet, names, reading)

    @property
    def is_repeat(self) -> bool:
        return self.root in self.paths and layout.is_corpus(self.root)

    def plan(self) -> tuple[CorpusPlan, Register]:
        """The plan, and the register as it should be once the plan is taken up. Nothing is written."""
        annotated_by = self.reading.annotated_by
        if annotated_by not in (None, *READERS):
            raise UsageError(f"Annotations cannot be read from {annotated_by!r}.", "Choose pdnc or booknlp.")
        if self.cast and not self.cast.is_dir():
            read_cast(self.cast)
        register = layout.read_register(self.root)
        sheet, inputs = self._sheet(register), self._inputs(register)
        register.inputs |= {layout.relative(path, self.root): reading.stored() for path, reading in inputs.items()}
        tables = [register.sheet, *(reading.cast for reading in inputs.values())]
        avoid = {layout.absolute(path, self.root) for path in tables if path}
        return make_plan(self.root, inputs, sheet, avoid), register

    def _inputs(self, register: Register) -> dict[Path, Reading]:
        reading = Reading(self.reading, layout.relative(self.cast, self.root) if self.cast else None)
        inputs = {}
        if self.is_repeat:
            changed = {name: value for name, value in reading.stored().items() if value}
            earlier = {layout.absolute(path, self.root): options for path, options in register.inputs.items()}
            inputs = {
                path: Reading.from_stored(options | changed) for path, options in earlier.items() if path.exists()
            }
        tables = (self.root, self.metadata, self.cast)  # a shell's * takes these in too
        return inputs | {path: reading for path in self.paths if path not in tables}

    def _sheet(self, register: Register) -> MetadataSheet | None:
        """The sheet that is given, or else the last one, so that leaving it out never takes volumes apart."""
        if self.metadata:
            register.sheet = layout.relative(self.metadata, self.root)
        if register.sheet is None:
            return None
        path = layout.absolute(register.sheet, self.root)
        if not self.metadata and not path.is_file():
            return MetadataSheet([Entry(**entry) for entry in register.entries])
        sheet = read_metadata(path)
        register.entries = [asdict(entry) for entry in sheet.entries]
        return sheet


def _default_out(paths: Sequence[Path]) -> Path:
    """A corpus's own folder, one named after the folder of novels, or corpus.inquit."""
    if layout.is_corpus(paths[0]):
        return paths[0]
    name = paths[0].resolve().name if len(paths) == 1 else ""
    return Path(f"{name or 'corpus'}{SUFFIX}")


def _whole(path: Location) -> Path:
    """Links to folders are followed, so that one file has one path. A link to a file keeps its own name."""
    return Path(path).resolve() if Path(path).is_dir() else Path(path).absolute().parent.resolve() / Path(path).name


def makes_corpus(paths: Sequence[Path], out: Path | None, annotated_by: str | None) -> bool:
    """One file gives a book, unless it is added to a corpus. Several files, or a folder of them, give a corpus."""
    path = paths[0]
    if len(paths) > 1 or (out is not None and layout.is_corpus(out)):
        return True
    if not path.is_dir() or folder.is_book(path):
        return False
    if annotated_by is None:
        return True
    found = find_annotated(path, annotated_by)
    return len(found) > 1 or any(path != (book if book.is_dir() else book.parent) for book in found)


def described(book: Path, sheet: Path, warn: Callable[[str], None]) -> dict[str, Any]:
    """What a sheet says of a single book."""
    names = [_whole(book)]
    if folder.is_book(book):
        names += stored_book(book).files(book)
    rows, _, doubts = read_metadata(sheet).match(names)
    for doubt in doubts if rows else [f"{sheet.name} has no row for {book.name}."]:
        warn(doubt)
    return next((entry.values for entry in rows.values()), {})
