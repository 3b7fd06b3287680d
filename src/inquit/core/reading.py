"""The options that say how a book's file is read."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from inquit.core.options import Names, comma_separated, one_of
from inquit.errors import UsageError

# Each option's field, by the name of its command-line flag. A stored book keeps all that are listed here.
FLAGS = {"chapters": "chapter_pattern", "from": "annotated_by", "stories": "stories"}
# What `--forget` takes.
KEPT_OPTIONS = ("cast", "metadata", *FLAGS)


@dataclass(frozen=True)
class ReadingOptions:
    # A regular expression that matches the chapter headings, in place of the finder.
    chapter_pattern: str | None = None
    # "pdnc" or "booknlp", when the path is that tool's folder.
    annotated_by: str | None = None
    # "yes" or "no", in place of the guess of whether the book is a collection.
    stories: str | None = None

    @classmethod
    def of(cls, chapters: str | None, annotated_by: str | None, stories: bool | None) -> "ReadingOptions":
        """From the arguments of `analyze`."""
        if not isinstance(stories, bool | None):
            raise UsageError(f"`stories` cannot be {stories!r}.", "Give True or False, or leave it to be guessed.")
        return cls(chapters, annotated_by, {True: "yes", False: "no", None: None}[stories])

    def as_settings(self) -> dict[str, Any]:
        """The options under the names of their command-line flags, as a book's manifest stores them."""
        return {flag: getattr(self, name) for flag, name in FLAGS.items()}

    @classmethod
    def from_settings(cls, settings: Mapping[str, Any]) -> "ReadingOptions":
        return cls(**{name: settings.get(flag) or None for flag, name in FLAGS.items()})

    def given(self) -> dict[str, Any]:
        """As `as_settings`, but only those that have a value."""
        return {flag: value for flag, value in self.as_settings().items() if value}


USUAL_READING = ReadingOptions()


def options_to_forget(names: Names) -> frozenset[str]:
    """The kept options that a user names. `all` is every one."""
    choices = (*KEPT_OPTIONS, "all")
    named = {one_of("kept option", name, choices, {"annotated_by": "from"}) for name in comma_separated(names)}
    return frozenset(KEPT_OPTIONS if "all" in named else named)
