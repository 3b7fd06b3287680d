"""Where a name begins and ends, when that depends on small words: "the", "old", "of Aldwick", or the end of Sol-mi."""

from collections import Counter

import numpy as np
import polars as pl

from inquit.core.spans import containing
from inquit.english import name_patterns as patterns
from inquit.english.name_forms import parse, regular
from inquit.english.names import SEATED
from inquit.pipeline.cast.tagged_book import TaggedBook
from inquit.pipeline.cast.uses import Use, by_form

USUAL = 3  # times that "old" must stand before a name to be part of it, and that a name must outnumber its "the"


def with_true_extents(book: TaggedBook, uses: list[Use]) -> list[Use]:
    """The uses of runs of capitalised words, some made longer or shorter, and each title with its seat."""
    uses = _without_stray_articles(uses)
    uses = _with_endings(book.text, uses)
    return _with_ages(book.text, uses) + _seats(book)


def _without_stray_articles(uses: list[Use]) -> list[Use]:
    """In "the Hester whom he knew", the name is Hester, as the book nearly always has it without "the"."""
    counts = Counter(use.form for use in uses)
    for use in uses:
        bare = use.alias.removeprefix("the ")
        if use.form.described and counts[parse(bare)] >= USUAL * counts[use.form]:
            use.start, use.alias, use.form = use.start + len("the "), bare, parse(bare)
    return uses


def _with_endings(text: str, uses: list[Use]) -> list[Use]:
    """A hyphen and a small letter go on a name that seldom stands without them, as in Sol-mi but not Giles-like."""
    for same in by_form(uses).values():
        endings = [patterns.HYPHENATED_ENDING.match(text, use.end) for use in same]
        counts = Counter(ending[0] for ending in endings if ending)
        for use, ending in zip(same, endings, strict=True):
            if ending and counts[ending[0]] > max(1, (len(same) - counts.total()) / 2):
                use.end, use.alias = ending.end(), use.alias + ending[0]
                use.form = parse(use.alias)
    return uses


def _with_ages(text: str, uses: list[Use]) -> list[Use]:
    """ "Old Mr. Orme" is a name of its own where the book keeps using it, as he may not be Mr. Orme."""
    for form, same in by_form(uses).items():
        if form.described or form.age or len(same) < USUAL:
            continue
        ages = [patterns.AFTER_AGE.search(text, max(use.start - 9, 0), use.start) for use in same]
        counts = Counter(age[1].lower() for age in ages if age)
        for use, age in zip(same, ages, strict=True):
            if age and counts[age[1].lower()] >= USUAL:
                use.start, use.alias = age.start(), f"{age[1].lower()} {use.alias}"
                use.form = parse(use.alias)
    return uses


def _seats(book: TaggedBook) -> list[Use]:
    """Each "the Earl of Aldwick"."""
    paragraphs = book.tables["paragraphs"]
    titles = book.tokens.filter(pl.col("word").is_in(list(SEATED)), pl.col("word").shift(-1) == "of")
    rows = np.unique(containing(paragraphs, titles["start"]))
    spans = paragraphs[rows[rows >= 0]].select("start", "end").iter_rows()
    matches = [match for start, end in spans for match in patterns.SEAT.finditer(book.text, start, end)]
    aliases = [regular(match[0]).replace("The ", "the ", 1) for match in matches]
    return [Use(*match.span(), alias, parse(alias)) for match, alias in zip(matches, aliases, strict=True)]
