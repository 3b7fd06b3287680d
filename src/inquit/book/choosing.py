"""The characters and the ranges of chapters that a user chooses for a chart."""

from typing import TYPE_CHECKING

from inquit.core.options import Names, comma_separated, several
from inquit.core.wording import capitalised
from inquit.errors import UsageError
from inquit.measures.chapter_labels import ChapterLabel, chapter_labels, chapters_by_label
from inquit.measures.selection import Chapters, select

if TYPE_CHECKING:
    from inquit.book import Book


def chosen_people(book: "Book", characters: Names | None) -> list[str]:
    """The names of these characters, given by any alias. A string may list several, with commas between them."""
    names = []
    for given in map(str, several(characters or ())):
        try:
            names.append(book.person(given))  # first as a whole, since a name may hold a comma
        except UsageError:
            names += map(book.person, comma_separated(given))
    return names


def chosen_labels(book: "Book", chapters: Chapters) -> dict[int, ChapterLabel]:
    """The label of each of these chapters, by its key."""
    labels = book.tables.derived(chapter_labels)
    return {number: labels[number] for number in select(book.tables, chapters).keep(book.tables["chapters"])["chapter"]}


def chosen_ranges(book: "Book", chapters: Chapters, against: Chapters) -> dict[str, Chapters]:
    """The chapters, and any that they are set against, each under its heading."""
    ranges: dict[str, Chapters] = {}
    for given in [chapters] if against is None else [chapters, against]:
        numbers = select(book.tables, given).chapters
        heading = "All chapters" if numbers is None else capitalised(chapters_by_label(book.tables, numbers))
        ranges[f"{heading} again" if heading in ranges else heading] = numbers
    return ranges
