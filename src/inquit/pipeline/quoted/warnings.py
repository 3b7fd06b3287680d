"""Saying so when a book's speech is set in a way that is not found."""

from collections import Counter

import polars as pl

from inquit.core.tables import Tables
from inquit.english.messages import SCRIPT_SPEAKER
from inquit.english.speech import COMMON_SAYING

FEWEST_SIGNS = 3  # speeches of a script, or verbs of speech
SCRIPT_SHARE = 0.4  # of the paragraphs
VERBS_FOR_A_QUOTATION = 10

PLAY = (
    "This seems to be a play or a script, with a name before each speech. Inquit reads prose fiction, and finds no "
    "quotations in those speeches, so speakers, networks and voices will be empty or wrong."
)
UNMARKED_SPEECH = (
    "People speak in this book ({verbs} times “said”, “asked” or the like), but {found}. Speech with no quotation "
    "marks, dashes or italics is not found, so speakers, networks and voices will be empty or wrong. Use an edition "
    "that marks speech, or mark the quotations in the workbench."
)


def speech_warnings(tables: Tables) -> list[str]:
    """What to tell the user, given `paragraphs` and `quoted`."""
    paragraphs = tables["paragraphs"].rows()
    quoted = tables["quoted"].filter(pl.col("medium") != "term")
    quotations = quoted["turn"].n_unique()
    in_script = _script_speeches(tables.text, paragraphs)
    if in_script >= max(FEWEST_SIGNS, SCRIPT_SHARE * len(paragraphs)) and in_script > 2 * quotations:
        return [PLAY]
    verbs = sum(len(COMMON_SAYING.findall(tables.text, start, end)) for start, end in paragraphs)
    if verbs < FEWEST_SIGNS or verbs <= VERBS_FOR_A_QUOTATION * quotations:
        return []
    found = f"only {quotations:,} quotations were found" if quotations > 1 else "hardly a quotation was found"
    return [UNMARKED_SPEECH.format(verbs=f"{verbs:,}", found=found if quotations else "no quotation was found")]


def _script_speeches(text: str, paragraphs: list[tuple[int, int]]) -> int:
    """How many paragraphs open with a name that opens others too."""
    openings = (SCRIPT_SPEAKER.match(text[start : min(end, start + 150)] + "\n") for start, end in paragraphs)
    names = Counter(opening[1] for opening in openings if opening)
    return sum(count for count in names.values() if count > 1)
