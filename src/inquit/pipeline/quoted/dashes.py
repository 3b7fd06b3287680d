"""Speech that opens with a dash and has no closing mark."""

import re
from collections.abc import Iterator

import numpy as np

from inquit.core.types import Span
from inquit.english.speech import AFTER_TAG, BARE_TAG, NARRATION
from inquit.pipeline.quoted.marks import FAMILIES
from inquit.pipeline.quoted.stretch import Stretch

DASH = "—"
NEIGHBOURS = 10  # paragraphs of dialogue on each side that decide the style

_OPENING = re.compile(r"(?:[—―–]|--|-(?=\s))[ \xa0]?(?=[_*'’.…]{0,3}[^\W_a-z])")


def dash_paragraphs(text: str, spans: list[Span]) -> set[int]:
    """The paragraphs that open with a dash, where that is how the dialogue around them is set."""
    dashed = {number for number, span in enumerate(spans) if _OPENING.match(text, *span)}
    if not dashed:
        return dashed
    dialogue = [number for number, (start, _) in enumerate(spans) if number in dashed or text[start] in FAMILIES]
    is_dashed = np.array([number in dashed for number in dialogue])
    is_spoken = np.array([number in dashed and _sounds_spoken(text, *spans[number]) for number in dialogue])
    found = set()
    for at in np.flatnonzero(is_dashed):
        sides = slice(max(at - NEIGHBOURS, 0), at + 1), slice(at, at + NEIGHBOURS + 1)
        in_style = any(is_dashed[side].mean() > 0.6 and is_spoken[side].mean() > 0.15 for side in sides)
        if in_style or (is_spoken[at] and is_dashed[max(at - 1, 0) : at + 2].sum() > 1):
            found.add(dialogue[at])
    return found


def _sounds_spoken(text: str, start: int, end: int) -> bool:
    return bool(BARE_TAG.search(text, start, min(end, start + 200))) or (end - start < 200 and text[end - 1] in "?!")


def dash_speech(text: str, number: int, start: int, end: int) -> Iterator[Stretch]:
    """The speech of one such paragraph, on each side of its tag."""
    opening = _OPENING.match(text, start, end)
    assert opening
    tag = BARE_TAG.search(text, opening.end(), end)
    stop = tag.start() if tag else end
    yield Stretch(number, DASH, start, opening.end(), stop, stop, closed=True)
    resumes = tag and AFTER_TAG.search(text, tag.end(), end)
    if resumes and resumes.end() < end and not NARRATION.match(text, resumes.end(), end):
        yield Stretch(number, DASH, resumes.end(), resumes.end(), end, end, closed=True)
