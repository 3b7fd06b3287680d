"""Places in the text, written down so that they can be found again after the text has been edited or read anew."""

import re
from itertools import accumulate, pairwise
from typing import Annotated, NotRequired, TypedDict

import numpy as np
from msgspec import Meta
from numpy.typing import NDArray

from inquit.core.tables import Tables
from inquit.core.types import Span

Offset = Annotated[int, Meta(ge=0, lt=2**31)]

EXCERPT, CONTEXT = 40, 20
NEARBY = 5_000
TELLING = 16  # letters that identify a place without their context
LONGEST_WORD = 20  # letters that may stand in the place of a word that has been mended


class Anchor(TypedDict):
    """A span's offsets, its first words (`text`), its last words if it is long (`tail`), and the words around it."""

    start: Offset
    end: Offset
    before: str
    text: str
    tail: NotRequired[str]
    after: str


class MisfitError(Exception):
    """A correction speaks of something that the book does not have."""


def anchor(text: str, start: int, end: int) -> Anchor:
    before, after = text[max(0, start - CONTEXT) : start], text[end : end + CONTEXT]
    place = Anchor(start=start, end=end, before=before, text=text[start : min(end, start + EXCERPT)], after=after)
    if end - start > EXCERPT:
        place["tail"] = text[end - EXCERPT : end]
    return place


def locate(tables: Tables, place: Anchor) -> Span:
    """Where the anchored words are now."""
    start, end, before, head, after = place["start"], place["end"], place["before"], place["text"], place["after"]
    text, tail = tables.text, str(place.get("tail", head))
    if text.startswith(before + head, start - len(before)) and text.startswith(tail + after, end - len(tail)):
        return start, end
    found = tables.derived(_search, start, end, before, head, place.get("tail"), after)
    if found is None:
        raise MisfitError(f"The words {excerpt(head)} are no longer in the text.")
    return found


def find_words(tables: Tables, words: str, near: int = 0) -> Span | None:
    """Where these words stand, whatever their spacing and marks: the nearest place, if there are several."""
    return _find_exact(tables, near, "", words, "")


def excerpt(words: str) -> str:
    """The first words, in quotation marks, for a message."""
    flat = " ".join(words[: 4 * EXCERPT].split())
    return f"“{flat if len(flat) <= EXCERPT else flat[:EXCERPT].rsplit(' ', 1)[0] + '…'}”"


def _search(tables: Tables, start: int, end: int, before: str, head: str, tail: str | None, after: str) -> Span | None:
    """Match on letters and digits alone, since another reading may change spacing, dashes and marks."""
    if tail is None:
        return _find(tables, start, before, head, after)
    first = _find(tables, start, before, head, "")
    last = first and _find(tables, first[0] + end - start - len(tail), "", tail, after)
    if first and last and 0.5 < (last[1] - first[0]) / (end - start) < 2:
        return first[0], last[1]
    return None


def _find(tables: Tables, near: int, before: str, words: str, after: str) -> Span | None:
    """The words in their context; failing that, with one word mended; and last, with less of their context."""
    place = (tables, near, before, words, after)
    return _find_exact(*place) or _find_mended(*place) or _find_alone(*place)


def _find_exact(tables: Tables, near: int, before: str, words: str, after: str) -> Span | None:
    letters, offsets = tables.derived(_indexed_letters)
    left, middle, right = (_letters(part)[0] for part in (before, words, after))
    expected = int(np.searchsorted(offsets, near)) - len(left)
    at = _nearest(letters, left + middle + right, expected) if middle else None
    return None if at is None else _in_text(tables, at + len(left), at + len(left) + len(middle), before, words, after)


def _find_alone(tables: Tables, near: int, before: str, words: str, after: str) -> Span | None:
    """The words with their context on one side, or on neither, if that leaves only one place."""
    letters = tables.derived(_indexed_letters)[0]
    for lead, trail in ((before, ""), ("", after), ("", "")):
        wanted = _letters(lead + words + trail)[0]
        if len(wanted) >= TELLING and letters.count(wanted) == 1:
            return _find_exact(tables, near, lead, words, trail)
    return None


def _find_mended(tables: Tables, near: int, before: str, words: str, after: str) -> Span | None:
    """The nearest place that differs from the words in their context by one word."""
    letters, offsets = tables.derived(_indexed_letters)
    pieces = [_letters(word)[0] for part in (before, words, after) for word in re.split(r"\s+|--|—", part)]
    wanted = "".join(pieces)
    words_start = len(_letters(before)[0])
    words_end = words_start + len(_letters(words)[0])
    expected = int(np.searchsorted(offsets, near)) - words_start

    found = []
    for word_start, word_end in pairwise([0, *accumulate(map(len, pieces))]):
        lead, trail = wanted[:word_start], wanted[word_end:]
        if len(lead) + len(trail) < TELLING or not (sides := _around_gap(letters, lead, trail, expected)):
            continue
        lead_at, trail_at = sides
        first = lead_at + words_start if words_start <= word_start else trail_at + words_start - word_end
        last = lead_at + words_end if words_end <= word_start else trail_at + words_end - word_end
        if 0 <= first < last <= len(letters):
            found.append((abs(lead_at - expected), first, last))
    return _in_text(tables, *min(found)[1:], before, words, after) if found else None


def _around_gap(letters: str, lead: str, trail: str, expected: int) -> tuple[int, int] | None:
    """Where `lead` and `trail` begin, if they stand with at most a word between them. The longer is sought first."""
    if len(lead) >= len(trail):
        lead_at = _nearest(letters, lead, expected)
        if lead_at is None:
            return None
        gap = lead_at + len(lead)
        trail_at = letters.find(trail, gap, gap + LONGEST_WORD + len(trail))
        return (lead_at, trail_at) if trail_at >= 0 else None
    found_at = _nearest(letters, trail, expected + len(lead))
    if found_at is None:
        return None
    lead_at = letters.rfind(lead, max(found_at - LONGEST_WORD - len(lead), 0), found_at)
    return (lead_at, found_at) if lead_at >= 0 else None


def _in_text(tables: Tables, first: int, last: int, before: str, words: str, after: str) -> Span:
    """The span of these letters, widened to whole words where `words` were whole, and by the marks that they had."""
    text, offsets = tables.text, tables.derived(_indexed_letters)[1]
    start, end = int(offsets[first]), int(offsets[last - 1]) + 1
    while before and not (before[-1] + words[0]).isalnum() and text[start - 1 : start].isalnum():
        start -= 1
    while after and not (words[-1] + after[0]).isalnum() and text[end : end + 1].isalnum():
        end += 1
    return _with_marks(text, start, end, words)


def _nearest(letters: str, wanted: str, centre: int) -> int | None:
    for reach in (NEARBY, len(letters)):
        later = letters.find(wanted, max(centre, 0), centre + reach + len(wanted))
        earlier = letters.rfind(wanted, max(centre - reach, 0), centre + len(wanted))
        if found := [at for at in (later, earlier) if at >= 0]:
            return min(found, key=lambda at: abs(at - centre))
    return None


def _with_marks(text: str, start: int, end: int, words: str) -> Span:
    """Widen a span of letters by as many marks as `words` had around its own."""
    inner = _letters(words)[1]
    for _ in range(inner[0]):
        start -= _is_mark(text[start - 1 : start])
    for _ in range(len(words) - 1 - inner[-1]):
        end += _is_mark(text[end : end + 1])
    return start, end


def _is_mark(character: str) -> bool:
    return bool(character.strip()) and not character.isalnum()


def _indexed_letters(tables: Tables) -> tuple[str, NDArray[np.intp]]:
    return _letters(tables.text)


def _letters(text: str) -> tuple[str, NDArray[np.intp]]:
    """The text's letters and digits, and the offset of each."""
    points = np.frombuffer(text.encode("utf-32-le", "replace"), "<U1")
    offsets = np.flatnonzero(np.char.isalnum(points))
    return points[offsets].tobytes().decode("utf-32-le"), offsets
