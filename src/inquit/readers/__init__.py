"""Files in, text and structure out. Each format's module is imported when a file needs it."""

from pathlib import Path

from inquit.core.document import Document

SUFFIXES = (".txt",)


def read(path: Path | str, chapters: str | None = None) -> Document:
    """Read a book file. `chapters` is a regular expression for its chapter headings, in place of the finder."""
    from inquit.readers import plain
    from inquit.readers.structure.arrange import arrange

    path = Path(path)
    document = arrange(plain.read(path), path.name, chapters)
    return Document(document.tables, {"title": path.stem} | document.metadata, document.warnings)


def read_string(text: str, chapters: str | None = None) -> Document:
    """Find the structure of a plain text. The text is left exactly as it is, so offsets into it stay valid."""
    from inquit.readers import plain
    from inquit.readers.limits import check_length
    from inquit.readers.structure.arrange import arrange

    check_length(text, "The text")
    return arrange(plain.draft(text), "The text", chapters)
