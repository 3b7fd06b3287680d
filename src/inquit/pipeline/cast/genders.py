"""How the text refers to each name: by its title, by the pronouns after it, and as a known given name."""

from collections import Counter

import numpy as np
import polars as pl
from numpy.typing import NDArray

from inquit.core.spans import containing
from inquit.english.address import is_vocative
from inquit.english.given_names import GIVEN
from inquit.english.name_forms import Form
from inquit.english.names import FEMALE, MALE, NOUN_GENDER, PRONOUN_GENDER, TITLES, UNKNOWN
from inquit.pipeline.cast.tagged_book import TaggedBook
from inquit.pipeline.cast.uses import Use

REACH = 250  # characters from a name to a pronoun that may stand for it
# Votes for each use, roughly the log odds that they are right. A title or a noun settles the matter. A pronoun is
# likeliest to mean a subject, and tells little if it only goes on from one of the same gender before the name.
STATED, AFTER_SUBJECT, AFTER_OTHER, GOING_ON, NEXT_SUBJECT = 6, 3, 2, -2, 1
LISTED_NAME = 12  # votes for a title or a known given name, however seldom it is used
DOUBT = 8  # votes that must be outweighed before a gender counts as half sure


def stated_gender(form: Form) -> str:
    """The gender that a title or a noun gives."""
    return NOUN_GENDER.get(form.words[-1], UNKNOWN) if form.described else form.title_gender


def pronoun_votes(book: TaggedBook, uses: list[Use]) -> NDArray[np.int64]:
    """[uses, 2]: the votes for female and for male of the pronouns that follow each use, before any other name.

    The first may be somebody else's, as in "Orme saw her hand", so a subject's next "he" or "she" votes too.
    """
    votes = np.zeros((len(uses), 2), np.int64)
    word = pl.col("word")
    pronouns = book.tokens.filter(word.is_in(list(PRONOUN_GENDER))).select(
        "start",
        is_male=word.replace_strict(PRONOUN_GENDER) == MALE,
        is_he_or_she=word.is_in(["he", "she"]),
        is_object=word.is_in(["him", "her"]) & (pl.col("dep") != "nmod:poss"),
    )
    if not uses or pronouns.is_empty():
        return votes
    starts, ends = np.array([(use.start, use.end) for use in uses]).T
    places, is_male, is_he_or_she, is_object = (column.to_numpy() for column in pronouns)
    paragraphs, is_spoken = containing(book.tables["paragraphs"], starts), book.in_speech(starts)

    def are_near(rows: NDArray[np.int64]) -> NDArray[np.bool_]:
        at = places[rows]
        in_same_voice = (containing(book.tables["paragraphs"], at) == paragraphs) & (book.in_speech(at) == is_spoken)
        return in_same_voice & (abs(at - starts) < REACH)

    def follow(rows: NDArray[np.int64]) -> NDArray[np.bool_]:
        return are_near(rows) & (ends <= places[rows]) & (places[rows] < np.r_[starts[1:], len(book.text)])

    first = np.searchsorted(places, ends).clip(max=len(places) - 1)
    before, second = (first - 1).clip(0), (first + 1).clip(max=len(places) - 1)
    is_subject = _are_subjects(book, starts, ends)
    counts = follow(first) & ~(is_subject & is_object[first])
    for row in np.flatnonzero(counts & is_spoken):
        counts[row] = not is_vocative(book.text, starts[row], ends[row])
    goes_on = are_near(before) & (before < first) & (is_male[before] == is_male[first])
    weights = np.where(is_subject, AFTER_SUBJECT, AFTER_OTHER) + GOING_ON * goes_on
    votes[np.arange(len(uses)), is_male[first].astype(int)] += weights * counts
    is_next_subject = is_subject & follow(second) & is_he_or_she[second] & ~is_he_or_she[first]
    votes[np.arange(len(uses)), is_male[second].astype(int)] += NEXT_SUBJECT * is_next_subject
    return votes


def _are_subjects(book: TaggedBook, starts: NDArray[np.int64], ends: NDArray[np.int64]) -> NDArray[np.bool_]:
    subjects = (book.tokens["dep"] == "nsubj").to_numpy()
    is_subject = subjects[book.token_rows(starts)] | subjects[book.token_rows(ends - 1)]
    return is_subject | np.isin(ends, book.cues["subject_end"])


def name_votes(form: Form, uses: int) -> NDArray[np.int64]:
    """The votes for female and for male of a name that is used so often."""
    gender, votes = stated_gender(form), LISTED_NAME + STATED * uses
    if gender == UNKNOWN and not form.described:
        known = TITLES if form.is_bare_title else GIVEN
        gender, votes = known.get(form.words[0], UNKNOWN), LISTED_NAME + uses // 4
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
