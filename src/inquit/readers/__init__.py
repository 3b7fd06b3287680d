"""Files in, text and structure out. Each format's module is imported when a file needs it."""

from pathlib import Path

from inquit.core.document import Document
from inquit.core.types import Location
from inquit.readers.decoding import readable

SUFFIXES = (".txt", ".epub", ".html", ".htm", ".xhtml", ".xml", ".tei", ".md", ".markdown", ".docx", ".pdf")


def read(path: Location, chapters: str | None = None) -> Document:
    """Read a book file. `chapters` is a regular expression for its chapter headings, in place of the finder."""
    from inquit.readers.formats import read_file

    document = read_file(Path(path), chapters)
    return Document(document.tables, {"title": readable(Path(path).stem)} | document.metadata, document.warnings)


def read_string(text: str, chapters: str | None = None) -> Document:
    """Find the structure of a plain text. The text is left exactly as it is, so offsets into it stay valid."""
    from inquit.readers import plain
    from inquit.readers.limits import check_length
    from inquit.readers.structure.arrange import arrange

    check_length(text, "The text")
    return arrange(plain.draft(text), "The text", chapters)
