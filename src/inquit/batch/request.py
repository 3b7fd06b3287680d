"""What a user asks of a corpus, completed by what the corpus remembers of earlier runs."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path

from inquit.batch import layout
from inquit.batch.kept_options import remember
from inquit.batch.kept_sheet import KeptSheet
from inquit.batch.layout import Register
from inquit.batch.plan import CorpusPlan, make_plan
from inquit.book.kept_options import BookOptions
from inquit.book.preparing import kept_tool
from inquit.core.options import Names
from inquit.core.reading import USUAL_READING, ReadingOptions, options_to_forget
from inquit.core.types import Location
from inquit.errors import UsageError
from inquit.readers.annotated import READERS, find_annotated
from inquit.readers.cast import read_cast
from inquit.store import folder
from inquit.store.folder import SUFFIX
from inquit.store.paths import absolute, whole


@dataclass(frozen=True)
class CorpusRequest:
    """All paths are absolute. To name the corpus itself among `paths` is to repeat its earlier runs.

    In `options`, the metadata is a sheet, and the cast one table for all or a folder with one for each book.
    """

    root: Path
    paths: Sequence[Path]
    options: BookOptions = field(default_factory=BookOptions)

    @classmethod
    def of(
        cls,
        paths: Location | Iterable[Location],
        out: Location | None,
        *,
        metadata: Location | None = None,
        cast: Location | None = None,
        reading: ReadingOptions = USUAL_READING,
        forget: Names = (),
    ) -> "CorpusRequest":
        listed = [paths] if isinstance(paths, str | PathLike) else paths
        given = [whole(path) for path in listed]
        if not given:
            raise UsageError("No book was named.", "Give a folder of novels, or a list of files.")
        options = BookOptions(
            reading=reading,
            cast=None if cast is None else whole(cast),
            metadata=None if metadata is None else whole(metadata),
            forget=options_to_forget(forget),
        )
        return cls(whole(out or _default_out(given)), given, options)

    @property
    def is_repeat(self) -> bool:
        return self.root in self.paths and layout.is_corpus(self.root)

    def plan(self) -> tuple[CorpusPlan, Register]:
        """The plan, and the register as it should be once the plan is taken up. Nothing is written."""
        self._check_options()
        register = layout.read_register(self.root)
        given_sheet = self.options.metadata if isinstance(self.options.metadata, Path) else None
        sheet = KeptSheet(register, self.root, given_sheet, forget="metadata" in self.options.forget)
        inputs = remember(register, self.root, self._book_paths(register), self.options)
        return make_plan(self.root, inputs, sheet), register

    def _check_options(self) -> None:
        annotated_by = self.options.reading.annotated_by
        if annotated_by not in (None, *READERS):
            raise UsageError(f"Annotations cannot be read from {annotated_by!r}.", "Choose pdnc or booknlp.")
        if self.options.cast and not self.options.cast.is_dir():
            read_cast(self.options.cast)

    def _book_paths(self, register: Register) -> list[Path]:
        earlier = [absolute(path, self.root) for path in register.inputs] if self.is_repeat else []
        no_books = (self.root, self.options.metadata, self.options.cast)  # a shell's * takes these in too
        return [*filter(Path.exists, earlier), *(path for path in self.paths if path not in no_books)]


def _default_out(paths: Sequence[Path]) -> Path:
    """A corpus's own folder, one named after the folder of novels, or corpus.inquit."""
    if layout.is_corpus(paths[0]):
        return paths[0]
    name = paths[0].resolve().name if len(paths) == 1 else ""
    return Path(f"{name or 'corpus'}{SUFFIX}")


def makes_corpus(paths: Sequence[Path], out: Path | None, annotated_by: str | None) -> bool:
    """One file gives a book, unless it is added to a corpus. Several files, or a folder of them, give a corpus."""
    path = paths[0]
    if len(paths) > 1 or (out is not None and layout.is_corpus(out)):
        return True
    if not path.is_dir() or folder.is_book(path):
        return False
    tool = annotated_by or kept_tool(path, out or _default_out(paths))
    if tool is None:
        return True
    found = find_annotated(path, tool)
    folders = [book if book.is_dir() else book.parent for book in found]
    return len(found) > 1 or any(path != found_in for found_in in folders)
