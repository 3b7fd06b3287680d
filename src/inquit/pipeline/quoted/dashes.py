"""Speech that opens with a dash and has no closing mark."""

import re
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from inquit.core.types import Span
from inquit.english.speech import (
    AFTER_TAG,
    BARE_TAG,
    CLAUSE_BREAK,
    FULL_STOP,
    GIVES_THE_WORD,
    NARRATION,
    SAYING_TAG,
    SPOKEN_WORD,
)
from inquit.pipeline.quoted.marks import FAMILIES
from inquit.pipeline.quoted.stretch import Stretch

DASH = "—"
NEIGHBOURS = 10  # paragraphs of dialogue on each side that decide the style
MOSTLY, OFTEN = 0.6, 0.15  # the shares of those that have a dash, and that also sound spoken
BRIEF = 200  # characters
ORATION = 500  # characters; when paragraphs this long follow one another with no tag, one person is holding forth

_OPENING = re.compile(r"(?:[—―–]|--|-(?=\s))[ \xa0]?(?=(?:(?:\.{3}|…) |[_*'’.…]{0,3}(?![a-z]))[^\W_])")


def dash_speech(text: str, spans: list[Span]) -> list[Stretch]:
    """The speech in those of the paragraphs whose dialogue is set with dashes."""
    dashed = _dash_paragraphs(text, spans)
    found: list[Stretch] = []
    for number in sorted(dashed | {number + 1 for number in dashed} - {len(spans)}):
        if number in dashed:
            found += _after_dash(text, number, *spans[number])
        else:
            found += _without_dash(text, spans, number, dashed)
    _join_orations(found, spans)
    return found


def _dash_paragraphs(text: str, spans: list[Span]) -> set[int]:
    """The paragraphs that open with a dash, where that is how the dialogue around them, or of the book, is set."""
    dashed = {number for number, span in enumerate(spans) if _OPENING.match(text, *span)}
    if not dashed:
        return dashed
    dialogue = [number for number, (start, _) in enumerate(spans) if number in dashed or text[start] in FAMILIES]
    is_dashed = np.array([number in dashed for number in dialogue])
    is_spoken = np.array([number in dashed and _sounds_spoken(text, *spans[number]) for number in dialogue])
    found = set()
    for at in np.flatnonzero(is_dashed):
        sides = slice(max(at - NEIGHBOURS, 0), at + 1), slice(at, at + NEIGHBOURS + 1)
        shares = [(is_dashed[side].mean(), is_spoken[side].mean()) for side in sides]
        in_style = any(with_dash > MOSTLY and spoken > OFTEN for with_dash, spoken in shares)
        if in_style or (is_spoken[at] and is_dashed[max(at - 1, 0) : at + 2].sum() > 1):
            found.add(dialogue[at])
    return dashed if len(found) > max(MOSTLY * len(dialogue), NEIGHBOURS) else found


def _sounds_spoken(text: str, start: int, end: int) -> bool:
    is_tagged = BARE_TAG.search(text, start, min(end, start + BRIEF))
    return bool(is_tagged) or (end - start < BRIEF and text[end - 1] in "?!")


def _after_dash(text: str, number: int, start: int, end: int) -> list[Stretch]:
    opening = _OPENING.match(text, start, end)
    assert opening
    found = _around_tags(text, number, opening.end(), end)
    found[0].outer_start = start
    return found


def _without_dash(text: str, spans: list[Span], number: int, dashed: set[int]) -> list[Stretch]:
    """Speech in the narration that follows a dash paragraph: a sentence with a tag, or what a colon leads into."""
    start, end = spans[number]
    if text[start] in FAMILIES:
        return []
    for opens, closes in _sentences(text, start, end):
        tag = BARE_TAG.search(text, opens, closes)
        if tag and SAYING_TAG.search(tag[0]) and SPOKEN_WORD.search(text, opens, closes):
            return _around_tags(text, number, opens, end)
    lead_in = GIVES_THE_WORD.search(text, start, end)
    if not lead_in:
        return []
    if lead_in.end() < end:
        is_speech = end - lead_in.end() < BRIEF and SPOKEN_WORD.search(text, lead_in.end(), end)
        return _around_tags(text, number, lead_in.end(), end) if is_speech else []
    if number + 1 == len(spans) or number + 1 in dashed:
        return []
    start, end = spans[number + 1]
    return _around_tags(text, number + 1, start, end) if end - start < BRIEF and text[start] not in FAMILIES else []


def _around_tags(text: str, number: int, start: int, end: int) -> list[Stretch]:
    """The speech that begins at `start`, and each stretch of it that resumes after a tag in the same paragraph."""
    tag = BARE_TAG.search(text, start, end)
    stop = tag.start() if tag else _final_lead_in(text, start, end)
    found = [Stretch(number, DASH, start, start, stop, stop, closed=True)]
    if tag and (resumes := _resumption(text, tag.end(), end)) < end:
        stop = _final_lead_in(text, resumes, end)
        if stop > resumes:
            found.append(Stretch(number, DASH, resumes, resumes, stop, stop, closed=True))
    return found


def _resumption(text: str, after_tag: int, end: int) -> int:
    """Where speech goes on after a tag and any narration that follows it, or else `end`."""
    plain = AFTER_TAG.search(text, after_tag, end)
    resumes = plain.end() if plain else end
    clauses = [found.end() for found in CLAUSE_BREAK.finditer(text, after_tag, resumes)]
    for opens, closes in pairwise([*clauses, resumes]):
        if SPOKEN_WORD.search(text, opens, closes):  # "he said, when you came" is no aside
            return opens
    if not NARRATION.match(text, resumes, end):
        return resumes
    spoken = (opens for opens, closes in _sentences(text, resumes, end) if SPOKEN_WORD.search(text, opens, closes))
    return next(spoken, end)


def _final_lead_in(text: str, start: int, end: int) -> int:
    """Where speech stops, if its paragraph ends by giving the word to somebody else: `It is late. Ruth asked:`."""
    if text[end - 1] != ":":
        return end
    *earlier, (opens, _) = _sentences(text, start, end)
    leads_in = earlier and GIVES_THE_WORD.search(text, opens, end) and not SPOKEN_WORD.search(text, opens, end)
    return earlier[-1][1] if leads_in else end


def _sentences(text: str, start: int, end: int) -> Iterator[Span]:
    for stop in FULL_STOP.finditer(text, start, end - 1):
        if text[stop.end()].isspace():
            yield start, stop.end()
            start = end - len(text[stop.end() : end].lstrip())
    yield start, end


def _join_orations(stretches: list[Stretch], spans: list[Span]) -> None:
    """A long speech has a new dash at each paragraph. Mark those that carry on from the paragraph before."""
    for before, after in pairwise(stretches):
        is_whole = (after.outer_start, after.end) == tuple(spans[after.paragraph])
        runs_on = after.paragraph == before.paragraph + 1 and before.end == spans[before.paragraph][1]
        if is_whole and runs_on and min(before.end - before.start, after.end - after.start) >= ORATION:
            before.closed, after.continues = False, True
