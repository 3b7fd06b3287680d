"""Any two of a character, a group, a range of chapters, a story or a book, side by side."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import polars as pl

from inquit.book import sides
from inquit.book.catalogue import table
from inquit.book.characterisation import with_sentences
from inquit.core.options import Names, comma_separated, one_of, whole_number
from inquit.core.schemas import TRAIT_ROLES
from inquit.core.types import Location
from inquit.measures import contrast as measures
from inquit.measures.contrast import ASPECTS, SIDES, Material
from inquit.measures.voices import Part

if TYPE_CHECKING:
    from inquit.book import Book

LEADER = "top=1"


@table("contrast")
def contrast(
    book: "Book",
    first: str = LEADER,
    second: str | None = None,
    *,
    of: Names = ASPECTS,
    part: Part | None = None,
    top: int = 10,
    other_book: "Book | Location | None" = None,
) -> pl.DataFrame:
    """Two sides by their characterisation, style and distinctive words.

    Args:
        first: A side, such as `"Hester"`, `"gender=female"`, `"Hester; chapters=1-9"`, `"story=2"` or `"all"`.
        second: The other side. Without it, all the rest of the book, or all of `other_book`.
        of: Any of characterisation, style and words.
        part: Whose style and words: speech, narration or all. By default speech if a side chooses people, or else all.
        top: How many traits and words to give for each side.
        other_book: Another book, or its folder, in which the second side is.
    """
    materials = [[material] for _, material in _both(book, first, second, part, other_book)]
    return measures.contrast(materials, chosen_aspects(of), whole_number("top", top, 1))


@table("contrast_passages")
def contrast_passages(
    book: "Book",
    first: str = LEADER,
    second: str | None = None,
    item: str | None = None,
    role: str | None = None,
    *,
    part: Part | None = None,
    other_book: "Book | Location | None" = None,
) -> pl.DataFrame:
    """The uses behind a row of `contrast`, on both sides.

    Args:
        first: As for `contrast`, and so are `second`, `part` and `other_book`.
        item: The row's item. Without it, every trait.
        role: The row's role, if it is a trait.
    """
    both = zip(SIDES, _both(book, first, second, part, other_book), strict=True)
    return pl.concat(uses(own, side, material, item, role) for side, (own, material) in both)


def chosen_aspects(of: Names) -> Sequence[str]:
    return list(dict.fromkeys(one_of("aspect", aspect, ASPECTS) for aspect in comma_separated(of)))


def uses(book: "Book", side: str, material: Material, item: str | None, role: str | None) -> pl.DataFrame:
    """One side's uses of a trait or a word, in their sentences."""
    rows = material.items()
    if role is not None:
        rows = rows.filter(role=one_of("role", role, TRAIT_ROLES))
    else:
        rows = rows.filter(aspect="characterisation" if item is None else "words")
    if item is not None:
        rows = rows.filter(word=item.strip().lower())
    return with_sentences(book, rows.select(pl.lit(side).alias("side"), pl.exclude("aspect", "word"), item="word"))


def _both(
    book: "Book", first: str, second: str | None, part: Part | None, other_book: "Book | Location | None"
) -> list[tuple["Book", Material]]:
    """Each side's book and material."""
    from inquit.book import Book, load_book

    first_terms = sides.terms_of(first)
    second_terms = [] if second is None else sides.terms_of(second)
    part = part or sides.usual_part(first_terms, second_terms)
    own = (book, sides.material(book, first_terms, part))
    if other_book is None and second is None:
        return [own, (book, sides.material(book, first_terms, part, rest=True))]
    if other_book is not None:
        book = other_book if isinstance(other_book, Book) else load_book(other_book)
    return [own, (book, sides.material(book, second_terms, part))]
