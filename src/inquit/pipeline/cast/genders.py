"""How the text refers to each name: by its title, by the pronouns after it, and as a known given name."""

from collections import Counter
from collections.abc import Iterator

import numpy as np
import polars as pl
from numpy.typing import NDArray

from inquit.english.address import is_vocative
from inquit.english.name_forms import Form
from inquit.english.names import FEMALE, GIVEN, MALE, NOUN_GENDER, PRONOUN_GENDER, UNKNOWN
from inquit.pipeline.cast.tagged_book import TaggedBook
from inquit.pipeline.cast.uses import Use

REACH, SUBJECT_REACH = 90, 200  # characters from a name to a pronoun that may stand for it, and to a 'he' or 'she'
# Votes for each use. A title or a noun settles the matter, and a pronoun is likeliest to mean a subject.
STATED, AFTER_SUBJECT, NEXT_SUBJECT = 6, 3, 1
LISTED_NAME = 5  # votes for a known given name, however seldom it is used


def stated_gender(form: Form) -> str:
    """The gender that a title or a noun gives."""
    return NOUN_GENDER.get(form.words[-1], UNKNOWN) if form.described else form.title_gender


def pronoun_votes(book: TaggedBook, uses: list[Use]) -> NDArray[np.int64]:
    """[uses, 2]: the votes for female and for male of the pronouns that follow each use.

    The first may be somebody else's, as in "Orme saw her hand", so a subject's next "he" or "she" votes too.
    """
    votes = np.zeros((len(uses), 2), np.int64)
    is_gendered = pl.col("word").is_in([*PRONOUN_GENDER, *NOUN_GENDER]) & pl.col("upos").is_in(["PRON", "NOUN"])
    owns = pl.col("upos").shift(-1).is_in(["NOUN", "ADJ"])
    is_object = (pl.col("word") == "him") | ((pl.col("word") == "her") & ~owns)
    marked = book.tokens.with_columns(is_object=is_object.fill_null(True)).filter(is_gendered)
    if not uses:
        return votes
    starts, ends = np.array([(use.start, use.end) for use in uses]).T
    roles = book.tokens["dep"].to_numpy()
    is_subject = (roles[book.token_rows(starts)] == "nsubj") | (roles[book.token_rows(ends - 1)] == "nsubj")
    is_subject |= np.isin(ends, book.cues["subject_end"])
    for row, is_male, is_an_object in _following(book.text, uses, marked, REACH):
        if is_subject[row]:
            votes[row, is_male] += 0 if is_an_object else AFTER_SUBJECT
        elif not is_vocative(book.text, uses[row].start, uses[row].end):
            votes[row, is_male] += 1
    subjects = marked.filter(pl.col("dep").str.starts_with("nsubj"))
    for row, is_male, _ in _following(book.text, uses, subjects, SUBJECT_REACH):
        votes[row, is_male] += NEXT_SUBJECT * is_subject[row]
    return votes


def _following(text: str, uses: list[Use], marked: pl.DataFrame, reach: int) -> Iterator[tuple[int, int, bool]]:
    """Each use, by number, whose next `marked` token is a pronoun close by: whether that is male, and an object."""
    if marked.is_empty():
        return
    starts, ends = np.array([(use.start, use.end) for use in uses]).T
    following = marked[np.searchsorted(marked["start"].to_numpy(), ends).clip(max=marked.height - 1)]
    at = following["start"].to_numpy()
    next_name = np.r_[starts[1:], len(text)]
    is_close = (ends <= at) & (at < np.minimum(ends + reach, next_name))
    words, are_objects = following["word"].to_list(), following["is_object"].to_list()
    for row in np.flatnonzero(is_close).tolist():
        gap = text[ends[row] : at[row]]
        is_parted = any(mark in gap for mark in ("\n\n", '"', "“", "”"))
        if words[row] in PRONOUN_GENDER and not is_parted:
            yield row, int(PRONOUN_GENDER[words[row]] == MALE), are_objects[row]


def name_votes(form: Form, uses: int) -> NDArray[np.int64]:
    """The votes for female and for male of a name that is used so often."""
    gender, votes = stated_gender(form), STATED * max(uses, 1)
    if gender == UNKNOWN and not form.described:
        gender, votes = GIVEN.get(form.words[0], UNKNOWN), LISTED_NAME + uses // 4
    return votes * np.array([gender == FEMALE, gender == MALE])


def elected(female: float, male: float) -> str:
    """The gender that has a clear lead."""
    if female >= 1.5 * male + 2:
        return FEMALE
    return MALE if male >= 1.5 * female + 2 else UNKNOWN


def genders_of(book: TaggedBook, uses: list[Use]) -> dict[Form, str]:
    votes = {form: name_votes(form, count) for form, count in Counter(use.form for use in uses).items()}
    for use, pronoun in zip(uses, pronoun_votes(book, uses), strict=True):
        votes[use.form] += pronoun
    return {form: elected(*counts) for form, counts in votes.items()}
