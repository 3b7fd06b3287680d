"""Words as Universal Dependencies cuts them: "do" + "n't", "Hester" + "'s", but "Mr." and "o'clock" whole."""

import re

import numpy as np
from numpy.typing import NDArray

from inquit.english.abbreviations import ONE_TOKEN
from inquit.english.grammar import CLITIC
from inquit.english.patterns import any_of
from inquit.runtime.plain import LETTER, MARK, SPACE, Plain

_ABBREVIATED = any_of(ONE_TOKEN | {word.upper() for word in ONE_TOKEN})
_INITIAL = r"[A-HJ-Z](?=\. ?[A-Z])"
_ABBREVIATION = re.compile(rf"\b(?=\w++\.)(?:{_ABBREVIATED}|{_INITIAL})\.(?!\.)")
_WHOLE = re.compile(r"(?=[-—.,:'])(?:-{2,}|—{2,}|\.{2,}|(?<=\d)[.,:](?=\d)|(?<=\w)'(?=\w))")


def words(text: Plain, sentence_starts: NDArray[np.int64]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Where each word or mark starts and ends in a plain text. No word runs across a sentence's start."""
    string = text.codes.tobytes().decode("utf-32-le")
    solid, mark = text.classes != SPACE, text.classes == MARK
    breaks = np.r_[True, mark[:-1] | mark[1:], True]
    for match in _WHOLE.finditer(string):
        start, end = match.span()
        joins_its_neighbours = end - start == 1
        breaks[start + 1 - joins_its_neighbours : end + joins_its_neighbours] = False
    breaks[[match.end() - 1 for match in _ABBREVIATION.finditer(string)]] = False
    breaks[[match.start() for match in CLITIC.finditer(string)]] = True
    apart = ~solid | text.supplied
    breaks[1:-1] |= apart[:-1] | apart[1:]
    breaks[np.searchsorted(text.origin, sentence_starts)] = True
    printed = ~apart
    return np.flatnonzero(printed & breaks[:-1]), np.flatnonzero(printed & breaks[1:]) + 1


def negations(text: Plain, starts: NDArray[np.int64]) -> NDArray[np.bool_]:
    """Which words are the "n't" or "not" cut from the word before. They have no piece of their own."""
    inside_a_run = (starts > 0) & (text.classes[starts - 1] == LETTER)
    return inside_a_run & np.isin(text.codes[starts], (ord("n"), ord("N")))
