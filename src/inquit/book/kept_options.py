"""The options of a run, completed by those that the stored book was analysed with.

An option stays until the user gives another value, or names it in `forget`.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import polars as pl

from inquit.core.reading import USUAL_READING, ReadingOptions
from inquit.errors import UsageError
from inquit.readers.cast import read_cast
from inquit.readers.decoding import readable
from inquit.readers.metadata_sheet import read_metadata
from inquit.store.folder import Analysis

FILE_METADATA = "file_metadata"  # in a book's settings: what its file says of itself


@dataclass(frozen=True)
class BookOptions:
    """What a user gives for one book in one run. `metadata` is some values, or a sheet with a row for the book."""

    reading: ReadingOptions = USUAL_READING
    cast: Path | None = None
    metadata: Mapping[str, Any] | Path | None = None
    forget: frozenset[str] = frozenset()

    def __post_init__(self) -> None:
        given = {"cast": self.cast, "metadata": self.metadata} | self.reading.given()
        check_not_both(given, self.forget)

    def kept_reading(self, settings: Mapping[str, Any]) -> ReadingOptions:
        """The options of reading that are given, with the others from a stored book's settings."""
        kept = {flag: value for flag, value in settings.items() if flag not in self.forget}
        return ReadingOptions.from_settings(kept | self.reading.given())

    def with_kept_sheets(self, files: Mapping[str, Path]) -> "BookOptions":
        """The sheets of an earlier run are read again while they are there, so that an edit to one counts."""
        kept = {role: path for role, path in files.items() if role not in self.forget and path.is_file()}
        return replace(self, cast=self.cast or kept.get("cast"), metadata=self.metadata or kept.get("metadata"))


def check_not_both(given: Mapping[str, Any], forget: frozenset[str]) -> None:
    for name in sorted(forget):
        if given.get(name):
            raise UsageError(f"--{name} is both given and to be forgotten.", "Leave out one of the two.")


def chosen_cast(options: BookOptions, earlier: Analysis | None) -> tuple[str, pl.DataFrame] | None:
    """The name of the user's table of characters, and its rows."""
    if options.cast:
        return readable(options.cast.name), read_cast(options.cast)
    if earlier is None or "cast" in options.forget or not earlier.settings.get("cast"):
        return None
    if "given_cast" not in earlier.tables:
        cause = f"The stored copy of {earlier.settings['cast']} is damaged."
        raise UsageError(cause, "Give it again with --cast, or do without it with --forget cast.")
    return earlier.settings["cast"], earlier.tables["given_cast"]


def given_metadata(analysis: Analysis, fallback: Mapping[str, Any]) -> dict[str, Any]:
    """What the user added to a book's metadata. `fallback` is what its file says, if the book did not record that."""
    own = analysis.settings.get(FILE_METADATA, fallback)
    return {key: value for key, value in analysis.metadata.items() if key not in own or own[key] != value}


def chosen_metadata(
    options: BookOptions, kept: dict[str, Any], names: list[Path], warn: Callable[[str], None]
) -> dict[str, Any]:
    """All that the user says of a book. Values add to the `kept` ones, and a sheet's row takes their place.

    `names` are the paths by which a sheet may know the book.
    """
    if "metadata" in options.forget:
        return {}
    if not isinstance(options.metadata, Path):
        return kept | dict(options.metadata or {})
    rows, _, doubts = read_metadata(options.metadata).match(names)
    if not rows:
        warn(f"{options.metadata.name} has no row for {names[0].name}.")
        return kept
    for doubt in doubts:
        warn(doubt)
    return next(iter(rows.values())).values
