"""One side of a contrast, as users write it: `Hester; chapters=1-9`, `gender=female; top=3` or `story=2`."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import polars as pl

from inquit.book.conditions import CONDITION, condition
from inquit.core.spans import lookup, with_chapter
from inquit.errors import UsageError
from inquit.measures import characterisation, voices
from inquit.measures.contrast import Material
from inquit.measures.selection import select, story_number
from inquit.measures.words import body_words
from inquit.readers.sheets import header_key

if TYPE_CHECKING:
    from inquit.book import Book

EVERYTHING = "all"
OF_TEXT = ("chapters", "chapter", "story", "saidby")  # every other term chooses people
HOW = 'Write a side like "Hester", "gender=female", "Hester; chapters=1-9" or "story=2".'


@dataclass(frozen=True)
class Term:
    """`key` is without case or punctuation. A name alone has the key `character`."""

    typed: str
    key: str
    sign: str
    value: str


def terms_of(side: str) -> list[Term]:
    """The terms between the semicolons. The side `all` has none."""
    typed = [term.strip() for term in side.split(";") if term.strip()] if isinstance(side, str) else []
    if not typed:
        raise UsageError(f"{side!r} is not a side to compare.", HOW)
    return [_term(each) for each in typed if each.lower() != EVERYTHING]


def _term(typed: str) -> Term:
    parts = CONDITION.fullmatch(typed)
    if not parts:
        return Term(typed, "character", "=", typed)
    term = Term(typed, header_key(parts[1]), parts[2], parts[3])
    if term.key in (*OF_TEXT, "character", "top") and (term.sign not in ("=", "==") or not term.value):
        raise UsageError(f"{typed!r} needs = and a value.", HOW)
    return term


def usual_part(*sides: list[Term]) -> voices.Part:
    """People are compared by their speech, and stretches of text by all their words."""
    return "speech" if any(term.key not in OF_TEXT for terms in sides for term in terms) else "all"


def sayer(book: "Book", typed: str) -> str:
    """`narrator`, `self`, `others`, or a character's name."""
    word = str(typed).strip().lower()
    return word if word in characterisation.SAYERS else book.person(typed)


def material(book: "Book", terms: list[Term], part: voices.Part, rest: bool = False) -> Material:
    """The traits and the words that meet every term, or with `rest` all the others."""
    tests = [pl.col("chapter").is_in(chapters) for chapters in _chapters(book, terms)]
    people = _people(book, [term for term in terms if term.key not in OF_TEXT])
    if people is not None:
        tests.append(pl.col("character").is_in(people))
    sayers = [characterisation.said_by(sayer(book, term.value)) for term in terms if term.key == "saidby"]

    def chosen(rows: pl.DataFrame, tests: list[pl.Expr]) -> pl.DataFrame:
        meets = pl.all_horizontal(pl.col("chapter").is_not_null(), *tests)  # null for the words of nobody known
        return rows.filter(~meets if rest else meets)

    words = voices.within(book.tables, book.tables.derived(body_words), voices.Talk(part=part))
    words = with_chapter(words, book.tables["chapters"])
    return Material(chosen(book.tables.derived(characterisation.traits), tests + sayers), chosen(words, tests))


def _chapters(book: "Book", terms: list[Term]) -> list[list[int]]:
    """The chapters that each term about chapters or stories allows."""
    tables, allowed = book.tables, []
    for term in terms:
        if term.key in ("chapters", "chapter"):
            allowed.append(list(select(tables, term.value).chapters or ()))
        elif term.key == "story":
            stories = [story_number(tables, story.strip()) for story in term.value.split("|")]
            in_stories = lookup(tables["stories"], "story", tables["chapters"]["start"]).is_in(stories)
            allowed.append(tables["chapters"].filter(in_stories)["chapter"].to_list())
    return allowed


def _people(book: "Book", terms: list[Term]) -> list[str] | None:
    """Those who meet the terms, or None if there is no term. `top` keeps the most mentioned of them."""
    if not terms:
        return None
    cast = book.characters
    for term in sorted(terms, key=lambda term: term.key == "top"):
        if term.key == "character":
            names = [book.person(name.strip()) for name in term.value.split("|")]
            cast = cast.filter(pl.col("name").is_in(names))
        elif term.key == "top":
            if not term.value.isdecimal():
                raise UsageError(f"{term.typed!r} does not give a number of people.", "Write it like top=3.")
            cast = cast.head(min(int(term.value), cast.height))
        else:
            cast = cast.filter(condition(cast.drop("aliases"), term.typed))
    if cast.is_empty() and any(term.key != "top" for term in terms):
        wanted = "; ".join(term.typed for term in terms)
        raise UsageError(f"Nobody in the cast fits {wanted!r}.", "The `characters` table shows their columns.")
    return cast["name"].to_list()
