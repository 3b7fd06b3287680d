"""Books that come with annotations: PDNC's folders, BookNLP's output, and TEI that says who speaks."""

from pathlib import Path

from inquit.core.document import Document
from inquit.errors import InputError, UsageError
from inquit.readers.annotated import booknlp, pdnc
from inquit.readers.pdnc import QUOTATIONS

READERS = {"pdnc": pdnc.read, "booknlp": booknlp.read}


def read_annotated(path: Path, kind: str, chapter_pattern: str | None = None) -> Document:
    """One book of that tool's, with its annotations among the tables."""
    if kind not in READERS:
        raise UsageError(f"Annotations cannot be read from {kind!r}.", f"Choose from: {', '.join(READERS)}.")
    if not Path(path).exists():
        raise InputError(f"There is no folder {path}.", "Check the spelling.")
    return READERS[kind](Path(path), chapter_pattern)


def find_annotated(folder: Path, kind: str) -> list[Path]:
    """A path that `read_annotated` takes for each book in or below a folder."""
    if kind == "pdnc":
        return sorted(path.parent for path in folder.rglob(QUOTATIONS))
    return sorted(folder.rglob("*.tokens"))
