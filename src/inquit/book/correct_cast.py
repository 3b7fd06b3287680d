"""Correcting the cast."""

from typing import TYPE_CHECKING

import polars as pl

from inquit.book.catalogue import operation
from inquit.book.changes import new_draft, record
from inquit.book.doubts import read_name
from inquit.core.options import Names, one_of, several
from inquit.core.schemas import GENDERS
from inquit.core.views import CAST_COLUMNS
from inquit.core.wording import in_words
from inquit.corrections.anchors import Anchor
from inquit.corrections.draft import Draft
from inquit.corrections.history import tidy_name
from inquit.errors import UsageError
from inquit.measures.selection import Chapters

if TYPE_CHECKING:
    from inquit.book import Book

PLACES = 5
GENDER_WORDS = {"f": "female", "woman": "female", "m": "male", "man": "male"}
# Columns that a label would collide with.
TAKEN_KEYS = ("character", *CAST_COLUMNS)


@operation
def merge(book: "Book", name: Names, into: str) -> "Book":
    """Make one character, or several, the same person as `into`, whose name is kept."""
    draft = new_draft(book, PLACES)
    names, into = draft.people(name), draft.person(into)
    if not (others := [other for other in names if other != into]):
        raise UsageError(f"{in_words(several(name))} and {into} are already one person.")
    return record(book, draft.entry("merge", f"Merged {in_words(others)} into {into}.", names=others, into=into))


@operation
def split(book: "Book", name: str, aliases: Names, new_name: str | None = None, chapters: Chapters = None) -> "Book":
    """Make a new character of some of a character's aliases, everywhere or in some chapters."""
    draft = new_draft(book, PLACES)
    name = draft.person(name, [tidy_name(alias) for alias in several(aliases)])
    aliases, (within, where) = draft.aliases(name, aliases), draft.stretches(chapters)
    if not _count_staying(draft, name, aliases, within):
        raise UsageError(f"That would leave nothing of {name}.", "To change the name, rename the character.")
    new_name = draft.new_name(new_name or aliases[0], but_for=name if name in aliases and not within else None)
    gender = read_name(new_name)[2] or draft.cast.people[draft.cast.present[name]].gender
    summary = f"Split {in_words(aliases)}{where} from {name}, as {new_name}."
    fields = {"name": name, "aliases": aliases, "new_name": new_name, "gender": gender, "within": within}
    return record(book, draft.entry("split", summary, **fields))


@operation
def move_alias(book: "Book", alias: Names, to: str, owner: str | None = None, chapters: Chapters = None) -> "Book":
    """Give an alias to another character, everywhere or in some chapters. `owner` is who has it now."""
    draft, given = new_draft(book, PLACES), [tidy_name(each) for each in several(alias)]
    to = draft.person(to)
    owners = [owner] if owner is not None else [n for n in draft.bearers(given[0] if given else to) if n != to]
    if len(owners) != 1:
        cause = f"{in_words(owners)} are each called" if owners else f"Nobody apart from {to} is called"
        raise UsageError(f"{cause} {in_words(given)}.", "Say whose alias is to move." if owners else "")
    name = draft.person(owners[0], given)
    if name == to:
        raise UsageError(f"{to} already has that alias.")
    aliases, (within, where) = draft.aliases(name, given), draft.stretches(chapters)
    _count_staying(draft, name, aliases, within)
    summary = f"Moved {in_words(aliases)}{where} from {name} to {to}."
    return record(book, draft.entry("move_alias", summary, name=name, aliases=aliases, to=to, within=within))


@operation
def rename(book: "Book", name: str, to: str) -> "Book":
    """Change the name that a character goes by. The old one stays as an alias."""
    draft = new_draft(book, PLACES)
    name = draft.person(name)
    to = draft.new_name(to, but_for=name)
    return record(book, draft.entry("rename", f"Renamed {name} to {to}.", name=name, to=to))


@operation
def add_character(book: "Book", name: str, gender: str = "unknown") -> "Book":
    """Add somebody whom the analysis missed, so that they can be given quotations and mentions."""
    draft = new_draft(book)
    name, gender = draft.new_name(name), one_of("gender", gender, GENDERS, GENDER_WORDS)
    return record(book, draft.entry("add_character", f"Added {name} to the cast.", name=name, gender=gender))


@operation
def set_gender(book: "Book", name: str, gender: str) -> "Book":
    """Set a character's gender: female, male or unknown."""
    draft = new_draft(book, PLACES)
    name, gender = draft.person(name), one_of("gender", gender, GENDERS, GENDER_WORDS)
    return record(book, draft.entry("set_gender", f"Set the gender of {name} to {gender}.", name=name, gender=gender))


@operation
def label_character(book: "Book", name: str, key: str, value: str | float | None) -> "Book":
    """Give a character any label to group by, such as class=gentry. A value of `None` removes it."""
    draft, key = new_draft(book, PLACES), tidy_name(key, "label")
    if key.casefold() in TAKEN_KEYS:
        raise UsageError(f"The cast already has a column called {key}.", "Choose another word for the label.")
    name = draft.person(name)
    key = next((old for old in book.tables["character_labels"]["key"] if old.casefold() == key.casefold()), key)
    value = None if value is None else tidy_name(str(value) if isinstance(value, int | float) else value, "label")
    summary = f"Removed the label {key} from {name}." if value is None else f"Labelled {name} {key}: {value}."
    return record(book, draft.entry("label_character", summary, name=name, key=key, value=value))


@operation
def not_a_person(book: "Book", name: str) -> "Book":
    """Take a place, a ship or a stray word out of the cast. Its quotations are left without a speaker."""
    draft = new_draft(book, PLACES)
    name = draft.person(name)
    return record(book, draft.entry("not_a_person", f"Took {name} out of the cast.", name=name))


@operation
def set_narrator(
    book: "Book", name: str | None, chapters: Chapters = None, start: int | None = None, end: int | None = None
) -> "Book":
    """Say who "I" is: in the whole book, some chapters, or from `start` to `end`.

    A name that nobody has makes a new character. `None` says that nobody narrates there.
    """
    draft = new_draft(book, PLACES)
    within, where = draft.stretches(chapters)
    if (start, end) != (None, None):
        if within:
            raise UsageError("A stretch has either chapters or offsets.", "Give one or the other.")
        within, where = [draft.place((start, end))], f" from {start} to {end}"
    new = name is not None and not draft.bearers(name)
    name = tidy_name(name) if new else draft.anybody(name)
    summary = f"Named {name or 'nobody'}{', who is new to the cast,' * new} as the narrator{where}."
    return record(book, draft.entry("set_narrator", summary, name=name, new=new, within=within))


@operation
def reassign_mention(book: "Book", start: int, to: str | None, end: int | None = None) -> "Book":
    """Say whom the name or pronoun at `start` means. With `end`, the words need not be a mention yet."""
    draft = new_draft(book, PLACES)
    first, last = (draft.offset(start), start + 1) if end is None else draft.span((start, end))
    found = book.tables["mentions"].filter(pl.col("start") < last, pl.col("end") > first)
    if found.is_empty() and (end is None or to is None):
        raise UsageError(f"There is no mention at {start}.", "To mark a new one, give its end and a character.")
    if found.height > 1:
        raise UsageError(f"Those words hold {found.height} mentions.", "Choose one of them.")
    at, to = draft.place(found.select("start", "end").row(0) if found.height else (first, last)), draft.anybody(to)
    summary = f"Assigned {draft.words(at)} at {at['start']} to {to or 'nobody'}."
    return record(book, draft.entry("reassign_mention", summary, at=at, to=to))


def _count_staying(draft: Draft, name: str, aliases: list[str], within: list[Anchor] | None) -> int:
    """How many of a character's names and stretches of narration are left once these aliases go."""
    cast, person = draft.cast, draft.cast.present[name]
    spans = [(place["start"], place["end"]) for place in within] if within else None
    own = cast.owners == person
    going = own & cast.bearing(aliases) & cast.within(spans)
    if within and not going.any():
        raise UsageError(f"{name} is not called {' or '.join(aliases)} in those chapters.")
    return int((own & ~going).sum()) + sum(who == person for _, _, who in cast.narrators)
