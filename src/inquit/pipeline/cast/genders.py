"""How the text refers to each name: by its title, by the pronouns after it, and as a known given name."""

from collections import Counter

import numpy as np
import polars as pl
from numpy.typing import NDArray

from inquit.english.address import is_vocative
from inquit.english.name_forms import Form
from inquit.english.names import FEMALE, GIVEN, MALE, NOUN_GENDER, PRONOUN_GENDER, UNKNOWN
from inquit.pipeline.cast.tagged_book import TaggedBook
from inquit.pipeline.cast.uses import Use

REACH = 90  # characters between a name and a pronoun that may stand for it
# Votes for each use. A title or a noun settles the matter, and a pronoun is likeliest to mean a subject.
STATED, AFTER_SUBJECT = 6, 3
LISTED_NAME = 5  # votes for a known given name, however seldom it is used


def stated_gender(form: Form) -> str:
    """The gender that a title or a noun gives."""
    return NOUN_GENDER.get(form.words[-1], UNKNOWN) if form.described else form.title_gender


def pronoun_votes(book: TaggedBook, uses: list[Use]) -> NDArray[np.int64]:
    """[uses, 2]: the votes for female and for male of the pronoun that follows each use."""
    votes = np.zeros((len(uses), 2), np.int64)
    is_gendered = pl.col("word").is_in([*PRONOUN_GENDER, *NOUN_GENDER]) & pl.col("upos").is_in(["PRON", "NOUN"])
    owns = pl.col("upos").shift(-1).is_in(["NOUN", "ADJ"])
    is_object = (pl.col("word") == "him") | ((pl.col("word") == "her") & ~owns)
    marked = book.tokens.with_columns(is_object=is_object.fill_null(True)).filter(is_gendered)
    if marked.is_empty() or not uses:
        return votes
    starts, ends = np.array([(use.start, use.end) for use in uses]).T
    following = marked[np.searchsorted(marked["start"].to_numpy(), ends).clip(max=marked.height - 1)]
    at = following["start"].to_numpy()
    next_name = np.r_[starts[1:], len(book.text)]
    is_close = (ends <= at) & (at < np.minimum(ends + REACH, next_name))
    roles = book.tokens["dep"].to_numpy()
    is_subject = (roles[book.token_rows(starts)] == "nsubj") | (roles[book.token_rows(ends - 1)] == "nsubj")
    is_subject |= np.isin(ends, book.cues["subject_end"])
    weights = np.where(is_subject, AFTER_SUBJECT * ~following["is_object"].to_numpy(), 1)
    words = following["word"].to_list()
    for row in np.flatnonzero(is_close).tolist():
        use = uses[row]
        gap = book.text[use.end : at[row]]
        is_parted = any(mark in gap for mark in ("\n\n", '"', "“", "”"))
        is_called = not is_subject[row] and is_vocative(book.text, use.start, use.end)
        if words[row] in PRONOUN_GENDER and not is_parted and not is_called:
            votes[row, int(PRONOUN_GENDER[words[row]] == MALE)] = weights[row]
    return votes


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
