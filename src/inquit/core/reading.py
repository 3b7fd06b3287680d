"""The options that say how a book's file is read."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ReadingOptions:
    # A regular expression that matches the chapter headings, in place of the finder.
    chapter_pattern: str | None = None
    # "pdnc" or "booknlp", when the path is that tool's folder.
    annotated_by: str | None = None

    def as_settings(self) -> dict[str, str | None]:
        """The options under the names of their command-line flags, as a book's manifest stores them."""
        return {"chapters": self.chapter_pattern, "from": self.annotated_by}


USUAL_READING = ReadingOptions()
