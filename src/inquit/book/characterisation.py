"""How each character is drawn: what they do, undergo, are called and have."""

from typing import TYPE_CHECKING

import polars as pl

from inquit.book.catalogue import table
from inquit.book.sides import sayer
from inquit.book.voices import Grouping, group_of_each
from inquit.core.options import one_of, whole_number
from inquit.core.schemas import TRAIT_ROLES
from inquit.core.spans import lookup, texts
from inquit.measures import characterisation as measures
from inquit.measures import voices

if TYPE_CHECKING:
    from inquit.book import Book


@table("characterisation")
def characterisation(
    book: "Book", character: str | None = None, role: str | None = None, *, said_by: str | None = None
) -> pl.DataFrame:
    """How often each word is said of each character, and by whom.

    Args:
        character: Only this character, by any alias.
        role: Only agent, patient, attribute, possession or body.
        said_by: Only what the `narrator`, the character (`self`), `others`, or somebody named says.
    """
    return measures.characterisation(_chosen(book, character, role, said_by))


@table("traits")
def traits(
    book: "Book",
    character: str | None = None,
    role: str | None = None,
    word: str | None = None,
    *,
    said_by: str | None = None,
) -> pl.DataFrame:
    """Each use of a word that `characterisation` counts, in its sentence.

    Args:
        character: Only this character, by any alias.
        role: Only this role.
        word: Only this word, in its dictionary form.
        said_by: As for `characterisation`.
    """
    rows = _chosen(book, character, role, said_by)
    if word is not None:
        rows = rows.filter(word=word.strip().lower())
    return with_sentences(book, rows)


@table("distinctive_traits")
def distinctive_traits(
    book: "Book",
    character: str | None = None,
    role: str | None = None,
    *,
    by: Grouping = "character",
    said_by: str | None = None,
    top: int = 10,
) -> pl.DataFrame:
    """What is said of each character, or of each group, more than of the others.

    Args:
        character: Only this character, or this group.
        role: Only this role, which is then set against the others' words in the same role.
        by: `character`, `gender`, the key of a label, or groups such as `{"Ormes": ["Giles", "Ruth"]}`.
        said_by: As for `characterisation`.
        top: How many words to give for each.
    """
    group = voices.group_of(book.tables, by if isinstance(by, str) else group_of_each(book, by))
    rows = _chosen(book, None, role, said_by).with_columns(group=group).drop_nulls("group")
    found = measures.distinctive_traits(rows, whole_number("top", top, 1))
    if character is None:
        return found
    return found.filter(group=book.person(character) if by == "character" else character)


def with_sentences(book: "Book", rows: pl.DataFrame) -> pl.DataFrame:
    """Some spans with their `text`, and the `sentence` in which each starts."""
    sentences = book.tables["sentences"]
    around = rows.select(lookup(sentences, edge, rows["start"]).fill_null(rows[edge]) for edge in ("start", "end"))
    sentence = texts(book.text, around).str.replace_all(r"\s+", " ")
    return rows.with_columns(texts(book.text, rows), sentence=sentence)


def _chosen(book: "Book", character: str | None, role: str | None, said_by: str | None) -> pl.DataFrame:
    rows = book.tables.derived(measures.traits)
    if character is not None:
        rows = rows.filter(character=book.person(character))
    if role is not None:
        rows = rows.filter(role=one_of("role", role, TRAIT_ROLES))
    if said_by is not None:
        rows = rows.filter(measures.said_by(sayer(book, said_by)))
    return rows
